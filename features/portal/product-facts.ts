import { addressesOf } from "../../model/addresses.js";
import {
  type Catalog,
  type Environment,
  type Product,
  type ProductEnvironment,
  wholeOf,
} from "../../model/catalog.js";
import { lifecycleIn, settingsIn } from "../../model/lifecycle.js";
import { repositoryUrl } from "../../model/names/gitlab.js";
import { consoleUrl } from "../../model/names/google.js";
import { dashboardUrl, logsUrl } from "../../model/names/services.js";
import { type Database, type DataItem, isActive } from "../../model/product-data.js";
import { isExposed } from "../../model/product-links.js";
import { isProduction } from "../../model/production.js";
import type { BudgetRow } from "../report/index.js";
import type { LineOf } from "./catalog-line.js";
import type { Connection, DataFacts, EnvironmentFacts, ProductFacts } from "./facts.js";

const databaseInWords = ({ version, size, highAvailability }: Database): string =>
  `PostgreSQL ${version}, ${size}${highAvailability ? ", highly available" : ""}`;

function stateOf(catalog: Catalog, product: Product, where: ProductEnvironment): EnvironmentFacts["state"] {
  const { name } = where.environment;
  const lifecycle = lifecycleIn(product, name);
  if (lifecycle !== "active") return lifecycle;
  const movedIn = catalog.products.get(product.name);
  if (!movedIn || !settingsIn(movedIn, name)) return "waiting";
  return where.billed ? "active" : "unbilled";
}

function environmentFacts(
  catalog: Catalog,
  product: Product,
  { name }: Environment,
  budgets: readonly BudgetRow[],
): EnvironmentFacts {
  const whole = wholeOf(catalog);
  const common = { name, isProduction: isProduction(whole.platform, name) };
  const where = settingsIn(product, name);
  if (!where) return { ...common, state: "skipped", addresses: [] };
  const { projectId, database, billed } = where;
  const state = stateOf(catalog, product, where);
  if (state === "retired") return { ...common, state, projectId, addresses: [] };
  const mayRun = billed && product.lifecycle === "active";
  return {
    ...common,
    state,
    projectId,
    addresses: mayRun ? addressesOf(whole, product, name) : [],
    budget: budgets.find(({ environment }) => environment === name)?.budget,
    ...(database && isActive(database) && { database: databaseInWords(database) }),
    console: consoleUrl(projectId),
    logs: logsUrl(projectId),
  };
}

function dataOf({ database, buckets, topics, secrets, lifecycle }: Product): DataFacts[] {
  const item = (kind: DataFacts["kind"], name: string, of: DataItem, detail = ""): DataFacts => ({
    kind,
    name,
    detail,
    isRetired: !isActive(of) || lifecycle === "retired",
  });
  return [
    ...(database ? [item("database", "PostgreSQL", database, `version ${database.version}`)] : []),
    ...buckets.map((bucket) => {
      const kept = bucket.deleteAfterDays === undefined ? [] : [`kept for ${bucket.deleteAfterDays} days`];
      return item(
        "bucket",
        bucket.name,
        bucket,
        [...(bucket.versioned ? ["versioned"] : []), ...kept].join(", "),
      );
    }),
    ...topics.map((topic) => item("topic", topic.name, topic)),
    ...secrets.map((secret) => item("secret", secret.name, secret)),
  ];
}

export function productFacts(
  catalog: Catalog,
  product: Product,
  budgets: readonly BudgetRow[],
  lineOf: LineOf,
): ProductFacts {
  const { platform } = wholeOf(catalog);
  const { name, description, domain, team, lifecycle, goldenPath, runs, slo, capabilities, dependsOn } =
    product;
  return {
    name,
    title: product.displayName,
    description,
    domain,
    team,
    lifecycle,
    goldenPath,
    runs,
    audience: isExposed(product) ? product.audience : "internal",
    slo,
    capabilities,
    dependsOn,
    environments: platform.environments.map((environment) =>
      environmentFacts(catalog, product, environment, budgets),
    ),
    data: dataOf(product),
    repository: repositoryUrl(platform, product),
    ...(lifecycle === "active" && { dashboard: dashboardUrl(platform, name) }),
    labels: product.labels,
    links: Object.entries(product.links).map(([title, url]) => ({ title, url })),
    line: lineOf(product.locate()),
  };
}

/** A product that is not active runs nothing, so it uses nobody. */
export function connectionsOf({ name, lifecycle, calls, subscribes, routes }: Product): Connection[] {
  if (lifecycle !== "active") return [];
  return [
    ...calls.map((callee): Connection => ({ kind: "call", from: name, to: callee.name })),
    ...subscribes.map(({ product, topic }): Connection => ({
      kind: "topic",
      from: product.name,
      to: name,
      label: topic,
    })),
    ...routes.map(({ product, path }): Connection => ({
      kind: "route",
      from: name,
      to: product.name,
      label: path,
    })),
  ];
}
