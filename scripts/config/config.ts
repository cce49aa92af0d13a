import { lstatSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { ResourceTable } from "../../engine/terraform/resource-type.js";
import type { CatalogExtensions } from "../../model/extensions.js";
import { STEP_FILE } from "../../model/names/gitlab.js";
import { PlatError } from "../../model/problem.js";
import type { OwnGoldenPaths } from "../../roots/control-plane/gitlab-config/actions/golden-paths/render.js";
import type { RootKind } from "../../roots/index.js";
import { fetchedWith } from "./fetched.js";
import { CONFIG_FILE } from "./file-name.js";
import { publishedBeside, withoutBuiltIns, withPublished } from "./published.js";
import { type StepRepository, stepRepositoryAround } from "./step-repository.js";

/** plat.config.ts, checked, with all the files that it names read. */
export interface Config {
  /** Changes with its code, the packages that it imports and its modules, and with nothing else. Empty if it is all data. */
  readonly version: string;
  /** The files that its code is compiled from, by their paths from its own folder. */
  readonly sources: readonly string[];
  /** Likewise the folders of its modules and templates. */
  readonly folders: readonly string[];
  readonly extensions: CatalogExtensions;
  readonly roots: readonly RootKind[];
  readonly goldenPaths: OwnGoldenPaths;
  readonly resourceTypes?: ResourceTable;
}

/** In a step's repository its own, whichever catalog it is given. Elsewhere the one beside the catalog's folder. */
export const configPath = (catalogDir: string): string =>
  join(stepRepositoryAround(process.cwd())?.dir ?? dirname(resolve(catalogDir)), CONFIG_FILE);

/** Anybody may have put a file beside a catalog, or above the current folder, if that is a shared place. */
function checkOwner(file: string, near: string, whose: string): void {
  const owner = lstatSync(file).uid;
  if (owner === process.getuid?.() || owner === statSync(near, { throwIfNoEntry: false })?.uid) return;
  throw new PlatError({
    code: "config-foreign",
    message: `${file} belongs neither to you nor to ${whose}'s owner, so it is not run`,
    remedy: `move ${whose} into a folder of its own, or take ownership of the file`,
  });
}

async function codeIn(
  dir: string,
  check: (file: string) => void,
  packagesFrom?: string,
): Promise<Config | undefined> {
  const file = join(dir, CONFIG_FILE);
  if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
  check(file);
  return (await import("./read-config.js")).readConfig(file, packagesFrom);
}

/** Without what the other steps have published. */
export function ownConfigOf({ dir }: StepRepository): Promise<Config | undefined> {
  const check = (file: string): void => checkOwner(file, process.cwd(), "this folder");
  check(join(dir, STEP_FILE));
  return codeIn(dir, check);
}

/** Only a signed-in job can read what the other steps have published. Anybody else goes by the catalog's copy. */
async function configOfStep(step: StepRepository, catalogDir: string): Promise<Config | undefined> {
  const config = await ownConfigOf(step);
  const others = fetchedWith(catalogDir)?.extensions ?? publishedBeside(catalogDir);
  return withPublished(config, others.map(withoutBuiltIns));
}

/**
 * The config at `configPath`, or else the extensions that lie beside the catalog as data. A step runs nothing that
 * lies beside another repository's catalog. `copyOf` is the clone that the catalog was copied from, which has the packages.
 */
export async function loadConfig(catalogDir: string, copyOf?: string): Promise<Config | undefined> {
  const step = stepRepositoryAround(process.cwd());
  if (step) return configOfStep(step, catalogDir);
  const check = (file: string): void => checkOwner(file, catalogDir, "the catalog");
  return (
    (await codeIn(dirname(resolve(catalogDir)), check, copyOf)) ??
    withPublished(undefined, publishedBeside(catalogDir))
  );
}
