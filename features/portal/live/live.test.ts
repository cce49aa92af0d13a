import fc from "fast-check";
import { tokenExpiriesRef } from "../../../contracts/platform.js";
import { daysAfter } from "../../../core/days.js";
import { Secrets } from "../../../engine/auth/secrets.js";
import { markDrift } from "../../../engine/chain/drift-marker.js";
import {
  damageRecord,
  needingApproval,
  STAFFED,
  stateOf,
  withProduct,
} from "../../../engine/chain/testing/people.js";
import { readRecords } from "../../../engine/chain/unreadable.js";
import { errorOf } from "../../../model/problem.js";
import type { Draft } from "../../../test/model/edits.js";
import { firstSimulation } from "../../../test/model/history.js";
import type { Simulation } from "../../../test/model/simulation.js";
import { keepDrift } from "../../drift/last-drift.js";
import { keepLocalChain } from "../../gitlab-ci/chain/last-chain.js";
import { asWaiting, followLocalRun } from "../../gitlab-ci/chain/local-run.js";
import { blankRun } from "../../gitlab-ci/chain/run.js";
import { simulatedPipeline } from "../../gitlab-ci/testing/simulated-pipeline.js";
import { tokenAttention } from "./attention/tokens.js";
import { type LiveSources, readLive } from "./read.js";
import { safeText } from "./safe-text.js";
import { timeAxis } from "./time-axis.js";

const FACTORY = "project-factory-shop-store";
const DAY = 86_400_000;
const desired = stateOf(STAFFED);
const { platform } = desired.catalog;
const CHANGED = needingApproval(STAFFED);

let first: Simulation;
let simulation: Simulation;
beforeAll(async () => void (first = await firstSimulation(STAFFED)));
beforeEach(() => void (simulation = first.copy()));

async function opened() {
  const engine = simulation.engine(desired);
  await readRecords(engine, desired);
  return { engine, shelf: { store: engine.records.store, platform, sleep: engine.sleep } };
}

async function live(more: Partial<LiveSources> = {}): Promise<any> {
  const { engine, shelf } = await opened();
  return readLive({
    engine,
    desired,
    shelves: [shelf],
    lineOf: ({ file, line }, commit) => ({
      text: `${file}:${line}`,
      url: `https://git.example.com/${commit}`,
    }),
    visitsOf: async () => new Map(),
    ...more,
  });
}

const merge = (draft: Draft) => simulatedPipeline(simulation, stateOf(draft));
const titles = ({ value }) => value.map(({ title }) => title);
const statesOf = ({ value }) => Object.fromEntries(value.steps.map(({ name, state }) => [name, state]));

async function localChain(draft: Draft, approved: string[]) {
  simulation.time.now += 1000;
  const follower = followLocalRun(() => new Date(simulation.time.now));
  simulation.events = [];
  const result = await simulation.chain(stateOf(draft), undefined, { approved });
  simulation.events.forEach(follower.emit);
  const { engine, shelf } = await opened();
  await keepLocalChain(
    shelf,
    { run: asWaiting(follower.run(), result, platform), roots: result.roots },
    engine.now(),
  );
}

test("with nothing kept, the chain, drift and the repositories are unknown, and none is all clear", async () => {
  const { chain, drift, repositories } = (await live()).attention;
  for (const reading of [chain, drift, repositories]) expect(Object.keys(reading)).toEqual(["unknown"]);
});

