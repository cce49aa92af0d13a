import { liveBy } from "../../../engine/chain/preflight/context.js";
import { chainLock } from "../../../engine/chain/root-lock.js";
import { withLock } from "../../../engine/store/lock.js";
import { type Catalog, wholeOf } from "../../../model/catalog.js";
import { loadCatalog } from "../../../model/load-catalog.js";
import type { MonolithSettings, Move, Wave } from "../../../model/migration.js";
import { errorOf, PlatError, type Problem, warningOf } from "../../../model/problem.js";
import { lookAhead, type RootAhead, synthesizeAhead } from "../migration/ahead.js";
import {
  releasedBy,
  savePlan,
  type MigrationContext,
  type Underway,
  underway,
  withWave,
} from "../migration/context.js";
import { writeGenerated } from "../migration/files.js";
import { MigrationLedger, setOwnedElsewhere } from "../migration/ledger.js";
import { objectsIn, ofType, type StateObject, textAt } from "../monolith/objects.js";
import { draftDocuments } from "./draft.js";
import { enrolled, planFor, writeDrafts } from "./enrol.js";
import { projectsOf } from "./guess.js";
import { match } from "./match.js";
import { prerequisites } from "./prerequisites.js";
import { blocksFile, heldOf, removedBlocks } from "./removed-blocks.js";
import { unnamedData } from "./unnamed-data.js";

export interface AdoptOptions {
  readonly monolith: MonolithSettings;
  /** Drafts documents in this domain for the projects that no product names. */
  readonly domain?: string;
  /** Drafts those products' databases, buckets and topics too. */
  readonly withData?: boolean;
}

export interface Adopted {
  readonly environment: string;
  /** The imports and the removed blocks are written. Until then, `problems` says what to do first. */
  readonly ready: boolean;
  /** Files in the catalog's folder. */
  readonly drafted: readonly string[];
  readonly blocks?: string;
  readonly moves: readonly Move[];
  /** Addresses that the monolith keeps, for now or for good. */
  readonly staying: readonly string[];
  readonly problems: readonly Problem[];
}

function waveToPrepare({ plan }: Underway, ledger: MigrationLedger): Wave {
  const wave = ledger.next(plan.waves);
  if (wave?.stage === "waiting" && !ledger.of(wave.environment).phase) return wave;
  throw new PlatError({
    code: "migration-begun",
    message: wave ? `the cutover of ${wave.environment} has begun` : "every environment has been cut over",
    remedy: wave ? `complete it with plat recut cutover --env ${wave.environment}` : "run plat recut finish",
  });
}

/** The monolith's own pipeline may have applied the removed blocks, and those objects must still be imported. */
function withReleased(
  moves: readonly Move[],
  earlier: Wave,
  roots: readonly RootAhead[],
  objects: readonly StateObject[],
): Move[] {
  if (heldOf(earlier, objects).size > 0) return [...moves];
  const isWanted = ({ root, to }: Move): boolean =>
    roots.some(
      (one) => one.root.name === root && Object.values(one.synthesized.addresses).flat().includes(to),
    );
  const isFound = ({ root, to }: Move): boolean => moves.some((move) => move.root === root && move.to === to);
  return [...earlier.moves.filter((move) => isWanted(move) && !isFound(move)), ...moves];
}

const unsettledProblem = ({ address }: StateObject): Problem =>
  errorOf({
    code: "object-unsettled",
    message: `${address} is tainted or has a deposed copy, so the monolith means to destroy it`,
    remedy: "apply the monolith or untaint the object, then run plat recut adopt again",
    resource: address,
  });

/** With a state for each environment, a later one's projects aren't seen when the products are drafted. */
const unnamedProjects = (
  { plan, whole }: Underway,
  { environment }: Wave,
  objects: readonly StateObject[],
): Problem[] =>
  projectsOf(objects, whole.platform.environments).flatMap((found) => {
    const product = plan.products.includes(found.product) ? whole.products.get(found.product) : undefined;
    const where = product?.environments.find((one) => one.environment.name === environment);
    if (found.environment !== environment || !product || where?.projectExists !== false) return [];
    return warningOf({
      code: "project-unnamed",
      message: `${found.id} looks like "${product.name}" in ${environment}, for which Plat would make a new project`,
      remedy: `set environments.${environment}.projectId to ${found.id}, then run plat recut adopt again`,
      ...product.locate(),
    });
  });

