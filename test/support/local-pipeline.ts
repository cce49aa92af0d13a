// One of the sandbox's pipelines under gitlab-ci-local, which reads its file and runs its jobs one at a time.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { parse, stringify } from "yaml";
import { packagePath } from "../../model/package-files.js";
import { called } from "./gitlab-runner.js";
import { pathOfRunner, runnerEnv } from "./runner-machine.js";
import type { TestSandbox } from "./sandbox.js";
import { scratchDir } from "./scratch.js";

const STATE = ".gitlab-ci-local";

type Variables = Record<string, string>;

/** What a bridge hands to its child. */
export interface Inherited {
  text: string;
  variables: Variables;
}

export interface LocalJob {
  name: string;
  stage: string;
  when: string;
  allow_failure: boolean | { exit_codes: number | number[] };
  /** As in the file, with all that it extends. */
  keywords: any;
}

export async function runnerMachine(sandbox: TestSandbox) {
  const home = scratchDir();
  // gitlab-ci-local lets the machine's variables override a job's.
  const own = Object.entries(runnerEnv(sandbox)).filter(([name]) => !/^(CI|GITLAB_USER)_/.test(name));
  return {
    sandbox,
    home,
    env: { ...Object.fromEntries(own), PATH: await pathOfRunner(home) },
  };
}
type Machine = Awaited<ReturnType<typeof runnerMachine>>;

async function refVariables({ sandbox }: Machine, { project_id, ref }: any): Promise<Variables> {
  const at = `/projects/${project_id}`;
  const branch = (name: string) =>
    called(sandbox, "GET", `${at}/repository/branches/${encodeURIComponent(name)}`);
  const iid = /^refs\/merge-requests\/(\d+)/.exec(ref)?.[1];
  if (iid === undefined) {
    const isProtected = (await branch(ref).catch(() => undefined))?.protected ?? false;
    return { CI_COMMIT_BRANCH: ref, CI_COMMIT_REF_NAME: ref, CI_COMMIT_REF_PROTECTED: String(isProtected) };
  }
  const request = await called(sandbox, "GET", `${at}/merge_requests/${iid}`);
  return {
    CI_COMMIT_BRANCH: "",
    CI_COMMIT_REF_NAME: request.source_branch,
    CI_COMMIT_REF_PROTECTED: "false",
    CI_MERGE_REQUEST_IID: iid,
    CI_MERGE_REQUEST_DIFF_BASE_SHA: (await branch(request.target_branch)).commit.id,
  };
}

async function predefinedVariables(machine: Machine, project: any, pipeline: any): Promise<Variables> {
  const { url } = machine.sandbox.company.gitlab;
  const { hostname } = new URL(url);
  const [top, ...below] = project.path_with_namespace.split("/");
  return {
    GITLAB_CI: "true",
    CI_SERVER_URL: url,
    CI_SERVER_HOST: hostname,
    CI_API_V4_URL: `${url}/api/v4`,
    CI_PROJECT_ID: String(project.id),
    CI_PROJECT_PATH: project.path_with_namespace,
    CI_PROJECT_NAMESPACE: project.namespace.full_path,
    CI_PROJECT_URL: project.web_url,
    CI_PAGES_URL: `https://${top}.pages.${hostname}/${below.join("/")}`,
    CI_DEFAULT_BRANCH: project.default_branch,
    CI_PIPELINE_ID: String(pipeline.id),
    CI_PIPELINE_IID: String(pipeline.iid),
    CI_PIPELINE_URL: pipeline.web_url,
    CI_PIPELINE_SOURCE: pipeline.source,
    CI_PIPELINE_CREATED_AT: pipeline.created_at,
    CI_COMMIT_SHA: pipeline.sha,
    ...(await refVariables(machine, pipeline)),
  };
}

/** In gitlab-ci-local's form. Each is for the environments of its scope. */
async function projectVariables({ sandbox }: Machine, project: any, isProtected: boolean) {
  const byKey: Record<string, { type: string; values: Variables }> = {};
  for (const one of await called(sandbox, "GET", `/projects/${project.id}/variables?per_page=100`)) {
    if (one.protected && !isProtected) continue;
    const { values } = (byKey[one.key] ??= {
      type: one.variable_type === "file" ? "file" : "variable",
      values: {},
    });
    values[one.environment_scope] = one.raw ? one.value.replaceAll("$", "$$$$") : one.value;
  }
  return byKey;
}

async function checkOut({ sandbox }: Machine, cwd: string, project: any, sha: string) {
  mkdirSync(cwd);
  const git = execa({ cwd, env: sandbox.env });
  await git`git init -q`;
  await git`git remote add origin ${project.http_url_to_repo}`;
  await git`git fetch -q origin ${sha} +refs/heads/*:refs/remotes/origin/*`;
  await git`git remote set-head origin ${project.default_branch}`;
  await git`git checkout -q --detach ${sha}`;
}

const folderOfJob = (name: string) =>
  name.replace(/[^\w-]+/g, (odd) => Buffer.from(odd).toString("base64url"));

