import { groupBy } from "../../core/group-by.js";
import type { Severity, TeamAlerts } from "../../model/alerts.js";
import type { Catalog } from "../../model/catalog.js";
import { compareText } from "../../model/sorting.js";
import { allListings } from "../report/index.js";
import type { LineOf } from "./catalog-line.js";
import type { Contact, PersonFacts, TeamFacts } from "./facts.js";

function contactOf(alerts: TeamAlerts, severity: Severity): Contact {
  const destination = alerts[severity];
  switch (destination?.kind) {
    case "pagerduty":
      return { kind: "PagerDuty" };
    case "slack":
      return { kind: "Slack", where: destination.channel };
    case "contactPoint":
      return { kind: "Grafana contact point", where: destination.name };
    default:
      return { kind: "Email", where: destination?.address ?? alerts.email };
  }
}

export function teamsOf({ platform, teams, products, domains }: Catalog, lineOf: LineOf): TeamFacts[] {
  const owned = groupBy(products.values(), ({ team }) => team);
  const led = groupBy(domains.values(), ({ team }) => team);
  const namesOf = (items: readonly { readonly name: string }[] = []): string[] =>
    items.map(({ name }) => name);
  return [...teams.values()].map(({ name, members, alerts, locate }) => ({
    name,
    members: members.map(({ email, role }) => ({ email, role })),
    page: contactOf(alerts, "page"),
    ticket: contactOf(alerts, "ticket"),
    products: namesOf(owned.get(name)).sort(),
    domains: namesOf(led.get(name)).sort(),
    approves: namesOf(platform.environments.filter(({ approvers }) => approvers.includes(name))),
    line: lineOf(locate()),
  }));
}

export function peopleOf(catalog: Catalog, lineOf: LineOf): Map<string, PersonFacts> {
  const { platform } = catalog;
  const members = allListings(catalog).sort(
    (a, b) => compareText(a.email, b.email) || compareText(a.team, b.team),
  );
  return new Map(
    [...groupBy(members, ({ email }) => email)].map(([email, places]) => {
      const username = places.find(({ gitlab }) => gitlab)?.gitlab;
      const person = {
        email,
        ...(username && {
          gitlab: { username, url: `${platform.gitlab.url}/${encodeURIComponent(username)}` },
        }),
        teams: places.map(({ team, role, at }) => ({ name: team, role, line: lineOf(at) })),
      };
      return [email, person];
    }),
  );
}
