import {
  dnsProjectRef,
  edgeProjectRef,
  hostProjectRef,
  privateDnsRef,
  type SharedProject,
} from "../../contracts/platform.js";
import type { Ref } from "../../core/contract.js";
import type { Entry, Origin } from "../../core/entry.js";
import { environmentOrigin, platformOrigin } from "../../core/origin.js";
import type { Root } from "../../core/root.js";
import type { Platform } from "../../model/catalog.js";
import { platLabels } from "../../model/names/google.js";
import { dnsProjectId, edgeProjectId, hostProjectId, seedProjectId } from "../../model/names/projects.js";
import { rootName } from "../../model/names/roots.js";
import { isProduction } from "../../model/production.js";
import { placeholder } from "../../services/google/placeholders.js";
import { type CloudEntry, entryOf, publishingEntry } from "../common/cloud-entries.js";
import { googleApis, platformProjectEntries, IDENTITY_APIS } from "../common/platform-project.js";

const SEED_APIS = [
  ...IDENTITY_APIS,
  ...googleApis("cloudidentity", "sts"),
  // For a move, in which `folders` shares a key ring. Cloud KMS refuses a caller whose own project has it off.
  ...googleApis("cloudkms"),
  // Shared roots call these in other projects, and Google doesn't say where they must be on.
  ...googleApis("artifactregistry", "certificatemanager", "privilegedaccessmanager"),
].sort();

interface Shared {
  readonly purpose: "dns" | "host" | "edge";
  readonly environment?: string;
  readonly projectId: string;
  readonly ref: Ref<SharedProject>;
  readonly apis: readonly string[];
}

const nameOf = (purpose: string, environment?: string): string =>
  purpose === "dns" || environment === undefined ? purpose : `${purpose}/${environment}`;

export const projectEntries = (platform: Platform): CloudEntry[] => [
  ...platformProjectEntries(
    platform,
    { origin: platformOrigin(platform), needs: ["top-folder"] },
    {
      name: "seed",
      projectId: seedProjectId(platform),
      folder: placeholder("topFolder"),
      labels: platLabels({ purpose: "seed" }),
      apis: SEED_APIS,
    },
  ),
  ...sharedProjects(platform).flatMap((shared) => sharedProjectEntries(platform, shared)),
];

/** An API that only some catalogs need in the seed project, to which the calls are charged. */
export function seedApiEntry(platform: Platform, key: string, origin: Origin, api: string): CloudEntry {
  const projectId = seedProjectId(platform);
  return entryOf(
    "apis",
    { key, title: `API ${api} of ${projectId}`, origin, needs: ["apis/seed"], leftInPlace: "silent" },
    { projectId, apis: googleApis(api) },
  );
}

/** Made whether or not a product needs it, so that the first one that does waits for no admin. */
export const privateDnsEntries = (platform: Platform): CloudEntry[] =>
  platform.environments.map((environment) =>
    publishingEntry(
      {
        key: `private-dns/${environment.name}`,
        title: `the use of private DNS in ${environment.name}`,
        origin: environmentOrigin(platform, environment),
        environment: environment.name,
        needs: [`apis/${nameOf("host", environment.name)}`, `seat/${rootName.network(environment.name)}`],
      },
      privateDnsRef(environment.name),
      { projectId: hostProjectId(platform, environment) },
    ),
  );

/** The entries of the shared projects on which a root asks for a role. */
export const projectsGrantedOn = ({ identityGrants = [], environment }: Root): string[] =>
  ["dns", "host", "edge"]
    .filter((purpose) => identityGrants.some(({ on }) => on === `${purpose}-project`))
    .map((purpose) => `project/${nameOf(purpose, environment)}`);

const sharedProjects = (platform: Platform): Shared[] => [
  { purpose: "dns", projectId: dnsProjectId(platform), ref: dnsProjectRef, apis: ["dns"] },
  ...platform.environments.flatMap((environment): Shared[] => [
    {
      purpose: "host",
      environment: environment.name,
      projectId: hostProjectId(platform, environment),
      ref: hostProjectRef(environment.name),
      apis: ["compute", "dns", "secretmanager"],
    },
    {
      purpose: "edge",
      environment: environment.name,
      projectId: edgeProjectId(platform, environment),
      ref: edgeProjectRef(environment.name),
      apis: ["certificatemanager", "compute", "dns"],
    },
  ]),
];

function sharedProjectEntries(platform: Platform, shared: Shared): CloudEntry[] {
  const { purpose, environment, projectId } = shared;
  const name = nameOf(purpose, environment);
  const position = platform.environments.findIndex((each) => each.name === environment);
  const common =
    environment === undefined
      ? { origin: platformOrigin(platform) }
      : { origin: platformOrigin(platform, "environments", position), environment };
  const isLeaving = (platform.environments[position]?.lifecycle ?? "active") !== "active";
  return [
    ...platformProjectEntries(
      platform,
      { ...common, needs: ["top-folder"] },
      {
        name,
        projectId,
        folder: placeholder("topFolder"),
        labels: platLabels({ purpose, environment }),
        apis: googleApis("cloudresourcemanager", ...shared.apis),
        // Compute Engine makes a default network as it is turned on, unless a policy says not to.
        apisAfter: ["policies"],
        idField: environment === undefined ? undefined : ["environments", position, "short"],
        isLeaving,
      },
    ),
    publishingEntry(
      {
        ...common,
        key: `ready/${name}`,
        title: `the facts of project ${projectId}`,
        needs: [`project/${name}`, `apis/${name}`],
        ...(environment !== undefined && { production: isProduction(platform, environment) }),
      },
      shared.ref,
      { projectId, projectNumber: placeholder("projectNumber") },
    ),
  ];
}

/** An environment's shared project, as it must be in the state for the provider and the guard to let it go. */
export function unprotected(entry: Entry): Entry {
  const project = entry as CloudEntry;
  if (project.kind !== "project" || (project.inputs.removal === "destroy" && !project.leftInPlace))
    return entry;
  return { ...project, leftInPlace: undefined, inputs: { ...project.inputs, removal: "destroy" } };
}

/** Production is the environment that was written last in the catalog that these entries came from. */
export function productionByOrder(entries: readonly Entry[]): Map<string, boolean> {
  const names = entries
    .filter(({ kind }) => kind === "project")
    .sort(({ origin: { at: a } }, { origin: { at: b } }) => a.line - b.line || a.column - b.column)
    .flatMap(({ environment }) => environment ?? []);
  return new Map(names.map((name) => [name, name === names.at(-1)]));
}
