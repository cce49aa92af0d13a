import { renderProblems } from "../core/text/problems.js";
import { table } from "../core/text/table.js";
import { finishChain } from "../engine/chain/phases.js";
import { finishRun, stopRun } from "../features/gitlab-ci/chain/closing.js";
import { runsTerraform } from "../features/gitlab-ci/chain/jobs.js";
import { requireLaunched } from "../features/gitlab-ci/chain/launch.js";
import { planLeavers, runLeaversJob } from "../features/gitlab-ci/chain/leavers.js";
import { acceptRun, approveRun, planRun } from "../features/gitlab-ci/chain/opening.js";
import { runRootJob } from "../features/gitlab-ci/chain/root-job.js";
import { startInGitlab } from "../features/gitlab-ci/chain/workload-run.js";
import type { Problem } from "../model/problem.js";
import {
  jobCommand,
  openForLeavers,
  openJob,
  openOrReport,
  planInWords,
  warningOfRefusal,
  writeChain,
  writeLeavers,
  writePortal,
} from "./ci/job.js";
import { bareCommand, printResult } from "./cli/command.js";
import type { Commands } from "./cli/commands.js";
import { runReported } from "./cli/run.js";

const findLeavers = jobCommand(
  "find-leavers",
  "write the pipeline that takes the leavers' access away",
).action(async (options) => {
  const context = await openForLeavers(options);
  const problems: Problem[] = [];
  const leavers = await warningOfRefusal(planLeavers(context), problems);
  writeLeavers(options, context, leavers);
  const lines = leavers.flatMap(({ root, removals }) => removals.map((removal) => [root, removal]));
  printResult(options.format, { problems, leavers }, () =>
    `${renderProblems(problems, options.catalog)}\n${table(lines) || "Nobody is removed."}`.trim(),
  );
});

const removeLeavers = jobCommand("remove-leavers", "take away what one root gives the leavers", "groups")
  .argument("<root>")
  .action((root, options) =>
    runReported(options, async (emit) => {
      const context = await openJob(options, { emit, onlyRemoves: true });
      const { problems = [], results = [] } = await runLeaversJob(context, root);
      return finishChain(context.engine.emit, { problems, roots: results });
    }),
  );

const preflight = jobCommand(
  "preflight",
  "check the catalog against the records, and write this chain's pipeline",
).action(async (options) => {
  const context = await openJob(options);
  const run = await planRun(context, process.env.PLAT_ALL === "true");
  writeChain(options, context, run);
  const { leavers, approvals, jobs } = run;
  // An approval may take days. Any other chain is shown once it has ended.
  writePortal(options, context, { publishes: approvals.length > 0 });
  const problems = context.warnings;
  printResult(options.format, { problems, leavers, approvals, jobs }, () =>
    `${renderProblems(problems, options.catalog)}\n${planInWords(run)}`.trim(),
  );
});

const approve = jobCommand("approve", "note that an environment's approvers have agreed", "production")
  .argument("<env>")
  .action(async (environment, options) => {
    await approveRun(await openJob(options), environment);
    printResult(options.format, { environment }, () => `The change to ${environment} is approved.`);
  });

const accept = jobCommand("accept", "take the chain's lock for this pipeline, and accept its commit").action(
  async (options) => {
    const context = await openJob(options);
    const run = await acceptRun(context);
    writeChain(options, context, run);
    printResult(options.format, { commit: run.commit }, () => `Accepted ${run.commit}.`);
  },
);

const run = jobCommand(
  "run",
  "apply one root, or have products' pipelines run their workloads",
  "landing-zone:groups",
)
  .argument("<job>", "a job that preflight planned")
  .action((name, options) =>
    runReported(options, async (emit) => {
      const context = await openJob(options, { emit, runsTerraform: runsTerraform(name) });
      const { problems = [], results = [] } = await runRootJob(context, name, startInGitlab);
      if (context.stepPipeline !== undefined) await (await import("./ci/step.js")).goOnIfMended(context);
      return finishChain(context.engine.emit, { problems, roots: results });
    }),
  );

const launched = jobCommand("launched", "stop the chain unless every product's launch has passed").action(
  async (options) => {
    await requireLaunched(await openJob(options));
    printResult(options.format, {}, () => "Every launch has passed.");
  },
);

const finish = jobCommand("finish", "release the lock, and end the note with what the products have").action(
  async (options) => {
    const problems = await finishRun(await openJob(options));
    printResult(options.format, { problems }, () =>
      `${renderProblems(problems, options.catalog)}\nThe chain is done.`.trim(),
    );
  },
);

const reportFailure = jobCommand(
  "report-failure",
  "end the note with what failed, and give up the lock",
).action(async (options) => {
  const context = await openOrReport(options);
  if (context) await stopRun(context);
  printResult(options.format, {}, () => "The chain has stopped.");
});

const portal = jobCommand(
  "portal",
  "write the portal for GitLab Pages, if those are behind GitLab's sign-in",
).action(async (options) => (await import("./ci/portal.js")).publishPortal(options));

export const command = bareCommand(
  "ci",
  "what the jobs of the platform's pipelines run",
  "plat ci preflight",
);
for (const each of [
  findLeavers,
  removeLeavers,
  preflight,
  approve,
  accept,
  run,
  launched,
  finish,
  reportFailure,
  portal,
])
  command.addCommand(each);

export const subcommands: Commands = {
  catalog: () => import("./ci/catalog.js"),
  step: () => import("./ci/step.js"),
};
