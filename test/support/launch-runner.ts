// The pipelines that the platform starts in a product's repository, run without gitlab-ci-local.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execa } from "execa";
import { PLAT } from "./cli.js";
import { called } from "./gitlab-runner.js";
import { runnerEnv } from "./runner-machine.js";
import type { TestSandbox } from "./sandbox.js";
import { scratchDir } from "./scratch.js";

async function runLaunchJob(sandbox: TestSandbox, project: string, pipeline: number) {
  const at = `/projects/${encodeURIComponent(project)}`;
  const cwd = scratchDir();
  for (const { type, path } of await called(
    sandbox,
    "GET",
    `${at}/repository/tree?recursive=true&per_page=100`,
  )) {
    if (type !== "blob") continue;
    const { content } = await called(
      sandbox,
      "GET",
      `${at}/repository/files/${encodeURIComponent(path)}?ref=main`,
    );
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), Buffer.from(content, "base64"));
  }
  const given = await called(sandbox, "GET", `${at}/pipelines/${pipeline}/variables`);
  const variables = Object.fromEntries(given.map(({ key, value }) => [key, value]));
  const { PLAT_ENVIRONMENT: environment, PLAT_ACTION: action } = variables;
  const PLAT_ID_TOKEN = await sandbox.idToken({ project, environment, source: "api" });
  const { all, exitCode } = await execa(
    process.execPath,
    [PLAT, "deploy", "--env", environment, action === "launch" ? "--last" : "--vacate"],
    {
      cwd,
      all: true,
      reject: false,
      extendEnv: false,
      env: { ...runnerEnv(sandbox), ...variables, PLAT_ID_TOKEN },
    },
  );
  const status = exitCode === 0 ? "success" : "failed";
  const body = { status, jobs: [{ name: action, status, trace: all }] };
  await sandbox.call("PUT", `${sandbox.company.gitlab.url}/-/sandbox${at}/pipelines/${pipeline}`, { body });
  return `${action} ${environment}: ${exitCode === 0 ? status : all}`;
}

/** Plays the runner of a product's pipelines until the work ends, and gives what it ran. */
export async function runProductPipelines(sandbox: TestSandbox, project: string, until: Promise<unknown>) {
  let isOver = false;
  void until.finally(() => (isOver = true));
  const ran: string[] = [];
  while (!isOver) {
    const { body } = await sandbox.gitlab(
      "GET",
      `/projects/${encodeURIComponent(project)}/pipelines?status=pending`,
    );
    if (body[0]) ran.push(await runLaunchJob(sandbox, project, body[0].id));
    else await delay(2000);
  }
  return ran;
}
