import { catalogFileUrl, hasCatalogUrl } from "../../../model/catalog-file-url.js";
import type { Catalog } from "../../../model/catalog.js";
import { teamGroupPath } from "../../../model/names/gitlab.js";
import type { Problem } from "../../../model/problem.js";
import { link } from "../../../services/gitlab/markdown.js";

/** Where a run's catalog lies in GitLab. */
export interface CatalogSource {
  readonly catalog: Catalog;
  /** From the repository's top. */
  readonly catalogDir: string;
}

/** Links a failure's catalog line, and mentions its team. Only a team of the catalog is ever mentioned. */
export function ownersOf(
  { file, line, team = "" }: Problem,
  { catalog: { platform, teams }, catalogDir }: CatalogSource,
  commit?: string,
): string | false {
  const parts = [
    teams.has(team) && `@${teamGroupPath(platform, team)}`,
    hasCatalogUrl(file) &&
      link(line ? `${file}:${line}` : file, catalogFileUrl(platform, { catalogDir, file, line, commit })),
  ].filter(Boolean);
  return parts.length > 0 && `**Whose:** ${parts.join(" · ")}`;
}
