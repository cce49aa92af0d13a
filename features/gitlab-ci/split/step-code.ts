// Each step's repository has its own Plat and config, and no step runs another's. They tell each other this much.
import { exactly, fields, listOf, mapOf, TEXT } from "../../../core/contract.js";
import type { DesiredState } from "../../../core/desired-state.js";
import { digest } from "../../../core/digest.js";
import type { Root } from "../../../core/root.js";
import type { Engine } from "../../../engine/engine.js";
import { objectIn, type ObjectPath, urlOf } from "../../../engine/store/object-store.js";
import { changeShared } from "../../../engine/store/shared-object.js";
import { parseStored } from "../../../engine/store/stored-json.js";
import type { PublishedExtensions } from "../../../model/extensions.js";
import {
  REPOSITORY_STEPS,
  repositoryOf,
  type RepositoryStep,
  repositoryStepOf,
} from "../../../model/layout.js";
import { chainIdentity, STEPS_FOLDER } from "../../../model/names/identities.js";
import type { Namespace } from "../../../model/names/projects.js";
import { PlatError, type Problem, warningOf } from "../../../model/problem.js";
import { sorted } from "../../../model/sorting.js";
import { listOf as inWords } from "../../../model/suggest.js";
import type { JobContext } from "../chain/job-context.js";
import type { Placement } from "../chain/opening.js";
import { layoutInUse, placed } from "./batches.js";

const VERSION = 1;

export interface StepCode {
  /** Changes with its Plat and its config. */
  readonly codeVersion: string;
  readonly extensions: PublishedExtensions;
  /** Of its config's roots. Absent until it has read a catalog with that code. */
  readonly rootKinds?: readonly string[];
}

export type StepCodes = Partial<Record<RepositoryStep, StepCode>>;

const SCHEMA = fields(
  {
    version: exactly(VERSION),
    codeVersion: TEXT,
    extensions: fields({ fields: mapOf(fields({})), goldenPaths: mapOf(fields({ runs: TEXT })) }),
    rootKinds: listOf(TEXT),
  },
  ["rootKinds"],
);

const pathOf = (platform: Namespace, step: RepositoryStep): ObjectPath =>
  objectIn(chainIdentity(platform).stateLocation, `${STEPS_FOLDER}${step}.json`);

function parseStepCode(text: string, platform: Namespace, step: RepositoryStep): StepCode {
  const remedy = `run a pipeline on the main of ${step}'s repository, which writes it again`;
  return parseStored(text, { what: urlOf(pathOf(platform, step)), version: VERSION, schema: SCHEMA, remedy });
}

export async function readStepCodes(
  { records: { store, reader } }: Engine,
  platform: Namespace,
  own: readonly RepositoryStep[],
): Promise<StepCodes> {
  const others = REPOSITORY_STEPS.filter((step) => !own.includes(step)).map(async (step) => {
    const object = await store.read(pathOf(platform, step), reader);
    return object ? [[step, parseStepCode(object.text, platform, step)] as const] : [];
  });
  return Object.fromEntries((await Promise.all(others)).flat());
}

function isPublished(
  code: StepCode,
  text: string | undefined,
  platform: Namespace,
  step: RepositoryStep,
): boolean {
  if (text === undefined) return false;
  try {
    const { codeVersion, extensions, rootKinds } = parseStepCode(text, platform, step);
    // As stored, since an extension's schema may hold what JSON leaves out.
    return (
      digest([codeVersion, extensions, code.rootKinds && rootKinds]) ===
      digest([code.codeVersion, code.extensions, code.rootKinds])
    );
  } catch {
    // To write it again is the remedy for one that can't be read.
    return false;
  }
}

/** Without `rootKinds`, what is there stays if it is of the same code. */
export async function publishStepCode(
  engine: Engine,
  platform: Namespace,
  steps: readonly RepositoryStep[],
  code: StepCode,
): Promise<void> {
  const next = { version: VERSION, ...code };
  const place = { store: engine.records.store, as: chainIdentity(platform).apply, remedy: "retry the job" };
  for (const step of steps) {
    const shared = {
      ...place,
      path: pathOf(platform, step),
      sleep: (seconds: number) => engine.sleep(seconds),
    };
    await changeShared(shared, (last) => (isPublished(code, last, platform, step) ? undefined : next));
  }
}

export const rootKindsOf = ({ roots }: DesiredState): string[] =>
  sorted([...new Set(roots.filter(({ isExtension }) => isExtension).map(({ kind }) => kind))]);

/** A step that doesn't know a root doesn't read its record, and would delete what that leases. */
export function requireRootKinds(desired: DesiredState, needed: readonly string[] = []): void {
  const own = rootKindsOf(desired);
  const lacking = needed.filter((kind) => !own.includes(kind));
  if (lacking.length === 0) return;
  throw new PlatError({
    code: "step-lacks-root",
    message: `landing-zone's plat.config.ts has the root ${inWords(lacking)}, and this step's has not`,
    remedy: "merge the same roots into every step's plat.config.ts, which runs the chain again",
  });
}

function unknownRoots(own: readonly string[], codes: StepCodes): Problem[] {
  return Object.entries(codes).flatMap(([step, { rootKinds = [] }]) => {
    const unknown = rootKinds.filter((kind) => !own.includes(kind));
    if (unknown.length === 0) return [];
    return warningOf({
      code: "step-lacks-root",
      message: `the root ${inWords(unknown)} of ${step}'s plat.config.ts doesn't run, since landing-zone's lacks it`,
      remedy: "merge the same roots into every step's plat.config.ts: landing-zone makes their identities",
    });
  });
}

/** For landing-zone's preflight. A step that has published nothing is taken to run the same code. */
export function placementIn({ engine, desired }: JobContext, catalog: string, codes: StepCodes): Placement {
  const layout = layoutInUse(desired.catalog.platform, engine.records.recordSet, catalog);
  const rootKinds = rootKindsOf(desired);
  for (const problem of unknownRoots(rootKinds, codes)) engine.emit({ type: "problem", problem });
  return {
    rootKinds,
    codeVersionOf: (root: Root) => codes[repositoryStepOf(root)]?.codeVersion ?? engine.codeVersion,
    place: (jobs) => placed(jobs, ({ actsAs }) => repositoryOf(layout, desired.root(actsAs)!)),
  };
}
