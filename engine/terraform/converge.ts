import type { Outputs } from "../../core/record-changes.js";
import { isError, PlatError, type Problem } from "../../model/problem.js";
import type { RootAccess } from "../auth/root-access.js";
import { withRootRetry } from "../chain/root-retry.js";
import type { Engine } from "../engine.js";
import type { ChangeCounts } from "../events.js";
import { type CrossCheck, crossCheckedPlan, stopError } from "./cross-check.js";
import { foundAfterFailure, foundBeforeApply, type Import, withImports } from "./existing-grants.js";
import { countChanges, type Plan, type ResourceChange } from "./plan.js";
import { RetryCleanup } from "./retry-cleanup.js";
import type { TargetedPlan } from "./targeted-plan.js";
import type { TerraformJob, Workspace } from "./terraform.js";
import { type JudgeContext, stops, type Verdict } from "./verdicts.js";

export interface Converged {
  readonly changes: readonly ResourceChange[];
  readonly outputs: Outputs;
}

export interface ConvergeOptions {
  readonly job: TerraformJob;
  readonly guard: (changes: readonly ResourceChange[]) => readonly Problem[];
  readonly crossCheck?: JudgeContext &
    Pick<CrossCheck, "readState" | "recordSet"> & {
      /** Called before anything is done about resources that were deleted outside Plat. */
      note(verdicts: readonly Verdict[]): Promise<void>;
    };
  /** Called once, when the guard has passed a plan that is about to be applied. */
  readonly beforeApply?: (changes: readonly ResourceChange[]) => Promise<void>;
  /** Whether the root once left this resource in place. If it is still there, it is imported and not made. */
  readonly comesBack?: (address: string) => boolean;
  /** The record has the outputs already, unless the plan changes something. */
  readonly knowsOutputs: boolean;
  /** Is planned first, and spares the plan of the whole root if its changes stand alone. */
  readonly targeted?: TargetedPlan;
  /** Told of the first plan that the guard passes. */
  readonly onPlanned?: (counts: ChangeCounts) => void;
}

type Attempt<T> = (plan: Plan, workspace: Workspace, access: RootAccess) => Promise<T>;

/** The plan would create what exists already, and another plan can import that. */
class ExistAlready extends Error {
  constructor(readonly imports: readonly Import[]) {
    super();
  }
}

/** Plans a job and hands the plan on; all of it again while the fault may pass. */
async function withPlan<T>(
  engine: Engine,
  { job, crossCheck }: Pick<ConvergeOptions, "job" | "crossCheck">,
  cleanup: RetryCleanup,
  attempt: Attempt<T>,
): Promise<T> {
  const { root } = job;
  const workspace = await engine.terraform.open({
    ...job,
    onProgress: (message) => engine.emit({ type: "root-progress", root: root.name, message }),
  });

  async function checkedPlan(access: RootAccess): Promise<Plan> {
    if (!crossCheck) return cleanup.plan(workspace, access);
    const { plan, verdicts } = await crossCheckedPlan({
      ...crossCheck,
      root,
      access,
      targets: job.targets,
      plan: () => cleanup.plan(workspace, access),
      async drop(gone) {
        await crossCheck.note(gone);
        await workspace.run(access, ["state", "rm", ...gone.map(({ instance }) => instance.address)]);
      },
    });
    if (!plan || verdicts.some(stops)) throw stopError(verdicts);
    await crossCheck.note(verdicts);
    return plan;
  }

  try {
    return await withRootRetry(engine, root.name, async (isRetry) => {
      const access = await engine.access(root, "apply", isRetry);
      await cleanup.clearState(engine, job, workspace, access);
      try {
        return await attempt(await checkedPlan(access), workspace, access);
      } catch (thrown) {
        if (!(thrown instanceof ExistAlready)) cleanup.note(thrown);
        // At once, since there may be no further try; and with a new token, since an expired one is the usual cause.
        await cleanup.clearState(
          engine,
          job,
          workspace,
          await engine.access(root, "apply", true).catch(() => access),
        );
        throw thrown;
      }
    });
  } finally {
    await workspace.dispose();
  }
}

/** Plans, checks the saved plan, and applies that very plan. */
export async function converge(
  engine: Engine,
  { job, guard, crossCheck, beforeApply, comesBack, knowsOutputs, targeted, onPlanned }: ConvergeOptions,
): Promise<Converged> {
  let first: Plan | undefined;
  let isPrepared = false;
  const imports: Import[] = [];
  const cleanup = new RetryCleanup(engine.resourceTypes, job.root.name);
  const importUntried = (found: readonly Import[]): void => {
    const untried = found.filter(({ to }) => !imports.some((tried) => tried.to === to));
    if (untried.length > 0) throw new ExistAlready(untried);
  };
  const applyChecked: Attempt<Plan> = async (plan, workspace, access) => {
    const objections = guard(plan.changes);
    if (objections.some(isError)) throw new PlatError(objections.filter(isError));
    if (!first) {
      for (const problem of objections) engine.emit({ type: "problem", problem });
      engine.emit({ type: "root-planned", root: job.root.name, ...countChanges(plan.changes) });
      onPlanned?.(countChanges(plan.changes));
    }
    first ??= plan;
    if (!plan.needsApply) return first;
    if (!isPrepared) {
      importUntried(
        await foundBeforeApply(plan.changes, engine.resourceTypes, { ...job, access }, comesBack),
      );
      await beforeApply?.(plan.changes);
    }
    isPrepared = true;
    const isSlow = plan.changes.some(({ type }) => engine.resourceTypes(type)?.slow);
    try {
      await (isSlow ? access.renewing((lasting) => workspace.apply(lasting)) : workspace.apply(access));
    } catch (thrown) {
      cleanup.noteFailedApply(thrown);
      importUntried(await foundAfterFailure(thrown, plan.changes, engine.resourceTypes, { ...job, access }));
      throw thrown;
    }
    return first;
  };

  const applyAndRead: Attempt<Converged> = async (plan, workspace, access) => {
    const { changes, needsApply } = await applyChecked(plan, workspace, access);
    return { changes, outputs: knowsOutputs && !needsApply ? {} : await workspace.outputs(access) };
  };
  function applyTargeted({ standsAlone, ...part }: TargetedPlan): Promise<Converged | undefined> {
    return withPlan(
      engine,
      { job: { ...job, ...part }, crossCheck },
      cleanup,
      async (plan, workspace, access) =>
        standsAlone(plan.changes) ? applyAndRead(plan, workspace, access) : undefined,
    );
  }
  for (;;) {
    try {
      // An import is no part of a slice.
      const applied = targeted && imports.length === 0 ? await applyTargeted(targeted) : undefined;
      return (
        applied ??
        (await withPlan(engine, { job: withImports(job, imports), crossCheck }, cleanup, applyAndRead))
      );
    } catch (thrown) {
      if (!(thrown instanceof ExistAlready)) throw thrown;
      imports.push(...thrown.imports);
    }
  }
}
