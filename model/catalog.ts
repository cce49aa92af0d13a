import type { ProductDocument } from "../schemas/documents.generated.js";
import type { EmergencyAccess } from "./emergency-access.js";
import type { OwnAlert, TeamAlerts } from "./alerts.js";
import type { Audit } from "./audit.js";
import type { Contact } from "./contacts.js";
import type { PublishedExtensions } from "./extensions.js";
import type { Layout, Trusted } from "./layout.js";
import type { Migration } from "./migration.js";
import type { OrgPolicy } from "./org-policies/policy.js";
import type { Place } from "./problem.js";
import type { Database, ExistingData, ProductData } from "./product-data.js";
import type { ProductLinks } from "./product-links.js";

/** The catalog as roots see it: checked, with every default filled in and every unordered list sorted. */
export interface Catalog {
  readonly platform: Platform;
  readonly teams: ReadonlyMap<string, Team>;
  /** By `<context>/<domain>`. */
  readonly domains: ReadonlyMap<string, Domain>;
  readonly products: ReadonlyMap<string, Product>;
  /** The extensions' fields and golden paths that it was read with. */
  readonly published?: PublishedExtensions;
  /** While a monolith is moved in, the fields above leave out what it still owns. `whole` has that too. */
  readonly migration?: { readonly plan: Migration; readonly whole: Catalog };
}

/** With what a monolith still owns, during a migration. */
export const wholeOf = (catalog: Catalog): Catalog => catalog.migration?.whole ?? catalog;

export interface Located {
  /**
   * Where a field is written: `locate("budget")`, `locate("capabilities", "kms")`, or `locate()` for the document
   * itself. An index counts items as written, not as sorted.
   */
  readonly locate: (...path: readonly (string | number)[]) => Place;
}

export interface Platform extends Located {
  readonly prefix: string;
  readonly team: string;
  readonly google: {
    readonly organizationId: string;
    readonly customerId: string;
    readonly billingAccount: string;
    readonly groupDomain: string;
    readonly region: string;
  };
  readonly gitlab: {
    /** Without a trailing slash, as is Grafana's. */
    readonly url: string;
    readonly group: string;
    /** The repository that holds the catalog. */
    readonly project: string;
    /** As the catalog says, and so perhaps not yet in effect: roots go by `trustedIn`. */
    readonly repositories: Layout;
    /** From `bootstrap`'s record, where that says something else. */
    readonly trusted?: Trusted;
    /** This run of `bootstrap` ends the trust in former layouts. */
    readonly finishesSwitch?: boolean;
    readonly tier: "free" | "premium";
  };
  readonly grafana: {
    readonly url: string;
    /** The uid of the Cloud Monitoring data source. */
    readonly dataSource: string;
    /** The service account that the data source reads as. Left out, `bootstrap` makes one. */
    readonly serviceAccount?: string;
  };
  /** In the order that changes reach them. A retired one is here for as long as its line is. */
  readonly environments: readonly Environment[];
  /** The Plat that pipelines install, as npm takes it. */
  readonly package: string;
  /** The catalog names none, so `package` is a name that anybody may publish. */
  readonly isPackageDefault?: boolean;
  /** The roles that a product may ask for in `infraRoles`. */
  readonly allowedInfraRoles: readonly string[];
  /** Likewise for `runtimeRoles`. */
  readonly allowedRuntimeRoles: readonly string[];
  /** A product's aliases are these, or lie under them. */
  readonly aliasDomains: readonly string[];
  readonly emergencyAccess?: EmergencyAccess;
  /** The domains that members' addresses may have. Left out, any. */
  readonly memberDomains?: readonly string[];
  readonly audit?: Audit;
  readonly contacts?: readonly Contact[];
  /** Beyond those that Plat always sets. Those of `strictOrgPolicies` are among them. */
  readonly orgPolicies?: readonly OrgPolicy[];
  readonly portal: { readonly publish: boolean };
}

export interface Environment {
  readonly name: string;
  readonly short: string;
  readonly zone: string;
  readonly cidr: string;
  /** As written. `isProduction` knows the default. */
  readonly production?: boolean;
  /** Left out, it is active. */
  readonly lifecycle?: Lifecycle;
  readonly approvers: readonly string[];
}

export type MemberRole = "maintainer" | "developer" | "viewer";

export interface Member {
  /** In lower case, as is `gitlab`. */
  readonly email: string;
  readonly gitlab?: string;
  readonly role: MemberRole;
  readonly at: Place;
}

