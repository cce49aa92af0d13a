import type { Root } from "../../../core/root.js";
import { newlyLeftInPlace } from "../../../engine/chain/closing-warnings.js";
import { runInChain } from "../../../engine/chain/phases.js";
import { targetOf } from "../../../engine/chain/resolve.js";
import { passedOver, type RootRunResult } from "../../../engine/chain/reported-run.js";
import { runStep } from "../../../engine/chain/run-step.js";
import { readRecords, unreadableProblems, waitingRoots } from "../../../engine/chain/unreadable.js";
import { throwIfAborted } from "../../../engine/errors.js";
import { PlatError, problemsOf } from "../../../model/problem.js";
import { requireAccepted } from "./accepted.js";
import type { JobContext } from "./job-context.js";
import type { ChainJob } from "./jobs.js";
import { heldBack } from "./launch.js";
import { type JobProgress, type Run, withProgress } from "./run.js";
import { runWorkload, type StartPipeline } from "./workload-run.js";

async function runJobRoots(
  context: JobContext,
  pipeline: Run,
  job: ChainJob,
  start: StartPipeline,
): Promise<JobProgress> {
  const { engine, desired } = context;
  const { records } = engine;
  const { step } = job;
  const { all } = pipeline;
  await readRecords(engine, desired);
  const waiting = waitingRoots(desired, records.recordSet);
  const held = heldBack(context, pipeline, job);
  const before = records.recordSet.all();
  engine.emit({ type: "step-started", step });
  const run = async (root: Root): Promise<RootRunResult> => {
    const reason = held.get(root.name);
    if (reason) return { ...passedOver(step, root), problems: [reason] };
    if (waiting.has(root.name))
      return { ...passedOver(step, root), problems: unreadableProblems(records.recordSet, [root.name]) };
    if (root.isWorkload) return runWorkload(context, step, root, all, start);
    return (
      (await runInChain(engine, step, targetOf(desired, root), all)) ?? passedOver(step, root, "skipped")
    );
  };
  const plan = { step, runs: job.roots.map((name) => ({ root: desired.root(name)!, after: [] })) };
  const runs = await runStep(engine, plan, run);
  const errors = runs.flatMap(({ problems }) => problems);
  if (errors.length === 0) throwIfAborted(engine.signal);
  return {
    results: runs.map(({ result }) => result),
    problems: [...errors, ...context.warnings, ...newlyLeftInPlace(before, records.recordSet.all())],
  };
}

/** A root's job. It applies nothing unless its pipeline holds the lock and its commit is the accepted one. */
export async function runRootJob(
  context: JobContext,
  name: string,
  start: StartPipeline,
): Promise<JobProgress> {
  const { runStore, lock, url, time } = context;
  const run = await runStore.read();
  const job = run.jobs.find((one) => one.name === name);
  if (!job) {
    throw new PlatError({
      code: "job-unknown",
      message: `preflight planned no job "${name}" in this pipeline`,
      remedy: "run a new pipeline on main",
    });
  }
  if (run.started?.pipeline !== context.stepPipeline) {
    throw new PlatError({
      code: "run-outdated",
      message: `a later pipeline has taken this chain over${run.started?.url ? `: ${run.started.url}` : ""}`,
      remedy: "go on in the catalog's pipeline",
    });
  }
  const begun = { url, startedAt: time() };
  let hasBegun = false;
  const outcome = await lock
    .holding(async () => {
      await requireAccepted(context);
      hasBegun = true;
      // The work doesn't wait for the note, nor for the other jobs that write the run.
      const announced = runStore.tryUpdate(run, (now) =>
        withProgress({ ...now, endedAt: undefined, problems: [] }, job, begun),
      );
      return runJobRoots(context, run, job, start).finally(() => announced);
    })
    .catch((thrown: unknown): JobProgress => ({ problems: problemsOf(thrown) }));
  // A refused retry leaves the story of its pipeline as it ended.
  if (hasBegun || run.endedAt === undefined)
    await runStore.tryUpdate(run, (now) => withProgress(now, job, { ...begun, ...outcome, endedAt: time() }));
  return outcome;
}
