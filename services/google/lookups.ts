import { unlessRefused } from "../../engine/http/request.js";
import type {
  Found,
  Json,
  Lookup,
  LookupContext,
  LookupRun,
  Planned,
} from "../../engine/terraform/lookup.js";
import { valueAt } from "../../engine/terraform/lookup.js";
import { instancesOf } from "../../engine/terraform/state/contents.js";
import { messageOf } from "../../model/problem.js";
import { api, CLOUD_IDENTITY, COMPUTE, RESOURCE_MANAGER, SQL_ADMIN, STORAGE } from "./api.js";
import { isApiUnavailable } from "./errors.js";
import { wholeList } from "./list.js";

export const LABELS = { labels: "labels" };

/** Google answers 403 for what doesn't exist, and for all that would lie in a project that doesn't. */
export const readIfThere = ({ access }: LookupContext, url: string): Promise<Json | undefined> =>
  unlessRefused([403, 404], access.google.request<Json>("GET", url));

/** A refusal is thrown: taking it for an empty list would make duplicates. */
const list = (look: LookupRun, url: string, field: string): Promise<Json[]> =>
  look.once(url, () => wholeList<Json>(look.access.google, url, field));

const createdAt = (item: Json): unknown =>
  item.createTime ?? item.creationTimestamp ?? item.creationTime ?? item.timeCreated;

const byOwnName = (item: Json): Found => ({ id: item.name as string, createdAt: createdAt(item) });

/** For the many resources whose name follows from their settings, and is also their import id. */
export const named =
  (base: string, name: string, marks: Readonly<Record<string, string>> = {}): Lookup =>
  async (planned, look) => {
    const id = planned.fill(name);
    const item = await readIfThere(look, `${base}/${id}`);
    if (!item || item.deleted || item.state === "DELETED") return [];
    return [{ id, createdAt: createdAt(item), differsIn: planned.differsIn(item, marks) }];
  };

export const compute = (path: string): Lookup => named(COMPUTE, `projects/{project}/${path}/{name}`);
export const certificates = (path: string): Lookup =>
  named(api("certificatemanager"), `projects/{project}/locations/global/${path}/{name}`);

export function parentOfProject(project: Planned): string | undefined {
  if (project.value("folder_id")) return `folders/${project.fill("{folder_id}").replace(/^folders\//, "")}`;
  return project.value("org_id") ? project.fill("organizations/{org_id}") : undefined;
}

export const project: Lookup = async (planned, look) => {
  const id = planned.importId();
  const parent = parentOfProject(planned);
  const item = await readIfThere(look, `${RESOURCE_MANAGER}/projects/${id}`);
  if (item?.state !== "ACTIVE") return [];
  const differsIn = item.parent === parent ? planned.differsIn(item, LABELS) : "folder";
  return [{ id, createdAt: createdAt(item), differsIn }];
};

export const folder: Lookup = async (planned, look) =>
  (await list(look, planned.fill(`${RESOURCE_MANAGER}/folders?parent={parent}`), "folders"))
    .filter(({ displayName }) => displayName === planned.value("display_name"))
    .map(byOwnName);

/** A factory may not read its control project, but its other buckets there know the number. */
async function numberOfProject(id: unknown, look: LookupRun): Promise<string | undefined> {
  const sibling = instancesOf(look.state, "google_storage_bucket").find(
    ({ attributes }) => attributes.project === id,
  );
  if (sibling) return String(sibling.attributes.project_number);
  const item = await readIfThere(look, `${RESOURCE_MANAGER}/projects/${String(id)}`);
  return (item?.name as string | undefined)?.replace("projects/", "");
}

/** By its parent's list, since a tag's namespaced name takes a project's id and the plan has only its number. */
export const tag =
  (collection: "tagKeys" | "tagValues"): Lookup =>
  async (planned, look) =>
    (await list(look, planned.fill(`${RESOURCE_MANAGER}/${collection}?parent={parent}`), collection))
      .filter(({ shortName }) => shortName === planned.value("short_name"))
      .map(byOwnName);