export interface Team extends Located {
  readonly name: string;
  /** A group that exists already, for all the members. */
  readonly group?: string;
  /** A monolith still owns `group`: Plat grants to it, and leaves it and its members alone. */
  readonly groupWaits?: boolean;
  readonly members: readonly Member[];
  readonly alerts: TeamAlerts;
}

export interface Domain extends Located {
  /** `shop/store` */
  readonly name: string;
  /** `shop` */
  readonly context: string;
  /** `store` */
  readonly leaf: string;
  /** `shop-store`, as in root names. */
  readonly slug: string;
  readonly team: string;
  readonly lifecycle: "active" | "retired";
  /** The Plat that its products' pipelines install, if not the platform's. */
  readonly package?: string;
  readonly holdPipelines: boolean;
  readonly products: readonly Product[];
  /** From the records, once a product has left stores in its control project: `stores/cart/staging`. */
  readonly taggedStores?: readonly string[];
}

export type Lifecycle = NonNullable<ProductDocument["lifecycle"]>;
export type BuiltInGoldenPath = NonNullable<ProductDocument["goldenPath"]>;
/** An extension may add more: whatever is not `none` is served. */
export type GoldenPath = BuiltInGoldenPath | (string & {});
export type Capability = NonNullable<ProductDocument["capabilities"]>[number];

/** What a golden path runs. Only a service answers HTTP. */
export type Runs = "service" | "worker" | "job" | "nothing";
/** Who gets past the load balancer. A list names teams. */
export type Audience = "public" | "staff" | readonly string[];

export interface Product extends Located, ProductData, ProductLinks {
  readonly name: string;
  readonly domain: string;
  /** Where it was. The move may be long over: only the records tell. */
  readonly movedFrom?: string;
  readonly team: string;
  /** For people. It is the `name` unless the catalog gives another. */
  readonly displayName: string;
  readonly description: string;
  /** Addresses of pages for people, by title. */
  readonly links: Readonly<Record<string, string>>;
  readonly lifecycle: Lifecycle;
  readonly goldenPath: GoldenPath;
  readonly runs: Runs;
  readonly hostname?: string;
  readonly audience: Audience;
  /** The check of its hostname from outside. */
  readonly uptime: { readonly enabled: boolean; readonly path: string };
  /** The last part of the path of a repository that exists already. */
  readonly repository?: string;
  readonly capabilities: readonly Capability[];
  /** Beyond what the golden path needs. */
  readonly apis: readonly string[];
  readonly labels: Readonly<Record<string, string>>;
  readonly slo: { readonly availability: number; readonly latencyMs: number };
  /** The team's own rules, by name. */
  readonly alerts: readonly OwnAlert[];
  readonly dependsOn: readonly string[];
  /** Extra roles for the identity that applies the product's own `infra/`. */
  readonly infraRoles: readonly string[];
  /** Roles for its running code, on its own project. */
  readonly runtimeRoles: readonly string[];
  /** In the platform's order, without those that it skips or has retired, and those that a monolith still owns. */
  readonly environments: readonly ProductEnvironment[];
  /** Those that its own `environments.<env>.lifecycle`, or the platform's, has retired. */
  readonly retiredEnvironments: readonly ProductEnvironment[];
  /** The fields that extensions add, checked against their schemas. */
  readonly extra: Readonly<Record<string, unknown>>;
}

export interface ProductEnvironment {
  readonly environment: Environment;
  /** The later of the environment's own and the product's for it. Left out, active. `lifecycleIn` adds the product's. */
  readonly lifecycle?: Exclude<Lifecycle, "active">;
  /** As written, and false with a `lifecycle`. A product that is not active is unbilled whatever this says. */
  readonly billed: boolean;
  readonly budget: number;
  /** The catalog's own `projectId` or `newProjectId`, or else the one that Plat derives. */
  readonly projectId: string;
  /** The catalog names a project that exists already. */
  readonly projectExists: boolean;
  /** The id is the catalog's `newProjectId`. */
  readonly idIsChosen?: true;
  /** The number of a folder inside the domain's. */
  readonly parentFolder?: string;
  /** From the records: the control project of an earlier domain, where its state bucket, key and registry stayed. */
  readonly storeProject?: string;
  /** Likewise, for the bucket that takes its database's export. */
  readonly exportProject?: string;
  /** The product's database, with this environment's overrides. */
  readonly database?: Database;
  /** Left out where Plat makes all of the product's data itself. */
  readonly existing?: ExistingData;
  /** More names for the product's hostname. */
  readonly aliases: readonly string[];
  /** It has just been moved in, and nothing may be deployed until its plans have stayed empty. */
  readonly gated?: boolean;
}
