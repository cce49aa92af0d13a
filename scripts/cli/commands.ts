import type { CommandUnknownOpts } from "commander";

interface CommandModule {
  readonly command: CommandUnknownOpts;
  readonly subcommands?: Commands;
}

export type Commands = Readonly<Record<string, () => Promise<CommandModule>>>;

/** By who uses them. Each is loaded on demand, so that a quick command never pays for cdktf or a cloud client. */
const GROUPS: Readonly<Record<string, Commands>> = {
  "For a product team": {
    new: () => import("../new.js"),
    validate: () => import("../validate.js"),
    preview: () => import("../preview.js"),
    why: () => import("../why.js"),
    status: () => import("../status.js"),
    releases: () => import("../releases.js"),
    secret: () => import("../secret.js"),
    access: () => import("../access.js"),
    render: () => import("../render.js"),
    schema: () => import("../schema.js"),
  },
  "For the platform team": {
    init: () => import("../init.js"),
    doctor: () => import("../doctor.js"),
    bootstrap: () => import("../bootstrap.js"),
    pipeline: () => import("../pipeline.js"),
    chain: () => import("../chain.js"),
    plan: () => import("../plan.js"),
    apply: () => import("../apply.js"),
    repair: () => import("../repair.js"),
    drift: () => import("../drift.js"),
    fleet: () => import("../fleet.js"),
    report: () => import("../report.js"),
    portal: () => import("../portal.js"),
    recut: () => import("../recut.js"),
  },
  "For extending Plat": {
    typecheck: () => import("../typecheck.js"),
    roots: () => import("../roots.js"),
    graph: () => import("../graph.js"),
    synth: () => import("../synth.js"),
    env: () => import("../env.js"),
  },
  "For pipelines": {
    deploy: () => import("../deploy.js"),
    infra: () => import("../infra.js"),
    "registry-login": () => import("../registry-login.js"),
    "test-job": () => import("../test-job.js"),
    ci: () => import("../ci.js"),
  },
  "For trying it out": {
    sandbox: () => import("../sandbox.js"),
    "smoke-test": () => import("../smoke-test.js"),
  },
};

export const COMMANDS: Commands = Object.fromEntries(
  Object.values(GROUPS).flatMap(Object.entries<Commands[string]>),
);

/** Loads the command that a command line's words name, or all of them if they name none. */
async function addCommands(
  parent: CommandUnknownOpts,
  commands: Commands,
  [word = "", ...rest]: readonly string[],
): Promise<void> {
  const isNamed = Object.hasOwn(commands, word) || parent.commands.some((own) => own.name() === word);
  for (const [name, load] of Object.entries(commands)) {
    if (isNamed && name !== word) continue;
    const { command, subcommands = {} } = await load();
    await addCommands(command, subcommands, rest);
    parent.addCommand(command);
  }
}

/** Gives `plat` its commands, each under its group's heading in the help. */
export async function addPlatCommands(program: CommandUnknownOpts, words: readonly string[]): Promise<void> {
  await addCommands(program, COMMANDS, words);
  for (const [heading, commands] of Object.entries(GROUPS)) {
    for (const command of program.commands)
      if (Object.hasOwn(commands, command.name())) command.helpGroup(`${heading}:`);
  }
  program.commandsGroup("Help:").helpCommand(true);
}
