// What Plat needs of organisation policies. `validate` holds `orgPolicies` to this, and `doctor` the live ones.
import type { Catalog, Platform, Product } from "../catalog.js";
import { liveEnvironments } from "../lifecycle.js";
import { API_DOMAIN } from "../names/known-apis.js";
import { edgeProjectId, hostProjectId } from "../names/projects.js";
import { isExposed, isPublic, usesVpc } from "../product-links.js";
import { locationValues, mayHoldRegion } from "./locations.js";

/** A value that must be allowed, followed by the groups that are known to hold it. */
export type Wanted = readonly [string, ...string[]];

export interface Need {
  readonly constraint: string;
  /** What the policy would stop. */
  readonly what: string;
  /** Of a list constraint, or a managed one's parameters. Left out, it can't be enforced or restricted at all. */
  readonly values?: readonly Wanted[];
  /** Whether a policy's value may stand for a wanted one, though the catalog can't tell. Left out, a folder may. */
  readonly mayHold?: (value: string) => boolean;
  /** Google may exempt these values, so only denying one by name is sure to be wrong. */
  readonly exempt?: "surely" | "maybe";
  /** The catalog doesn't show whether it is used. */
  readonly isDoubtful?: boolean;
}

/** For each use, the first product that has it, in words. */
type Use = (test: (product: Product) => boolean) => string | undefined;

const apis = (...names: readonly (string | false | undefined)[]): Wanted[] =>
  [...new Set(names.filter((name) => typeof name === "string"))]
    .sort()
    .map((name) => [`${name}${API_DOMAIN}`]);

const isAny = (): boolean => true;
const runsCode = ({ runs }: Product): boolean => runs !== "nothing";
const serves = ({ runs }: Product): boolean => runs === "service";
const hasDatabase = ({ database }: Product): boolean => database?.lifecycle === "active";
const hasMessages = ({ topics, subscribes }: Product): boolean =>
  topics.some(({ lifecycle }) => lifecycle === "active") || subscribes.length > 0;
const hasSignIn = (product: Product): boolean => isExposed(product) && !isPublic(product);
const isJob = ({ runs }: Product): boolean => runs === "job";

/** A need that only some products have. */
const of = (user: string | undefined, need: Need): Need[] =>
  user === undefined ? [] : [{ ...need, what: `${need.what} ${user}` }];

const organisation = ({ google }: Platform): string => `under:organizations/${google.organizationId}`;

function accessNeeds(platform: Platform): Need[] {
  const { google, gitlab, contacts = [] } = platform;
  const identities = { what: "the roots' and products' identities" };
  const trust = { what: "trust in GitLab's tokens", values: [[gitlab.url, `${gitlab.url}/`] as const] };
  const grants = "grants to your own groups and identities";
  const domains = [...new Set(contacts.map(({ email }) => email.replace(/.*@/, "@")))];
  const notices = { what: "the addresses in contacts", values: domains.map((domain): Wanted => [domain]) };
  return [
    { constraint: "iam.disableServiceAccountCreation", ...identities },
    { constraint: "iam.managed.disableServiceAccountCreation", ...identities },
    { constraint: "iam.workloadIdentityPoolProviders", ...trust },
    { constraint: "iam.managed.workloadIdentityPoolProviders", ...trust },
    {
      constraint: "iam.allowedPolicyMemberDomains",
      what: grants,
      values: [
        [google.customerId, `principalSet://iam.googleapis.com/organizations/${google.organizationId}`],
      ],
    },
    {
      constraint: "iam.managed.allowedPolicyMembers",
      what: grants,
      values: [[`//cloudresourcemanager.googleapis.com/organizations/${google.organizationId}`]],
    },
    ...["essentialcontacts", "essentialcontacts.managed"].flatMap((service) =>
      domains.length > 0 ? { constraint: `${service}.allowedContactDomains`, ...notices } : [],
    ),
  ];
}

