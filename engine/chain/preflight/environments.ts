// What a catalog may not do to a live environment, or to a product's part in one.
import { isUnfinished } from "../../../core/unfinished.js";
import { type Environment, type Platform, wholeOf } from "../../../model/catalog.js";
import { environmentNamed, settingsIn } from "../../../model/lifecycle.js";
import { otherProjectId } from "../../../model/names/projects.js";
import { errorOf, type Place } from "../../../model/problem.js";
import { ifFinished, liveBy, type PreflightRule } from "./context.js";
import {
  isEnvironmentRetired,
  isPartRetired,
  newlyRetiredEnvironments,
  newlyRetiredParts,
} from "./environment-tombstones.js";
import { onDay, RETIRING_FIRST } from "./retirement.js";
import { unfinishedRetiring } from "./while-retiring.js";

export const lineOf = (platform: Platform, environment: Environment, ...field: string[]): Place =>
  platform.locate("environments", platform.environments.indexOf(environment), ...field);

export const environmentsStay: PreflightRule = ({ desired: { catalog }, recordSet, ledger }) =>
  [
    ...liveBy(
      recordSet,
      ifFinished(({ environment }) => environment),
    ),
  ]
    .filter(([name]) => !environmentNamed(catalog.platform, name))
    .map(([name, [{ entry }]]) =>
      errorOf({
        code: "environment-removed",
        message: `environment "${name}" is live (it has ${entry.title}), but platform.yaml no longer has it`,
        remedy: isEnvironmentRetired(ledger, name)
          ? "put it back with lifecycle: retired, until a chain has emptied it and an admin has then run plat bootstrap"
          : "put it back: an environment can't be renamed. To remove it, merge lifecycle: retiring, then lifecycle: retired, have an admin run plat bootstrap, and only then delete its lines. To stop paying for a product there, set billed: false",
        ...catalog.platform.locate("environments"),
      }),
    );

export const liveProjectsStayEnabled: PreflightRule = ({ desired: { catalog }, recordSet, ledger }) => {
  const { products, platform } = wholeOf(catalog);
  const skipped = liveBy(recordSet, ({ origin, environment }) => {
    const product = products.get(origin.product ?? "");
    const isSkipped = product && environmentNamed(platform, environment) && !settingsIn(product, environment);
    return isSkipped ? `${product.name}/${environment}` : undefined;
  });
  return [...skipped.values()].flatMap((live) => {
    const { origin, environment = "" } = live[0].entry;
    const product = products.get(origin.product ?? "")!;
    const isRetired = isPartRetired(ledger, product.name, environment, live);
    if (!isRetired && live.every(({ entry }) => isUnfinished(entry))) return [];
    const { title } = (live.find(({ entry }) => entry.fixed?.projectId) ?? live[0]).entry;
    const field = `environments.${environment}.lifecycle`;
    return errorOf({
      code: "environment-live",
      message: `product "${product.name}" is live in ${environment} (it has ${title}), so it can't skip that environment`,
      remedy: isRetired
        ? `keep ${field}: retired until the chain has finished removing it`
        : `take enabled: false out, or if it is a default of the domain, give the product enabled: true. To leave ${environment}, merge ${field}: retiring, then retired, and only then enabled: false. To keep the project and stop paying for it, set billed: false`,
      ...product.locate("environments", environment, "enabled"),
    });
  });
};

export const environmentsRetireInOrder: PreflightRule = (context) => {
  const { desired, recordSet } = context;
  const environments = newlyRetiredEnvironments(context);
  if (environments.length === 0) return [];
  const leftOf = unfinishedRetiring(context);
  const live = liveBy(recordSet, ({ environment }) => environment);
  return environments.flatMap((environment) => {
    // Retiring changes nothing of bootstrap's, and so waits for no admin.
    const own = (live.get(environment.name) ?? []).filter(
      ({ root }) => desired.root(root)?.step !== "bootstrap",
    );
    const left = leftOf(own);
    if (left === undefined) return [];
    const { origin } = own.find(({ entry }) => entry.takenBack)?.entry ?? {};
    const takenBack = origin
      ? `. What ${origin.at.file} had begun here before it was taken back retires only while the catalog has it`
      : "";
    return errorOf({
      code: "retired-too-early",
      message: `environment "${environment.name}" can't be retired before retiring has finished: it still has ${left}`,
      remedy: RETIRING_FIRST + takenBack,
      ...lineOf(desired.catalog.platform, environment, "lifecycle"),
    });
  });
};

export const projectsRetireInOrder: PreflightRule = (context) => {
  const parts = newlyRetiredParts(context);
  if (parts.length === 0) return [];
  const leftOf = unfinishedRetiring(context);
  return parts.flatMap(({ product, where: { environment }, live }) => {
    const left = leftOf(live);
    if (left === undefined) return [];
    return errorOf({
      code: "retired-too-early",
      message: `product "${product.name}" can't be retired in ${environment.name} before retiring has finished there: it still has ${left}`,
      remedy: RETIRING_FIRST,
      ...product.locate("environments", environment.name, "lifecycle"),
    });
  });
};

export const retiredEnvironmentsStayRetired: PreflightRule = ({ desired: { catalog }, ledger }) =>
  catalog.platform.environments.flatMap((environment) => {
    const { name, short, lifecycle } = environment;
    const tombstone = ledger.retiredEnvironments?.find((one) => one.name === name || one.short === short);
    if (!tombstone || lifecycle === "retired") return [];
    const field = tombstone.name === name ? "name" : "short";
    return errorOf({
      code: "name-retired",
      message: `environment "${tombstone.name}" (${tombstone.short}) was retired${onDay(tombstone.retiredAt)}, and the ids of its projects and buckets can never be used again`,
      remedy:
        "choose another name and another short name; if this is the retired one's own line, leave it at lifecycle: retired",
      ...lineOf(catalog.platform, environment, field),
    });
  });

export const retiredProjectsStayRetired: PreflightRule = ({ desired: { catalog }, ledger }) =>
  (ledger.retiredProjects ?? []).flatMap(({ environment, projectId, retiredAt, ...tombstone }) => {
    const product = catalog.products.get(tombstone.product);
    const where = product && settingsIn(product, environment);
    if (!product || where?.projectId !== projectId) return [];
    if (product.lifecycle === "retired" || where.lifecycle === "retired") return [];
    const other = otherProjectId(catalog.platform, product.name, where.environment.short, projectId);
    return errorOf({
      code: "name-retired",
      message: `product "${product.name}" was retired in ${environment}${onDay(retiredAt)}, and the project id ${projectId} can never be used again`,
      remedy: `to stay out, set environments: { ${environment}: { lifecycle: retired } }, or enabled: false there. To come back with a new, empty project, once the old one is gone, set environments: { ${environment}: { newProjectId: ${other} } }`,
      ...product.locate("environments", environment),
    });
  });
