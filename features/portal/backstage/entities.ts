import { groupBy } from "../../../core/group-by.js";
import { addressesOf } from "../../../model/addresses.js";
import { catalogFileUrl } from "../../../model/catalog-file-url.js";
import { type Catalog, type Domain, type Located, type Product, wholeOf } from "../../../model/catalog.js";
import { gitlabGroupUrl, MAIN_BRANCH, repositoryPath, repositoryUrl } from "../../../model/names/gitlab.js";
import { consoleUrl, teamGroupEmails } from "../../../model/names/google.js";
import { dashboardUrl } from "../../../model/names/services.js";
import { isActive } from "../../../model/product-data.js";
import { isExposed } from "../../../model/product-links.js";
import { isProduction } from "../../../model/production.js";
import { allListings } from "../../report/index.js";
import { isLegal, resourceName, systemName, userNames } from "./names.js";

type Kind = "Domain" | "System" | "Component" | "API" | "Resource" | "Group" | "User";

interface Link {
  readonly title: string;
  readonly url: string;
}

interface Metadata {
  readonly name: string;
  readonly title?: string;
  readonly description?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly annotations?: Readonly<Record<string, string>>;
  readonly links?: readonly Link[];
}

export interface Entity {
  readonly apiVersion: "backstage.io/v1alpha1";
  readonly kind: Kind;
  readonly metadata: Metadata;
  readonly spec: object;
}

interface Inputs extends Catalog {
  /** From the repository's top. */
  readonly catalogDir: string;
}

const entity = (kind: Kind, metadata: Metadata, spec: object): Entity => ({
  apiVersion: "backstage.io/v1alpha1",
  kind,
  metadata,
  spec,
});

const ref = (kind: Kind, name: string): string => `${kind.toLowerCase()}:default/${name}`;

const isThere = ({ lifecycle }: Product | Domain): boolean => lifecycle !== "retired";

/** Backstage's "view source" and "edit" lead to the catalog, not to the generated file. */
function sourceOf({ platform, catalogDir }: Inputs, { locate }: Located): Record<string, string> {
  const at = { catalogDir, file: locate().file };
  return {
    "backstage.io/view-url": catalogFileUrl(platform, at),
    "backstage.io/edit-url": catalogFileUrl(platform, at, "edit"),
  };
}

function peopleEntities(inputs: Inputs): Entity[] {
  const teams = [...inputs.teams.values()];
  const members = allListings(inputs);
  const names = userNames(members);
  const nameOf = (email: string): string => names.get(email) ?? email;
  const groups = teams.map((team) =>
    entity(
      "Group",
      { name: team.name, annotations: sourceOf(inputs, team) },
      {
        type: "team",
        profile: { email: teamGroupEmails(inputs.platform, team).everyone },
        children: [],
        members: team.members.map(({ email }) => ref("User", nameOf(email))),
      },
    ),
  );
  const users = [...groupBy(members, ({ email }) => email)].map(([email, places]) =>
    entity(
      "User",
      { name: nameOf(email), annotations: { "google.com/email": email } },
      { profile: { email }, memberOf: places.map(({ team }) => ref("Group", team)) },
    ),
  );
  return [...groups, ...users];
}

/** A context is a Domain to Backstage, and each of its domains a System. */
function contextEntities(inputs: Inputs, context: string, domains: readonly Domain[]): Entity[] {
  const { platform } = inputs;
  const [team = platform.team, another] = new Set(domains.map((domain) => domain.team));
  const links = (name: string): Link[] => [{ title: "GitLab group", url: gitlabGroupUrl(platform, name) }];
  return [
    entity(
      "Domain",
      { name: context, links: links(context) },
      { owner: ref("Group", another ? platform.team : team) },
    ),
    ...domains.map((domain) =>
      entity(
        "System",
        {
          name: systemName(domain.name),
          title: domain.name,
          annotations: sourceOf(inputs, domain),
          links: links(domain.name),
        },
        { owner: ref("Group", domain.team), domain: ref("Domain", context) },
      ),
    ),
  ];
}

const ownership = ({ team, domain }: Product): object => ({
  owner: ref("Group", team),
  system: ref("System", systemName(domain)),
});

function resourcesOf(product: Product): Entity[] {
  const { environments, database, buckets, topics } = product;
  const resource = (type: string, parts: readonly string[], links?: Link[]): Entity =>
    entity(
      "Resource",
      { name: resourceName(product.name, ...parts), links },
      { type, ...ownership(product) },
    );
  return [
    ...environments.map(({ environment, projectId }) =>
      resource(
        "gcp-project",
        ["project", environment.name],
        [{ title: projectId, url: consoleUrl(projectId) }],
      ),
    ),
    ...(database && isActive(database) ? [resource("database", ["database"])] : []),
    ...buckets.filter(isActive).map(({ name }) => resource("bucket", ["bucket", name])),
    ...topics.filter(isActive).map(({ name }) => resource("topic", ["topic", name])),
  ];
}

