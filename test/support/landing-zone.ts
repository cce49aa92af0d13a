import { synthesize } from "../../constructs/stack/root-stack.js";
import { DesiredState } from "../../core/desired-state.js";
import type { Entry } from "../../core/entry.js";
import { RecordSet } from "../../core/record-set.js";
import { resolveRoot } from "../../core/resolver.js";
import { handoverOf } from "../../features/recut/migration/handover.js";
import { composeKinds, type RootKind } from "../../roots/index.js";
import { type CatalogEdits, exampleCatalog } from "./catalog.js";

/** One root of the edited example, with projected values for all that it reads. */
export function exampleRoot(name: string, edits: CatalogEdits = {}, extra: RootKind[] = []) {
  const catalog = exampleCatalog(edits);
  const roots = composeKinds(extra).flatMap((kind) => kind(catalog));
  const desired = new DesiredState(catalog, roots, handoverOf(catalog));
  const root = desired.root(name)!;
  const entries = desired.wanted(root) as Entry<string, any>[];
  const entry = (key: string) => entries.find((each) => each.key === key)!;
  return {
    root,
    entries,
    entry,
    keys: entries.map(({ key }) => key),
    grants: entries.flatMap(({ grants = [] }) => grants),
    /** The entry and all that must be made before it, which is also what its lease keeps. */
    closureOf(key: string) {
      const keys = new Set([key]);
      for (const each of keys) for (const needed of entry(each).needs ?? []) keys.add(needed);
      return [...keys].sort();
    },
    async synthesize() {
      const resolved = resolveRoot({
        root,
        wanted: entries,
        recordSet: new RecordSet(),
        desired,
        mayProject: () => true,
      });
      const { terraform, addresses } = await synthesize(resolved);
      return { terraform: terraform as any, resource: terraform.resource as any, addresses };
    },
  };
}
