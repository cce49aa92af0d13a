// The preview is a promise: each edit that it accepts is planned by the real providers, on a live platform.
// One edit: PLAT_TESTS=full npx jest promise.full -t billingAccount
import { isDeepStrictEqual } from "node:util";
import { platformRef } from "../../contracts/platform.js";
import { idOf } from "../../core/contract.js";
import { repositoriesOf } from "../../model/layout.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { type Edit, generateEdits, isRefused, LIVE } from "./edits.js";
import { furnishedChain } from "./live.js";
import { brokenPromises, changedRoots, recordsAfter, type RootOutcome, touchedBlocks } from "./outcome.js";
import { once, startPlanner } from "./planner.js";

jest.setTimeout(SCENARIO_TIMEOUT);

// Undoing an edit starts from a platform that is not live, so only the quick part does that.
const edits = generateEdits().edits.filter(({ base }) => base === LIVE);
const accepted = edits.filter((edit) => !isRefused(edit));

let planner: Awaited<ReturnType<typeof startPlanner>>;
beforeAll(async () => {
  planner = await startPlanner(await furnishedChain(), LIVE.desired.roots);
});
afterAll(() => {
  const refused = edits.length - accepted.length;
  process.stderr.write(`${edits.length} edits, ${refused} refused, ${planner.planCount()} plans\n`);
});

const made = new Map<string, Promise<any>>();

async function makeRepository(path: string) {
  const { sandbox } = planner;
  const found = await sandbox.gitlab("GET", `/projects/${encodeURIComponent(path)}`);
  if (found.status === 200) return found.body;
  const [group, name] = path.split("/");
  const { body: parent } = await sandbox.gitlab("GET", `/groups/${group}`);
  const reply = await sandbox.gitlab("POST", "/projects", { body: { path: name, namespace_id: parent.id } });
  expect(reply.status).toBe(201);
  return reply.body;
}

/** A plan lists a project's secrets, so it needs the project that the factory would have made by then. */
async function makeProject(projectId: string) {
  const { sandbox } = planner;
  const { organizationId, billingAccount } = LIVE.desired.catalog.platform.google;
  const call = (method: string, api: string, path: string, body?: object) =>
    sandbox.call(method, `https://${api}.googleapis.com/${path}`, { body });
  if ((await call("GET", "cloudresourcemanager", `v3/projects/${projectId}`)).status === 200) return;
  const parent = `organizations/${organizationId}`;
  const billingAccountName = `billingAccounts/${billingAccount}`;
  const replies = [
    await call("POST", "cloudresourcemanager", "v3/projects", { projectId, parent }),
    await call("PUT", "cloudbilling", `v1/projects/${projectId}/billingInfo`, { billingAccountName }),
    await call(
      "POST",
      "serviceusage",
      `v1/projects/${projectId}/services/secretmanager.googleapis.com:enable`,
      {},
    ),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
}

const projectsListedBy = ({ after }: RootOutcome): string[] =>
  Object.values<any>((after.data as any)?.google_secret_manager_secrets ?? {}).map(({ project }) => project);

/** The one value that an edit changes and that only a service knows: the id of another platform repository. */
async function recordsFor({ head: { desired } }: Edit) {
  const records = recordsAfter(desired, planner.live);
  const { project, repositories } = desired.catalog.platform.gitlab;
  const repository = (path: string) => once(made, path, () => makeRepository(path));
  // An admin makes these before bootstrap.
  await Promise.all(repositoriesOf(repositories).map(repository));
  if (project === LIVE.desired.catalog.platform.gitlab.project) return records;
  const repositoryId = String((await repository(project)).id);
  const id = idOf(platformRef);
  for (const { values } of records.flatMap(({ entries }) => entries)) {
    if (id in values) Object.assign(values, { [id]: { ...(values[id] as object), repositoryId } });
  }
  return records;
}

/** Terraform that only gains resources or outputs can destroy nothing. */
const mayDestroy = (root: RootOutcome) =>
  touchedBlocks(root).length + root.resolution.forget.length > 0 ||
  ["data", "variable", "provider", "locals"].some(
    (part) => !isDeepStrictEqual(root.before[part], root.after[part]),
  );

test.concurrent.each(accepted.map((edit) => [edit.name, edit] as const))("%s", async (_, edit) => {
  const roots = await changedRoots(edit, planner.live, await recordsFor(edit));
  await Promise.all(roots.flatMap(projectsListedBy).map((id) => once(made, id, () => makeProject(id))));
  const broken = await Promise.all(
    roots.filter(mayDestroy).map(async (root) => brokenPromises(edit, root, await planner.plan(root))),
  );
  expect(broken.flat()).toEqual([]);
});

test("the plans do show a replacement, and one that was not announced breaks the promise", async () => {
  const edit = accepted.find(({ path }) => path.at(-1) === "billingAccount")!;
  const factory = (await changedRoots(edit, planner.live)).find(
    ({ record }) => record.root === "project-factory-support-help",
  )!;
  const silent = { ...edit, preview: { ...edit.preview, roots: [] } };
  expect(brokenPromises(silent, factory, await planner.plan(factory))).toContain(
    "project-factory-support-help would replace google_billing_budget.budget_help-center_staging, unannounced",
  );
});
