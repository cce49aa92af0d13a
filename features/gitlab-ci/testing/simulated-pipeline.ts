import type { DesiredState } from "../../../core/desired-state.js";
import { groupBy } from "../../../core/group-by.js";
import { targetOf } from "../../../engine/chain/resolve.js";
import { runInStep } from "../../../engine/chain/run-step.js";
import { readRecords } from "../../../engine/chain/unreadable.js";
import type { Engine } from "../../../engine/engine.js";
import type { Fate, Simulation } from "../../../test/model/simulation.js";
import { finishRun, stopRun } from "../chain/closing.js";
import { jobContext } from "../chain/job-context.js";
import { requireLaunched } from "../chain/launch.js";
import { planLeavers, runLeaversJob } from "../chain/leavers.js";
import { acceptRun, approveRun, planRun } from "../chain/opening.js";
import { runRootJob } from "../chain/root-job.js";
import { hasErrors, type Run } from "../chain/run.js";
import type { StartPipeline } from "../chain/workload-run.js";

let count = 0;

/** A pipeline on a new commit. Every job is a process of its own on the simulation. */
export function simulatedPipeline(
  simulation: Simulation,
  desired: DesiredState,
  changes: Partial<Engine> = {},
) {
  const pipeline = String(++count);
  const commit = {
    sha: `${pipeline}-commit`,
    committedAt: new Date(count * 1000).toISOString(),
    ancestors: [],
  };
  const shown: Run[] = [];
  const job = (name: string, fate?: Fate) =>
    jobContext(
      { ...simulation.engine(desired, fate), commit, ...changes },
      desired,
      {
        pipeline,
        pipelineUrl: `https://ci.example.com/${pipeline}`,
        url: `https://ci.example.com/${name}`,
        user: "ada",
      },
      async (run) => {
        if (fate?.pace !== undefined) await simulation.time.wait((fate.pace * 137) % 500);
        shown.push(run);
      },
    );

  const deploy: StartPipeline = async (_engine, _desired, root) => {
    const engine = { ...simulation.engine(desired), codeVersion: "the team's own pin" };
    await readRecords(engine, desired);
    const { problems } = await runInStep(engine, "launch", targetOf(desired, root), true);
    if (problems[0]) throw new Error(problems[0].message);
    return "https://ci.example.com/product";
  };

  const self = {
    commit,
    shown,
    findLeavers: () => planLeavers(job("check-main")),
    removeLeavers: (root: string, fate?: Fate) => runLeaversJob(job(`leavers:${root}`, fate), root),
    /** What a merge starts at once, whatever is ahead in the queue. */
    async leavers() {
      return Promise.all((await self.findLeavers()).map(({ root }) => self.removeLeavers(root)));
    },
    preflight: (all = false) => planRun(job("preflight"), all),
    approve: (environment: string) => approveRun(job("approve"), environment),
    accept: () => acceptRun(job("accept")),
    run: (name: string, fate?: Fate, start = deploy) => runRootJob(job(name, fate), name, start),
    finish: () => finishRun(job("finish")),
    reportFailure: () => stopRun(job("report-failure")),
    async open(all = false) {
      const run = await self.preflight(all);
      for (const { root } of run.leavers ?? []) await self.removeLeavers(root);
      for (const { environment } of run.approvals) await self.approve(environment);
      return self.accept();
    },
    /** Stage by stage, as GitLab would. Says whether all passed. */
    async runJobs(jobs: Run["jobs"], fateOf: (name: string) => Fate | undefined = () => undefined) {
      const stages = [...groupBy(jobs, ({ stage }) => stage).values()];
      const lastToFail = stages.findLast(([{ mayFail }]) => mayFail);
      for (const stage of stages) {
        const ends = await Promise.all(stage.map(({ name }) => self.run(name, fateOf(name))));
        if (ends.some(hasErrors) && !stage[0].mayFail) return false;
        if (stage === lastToFail && (await requireLaunched(job("launched")).catch(() => "failed")))
          return false;
      }
      return true;
    },
    async whole(fateOf?: (name: string) => Fate | undefined) {
      const { jobs } = await self.open();
      await ((await self.runJobs(jobs, fateOf))
        ? self.finish().catch(() => undefined)
        : self.reportFailure());
      return shown.at(-1)!;
    },
  };
  return self;
}
