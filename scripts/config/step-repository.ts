// The file that marks a repository as a step's, and says which catalog it serves.
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { REPOSITORY_STEPS, type RepositoryStep } from "../../model/layout.js";
import { STEP_FILE } from "../../model/names/gitlab.js";
import platform from "../../schemas/platform.schema.json" with { type: "json" };
import { type JsonFile, readJsonFile } from "./json-file.js";

export interface StepMarker {
  readonly version: 1;
  readonly steps: readonly RepositoryStep[];
  readonly catalog: {
    /** GitLab's address. */
    readonly url: string;
    readonly repository: string;
    /** From that repository's top, such as `catalog`; `.` is the top itself. */
    readonly folder: string;
  };
  readonly prefix: string;
  readonly organizationId: string;
}

export interface StepRepository extends StepMarker {
  /** Absolute: where the marker and the config are. */
  readonly dir: string;
}

const { prefix, google, gitlab } = platform.properties;

const MARKER: JsonFile = {
  version: 1,
  code: "step-file-damaged",
  remedy: "restore it from git, or from what plat pipeline --out DIR writes in the catalog's repository",
  schema: {
    type: "object",
    required: ["version", "steps", "catalog", "prefix", "organizationId"],
    properties: {
      version: { enum: [1] },
      steps: { type: "array", minItems: 1, items: { type: "string", enum: REPOSITORY_STEPS } },
      catalog: {
        type: "object",
        required: ["url", "repository", "folder"],
        properties: {
          url: gitlab.properties.url,
          repository: gitlab.properties.group,
          folder: {
            type: "string",
            pattern: "^(?!/)(?!(.*/)?\\.\\.(/|$)).+$",
            patternErrorMessage: "write a folder inside the catalog's repository",
          },
        },
      },
      prefix,
      organizationId: google.properties.organizationId,
    },
  },
};

export function stepMarkerText({ version, steps, catalog, prefix, organizationId }: StepMarker): string {
  const { url, repository, folder } = catalog;
  const marker = { version, steps, catalog: { url, repository, folder }, prefix, organizationId };
  return `${JSON.stringify(marker, null, 2)}\n`;
}

/** The step's repository that a folder is in. A clone inside one, such as the catalog's, is no part of it. */
export function stepRepositoryAround(start: string): StepRepository | undefined {
  for (let dir = resolve(start); ; dir = dirname(dir)) {
    const file = join(dir, STEP_FILE);
    if (existsSync(file)) return { ...readJsonFile<StepMarker>(file, MARKER), dir };
    if (existsSync(join(dir, ".git")) || dir === dirname(dir)) return undefined;
  }
}
