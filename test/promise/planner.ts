import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pLimit from "p-limit";
import { digest } from "../../core/digest.js";
import { RecordSet } from "../../core/record-set.js";
import type { Root } from "../../core/root.js";
import { RECORD_OBJECT, STATE_OBJECT } from "../../model/names/identities.js";
import { withoutRealCredentials } from "../../sandbox/environment.js";
import { ensureToolchain } from "../../toolchain/index.js";
import { objectUrl } from "../support/root-objects.js";
import { startSandbox } from "../support/sandbox.js";
import { scratchDir } from "../support/scratch.js";
import type { Destruction, RootOutcome } from "./outcome.js";

export function once<Value>(made: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>) {
  if (!made.has(key)) made.set(key, make());
  return made.get(key)!;
}

/** Real plans against the states in a copy of a sandbox. They were just applied, so nothing is refreshed. */
export async function startPlanner(copyOf: string, roots: readonly Root[]) {
  const sandbox = await startSandbox({ copyOf });
  const tools = await ensureToolchain();
  const env = { ...withoutRealCredentials(process.env), ...tools.env, ...sandbox.env };
  const limit = pLimit(availableParallelism());
  const terraform = (cwd: string, ...args: string[]) =>
    limit(() => execa(join(tools.binDir, "terraform"), args, { cwd, env, extendEnv: false, reject: false }));

  async function stored({ identity: { stateLocation } }: Root, name: string) {
    const url = `${objectUrl(stateLocation.bucket, `${stateLocation.prefix}/${name}`)}?alt=media`;
    const { status, body } = await sandbox.call("GET", url);
    if (status === 404) return undefined;
    if (status !== 200) throw new Error(`${url} gave ${status}`);
    return typeof body === "string" ? JSON.parse(body) : body;
  }

  function folderWith(configuration: any) {
    const dir = scratchDir();
    const local = { ...configuration, terraform: { ...configuration.terraform, backend: undefined } };
    writeFileSync(join(dir, "cdk.tf.json"), JSON.stringify(local));
    return dir;
  }

  const initialised = new Map<string, Promise<string>>();
  const plans = new Map<string, Promise<Destruction[]>>();

  async function plan({ resolution: { root }, before, after }: RootOutcome): Promise<Destruction[]> {
    const first = await once(initialised, root.name, async () => {
      const dir = folderWith(before);
      const { exitCode, stderr } = await terraform(dir, "init", "-no-color");
      if (exitCode !== 0) throw new Error(stderr);
      return dir;
    });
    const dir = folderWith(after);
    symlinkSync(join(first, ".terraform"), join(dir, ".terraform"));
    cpSync(join(first, ".terraform.lock.hcl"), join(dir, ".terraform.lock.hcl"));
    writeFileSync(join(dir, "terraform.tfstate"), JSON.stringify(await stored(root, STATE_OBJECT)));
    const { exitCode, stdout } = await terraform(dir, "plan", "-refresh=false", "-json");
    const messages = stdout.split("\n").map((line) => JSON.parse(line));
    const errors = messages.filter((one) => one["@level"] === "error").map(({ diagnostic }) => diagnostic);
    if (exitCode !== 0) throw new Error(`the plan of ${root.name} failed: ${JSON.stringify(errors)}`);
    return messages
      .filter(({ type }) => type === "planned_change")
      .map(({ change: { resource, action } }) => ({
        address: resource.addr,
        type: resource.resource_type,
        action,
      }));
  }

  const records = await Promise.all(roots.map((root) => stored(root, RECORD_OBJECT)));
  return {
    sandbox,
    live: new RecordSet(records.filter(Boolean)),
    plan: (root: RootOutcome) => once(plans, digest([root.record.root, root.after]), () => plan(root)),
    planCount: () => plans.size,
  };
}
