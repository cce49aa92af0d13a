import type { Problem } from "../model/problem.js";
import { idOf, type Ref } from "./contract.js";
import { LeaseIndex } from "./lease-index.js";
import { memoize } from "./memoize.js";
import { MovedKeys } from "./moved-keys.js";
import { handedOver, idIn, idsPublishedBy, isPartyTo, type Move, movesAmong, received } from "./moves.js";
import { emptyRecord, exists, type RecordedEntry, type RootRecord, type Transfer } from "./record.js";
import type { Root } from "./root.js";

interface RecordIndex {
  readonly publishers: ReadonlyMap<string, RecordedEntry>;
  readonly leases: ReadonlySet<string>;
}

const indexOf = memoize((record: RootRecord): RecordIndex => {
  const publishers = new Map<string, RecordedEntry>();
  for (const entry of record.entries) {
    for (const id of (entry.publishes ?? []).map(({ ref }) => idOf(ref))) {
      // While a key passes from one entry to another, both list it.
      if (!publishers.has(id) || entry.status !== "withdrawn") publishers.set(id, entry);
    }
  }
  return { publishers, leases: new Set(record.leases) };
});

/** A record that can't be read, or whose root's identity is known only to one that can't. */
export interface Unreadable {
  /** None, where they are another record's. */
  readonly problems: readonly Problem[];
  mayLease(ref: Ref): boolean;
}

/** The records as they will be once the transfers are made. */
interface Foreseen {
  readonly transfers: readonly Transfer[];
  readonly changed: ReadonlyMap<string, RootRecord>;
  readonly movedKeys: MovedKeys;
  /** Leads the keys of the transfers that have yet to begin back to where they still are. */
  readonly unmovedKeys: MovedKeys;
  /** These two are worked out when they are first asked for. */
  all?: readonly RootRecord[];
  leaseIndex?: LeaseIndex;
}

/**
 * All the records, as last read. Where a product moves, they are shown as they will be once its entries have been
 * handed over, so that nothing else need know of moves.
 */
export class RecordSet {
  private readonly records = new Map<string, RootRecord>();
  private readonly expected = new Map<string, Move>();
  /** The domains' roots, by the id of the key of their identity. */
  private readonly identities = new Map<string, string>();
  private foresees = true;
  private cached?: Foreseen;
  /** The `remade` of all records together. */
  readonly remadeAt = new Map<string, string>();
  /** By root. `recordOf` gives such a root an empty record, so it must not run. */
  readonly unreadable = new Map<string, Unreadable>();

  constructor(records: Iterable<RootRecord> = []) {
    for (const record of records) this.set(record);
  }

  set(record: RootRecord): void {
    const { root } = record;
    const isInMove = (one?: RootRecord): boolean => (one?.moved ?? one?.handingOver) !== undefined;
    const isParty =
      this.cached?.changed.has(root) === true || this.moves.some((move) => isPartyTo(move, root));
    if (isParty || isInMove(record) || isInMove(this.records.get(root))) this.cached = undefined;
    this.records.set(root, record);
    if (this.cached) {
      this.cached.all = undefined;
      this.cached.leaseIndex?.set(this.recordOf(root));
    }
    for (const [name, time] of Object.entries(record.remade ?? {})) this.remadeAt.set(name, time);
  }

  /** Takes note of the moves that these roots' catalog asks for. */
  expectMoves(roots: readonly Root[]): this {
    for (const { name, arrivals, identityRef } of roots)
      if (arrivals && identityRef) this.identities.set(idOf(identityRef), name);
    for (const move of movesAmong(roots)) {
      this.expected.set(`${move.product} ${move.from.root}`, move);
      this.cached = undefined;
    }
    return this;
  }

  /** For a repair, which must see each record beside the state that it goes with. */
  stopForeseeing(): void {
    this.foresees = false;
    this.cached = undefined;
  }

  /** Those that the catalog names, finished or not. */
  get moves(): Move[] {
    return [...this.expected.values()];
  }

  /** Those that are still to be made, in order: first the ones that have begun, whatever the catalog now says. */
  get transfers(): readonly Transfer[] {
    return this.foreseen.transfers;
  }

