import { unlessRefused } from "../../engine/http/request.js";
import { isSplit, repositoriesOf, stepsIn } from "../../model/layout.js";
import { isGitlabCom, isTokenBot } from "../../model/names/gitlab.js";
import { reasonOf } from "../../model/problem.js";
import { cantTell, type Check, type CheckContext, gap, isAtLeast, ok, type Verdict } from "../check.js";
import { expiry } from "../expiry.js";
import { packageChecks } from "./package-check.js";
import { GITLAB_LEVELS } from "./roles.js";

const LEAST_VERSION = "16.10";
// An older one counts a trigger's own payload as a variable, and so refuses every trigger where variables are forbidden.
// That is GitLab's issue 557381.
const LEAST_FOR_SPLIT = "18.5";

interface OwnToken {
  readonly scopes: readonly string[];
  readonly expires_at: string | null;
}

export async function askGitlab<Reply>(context: CheckContext, path: string, token?: string): Promise<Reply> {
  const bearer = token ?? (await context.adminToken("GITLAB_TOKEN"));
  return context.get("GitLab", `${context.platform.gitlab.url}/api/v4/${path}`, `Bearer ${bearer}`);
}

const groupPath = ({ platform }: CheckContext): string =>
  `groups/${encodeURIComponent(platform.gitlab.group)}`;
export const projectPath = (path: string): string => `projects/${encodeURIComponent(path)}`;

/** A check for each of the catalog's layout's repositories. A step's has the step at the end of its id. */
export function forEachRepository(
  { platform: { gitlab } }: CheckContext,
  id: string,
  run: (path: string) => Promise<Verdict>,
): Check[] {
  return repositoriesOf(gitlab.repositories).map((path) => ({
    id: path === gitlab.project ? id : `${id}/${stepsIn(gitlab.repositories, path)[0]}`,
    run: () => run(path),
  }));
}

export async function tokenLife(context: CheckContext, token: string, renewal: string): Promise<Verdict> {
  const self = await unlessRefused([401], askGitlab<OwnToken>(context, "personal_access_tokens/self", token));
  return self ? expiry(self.expires_at, context.now, renewal) : gap("GitLab refuses it", renewal);
}

async function adminToken(context: CheckContext): Promise<Verdict> {
  const { url, group } = context.platform.gitlab;
  const remedy = `as an Owner of ${group}, make a token at ${url}/-/user_settings/personal_access_tokens?scopes=api and export it as GITLAB_TOKEN`;
  if (!context.givenToken("GITLAB_TOKEN")) return gap("GITLAB_TOKEN is not set", remedy);
  const self = await unlessRefused([401], askGitlab<OwnToken>(context, "personal_access_tokens/self"));
  if (!self) return gap("GitLab refuses GITLAB_TOKEN", remedy);
  if (!self.scopes.includes("api")) return gap("GITLAB_TOKEN lacks the api scope", remedy);
  const { id, username } = await askGitlab<{ id: number; username: string }>(context, "user");
  if (isTokenBot(username)) {
    return gap("GITLAB_TOKEN is a group's or project's token, which can't make other tokens", remedy);
  }
  const member = await unlessRefused(
    [403, 404],
    askGitlab<{ access_level: number }>(context, `${groupPath(context)}/members/all/${id}`),
  );
  if ((member?.access_level ?? 0) < GITLAB_LEVELS.owner) {
    return gap(
      `${username} is no Owner of ${group}, or that group doesn't exist`,
      `${url}/groups/${group}/-/group_members`,
    );
  }
  const life = expiry(self.expires_at, context.now, remedy);
  return { ...life, message: `GITLAB_TOKEN is ${username}'s, an Owner of ${group}; ${life.message}` };
}

async function version(context: CheckContext): Promise<Verdict> {
  const { version: found } = await askGitlab<{ version: string }>(context, "metadata");
  const [least, why] = isSplit(context.platform.gitlab.repositories)
    ? [LEAST_FOR_SPLIT, ", which gitlab.repositories needs"]
    : [LEAST_VERSION, ""];
  if (isAtLeast(found, least)) return ok(`GitLab ${found}`);
  return gap(`GitLab ${found} is older than ${least}${why}`, "https://docs.gitlab.com/update/");
}

async function project(context: CheckContext, path: string): Promise<Verdict> {
  const { url } = context.platform.gitlab;
  const found = await unlessRefused(
    [404],
    askGitlab<{ default_branch?: string | null }>(context, projectPath(path)),
  );
  if (!found)
    return gap(`there is no project ${path} that the token may see`, `create it at ${url}/projects/new`);
  if (found.default_branch === "main") return ok(`${path} exists, with the default branch main`);
  return gap(
    `the default branch of ${path} is not main`,
    `push main, and choose it at ${url}/${path}/-/settings/repository`,
  );
}

