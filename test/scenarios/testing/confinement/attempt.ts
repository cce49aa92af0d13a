import { IS_FULL } from "../../../support/samples.js";
import type { TestSandbox } from "../../../support/sandbox.js";

type Reply = Awaited<ReturnType<TestSandbox["call"]>>;
export type Send = (method: string, url: string, body?: unknown) => Promise<Reply>;
/** Makes the call as one identity. `turn` is new each time, for names that must not repeat. */
type Try = (send: Send, turn: number) => Promise<Reply | boolean>;

/** One thing that an identity might do, and all who may. Everyone else must be denied. */
export interface Attempt {
  readonly what: string;
  readonly allowed: readonly string[];
  /** Who tries it, if not everyone. */
  readonly among?: readonly string[];
  /** Runs once, as the admin. */
  readonly prepare: (admin: Send) => Try | Promise<Try>;
}

/** `iam/v1/x` gives `https://iam.googleapis.com/v1/x`. */
export const google = (path: string) => `https://${path.replace("/", ".googleapis.com/")}`;

export const calls =
  (method: string, path: string, body?: (turn: number) => unknown): Attempt["prepare"] =>
  () =>
  (send, turn) =>
    send(method, google(path), body?.(turn));

/** Adds a member to a resource's policy. Each try names a new one, so that no write is an empty change. */
export const grants =
  (path: string, role: string, read = "POST"): Attempt["prepare"] =>
  async (admin) => {
    const { body } = await (read === "POST"
      ? admin(read, google(`${path}getIamPolicy`), { options: { requestedPolicyVersion: 3 } })
      : admin(read, google(`${path}getIamPolicy?options.requestedPolicyVersion=3`)));
    expect(body.etag).toBeDefined();
    return (send, turn) => {
      const bindings = [...(body.bindings ?? []), { role, members: [`user:guest-${turn}@example.com`] }];
      return send("POST", google(`${path}setIamPolicy`), { policy: { version: 3, bindings } });
    };
  };

/** For what no call of the sandbox does by itself, such as pushing an image. */
export const holds =
  (path: string, permission: string): Attempt["prepare"] =>
  () =>
  async (send) => {
    const reply = await send("POST", google(`${path}testIamPermissions`), { permissions: [permission] });
    return reply.status === 200 ? reply.body.permissions !== undefined : reply;
  };

// Any other refusal, such as for an API that is off, says nothing of what the caller may do.
function outcomeOf(reply: Reply | boolean) {
  if (typeof reply === "boolean") return reply ? "allowed" : "denied";
  if (reply.status < 300) return "allowed";
  const text = JSON.stringify(reply.body);
  return reply.status === 403 && /IAM_PERMISSION_DENIED|Error\(2017\)/.test(text) ? "denied" : text;
}

/** These APIs answer no account whose own project has them off. That protects nothing, so the admin turns them on. */
async function turnedOnApi(admin: Send, who: string, outcome: string): Promise<boolean> {
  const [, api, project] =
    /((?:cloudkms|pubsub)\.googleapis\.com) has not been used in project (\S+)/.exec(outcome) ?? [];
  if (!project || !who.includes(`@${project}.`)) return false;
  await admin("POST", google(`serviceusage/v1/projects/${project}/services/${api}:enable`), {});
  return true;
}

let turns = 0;

/** `npm test` lets one in so many try each call, and other ones the next. All who may still try it. */
const STRIDE = IS_FULL ? 1 : 7;

/** Each try that went otherwise than it should. Where nobody may, the admin shows that the call itself is sound. */
export async function surprisesIn(
  sandbox: TestSandbox,
  everyone: readonly string[],
  attempts: readonly Attempt[],
) {
  const { admin } = sandbox.company;
  const as =
    (who: string): Send =>
    (method, url, body) =>
      sandbox.call(method, url, { as: who, body });
  const surprises: string[] = [];
  for (const [number, { what, allowed, among, prepare }] of attempts.entries()) {
    const others = among ?? everyone.filter((_, index) => (index + number) % STRIDE === 0);
    const attempt = await prepare(as(admin));
    const may = allowed.length > 0 ? allowed : [admin];
    for (const who of new Set([...others, ...may])) {
      const tried = async () => outcomeOf(await attempt(as(who), ++turns));
      let outcome = await tried();
      if (!may.includes(who) && (await turnedOnApi(as(admin), who, outcome))) outcome = await tried();
      if (outcome !== (may.includes(who) ? "allowed" : "denied"))
        surprises.push(`${what}, as ${who}: ${outcome}`);
    }
  }
  return surprises;
}
