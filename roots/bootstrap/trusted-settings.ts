// In a split layout, whoever merges to the catalog must not decide whom the steps trust, where their tokens go or
// what code runs. So bootstrap records those settings, and no step runs on a catalog that says something else.
import type { Entry, Origin } from "../../core/entry.js";
import { domainOrigin, environmentOrigin, platformOrigin, teamOrigin } from "../../core/origin.js";
import type { RootRecord } from "../../core/record.js";
import { isUnfinished } from "../../core/unfinished.js";
import { type Catalog, type Platform, type Team, wholeOf } from "../../model/catalog.js";
import { isSplit, trustedIn } from "../../model/layout.js";
import { MIGRATION_FILE } from "../../model/migration.js";
import { rootName } from "../../model/names/roots.js";
import { isProduction } from "../../model/production.js";
import { entryOf } from "../common/cloud-entries.js";

export type TrustedSettingEntry = Entry<"trusted-setting", { readonly value: unknown }>;

const KIND = "trusted-setting";

const setting = (key: string, title: string, origin: Origin, value: unknown): TrustedSettingEntry =>
  entryOf(KIND, { key: `settings/${key}`, title, origin }, { value: value ?? null });

/** The repositories are left out: `recallLayouts` holds those back without stopping the chain. */
const platformSettings = ({ gitlab: { url, group, tier }, ...platform }: Platform): object => ({
  team: platform.team,
  google: platform.google,
  gitlab: { url, group, tier },
  grafana: platform.grafana,
  package: platform.isPackageDefault ? undefined : platform.package,
  allowedInfraRoles: platform.allowedInfraRoles,
  allowedRuntimeRoles: platform.allowedRuntimeRoles,
  memberDomains: platform.memberDomains,
  emergencyAccess: platform.emergencyAccess,
});

/** The teams that hold the steps' repositories, or approve. */
function trustedTeams({ platform, teams }: Catalog): Team[] {
  const approvers = [...platform.environments, platform.emergencyAccess].flatMap(
    (one) => one?.approvers ?? [],
  );
  return [...new Set([platform.team, ...approvers])].flatMap((name) => teams.get(name) ?? []);
}

const memberSettings = (team: Team): TrustedSettingEntry[] =>
  team.members.map(({ email, gitlab, role, at }) =>
    setting(
      `teams/${team.name}/${email}`,
      `${email} as a ${role} of team ${team.name}`,
      { ...teamOrigin(team, "members"), at },
      { gitlab, role },
    ),
  );

/** `groups` may change any group of the Workspace, so a team could otherwise join the admins' by adopting it. */
const groupSettings = (team: Team): TrustedSettingEntry[] =>
  team.group === undefined
    ? []
    : [
        setting(
          `teams/${team.name}`,
          `the group of team ${team.name}`,
          teamOrigin(team, "group"),
          team.group,
        ),
      ];

/** By an import, a new team or domain could take over the platform team's GitLab group, or any folder. */
function importSettings({ platform, migration }: Catalog): TrustedSettingEntry[] {
  const moves = migration?.plan.waves.flatMap((wave) => wave.moves) ?? [];
  return [rootName.bootstrap, rootName.folders, rootName.gitlabGroups].flatMap((name) => {
    const imports = moves.flatMap(({ root, to, id }) => (root === name ? { to, id } : []));
    const title = `what ${MIGRATION_FILE} has ${name} import`;
    return imports.length > 0 ? setting(`imports/${name}`, title, platformOrigin(platform), imports) : [];
  });
}

export function trustedSettingEntries(catalog: Catalog): TrustedSettingEntry[] {
  const { platform } = catalog;
  if (!trustedIn(platform).layouts.some(isSplit)) return [];
  // With what a monolith still owns, so that a cutover waits for no admin.
  const whole = wholeOf(catalog);
  return [
    ...Object.entries(platformSettings(platform)).map(([field, value]) =>
      setting(field, `the platform's ${field}`, platformOrigin(platform, field), value),
    ),
    ...platform.environments.map((environment) =>
      setting(
        `environments/${environment.name}`,
        `the approvers of ${environment.name}, and whether it is production`,
        environmentOrigin(platform, environment, "approvers"),
        { approvers: environment.approvers, production: isProduction(platform, environment.name) },
      ),
    ),
    ...[...whole.domains.values()]
      .filter((domain) => domain.package !== undefined)
      .map((domain) =>
        setting(
          `domains/${domain.name}`,
          `the package of ${domain.name}`,
          domainOrigin(domain, "package"),
          domain.package,
        ),
      ),
    ...[...whole.teams.values()].flatMap(groupSettings),
    ...trustedTeams(whole).flatMap(memberSettings),
    ...importSettings(catalog),
  ];
}

/** One that goes only takes trust away. And until the layout itself is bootstrapped, the monorepo goes on. */
export const awaitsBootstrap = ({ kind }: Entry, isLeaving: boolean, { entries }: RootRecord): boolean =>
  kind === KIND && !isLeaving && entries.some((entry) => entry.kind === KIND && !isUnfinished(entry));

export interface TrustedServices extends Pick<Platform, "google" | "grafana"> {
  readonly gitlab: Pick<Platform["gitlab"], "url" | "group" | "tier">;
}

/** Where bootstrap has agreed that tokens may go. Nothing, if it trusts no split layout. */
export function trustedServices({ entries }: RootRecord): TrustedServices | undefined {
  const values = ["google", "gitlab", "grafana"].map((field) => {
    const entry = entries.find(({ key }) => key === `settings/${field}`) as TrustedSettingEntry | undefined;
    return [field, entry?.inputs.value] as const;
  });
  return values.every(([, value]) => value)
    ? (Object.fromEntries(values) as unknown as TrustedServices)
    : undefined;
}

/** For work on a commit that no preflight has accepted. */
export const withServices = (catalog: Catalog, services: TrustedServices): Catalog => ({
  ...catalog,
  platform: { ...catalog.platform, ...services, gitlab: { ...catalog.platform.gitlab, ...services.gitlab } },
});
