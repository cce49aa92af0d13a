import { gunzipSync } from "node:zlib";
import { byHand } from "../support/by-hand.js";
import { type CatalogEdits } from "../support/catalog.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { type LivePlatform, livePlatform } from "../support/platform.js";
import { changesIn, expectInOrder } from "../support/requests.js";
import { objectUrl } from "../support/root-objects.js";
import { expectSuccess, get, isBilled, projectIdsOf, PROJECTS } from "./testing/observe.js";

// One product's data through its whole life, on real Terraform. Each test starts where the one before it ended.
jest.setTimeout(SCENARIO_TIMEOUT);

const ROOT = "data-shop-store";
const [PROJECT] = projectIdsOf("pricing-lab");
const SQL = "https://sqladmin.googleapis.com";
const INSTANCE = `${SQL}/sql/v1beta4/projects/${PROJECT}/instances/pricing-lab`;
const STORAGE = "https://storage.googleapis.com";
const SECRETS = `https://secretmanager.googleapis.com/v1/projects/${PROJECT}/secrets`;
const TOPICS = `https://pubsub.googleapis.com/v1/projects/${PROJECT}/topics`;
const VALUE = { payload: { data: btoa("set by hand") } };

const labWith = (fields: object): CatalogEdits => ({
  "products/pricing-lab.yaml": JSON.stringify({
    kind: "Product",
    name: "pricing-lab",
    domain: "shop/store",
    goldenPath: "none",
    environments: { production: { billed: false } },
    database: {},
    buckets: { prices: { versioned: true }, scratch: {} },
    topics: { repriced: {} },
    secrets: ["feed-key", "old-key"],
    ...fields,
  }),
});

let platform: LivePlatform;
let hand: ReturnType<typeof byHand>;
beforeAll(async () => {
  platform = await livePlatform();
  hand = byHand(platform.sandbox);
});

async function run(fields: object, args?: string[], fail?: string[]) {
  platform.setCatalog(labWith(fields));
  return platform.chain({ args, fail, env: { PLAT_RETRIES: "1" } });
}
const applyData = (fields: object, fail?: string[]) => run(fields, ["apply", ROOT], fail);

async function sql(statement: string): Promise<string> {
  const command = [
    "plat",
    "sandbox",
    "sql",
    "--dir",
    platform.sandbox.dir,
    "pricing-lab",
    "--env",
    "staging",
    statement,
  ];
  const { stdout, stderr, exitCode } = await platform.run(command);
  expect({ stderr, exitCode }).toMatchObject({ exitCode: 0 });
  return stdout;
}
const expectRow = async () => expect(await sql("select item from prices")).toContain("marzipan");

const statusOf = async (url: string) => (await platform.sandbox.call("GET", url)).status;
const bucketNames = async (): Promise<string[]> =>
  ((await get(platform, `${STORAGE}/storage/v1/b?project=${PROJECT}`)).items ?? []).map(({ name }) => name);
const store = (bucket: string) =>
  hand.call("POST", `${STORAGE}/upload/storage/v1/b/${bucket}/o?uploadType=media&name=list`, "1");

test("one chain makes it all, takes over a secret that was made by hand, and leaves no drift", async () => {
  await hand.call("POST", `${SECRETS}?secretId=old-key`, { replication: { automatic: {} } });
  await hand.call("POST", `${SECRETS}/old-key:addVersion`, VALUE);
  expectSuccess(await run({}));
  expect(await get(platform, `${SECRETS}/old-key/versions/latest:access`)).toMatchObject(VALUE);
  expect((await get(platform, `${SECRETS}/feed-key/versions`)).versions ?? []).toEqual([]);
  for (const bucket of await bucketNames()) await store(bucket);
  const { result } = await platform.json(["drift", "--root", ROOT]);
  expect(result.roots).toMatchObject([{ name: ROOT, outcome: "clean" }]);
});

test("an instance that an admin has deleted stops the root, and a repair is the way on", async () => {
  await hand.call("PATCH", INSTANCE, { settings: { deletionProtectionEnabled: false } });
  await hand.call("DELETE", INSTANCE);
  const [problem] = (await applyData({})).problems;
  const repair = ["repair", ROOT, "--apply"];
  const accepting = [...repair, "--accept", problem!.resource!];
  expect(problem).toMatchObject({
    code: "resource-deleted",
    resource: expect.stringMatching(/^google_sql_database_instance\./),
    command: ["plat", ...accepting],
  });
  expect((await platform.json(repair)).result.problems).toMatchObject([{ code: "resource-deleted" }]);
  expect((await platform.json(accepting)).result.problems).toEqual([]);
  expectSuccess(await applyData({}));
  await sql("create table prices as select 'marzipan' as item");
});

