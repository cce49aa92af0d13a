// The first job of a step's pipeline, which the catalog's has started with a commit.
import { requireAccepted } from "../../features/gitlab-ci/chain/accepted.js";
import { runContext } from "../../features/gitlab-ci/chain/job-context.js";
import { planLeavers } from "../../features/gitlab-ci/chain/leavers.js";
import type { Run } from "../../features/gitlab-ci/chain/run.js";
import { RunStore } from "../../features/gitlab-ci/chain/run-store.js";
import { answer, claim, reportStopped } from "../../features/gitlab-ci/split/answer.js";
import { type CatalogPipelines, catalogPipelines } from "../../features/gitlab-ci/split/approvals.js";
import type { Batch } from "../../features/gitlab-ci/split/batches.js";
import { readRequest, type Request } from "../../features/gitlab-ci/split/request.js";
import { progressNote } from "../../features/gitlab-ci/note/progress-note.js";
import { GENERATED_DIR } from "../../features/gitlab-ci/yaml/common.js";
import { fetching, stepChild, type StepPlan } from "../../features/gitlab-ci/yaml/step-pipeline.js";
import type { DesiredState } from "../../core/desired-state.js";
import { repositoryStepOf } from "../../model/layout.js";
import { repositoryOfJob } from "../../model/names/gitlab.js";
import { type Problem, UsageError } from "../../model/problem.js";
import { writeFiles } from "../cli/pipeline-files.js";
import { fetchedCatalogOf } from "../config/fetched.js";
import { catalogClient } from "./fetch-catalog.js";
import {
  inputsOfStep,
  notePosterFor,
  openJob,
  type StepJob,
  standInVariable,
  warningOfRefusal,
} from "./job.js";
import { fetchSignedIn, publishCode, publishRootKinds, type StepSession } from "./step-session.js";

export interface Start extends StepPlan {
  readonly batch?: string;
  readonly problems: readonly Problem[];
}

function givenCommit(): string {
  const commit = process.env.PLAT_GIVEN_COMMIT ?? "";
  if (/^[0-9a-f]{40}$/.test(commit) && process.env.CI_PIPELINE_ID) return commit;
  throw new UsageError({
    code: "not-in-pipeline",
    message: "this job was given no whole commit id of the catalog",
    remedy: "run a new pipeline on the catalog's main, which starts this one",
  });
}

const jobOf = ({ step }: StepSession, commit: string, pipeline: string): StepJob => ({
  step,
  commit,
  pipeline,
  stepPipeline: process.env.CI_PIPELINE_ID ?? "",
});

const pipelinesOf = ({ step, engine }: StepSession): CatalogPipelines =>
  catalogPipelines(catalogClient(step, engine), step.catalog.repository.toLowerCase());

function writeChild(
  { step, commit, pipeline, stepPipeline }: StepJob,
  desired: DesiredState,
  plan: StepPlan,
): void {
  const repository = {
    platform: desired.catalog.platform,
    catalogDir: step.catalog.folder,
    variables: standInVariable(),
  };
  const variables = { PLAT_PIPELINE: pipeline, PLAT_STEP_PIPELINE: stepPipeline };
  writeFiles(GENERATED_DIR, stepChild(fetching(repository, commit, variables), plan));
}

interface Claimed {
  readonly request: Request;
  readonly batch: Batch;
}

/** It needs no catalog, so that a failure to read one can be reported. */
async function claimFor(session: StepSession, commit: string): Promise<Claimed | "elsewhere" | undefined> {
  const { step, engine, platform } = session;
  const request = await readRequest(engine, platform);
  if (request?.commit !== commit) return undefined;
  const job = jobOf(session, commit, request.pipeline);
  const context = runContext(engine, platform, inputsOfStep(job), () => Promise.resolve());
  const own = {
    repository: repositoryOfJob(process.env) ?? "",
    isLandingZone: step.steps.includes("landing-zone"),
    id: job.stepPipeline,
    url: process.env.CI_PIPELINE_URL,
  };
  const batch = await claim(context, own, request);
  return batch ? { request, batch } : "elsewhere";
}

/** With the catalog if that can be read, since the note then says whose line is at fault. If it can't, that is the cause. */
export async function reportFailureOf(session: StepSession, job: StepJob, thrown?: unknown): Promise<void> {
  const { engine, platform } = session;
  const opened = await fetchSignedIn(session, { commit: job.commit })
    .then(() => openJob({ catalog: fetchedCatalogOf(job.step) }, { stepJob: job }))
    .then(
      (context) => ({ context, cause: thrown }),
      (unread: unknown) => {
        const post = notePosterFor(job);
        const publish = (run: Run): Promise<void> => post(engine.secrets.redact(progressNote(run)));
        return { context: runContext(engine, platform, inputsOfStep(job), publish), cause: thrown ?? unread };
      },
    );
  await reportStopped(opened.context, job.stepPipeline, opened.cause);
}

/** For a `start` that died before it could say so. */
export async function reportStartFailure(session: StepSession): Promise<void> {
  const commit = givenCommit();
  const request = await readRequest(session.engine, session.platform);
  if (request?.commit !== commit) return;
  const job = jobOf(session, commit, request.pipeline);
  const run = await new RunStore(session.engine, session.platform, job.pipeline, () =>
    Promise.resolve(),
  ).find();
  // To take it again would wipe what `start` has reported.
  if (run?.started?.pipeline !== job.stepPipeline) await claimFor(session, commit);
  await reportFailureOf(session, job);
}

async function doBatch(session: StepSession, { request, batch }: Claimed): Promise<Start> {
  const job = jobOf(session, request.commit, request.pipeline);
  try {
    const code = await publishCode(session);
    const asWritten = batch.repository === undefined;
    const { codes } = await fetchSignedIn(session, { commit: job.commit, asWritten });
    const context = await openJob({ catalog: fetchedCatalogOf(job.step) }, { stepJob: job });
    await publishRootKinds(session, code, context.desired);
    const plan =
      (await answer(context, batch, { catalog: pipelinesOf(session), codes, all: request.all })) ?? {};
    writeChild(job, context.desired, plan);
    return { ...plan, batch: batch.name, problems: context.warnings };
  } catch (thrown) {
    await reportFailureOf(session, job, thrown);
    throw thrown;
  }
}

/** Leavers wait for no acceptance, so any commit that main has been at will do, unless it is outdated. */
async function doLeavers(session: StepSession, commit: string, isAskedFor: boolean): Promise<Start> {
  const { step } = session;
  await fetchSignedIn(session, { commit });
  const job = jobOf(session, commit, await pipelinesOf(session).pipelineAt(commit));
  const context = await openJob({ catalog: fetchedCatalogOf(step) }, { stepJob: job, onlyRemoves: true });
  const isOwn = (name: string): boolean => step.steps.includes(repositoryStepOf(context.desired.root(name)!));
  const problems: Problem[] = [];
  const leavers = (await warningOfRefusal(planLeavers(context), problems)).filter(({ root }) => isOwn(root));
  const isRefused = problems.some(({ code }) => code !== "commit-outdated");
  if (leavers.length === 0 && !isAskedFor && !isRefused) await requireAccepted(context);
  writeChild(job, context.desired, { leavers });
  return { leavers, problems };
}

/** Does what is due in this repository for the commit, and writes the child pipeline that does the rest. */
export async function startStep(session: StepSession): Promise<Start> {
  const commit = givenCommit();
  const claimed = await claimFor(session, commit);
  return typeof claimed === "object"
    ? doBatch(session, claimed)
    : doLeavers(session, commit, claimed !== undefined);
}
