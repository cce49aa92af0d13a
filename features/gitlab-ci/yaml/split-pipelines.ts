// The `.gitlab-ci.yml` of each repository in a split layout. One may hold the catalog and steps too.
import { fetchedCatalog, type RepositoryStep } from "../../../model/layout.js";
import type { StandIn } from "../../../model/names/identities.js";
import { DRIFT_FILE } from "./drift-pipeline.js";
import {
  generatedFiles,
  type Job,
  type NamedJob,
  NEVER_SUPERSEDED,
  OFFLINE,
  pipelineYaml,
  type Repository,
  SIGNED_IN,
  triggerOf,
} from "./common.js";
import { ALL_ROOTS, HEADING, mainJobs, MERGE_REQUEST, MERGED, ON_MAIN, SCHEDULED } from "./main-pipeline.js";
import { FETCH, STEP_CHILD_FILE, WRITE_DRIFT } from "./step-pipeline.js";

const NO_COMMIT = "none";

/** Not PLAT_COMMIT: a parent's variable would override that of its children. */
const GIVEN = "PLAT_GIVEN_COMMIT";
const STARTED = { if: `${ON_MAIN} && $${GIVEN} != "${NO_COMMIT}"` };

const STAGES = ["check", "preflight", "chain", "drift", "finish", "portal"];

/** Whom a repository's jobs act as, where a monorepo's are the chain. */
function standInOf(steps: readonly RepositoryStep[]): StandIn | undefined {
  if (steps.includes("landing-zone")) return undefined;
  return steps.length > 0 ? "step" : "catalog";
}

/** The monorepo's, but that the steps' repositories do the work. */
function catalogJobs(repository: Repository, hasCode: boolean): NamedJob[] {
  const checks = ["plat validate", ...(hasCode ? ["plat typecheck"] : []), "plat pipeline --check"];
  const scripts: Readonly<Record<string, readonly string[]>> = {
    check: checks,
    "check-main": ["plat ci catalog start-leavers", ...checks],
    preflight: ["plat ci catalog follow preflight"],
    "report-failure": ["plat ci catalog report-failure"],
  };
  return mainJobs(repository)
    .filter(([name]) => name !== "leavers" && name !== "drift")
    .filter(([name]) => name !== "write-pipelines" || repository.platform.portal.publish)
    .map(([name, job]) => [name, { ...job, ...(scripts[name] && { script: scripts[name] }) }]);
}

/** For every pipeline but one that the catalog's has started. */
const unlessStarted = ([name, job]: NamedJob): NamedJob => [
  name,
  {
    ...job,
    rules: (job.rules as readonly { readonly if: string }[]).map((rule) => ({
      ...rule,
      if: `${rule.if} && $${GIVEN} == "${NO_COMMIT}"`,
    })),
  },
];

function stepJobs({ catalogDir }: Repository, holdsCatalog: boolean): NamedJob[] {
  const signedIn = (stage: string, rule: object, command: string, more: object = {}): Job => ({
    ...SIGNED_IN,
    stage,
    rules: [rule],
    script: [`plat ci step ${command}`],
    ...more,
  });
  const check: NamedJob = [
    "check",
    {
      ...OFFLINE,
      stage: "check",
      rules: [MERGE_REQUEST],
      variables: { PLAT_CATALOG: { value: fetchedCatalog(catalogDir), expand: false } },
      script: [FETCH, "plat validate", "plat typecheck", "plat pipeline --check"],
    },
  ];
  return [
    ...(holdsCatalog ? [] : [check]),
    unlessStarted(["publish", signedIn("check", MERGED, "publish")]),
    ["start", signedIn("check", STARTED, "start", { artifacts: generatedFiles })],
    [WRITE_DRIFT[0], { ...WRITE_DRIFT[1], rules: [SCHEDULED] }],
    // Not followed: a child with nothing to do counts as skipped, and any other reports its own failure.
    ["run", { stage: "chain", rules: [STARTED], ...triggerOf("start", STEP_CHILD_FILE, { follows: false }) }],
    ["drift", { stage: "drift", rules: [SCHEDULED], ...triggerOf(WRITE_DRIFT[0], DRIFT_FILE) }],
    ["report-start-failure", signedIn("finish", { ...STARTED, when: "on_failure" }, "report-failure")],
  ];
}

const COMMIT_INPUT = {
  description: "The catalog's commit. The catalog's pipeline gives it.",
  default: NO_COMMIT,
  regex: `^(${NO_COMMIT}|[0-9a-f]{40})$`,
};

/** Pipeline variables are off in these repositories, so all that a pipeline can be told is an input. */
export function splitPipeline(
  given: Repository,
  holdsCatalog: boolean,
  steps: readonly RepositoryStep[],
): string {
  const holdsSteps = steps.length > 0;
  const repository = { ...given, hasOwnPlat: holdsSteps };
  const ofCatalog = holdsCatalog ? catalogJobs(repository, holdsSteps) : [];
  const jobs = holdsSteps
    ? [...ofCatalog.map(unlessStarted), ...stepJobs(repository, holdsCatalog)]
    : ofCatalog;
  const standIn = standInOf(steps);
  const { value, ...all } = ALL_ROOTS;
  return pipelineYaml(
    repository,
    HEADING,
    jobs.toSorted(([, a], [, b]) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage)),
    {
      inputs: {
        ...(holdsCatalog && { all: { ...all, default: value } }),
        ...(holdsSteps && { commit: COMMIT_INPUT }),
      },
      // A merge must not cancel a pipeline for which the catalog's is waiting.
      workflow: { ...(holdsSteps && NEVER_SUPERSEDED), rules: [MERGE_REQUEST, { if: ON_MAIN }] },
      variables: {
        ...(holdsCatalog && { PLAT_ALL: "$[[ inputs.all ]]" }),
        ...(holdsSteps && { [GIVEN]: "$[[ inputs.commit ]]" }),
        ...(standIn && { PLAT_STAND_IN: standIn }),
      },
    },
  );
}
