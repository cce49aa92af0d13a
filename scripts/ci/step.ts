import { renderProblems } from "../../core/text/problems.js";
import type { RunContext } from "../../features/gitlab-ci/chain/job-context.js";
import { stepDrift } from "../../features/gitlab-ci/files.js";
import { hasMended } from "../../features/gitlab-ci/split/answer.js";
import { trigger } from "../../features/gitlab-ci/split/trigger.js";
import { GENERATED_DIR } from "../../features/gitlab-ci/yaml/common.js";
import { asWarning } from "../../engine/chain/unreadable.js";
import { problemsOf } from "../../model/problem.js";
import { bareCommand, printResult, progress } from "../cli/command.js";
import { loadDesiredState } from "../cli/desired-state.js";
import { writeFiles } from "../cli/pipeline-files.js";
import { fetchedCatalogOf, noteFetched } from "../config/fetched.js";
import { fetchCatalog, isInCatalogRepository } from "./fetch-catalog.js";
import { jobCommand, planInWords, standInVariable, stepJobHere } from "./job.js";
import {
  fetchSignedIn,
  plainHttp,
  publishCode,
  publishRootKinds,
  stepSession,
  thisStep,
} from "./step-session.js";
import { reportFailureOf, reportStartFailure, startStep } from "./step-start.js";

const fetch = jobCommand(
  "step fetch",
  "fetch the catalog's protected main, at the job's commit or the newest",
).action(async ({ format }) => {
  const given = process.env.PLAT_COMMIT || undefined;
  const commit = process.env.PLAT_ID_TOKEN
    ? (await fetchSignedIn(await stepSession(), { commit: given })).commit
    : await fetchOffline(given);
  printResult(format, { commit }, () => `Fetched the catalog at ${commit}.`);
});

/** For a merge request, which can't sign in. */
async function fetchOffline(given: string | undefined): Promise<string> {
  const step = thisStep();
  const commit = await fetchCatalog(step, plainHttp(), given);
  noteFetched(step, {});
  return commit;
}

const start = jobCommand(
  "step start",
  "do what is due here for the catalog's commit, and write its jobs",
).action(async ({ format }) => {
  const session = await stepSession();
  const { batch, leavers = [], jobs = [], problems } = await startStep(session);
  const plan =
    batch && jobs.length === 0 ? `${batch} has passed.` : planInWords({ leavers, jobs, approvals: [] });
  printResult(format, { batch, problems, leavers, jobs }, () => [
    renderProblems(problems, fetchedCatalogOf(session.step)),
    plan,
  ]);
});

const publish = jobCommand(
  "step publish",
  "tell the other steps of this one's code, and run the chain again",
).action(async ({ format }) => {
  if (!process.env.PLAT_IDENTITY_PROVIDER)
    return printResult(format, { published: false }, () => "No chain has set this repository up yet.");
  const session = await stepSession();
  const { step, engine } = session;
  const code = await publishCode(session);
  // The chain tells of a catalog that can't be read.
  const problems = await fetchSignedIn(session, {})
    .then(async () => publishRootKinds(session, code, await loadDesiredState(fetchedCatalogOf(step))))
    .then(
      () => [],
      (thrown: unknown) => problemsOf(thrown).map(asWarning),
    );
  const chain = isInCatalogRepository(step, process.env)
    ? process.env.CI_PIPELINE_URL
    : await trigger(engine, step.catalog.url, step.catalog.repository.toLowerCase());
  printResult(format, { published: true, chain, problems }, () => [
    renderProblems(problems, fetchedCatalogOf(step)),
    `The chain runs in ${chain}`,
  ]);
});

const writeDrift = jobCommand(
  "step write-drift",
  "write the drift pipeline of this repository's roots",
).action(async ({ format }) => {
  const session = await stepSession();
  const { step } = session;
  const code = await publishCode(session);
  const { commit } = await fetchSignedIn(session, { commit: process.env.PLAT_COMMIT || undefined });
  const desired = await loadDesiredState(fetchedCatalogOf(step));
  await publishRootKinds(session, code, desired);
  const job = { steps: step.steps, commit, variables: standInVariable() };
  const files = writeFiles(GENERATED_DIR, stepDrift(desired, step.catalog.folder, job));
  printResult(format, { commit, files }, () => files.map((file) => `Wrote ${file}`).join("\n"));
});

const reportFailure = jobCommand(
  "step report-failure",
  "tell the catalog's pipeline and the note what failed",
).action(async ({ format }) => {
  const session = await stepSession();
  const job = stepJobHere();
  await (job ? reportFailureOf(session, job) : reportStartFailure(session));
  printResult(format, {}, () => "This step has stopped.");
});

/** After a retry in a step's pipeline, no job of the catalog's is waiting, so a new pipeline takes the chain on. */
export async function goOnIfMended(context: RunContext): Promise<void> {
  const { stepPipeline, lock } = context;
  if (stepPipeline === undefined || !(await hasMended(context, stepPipeline))) return;
  const { url, repository } = thisStep().catalog;
  await lock.expire();
  progress(`The chain goes on in ${await trigger(plainHttp(), url, repository.toLowerCase())}`);
}

export const command = bareCommand("step", "the jobs of a step's own repository", "plat ci step start");
for (const each of [start, fetch, publish, writeDrift, reportFailure]) command.addCommand(each);
