import { groupBy } from "../../core/group-by.js";
import { type Catalog, wholeOf } from "../../model/catalog.js";
import { catalogUrl, gitlabGroupUrl } from "../../model/names/gitlab.js";
import { isProduction } from "../../model/production.js";
import { compareText } from "../../model/sorting.js";
import { budgetRows } from "../report/index.js";
import { catalogLine, type LineOf } from "./catalog-line.js";
import type { AccessFacts, Facts, Source } from "./facts.js";
import { connectionsOf, productFacts } from "./product-facts.js";
import { peopleOf, teamsOf } from "./team-facts.js";

const byName = <Item extends { readonly name: string }>(items: readonly Item[]): Map<string, Item> =>
  new Map(items.toSorted((a, b) => compareText(a.name, b.name)).map((item) => [item.name, item]));

const NO_ACCESS: AccessFacts = {
  byProduct: new Map(),
  byPerson: new Map(),
  byTeam: new Map(),
  elsewhere: new Map(),
  blindSpots: [],
};

/** What the catalog alone tells. During a migration that includes what the monolith still owns. */
export function factsOf(catalog: Catalog, source: Source, now: Date, access = NO_ACCESS): Facts {
  const whole = wholeOf(catalog);
  const { platform } = whole;
  const lineOf: LineOf = (place) => catalogLine(platform, source.catalogDir, place, source.commit?.sha);
  const products = [...whole.products.values()];
  const budgets = groupBy(budgetRows(catalog), ({ product }) => product);
  return {
    builtAt: now.toISOString(),
    source,
    platform: {
      name: platform.prefix,
      team: platform.team,
      repository: catalogUrl(platform),
      environments: platform.environments.map(({ name }) => ({
        name,
        isProduction: isProduction(platform, name),
      })),
    },
    products: byName(
      products.map((product) => productFacts(catalog, product, budgets.get(product.name) ?? [], lineOf)),
    ),
    teams: byName(teamsOf(whole, lineOf)),
    domains: byName(
      [...whole.domains.values()].map(({ name, team, lifecycle, products, locate }) => ({
        name,
        team,
        lifecycle,
        products: products.map((product) => product.name).sort(),
        group: gitlabGroupUrl(platform, name),
        line: lineOf(locate()),
      })),
    ),
    people: peopleOf(whole, lineOf),
    connections: products.flatMap(connectionsOf),
    access,
  };
}
