import { appendFileSync } from "node:fs";
import { shellLine } from "../../core/text/shell.js";
import { rootName } from "../../model/names/roots.js";
import { isError, messageOf, type Problem } from "../../model/problem.js";
import type { LivePlatform } from "../support/platform.js";
import { carryOut } from "./vendor-commands.js";

const MOST_ROUNDS = 40;
const APPROVED = ["--approve", "production"];

interface Drifted {
  readonly name: string;
  readonly outcome: string;
  readonly changes: readonly { address: string; action: string; problem?: Problem }[];
}

interface Result {
  readonly problems: readonly Problem[];
  readonly roots: readonly Drifted[];
}

export const lineOf = ({ code, root, message }: Problem) => `${code} in ${root}: ${message}`;

/** What drift has found that no apply undoes. */
const stopsIn = (roots: readonly Drifted[]) =>
  roots.flatMap(({ changes = [] }) => changes.flatMap(({ problem }) => problem ?? [])).filter(isError);

/** Repairs of one root become one, since `--accept` can be repeated. */
function commandsOf(problems: readonly Problem[]): string[][] {
  const commands = new Map<string, Set<string>>();
  for (const { command } of problems.filter(isError)) {
    if (!command) continue;
    const accepted = command.filter((_, index) => command[index - 1] === "--accept");
    const rest = JSON.stringify(command.filter((word) => word !== "--accept" && !accepted.includes(word)));
    commands.set(rest, new Set([...(commands.get(rest) ?? []), ...accepted]));
  }
  return [...commands].map(([rest, accepted]) => [
    ...JSON.parse(rest),
    ...[...accepted].flatMap((subject) => ["--accept", subject]),
  ]);
}

/** Somebody who knows nothing but what Plat tells them, and does nothing but its problems' commands. */
export class Operator {
  /** Every problem that they were shown. */
  readonly seen: Problem[] = [];
  /** `ROOT SUBJECT` of each `--accept` that they gave. */
  readonly accepted = new Set<string>();
  /** `ROOT ADDRESS` of each change that drift showed them. */
  readonly drifted = new Set<string>();
  /** `ROOT ADDRESS` of each resource that a repair told them was deleted. */
  readonly foundGone = new Set<string>();
  readonly rootsRun = new Set<string>();
  private readonly carriedOut = new Set<string>();

  constructor(
    private readonly platform: LivePlatform,
    /** A file for what they do and are told. */
    private readonly log?: string,
  ) {}

  /** One command, whose output is a JSON result or ends in one. */
  async plat(args: readonly string[], fail: string[] = []): Promise<Result> {
    const startedAt = Date.now();
    const { stdout, stderr, exitCode } = await this.platform.run(["plat", ...args, "--format", "json"], {
      fail,
      env: { PLAT_RETRIES: "0" },
    });
    if (!stdout) throw new Error(`plat ${args.join(" ")} printed no result: ${stderr}`);
    const hasEvents = stdout.startsWith('{"type"');
    const lines = hasEvents ? stdout.split("\n").map((line) => JSON.parse(line)) : [JSON.parse(stdout)];
    const { roots = [], findings = [], problems: told, root } = lines.at(-1);
    const problems: Problem[] = [
      ...told.map((problem: Problem) => ({ root, ...problem })),
      ...stopsIn(roots),
    ];
    this.seen.push(...problems);
    for (const { type, root: name } of lines) if (type === "root-planned") this.rootsRun.add(name);
    for (const { name, changes = [] } of roots)
      for (const { address } of changes) this.drifted.add(`${name} ${address}`);
    for (const { code, subject } of findings)
      if (code === "resource-gone") this.foundGone.add(`${root} ${subject}`);
    this.note([
      `$ plat ${args.join(" ")}: exit ${exitCode} after ${Math.round((Date.now() - startedAt) / 1000)} s`,
      ...roots
        .filter(({ outcome }) => !/skipped|not-run|clean/.test(outcome))
        .map(({ name, outcome, changes = [] }) => `${name} ${outcome} ${changes.map((one) => one.address)}`),
      ...problems.map((problem) => `${lineOf(problem)} → ${problem.remedy}`),
    ]);
    if (exitCode !== 0 && exitCode !== 2 && !problems.some(isError))
      throw new Error(`plat ${args.join(" ")} exited ${exitCode}, and named no problem: ${stderr}`);
    return { problems, roots };
  }

  /** Without roots, all of the chain's. */
  drift(roots: Iterable<string> = [], fail: string[] = []) {
    return this.plat(["drift", ...[...roots].flatMap((root) => ["--root", root])], fail);
  }

  apply(root: string, fail: string[]) {
    return this.plat(root === rootName.bootstrap ? ["bootstrap"] : ["apply", root, ...APPROVED], fail);
  }

  /** Runs drift until it has no command to give. A root that still fails may wait for an earlier one's apply. */
  async lookAt(roots: readonly string[]) {
    let left = roots;
    await this.until(async () => {
      const { problems, roots: found } = await this.drift(left);
      const mendable = problems.filter((problem) => isError(problem) && problem.command);
      const isUnsettled = (root: Drifted) =>
        problems.some((problem) => isError(problem) && problem.root === root.name) ||
        // What stops it may be another root's.
        stopsIn([root]).length > 0 ||
        // It could not be planned yet.
        (root.outcome === "pending" && root.changes.length === 0);
      left = found.filter(isUnsettled).map(({ name }) => name);
      return mendable;
    });
  }

  async bringToGreen(withBootstrap: boolean) {
    if (withBootstrap) await this.untilItPasses(["bootstrap"]);
    await this.untilItPasses(["chain", ...APPROVED]);
  }

  private untilItPasses(args: readonly string[]) {
    return this.until(async () => (await this.plat(args)).problems.filter(isError));
  }

  /** Tries, follows the commands of the errors, and tries again. It throws at a dead end. */
  private async until(attempt: () => Promise<readonly Problem[]>) {
    const before = new Set<string>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const errors = await attempt();
      if (errors.length === 0) return;
      const said = errors.map(lineOf).sort().join("\n");
      const commands = commandsOf(errors);
      if (commands.length === 0) throw new Error(`a dead end, with no command:\n${said}`);
      if (before.has(said)) throw new Error(`a dead end, whose commands don't help:\n${said}`);
      before.add(said);
      for (const command of commands) await this.follow(command);
    }
    throw new Error(`no end after ${MOST_ROUNDS} rounds`);
  }

  private async follow(command: readonly string[], depth = 0): Promise<void> {
    const [program, ...args] = command;
    if (program !== "plat") {
      // Several roots, or several runs, may have asked for the same.
      if (this.carriedOut.has(shellLine(command))) return;
      this.carriedOut.add(shellLine(command));
      this.note([`$ ${shellLine(command)}`]);
      return carryOut(this.platform.sandbox, command).catch((thrown) => {
        throw new Error(`${shellLine(command)} failed: ${messageOf(thrown)}`);
      });
    }
    for (const subject of args.filter((_, index) => args[index - 1] === "--accept"))
      this.accepted.add(`${args[1]} ${subject}`);
    const further = commandsOf((await this.plat(args)).problems);
    if (depth === MOST_ROUNDS) throw new Error(`no end of commands after ${shellLine(command)}`);
    for (const next of further) {
      // A repair that names itself has to wait for the commands before it.
      if (further.length > 1 || shellLine(next) !== shellLine(command)) await this.follow(next, depth + 1);
    }
  }

  note(lines: readonly string[]) {
    if (this.log) appendFileSync(this.log, `${lines.join("\n    ")}\n`);
  }
}
