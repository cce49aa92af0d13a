import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { rootName } from "../../model/names/roots.js";
import { messageOf } from "../../model/problem.js";
import { builtInType } from "../../services/resource-types.js";
import { liveShop } from "../support/platform.js";
import { writesIn } from "../support/requests.js";
import { type Cell, HANDLING } from "./cells.js";
import { type Damage, damage } from "./damage.js";
import { lineOf, Operator } from "./operator.js";
import { type Holdings, holdingsOf, nameOf, type Resource, sameIn } from "./resources.js";
import { type Fail, isAbout, refuseReads } from "./unreadable.js";
import { differencesOfWorlds } from "./worlds.js";

const LOGS = process.env.PLAT_MATRIX_LOGS;
if (LOGS) mkdirSync(LOGS, { recursive: true });
const HOUR = 3_600_000;
const REFUSED = ["permission-denied", "gitlab-forbidden", "grafana-forbidden", "resource-unreadable"];

export interface Judged {
  readonly cell: Cell;
  /** Empty if it passed. */
  readonly failures: readonly string[];
  /** Its data could not be restored, and an empty one was made on the operator's word. */
  readonly isRemadeEmpty: boolean;
}

const holdsData = ({ type }: Resource) => HANDLING[type]?.makesData !== undefined;

const isBeyondRestoring = ({ fault, resource }: Cell) =>
  fault === "deleted" && holdsData(resource!) && !HANDLING[resource!.type]!.code;

/** The codes of which the operator must have seen one. With none, they must have been told nothing about it. */
function codesFor(cell: Cell, { emptied }: Damage): readonly string[] {
  const { fault, root, resource } = cell;
  if (fault === "lost" || (fault === "rolled-back" && emptied.includes(root))) return ["state-lost"];
  if (fault === "rolled-back") return ["state-outdated"];
  if (fault === "unreadable") return REFUSED;
  if (fault === "deleted")
    return [
      HANDLING[resource!.type]!.code ?? (isBeyondRestoring(cell) ? "resource-deleted" : "resource-remade"),
    ];
  const { protection, secondCreate } = builtInType(resource!.type)!;
  const isFine =
    protection === "grant" || secondCreate === "harmless" || HANDLING[resource!.type]!.isTakenOver;
  return isFine ? [] : ["already-exists", "resource-foreign"];
}

function checkCode(cell: Cell, codes: readonly string[], { seen, drifted, foundGone }: Operator, fail: Fail) {
  if (cell.fault === "deleted" && HANDLING[cell.resource!.type]!.isOnlyCleared) {
    if (!drifted.has(nameOf(cell.resource!))) fail([cell], "drift didn't show it");
    return;
  }
  // A repair that another cell of its root needs tells of it first.
  if (codes.includes("resource-remade") && foundGone.has(nameOf(cell.resource!))) return;
  const told = seen.filter((problem) => isAbout(cell, problem));
  // A repair that another cell of its root needs asks about all that it finds.
  const isRight =
    codes.length > 0
      ? told.some(({ code }) => codes.includes(code))
      : told.every(({ code }) => code === "resource-foreign" && cell.batch !== "existing grants");
  if (!isRight) fail([cell], `expected ${codes.join(" or ") || "no problem"}, and got: ${told.map(lineOf)}`);
}

// Grafana's provider writes an id with or without the default organisation. An imported uptime check's has its project.
const idOf = ({ attributes }: Resource): string => attributes.id.replace(/^0:|^\S+ (?=\S+\/uptimeCheck)/, "");

/** By the services' own request log, and by the ids that they gave. */
function checkNothingRemade(
  { cells, removed, writes, before, after }: Evidence,
  { accepted }: Operator,
  fail: Fail,
) {
  const emptied = cells.filter(isBeyondRestoring);
  for (const cell of emptied) {
    if (!accepted.has(nameOf(cell.resource!))) fail([cell], "it was made again without --accept");
  }
  const vouchedFor = emptied.map(({ resource }) => resource!);
  const mayBeNew = (one: Resource) =>
    vouchedFor.some(
      (other) => other === one || (other.root === one.root && one.dependencies?.includes(other.address)),
    );
  for (const [type, { makesData }] of Object.entries(HANDLING)) {
    const made = writes.filter((line) => makesData?.test(line.replace(/^\S+ |\?.*/g, "")));
    const allowed = before.resources.filter((one) => one.type === type && mayBeNew(one));
    if (made.length > allowed.length) fail(cells, `something that holds data was made again: ${made}`);
  }
  for (const resource of before.resources) {
    const isRemoved = removed.includes(resource);
    const isMeant = cells.some((cell) => cell.resource === resource && cell.fault !== "deleted");
    const mustStay = holdsData(resource) ? !mayBeNew(resource) : isMeant && !isRemoved;
    const now = sameIn(after, resource);
    if (!now) fail(cells, `${nameOf(resource)} is in no state`);
    else if (mustStay && idOf(now) !== idOf(resource)) fail(cells, `${nameOf(resource)} is now ${idOf(now)}`);
  }
}

