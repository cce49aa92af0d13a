// A step's side. It is told a commit and no more, and does what the run says is due in its repository.
import { PlatError, problemsOf } from "../../../model/problem.js";
import { requireAccepted } from "../chain/accepted.js";
import { finishRun, stopRun } from "../chain/closing.js";
import type { JobContext, RunContext } from "../chain/job-context.js";
import { acceptRun, planRun } from "../chain/opening.js";
import { hasPassed, type Run, type RunJob, withProgress } from "../chain/run.js";
import { approvalsGiven, type CatalogPipelines } from "./approvals.js";
import { ACCEPT, type Batch, batchesOf, dueIn, PREFLIGHT } from "./batches.js";
import { placementIn, requireRootKinds, type StepCodes } from "./step-code.js";
import type { Request } from "./request.js";

export interface StepPipeline {
  /** The path of its repository. */
  readonly repository: string;
  readonly isLandingZone: boolean;
  readonly id: string;
  readonly url?: string;
}

/**
 * Takes the request, unless it is another repository's turn or another pipeline has taken it. A start for leavers may
 * take it too: the one that was meant for it then finds it taken, and sees to the leavers.
 */
export async function claim(
  { runStore, blank }: RunContext,
  own: StepPipeline,
  request: Request,
): Promise<Batch | undefined> {
  const mine = (run: Run | undefined): Batch | undefined => {
    const due = dueIn(run);
    const isTaken = run?.started?.askedBy === request.job && run.started.pipeline !== own.id;
    const isHere = due?.repository === undefined ? own.isLandingZone : due.repository === own.repository;
    return isHere && !isTaken ? due : undefined;
  };
  let batch = mine(await runStore.find());
  if (!batch) return undefined;
  await runStore.change(
    (run) => {
      batch = mine(run);
      if (!batch) return run;
      const jobs = batch.jobs.map(({ name }) => name);
      const started = { batch: batch.name, jobs, askedBy: request.job, pipeline: own.id, url: own.url };
      const reopened: Run = { ...run, started, endedAt: undefined, problems: [] };
      return batch.jobs
        .filter((job) => !hasPassed(job))
        .reduce((one, job) => withProgress(one, job, {}), reopened);
    },
    { ...blank, commit: request.commit },
  );
  return batch;
}

export interface StepWork {
  readonly catalog: CatalogPipelines;
  readonly codes: StepCodes;
  readonly all: boolean;
}

/** What the step's child pipeline has to do. */
export interface ChildJobs {
  readonly jobs: readonly RunJob[];
  readonly finishes: boolean;
}

async function open(given: JobContext, batch: Batch, { catalog, codes, all }: StepWork): Promise<void> {
  const { runStore, desired, pipeline } = given;
  const { started } = await runStore.read();
  const context = { ...given, blank: { ...given.blank, started } };
  const run =
    batch === PREFLIGHT
      ? await planRun(context, all, () => placementIn(context, catalog.path, codes))
      : await runStore.read();
  if (batch === PREFLIGHT && run.approvals.length > 0) return;
  const approvals = await approvalsGiven(catalog, desired.catalog, pipeline, run.approvals);
  await acceptRun(context, approvals);
  if (run.jobs.length === 0) await finishRun(context);
}

/** Preflight and accepting are done here and now. Any other batch's jobs are given, for a child pipeline. */
export async function answer(
  context: JobContext,
  batch: Batch,
  work: StepWork,
): Promise<ChildJobs | undefined> {
  const { lock, runStore, desired, pipeline, engine } = context;
  if (batch === PREFLIGHT || batch === ACCEPT) {
    await work.catalog.requireOnMain(pipeline, engine.commit?.sha ?? "");
    await open(context, batch, work);
    return undefined;
  }
  await lock.holding(() => requireAccepted(context));
  const run = await runStore.read();
  requireRootKinds(desired, run.rootKinds);
  await runStore.tryUpdate(run, (now) => now);
  return {
    jobs: batch.jobs.filter((job) => !hasPassed(job)),
    finishes: batchesOf(run).at(-1)?.name === batch.name,
  };
}

/** Tells the catalog's job that this pipeline has failed, unless a later one has taken its batch over. */
export async function reportStopped(
  context: RunContext,
  stepPipeline: string,
  thrown?: unknown,
): Promise<void> {
  const { runStore } = context;
  const run = await runStore.find();
  if (run?.started?.pipeline !== stepPipeline) return;
  await runStore.tryUpdate(run, (now) => ({
    ...now,
    started: now.started && { ...now.started, hasFailed: true },
    ...(thrown instanceof PlatError && !now.endedAt && { problems: problemsOf(thrown) }),
  }));
  await stopRun(context);
}

/** Whether a retry here has just mended a batch on which the catalog's pipeline has given up. */
export async function hasMended({ runStore }: RunContext, stepPipeline: string): Promise<boolean> {
  const run = await runStore.read();
  const { started } = run;
  return (
    started?.pipeline === stepPipeline && started.hasFailed === true && dueIn(run)?.name !== started.batch
  );
}
