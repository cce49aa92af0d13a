import { join } from "node:path";
import { printable, renderProblems } from "../core/text/problems.js";
import { listUnder } from "../core/text/table.js";
import { addDocument, memberFrom, type NewDocument } from "../model/add-document.js";
import type { Catalog } from "../model/catalog.js";
import { gitlabGroupPath, repositoryUrl } from "../model/names/gitlab.js";
import { hostnameOf } from "../model/names/services.js";
import { CAPABILITIES, DEFAULTS, GOLDEN_PATHS } from "../model/reading/schemas.js";
import { bareCommand, collect, type CommonOptions, platCommand, printResult } from "./cli/command.js";
import { loadConfig } from "./config/config.js";

/** `willMake` words what the chain makes of the document; `then` is the command that usually follows. */
async function write(
  document: NewDocument,
  { catalog: dir, format }: CommonOptions,
  willMake: (catalog: Catalog, name: string) => string[],
  then?: string,
): Promise<void> {
  const { file, catalog, warnings } = addDocument(dir, document, (await loadConfig(dir))?.extensions);
  const path = join(dir, file);
  const makes = catalog ? willMake(catalog, document.name.trim()) : [];
  const next = [
    ...(catalog ? [] : ["Run `plat validate`: the catalog has errors elsewhere."]),
    ...(then ? [then] : []),
    "See what changes with `plat preview --base HEAD`.",
    "Commit the file and open a merge request. Once it is merged, the pipeline runs the chain.",
  ];
  printResult(format, { file: path, problems: warnings, makes, next }, () => [
    `Wrote ${printable(path)}.`,
    renderProblems(warnings, dir),
    listUnder("The chain will make:", makes),
    listUnder("Next:", next),
  ]);
}

function productGets({ platform, products }: Catalog, name: string): string[] {
  const product = products.get(name);
  if (!product) return [];
  const places = product.environments.map(({ environment, projectId, billed }) => {
    const hostname = billed ? hostnameOf(product, environment) : undefined;
    return `project ${projectId} in ${environment.name}${hostname ? `, at https://${hostname}` : ""}`;
  });
  return [...places, `repository ${repositoryUrl(platform, product)}, for team ${product.team}`];
}

const product = platCommand(
  "product",
  "add a product to the catalog",
  'plat new product wishlist --domain shop/store --hostname wishlist --description "Saves items for later."',
)
  .argument("<name>", "unique in the catalog; it never changes")
  .requiredOption("--domain <context/domain>", "the domain that it belongs to")
  .option("--team <team>", "its owner, if not the domain's")
  .option("--description <text>", "what it is for")
  .option(
    "--golden-path <path>",
    `${GOLDEN_PATHS.join(", ")}, or one of plat.config.ts; ${DEFAULTS.goldenPath} by default`,
  )
  .option("--hostname <label>", "make it public under each environment's zone")
  .option("--capability <name>", `one of ${CAPABILITIES.join(", ")} (repeatable)`, collect)
  .option("--depends-on <product>", "a product that it needs (repeatable)", collect)
  .action((name, options) => {
    const { domain, team, description, goldenPath, hostname, capability: capabilities, dependsOn } = options;
    return write(
      { kind: "Product", name, domain, team, description, goldenPath, hostname, capabilities, dependsOn },
      options,
      productGets,
    );
  });

const ROLES = ["maintainer", "developer", "viewer"] as const;

const team = platCommand(
  "team",
  "add a team to the catalog",
  "plat new team search --maintainer search-lead@example.com=search-lead --alerts search-alerts@example.com",
)
  .argument("<name>", "unique among teams")
  .requiredOption(
    "--maintainer <email=gitlab>",
    "a maintainer's address and GitLab username (repeatable)",
    collect,
  )
  .option("--developer <email=gitlab>", "likewise a developer (repeatable)", collect)
  .option("--viewer <email=gitlab>", "likewise a viewer (repeatable)", collect)
  .requiredOption("--alerts <email>", "where its alerts go")
  .action((name, options) => {
    const members = ROLES.flatMap((role) => (options[role] ?? []).map((person) => memberFrom(person, role)));
    return write(
      { kind: "Team", name, members, alerts: { email: options.alerts } },
      options,
      ({ platform }) => [`the team's Google groups at ${platform.google.groupDomain}, and their members`],
      `Give it a domain with \`plat new domain CONTEXT/DOMAIN --team ${name.trim()}\`.`,
    );
  });

const domain = platCommand(
  "domain",
  "add a domain to the catalog",
  "plat new domain shop/search --team checkout",
)
  .argument("<context/domain>", "such as shop/search; it never changes")
  .requiredOption("--team <team>", "the team that owns it")
  .action((name, options) =>
    write(
      { kind: "Domain", name, team: options.team },
      options,
      ({ platform }, added) => [
        `folder ${added}, with a control project`,
        `GitLab group ${gitlabGroupPath(platform, added)}`,
      ],
      `Add a product with \`plat new product NAME --domain ${name.trim()}\`.`,
    ),
  );

export const command = bareCommand(
  "new",
  "add a product, team or domain to the catalog",
  "plat new product wishlist --domain shop/store",
)
  .addCommand(product)
  .addCommand(team)
  .addCommand(domain);
