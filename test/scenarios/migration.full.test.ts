import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseState } from "../../engine/terraform/state/read-state.js";
import { objectsIn } from "../../features/recut/monolith/objects.js";
import { secretsIn } from "../../features/recut/monolith/state-secrets.js";
import { loadCatalog } from "../../model/load-catalog.js";
import { packagePath } from "../../model/package-files.js";
import { desiredStateOf } from "../../scripts/cli/desired-state.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { type LivePlatform, livePlatform } from "../support/platform.js";
import { changesIn, writesIn } from "../support/requests.js";
import { objectUrl } from "../support/root-objects.js";
import { scratchDir } from "../support/scratch.js";

// docs/guides/migration.md, step by step. Each test starts where the one before it ended.
jest.setTimeout(SCENARIO_TIMEOUT);

const READER = "terraform-plan@oldco-tools.iam.gserviceaccount.com";
const FACTORY = "project-factory-shop-store";
const JENKINS = "projects/oldco-tools/serviceAccounts/jenkins@oldco-tools.iam.gserviceaccount.com";

let platform: LivePlatform;
let monolith: string;
let original: ReturnType<typeof heldByMonolith>;
let firstState: string;
let domainFolder: string;
let since: number;
const variables: Record<string, unknown> = {};
const moved: { root: string; to: string; from: string[] }[] = [];
const printed: string[] = [];

const stateText = () => readFileSync(join(monolith, "terraform.tfstate"), "utf8");
const heldByMonolith = () => objectsIn(parseState(stateText(), "the monolith's state"));
const codes = ({ problems }) => [...new Set(problems.map(({ code }) => code))].sort();

function edit(changes: object) {
  Object.assign(variables, changes);
  writeFileSync(join(monolith, "terraform.tfvars.json"), JSON.stringify(variables));
}

async function terraform(...args: string[]) {
  const binary = process.env.TERRAFORM_BINARY_NAME ?? "terraform";
  const { exitCode, stderr } = await platform.run([binary, `-chdir=${monolith}`, ...args, "-no-color"]);
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
}
const applyMonolith = () => terraform("apply", "-auto-approve", "-parallelism=50");

async function recut(args: string[], fail: string[] = []) {
  const before = platform.sandbox.requests().length;
  const { result, exitCode, stderr } = await platform.json(["recut", ...args], { fail });
  printed.push(JSON.stringify(result), stderr);
  return { ...result, exitCode, requests: platform.sandbox.requests().slice(before) };
}
const adopt = (...more: string[]) => recut(["adopt", ...more]);

beforeAll(async () => {
  platform = await livePlatform();
  monolith = join(scratchDir(), "monolith");
  cpSync(packagePath("examples", "monolith"), monolith, { recursive: true });
  await terraform("init");
  await applyMonolith();
  [original, firstState] = [heldByMonolith(), stateText()];
}, SCENARIO_TIMEOUT);

test("adopt drafts the catalog, and says what the admin must do first", async () => {
  expect(original.length).toBeGreaterThan(100);
  since = platform.sandbox.requests().length;
  const first = await adopt("--monolith", monolith, "--reader", READER, "--domain", "shop/store");
  expect(first.drafted).toEqual(["teams/fulfilment.yaml", "products/orders.yaml", "products/search.yaml"]);
  expect(codes(first)).toEqual([
    "chain-behind",
    "project-not-drafted",
    "project-outside-domain",
    "repository-outside-domain",
  ]);

  const remedies = first.problems.map(({ remedy }) => remedy).join("\n");
  domainFolder = /parent to "(folders\/\d+)"/.exec(remedies)![1]!;
  edit({
    folder_parents: { staging: domainFolder },
    repository_group: Number(/namespace_id to (\d+)/.exec(remedies)![1]),
  });
  const [chain] = await Promise.all([platform.chain(), applyMonolith()]);
  expect(chain.ok).toBe(true);
  expect(
    chain.requests.filter(
      ({ principal, url }) => principal.startsWith("project-factory") && url.includes("oldco"),
    ),
  ).toEqual([]);
});

