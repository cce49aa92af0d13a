import { applyEnvironment, approvalEnvironment } from "../../../model/names/gitlab.js";
import { approvalJobName, type ChainJob, LAUNCHED_JOB } from "../chain/jobs.js";
import {
  type Files,
  fitted,
  generatedFiles,
  idleJob,
  type NamedJob,
  NO_FIRST_LINE,
  pipelineYaml,
  type Repository,
  SIGNED_IN,
} from "./common.js";
import { leaversJob } from "./leavers-pipeline.js";
import { withToolsFor } from "./setup.js";

export const CHAIN_FILE = "chain.yml";

export interface ChainPlan {
  /** Of the pipeline on main. Only a pipeline that is written for reading has none. */
  readonly pipeline?: { readonly id: string };
  readonly leavers?: readonly { readonly root: string }[];
  readonly approvals: readonly { readonly environment: string }[];
  readonly jobs: readonly ChainJob[];
}

/** It must run even if the catalog can't be fetched. */
export const reportFailure = (
  more: object = { when: "on_failure" },
  command = "plat ci report-failure",
): NamedJob => [
  "report-failure",
  { ...SIGNED_IN, stage: "finish", ...more, script: [command], [NO_FIRST_LINE]: true },
];

export const FINISH: NamedJob = ["finish", { ...SIGNED_IN, stage: "finish", script: ["plat ci finish"] }];

/** Unless it `isNoted` in the run, it needs no Plat: landing-zone asks GitLab who ran it. */
export function approvalJob(environment: string, { isNoted = true } = {}): NamedJob {
  const name = approvalJobName(environment);
  const gate = {
    when: "manual",
    allow_failure: false,
    environment: { name: approvalEnvironment(environment) },
  };
  return isNoted
    ? [name, { ...SIGNED_IN, stage: "approve", ...gate, script: [`plat ci approve ${environment}`] }]
    : idleJob(name, "approve", `${environment} is approved.`, gate);
}

const rootJob = (
  repository: Repository,
  { name, stage, actsAs, roots, mayFail, providers }: ChainJob,
): NamedJob => [
  name,
  {
    ...SIGNED_IN,
    stage,
    // A job that only starts products' pipelines deploys nothing to the environment whose token it reads.
    environment: { name: applyEnvironment(actsAs), ...(!roots.includes(actsAs) && { action: "access" }) },
    ...(mayFail && { allow_failure: true }),
    ...withToolsFor(repository, providers),
    script: [`plat ci run ${name}`],
    artifacts: { when: "on_failure", paths: [".plat/logs"], expire_in: "14 days" },
  },
];

export function stepJobs(repository: Repository, jobs: readonly ChainJob[]): NamedJob[] {
  const last = jobs.findLastIndex(({ mayFail }) => mayFail);
  const launched: NamedJob = [
    LAUNCHED_JOB,
    { ...SIGNED_IN, stage: LAUNCHED_JOB, script: ["plat ci launched"] },
  ];
  return jobs.flatMap((job, index) => [rootJob(repository, job), ...(index === last ? [launched] : [])]);
}

/** One chain's pipeline. Stages order its jobs, since a job can name only 50 others in `needs`. */
export function chainPipeline(
  repository: Repository,
  { pipeline, leavers = [], approvals, jobs }: ChainPlan,
): Files {
  const top = pipeline && { variables: { PLAT_PIPELINE: pipeline.id } };
  const steps = fitted(repository, "chain", stepJobs(repository, jobs), { writer: "accept", top });
  const hasParts = Object.keys(steps.parts).length > 0;
  const all: NamedJob[] = [
    // Once more, since a chain ahead in the queue may have added somebody whom this one removes.
    ...leavers.map((job) => leaversJob(job, { allow_failure: true })),
    ...approvals.map(({ environment }) => approvalJob(environment)),
    [
      "accept",
      {
        ...SIGNED_IN,
        stage: "accept",
        script: ["plat ci accept"],
        ...(hasParts && { artifacts: generatedFiles }),
      },
    ],
    ...steps.jobs,
    FINISH,
    reportFailure(),
  ];
  return {
    [CHAIN_FILE]: pipelineYaml(repository, "Plat's chain: a job for each root that may change.", all, top),
    ...steps.parts,
  };
}
