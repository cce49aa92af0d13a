import pLimit from "p-limit";
import { idOf } from "../../core/contract.js";
import type { DesiredState } from "../../core/desired-state.js";
import { isPartyTo } from "../../core/moves.js";
import { emptyRecord, NEWEST_RECORD_VERSION, type RootRecord } from "../../core/record.js";
import { RecordSet } from "../../core/record-set.js";
import type { Root } from "../../core/root.js";
import {
  type StateLocation,
  RECORD_OBJECT,
  rootStateLocation,
  SENTINEL_OBJECT,
} from "../../model/names/identities.js";
import type { Namespace } from "../../model/names/projects.js";
import { PlatError, problemsOf, type Remedy } from "../../model/problem.js";
import recordSchema from "../../schemas/record.schema.json" with { type: "json" };
import { isRetryable, repairCommand } from "../errors.js";
import { ABSENT, objectIn, type ObjectStore, urlOf } from "./object-store.js";
import { parseStored } from "./stored-json.js";

/** All it takes to find a record. */
export interface RecordOwner extends Pick<Root, "recordVersion"> {
  readonly name: string;
  readonly identity: { readonly stateLocation: StateLocation };
}

/** Any root but a workload keeps its record where its name says. */
export const ownerNamed = (space: Namespace, name: string): RecordOwner => ({
  name,
  identity: { stateLocation: rootStateLocation(space, name) },
});

const READS_AT_ONCE = 32;

const repairOf = (root: string): Remedy => ({
  remedy: `run plat repair ${root} --apply; until then that root is not run`,
  command: repairCommand(root),
});

const inWords = ({ name, identity }: RecordOwner): string =>
  `the record of ${name} (${urlOf(objectIn(identity.stateLocation, RECORD_OBJECT))})`;

export function parseRecord(text: string, owner: RecordOwner): RootRecord {
  const what = inWords(owner);
  const repair = repairOf(owner.name);
  const root = owner.name;
  const record = parseStored<RootRecord>(text, {
    what,
    version: NEWEST_RECORD_VERSION,
    schema: recordSchema,
    ...repair,
    root,
  });
  if (record.root === root) return record;
  throw new PlatError({
    code: "record-damaged",
    message: `${what} belongs to ${record.root}`,
    ...repair,
    root,
  });
}

/** As it is stored, in the oldest format that may hold it. */
export const recordText = (record: RootRecord, { recordVersion }: RecordOwner): string =>
  `${JSON.stringify({ ...record, version: recordVersion?.(record) ?? record.version })}\n`;

/** The roots' records: read as one identity, each written as its own root, and kept in `recordSet`. */
export class Records {
  readonly recordSet = new RecordSet();
  private readonly generations = new Map<string, string>();
  private readonly owners = new Map<string, RecordOwner>();
  private readonly hasSentinel = new Set<string>();
  private readonly limit = pLimit(READS_AT_ONCE);

  constructor(
    readonly store: ObjectStore,
    readonly reader: string,
    private readonly parse = parseRecord,
  ) {}

  /** Whether the root had a record when it was last read. */
  has(root: string): boolean {
    return (this.generations.get(root) ?? ABSENT) !== ABSENT;
  }

  /**
   * Reads the records of the roots whose identities have been made, identity makers first. Until then a
   * bucket's name is anybody's to take, and nothing in such a bucket can be believed. With
   * `onUnreadable`, a record that can't be read stops no other. One that is marked as unreadable is not tried again.
   */
  async readAll(roots: readonly Root[], onUnreadable?: (thrown: unknown, root: Root) => void): Promise<void> {
    this.recordSet.expectMoves(roots);
    let waiting = roots.filter(({ name }) => !this.recordSet.unreadable.has(name));
    while (waiting.length > 0) {
      const unread = new Set(waiting.map(({ name }) => name));
      const isNext = ({ identityRef }: Root): boolean => !identityRef || !unread.has(identityRef.root);
      const next = waiting.filter((root) => isNext(root) && this.hasIdentity(root));
      if (!onUnreadable) await this.read(next);
      else
        await Promise.all(
          next.map((root) => this.read([root]).catch((thrown: unknown) => onUnreadable(thrown, root))),
        );
      waiting = waiting.filter((root) => !isNext(root));
    }
  }