  /** Whether a root's stored record says all that it has: it can be read, and nothing may be on its way to it. */
  isSettled(root: string): boolean {
    const arrivals = this.moves.filter(({ to }) => to.root === root);
    return (
      ![root, ...arrivals.map(({ from }) => from.root)].some((one) => this.unreadable.has(one)) &&
      !this.transfers.some((transfer) => isPartyTo(transfer, root))
    );
  }

  private get foreseen(): Foreseen {
    return (this.cached ??= this.foresee());
  }

  private foresee(): Foreseen {
    const transfers: Transfer[] = [];
    const changed = new Map<string, RootRecord>();
    const back = new Map<string, string>();
    const current = (root: string): RootRecord => changed.get(root) ?? this.storedOf(root);
    const make = (transfer: Transfer): void => {
      const old = current(transfer.from.root);
      changed.set(transfer.to.root, received(current(transfer.to.root), old, transfer));
      changed.set(old.root, handedOver(old, transfer));
      transfers.push(transfer);
    };
    if (this.foresees) {
      for (const { handingOver } of this.records.values()) if (handingOver) make(handingOver);
      for (const { takes, ...move } of this.moves) {
        const going = current(move.from.root).entries.filter(takes);
        if (going.length > 0) make({ ...move, keys: going.map(({ key }) => key) });
        for (const id of idsPublishedBy(going)) back.set(idIn(move.to.root, id), id);
      }
    }
    const movedKeys = MovedKeys.in(new Map([...this.records, ...changed]).values());
    return { transfers, changed, movedKeys, unmovedKeys: new MovedKeys(back) };
  }

  /** The same list until a record changes, so what is worked out from it can be kept. */
  all(): readonly RootRecord[] {
    const { foreseen } = this;
    foreseen.all ??= [...new Set([...this.records.keys(), ...foreseen.changed.keys()])].map((root) =>
      this.recordOf(root),
    );
    return foreseen.all;
  }

  private find(root: string): RootRecord | undefined {
    const { changed, movedKeys } = this.foreseen;
    const record = changed.get(root) ?? this.records.get(root);
    return record && movedKeys.inRecord(record);
  }

  recordOf(root: string): RootRecord {
    return this.find(root) ?? emptyRecord(root);
  }

  /** As it lies in the root's bucket. */
  storedOf(root: string): RootRecord {
    return this.records.get(root) ?? emptyRecord(root);
  }

  /** A record as it must be stored. A move that has yet to begin can be called off, so no reader may count on it. */
  toStore(record: RootRecord): RootRecord {
    return this.foreseen.unmovedKeys.inRecord(record);
  }

  /** The entry that lists a key, whatever its status. */
  publisherOf(ref: Ref): RecordedEntry | undefined {
    const record = this.find(ref.root);
    return record && indexOf(record).publishers.get(idOf(ref));
  }

  /** A key's value, while what it stands for exists. */
  valueOf<Value>(ref: Ref<Value>): Value | undefined {
    const publisher = this.publisherOf(ref);
    return publisher && exists(publisher) ? (publisher.values[idOf(ref)] as Value | undefined) : undefined;
  }

  leases(root: string, ref: Ref): boolean {
    const record = this.find(root);
    return record !== undefined && indexOf(record).leases.has(idOf(ref));
  }

  /** The roots that still name a moved key by this one. A record is read only while its root has an identity. */
  private ledThrough(root: string | undefined): string[] {
    if (root === undefined || !this.find(root)?.moved) return [];
    const { changed, movedKeys } = this.foreseen;
    return [...new Map([...this.records, ...changed]).values()]
      .filter((record) => movedKeys.leadsThrough(record, root))
      .map((record) => record.root);
  }

  /** The roots that lease a key, or may do so for all that is known. */
  holdersOf(ref: Ref): string[] {
    const id = idOf(ref);
    const leaseIndex = (this.foreseen.leaseIndex ??= new LeaseIndex(this.all()));
    return [
      ...leaseIndex.holdersOf(id),
      ...this.ledThrough(this.identities.get(id)),
      ...[...this.unreadable].flatMap(([root, one]) => (one.mayLease(ref) ? root : [])),
    ].filter((root) => root !== ref.root);
  }
}