test("the rows survive a disk that has grown, and every size", async () => {
  await hand.call("PUT", `${SQL}/sandbox/projects/${PROJECT}/instances/pricing-lab/disk`, { sizeGb: 250 });
  const tiers = new Set<string>();
  for (const database of [{ size: "medium" }, { size: "large", highAvailability: true }, { size: "small" }]) {
    const applied = await applyData({ database });
    expectSuccess(applied);
    expect(changesIn(applied.requests)).toEqual([expect.stringMatching(/ PUT .*instances\/pricing-lab/)]);
    const { settings } = await get(platform, INSTANCE);
    expect(Number(settings.dataDiskSizeGb)).toBe(250);
    tiers.add(settings.tier);
  }
  expect(tiers.size).toBe(3);
  await expectRow();
});

test("a deleted line is refused, and Cloud SQL refuses even an admin", async () => {
  const { problems, requests } = await run({ database: undefined });
  expect(problems).toMatchObject([{ code: "data-dropped" }]);
  expect(changesIn(requests)).toEqual([]);
  expect((await platform.sandbox.call("DELETE", INSTANCE)).status).toBe(400);
});

test("a bucket of another product's project can't be taken over", async () => {
  await hand.call("POST", `${STORAGE}/storage/v1/b?project=${projectIdsOf("cart")[0]}`, {
    name: "carts-own",
    iamConfiguration: { uniformBucketLevelAccess: { enabled: true } },
  });
  platform.setCatalog(
    labWith({
      buckets: { prices: { versioned: true }, scratch: {}, theirs: {} },
      environments: { staging: { buckets: { theirs: "carts-own" } }, production: { billed: false } },
    }),
  );
  const { result, exitCode } = await platform.json(["plan", ROOT]);
  expect([exitCode, JSON.stringify(result)]).toEqual([
    1,
    expect.stringContaining(`doesn't lie in project ${PROJECT}`),
  ]);
});

test("retiring stops the database and keeps the billing link; an edit waits; the rows come back", async () => {
  expectSuccess(await run({ lifecycle: "retiring" }));
  const stopped = (await get(platform, INSTANCE)).settings;
  expect([stopped.activationPolicy, await isBilled(platform, PROJECT)]).toEqual(["NEVER", true]);
  expectSuccess(await applyData({ lifecycle: "retiring", database: { size: "medium" } }));
  expect((await get(platform, INSTANCE)).settings).toEqual(stopped);

  expectSuccess(await run({ database: { size: "medium" } }));
  expect((await get(platform, INSTANCE)).settings.tier).not.toBe(stopped.tier);
  await expectRow();
});

const FEWER = {
  buckets: { prices: { versioned: true }, scratch: { lifecycle: "retired" } },
  topics: { repriced: { lifecycle: "retired" } },
};

test("a retired bucket goes with its objects, a retired topic too, and nothing else", async () => {
  expectSuccess(await run({ ...FEWER, lifecycle: "retiring" }));
  expect(await bucketNames()).toEqual([expect.stringContaining("prices-stg")]);
  expect([await statusOf(`${TOPICS}/repriced`), await statusOf(INSTANCE)]).toEqual([404, 200]);
});

test("a failed export stops the deletion, and leaves the guard up", async () => {
  const { problems, requests } = await run({ ...FEWER, lifecycle: "retired" }, undefined, [
    "POST */instances/pricing-lab/export*=400",
  ]);
  expect(problems.filter(({ severity }) => severity === "error")).toMatchObject([
    { code: "database-not-exported" },
  ]);
  expect(changesIn(requests).filter((line) => /^data-apply.* DELETE /.test(line))).toEqual([]);
  expect((await get(platform, INSTANCE)).settings.deletionProtectionEnabled).toBe(true);
});

test("retired exports the rows to another project, lists the export, and deletes the rest", async () => {
  const retired = await run({ ...FEWER, lifecycle: "retired" });
  expectSuccess(retired);
  expectInOrder(
    retired.requests,
    /POST .*\/export/,
    /DELETE .*instances\/pricing-lab/,
    new RegExp(`DELETE .*projects/${PROJECT}(\\?|$)`),
  );
  expect((await get(platform, `${PROJECTS}/${PROJECT}`)).lifecycleState).toBe("DELETE_REQUESTED");

  const { stdout } = await platform.run(["plat", "status"]);
  const [, bucket, name] = /gs:\/\/([^/]+)\/(\S+app\.sql\.gz)/.exec(stdout)!;
  const url = `${objectUrl(bucket!, name!)}?alt=media`;
  const reply = await fetch(url.replace("https://", `${platform.sandbox.endpoint}/`), {
    headers: { authorization: `Bearer ${await platform.sandbox.token("google")}` },
  });
  expect(gunzipSync(await reply.arrayBuffer()).toString()).toContain("marzipan");
});