function serviceNeeds({ platform, products }: Catalog, use: Use): Need[] {
  const { region } = platform.google;
  const isUsed = (test: (product: Product) => boolean): boolean => use(test) !== undefined;
  const any = isUsed(isAny);
  const run = isUsed(runsCode);
  const sql = isUsed(hasDatabase);
  const job = isUsed(isJob);
  const encrypted = [
    "secretmanager",
    "storage",
    any && "artifactregistry",
    run && "run",
    sql && "sqladmin",
    isUsed(hasMessages) && "pubsub",
  ];
  const built = apis(...encrypted, "compute", "dns", any && "cloudkms", job && "cloudscheduler");
  const asked = [...products.values()].flatMap((product) =>
    product.lifecycle === "active" ? product.apis : [],
  );
  const usage = { constraint: "gcp.restrictServiceUsage", what: "the services that Plat builds with" };
  return [
    { ...usage, values: built },
    {
      ...usage,
      exempt: "maybe",
      values: apis(
        "certificatemanager",
        sql && "servicedirectory",
        isUsed(hasSignIn) && "iap",
        platform.contacts?.length ? "essentialcontacts" : undefined,
        platform.emergencyAccess && "privilegedaccessmanager",
      ),
    },
    {
      ...usage,
      exempt: "surely",
      values: apis(
        "billingbudgets",
        "cloudbilling",
        "cloudidentity",
        "cloudresourcemanager",
        "iam",
        "iamcredentials",
        "logging",
        "monitoring",
        "orgpolicy",
        "serviceusage",
        "sts",
      ),
    },
    { ...usage, what: "the services in products' apis", isDoubtful: true, values: asked.map((api) => [api]) },
    { ...usage, what: "scheduled jobs", isDoubtful: true, values: apis(run && !job && "cloudscheduler") },
    { constraint: "gcp.restrictEndpointUsage", what: "Plat's calls to global endpoints", values: built },
    { constraint: "serviceuser.services", what: "networks and zones", values: apis("compute", "dns") },
    {
      constraint: "gcp.restrictNonCmekServices",
      what: "buckets, registries, secrets and services that Google's own keys encrypt",
      values: apis(...encrypted),
    },
    {
      constraint: "gcp.resourceLocations",
      what: `resources in ${region}`,
      values: [locationValues(region)],
      mayHold: (value) => mayHoldRegion(value, region),
    },
    { constraint: "storage.retentionPolicySeconds", what: "state buckets, whose objects are overwritten" },
    {
      constraint: "storage.softDeletePolicySeconds",
      what: "buckets with Google's seven days of soft delete",
      values: [["604800"]],
    },
    // Google says that a request must name the duration, yet its refusals show it judging the default.
    {
      constraint: "storage.softDeletePolicySeconds",
      what: "new buckets, for which Plat names no soft delete duration",
      isDoubtful: true,
    },
    ...of(use(isAny), {
      constraint: "cloudkms.allowedProtectionLevels",
      what: "the key of",
      values: [["SOFTWARE"]],
    }),
    ...of(use(isAny), {
      constraint: "cloudkms.minimumDestroyScheduledDuration",
      what: "the key of",
      values: [["in:30d", "in:15d", "in:7d", "30d"]],
    }),
  ];
}

function networkNeeds(platform: Platform, use: Use): Need[] {
  const environments = liveEnvironments(platform);
  const inProject = (id: string): string[] => [`under:projects/${id}`, organisation(platform)];
  const hosts = environments.map((environment) => hostProjectId(platform, environment));
  const namesProjects = (value: string): boolean => /^(under:)?(projects|folders)\//.test(value);
  const backends = {
    what: "the route to",
    values: [[organisation(platform)] as const],
    mayHold: namesProjects,
  };
  return [
    { constraint: "compute.disableGlobalLoadBalancing", what: "a global load balancer" },
    {
      constraint: "compute.restrictLoadBalancerCreationForTypes",
      what: "the load balancer",
      values: [["GLOBAL_EXTERNAL_MANAGED_HTTP_HTTPS", "in:EXTERNAL"]],
    },
    {
      constraint: "compute.requireSslPolicy",
      what: "the load balancer's own SSL policy",
      values: environments.map((one) => [
        `under:projects/${edgeProjectId(platform, one)}`,
        organisation(platform),
      ]),
      mayHold: (value) => /^(under:folders\/|projects\/)/.test(value),
    },
    { constraint: "compute.requireVpcFlowLogs", what: "the Shared VPC's subnets, which have no flow logs" },
    ...of(use(isExposed), { constraint: "compute.restrictCrossProjectServices", ...backends }),
    ...of(use(isExposed), {
      constraint: "compute.restrictSharedVpcBackendServices",
      ...backends,
      isDoubtful: true,
    }),
    ...of(use(hasSignIn), { constraint: "iap.requireGlobalIapWebDisabled", what: "signing in to" }),
    ...of(use(isAny), {
      constraint: "compute.restrictSharedVpcHostProjects",
      what: "the Shared VPC attachment of",
      values: hosts.map((host) => [`projects/${host}`, ...inProject(host)]),
    }),
    ...of(use(usesVpc), {
      constraint: "compute.restrictSharedVpcSubnetworks",
      what: "the subnet of",
      values: hosts.map((host) => [`under:projects/${host}`, organisation(platform)]),
      mayHold: (value) =>
        value.startsWith("under:folders/") || hosts.some((host) => value.startsWith(`projects/${host}/`)),
    }),
  ];
}