function projectsHeldAlone(
  { products }: Catalog,
  live: ReadonlyMap<string, unknown>,
  objects: readonly StateObject[],
): string[] {
  const held = ofType(objects, "google_project").map(({ attributes }) => textAt(attributes, "project_id"));
  const twice = [...products.values()]
    .filter(({ name }) => live.has(name))
    .flatMap(({ environments }) => environments.map(({ projectId }) => projectId))
    .filter((id) => held.includes(id));
  if (twice.length === 0) return held;
  throw new PlatError({
    code: "project-owned-twice",
    message: `Plat manages ${twice.join(", ")} already, and so does the monolith`,
    remedy: "make the monolith forget them, with a removed block or terraform state rm, then run this again",
  });
}

/** Drafts the catalog's documents, and prepares the next environment: imports for the roots, removed blocks for the monolith. */
export async function adopt(
  context: MigrationContext,
  { monolith, domain, withData }: AdoptOptions,
): Promise<Adopted> {
  const { engine, catalogDir, extensions } = context;
  const catalog = loadCatalog(catalogDir, extensions);
  const before = { plan: planFor(catalog), whole: wholeOf(catalog) };
  const wave = waveToPrepare(before, await MigrationLedger.open(engine, before));
  const { state } = await context.openMonolith(monolith).pull();
  const objects = objectsIn(state);
  const drafts =
    domain === undefined
      ? { documents: [], problems: [] }
      : draftDocuments(state, before.whole, domain, withData);
  const live = liveBy(engine.records.recordSet, ({ origin }) => origin.product);
  const plan = enrolled(before.plan, before.whole, objects, drafts.documents, live);
  if (plan.products.length + plan.teams.length === 0) {
    const message = "no product or team of the catalog names anything that the monolith holds";
    const remedy =
      "draft them with --domain CONTEXT/DOMAIN, or write projectId, repository and group yourself";
    throw new PlatError([...drafts.problems, errorOf({ code: "nothing-to-adopt", message, remedy })]);
  }

  const projects = projectsHeldAlone(catalog, live, objects);
  // The guards go up before any file names a project that the chain could import.
  await withLock(engine, chainLock(catalog.platform), "plat recut adopt", () =>
    setOwnedElsewhere(engine, catalog.platform, (others) => [...others, ...projects]),
  );
  await savePlan(context, { ...plan, monolith });
  const written = writeDrafts(catalogDir, drafts.documents, extensions);

  const migration = underway(loadCatalog(catalogDir, extensions));
  const told = { environment: wave.environment, drafted: written.files };
  const warnings = [
    ...drafts.problems,
    ...written.problems,
    ...unnamedProjects(migration, wave, objects),
    ...unnamedData(migration, wave, objects),
  ];
  const notReady = (problems: readonly Problem[]): Adopted => ({
    ...told,
    ready: false,
    moves: [],
    staying: [],
    problems: [...warnings, ...problems],
  });
  const toDo = await prerequisites(context, migration, wave, objects);
  if (toDo.length > 0) return notReady(toDo);

  const roots = await synthesizeAhead(context, lookAhead(context, migration, wave.environment));
  const next = { ...wave, monolith, moves: withReleased(match(objects, roots).moves, wave, roots, objects) };
  const released = releasedBy(next);
  const unsettled = objects.filter((object) => object.unsettled && released.has(object.address));
  if (unsettled.length > 0) return notReady(unsettled.map(unsettledProblem));
  // Imports first: removed blocks without them would let objects go that nothing takes over.
  await savePlan(context, withWave(migration.plan, next));
  const blocks = blocksFile(catalogDir, next);
  await writeGenerated(context.home, blocks, removedBlocks(next));
  const staying = objects.map(({ address }) => address).filter((address) => !released.has(address));
  return { ...told, ready: true, blocks, moves: next.moves, staying, problems: warnings };
}
