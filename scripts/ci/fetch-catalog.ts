import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TransientError } from "../../engine/errors.js";
import type { HttpContext } from "../../engine/http/request.js";
import { withRetry } from "../../engine/http/retry.js";
import { FETCHED_DIR } from "../../model/layout.js";
import {
  CATALOG_TOKEN_VARIABLE,
  MAIN_BRANCH,
  NOTES_TOKEN_VARIABLE,
  repositoryOfJob,
} from "../../model/names/gitlab.js";
import { PlatError } from "../../model/problem.js";
import { type GitlabClient, gitlabClient } from "../../services/gitlab/client.js";
import { git } from "../cli/git.js";
import type { StepRepository } from "../config/step-repository.js";

/** No chain runs a commit that so many others have followed. */
const DEPTH = 1000;
const RENEW =
  "have an admin run plat apply gitlab-groups, which gives each step that token; then retry this job";

export const isInCatalogRepository = ({ catalog }: StepRepository, env: NodeJS.ProcessEnv): boolean =>
  repositoryOfJob(env) === catalog.repository.toLowerCase();

/** The token with which a step reads the catalog's repository and writes its notes. */
export function catalogToken(step: StepRepository, env: NodeJS.ProcessEnv): string | undefined {
  const variable = isInCatalogRepository(step, env) ? NOTES_TOKEN_VARIABLE : CATALOG_TOKEN_VARIABLE;
  return env[variable]?.trim() || undefined;
}

function requiredToken(step: StepRepository, { env }: HttpContext): string {
  const token = catalogToken(step, env);
  if (token) return token;
  const message = `${step.catalog.repository} can't be read, since this job has no ${CATALOG_TOKEN_VARIABLE}`;
  throw new PlatError({ code: "catalog-not-fetched", message, remedy: RENEW });
}

export const catalogClient = (step: StepRepository, http: HttpContext): GitlabClient =>
  gitlabClient({ ...http, url: step.catalog.url, token: requiredToken(step, http) });

async function fetchMain(step: StepRepository, dir: string, http: HttpContext): Promise<void> {
  const { url, repository } = step.catalog;
  // By environment, so that no process list, file or message holds it.
  const count = Number(http.env.GIT_CONFIG_COUNT ?? 0);
  const env = {
    GIT_TERMINAL_PROMPT: "0",
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: "http.extraHeader",
    [`GIT_CONFIG_VALUE_${count}`]: `Authorization: Basic ${btoa(`plat:${requiredToken(step, http)}`)}`,
  };
  const args = [
    // The header must reach no other host.
    ...["-c", "http.followRedirects=false"],
    "fetch",
    "--quiet",
    "--no-tags",
    `--depth=${DEPTH}`,
    `${url}/${repository}.git`,
    `refs/heads/${MAIN_BRANCH}`,
  ];
  await withRetry(http, { on: ["outage"] }, () =>
    git(dir, args, env).catch((thrown: unknown) => {
      const why = String((thrown as { stderr?: string }).stderr ?? thrown).trim();
      const message = `git could not fetch ${repository}: ${why}`;
      // The API has just taken the same token.
      const remedy = "check that the runner reaches GitLab over HTTPS with git, then retry this job";
      throw new TransientError({ code: "catalog-not-fetched", message, remedy }, "outage");
    }),
  );
}

/** Git takes a folder with a HEAD for a repository, and obeys the `config` there, which can name commands to run. */
async function removeHeads(dir: string): Promise<void> {
  const files = (await git(dir, ["ls-files", "-z"])).split("\0");
  for (const file of files.filter((path) => /(^|\/)HEAD$/i.test(path)))
    rmSync(join(dir, file), { force: true });
}

/** Checks out that commit of the catalog's protected main, or its newest. Gives the commit. */
export async function fetchCatalog(step: StepRepository, http: HttpContext, given?: string): Promise<string> {
  const { repository } = step.catalog;
  const refused = (message: string, remedy: string): PlatError =>
    new PlatError({ code: "commit-not-on-main", message, remedy });
  const branch = await catalogClient(step, http).Branches.show(repository, MAIN_BRANCH);
  if (!branch.protected) {
    const message = `${MAIN_BRANCH} of ${repository} is not protected, so anybody may have written it`;
    throw refused(message, "have an admin see what it holds, and run plat apply gitlab-groups");
  }
  const dir = join(step.dir, FETCHED_DIR);
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir, { recursive: true });
  await git(dir, ["init", "--quiet"]);
  await fetchMain(step, dir, http);
  const onMain = (await git(dir, ["rev-list", "--first-parent", "FETCH_HEAD"])).split("\n");
  const commit = given ?? onMain[0]!;
  if (!onMain.includes(commit)) {
    const message = `commit ${commit.slice(0, 40)} is not on the protected ${MAIN_BRANCH} of ${repository}`;
    throw refused(message, `merge it there: the catalog's pipeline then starts this one`);
  }
  // A link could lead to this job's own secrets, which an error would then quote.
  await git(dir, ["-c", "core.symlinks=false", "checkout", "--quiet", "--detach", commit]);
  await removeHeads(dir);
  return commit;
}