/** `pipeline` is as the sandbox gives it to a runner. It throws if GitLab would refuse the file. */
export async function loadPipeline(machine: Machine, project: any, pipeline: any, inherited?: Inherited) {
  const dir = scratchDir();
  const checkout = join(dir, "checkout");
  const artifacts = join(dir, "artifacts");
  const cache = join(machine.home, `cache-${project.id}`);
  for (const folder of [artifacts, cache]) mkdirSync(folder, { recursive: true });
  await checkOut(machine, checkout, project, pipeline.sha);
  const predefined = await predefinedVariables(machine, project, pipeline);
  const given: Variables =
    inherited?.variables ?? Object.fromEntries(pipeline.variables.map(({ key, value }) => [key, value]));

  /** In a copy of the checkout, with the project's variables as they are now. */
  async function gitlabCiLocal(name: string, text: string, own: Variables, ...flags: string[]) {
    const [cwd, home] = [join(dir, name), join(dir, `${name}-home`)];
    cpSync(checkout, cwd, { recursive: true });
    for (const folder of [cwd, home]) mkdirSync(join(folder, STATE), { recursive: true });
    symlinkSync(artifacts, join(cwd, STATE, "artifacts"));
    symlinkSync(cache, join(cwd, STATE, "cache"));
    const settings = await projectVariables(machine, project, predefined.CI_COMMIT_REF_PROTECTED === "true");
    const global = { ...predefined, ...settings, ...given, ...own };
    writeFileSync(join(home, STATE, "variables.yml"), stringify({ global }));
    writeFileSync(join(home, "inputs.yml"), stringify(pipeline.inputs));
    writeFileSync(join(cwd, STATE, "pipeline.yml"), text);
    const result = await execa(
      packagePath("node_modules", ".bin", "gitlab-ci-local"),
      [
        ...flags,
        ...["--force-shell-executor", "--shell-isolation", "--no-artifacts-to-source", "--home", home],
        ...["--file", join(STATE, "pipeline.yml"), "--inputs-file", join(home, "inputs.yml")],
        `--ignore-predefined-vars=${Object.keys(global).join(",")}`,
      ],
      { cwd, all: true, reject: false, extendEnv: false, env: machine.env } as const,
    );
    return { ...result, cwd };
  }

  const text = inherited?.text ?? readFileSync(join(checkout, ".gitlab-ci.yml"), "utf8");
  const listing = await gitlabCiLocal("listing", text, {}, "--list-json");
  if (listing.exitCode !== 0) throw new Error(`${pipeline.web_url} is invalid: ${listing.all}`);
  const file = parse(readFileSync(join(listing.cwd, STATE, "expanded-gitlab-ci.yml"), "utf8"));
  const jobs: LocalJob[] = JSON.parse(listing.stdout.slice(listing.stdout.search(/^\[/m)))
    .filter(({ when }) => when !== "never")
    .map((job: LocalJob) => ({ ...job, keywords: file[job.name] }));
  const unknown = jobs.find(({ keywords }) => keywords.needs ?? keywords.inherit ?? keywords.parallel);
  if (unknown) throw new Error(`${unknown.name}: this runner knows no needs, inherit or parallel`);

  // The runner has decided that a job runs, and will judge its exit code.
  const scripts = jobs.flatMap(({ name, keywords }) => {
    const { when: _w, rules: _r, allow_failure: _a, extends: _e, ...rest } = keywords;
    return keywords.trigger ? [] : [[name, rest]];
  });
  const runnable = stringify({
    stages: file.stages,
    variables: file.variables,
    ...Object.fromEntries(scripts),
  });

  return {
    stages: file.stages as string[],
    jobs,
    /** `job` is as GitLab's API shows it. */
    async run(job: any) {
      const { id_tokens = {} } = file[job.name];
      const own: Variables = {
        CI_JOB_ID: String(job.id),
        CI_JOB_URL: job.web_url,
        GITLAB_USER_ID: String(job.user.id),
        GITLAB_USER_LOGIN: job.user.username,
      };
      for (const [name, { aud }] of Object.entries<any>(id_tokens))
        own[name] = await machine.sandbox.idToken({ project: project.id, job: job.id, audience: aud });
      const { all, exitCode, cwd } = await gitlabCiLocal(
        `job-${job.id}`,
        runnable,
        own,
        job.name,
        "--no-json-schema-validation",
      );
      if (!process.env.PLAT_KEEP) rmSync(cwd, { recursive: true });
      return { output: all, exitCode: exitCode === 0 ? 0 : Number(/ FAIL (\d+)/.exec(all)?.[1] ?? 1) };
    },
    /** Undefined if no job has left the child's file. The parent's own variables go down, and not those it was given. */
    handDown({ keywords }: LocalJob): Inherited | undefined {
      const [{ artifact, job }] = keywords.trigger.include;
      const path = join(artifacts, folderOfJob(job), artifact);
      if (!existsSync(path)) return undefined;
      const written = Object.entries<any>({ ...file.variables, ...keywords.variables });
      const expanded = (value: unknown) =>
        String(value).replace(/\$(CI_\w+)/g, (_, key) => predefined[key] ?? "");
      return {
        text: readFileSync(path, "utf8"),
        variables: Object.fromEntries(written.map(([key, value]) => [key, expanded(value?.value ?? value)])),
      };
    },
  };
}
export type LocalPipeline = Awaited<ReturnType<typeof loadPipeline>>;
