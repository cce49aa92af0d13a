import type { Platform, Product } from "../catalog.js";
import { withHash } from "./fit.js";

type OnGitlab = Pick<Platform, "gitlab">;

/** There anybody may register a username, and some features depend on the plan. */
export const isGitlabCom = (url: string): boolean => new URL(url).hostname === "gitlab.com";

/** The group of a context (`shop`) or a domain (`shop/store`). */
export const gitlabGroupPath = ({ gitlab }: OnGitlab, contextOrDomain: string): string =>
  `${gitlab.group}/${contextOrDomain}`;

export const gitlabGroupUrl = (platform: OnGitlab, contextOrDomain: string): string =>
  `${platform.gitlab.url}/${gitlabGroupPath(platform, contextOrDomain)}`;

/** Of the repository that holds the catalog. */
export const catalogUrl = ({ gitlab }: OnGitlab): string => `${gitlab.url}/${gitlab.project}`;

export const repositoryPath = (
  platform: OnGitlab,
  product: Pick<Product, "name" | "domain" | "repository">,
): string => `${gitlabGroupPath(platform, product.domain)}/${product.repository ?? product.name}`;

/** The repository that a CI job runs in. In lower case, as a layout's paths are, since GitLab ignores case. */
export const repositoryOfJob = (env: Readonly<Record<string, string | undefined>>): string | undefined =>
  env.CI_PROJECT_PATH?.toLowerCase();

export const repositoryUrl = (
  platform: OnGitlab,
  product: Pick<Product, "name" | "domain" | "repository">,
): string => `${platform.gitlab.url}/${repositoryPath(platform, product)}`;

/** In each domain's group: the project whose files the products' pipelines include. No product can have this name. */
export const PIPELINES_PROJECT = "plat_ci";

export const pipelinesProjectPath = (platform: OnGitlab, domain: string): string =>
  `${gitlabGroupPath(platform, domain)}/${PIPELINES_PROJECT}`;

/** A product's file in that project. */
export const pipelineFile = (product: string): string => `${product}.yml`;

// No slash in an environment's name: the GitLab provider can't update a protected environment that has one.

/** The GitLab environment of the platform's job that applies a root. Federation binds the root's identity to it. */
export const applyEnvironment = (root: string): string => `apply-${root}`;

export const planEnvironment = (root: string): string => `plan-${root}`;

/** The environment of the manual job by which an environment's approvers let the chain go on. */
export const approvalEnvironment = (environment: string): string => `approve-${environment}`;

/** Holds a group for each team. No context can have this name. */
export const TEAMS_GROUP = "plat_teams";

/** The group of a team's maintainers and developers: what CODEOWNERS names. */
export const teamGroupPath = (platform: OnGitlab, team: string): string =>
  gitlabGroupPath(platform, `${TEAMS_GROUP}/${team}`);

/** Whether this is the user behind a group's or a project's access token. */
export const isTokenBot = (username: string): boolean => /^(group|project)_\d+_bot/.test(username);

export const MAIN_BRANCH = "main";

/** Lets one chain run at a time. */
export const CHAIN_RESOURCE_GROUP = "plat-chain";

/** The CI variable with the token that writes notes and issues in the platform's project, and can do no more. */
export const NOTES_TOKEN_VARIABLE = "PLAT_NOTES_TOKEN";

/** The protected CI variable that is part of the name of each cache on main. */
export const CACHE_KEY_VARIABLE = "PLAT_CACHE_KEY";

/** In a step's repository: the catalog's token for notes, which also reads that repository. */
export const CATALOG_TOKEN_VARIABLE = "PLAT_CATALOG_TOKEN";

/** Stands for one of the platform's repositories in keys and names. */
export const repositoryKey = (path: string): string =>
  withHash(path.slice(path.lastIndexOf("/") + 1).replace(/[^a-z0-9]+/g, "-"), 32, path);

/** The CI variable with the trigger token that starts that repository's pipeline. */
export const triggerVariable = (path: string): string =>
  `PLAT_TRIGGER_${repositoryKey(path).replaceAll("-", "_").toUpperCase()}_TOKEN`;

/** How Plat knows the trigger token that it made for that repository's jobs. */
export const triggerDescription = (path: string): string => `Plat, for ${repositoryKey(path)}`;

/** Marks a repository as a step's. */
export const STEP_FILE = "plat.step.json";

/** How Plat knows a repository's daily schedule. */
export const DRIFT_SCHEDULE = "Plat drift";

/** The project token whose bot owns a repository's triggers and schedule, in a split layout. */
export const PIPELINE_BOT = "plat-pipelines";