describe("the last chain", () => {
  test("in GitLab waits, fails at a root, and passes on a retry", async () => {
    const pipeline = merge(CHANGED);
    await pipeline.preflight();
    let facts = await live();
    expect(titles(facts.attention.chain)).toEqual(["The chain waits for approval of production"]);
    expect(statesOf(facts.chain)).toMatchObject({
      preflight: "done",
      approval: "waiting",
      "landing-zone": "waiting",
    });

    simulation.cloud.failing.add(FACTORY);
    const { jobs } = await pipeline.whole();
    facts = await live();
    expect(titles(facts.attention.chain)).toEqual([`The chain failed at ${FACTORY}`]);
    expect(statesOf(facts.chain)).toMatchObject({ approval: "done", "landing-zone": "failed" });
    expect(facts.chain.value.problems).toMatchObject([
      { root: FACTORY, step: "landing-zone", url: `https://ci.example.com/landing-zone:${FACTORY}` },
    ]);

    simulation.cloud.failing.clear();
    await pipeline.runJobs(jobs);
    await pipeline.finish();
    facts = await live();
    expect([facts.chain.value.state, facts.attention.chain.value]).toEqual(["passed", []]);
  });

  test("that preflight refuses names the product, its team and its line at that commit", async () => {
    const pipeline = merge(withProduct(STAFFED, "cart", { secrets: {} }));
    await pipeline.preflight().catch(() => undefined);
    await pipeline.reportFailure();
    const { chain, attention } = await live();
    expect(chain.value.problems).toMatchObject([
      { product: "cart", team: "blue", line: { url: `https://git.example.com/${pipeline.commit.sha}` } },
    ]);
    expect(attention.chain.value).toMatchObject([{ severity: "error", product: "cart" }]);
  });

  test("that passed is not all well if a root warned, and that never began is told of all the same", async () => {
    const warning = {
      severity: "warning",
      code: "alias-not-answering",
      message: "no answer",
      remedy: "wait",
    } as const;
    const run = { ...blankRun({}), problems: [warning, { ...warning, root: "edge-production" }] };
    const { engine, shelf } = await opened();
    await keepLocalChain(shelf, { run: { ...run, endedAt: engine.now().toISOString() } }, engine.now());
    expect(titles((await live()).attention.chain)).toEqual([
      "The chain passed, with a warning at edge-production",
    ]);

    const refusedRun = {
      ...blankRun({}),
      preflight: { problems: [{ ...warning, severity: "error" as const }] },
    };
    expect(titles((await live({ refusedRun })).attention.chain)).toEqual(["The chain failed at preflight"]);
  });

  test("links no line of a step's own config, which is not in the catalog's repository", async () => {
    const problems = ["../plat.config.ts", "/builds/acme/operations/plat.config.ts"].map((file) =>
      errorOf({ code: "config-failed", message: file, remedy: "fix it", file, line: 3 }),
    );
    const { chain } = await live({ refusedRun: { ...blankRun({}), preflight: { problems } } });
    expect(chain.value.problems.map(({ line }) => line?.text)).toEqual(["../plat.config.ts:3", undefined]);
  });

  test("is not an older pipeline's that somebody retries", async () => {
    const older = merge(STAFFED);
    await merge(CHANGED).whole();
    await older.preflight().catch(() => undefined);
    await older.reportFailure();
    expect((await live()).chain.value.state).toBe("passed");
  });

  test("is failed if its pipeline never reached preflight, and never ended once it has gone silent", async () => {
    await merge(STAFFED).reportFailure();
    expect((await live()).chain.value.state).toBe("failed");
    await merge(CHANGED).open();
    expect(titles((await live()).attention.chain)).toEqual(["A chain was under way"]);
    simulation.time.now += DAY;
    expect(titles((await live()).attention.chain)).toEqual(["The chain never ended"]);
  });

  test("is under way again after an approval or a start that comes days later", async () => {
    const pipeline = merge(CHANGED);
    await pipeline.preflight();
    for (const goOn of [() => pipeline.approve("production"), () => pipeline.accept()]) {
      simulation.time.now += DAY;
      await goOn();
      expect((await live()).chain.value.state).toBe("running");
    }
  });

  test("on one machine takes a pipeline's place, and lists the roots that it skipped", async () => {
    await merge(STAFFED).reportFailure();
    await localChain(CHANGED, []);
    expect((await live()).chain.value).toMatchObject({ state: "waiting", problems: [] });
    await localChain(CHANGED, ["production"]);
    const { state, steps } = (await live()).chain.value;
    const { work } = steps.find(({ name }) => name === "landing-zone");
    expect(state).toBe("passed");
    expect(work).toContainEqual(expect.objectContaining({ name: FACTORY, state: "applied" }));
    expect(work).toContainEqual(expect.objectContaining({ name: "dns", state: "skipped" }));
  });
});

