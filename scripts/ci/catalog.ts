import { renderProblems } from "../../core/text/problems.js";
import type { JobContext } from "../../features/gitlab-ci/chain/job-context.js";
import { progressNote } from "../../features/gitlab-ci/note/progress-note.js";
import { PREFLIGHT } from "../../features/gitlab-ci/split/batches.js";
import { type CatalogJob, follow, giveUp, startLeavers } from "../../features/gitlab-ci/split/follow.js";
import { trigger } from "../../features/gitlab-ci/split/trigger.js";
import { GENERATED_DIR } from "../../features/gitlab-ci/yaml/common.js";
import { catalogChain } from "../../features/gitlab-ci/yaml/step-pipeline.js";
import { repositoryOfJob } from "../../model/names/gitlab.js";
import type { Problem } from "../../model/problem.js";
import { bareCommand, printResult } from "../cli/command.js";
import { checkoutOf, writeFiles } from "../cli/pipeline-files.js";
import {
  jobCommand,
  openForLeavers,
  openJob,
  openOrReport,
  planInWords,
  postNote,
  repositoryOf,
  warningOfRefusal,
  writePortal,
} from "./job.js";
import { plainHttp } from "./step-session.js";

function asCatalogJob(context: JobContext): CatalogJob {
  const { env } = process;
  const { engine, desired, pipeline } = context;
  const commit = engine.commit?.sha ?? "";
  // Never the catalog's own word for it, to which an edit could send the triggers.
  const url = env.CI_SERVER_URL ?? desired.catalog.platform.gitlab.url;
  return {
    ...context,
    repository: repositoryOfJob(env) ?? "",
    request: { pipeline, job: env.CI_JOB_ID ?? "", commit, all: env.PLAT_ALL === "true" },
    start: (path) => trigger(plainHttp(), url, path, commit),
  };
}

const leavers = jobCommand(
  "catalog start-leavers",
  "start the repositories that take the leavers' access away",
).action(async (options) => {
  const problems: Problem[] = [];
  const pipelines = await warningOfRefusal(
    startLeavers(asCatalogJob(await openForLeavers(options))),
    problems,
  );
  printResult(options.format, { problems, pipelines }, () => [
    renderProblems(problems, options.catalog),
    pipelines.map((link) => `Leavers are removed in ${link}`).join("\n") || "Nobody is removed.",
  ]);
});

const following = jobCommand(
  "catalog follow",
  "start a step in its repository, and wait for it",
  "operations",
)
  .argument("<step>", "preflight, or a job that it planned")
  .action(async (name, options) => {
    const context = await openJob(options);
    const run = await follow(asCatalogJob(context), name);
    const { leavers, approvals, jobs } = run;
    if (name !== PREFLIGHT.name)
      return printResult(options.format, { step: name }, () => `${name} has passed.`);
    writeFiles(GENERATED_DIR, catalogChain(repositoryOf(options, context), context.pipeline, run));
    writePortal(options, context, { publishes: !run.isAccepted });
    const problems = run.preflight.problems ?? [];
    printResult(options.format, { problems, leavers, approvals, jobs }, () => [
      renderProblems(problems, options.catalog),
      planInWords(run),
    ]);
  });

const reportFailure = jobCommand(
  "catalog report-failure",
  "end the note with what failed, and give up the lock",
).action(async (options) => {
  const context = await openOrReport(options);
  if (context) {
    const source = { catalog: context.desired.catalog, catalogDir: checkoutOf(options.catalog).catalogDir };
    await postNote(progressNote(await giveUp(context), source));
  }
  printResult(options.format, {}, () => "The chain has stopped.");
});

export const command = bareCommand(
  "catalog",
  "the jobs of a repository that holds the catalog, and starts the steps",
  "plat ci catalog follow preflight",
);
for (const each of [leavers, following, reportFailure]) command.addCommand(each);
