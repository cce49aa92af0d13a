// What every job does before its script, and the caches that spare it the work.
import {
  platCache,
  restoredOr,
  TOOLS_IN_CACHE,
  toolsCache,
  WANTED_PACKAGE,
  WITHOUT_CACHE_KEY,
} from "../../../roots/common/job-setup.js";
import type { Platform } from "../../../model/catalog.js";
import { PINNED_VERSIONS } from "../../../toolchain/pins.js";

export interface Repository {
  readonly platform: Platform;
  /** From the repository's top. */
  readonly catalogDir: string;
  /** Its jobs are written as an earlier Plat wrote them, with no cache. */
  readonly isUncached?: boolean;
  /** It holds a step, so its package.json alone says which Plat runs, and never the catalog. */
  readonly hasOwnPlat?: boolean;
  /** For all of its jobs. */
  readonly variables?: Readonly<Record<string, string>>;
  /** It begins the script of each job, unless the job says otherwise. */
  readonly firstLine?: string;
}

const LOCK_FILE = "package-lock.json";

// Plat's own repository has bin/plat.js. Any other has Plat in its lock file, or else only platform.yaml's word.
const install = (flags = "--no-audit --no-fund", hasOwnPlat = false): string => {
  const unlocked = hasOwnPlat ? flags : `--prefix . --no-save ${flags} -- "$PLAT_PACKAGE"`;
  return `if [ -f ${LOCK_FILE} ]; then npm ci ${flags}; else npm install ${unlocked}; fi`;
};
// cdktf's CLI is large, and only for people. A config may import any other package.
const OMIT = `omit=$(node -p 'Object.keys(require("./package.json").devDependencies) == "cdktf-cli" ? "--omit=dev" : ""' 2>/dev/null) || omit=`;
const ON_PATH = [
  "if [ -f bin/plat.js ]; then ln -sf ../../bin/plat.js node_modules/.bin/plat; fi",
  'export PATH="$PWD/node_modules/.bin:$PATH"',
];

// An install that builds the repository's own code, as in Plat's, does more than node_modules keeps.
const wanted = (hasOwnPlat = false): string =>
  [
    `if grep -qsE '"(workspaces|(pre|post)?(install|prepare))"' package.json; then wanted=`,
    `elif [ -f ${LOCK_FILE} ]; then wanted=$(git hash-object ${LOCK_FILE})`,
    hasOwnPlat ? "else wanted=; fi" : `el${WANTED_PACKAGE}`,
    'if [ -n "$wanted" ] && [ -f package.json ]; then wanted="$wanted $(git hash-object package.json)"; fi',
  ].join("\n");

const cachedInstall = ({ hasOwnPlat }: Repository): string[] => [
  wanted(hasOwnPlat),
  restoredOr(`${OMIT}\n${install("--no-audit --no-fund $omit", hasOwnPlat)}`, "node_modules"),
  TOOLS_IN_CACHE,
];

const cacheOfPlat = ({ platform, hasOwnPlat }: Repository): object =>
  platCache(hasOwnPlat ? "" : platform.package, LOCK_FILE);

/** `.plat`, which every job extends. */
export function platTemplate(repository: Repository): object {
  const { platform, catalogDir, isUncached, hasOwnPlat, variables } = repository;
  const asWritten = (value: string): object => ({ value, expand: false });
  return {
    image: "$PLAT_IMAGE",
    dependencies: [],
    variables: {
      PLAT_IMAGE: "node:22-bookworm",
      ...(!hasOwnPlat && { PLAT_PACKAGE: asWritten(platform.package) }),
      PLAT_CATALOG: asWritten(catalogDir),
      ...variables,
    },
    ...(!isUncached && { cache: [cacheOfPlat(repository)] }),
    before_script: [...(isUncached ? [install()] : cachedInstall(repository)), ...ON_PATH],
  };
}

/** For a job that runs Terraform with these providers. Jobs with the same ones share a cache. */
export const withToolsFor = (repository: Repository, providers: readonly string[] = []): object =>
  providers.length === 0
    ? {}
    : {
        cache: [cacheOfPlat(repository), toolsCache(["terraform", ...providers].join("-"), PINNED_VERSIONS)],
      };

export interface Workflow {
  readonly rules?: readonly { readonly if: string }[];
  readonly [keyword: string]: unknown;
}

/** Every pipeline that has a cache needs this. It runs when it would have run without. */
export function guardingCaches({ isUncached }: Repository, workflow: Workflow): object {
  if (isUncached) return workflow;
  const { rules } = workflow;
  if (!rules) return { ...workflow, rules: [WITHOUT_CACHE_KEY, { when: "always" }] };
  const runs = rules.map((rule) => rule.if).join(" || ");
  return {
    ...workflow,
    rules: [{ ...WITHOUT_CACHE_KEY, if: `${WITHOUT_CACHE_KEY.if} && (${runs})` }, ...rules],
  };
}
