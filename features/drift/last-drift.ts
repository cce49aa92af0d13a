import { BOOLEAN, fields, mapOf, oneOf, TEXT, type ValueOf, WHOLE_NUMBER } from "../../core/contract.js";
import type { RootRecord } from "../../core/record.js";
import type { RecordSet } from "../../core/record-set.js";
import { Kept, type Shelf } from "../../engine/store/kept.js";
import { isError } from "../../model/problem.js";
import type { RootDrift } from "./findings.js";
import type { IssueResult } from "./issues.js";

/** Counts alone: what was changed, and who holds access that they shouldn't, is for the confidential issue. */
export type DriftCheck = ValueOf<typeof CHECK>;
const CHECK = fields(
  {
    at: TEXT,
    outcome: oneOf("clean", "drifted", "pending", "failed"),
    /** Of the root's record, when it was checked. */
    appliedAt: TEXT,
    /** By the product's name, or "" for what is no product's. */
    findings: mapOf(fields({ changes: WHOLE_NUMBER, access: WHOLE_NUMBER })),
    /** No apply undoes all of it. */
    needsPerson: BOOLEAN,
    /** The code of a failure. */
    code: TEXT,
    issue: TEXT,
  },
  ["appliedAt", "findings", "needsPerson", "code", "issue"],
);

const LAST_DRIFT = new Kept<{ readonly roots: Readonly<Record<string, DriftCheck>> }>(
  "last-drift",
  fields({ roots: mapOf(CHECK) }),
);

function findingsOf({ changes, access }: RootDrift): Pick<DriftCheck, "findings" | "needsPerson"> {
  const findings = new Map<string, { changes: number; access: number }>();
  function count(kind: "changes" | "access", product = ""): void {
    const counts = findings.get(product) ?? { changes: 0, access: 0 };
    findings.set(product, { ...counts, [kind]: counts[kind] + 1 });
  }
  for (const { product } of changes) count("changes", product);
  for (const { product } of access) count("access", product);
  return {
    findings: Object.fromEntries(findings),
    needsPerson: [...changes, ...access].some(({ byHand }) => byHand),
  };
}

/** Whether a check found drift that no apply has undone since. */
export const isStillDrifted = (check: DriftCheck | undefined, { appliedAt }: RootRecord): boolean =>
  check?.outcome === "drifted" && (check.needsPerson === true || check.appliedAt === appliedAt);

export interface DriftRun {
  readonly roots: readonly RootDrift[];
  readonly issues: readonly IssueResult[];
  readonly recordSet: RecordSet;
  readonly now: Date;
}

/** Replaces what is kept of these roots. Like its issue, drift stays until a whole check no longer finds it. */
export const keepDrift = (shelf: Shelf, { roots, issues, recordSet, now }: DriftRun): Promise<void> =>
  LAST_DRIFT.update(shelf, (last) => {
    const checks = new Map(Object.entries(last?.roots ?? {}));
    for (const found of roots) {
      const { name } = found;
      // A root that only waits for its next apply has been compared whole.
      const outcome = found.outcome === "pending" && found.isComplete ? "clean" : found.outcome;
      const record = recordSet.recordOf(name);
      const isCutShort = outcome === "pending" || outcome === "failed";
      if (isCutShort && isStillDrifted(checks.get(name), record)) continue;
      checks.set(name, {
        at: now.toISOString(),
        outcome,
        appliedAt: record.appliedAt,
        code: found.problems.find(isError)?.code,
        ...(outcome === "drifted" && {
          ...findingsOf(found),
          issue: issues.find(({ root }) => root === name)?.url,
        }),
      });
    }
    return { roots: Object.fromEntries(checks) };
  });

/** Each root's latest check, wherever it is kept. */
export async function readLastDrift(shelves: readonly Shelf[]): Promise<Map<string, DriftCheck>> {
  const latest = new Map<string, DriftCheck>();
  for (const shelf of shelves) {
    for (const [name, check] of Object.entries((await LAST_DRIFT.read(shelf))?.roots ?? {}))
      if (check.at >= (latest.get(name)?.at ?? "")) latest.set(name, check);
  }
  return latest;
}
