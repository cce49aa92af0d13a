import type { Platform } from "../../model/catalog.js";
import { catalogFileUrl } from "../../model/catalog-file-url.js";
import { fileAndLine, type Place } from "../../model/problem.js";
import type { CatalogLine } from "./facts.js";

export type LineOf = (place: Place) => CatalogLine;

export const catalogLine = (
  platform: Platform,
  catalogDir: string,
  place: Place,
  commit?: string,
): CatalogLine => ({
  text: fileAndLine(place),
  url: catalogFileUrl(platform, { ...place, catalogDir, commit }),
});
