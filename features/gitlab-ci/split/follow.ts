// The catalog's jobs. They may read the run and hold the lock, so they start a step and watch what it writes.
import { findLeavers, someoneLeaves } from "../../../engine/chain/leavers/find.js";
import { readRecords } from "../../../engine/chain/unreadable.js";
import { type Layout, repositoryOf } from "../../../model/layout.js";
import { rootName } from "../../../model/names/roots.js";
import { isError, PlatError, type Problem, problemsOf } from "../../../model/problem.js";
import { runToReport, stopped } from "../chain/closing.js";
import type { JobContext } from "../chain/job-context.js";
import { LOCK_WAIT } from "../chain/opening.js";
import { hasErrors, hasFailed, type Run } from "../chain/run.js";
import { type Batch, dueIn, isPast, layoutInUse } from "./batches.js";
import { readRequest, type Request } from "./request.js";

export interface CatalogJob extends JobContext {
  /** The path of the catalog's repository. */
  readonly repository: string;
  readonly request: Request;
  /** Starts a repository's pipeline with the commit, and gives its link. */
  start(repository: string): Promise<string>;
}

const POLL_SECONDS = 5;
/** On top of the ten minutes for which the lock outlives the last job that renewed it. */
const SILENCE_MS = 20 * 60_000;

const layoutOf = ({ engine, desired, repository }: CatalogJob): Layout =>
  layoutInUse(desired.catalog.platform, engine.records.recordSet, repository);

/** It reads only the two records that say which layout is in use. */
async function landingZoneOf(job: CatalogJob): Promise<string> {
  const { engine, desired } = job;
  const roots = [rootName.bootstrap, rootName.gitlabGroups].flatMap((name) => desired.root(name) ?? []);
  await engine.records.read(roots);
  desired.recall(engine.records.recordSet);
  return layoutOf(job)["landing-zone"];
}

/** One job may follow several batches, and asks for each anew. */
const askerOf = ({ request }: CatalogJob, batch: string): string => `${request.job} ${batch}`;

/** Starts the repositories whose roots gave a leaver something, and waits for none. Gives their links. */
export async function startLeavers(job: CatalogJob): Promise<string[]> {
  const { engine, desired } = job;
  await readRecords(engine, desired);
  const roots = (await findLeavers(engine, desired)).filter(someoneLeaves).map(({ root }) => root);
  if (roots.length === 0) return [];
  const layout = layoutOf(job);
  const repositories = new Set(roots.map((root) => repositoryOf(layout, root)));
  const starts = await Promise.allSettled([...repositories].map((path) => job.start(path)));
  return starts.map((start) => {
    if (start.status === "rejected") throw start.reason;
    return start.value;
  });
}

/** A pipeline reports its failure once, so after a retry inside it only its jobs tell. */
function hasStopped(run: Run, { jobs }: Batch): boolean {
  const isRunning = jobs.some(({ startedAt, endedAt }) => startedAt && !endedAt);
  return run.endedAt !== undefined || (run.started?.hasFailed === true && jobs.some(hasErrors) && !isRunning);
}

const errorsIn = (run: Run): Problem[] =>
  [run.preflight, ...run.jobs, run].flatMap(({ problems = [] }) => problems.filter(isError));

/** Waits until the batch is no longer due. `asker` is the job whose request the step answers. */
async function watch(job: CatalogJob, batch: Batch, asker: string, link: string): Promise<Run | undefined> {
  const { engine, runStore, platform, pipeline } = job;
  engine.emit({ type: "root-progress", root: batch.name, message: `following ${link}` });
  for (let lastAlive = engine.now().getTime(); ;) {
    await engine.sleep(POLL_SECONDS);
    const [run, request] = await Promise.all([runStore.find(), readRequest(engine, platform)]);
    const due = dueIn(run);
    if (due?.name !== batch.name) return run;
    if (run?.started?.askedBy === asker && hasStopped(run, due)) throw new PlatError(errorsIn(run));
    if (request?.pipeline === pipeline && request.isLive) lastAlive = engine.now().getTime();
    if (engine.now().getTime() - lastAlive < SILENCE_MS) continue;
    throw new PlatError({
      code: "step-silent",
      message: `no job of ${batch.name} has been heard of for half an hour: ${link}`,
      remedy: "see whether that pipeline was cancelled or has no runner, then retry this job",
    });
  }
}

async function runBatch(job: CatalogJob, run: Run | undefined, batch: Batch): Promise<Run | undefined> {
  const { engine, lock, platform } = job;
  const request = { ...job.request, job: askerOf(job, batch.name) };
  // An earlier try of this job may have run out of time while the step went on.
  if (run?.started?.batch === batch.name && !hasStopped(run, batch)) {
    const last = await readRequest(engine, platform);
    if (last?.pipeline === request.pipeline && last.isLive)
      return watch(job, batch, run.started.askedBy, run.started.url ?? batch.name);
  }
  if (batch.repository === undefined) await lock.acquire(LOCK_WAIT);
  await lock.annotate(request);
  const link = await job.start(batch.repository ?? (await landingZoneOf(job)));
  return watch(job, batch, request.job, link);
}

/** Has the steps do all that is due, up to the named batch. */
export async function follow(job: CatalogJob, name: string): Promise<Run> {
  const { runStore, lock, request } = job;
  try {
    for (let run = await runStore.find(); !isPast(run, name);) run = await runBatch(job, run, dueIn(run)!);
  } catch (thrown) {
    // For `report-failure`, which may not find it in the run.
    const run = await runStore.find().catch(() => undefined);
    const isInRun = run?.started && run.started.askedBy === askerOf(job, run.started.batch) && hasFailed(run);
    if (!isInRun) await lock.annotate({ ...request, problems: problemsOf(thrown) }).catch(() => undefined);
    throw thrown;
  }
  const run = await runStore.read();
  // An approval may take days.
  if (!run.isAccepted) await lock.release();
  return run;
}

/** The catalog's `report-failure`. It gives the run as the note should show it, since it may not store that. */
export async function giveUp(context: JobContext): Promise<Run> {
  const { engine, platform, pipeline, lock, time } = context;
  const run = await runToReport(context);
  const request = await readRequest(engine, platform).catch(() => undefined);
  await lock.expire();
  const problems = request?.pipeline === pipeline ? request.problems : undefined;
  return stopped(problems ? { ...run, problems } : run, time());
}
