// The child pipelines of a split layout: the catalog's chain, and the part of it that one step runs.
import { fetchedCatalog } from "../../../model/layout.js";
import type { LeaversJob, Run } from "../chain/run.js";
import type { ChildJobs } from "../split/answer.js";
import { ACCEPT, batchesOf } from "../split/batches.js";
import { approvalJob, CHAIN_FILE, FINISH, reportFailure, stepJobs } from "./chain-pipeline.js";
import {
  type Files,
  generatedFiles,
  idleJob,
  type NamedJob,
  pipelineYaml,
  type Repository,
  SIGNED_IN,
} from "./common.js";
import { leaversJob } from "./leavers-pipeline.js";

export const STEP_CHILD_FILE = "step.yml";

export const FETCH = "plat ci step fetch";

/** A step's repository, for a child pipeline whose jobs each fetch this commit of the catalog. */
export const fetching = (repository: Repository, commit: string, more: object = {}): Repository => ({
  ...repository,
  catalogDir: fetchedCatalog(repository.catalogDir),
  hasOwnPlat: true,
  firstLine: FETCH,
  variables: { ...repository.variables, PLAT_COMMIT: commit, ...more },
});

export const WRITE_DRIFT: NamedJob = [
  "write-drift",
  { ...SIGNED_IN, stage: "check", script: ["plat ci step write-drift"], artifacts: generatedFiles },
];

const catalogJob = (name: string, stage: string, command: string, more: object = {}): NamedJob => [
  name,
  { ...SIGNED_IN, stage, ...more, script: [`plat ci catalog ${command}`] },
];

/** A job for each batch, which starts its repository and waits. */
export function catalogChain(repository: Repository, pipeline: string, run: Run): Files {
  const { leavers = [], approvals, isAccepted } = run;
  const batches = [...(isAccepted ? [] : [ACCEPT]), ...batchesOf(run)];
  const jobs: NamedJob[] = [
    // Once more, since a chain ahead in the queue may have added somebody whom this one removes.
    ...(leavers.length > 0
      ? [catalogJob("leavers", "leavers", "start-leavers", { allow_failure: true })]
      : []),
    ...(isAccepted ? [] : approvals.map(({ environment }) => approvalJob(environment, { isNoted: false }))),
    ...batches.map(({ name }) => catalogJob(name, name, `follow ${name}`)),
    // The parent waits for this pipeline, which must have a job that passes.
    ...(batches.length === 0
      ? [idleJob("finish", "finish", "No root has work.", { when: "on_success" })]
      : []),
    catalogJob("report-failure", "report", "report-failure", { when: "on_failure" }),
  ];
  const variables = { ...repository.variables, PLAT_PIPELINE: pipeline };
  const heading = "Plat's chain: a job for each step that has work, in the repository of that step.";
  return { [CHAIN_FILE]: pipelineYaml({ ...repository, variables }, heading, jobs) };
}

export interface StepPlan extends Partial<ChildJobs> {
  readonly leavers?: readonly LeaversJob[];
}

/** `repository` is what `fetching` gives. */
export function stepChild(repository: Repository, { leavers = [], jobs, finishes }: StepPlan): Files {
  const all: NamedJob[] = [
    ...leavers.map((job) => leaversJob(job)),
    ...stepJobs(repository, jobs ?? []),
    ...(finishes ? [FINISH] : []),
    ...(jobs ? [reportFailure({ when: "on_failure" }, "plat ci step report-failure")] : []),
  ];
  const heading = "Plat's chain: this repository's part of it.";
  const own = all.length > 0 ? all : [idleJob("nothing-to-run", "chain", "No root has work here.")];
  return { [STEP_CHILD_FILE]: pipelineYaml(repository, heading, own) };
}