test("a rehearsal finds the stale principal, a setting that differs and a member added by hand, and changes nothing", async () => {
  await platform.sandbox.call("DELETE", `https://iam.googleapis.com/v1/${JENKINS}`);
  expect(await adopt()).toMatchObject({ ready: true, exitCode: 0 });
  edit({ handed_over: ["staging"] });
  // One of the domain's people was let in by hand, and Plat would add them again.
  const members = "/projects/acme%2Fshop%2Fstore%2Fsearch/members";
  const [{ id }] = (await platform.sandbox.gitlab("GET", "/users?username=checkout-dev")).body;
  await platform.sandbox.gitlab("POST", members, { body: { user_id: id, access_level: 30 } });
  const before = stateText();
  const rehearsal = await recut(["rehearse"]);
  await platform.sandbox.gitlab("DELETE", `${members}/${id}`);
  expect(rehearsal.problems.map(({ code, resource }) => `${code} ${resource}`).sort()).toEqual([
    "recut-decayed google_project_iam_member.jenkins[0]",
    "recut-decayed google_service_account.jenkins[0]",
    'recut-difference gitlab_project.app["orders"]',
    'recut-difference gitlab_project.app["search"]',
    "recut-missed gitlab_project_membership.member_search_checkout-dev",
  ]);
  expect(stateText()).toBe(before);
  expect(writesIn(rehearsal.requests)).toEqual([expect.stringContaining("recut.json")]);
  const callers = rehearsal.requests.filter(({ url }) => /googleapis\.com.*oldco-(orders|search)/.test(url));
  expect([...new Set(callers.map(({ principal }) => principal.split("@")[0]))].sort()).toEqual([
    "project-factory-plan",
    "terraform-plan",
  ]);
  expect(codes(await recut(["cutover", "--env", "staging"]))).toEqual(["rehearsal-needed"]);
});

test("once the monolith is fixed, the rehearsal passes", async () => {
  rmSync(join(monolith, "plat-recut-staging.tf"));
  edit({ handed_over: [], jenkins: false, merges_need_pipeline: true });
  await applyMonolith();
  moved.push(...(await adopt()).moves);
  edit({ handed_over: ["staging"] });
  const rehearsal = await recut(["rehearse"]);
  expect(rehearsal).toMatchObject({ passed: true, problems: [], exitCode: 0 });
  expect(rehearsal.sides.map(({ name, forgets, imports }) => [name, forgets.length, imports.length])).toEqual(
    [
      ["monolith", 30, 0],
      ["groups", 0, 4],
      [FACTORY, 0, 18],
      ["gitlab-config-shop-store", 0, 10],
    ],
  );
});

test("a cutover that stops between the monolith's write and a root's resumes", async () => {
  expect(codes(await recut(["cutover", "--env", "production"]))).toEqual(["environment-too-early"]);
  const before = stateText();
  const stopped = await recut(
    ["cutover", "--env", "staging"],
    ["POST */upload/storage/v1/b/acme-root-project-factory*=400"],
  );
  expect(stopped.exitCode).toBe(1);
  expect((await recut(["status"])).environments[0]).toMatchObject({ step: "released", gate: "closed" });
  expect(heldByMonolith().filter(({ address }) => moved.some(({ from }) => from.includes(address)))).toEqual(
    [],
  );

  const resumed = await recut(["cutover", "--env", "staging"]);
  expect(resumed).toMatchObject({ problems: [], gate: "open", exitCode: 0 });
  const backup = readdirSync(resumed.backups).find((name) => name.endsWith("monolith.tfstate"))!;
  expect(JSON.parse(readFileSync(join(resumed.backups, backup), "utf8")).resources).toEqual(
    JSON.parse(before).resources,
  );
  expect((await recut(["status"])).environments).toMatchObject([
    { step: "done", cleanRuns: 2, gate: "open" },
    { step: "waiting", gate: "closed" },
  ]);
  expect(codes(await recut(["finish"]))).toEqual(["migration-unfinished"]);
});

test("production follows, with approval, and finish removes the scaffolding", async () => {
  edit({ folder_parents: { staging: domainFolder, production: domainFolder } });
  await applyMonolith();
  moved.push(...(await adopt()).moves);
  edit({ handed_over: ["staging", "production"] });
  expect(await recut(["rehearse"])).toMatchObject({ environment: "production", problems: [] });
  expect((await recut(["cutover", "--env", "production"])).exitCode).toBe(3);
  expect(
    await recut(["cutover", "--env", "production", "--approve", "production", "--clean-runs", "1"]),
  ).toMatchObject({ problems: [], exitCode: 0 });

  const { removed } = await recut(["finish"]);
  expect(removed).toHaveLength(3);
  expect(removed.filter(existsSync)).toEqual([]);
});

