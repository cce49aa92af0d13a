import type { DesiredState } from "../../../core/desired-state.js";
import { groupBy } from "../../../core/group-by.js";
import { type RootResult, STEPS } from "../../../engine/events.js";
import { countsInSigns } from "../../../engine/results.js";
import { hasCatalogUrl } from "../../../model/catalog-file-url.js";
import { isError, type Place, type Problem } from "../../../model/problem.js";
import { hasErrors, hasFailed, type JobProgress, type LastChain, type Run } from "../../gitlab-ci/index.js";
import type { CatalogLine } from "../facts.js";
import type { ChainFacts, ChainProblem, ChainStep, Work, WorkState } from "./chain-facts.js";
import { safeText } from "./safe-text.js";

export interface ChainContext {
  readonly desired: DesiredState;
  readonly now: Date;
  /** At the commit, if one is given. */
  lineOf(place: Place, commit?: string): CatalogLine;
}

const STEP_ORDER: readonly string[] = ["preflight", "leavers", "approval", ...STEPS];
const LONGEST_JOB_MS = 3 * 3600_000;
const MOST_TELLING_FIRST: readonly WorkState[] = ["failed", "running", "waiting", "not-run"];

function stateOfRun(run: Run, now: Date): ChainFacts["state"] {
  if (hasFailed(run)) return "failed";
  if (run.endedAt) return "passed";
  if (run.approvals.some(({ given }) => !given)) return "waiting";
  const spans = [run, run.preflight, ...(run.leavers ?? []), ...run.jobs];
  const times = [run.resumedAt ?? "", ...spans.map((one) => one.endedAt ?? one.startedAt ?? "")];
  return now.getTime() - Date.parse(times.sort().at(-1) ?? "") < LONGEST_JOB_MS ? "running" : "silent";
}

function stateOfStep(work: readonly Work[]): WorkState {
  const states = new Set(work.map(({ state }) => state));
  if (states.has("waiting") && states.size > 1 && !states.has("failed") && work.some((one) => one.startedAt))
    return "running";
  return (
    MOST_TELLING_FIRST.find((state) => states.has(state)) ??
    (states.size === 1 && states.has("skipped") ? "skipped" : "done")
  );
}

function stepsOf({ run, roots = [] }: LastChain, state: ChainFacts["state"], now: Date): ChainStep[] {
  const ahead: WorkState = state === "waiting" || state === "running" ? "waiting" : "not-run";

  function ofJob(name: string, job: JobProgress): Work {
    const { startedAt, endedAt, url } = job;
    if (hasErrors(job)) return { name, url, startedAt, endedAt, state: "failed" };
    if (endedAt) return { name, url, startedAt, endedAt, state: "done" };
    if (!startedAt) return { name, state: ahead };
    if (state === "silent") return { name, url, state: "failed", note: "never reported" };
    return { name, url, startedAt, endedAt: now.toISOString(), state: "running" };
  }

  function ofResult(result: RootResult, { startedAt, url }: JobProgress = {}): Work {
    const { name, outcome, seconds } = result;
    if (outcome === "not-run") return { name, url, state: ahead };
    if (outcome === "skipped" || !startedAt) return { name, url, state: outcome };
    const endedAt = new Date(Date.parse(startedAt) + seconds * 1000).toISOString();
    return { name, url, startedAt, endedAt, state: outcome, note: countsInSigns(result) || undefined };
  }

  const inJobs = new Set(run.jobs.flatMap(({ step, roots }) => roots.map((root) => `${step}:${root}`)));
  const work: (readonly [step: string, work: Work])[] = [
    ["preflight", ofJob("the catalog and the records", run.preflight)],
    ...(run.leavers ?? []).map((job) => ["leavers", ofJob(job.root, job)] as const),
    ...run.approvals.map(({ environment, teams, given }) => {
      const note = given ? given.by && `by ${given.by}` : `by team ${teams.join(" or ")}`;
      const approval: Work = { name: environment, state: given ? "done" : ahead, note, url: given?.url };
      return ["approval", approval] as const;
    }),
    ...run.jobs.flatMap((job) =>
      job.roots.map((root) => {
        const result = job.results?.find(({ name }) => name === root);
        return [job.step, result ? ofResult(result, job) : ofJob(root, job)] as const;
      }),
    ),
    ...roots
      .filter(({ step, name }) => !inJobs.has(`${step}:${name}`))
      .map((result) => [result.step, ofResult(result)] as const),
  ];
  return [...groupBy(work, ([step]) => step)]
    .sort(([one], [other]) => STEP_ORDER.indexOf(one) - STEP_ORDER.indexOf(other))
    .map(([name, pairs]) => {
      const own = pairs.map(([, one]) => one);
      return { name, state: stateOfStep(own), work: own };
    });
}

function problemsOf(run: Run, context: ChainContext): ChainProblem[] {
  const { desired } = context;
  const { products, teams } = desired.catalog;
  const inFile = groupBy([...products.values()], (product) => product.locate().file);
  const productAt = ({ file, line = 0 }: Problem): string | undefined =>
    inFile
      .get(file ?? "")
      ?.filter((product) => product.locate().line <= line)
      .sort((a, b) => b.locate().line - a.locate().line)[0]?.name;
  const sources: (JobProgress & { readonly step?: string })[] = [
    { step: "preflight", ...run.preflight },
    // Once the chain has passed, it has made up for a removal that failed.
    ...(run.endedAt && !hasFailed(run)
      ? []
      : (run.leavers ?? []).map((job) => ({ step: "leavers", ...job }))),
    ...run.jobs,
    { problems: run.problems },
  ];
  const all = sources.flatMap(({ step, url, problems = [] }) =>
    problems.map((problem): ChainProblem => {
      const { severity, code, root, file, line = 1, column = 1 } = problem;
      const product = desired.root(root ?? "")?.product ?? productAt(problem);
      const team = problem.team ?? products.get(product ?? "")?.team;
      return {
        severity,
        code,
        root,
        url,
        product,
        step: step ?? problem.step,
        team: teams.has(team ?? "") ? team : undefined,
        message: safeText(problem.message),
        remedy: safeText(problem.remedy),
        line: hasCatalogUrl(file) ? context.lineOf({ file, line, column }, run.commit) : undefined,
      };
    }),
  );
  const distinct = [...new Map(all.map((one) => [`${one.root}:${one.message}`, one])).values()];
  return [...distinct.filter(isError), ...distinct.filter((one) => !isError(one))];
}

export function chainFactsOf(last: LastChain, context: ChainContext): ChainFacts {
  const { url, commit, startedAt, endedAt, approvals } = last.run;
  const state = stateOfRun(last.run, context.now);
  return {
    url,
    commit,
    startedAt,
    endedAt,
    state,
    awaits: approvals.filter(({ given }) => !given),
    steps: stepsOf(last, state, context.now),
    problems: problemsOf(last.run, context),
  };
}
