import { posix } from "node:path";
import type { Platform } from "./catalog.js";
import { catalogUrl, MAIN_BRANCH } from "./names/gitlab.js";

interface FileAt {
  /** The catalog's folder, from its repository's top. */
  readonly catalogDir: string;
  /** From that folder, as a problem names it. */
  readonly file: string;
  readonly line?: number;
  readonly commit?: string;
}

/** A problem names a step's own config by its absolute path, since that lies in another repository. */
export const hasCatalogUrl = (file: string | undefined): file is string =>
  file !== undefined && !posix.isAbsolute(file);

/** GitLab's page that shows a file of the catalog's repository, or that edits it. */
export function catalogFileUrl(
  platform: Platform,
  { catalogDir, file, line, commit = MAIN_BRANCH }: FileAt,
  page: "blob" | "edit" = "blob",
): string {
  const path = posix.join(catalogDir, file).split("/").map(encodeURIComponent).join("/");
  return `${catalogUrl(platform)}/-/${page}/${commit}/${path}${line ? `#L${line}` : ""}`;
}