describe("drift", () => {
  const CLEAN = { outcome: "clean", changes: [], access: [], isComplete: true, problems: [] };
  const change = { product: "cart", address: "a.b", before: { value: "hunter2" }, after: {} };
  async function driftRun(found: Record<string, object> = {}, only?: string[]) {
    const { engine, shelf } = await opened();
    const roots: any = (only ?? desired.roots.map(({ name }) => name)).map((name) => ({
      name,
      ...CLEAN,
      ...found[name],
    }));
    await keepDrift(shelf, { roots, issues: [], recordSet: engine.records.recordSet, now: engine.now() });
  }
  const drift = async () => (await live()).attention.drift;

  test("is clear only when every root has had a whole check, and not for ever", async () => {
    await driftRun({}, ["dns"]);
    expect(titles(await drift())).toEqual([expect.stringMatching(/^Drift is not known for \d+ roots/)]);
    await driftRun({ dns: { outcome: "failed", isComplete: false } });
    expect(titles(await drift())).toEqual(["Drift is not known for 1 root"]);
    await driftRun({ dns: { outcome: "pending" } });
    const readAt = new Date(simulation.time.now).toISOString();
    expect(await drift()).toEqual({ readAt, value: [] });
    simulation.time.now += 3 * DAY;
    expect(await drift()).toMatchObject({ readAt, value: [{ title: "The drift check is out of date" }] });
  });

  test("goes with the next apply, unless it needs a person; neither values nor principals are kept", async () => {
    const access = [
      { product: "cart", principal: "user:eve@example.net", byHand: { command: "remove eve" } },
    ];
    await driftRun({
      [FACTORY]: { outcome: "drifted", changes: [change] },
      dns: { outcome: "drifted", access },
    });
    expect((await drift()).value).toMatchObject([{ product: "cart" }, { product: "cart" }]);
    expect(JSON.stringify([...simulation.objects.values()])).not.toMatch(/hunter2|eve@/);
    simulation.time.now += 1000;
    await simulation.chain(stateOf(CHANGED), undefined, { all: true });
    expect(titles(await drift())).toEqual(["Drift in dns, for cart"]);
  });

  test.each(["failed", "pending"])(
    "outlasts a check that is %s, unless an apply has undone it",
    async (outcome) => {
      const cutShort = { [FACTORY]: { outcome, isComplete: false } };
      await driftRun({ [FACTORY]: { outcome: "drifted", changes: [change] } });
      await driftRun(cutShort);
      expect(titles(await drift())).toEqual([`Drift in ${FACTORY}, for cart`]);
      simulation.time.now += 1000;
      await simulation.chain(stateOf(CHANGED), undefined, { all: true });
      await driftRun(cutShort);
      expect(titles(await drift())).toEqual(["Drift is not known for 1 root"]);
    },
  );

  test("that another machine has found shows by its marker", async () => {
    await driftRun();
    const root = desired.root("dns")!;
    await markDrift((await opened()).engine.records, root, true, root.identity.plan);
    expect(titles(await drift())).toEqual(["Drift in dns"]);
  });

  test("is not lost when many jobs keep theirs at once", async () => {
    await Promise.all(desired.roots.map(({ name }) => driftRun({}, [name])));
    expect((await drift()).value).toEqual([]);
  });
});

test("a repository that is behind links its merge request, and one that wasn't read is named", async () => {
  const at = new Date(simulation.time.now).toISOString();
  const behind = {
    at,
    state: "behind",
    reasons: ["Dockerfile: changed"],
    mergeRequest: "https://git.example.com/1",
  } as const;
  const two = stateOf(withProduct(STAFFED, "search", {}));
  await simulation.chain(two);
  const { repositories } = (await live({ desired: two, visitsOf: async () => new Map([["cart", behind]]) }))
    .attention;
  expect(repositories.value).toMatchObject([
    { product: "cart", link: behind.mergeRequest, time: { at } },
    { title: expect.stringMatching(/^Not compared.*search/) },
  ]);
});

