// Every repository of a split layout, made from the one that Plat runs in.
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { OWN_SETTINGS } from "../../features/gitlab-ci/yaml/common.js";
import type { Catalog } from "../../model/catalog.js";
import { readTree } from "../../model/file-tree.js";
import { manifestOf } from "../../model/package-files.js";
import { messageOf, PlatError, type Problem, warningOf } from "../../model/problem.js";
import { readFolder } from "../../model/reading/folder.js";
import { sourceOfPackage } from "../../model/rules/package.js";
import { listOf } from "../../model/suggest.js";
import { valueAt } from "../../model/yaml/schema.js";
import { textOf } from "../../model/yaml/source.js";
import { gitOrNothing } from "../cli/git.js";
import { type Config, configPath } from "../config/config.js";
import { type LayoutRepository, layoutRepositories } from "../init/layout.js";
import { type Contents, manifestFor } from "../init/repository.js";
import type { OwnRepository } from "./own-repository.js";

const isInside = (path: string): boolean =>
  !posix.isAbsolute(path) && !/^\.\.(\/|$)/.test(posix.normalize(path));

/** Those of these files and folders that exist in `dir`. */
function copiesOf(dir: string, paths: readonly string[]): [string, Buffer][] {
  return paths.filter(isInside).flatMap((path): [string, Buffer][] => {
    const found = statSync(join(dir, path), { throwIfNoEntry: false });
    if (!found?.isDirectory()) return found ? [[posix.normalize(path), readFileSync(join(dir, path))]] : [];
    return [...readTree(join(dir, path))].map(([name, content]) => [posix.join(path, name), content]);
  });
}

const localPaths = (specs: readonly string[]): string[] =>
  specs.filter((spec) => sourceOfPackage(spec) === "file").map((spec) => spec.replace(/^file:/, ""));

function readManifest(file: string): unknown {
  const content = readFileSync(file);
  try {
    return JSON.parse(textOf(content));
  } catch (thrown) {
    throw new PlatError(
      {
        code: "file-unreadable",
        message: `${file} can't be read: ${messageOf(thrown)}`,
        remedy: "correct it, or restore it from git",
      },
      { cause: thrown },
    );
  }
}

function dependenciesIn(top: string): Readonly<Record<string, string>> {
  const file = join(top, "package.json");
  const manifest = existsSync(file) && readManifest(file);
  const listed = (field: string): object => valueAt(manifest, [field]) ?? {};
  return { ...listed("devDependencies"), ...listed("dependencies") };
}

/** This repository's own pin and packages, or else the Plat that the catalog names. */
function packagesOf(
  top: string,
  { platform }: Catalog,
): { readonly own: Contents; readonly paths: string[] } {
  const { name } = manifestOf();
  const dependencies = dependenciesIn(top);
  if (name in dependencies)
    return {
      own: new Map(),
      paths: ["package.json", "package-lock.json", ...localPaths(Object.values(dependencies))],
    };
  const dependency = platform.package.startsWith(`${name}@`)
    ? platform.package.slice(name.length + 1)
    : platform.package;
  return { own: new Map([["package.json", manifestFor(dependency)]]), paths: localPaths([dependency]) };
}

/** With the files that it imports only types from, which no compiled code names. */
async function filesOfConfig(file: string, config: Config | undefined): Promise<string[]> {
  if (!config?.sources.length) return [];
  const typed = (await import("../config/type-check.js")).typedFilesOf(file);
  return [...new Set([...config.sources, ...config.folders, ...typed, "tsconfig.json"])];
}

export async function splitOut(
  catalog: Catalog,
  catalogDir: string,
  { top, folder }: OwnRepository,
  config: Config | undefined,
): Promise<{ readonly repositories: LayoutRepository[]; readonly problems: Problem[] }> {
  const configFile = configPath(catalogDir);
  const ofConfig = await filesOfConfig(configFile, config);
  const packages = packagesOf(top, catalog);
  // Without it, a package of the company's own registry would come from npm's. One that isn't committed may hold a token.
  const registry = (await gitOrNothing(top, "ls-files", ".npmrc")) ? [".npmrc"] : [];
  const repositories = layoutRepositories(catalog, folder, {
    documents: new Map(readFolder(catalogDir).files.map(({ path, content }) => [path, content])),
    ofSteps: new Map([
      ...packages.own,
      ...copiesOf(top, packages.paths),
      ...copiesOf(dirname(configFile), ofConfig),
    ]),
    ofAll: new Map(copiesOf(top, [OWN_SETTINGS, ...registry, ...localPaths([catalog.platform.package])])),
  });
  const outside = [...ofConfig, ...packages.paths].filter((path) => !isInside(path));
  if (outside.length === 0) return { repositories, problems: [] };
  const warning = warningOf({
    code: "layout-file-outside",
    message: `the steps need ${listOf(outside)}, which would lie outside their repositories`,
    remedy: "move that into the folder of plat.config.ts, or make it a package, and run this again",
  });
  return { repositories, problems: [warning] };
}
