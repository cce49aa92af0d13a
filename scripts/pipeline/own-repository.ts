// The repository that `plat pipeline` runs in, and how its files differ from fresh ones.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import {
  committedFiles,
  isSameText,
  MAIN_FILE,
  releasedFiles,
  staleness,
  uncachedFiles,
} from "../../features/gitlab-ci/files.js";
import type { Files } from "../../features/gitlab-ci/yaml/common.js";
import type { Catalog } from "../../model/catalog.js";
import { EXTENSIONS_FILE } from "../../model/extensions.js";
import { isSplit, stepsIn } from "../../model/layout.js";
import { repositoryOfJob, STEP_FILE } from "../../model/names/gitlab.js";
import { type Problem, warningOf } from "../../model/problem.js";
import { checkoutOf } from "../cli/pipeline-files.js";
import { CONFIG_FILE } from "../config/file-name.js";
import { type StepRepository, stepRepositoryAround } from "../config/step-repository.js";
import { filesBesideCatalog, splitFiles, splitPipelines } from "./generated.js";

export interface OwnRepository {
  readonly top: string;
  /** The catalog's, from the top of the catalog's repository. */
  readonly folder: string;
  readonly holdsCatalog: boolean;
  /** Fresh ones. */
  readonly files: Files;
}

/** Where the layout gives its steps no repository without the catalog, it stays as it is until the switch is finished. */
function filesOfStep(catalog: Catalog, { steps, catalog: { folder } }: StepRepository): Files {
  const { repositories } = catalog.platform.gitlab;
  const paths = steps.map((step) => repositories[step]).filter((path) => path !== repositories.catalog);
  const path = paths.find((one) => one === repositoryOfJob(process.env)) ?? paths[0];
  return splitFiles(catalog, folder, {
    holdsCatalog: false,
    steps: path ? stepsIn(repositories, path) : steps,
  });
}

export function ownRepository(catalog: Catalog, catalogDir: string): OwnRepository {
  const step = stepRepositoryAround(process.cwd());
  if (step && resolve(catalogDir) !== resolve(step.dir, step.catalog.folder))
    return {
      top: step.dir,
      folder: step.catalog.folder,
      holdsCatalog: false,
      files: filesOfStep(catalog, step),
    };
  const { top, catalogDir: folder } = checkoutOf(catalogDir);
  return { top, folder, holdsCatalog: true, files: filesBesideCatalog(catalog, folder) };
}

// As UTF-8 alone, since GitLab reads these files too.
const committedIn = (dir: string, name: string): string | undefined =>
  existsSync(join(dir, name)) ? new TextDecoder().decode(readFileSync(join(dir, name))) : undefined;

/** Whether the committed pipeline is one that Plat writes, but for another layout than the catalog's. */
export function hasOtherLayout(catalog: Catalog, { folder, files }: OwnRepository, dir: string): boolean {
  const committed = committedIn(dir, MAIN_FILE);
  if (committed === undefined || isSameText(committed, files[MAIN_FILE])) return false;
  const monorepos = isSplit(catalog.platform.gitlab.repositories)
    ? [committedFiles, releasedFiles, uncachedFiles].map((write) => write(catalog, folder)[MAIN_FILE])
    : [];
  return [...monorepos, ...splitPipelines(catalog, folder)].some((text) => isSameText(committed, text));
}

const OTHER_LAYOUT = warningOf({
  code: "pipeline-other-layout",
  message: `${MAIN_FILE} is for another layout than the catalog's`,
  remedy:
    "keep it until an admin has run plat bootstrap and a chain has passed; then run plat pipeline, and merge what it writes",
});

const OTHER_MARKER = warningOf({
  code: "pipeline-other-layout",
  message: `${STEP_FILE} says something else than the catalog does`,
  remedy:
    "once an admin has run plat bootstrap with that catalog, run plat pipeline, and merge what it writes",
});

function markerProblems(committed: string | undefined, fresh: string | undefined): Problem[] {
  if (fresh === undefined) return [];
  if (committed === undefined) return staleness(STEP_FILE, committed, fresh);
  return isSameText(committed, fresh) ? [] : [OTHER_MARKER];
}

/** What another layout needed beside the catalog. */
export function leftovers({ platform }: Catalog, { top, folder, holdsCatalog }: OwnRepository): Problem[] {
  if (!holdsCatalog) return [];
  const { repositories } = platform.gitlab;
  const beside = dirname(resolve(top, folder));
  const left = (dir: string, name: string, why: string, remedy = "delete it"): Problem[] =>
    existsSync(join(dir, name))
      ? [warningOf({ code: "layout-file-left", message: `${name} ${why}`, remedy })]
      : [];
  const marker = left(top, STEP_FILE, "marks a step's repository, which this is not");
  if (!isSplit(repositories)) {
    const remedy = `bring the steps' ${CONFIG_FILE} here, with its files and packages, and delete this one`;
    return [
      ...marker,
      ...left(beside, EXTENSIONS_FILE, "stands in for a config that a monorepo runs itself", remedy),
    ];
  }
  if (stepsIn(repositories, repositories.catalog).length > 0) return [];
  const remedy = `once the steps' repositories have it and ${EXTENSIONS_FILE} is here, delete it with its files`;
  return [
    ...marker,
    ...left(beside, CONFIG_FILE, "is in the catalog's repository, where no step reads it", remedy),
  ];
}

/** `dir` holds the committed files. A switch needs the former layout's pipeline for a while, so that only warns. */
export function checkFiles(catalog: Catalog, own: OwnRepository, dir: string): Problem[] {
  const { [STEP_FILE]: marker, [MAIN_FILE]: pipeline = "", ...others } = own.files;
  const stale = Object.entries(others).flatMap(([name, fresh]) =>
    staleness(name, committedIn(dir, name), fresh),
  );
  if (hasOtherLayout(catalog, own, dir)) return [OTHER_LAYOUT, ...stale];
  const [released, uncached] = [releasedFiles, uncachedFiles].map(
    (write) => write(catalog, own.folder)[MAIN_FILE],
  );
  return [
    ...staleness(MAIN_FILE, committedIn(dir, MAIN_FILE), pipeline, released, uncached),
    ...stale,
    ...markerProblems(committedIn(dir, STEP_FILE), marker),
    ...leftovers(catalog, own),
  ];
}
