import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { parse, stringify } from "yaml";
import { packagePath } from "../../model/package-files.js";
import { plat } from "./cli.js";
import { scratchDir } from "./scratch.js";
import { pathOfRunner, runnerEnv } from "./runner-machine.js";
import type { TestSandbox } from "./sandbox.js";

const PLATFORM = "/projects/acme%2Fplatform";

/** The body of a call to GitLab's API that must pass. */
export async function called(sandbox: TestSandbox, method: string, path: string, body?: object, as?: string) {
  const reply = await sandbox.gitlab(method, path, { body, as });
  if (reply.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(reply.body)}`);
  return reply.body;
}

/** A merge request of the platform's project, as GitLab knows it: opened, and merged unless told otherwise. */
export async function platformMergeRequest(sandbox: TestSandbox, { merged = true } = {}) {
  const { id: sha } = await called(sandbox, "POST", `${PLATFORM}/repository/commits`, {
    branch: "change",
    start_branch: "main",
    commit_message: "Change the catalog",
    actions: [{ action: "create", file_path: "change", content: "" }],
  });
  const request = { source_branch: "change", target_branch: "main", title: "Change the catalog" };
  const { iid, project_id } = await called(sandbox, "POST", `${PLATFORM}/merge_requests`, request);
  const path = `${PLATFORM}/merge_requests/${iid}`;
  return {
    iid: String(iid),
    variables: {
      CI_SERVER_URL: sandbox.company.gitlab.url,
      CI_PROJECT_ID: String(project_id),
      CI_COMMIT_SHA: merged ? (await called(sandbox, "PUT", `${path}/merge`)).merge_commit_sha : sha,
    },
    notes: async (): Promise<string[]> =>
      (await called(sandbox, "GET", `${path}/notes`)).map(({ body }) => body),
  };
}

/** A company's own repository, with nothing but its catalog and what `plat pipeline` writes, under gitlab-ci-local. */
export async function platformRepository(sandbox: TestSandbox, catalog: string) {
  const cwd = scratchDir();
  const home = scratchDir();
  const git = execa({ cwd });
  await git`git init -q -b main`;
  await git`git remote add origin https://gitlab.example.com/acme/platform.git`;
  writeFileSync(join(cwd, ".gitignore"), ".plat\n.gitlab-ci-local\n");

  async function commit() {
    cpSync(catalog, join(cwd, "catalog"), { recursive: true });
    expect(await plat(["pipeline"], { cwd })).toMatchObject({ exitCode: 0 });
    await git`git add -A`;
    await git`git -c user.name=Plat -c user.email=plat@example.com commit -qm change`;
    await git`git update-ref refs/remotes/origin/main HEAD`;
    await git`git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main`;
    return (await git`git rev-parse HEAD`).stdout;
  }

  // gitlab-ci-local issues no ID tokens, so this hands out each job's.
  const PATH = await pathOfRunner(
    home,
    `echo "$CI_JOB_NAME" >> "${home}/started"
     token="${home}/token-$CI_JOB_NAME"
     if [ -f "$token" ]; then export PLAT_ID_TOKEN="$(cat "$token")"; fi`,
  );

  async function issueIdTokens(file: string, source: string) {
    const pipeline = parse(readFileSync(join(cwd, file), "utf8"));
    for (const [name, job] of Object.entries<any>(pipeline)) {
      const audience = pipeline[job.extends]?.id_tokens?.PLAT_ID_TOKEN.aud;
      if (!audience) continue;
      const token = await sandbox.idToken({ source, audience, environment: job.environment?.name });
      writeFileSync(join(home, `token-${name}`), token);
    }
  }

  /** Gives the output, and the jobs that got as far as running Plat. */
  async function run(variables: Record<string, string>, ...flags: string[]) {
    const onMain = variables.CI_PIPELINE_SOURCE !== "merge_request_event";
    const settings = (await called(sandbox, "GET", `${PLATFORM}/variables`)).filter(
      (one) => onMain || !one.protected,
    );
    const global = { ...Object.fromEntries(settings.map(({ key, value }) => [key, value])), ...variables };
    mkdirSync(join(home, ".gitlab-ci-local"), { recursive: true });
    writeFileSync(join(home, ".gitlab-ci-local", "variables.yml"), stringify({ global }));
    writeFileSync(join(home, "started"), "");
    await issueIdTokens(".gitlab-ci.yml", "push");
    for (const file of readdirSync(join(cwd, ".plat", "pipelines")).filter((name) => !name.startsWith(".")))
      if (file.endsWith(".yml")) await issueIdTokens(join(".plat", "pipelines", file), "parent_pipeline");
    const { all, exitCode } = await execa(
      packagePath("node_modules", ".bin", "gitlab-ci-local"),
      ["--force-shell-executor", "--shell-isolation", "--concurrency=2", "--home", home, ...flags],
      {
        cwd,
        all: true,
        reject: false,
        extendEnv: false,
        env: { ...runnerEnv(sandbox), PATH },
      } as const,
    );
    const started = [...new Set(readFileSync(join(home, "started"), "utf8").split("\n").filter(Boolean))];
    return { output: all, exitCode, started };
  }

  return { cwd, commit, run };
}
