import type { Root } from "../../../core/root.js";
import { explainNotBootstrapped } from "../../../engine/auth/not-bootstrapped.js";
import { runPreflight } from "../../../engine/chain/accept.js";
import { mayLackAccess } from "../../../engine/chain/leavers/find.js";
import { asWarning, unreadableProblems } from "../../../engine/chain/unreadable.js";
import { PlatError, problemsOf } from "../../../model/problem.js";
import { forecastRuns } from "./forecast.js";
import type { JobContext } from "./job-context.js";
import { type ChainJob, chainJobs } from "./jobs.js";
import { markAsLast } from "./last-chain.js";
import { leaversJobs, withLeavers } from "./leavers.js";
import { type Approval, isDone, productsIn, type Run } from "./run.js";
import { refuseUnprotected } from "./unprotected.js";

const NEW_PIPELINE = "run a new pipeline on main";
export const LOCK_WAIT = { root: "the chain", seconds: 3600 };

/** Where the jobs run, in a split layout. */
export interface Placement {
  readonly rootKinds: readonly string[];
  /** That of the repository which runs the root. */
  readonly codeVersionOf: (root: Root) => string;
  place(jobs: readonly ChainJob[]): ChainJob[];
}

/** The `preflight` job: plans the run, and accepts nothing. `placing` is called once the records are read. */
export async function planRun(context: JobContext, all: boolean, placing?: () => Placement): Promise<Run> {
  const { engine, desired, runStore, blank, url, time } = context;
  const { startedAt } = blank;
  try {
    const checked = await runPreflight(engine, desired).catch(explainNotBootstrapped);
    refuseUnprotected(desired, engine.records.recordSet);
    const { previews, approvals } = checked;
    const unreadable = unreadableProblems(engine.records.recordSet, checked.waiting);
    for (const problem of unreadable) engine.emit({ type: "problem", problem: asWarning(problem) });
    const placement = placing?.();
    const jobs = chainJobs(await forecastRuns(engine, desired, checked, all, placement?.codeVersionOf));
    const run: Run = {
      ...blank,
      all,
      jobs: placement?.place(jobs) ?? jobs,
      rootKinds: placement?.rootKinds,
      leavers: leaversJobs(checked.leavers),
      unreadable,
      approvals: desired.catalog.platform.environments
        .filter(({ name }) => approvals.includes(name))
        .map(({ name, approvers }) => ({ environment: name, teams: approvers })),
      products: productsIn(previews),
      preflight: { url, startedAt, endedAt: time(), problems: context.warnings },
    };
    await runStore.change((earlier) => (isDone(earlier) ? earlier : withLeavers(run, earlier.leavers)), run);
    return run;
  } catch (thrown) {
    const preflight = { url, startedAt, endedAt: time(), problems: problemsOf(thrown) };
    await runStore.tryUpdate(blank, (earlier) =>
      isDone(earlier) ? earlier : { ...blank, leavers: earlier.leavers, preflight, endedAt: time() },
    );
    throw thrown;
  } finally {
    await markAsLast(context);
  }
}

/** An `approve` job. GitLab has already decided that whoever started it may. */
export function approveRun(
  { runStore, user: by, url, time }: JobContext,
  environment: string,
): Promise<void> {
  return runStore.change((run) => ({
    ...run,
    resumedAt: time(),
    approvals: run.approvals.map((one) =>
      one.environment === environment ? { ...one, given: { by, url } } : one,
    ),
  }));
}

// An approval may take days, and the records may have moved on meanwhile.
async function acceptPlanned({ engine, desired }: JobContext, run: Run): Promise<void> {
  const checked = await runPreflight(engine, desired);
  const given = run.approvals.flatMap(({ environment, given }) => (given ? environment : []));
  const asked = run.approvals.map(({ environment }) => environment);
  const unapproved = [...asked, ...checked.approvals].find((name) => !given.includes(name));
  if (unapproved !== undefined) {
    throw new PlatError({
      code: "approval-needed",
      message: `this change touches ${unapproved}, and nobody has approved it; no step has run`,
      remedy: asked.includes(unapproved)
        ? `run the job approve:${unapproved}, then retry this one`
        : NEW_PIPELINE,
    });
  }
  const planned = new Set(run.jobs.flatMap(({ roots }) => roots));
  const lacking = checked.leavers.filter(
    ({ root, stored }) => !checked.waiting.has(root.name) && mayLackAccess(engine, desired, root, stored),
  );
  const unplanned = [...checked.previews, ...lacking].find(({ root }) => !planned.has(root.name));
  if (unplanned) {
    throw new PlatError({
      code: "run-outdated",
      message: `${unplanned.root.name} has changed since preflight, and has no job in this pipeline; no step has run`,
      remedy: NEW_PIPELINE,
    });
  }
  await checked.accept();
}

/**
 * The `accept` job: takes the lock for the pipeline, runs preflight again under it, and accepts the commit.
 * `verified` stands in place of the approvals that the run has.
 */
export async function acceptRun(context: JobContext, verified?: readonly Approval[]): Promise<Run> {
  const { runStore, lock } = context;
  const stored = await runStore.read();
  const run = { ...stored, approvals: verified ?? stored.approvals };
  if (isDone(run))
    throw new PlatError({
      code: "run-finished",
      message: "this pipeline's chain is done",
      remedy: NEW_PIPELINE,
    });
  try {
    await lock.acquire(LOCK_WAIT);
    await lock.holding(() => acceptPlanned(context, run));
  } catch (thrown) {
    await runStore.tryUpdate(run, (now) => ({
      ...now,
      problems: problemsOf(thrown),
      endedAt: context.time(),
    }));
    // A lock that stayed would let a retried job of this pipeline pass for an accepted one.
    await lock.release();
    throw thrown;
  }
  const { approvals } = run;
  await runStore.tryUpdate(run, (now) => ({
    ...now,
    approvals,
    isAccepted: true,
    resumedAt: context.time(),
    problems: [],
    endedAt: undefined,
  }));
  // Again, since a chain on one machine may have run while this one waited for approval.
  await markAsLast(context);
  return run;
}
