import { some } from "../../../../model/limits.js";
import { listOf } from "../../../../model/suggest.js";
import { type DriftCheck, isStillDrifted } from "../../../drift/index.js";
import type { Attention } from "../../facts.js";
import { asOf, besides, type Found, type Known, timed } from "./found.js";

function ofDrift(root: string, { at, findings = {}, needsPerson, issue }: DriftCheck): Attention[] {
  return Object.entries(findings).map(([product, { changes, access }]) => {
    const counts = [
      changes > 0 && `${some(changes, "change")} by hand`,
      access > 0 && some(access, "undeclared grant"),
    ];
    const next = needsPerson ? "Some of this root's drift needs a person" : "The next chain undoes it";
    return {
      severity: access > 0 ? "error" : "warning",
      title: `Drift in ${root}${product && !root.includes(`-${product}-`) ? `, for ${product}` : ""}`,
      detail: `${counts.filter(Boolean).join(" and ")}. ${next}; ${issue ? "its issue" : "plat drift"} tells more.`,
      product: product || undefined,
      link: issue,
      ...timed("found", at),
    };
  });
}

export interface DriftNews {
  /** Those that hold something, and that a drift run checks. */
  readonly roots: readonly string[];
  readonly checks: ReadonlyMap<string, DriftCheck>;
  /** The roots with a drift marker, which any machine's run leaves. */
  readonly marked: ReadonlySet<string>;
}

export function driftAttention(
  { roots, checks, marked }: DriftNews,
  { desired, recordSet, now }: Known,
): Found {
  const items: Attention[] = [];
  const unchecked: string[] = [];
  for (const root of roots) {
    const check = checks.get(root);
    if (check && isStillDrifted(check, recordSet.recordOf(root))) items.push(...ofDrift(root, check));
    else if (marked.has(root)) {
      const detail = `Found since its last apply. plat drift --root ${root} tells more.`;
      items.push({
        severity: "warning",
        title: `Drift in ${root}`,
        detail,
        product: desired.root(root)?.product,
      });
    } else if (!check || check.outcome === "failed" || check.outcome === "pending")
      unchecked.push(check ? `${root} (${check.code ?? check.outcome})` : root);
  }
  const times = roots.flatMap((root) => checks.get(root)?.at ?? []);
  if (times.length === 0) {
    const unknown = "No drift run's result is kept. Run plat drift, or wait for the daily pipeline.";
    return besides(unknown, "Other drift is not known", items, now);
  }
  if (unchecked.length > 0) {
    const title = `Drift is not known for ${some(unchecked.length, "root")}`;
    items.push({ severity: "warning", title, detail: `No whole check is kept of ${listOf(unchecked)}.` });
  }
  return asOf(times, "The drift check", items, now);
}