function lifecycleOf({ platform }: Inputs, { lifecycle, environments }: Product): string {
  if (lifecycle !== "active") return "deprecated";
  const isLive = environments.some(
    ({ environment, billed }) => billed && isProduction(platform, environment.name),
  );
  return isLive ? "production" : "experimental";
}

function typeOf({ goldenPath, runs }: Product): string {
  if (goldenPath === "static-site") return "website";
  return runs === "nothing" ? "other" : runs;
}

/** Another product calls it or leads to it, or it is a service that the load balancer leads to. */
const hasApi = (product: Product): boolean =>
  product.calledBy.length + product.routedFrom.length > 0 ||
  (isExposed(product) && typeOf(product) === "service");

function metadataOf(inputs: Inputs, product: Product, repository: string): Metadata {
  const { platform } = inputs;
  const { name, displayName, description, labels, environments } = product;
  const isRunning = product.lifecycle === "active" && product.runs !== "nothing";
  const addresses = environments.flatMap(({ environment }) => addressesOf(inputs, product, environment.name));
  const running = [
    ...addresses.map((address) => ({ title: address, url: `https://${address}` })),
    { title: "Dashboard", url: dashboardUrl(platform, name) },
  ];
  // Backstage refuses a whole entity for one label or link that it doesn't take.
  const ownLinks = Object.entries(product.links).filter(([, url]) => URL.canParse(url));
  const legalLabels = Object.entries(labels).filter(
    ([key, value]) => isLegal(key) && (!value || isLegal(value)),
  );
  return {
    name,
    title: displayName === name ? undefined : displayName,
    description: description || undefined,
    labels: legalLabels.length > 0 ? Object.fromEntries(legalLabels) : undefined,
    annotations: {
      ...sourceOf(inputs, product),
      "backstage.io/source-location": `url:${repository}/-/tree/${MAIN_BRANCH}/`,
      "gitlab.com/project-slug": repositoryPath(platform, product),
      "gitlab.com/instance": new URL(platform.gitlab.url).host,
      ...(isRunning && { "grafana/overview-dashboard": dashboardUrl(platform, name) }),
    },
    links: [
      ...(isRunning ? running : []),
      { title: "Repository", url: repository },
      ...ownLinks.map(([title, url]) => ({ title, url })),
    ],
  };
}

/** A product that is not active runs nothing, so it uses nobody. What an active one uses is active too. */
function usesOf({ lifecycle, calls, routes, subscribes, dependsOn }: Product): {
  apis: string[];
  others: string[];
} {
  if (lifecycle !== "active") return { apis: [], others: [] };
  return {
    apis: [...calls, ...routes.map(({ product }) => product)].map(({ name }) => ref("API", name)),
    others: [
      ...subscribes.map(({ product, topic }) => ref("Resource", resourceName(product.name, "topic", topic))),
      ...dependsOn.map((name) => ref("Component", name)),
    ],
  };
}

const listed = (refs: readonly string[]): string[] | undefined =>
  refs.length > 0 ? [...new Set(refs)] : undefined;

function productEntities(inputs: Inputs, product: Product): Entity[] {
  const { name } = product;
  const repository = repositoryUrl(inputs.platform, product);
  const common = { lifecycle: lifecycleOf(inputs, product), ...ownership(product) };
  const resources = resourcesOf(product);
  const uses = usesOf(product);
  const definition = `The HTTP service of ${name}. Its code is in ${repository}`;
  const apis = hasApi(product) ? [entity("API", { name }, { type: "http", ...common, definition })] : [];
  const refTo = ({ kind, metadata }: Entity): string => ref(kind, metadata.name);
  const component = entity("Component", metadataOf(inputs, product, repository), {
    type: typeOf(product),
    ...common,
    providesApis: listed(apis.map(refTo)),
    consumesApis: listed(uses.apis),
    dependsOn: listed([...resources.map(refTo), ...uses.others]),
  });
  return [component, ...apis, ...resources];
}

/** All that is not retired. During a migration that includes what the monolith still owns. */
export function entitiesOf(catalog: Catalog, catalogDir: string): Entity[] {
  const inputs = { ...wholeOf(catalog), catalogDir };
  const contexts = groupBy([...inputs.domains.values()].filter(isThere), ({ context }) => context);
  return [
    ...peopleEntities(inputs),
    ...[...contexts].flatMap(([context, domains]) => contextEntities(inputs, context, domains)),
    ...[...inputs.products.values()].filter(isThere).flatMap((product) => productEntities(inputs, product)),
  ];
}
