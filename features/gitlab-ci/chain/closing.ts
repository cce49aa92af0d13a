import type { RecordSet } from "../../../core/record-set.js";
import { isBehindRemade } from "../../../core/remade.js";
import { haveInputsChanged } from "../../../engine/chain/has-work.js";
import { stillHeld } from "../../../engine/chain/closing-warnings.js";
import { inChainOrder } from "../../../engine/chain/steps.js";
import { readRecords, unreadableProblems } from "../../../engine/chain/unreadable.js";
import type { Catalog } from "../../../model/catalog.js";
import { errorOf, isError, PlatError, type Problem, problemsOf, warningOf } from "../../../model/problem.js";
import { type ProductStatus, productStatus } from "../../status/index.js";
import type { JobContext, RunContext } from "./job-context.js";
import { markAsLast } from "./last-chain.js";
import { hasErrors, hasFailed, isDone, type Run, type RunJob } from "./run.js";

export const outcomesOf = (
  { products }: Catalog,
  recordSet: RecordSet,
  names: readonly string[],
): ProductStatus[] =>
  names.flatMap((name) => products.get(name) ?? []).map((product) => productStatus(recordSet, product));

// Preflight can't foresee that Terraform replaces a resource, and so changes an id that another root reads.
function leftOutOfDate({ engine, desired }: JobContext): Problem[] {
  const { recordSet } = engine.records;
  return inChainOrder(desired, recordSet)
    .filter((root) => root.step !== "bootstrap" && recordSet.recordOf(root.name).state === "closed")
    .filter((root) => haveInputsChanged(recordSet, root))
    .map(({ name }) =>
      warningOf({
        code: "left-for-next-chain",
        message: `${name} reads a value that changed in this chain, and has not caught up`,
        remedy: "run a new pipeline on main",
        root: name,
      }),
    );
}

// Nor that something is made again, which kills the grants to it.
const behindRemade = ({ engine: { records }, desired }: JobContext): Problem[] =>
  desired.roots
    .filter(({ name, step }) => step !== "bootstrap" && isBehindRemade(records.recordSet, name))
    .map(({ name }) =>
      errorOf({
        code: "left-for-next-chain",
        message: `${name} uses something that had to be made again, and has not caught up`,
        remedy: "run a new pipeline on main",
        root: name,
      }),
    );

async function closingProblems(context: JobContext, run: Run): Promise<Problem[]> {
  const { engine, desired } = context;
  const unreadable = run.unreadable?.length ? run.unreadable : unreadableProblems(engine.records.recordSet);
  if (unreadable.length > 0)
    return unreadable.map((one) => ({ ...one, remedy: `${one.remedy}. Then run a new pipeline on main` }));
  return [...behindRemade(context), ...(await stillHeld(engine, desired)), ...leftOutOfDate(context)];
}

/** The `finish` job, which runs only when every other has passed. Gives its warnings, and throws what is left undone. */
export async function finishRun(context: JobContext): Promise<readonly Problem[]> {
  const { engine, desired, runStore, lock, time } = context;
  const run = await runStore.read();
  if (isDone(run)) return run.problems;
  await readRecords(engine, desired);
  const problems = await closingProblems(context, run);
  const outcomes = outcomesOf(desired.catalog, engine.records.recordSet, run.products);
  await lock.release();
  // GitLab knows better than a job whose last word was lost.
  const passed = (job: RunJob): RunJob => ({
    ...job,
    endedAt: job.endedAt ?? time(),
    problems: job.problems?.filter((problem) => !isError(problem)),
  });
  await runStore.tryUpdate(run, (now) => ({
    ...now,
    jobs: now.jobs.map(passed),
    problems,
    outcomes,
    endedAt: time(),
  }));
  if (problems.some(isError)) throw new PlatError(problems);
  return problems;
}

const DIED = errorOf({
  code: "job-died",
  message: "the job ended without a result: it was cancelled, ran out of time or lost its runner",
  remedy: "read its log and retry it; if the retry asks for plat repair, run that and then a new pipeline",
});

function neverReported({ jobs }: Run): Problem {
  const stage = jobs.find(({ endedAt }) => !endedAt)?.stage;
  const silent = jobs.filter((job) => job.stage === stage && !job.endedAt).map(({ name }) => name);
  return errorOf({
    code: "job-silent",
    message: `a job failed before Plat could report on it${silent.length > 0 ? `; next to run: ${silent.join(", ")}` : ""}`,
    remedy: "open the pipeline, read the log of the job that failed, and retry it",
  });
}

/** A run as it stands once GitLab has given up on it. */
export function stopped(run: Run, endedAt: string): Run {
  if (run.endedAt !== undefined) return run;
  const jobs = run.jobs.map((job) =>
    job.startedAt && !job.endedAt && !hasErrors(job) ? { ...job, endedAt, problems: [DIED] } : job,
  );
  const ended = { ...run, jobs, endedAt };
  return hasFailed(ended) ? ended : { ...ended, problems: [neverReported(run)] };
}

/** Whatever keeps a `report-failure` job from the run most likely failed the others too, so that is then the news. */
export async function runToReport({ runStore, blank }: RunContext): Promise<Run> {
  const run = await runStore.find().catch((thrown: unknown) => ({ ...blank, problems: problemsOf(thrown) }));
  return run ?? blank;
}

/** The `report-failure` job: says what became of jobs that couldn't, and lets the next chain have the lock. */
export async function stopRun(context: RunContext): Promise<void> {
  const { runStore, lock, time } = context;
  const run = await runToReport(context);
  await runStore.tryUpdate(run, (now) => stopped(now, time()));
  // Not released, so that a retried job may go on unless another chain has come between.
  await lock.expire();
  if (run.preflight.startedAt === undefined) await markAsLast(context);
}
