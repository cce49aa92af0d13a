// The files that Plat writes for a repository, and writes again whenever the catalog or Plat changes them.
import { posix } from "node:path";
import { catalogFiles, committedFiles, MAIN_FILE, stepFiles } from "../../features/gitlab-ci/files.js";
import type { Files } from "../../features/gitlab-ci/yaml/common.js";
import type { Catalog } from "../../model/catalog.js";
import { EXTENSIONS_FILE, isEmptyForm, publishedText } from "../../model/extensions.js";
import { isSplit, REPOSITORY_STEPS, type RepositoryStep, stepsIn } from "../../model/layout.js";
import { STEP_FILE } from "../../model/names/gitlab.js";
import { stepMarkerText } from "../config/step-repository.js";

/** What one repository of a split layout holds. */
export interface Holdings {
  readonly holdsCatalog: boolean;
  readonly steps: readonly RepositoryStep[];
}

export const holdingsOf = ({ platform: { gitlab } }: Catalog, path: string): Holdings => ({
  holdsCatalog: path === gitlab.repositories.catalog,
  steps: stepsIn(gitlab.repositories, path),
});

function markerOf({ platform }: Catalog, folder: string, steps: readonly RepositoryStep[]): string {
  const { url, repositories } = platform.gitlab;
  return stepMarkerText({
    version: 1,
    steps,
    catalog: { url, repository: repositories.catalog, folder },
    prefix: platform.prefix,
    organizationId: platform.google.organizationId,
  });
}

/** `folder` is the catalog's, from the top of its repository. */
export const splitFiles = (catalog: Catalog, folder: string, { holdsCatalog, steps }: Holdings): Files => ({
  ...(holdsCatalog ? catalogFiles : stepFiles)(catalog, folder, steps),
  ...(steps.length > 0 && { [STEP_FILE]: markerOf(catalog, folder, steps) }),
});

/** Those of the repository that holds the catalog, in any layout. */
export function filesBesideCatalog(catalog: Catalog, folder: string): Files {
  const { repositories } = catalog.platform.gitlab;
  return isSplit(repositories)
    ? splitFiles(catalog, folder, holdingsOf(catalog, repositories.catalog))
    : committedFiles(catalog, folder);
}

/** The first `plat.extensions.json`, if there is anything to say. The chain proposes the later ones. */
export const extensionsFile = ({ published }: Catalog, folder: string): Files =>
  published && !isEmptyForm(published) && folder !== "."
    ? { [posix.join(folder, "..", EXTENSIONS_FILE)]: publishedText(published) }
    : {};

/** Every `.gitlab-ci.yml` that some split layout would have. */
export function splitPipelines(catalog: Catalog, folder: string): string[] {
  const choices = REPOSITORY_STEPS.reduce<RepositoryStep[][]>(
    (earlier, step) => earlier.flatMap((steps) => [steps, [...steps, step]]),
    [[]],
  );
  return choices.flatMap((steps) =>
    [catalogFiles, stepFiles].map((files) => files(catalog, folder, steps)[MAIN_FILE]!),
  );
}