interface Evidence {
  readonly cells: readonly Cell[];
  readonly removed: readonly Resource[];
  /** Those after the damage. */
  readonly writes: readonly string[];
  readonly before: Holdings;
  readonly after: Holdings;
}

/** Others may point at such a thing from any root, and it is not restored but made again, so all are checked. */
const reachesFar = ({ fault, resource }: Cell) =>
  fault === "deleted" &&
  !HANDLING[resource!.type]!.code &&
  /data|identity/.test(builtInType(resource!.type)!.protection);

async function checkDrift(operator: Operator, roots: Iterable<string>, cells: readonly Cell[], fail: Fail) {
  const { roots: found, problems } = await operator.drift(roots);
  for (const { name, outcome, changes } of found.filter((root) => root.outcome !== "clean")) {
    const details = [
      ...changes.map(({ action, address }) => `${action} ${address}`),
      ...problems.map(lineOf),
    ];
    fail(cells, `in the end ${name} is ${outcome}: ${details.join("; ")}`);
  }
}

/** Does the cells' damage to one copy of a sandbox, has an operator mend it, and judges each cell. */
export async function runBatch(
  before: Holdings,
  cells: readonly Cell[],
  checksEveryRoot = cells.some(reachesFar),
): Promise<Judged[]> {
  const failures = new Map(cells.map((cell) => [cell, new Set<string>()]));
  const fail: Fail = (some, why) => some.forEach((cell) => failures.get(cell)!.add(why));

  let hoursAhead = 0;
  const platform = await liveShop(() => new Date(Date.now() + hoursAhead * HOUR), before.dir);
  platform.setCatalog(before.edits);
  const { sandbox } = platform;
  const done = await damage(sandbox, before, cells, () => (hoursAhead += 2));
  const firstRequest = sandbox.requests().length;
  const operator = new Operator(platform, LOGS && join(LOGS, `${cells[0]!.batch.replaceAll(" ", "-")}.log`));
  const damaged = new Set([...cells, ...done.removed].map(({ root }) => root));
  try {
    const unreadable = cells.filter(({ fault }) => fault === "unreadable");
    await refuseReads(platform, operator, unreadable, fail);
    // What exists already is found by the chain that sets out to make it.
    const changed = [...cells.filter(({ resource }) => !resource), ...done.removed].map(({ root }) => root);
    if (changed.length > 0) await operator.lookAt([...new Set(changed)]);
    await operator.bringToGreen(damaged.has(rootName.bootstrap));

    const touched = [...damaged, ...operator.rootsRun];
    const roots = checksEveryRoot ? before.roots.map(({ name }) => name) : new Set(touched);
    await checkDrift(operator, roots, cells, fail);
    const writes = writesIn(sandbox.requests().slice(firstRequest));
    const after = await holdingsOf(sandbox);
    checkNothingRemade({ cells, removed: done.removed, writes, before, after }, operator, fail);
    for (const difference of differencesOfWorlds(before, after)) fail(cells, difference);
  } catch (thrown) {
    fail(cells, messageOf(thrown));
  }
  for (const cell of cells) checkCode(cell, codesFor(cell, done), operator, fail);
  await sandbox.close();
  const judged = cells.map((cell) => ({
    cell,
    failures: [...failures.get(cell)!],
    isRemadeEmpty: isBeyondRestoring(cell),
  }));
  operator.note([`judged ${cells.length} cells`, ...failuresOf(judged)]);
  return judged;
}

/** Each failure once, with the cells that it is of. */
export function failuresOf(judged: readonly Judged[]): string[] {
  return [...new Set(judged.flatMap(({ failures }) => failures))].map((why) => {
    const names = judged.filter(({ failures }) => failures.includes(why)).map(({ cell }) => cell.name);
    return `${names.length > 1 && names.length === judged.length ? "all" : names.join(", ")}: ${why}`;
  });
}
