import { existsSync } from "node:fs";
import { appendFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Outputs } from "../../core/record-changes.js";
import { PlatError, type Problem, problemsOf } from "../../model/problem.js";
import { providersMissedIn } from "../../toolchain/index.js";
import type { RootAccess } from "../auth/root-access.js";
import { applyKilled, isRetryable, throwIfAborted, TransientError } from "../errors.js";
import type { Service } from "../service.js";
import { noteBackend } from "./backend-note.js";
import { failureOf, prepareRetry } from "./diagnostics.js";
import { changesIn, countChanges, type Plan } from "./plan.js";
import { planWithoutState } from "./plan-without-state.js";
import { type Finished, type ProcessOptions, runProcess, type UiMessage } from "./process.js";
import { attachesAll } from "./providers.js";
import { PARALLELISM } from "./settings.js";
import { PLAN_FILE, type TerraformJob, type Workspace } from "./terraform.js";

const UNSAVED_STATE = "errored.tfstate";
const HAS_CHANGES = 2;

const valuesOf = (outputs: NonNullable<UiMessage["outputs"]>): Outputs =>
  Object.fromEntries(Object.entries(outputs).map(([name, { value }]) => [name, value])) as Outputs;

function withinLimits<Result>(
  [service, ...others]: readonly Service[],
  access: RootAccess,
  plan: (access: RootAccess) => Promise<Result>,
): Promise<Result> {
  if (!service) return plan(access);
  const next = (variables: RootAccess["env"]): Promise<Result> =>
    withinLimits(others, { ...access, env: { ...access.env, ...variables } }, plan);
  return service.withinLimits?.(access, next) ?? next({});
}

/** A working folder, driven through the Terraform or OpenTofu binary. */
export class CliWorkspace implements Workspace {
  private isInitialised = false;
  private changesPlanned = 0;
  private appliedOutputs?: Outputs;

  constructor(
    private readonly job: TerraformJob,
    private readonly options: ProcessOptions,
    private readonly initFlags: readonly string[],
    private readonly services: readonly Service[],
    private readonly install: (providers: readonly string[]) => Promise<void>,
  ) {}

  async plan(access: RootAccess): Promise<Plan> {
    const args = ["plan", "-json", "-detailed-exitcode", `-out=${PLAN_FILE}`, PARALLELISM, ...this.locking()];
    const targets = (this.job.targets ?? []).map((address) => `-target=${address}`);
    const { exitCode } = await withinLimits(this.limiting(), access, (limited) =>
      this.command(limited, [...args, ...targets], () => undefined),
    );
    if (exitCode !== HAS_CHANGES) return { changes: [], needsApply: false };
    const shown = this.job.slice ? await planWithoutState(this.options.dir) : PLAN_FILE;
    const changes = changesIn(await this.run(access, ["show", "-json", shown]));
    const counts = countChanges(changes);
    this.changesPlanned = counts.create + counts.update + counts.delete;
    return { changes, needsApply: true };
  }

  async apply(access: RootAccess): Promise<void> {
    let done = 0;
    await this.command(access, ["apply", "-json", PARALLELISM, PLAN_FILE], (message) => {
      if (message.outputs) this.appliedOutputs = valuesOf(message.outputs);
      if (message.type !== "apply_complete") return;
      this.job.onProgress?.(`${++done} of ${this.changesPlanned} changes made`);
      const action = message.hook?.action;
      if (action === "create" || action === "update" || action === "delete") this.job.onChanged?.(action);
    });
  }

  async outputs(access: RootAccess): Promise<Outputs> {
    const names = Object.keys(this.job.synthesized.terraform.output ?? {});
    if (names.every((name) => this.appliedOutputs?.[name] !== undefined)) return this.appliedOutputs ?? {};
    return valuesOf(
      JSON.parse(await this.run(access, ["output", "-json"])) as NonNullable<UiMessage["outputs"]>,
    );
  }

  async run(access: RootAccess, args: readonly string[]): Promise<string> {
    return (await this.command(access, args)).stdout;
  }

  async rescueState(access: RootAccess): Promise<void> {
    const file = join(this.options.dir, UNSAVED_STATE);
    if (!existsSync(file)) return;
    // Even a run that was told to stop saves its state. The lock, if it is still there, is the failed apply's own.
    const options = { ...this.options, signal: new AbortController().signal };
    const { exitCode, errors } = await runProcess(
      options,
      ["state", "push", "-lock=false", UNSAVED_STATE],
      access.env,
    );
    if (exitCode === 0) return rm(file);
    const failure = this.failure(access, errors);
    const problem: Problem = {
      ...problemsOf(failure)[0]!,
      code: "state-unsaved",
      remedy: `keep ${file}, which is the only record of what was made, and push it with terraform state push in that folder`,
    };
    // A bucket takes one write of an object a second, and the apply has only just tried its own.
    const isTooSoon = isRetryable(failure) && failure.transient === "rate-limit";
    throw isTooSoon ? new TransientError([problem], "rate-limit") : new PlatError([problem]);
  }

  async dispose(): Promise<void> {
    if (!existsSync(join(this.options.dir, UNSAVED_STATE)))
      await rm(this.options.dir, { recursive: true, force: true });
  }

  private locking(): string[] {
    return this.job.readOnly ? ["-lock=false"] : [];
  }

  private limiting(): Service[] {
    const { root, readOnly } = this.job;
    return this.services.filter(
      (service) => readOnly && service.name in root.providers && !service.otherProvider?.(root),
    );
  }

  private failure({ identity }: RootAccess, errors: Finished["errors"]): PlatError {
    const { name: root, domain } = this.job.root;
    return failureOf(errors, { root, domain, identity, log: this.options.log }, this.services);
  }

  private async init(access: RootAccess): Promise<void> {
    const { slice } = this.job;
    if (
      slice &&
      this.initFlags.length === 0 &&
      attachesAll(slice, this.options.providers ?? [], access.env)
    ) {
      await noteBackend(this.options.dir, slice);
      await appendFile(this.options.log, "# no init is needed\n");
      this.isInitialised = true;
      return;
    }
    const args = ["init", "-no-color", ...this.initFlags, ...this.locking()];
    const run = (): Promise<Finished> => runProcess(this.options, args, access.env, () => undefined);
    let finished = await run();
    const missed = providersMissedIn(finished.errors.map(({ summary }) => summary).join("\n"));
    if (missed.length > 0) finished = await this.install(missed).then(run);
    this.isInitialised = finished.exitCode === 0;
    if (this.isInitialised) return;
    throwIfAborted(this.options.signal);
    throw this.failure(access, finished.errors);
  }

  private async command(
    access: RootAccess,
    args: readonly string[],
    onMessage?: (message: UiMessage) => void,
  ): Promise<Finished> {
    if (!this.isInitialised) await this.init(access);
    const finished = await runProcess(this.options, args, access.env, onMessage);
    if (finished.exitCode === 0 || (args[0] === "plan" && finished.exitCode === HAS_CHANGES)) return finished;
    if (args[0] === "apply" && finished.exitCode === undefined) throw applyKilled(this.job.root.name);
    throwIfAborted(this.options.signal);
    if (args[0] === "apply") await prepareRetry(finished.errors, access, this.services);
    throw this.failure(access, finished.errors);
  }
}
