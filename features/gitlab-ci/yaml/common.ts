import { stringify } from "yaml";
import { groupBy } from "../../../core/group-by.js";
import { inChunks } from "../chunks.js";
import { guardingCaches, platTemplate, type Repository, type Workflow } from "./setup.js";

/** By path. */
export type Files = Readonly<Record<string, string>>;

/** Marks a job that must not begin with its repository's `firstLine`. As a symbol, it stays out of the YAML. */
export const NO_FIRST_LINE = Symbol("no first line");

export interface Job {
  readonly stage: string;
  readonly [NO_FIRST_LINE]?: true;
  readonly [keyword: string]: unknown;
}
export type NamedJob = readonly [name: string, job: Job];

export type { Repository };

/** Where jobs write the pipelines that others start. */
export const GENERATED_DIR = ".plat/pipelines";
/** The repository's own `default:` and `variables:`, for every pipeline. */
export const OWN_SETTINGS = ".gitlab/plat.yml";
/** GitLab.com's lowest limit is 500, counting retries. */
export const JOBS_PER_PIPELINE = 400;

// GitLab judges each child pipeline by itself, and a new commit cancels one in which no job has started:
// a chain that waits for approval, or the next part of one that is half applied.
export const NEVER_SUPERSEDED = { auto_cancel: { on_new_commit: "none" } };

/** With no credentials. */
export const OFFLINE = { extends: ".plat" };
/** With an ID token. Unless the job names a root's environment, that gives the chain's identity and no root's. */
export const SIGNED_IN = { extends: ".signed-in" };

/** It needs no Plat. Unless told otherwise nobody starts it, so it takes no runner: GitLab refuses an empty pipeline. */
export const idleJob = (name: string, stage: string, says: string, more: object = {}): NamedJob => [
  name,
  {
    ...OFFLINE,
    stage,
    when: "manual",
    ...more,
    cache: [],
    before_script: [],
    script: [`echo ${says}`],
    [NO_FIRST_LINE]: true,
  },
];

/** Whoever approves may take longer. */
export const generatedFiles = { paths: [GENERATED_DIR], expire_in: "30 days" };

/** A job that runs a pipeline which an earlier job wrote. Unless told otherwise, it ends as that does. */
export const triggerOf = (job: string, file: string, { follows = true } = {}): object => ({
  trigger: {
    include: [{ artifact: `${GENERATED_DIR}/${file}`, job }],
    ...(follows && { strategy: "depend" }),
  },
});

interface Top {
  readonly inputs?: object;
  readonly workflow?: Workflow;
  readonly variables?: object;
}

export function pipelineYaml(
  repository: Repository,
  heading: string,
  given: readonly NamedJob[],
  { inputs, workflow = NEVER_SUPERSEDED, ...top }: Top = {},
): string {
  const { platform, firstLine } = repository;
  const jobs = given.map(([name, job]): NamedJob => {
    if (firstLine === undefined || !Array.isArray(job.script) || job[NO_FIRST_LINE]) return [name, job];
    return [name, { ...job, script: [firstLine, ...(job.script as string[])] }];
  });
  const parts = {
    include: [{ local: OWN_SETTINGS, rules: [{ exists: [OWN_SETTINGS] }] }],
    workflow: guardingCaches(repository, workflow),
    ...top,
    stages: [...groupBy(jobs, ([, { stage }]) => stage).keys()],
    ".plat": platTemplate(repository),
    ".signed-in": { ...OFFLINE, timeout: "3h", id_tokens: { PLAT_ID_TOKEN: { aud: platform.gitlab.url } } },
  };
  // GitLab reads YAML 1.1, in which more words than in 1.2 are not text.
  const block = (key: string, value: unknown): string =>
    stringify({ [key]: value }, { version: "1.1", lineWidth: 0, aliasDuplicateObjects: false });
  const header = inputs ? [`${block("spec", { inputs })}---\n`] : [];
  const blocks = [...Object.entries(parts), ...jobs].map(([key, value]) => block(key, value));
  return [`# ${heading}\n`, ...header, ...blocks].join("\n");
}

export interface Fitted {
  /** The jobs themselves, or those that start their parts. */
  readonly jobs: readonly NamedJob[];
  readonly parts: Files;
}

/** Too many jobs for one pipeline become child pipelines that run one after another. `writer` must write the parts. */
export function fitted(
  repository: Repository,
  name: string,
  jobs: readonly NamedJob[],
  { writer, each = {}, top }: { readonly writer: string; readonly each?: object; readonly top?: object },
): Fitted {
  if (jobs.length <= JOBS_PER_PIPELINE) return { jobs, parts: {} };
  const parts = inChunks(jobs, JOBS_PER_PIPELINE).map((some, index) => {
    const stage = `part-${index + 1}`;
    const file = `${name}-${stage}.yml`;
    const text = pipelineYaml(repository, `Part ${index + 1} of Plat's ${name} pipeline.`, some, top);
    return { file, text, job: [stage, { stage, ...each, ...triggerOf(writer, file) }] as const };
  });
  return {
    jobs: parts.map(({ job }) => job),
    parts: Object.fromEntries(parts.map(({ file, text }) => [file, text])),
  };
}
