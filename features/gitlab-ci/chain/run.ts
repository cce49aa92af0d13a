import { changedIn, type RootPreview } from "../../../engine/chain/preflight/preflight.js";
import type { RootResult } from "../../../engine/events.js";
import { isError, type Problem } from "../../../model/problem.js";
import type { ProductStatus } from "../../status/index.js";
import type { ChainJob } from "./jobs.js";

export const RUN_VERSION = 1;

export interface Span {
  readonly startedAt?: string;
  readonly endedAt?: string;
}

/** A job that has not started has none of these. */
export interface JobProgress extends Span {
  readonly url?: string;
  readonly results?: readonly RootResult[];
  readonly problems?: readonly Problem[];
}

export type RunJob = ChainJob & JobProgress;

/** Takes one root's leavers out. Its failure stops nothing, since the root's own job makes up for it. */
export interface LeaversJob extends JobProgress {
  readonly root: string;
  /** In words. */
  readonly removals: readonly string[];
}

export interface Approval {
  readonly environment: string;
  readonly teams: readonly string[];
  readonly given?: { readonly by?: string; readonly url?: string };
}

/** In a split layout: the pipeline that last took a batch on. */
export interface Started {
  readonly batch: string;
  readonly jobs: readonly string[];
  /** The catalog's job that waits for it, as that named itself in the lock. */
  readonly askedBy: string;
  /** Its id, in its own repository. */
  readonly pipeline: string;
  readonly url?: string;
  readonly hasFailed?: boolean;
}

/** One chain: what preflight planned, and how far it has come. Its jobs share it, and the note shows it. */
export interface Run extends Span {
  readonly version: typeof RUN_VERSION;
  /** The pipeline's page. A chain on one machine has none. */
  readonly url?: string;
  readonly commit?: string;
  /** Plans every root, whatever its record says. */
  readonly all: boolean;
  readonly preflight: JobProgress;
  readonly leavers?: readonly LeaversJob[];
  /** The records that preflight couldn't read. What waits for them has no job, so the run can't end well. */
  readonly unreadable?: readonly Problem[];
  readonly approvals: readonly Approval[];
  readonly isAccepted?: boolean;
  /** When it was last approved or accepted, which may be days after its last job. */
  readonly resumedAt?: string;
  readonly jobs: readonly RunJob[];
  readonly started?: Started;
  /** In a split layout: the kinds of root in landing-zone's config, which every step must know. */
  readonly rootKinds?: readonly string[];
  /** Those that belong to no root's job. */
  readonly problems: readonly Problem[];
  /** The products that the change touches. */
  readonly products: readonly string[];
  /** What they have, once the chain is done. */
  readonly outcomes?: readonly ProductStatus[];
}

export const blankRun = (inputs: Pick<Run, "url" | "commit" | "startedAt">): Run => ({
  version: RUN_VERSION,
  all: false,
  preflight: {},
  approvals: [],
  jobs: [],
  problems: [],
  products: [],
  ...inputs,
});

export const hasErrors = ({ problems = [] }: Pick<JobProgress, "problems">): boolean =>
  problems.some(isError);

export const hasPassed = (job: JobProgress): boolean => job.endedAt !== undefined && !hasErrors(job);

export const hasFailed = (run: Run): boolean => [run, run.preflight, ...run.jobs].some(hasErrors);

export const isDone = (run: Run): boolean => run.endedAt !== undefined && !hasFailed(run);

export const withProgress = (
  run: Run,
  { name, step, stage, actsAs, roots, mayFail, providers, repository }: ChainJob,
  progress: JobProgress,
): Run => ({
  ...run,
  jobs: run.jobs.map((job) =>
    job.name === name
      ? { name, step, stage, actsAs, roots, mayFail, providers, repository, ...progress }
      : job,
  ),
});

export const productsIn = (previews: readonly RootPreview[]): string[] =>
  [...new Set(previews.flatMap(changedIn).flatMap(({ origin }) => origin.product ?? []))].sort();