/**
 * Only GitLab.com names a group's plan, and Free lists protected environments without enforcing them.
 * But a project shows this setting only where they work.
 */
async function tier(context: CheckContext): Promise<Verdict> {
  if (context.platform.gitlab.tier === "free") return ok("the catalog asks for nothing beyond Free");
  if (
    "allow_pipeline_trigger_approve_deployment" in
    (await askGitlab<object>(context, projectPath(context.platform.gitlab.project)))
  ) {
    return ok("protected environments are available, as on Premium");
  }
  return gap(
    "the catalog says premium, and GitLab gives the project no protected environments",
    "set gitlab.tier to free in platform.yaml, or upgrade: https://about.gitlab.com/pricing/",
  );
}

/** What GitLab.com gives a private top-level group on Free. */
const FREE = { users: 5, minutes: 400 };

async function freeLimits(context: CheckContext): Promise<Verdict> {
  const [top = ""] = context.platform.gitlab.group.split("/");
  const { plan } = await askGitlab<{ plan?: string }>(context, `namespaces/${top}`);
  if (plan !== undefined && plan !== "free") return ok(`${top} is on the plan ${plan}`);
  const { username } = await askGitlab<{ username: string }>(context, "user");
  const members = [...context.catalog.teams.values()].flatMap((team) => team.members);
  const users = new Set(
    [username, ...members.flatMap(({ gitlab }) => gitlab ?? [])].map((name) => name.toLowerCase()),
  );
  const message = `Free allows a private group ${FREE.users} users, and ${FREE.minutes} minutes a month on GitLab's runners; the catalog and the token's owner are ${users.size} users`;
  const { visibility } = await askGitlab<{ visibility: string }>(
    context,
    `groups/${top}?with_projects=false`,
  );
  if (users.size > FREE.users && visibility === "private")
    return gap(message, "give fewer members a gitlab name, or upgrade: https://about.gitlab.com/pricing/");
  return cantTell(message, "the daily drift run alone can use those minutes up, so add a runner of your own");
}

async function runners(context: CheckContext, path: string, whose: string, page: string): Promise<Verdict> {
  const online = await askGitlab<{ paused?: boolean }[]>(
    context,
    `${path}/runners?status=online&per_page=100`,
  );
  if (online.some(({ paused }) => !paused)) return ok(`a runner is online for ${whose}`);
  return gap(`no runner is online for ${whose}`, `add one, or turn instance runners on, at ${page}`);
}

/** Reads the keys as Google will: with no credentials. */
async function signingKeys(context: CheckContext): Promise<Verdict> {
  const { url } = context.platform.gitlab;
  const discovery = `${url}/.well-known/openid-configuration`;
  const remedy = `let anyone on the internet read ${discovery} and ${url}/oauth/discovery/keys`;
  try {
    const { issuer, jwks_uri } = await context.get<{ issuer?: string; jwks_uri?: string }>(
      "GitLab",
      discovery,
    );
    if (!issuer || !jwks_uri) return gap(`${discovery} is no OpenID configuration`, remedy);
    if (issuer !== url)
      return gap(`GitLab signs as ${issuer}, not ${url}`, `set gitlab.url to ${issuer} in platform.yaml`);
    const { keys = [] } = await context.get<{ keys?: unknown[] }>("GitLab", jwks_uri);
    if (keys.length === 0) return gap(`${jwks_uri} lists no key`, remedy);
    return ok(`${jwks_uri} is open to this machine; Google must reach it too`);
  } catch (thrown) {
    return gap(reasonOf(thrown), remedy);
  }
}

export function checks(context: CheckContext): Check[] {
  const { url, group } = context.platform.gitlab;
  return [
    { id: "gitlab/token", forAdmin: true, run: () => adminToken(context) },
    { id: "gitlab/version", run: () => version(context) },
    ...forEachRepository(context, "gitlab/project", (path) => project(context, path)),
    { id: "gitlab/tier", run: () => tier(context) },
    ...(isGitlabCom(url) ? [{ id: "gitlab/plan-limits", run: () => freeLimits(context) }] : []),
    ...forEachRepository(context, "gitlab/runners", (path) =>
      runners(context, projectPath(path), path, `${url}/${path}/-/settings/ci_cd`),
    ),
    {
      id: "gitlab/product-runners",
      run: () =>
        runners(context, groupPath(context), `repositories in ${group}`, `${url}/groups/${group}/-/runners`),
    },
    { id: "gitlab/signing-keys", run: () => signingKeys(context) },
    ...packageChecks(context),
  ];
}