test("a token is named from 30 days before its end, and is an error after it", () => {
  const end = new Date("2027-03-01");
  const tokens = [
    { service: "GitLab", secret: "projects/p/secrets/gitlab", expiresOn: "2027-03-01", renewal: "renew it" },
  ];
  const recordSet: any = {
    valueOf: (ref) => (ref === tokenExpiriesRef ? { tokens } : undefined),
    recordOf: () => ({ entries: [] }),
    unreadable: new Map(),
  };
  const severities = (days: number) =>
    (tokenAttention({ desired, recordSet, now: daysAfter(end, days) }) as any).value.map(
      ({ severity }) => severity,
    );
  expect([-31, -29, 1].map(severities)).toEqual([[], ["warning"], ["error"]]);
});

test("a release is shown; a damaged record or a source that throws leaves only its own part unknown", async () => {
  await merge(STAFFED).whole();
  await simulation.deploy(desired, desired.catalog.products.get("cart")!, "staging", "cart@sha256:1", {});
  damageRecord(simulation, "workload-cart-production");
  const { products, attention } = await live({
    visitsOf: () => Promise.reject(new Error("refused glpat-0123456789abcdefghij")),
  });
  expect(Object.fromEntries(products.get("cart").value.environments)).toMatchObject({
    staging: { value: { running: true, release: { image: "cart@sha256:1" } } },
    production: { unknown: expect.stringContaining("workload-cart-production") },
  });
  expect(titles(attention.chain)).toEqual(["The record of workload-cart-production can't be read"]);
  expect(attention.repositories.unknown).toMatch(/^Refused \[redacted\]/);
});

test.each([
  "PRIVATE-TOKEN: glpat-SECRET0123456789abcd",
  "Authorization: Bearer SECRET0123456789abcdef",
  "ya29.a0SECRET_0123456789",
  "glsa_SECRET0123456789_ab12",
  "eyJhbGciOi.SECRET.c2lnbmF0dXJl",
  "postgres://app:SECRET@db/orders",
  "https://hooks.slack.com/services/T0/B0/SECRET",
  "https://api.example.com/v1?access_token=SECRET&page=2",
  '{"integrationKey": "SECRET"}',
  "-----BEGIN RSA PRIVATE KEY-----\nSECRET",
  Secrets.all.remember("a SECRET that this run has seen"),
])("an error's text loses the credential in %j", (text) => {
  expect(safeText(`it said ${text}`)).toMatch(/^it said (?![^]*SECRET)[^]*\[redacted\]/);
});

test("on the axis every run keeps its length and its order, and lies inside it", () => {
  const iso = (seconds: number) => new Date(seconds * 1000).toISOString();
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(200_000), fc.nat(3000)), { minLength: 1 }), (runs) => {
      const axis = timeAxis(
        runs.map(([start, length]) => ({ startedAt: iso(start), endedAt: iso(start + length) })),
      );
      const starts = runs
        .map(([start]) => start)
        .sort((a, b) => a - b)
        .map((start) => axis.secondsAt(iso(start)));
      expect(starts).toEqual(starts.toSorted((a, b) => a - b));
      expect(starts[0]).toBe(0);
      for (const [start, length] of runs) {
        expect(axis.secondsAt(iso(start + length)) - axis.secondsAt(iso(start))).toBe(length);
        expect(axis.secondsAt(iso(start + length))).toBeLessThanOrEqual(axis.seconds);
      }
      expect(axis.seconds).toBeLessThanOrEqual(runs.reduce((sum, [, length]) => sum + length + 120, 0));
      expect(axis.ticks.length).toBeLessThanOrEqual(4);
    }),
    { seed: 17 },
  );
});