function databaseNeeds(platform: Platform, user: string | undefined): Need[] {
  const needs: Need[] = [
    {
      constraint: "compute.disablePrivateServiceConnectCreationForConsumers",
      what: "the private endpoint of the database of",
      values: [["SERVICE_PRODUCERS"]],
    },
    {
      constraint: "compute.restrictPrivateServiceConnectConsumer",
      what: "the private endpoint of the database of",
      // An instance's service attachment lies in a project of Google's.
      values: [["Cloud SQL's own organisation"]],
      mayHold: (value) => value.startsWith("under:organizations/") && value !== organisation(platform),
    },
    { constraint: "sql.disableDefaultEncryptionCreation", what: "the database of" },
  ];
  return needs.flatMap((need) => of(user, need));
}

function codeNeeds(use: Use): Need[] {
  const ingress = "run.allowedIngress";
  const egress = "run.allowedVPCEgress";
  const offNetwork = use((product) => runsCode(product) && !usesVpc(product));
  return [
    ...of(use(isExposed), {
      constraint: ingress,
      what: "the load balancer's way to",
      values: [["internal-and-cloud-load-balancing"]],
    }),
    ...of(
      use((product) => serves(product) && !isExposed(product)),
      { constraint: ingress, what: "the private service of", values: [["internal"]] },
    ),
    ...of(use(isPublic), { constraint: "run.managed.requireInvokerIam", what: "public access to" }),
    ...of(
      use((product) => runsCode(product) && usesVpc(product)),
      { constraint: egress, what: "the Shared VPC access of", values: [["private-ranges-only"]] },
    ),
    // Once restricted, it wants every revision to have one of the settings, and so a network.
    ...of(offNetwork, { constraint: egress, what: "code that is on no network, as is that of" }),
    ...of(use(runsCode), {
      constraint: "run.allowedBinaryAuthorizationPolicies",
      what: "deploys without Binary Authorization, as are those of",
    }),
    ...of(use(isJob) ?? use(runsCode), {
      constraint: "cloudscheduler.allowedTargetTypes",
      what: "scheduled jobs of",
      values: [["HTTP"]],
      // Any `service.yaml` may have some.
      isDoubtful: use(isJob) === undefined,
    }),
  ];
}

/** Many platforms never have these. */
const EXTRAS = [hasDatabase, hasMessages, hasSignIn, isJob];

/**
 * Of the platform, and of the products that are not retired: a retiring one may come back. `lookingAhead` adds what
 * any ordinary service would need.
 */
export function policyNeeds(catalog: Catalog, lookingAhead = false): Need[] {
  const { platform } = catalog;
  const live = [...catalog.products.values()].filter(
    ({ lifecycle, environments }) => lifecycle !== "retired" && environments.length > 0,
  );
  const use: Use = (test) => {
    const product = live.find(test);
    if (product) return `product "${product.name}"`;
    return lookingAhead && !EXTRAS.includes(test) ? "a product" : undefined;
  };
  return [
    ...accessNeeds(platform),
    ...serviceNeeds(catalog, use),
    ...networkNeeds(platform, use),
    ...databaseNeeds(platform, use(hasDatabase)),
    ...codeNeeds(use),
  ];
}