test("every plan ends empty, and each object is in exactly one state", async () => {
  const roots = [
    "groups",
    FACTORY,
    "network-staging",
    "network-production",
    "telemetry-shop-store",
    "grafana-shop-store",
    "gitlab-groups",
    "gitlab-config-shop-store",
  ];
  const [{ result }] = await Promise.all([
    platform.json(["plan", ...roots]),
    terraform("plan", "-detailed-exitcode", "-parallelism=50"),
  ]);
  expect(result.roots.map(({ name, changes, outcome }) => [name, outcome, changes])).toEqual(
    roots.map((name) => [name, "unchanged", []]),
  );

  const inRoots = new Map<string, unknown>();
  for (const name of new Set(moved.map(({ root }) => root))) {
    const { bucket, prefix } = desiredStateOf(loadCatalog(platform.catalog)).root(name)!.identity
      .stateLocation;
    const url = `${objectUrl(bucket, `${prefix}/default.tfstate`)}?alt=media`;
    const { body } = await platform.sandbox.call("GET", url);
    const state = parseState(typeof body === "string" ? body : JSON.stringify(body), name);
    for (const { type, attributes } of objectsIn(state)) inRoots.set(`${type} ${attributes.id}`, name);
  }
  const inMonolith = new Set(heldByMonolith().map(({ type, attributes }) => `${type} ${attributes.id}`));
  const owners = original
    .filter(({ address }) => !address.includes("jenkins"))
    .map(({ address, type, attributes }) => {
      const id = `${type} ${attributes.id}`;
      return { address, inMonolith: inMonolith.has(id), root: inRoots.get(id) };
    });
  expect(owners).toEqual(
    owners.map(({ address }) => {
      const root = moved.find(({ from }) => from.includes(address))?.root;
      return { address, inMonolith: root === undefined, root };
    }),
  );
  expect(owners.filter(({ root }) => root)).toHaveLength(46);
});

test("nothing that existed was deleted or made again, and no secret was printed", async () => {
  const writes = changesIn(platform.sandbox.requests().slice(since)).map((line) => line.replace(/^\S+ /, ""));
  expect(writes.filter((line) => /^DELETE |:(disable|destroy)|\/archive/.test(line))).toEqual([
    // The creator of the new team's group, whom GitLab made a member.
    expect.stringMatching(/plat_teams%2Ffulfilment\/members\/\d+$/),
    // This test's own two.
    `DELETE https://iam.googleapis.com/v1/${JENKINS}`,
    expect.stringMatching(/store(\/|%2F)search\/members\/\d+$/),
  ]);

  // The domain's included pipelines get files for the two products, and their team as readers.
  const { id } = (await platform.sandbox.gitlab("GET", "/projects/acme%2Fshop%2Fstore%2Fplat_ci")).body;
  const inPipelines = new RegExp(`/projects/(${id}|\\S+plat_ci)/`);
  const count = (pattern: RegExp) =>
    writes.filter((line) => pattern.test(line) && !inPipelines.test(line)).length;
  const group = original.find(({ type }) => type === "google_cloud_identity_group")!.attributes.id;
  expect({
    projects: count(/^POST https:\/\/cloudresourcemanager.*\/(projects|folders)(\?|$)/),
    billingLinks: count(/^PUT .*billingInfo/),
    groups: count(/^POST https:\/\/cloudidentity.*\/groups(\?|$)/),
    members: count(new RegExp(`^POST .*${group}/memberships`)),
    repositories: count(/^POST .*\/api\/v4\/projects(\?|$)/),
    protections: count(/^POST .*protected_branches/),
    repositoryMembers: count(/^POST .*\/projects\/\d+\/members/),
    commits: count(/^POST .*repository\/commits/),
  }).toEqual({
    projects: 0,
    billingLinks: 0,
    members: 0,
    repositories: 0,
    protections: 0,
    commits: 0,
    // The team's developers, and the domain's two people on two repositories: the monolith had neither.
    groups: 1,
    repositoryMembers: 4,
  });

  const secrets = [
    platform.sandbox.env.GITLAB_TOKEN!,
    ...secretsIn(parseState(firstState, "the monolith's state")),
  ];
  expect(secrets.filter((secret) => secret && printed.join("\n").includes(secret))).toEqual([]);
});
