import { randomFrom } from "../model/scheduler.js";
import { get, visit } from "../scenarios/testing/observe.js";
import { type CatalogEdits, productYaml, swap } from "../support/catalog.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { isChange, killWhen } from "../support/kill.js";
import { type LivePlatform, livePlatform } from "../support/platform.js";
import { objectUrl } from "../support/root-objects.js";
import { differences, pictureOf } from "../support/sandbox-picture.js";

const COUNT = Number(process.env.PLAT_KILLS ?? 20);
const SEED = Number(process.env.PLAT_KILL_SEED ?? 1);
const CHAIN = ["chain", "--approve", "production"];
const NEEDS_REPAIR = ["apply-killed", "state-locked"];

// Billed in one environment only: that passes through every step, with the fewest roots.
const SEARCH = productYaml(
  "search",
  "hostname: search\nenvironments:\n  production:\n    billed: false\n",
  "support/help",
);

const EDITS: Record<string, CatalogEdits> = {
  "a new product": { "products/search.yaml": SEARCH },
  "a move": {
    "products/cart.yaml": swap("domain: shop/store", "domain: support/help\nmovedFrom: shop/store"),
  },
};

async function withEdit(name: string) {
  const platform = await livePlatform();
  platform.setCatalog(EDITS[name]);
  return platform;
}

const undisturbed: Record<string, ReturnType<typeof undisturbedRun>> = {};
async function undisturbedRun(name: string) {
  const platform = await withEdit(name);
  const { ok, problems, requests } = await platform.chain();
  expect({ ok, problems }).toEqual({ ok: true, problems: [] });
  return { picture: pictureOf(platform.sandbox.dir), changes: requests.filter(isChange).length };
}

/** Does as the runbook says: run it again, and repair each root that a problem names. */
async function recover(platform: LivePlatform) {
  const mended: string[] = [];
  const repaired = new Set<string>();
  for (;;) {
    const { ok, problems } = await platform.chain();
    if (ok) return mended;
    expect(problems.filter(({ code, root }) => !NEEDS_REPAIR.includes(code) || repaired.has(root!))).toEqual(
      [],
    );
    for (const root of new Set(problems.map(({ root }) => root!))) {
      const { result, exitCode } = await platform.json(["repair", root, "--apply"]);
      expect({ exitCode, problems: result.problems }).toEqual({ exitCode: 0, problems: [] });
      mended.push(
        ...result.findings.map(({ code, subject }) =>
          code.startsWith("resource") ? subject.split(".")[0] : code,
        ),
      );
      repaired.add(root);
    }
  }
}

/** A kill just after a workload's last write leaves its lock. That lapses, and the root's next run replaces it. */
async function withoutLocksOfKilled(platform: LivePlatform, lines: readonly string[], killedAt: string) {
  const others: string[] = [];
  for (const line of lines) {
    const [, bucket, name] = /^google\.objects ([^/]+)\/(workload\/lock\.json) exists$/.exec(line) ?? [];
    const lock = bucket && (await get(platform, `${objectUrl(bucket, name)}?alt=media`));
    if (!lock || lock.since > killedAt) others.push(line);
  }
  return others;
}

// One moment in each equal stretch of the run, so that no step is left out.
const random = randomFrom(SEED);
const moments = Array.from({ length: COUNT }, (_, index) => [index + 1, (index + random()) / COUNT] as const);

const drills = Object.keys(EDITS).flatMap((name) => moments.map((moment) => [name, ...moment] as const));

test.concurrent.each(drills)(
  `%s, moment %i of ${COUNT}, seed ${SEED}: a killed chain is brought to the undisturbed result`,
  async (name, moment, share) => {
    const expected = await (undisturbed[name] ??= undisturbedRun(name));
    // Batches of grants vary a little in number, so the very last changes may never come.
    const position = Math.ceil(share * (expected.changes - 4));
    const platform = await withEdit(name);
    const { method, url } = await killWhen(platform, CHAIN, ({ length }) => length >= position);
    const killedAt = new Date().toISOString();
    expect((await visit(platform, "cart.staging.example.com")).status).toBe(200);
    const mended = await recover(platform);

    const { missing, extra } = differences(expected.picture, pictureOf(platform.sandbox.dir));
    expect(missing).toEqual([]);
    expect(await withoutLocksOfKilled(platform, extra, killedAt)).toEqual([]);
    expect(await platform.chain()).toMatchObject({ ok: true, ran: [] });
    await platform.sandbox.close();
    const how = mended.length > 0 ? `repair (${[...new Set(mended)].join(", ")}) and a rerun` : "a rerun";
    process.stderr.write(
      `${name}, moment ${moment}, change ${position} of ${expected.changes}, ${method} ${url.split("?")[0]}: ${how}\n`,
    );
  },
  2 * SCENARIO_TIMEOUT,
);