  /** As `readAll`, and the desired state then learns what only the records know. */
  async readFor(
    desired: DesiredState,
    roots = desired.roots,
    onUnreadable?: (thrown: unknown, root: Root) => void,
  ): Promise<void> {
    await this.readAll(roots, onUnreadable);
    desired.recall(this.recordSet);
  }

  /** Of these roots, reads the records that have been read before. */
  readAgain(roots: readonly string[]): Promise<void> {
    return this.read(roots.flatMap((root) => this.owners.get(root) ?? []));
  }

  /** Reads these records, and reports all that can't be read at once. */
  async read(owners: readonly RecordOwner[]): Promise<void> {
    for (const owner of owners) this.owners.set(owner.name, owner);
    const results = await Promise.allSettled(owners.map((owner) => this.limit(() => this.readOne(owner))));
    const failures = results.flatMap((result) =>
      result.status === "rejected" ? [result.reason as unknown] : [],
    );
    // A refusal or an outage stays what it is, so that the caller can explain it or try again.
    if (failures.length === 1 || (failures.length > 0 && failures.every(isRetryable))) throw failures[0];
    if (failures.length > 1) {
      throw new PlatError([
        ...new Map(failures.flatMap(problemsOf).map((one) => [one.message, one])).values(),
      ]);
    }
  }

  /** Replaces the record that was last read, and no other. */
  async write(owner: RecordOwner, record: RootRecord, as: string): Promise<void> {
    this.refuseWhileMoving(owner.name);
    await this.writeInMove(owner, this.recordSet.toStore(record), as);
  }

  /** Such a root's state lacks what the catalog now gives it, or holds what is no longer its own. */
  refuseWhileMoving(root: string): void {
    const transfer = this.recordSet.transfers.find((one) => isPartyTo(one, root));
    if (!transfer) return;
    const { product, from, to } = transfer;
    throw new PlatError({
      code: "move-unfinished",
      message: `${root} can't run until ${product} has been handed over from ${from.root} to ${to.root}`,
      remedy: "run the chain, which does that first",
      root,
    });
  }

  /** As `write`, for the one who hands entries over. */
  async writeInMove(owner: RecordOwner, record: RootRecord, as: string): Promise<void> {
    const { name, identity } = owner;
    const text = recordText(record, owner);
    const path = objectIn(identity.stateLocation, RECORD_OBJECT);
    const generation = await this.store.write(path, text, as, this.generations.get(name) ?? ABSENT);
    if (generation === undefined) {
      throw new PlatError({
        code: "record-raced",
        message: `another run changed the record of ${name} under this one`,
        remedy: "let the other run finish, then run this one again",
        root: name,
      });
    }
    this.owners.set(name, { name, identity });
    this.generations.set(name, generation);
    this.recordSet.set(JSON.parse(text) as RootRecord);
    if (!this.hasSentinel.has(name)) {
      await this.store.write(
        objectIn(identity.stateLocation, SENTINEL_OBJECT),
        `${JSON.stringify({ root: name })}\n`,
        as,
        ABSENT,
      );
      this.hasSentinel.add(name);
    }
  }

  hasIdentity({ identityRef }: Root): boolean {
    if (!identityRef) return true;
    const publisher = this.recordSet.publisherOf(identityRef);
    return publisher?.values[idOf(identityRef)] !== undefined && !publisher.gone;
  }

  private async readOne({ name, identity }: RecordOwner): Promise<void> {
    const path = objectIn(identity.stateLocation, RECORD_OBJECT);
    const known = this.generations.get(name);
    let stored = await this.store.read(path, this.reader);
    if (!stored && (await this.store.read(objectIn(identity.stateLocation, SENTINEL_OBJECT), this.reader))) {
      // Both may have been written between the two reads.
      stored = await this.store.read(path, this.reader);
      if (!stored) {
        throw new PlatError({
          code: "record-lost",
          message: `${inWords({ name, identity })} was deleted`,
          ...repairOf(name),
          root: name,
        });
      }
    }
    // A write by this run, made while the read was under way, is newer than what was read.
    if (this.generations.get(name) !== known || stored?.generation === known) return;
    const record = stored ? this.parse(stored.text, { name, identity }) : emptyRecord(name);
    this.generations.set(name, stored?.generation ?? ABSENT);
    this.recordSet.set(record);
  }
}