// Bucket names are global, so a namesake may be a stranger's.
export const bucket: Lookup = async (planned, look) => {
  const item = await readIfThere(look, planned.fill(`${STORAGE}/b/{name}`));
  if (!item) return [];
  const number = (await numberOfProject(planned.value("project"), look)) ?? item.projectNumber;
  const differsIn = number === item.projectNumber ? planned.differsIn(item, LABELS) : "project";
  return [{ id: planned.importId(), createdAt: createdAt(item), differsIn }];
};

export const lookedUp =
  (lookup: string, key: string, marks: Readonly<Record<string, string>> = {}): Lookup =>
  async (planned, look) => {
    const url = `${CLOUD_IDENTITY}/${planned.fill(lookup)}=${planned.fill(key, encodeURIComponent)}`;
    const name = (await readIfThere(look, url))?.name as string | undefined;
    return name ? named(CLOUD_IDENTITY, name, marks)(planned, look) : [];
  };

export const budget: Lookup = async (planned, look) => {
  const project = planned.fill("{budget_filter.0.projects.0}");
  const url = planned.fill(`${api("billingbudgets")}/billingAccounts/{billing_account}/budgets`);
  return (await list(look, url, "budgets"))
    .filter(({ displayName }) => displayName === planned.value("display_name"))
    .filter((item) => String(valueAt(item, "budgetFilter.projects")) === project)
    .map(byOwnName);
};

/** Monitoring assigns its ids, so a thing is found in its project's list. The project may not be there yet. */
async function inMonitoring(collection: string, ...[planned, look]: Parameters<Lookup>): Promise<Json[]> {
  if (!(await readIfThere(look, planned.fill(`${RESOURCE_MANAGER}/projects/{project}`)))) return [];
  const url = planned.fill(`${api("monitoring", "v3")}/projects/{project}/${collection}`);
  return list(look, url, collection).catch((thrown: unknown) => {
    if (isApiUnavailable(messageOf(thrown))) return [];
    throw thrown;
  });
}

export const channel: Lookup = async (planned, look) =>
  (await inMonitoring("notificationChannels", planned, look))
    .filter((item) => !planned.differsIn(item, { display_name: "displayName", type: "type", ...LABELS }))
    .map((item) => ({ id: item.name as string, createdAt: valueAt(item, "creationRecord.mutateTime") }));

export const uptimeCheck: Lookup = async (planned, look) =>
  (await inMonitoring("uptimeCheckConfigs", planned, look))
    .filter(({ displayName }) => displayName === planned.value("display_name"))
    // The provider imports one only with its project in front, though the name holds that too.
    .map(({ name }) => ({ id: `${planned.fill("{project}")} ${name as string}` }));

export const latestVersion: Lookup = async (planned, look) => {
  const item = await readIfThere(look, planned.fill(`${api("secretmanager")}/{secret}/versions/latest`));
  return item?.state === "ENABLED" ? [byOwnName(item)] : [];
};

export const vpcHost: Lookup = async (planned, look) => {
  const item = await readIfThere(look, planned.fill(`${COMPUTE}/projects/{project}`));
  return item?.xpnProjectStatus === "HOST" ? [{ id: planned.importId() }] : [];
};

export const vpcAttachment: Lookup = async (planned, look) => {
  const host = await readIfThere(look, planned.fill(`${COMPUTE}/projects/{service_project}/getXpnHost`));
  return host?.name === planned.value("host_project") ? [{ id: planned.importId() }] : [];
};

export const sqlUser: Lookup = async (planned, look) => {
  const users = await readIfThere(
    look,
    planned.fill(`${SQL_ADMIN}/projects/{project}/instances/{instance}/users`),
  );
  return ((users?.items ?? []) as Json[])
    .filter(({ name }) => name === planned.value("name"))
    .map(() => ({ id: planned.importId() }));
};
