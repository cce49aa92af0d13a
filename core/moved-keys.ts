import { idOf, type Ref } from "./contract.js";
import { readsOf } from "./entry.js";
import { memoize } from "./memoize.js";
import { idIn, idsPublishedBy, withRefs } from "./moves.js";
import type { RootRecord } from "./record.js";

/** Where the keys of moved products are now. A reader's record names the old place until its root next runs. */
export class MovedKeys {
  /** `next` gives a key's next place, by its id. */
  constructor(private readonly next: ReadonlyMap<string, string>) {}

  static in(records: Iterable<RootRecord>): MovedKeys {
    const next = new Map<string, string>();
    for (const { moved, entries } of records) {
      if (!moved) continue;
      // A product that has come back may publish a key again that it had lost while it was away.
      const here = new Set(idsPublishedBy(entries));
      for (const { to, ids } of moved)
        for (const id of ids) if (!here.has(id)) next.set(id, idIn(to.root, id));
    }
    return new MovedKeys(next);
  }

  /** Each place that the key has had, from this one to the present. */
  private wayOf(id: string): string[] {
    const path = new Set([id]);
    for (const step of path) {
      const next = this.next.get(step);
      if (next === undefined) return [...path];
      path.add(next);
    }
    return [id];
  }

  private follow(id: string): string {
    return this.wayOf(id).at(-1)!;
  }

  /** Whether it takes that root's record to tell where a key is that this record leases. */
  leadsThrough({ leases }: RootRecord, root: string): boolean {
    return leases.some(
      (id) =>
        this.next.has(id) &&
        this.wayOf(id)
          .slice(0, -1)
          .some((step) => step.startsWith(`${root}:`)),
    );
  }

  private followRef(ref: Ref): Ref {
    const [root = ref.root] = this.follow(idOf(ref)).split(":");
    return { ...ref, root };
  }

  /** The record, with its reads and leases at the keys' present places. */
  readonly inRecord = memoize((record: RootRecord): RootRecord => {
    if (this.next.size === 0) return record;
    const readsMoved = (entry: RootRecord["entries"][number]): boolean =>
      readsOf(entry).some((ref) => this.next.has(idOf(ref)));
    if (!record.leases.some((id) => this.next.has(id)) && !record.entries.some(readsMoved)) return record;
    return {
      ...record,
      entries: record.entries.map((entry) =>
        readsMoved(entry) ? withRefs(entry, (ref) => this.followRef(ref)) : entry,
      ),
      leases: [...new Set(record.leases.map((id) => this.follow(id)))].sort(),
    };
  });
}
