import { posix } from "node:path";
import { groupBy } from "../../core/group-by.js";
import { type Catalog, type Platform, wholeOf } from "../../model/catalog.js";
import { teamGroupPath } from "../../model/names/gitlab.js";

// Any other character could be read as a pattern, a comment or an owner.
const PLAIN_PATH = /^[\p{L}\p{N}_./ -]+$/u;

export const platformOwnsAll = (platform: Platform): string =>
  `# Written by plat pipeline.\n* @${teamGroupPath(platform, platform.team)}\n`;

/** A team owns each file that holds its entries alone. The platform team owns all the rest. */
export function codeowners(catalog: Catalog, catalogDir: string): string {
  // With what a monolith still owns, so that a cutover leaves this file as it is.
  const { platform, teams, domains, products } = wholeOf(catalog);
  const owner = (team: string): string => `@${teamGroupPath(platform, team)}`;
  const entries = [
    platform,
    ...[...teams.values()].map(({ name, locate }) => ({ team: name, locate })),
    ...domains.values(),
    ...products.values(),
  ];
  const lines = [...groupBy(entries, ({ locate }) => posix.join("/", catalogDir, locate().file))].flatMap(
    ([path, held]) => {
      const [team = platform.team, ...others] = new Set(held.map((entry) => entry.team));
      const approvers =
        teams.get(team)?.members.filter(({ gitlab, role }) => gitlab && role !== "viewer") ?? [];
      // GitLab waives a rule that has no approver.
      if (team === platform.team || others.length > 0 || approvers.length === 0 || !PLAIN_PATH.test(path))
        return [];
      // Nobody approves their own merge request, so a team of one needs somebody else.
      const owners = approvers.length === 1 ? [team, platform.team] : [team];
      return `${path.replaceAll(" ", "\\ ")} ${owners.map(owner).join(" ")}`;
    },
  );
  return (
    platformOwnsAll(platform) +
    lines
      .sort()
      .map((line) => `${line}\n`)
      .join("")
  );
}
