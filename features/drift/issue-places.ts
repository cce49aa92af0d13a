// Each repository keeps the issues of the roots that it runs, since only its people may know who holds access there.
import type { Root } from "../../core/root.js";
import type { Platform } from "../../model/catalog.js";
import {
  isSplit,
  type Layout,
  repositoriesOf,
  repositoryOf,
  stepRepositoriesOf,
  trustedIn,
} from "../../model/layout.js";
import { CATALOG_TOKEN_VARIABLE, NOTES_TOKEN_VARIABLE, repositoryOfJob } from "../../model/names/gitlab.js";

export interface IssuePlace {
  readonly project: string;
  /** The variables that may hold a token for it, the best first. */
  readonly tokens: readonly string[];
  readonly keeps: (root: Pick<Root, "step">) => boolean;
}

const NOTES_FIRST = [NOTES_TOKEN_VARIABLE, "GITLAB_TOKEN"];

const placeIn = (layouts: readonly Layout[], project: string, tokens: readonly string[]): IssuePlace => ({
  project,
  tokens,
  keeps: (root) => layouts.some((layout) => repositoryOf(layout, root) === project),
});

/** A job writes in its own repository, and a person in all of the current layout's. */
export function issuePlaces(platform: Platform, env: NodeJS.ProcessEnv): IssuePlace[] {
  const { layouts } = trustedIn(platform);
  const [current] = layouts;
  const own = repositoriesOf(...layouts).find((path) => path.toLowerCase() === repositoryOfJob(env));
  if (own === undefined) {
    const tokens = isSplit(current) ? NOTES_FIRST.toReversed() : NOTES_FIRST;
    return repositoriesOf(current).map((path) => placeIn([current], path, tokens));
  }
  // No drift job runs in a repository that holds only the catalog, so landing-zone's closes what a monorepo left there.
  const catalog = placeIn(layouts, current.catalog, [CATALOG_TOKEN_VARIABLE]);
  const tidies =
    own === current["landing-zone"] &&
    layouts.length === 1 &&
    !stepRepositoriesOf(current).includes(current.catalog) &&
    env[CATALOG_TOKEN_VARIABLE];
  return [placeIn(layouts, own, NOTES_FIRST), ...(tidies ? [catalog] : [])];
}
