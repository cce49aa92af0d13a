import { randomUUID } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { PlatError, type ProblemInputs } from "../../model/problem.js";
import type { Engine } from "../engine.js";
import { ABSENT, type ObjectPath } from "./object-store.js";

/** What a lock's object holds. */
export interface LockHolder {
  readonly id: string;
  /** For people: "plat chain on build-7". */
  readonly holder: string;
  readonly since: string;
  readonly expiresAt: string;
  /** Set when the holder is one process, so that its own machine can tell that it has died. */
  readonly process?: { readonly machine: string; readonly pid: number };
  /** What its owner tells whoever reads the lock. */
  readonly note?: unknown;
}

export interface LockPlace {
  readonly path: ObjectPath;
  readonly as: string;
}

/** Who wants a lock: one process, or several that share an id. */
export interface LockOwner extends Pick<LockHolder, "id" | "holder" | "process"> {
  /** How long the lock lasts unless it is renewed. */
  readonly lifeMs: number;
  /** Why its work stops once the lock is another's. */
  readonly lost: ProblemInputs;
}

const PROCESS_LIFE_MS = 180_000;
const WATCH_MS = 30_000;
// Hundreds of jobs may watch one object, which takes about a write a second.
const RENEW_BELOW = 0.85;
const POLL_SECONDS = 5;

// Containers may share a host name and still not see each other's processes.
function thisMachine(): string {
  try {
    return `${hostname()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return hostname();
  }
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code === "EPERM";
  }
  try {
    // A killed process that nobody has reaped yet still takes signals.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return true;
  }
}

/** Undefined for a text that somebody has damaged. */
function holderIn(text: string): LockHolder | undefined {
  try {
    return (JSON.parse(text) as LockHolder | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The holder in a lock's text, unless it has expired, its process has died, or the text names none. */
export function liveHolder(text: string, now: Date): LockHolder | undefined {
  const holder = holderIn(text);
  if (!holder) return undefined;
  const hasDied = holder.process?.machine === thisMachine() && !isRunning(holder.process.pid);
  return new Date(holder.expiresAt) > now && !hasDied ? holder : undefined;
}

/** The last holder, live or not. */
export async function readHolder(
  { records }: Engine,
  { path, as }: LockPlace,
): Promise<LockHolder | undefined> {
  const stored = await records.store.read(path, as);
  return stored && holderIn(stored.text);
}

export class LockTaken extends PlatError {
  constructor(readonly holder: LockHolder) {
    super({
      code: "locked",
      message: `${holder.holder} has been running since ${holder.since}`,
      remedy: `wait for it to finish; if it has died, its lock lapses at ${holder.expiresAt}`,
    });
  }
}

export const thisProcess = (purpose: string): LockOwner => ({
  id: randomUUID(),
  holder: `${purpose} on ${hostname()}`,
  process: { machine: thisMachine(), pid: process.pid },
  lifeMs: PROCESS_LIFE_MS,
  lost: { code: "lock-lost", message: `${purpose} lost its lock`, remedy: "run it again" },
});

/**
 * One owner's view of a lock. Every other owner replaces the object, so one that has only lapsed proves
 * that nobody came between, and its owner may go on with it.
 */
export class Lock {
  constructor(
    private readonly engine: Engine,
    private readonly place: LockPlace,
    private readonly owner: LockOwner,
  ) {}

  /** Takes the lock unless another's is live. That one is refused at once, or else waited for. */
  async acquire(wait?: { readonly root: string; readonly seconds: number }): Promise<void> {
    const { engine } = this;
    const { id, holder, process, lifeMs } = this.owner;
    for (let waited = 0; ;) {
      const stored = await engine.records.store.read(this.place.path, this.place.as);
      const other = stored && liveHolder(stored.text, engine.now());
      if (!other || other.id === id) {
        const mine = { id, holder, since: this.timeIn(0), expiresAt: this.timeIn(lifeMs), process };
        if (await this.write({ ...mine, note: other?.note }, stored?.generation ?? ABSENT)) return;
        continue;
      }
      if (!wait || waited >= wait.seconds) throw new LockTaken(other);
      if (waited % 60 === 0)
        engine.emit({ type: "root-progress", root: wait.root, message: `waiting for ${other.holder}` });
      await engine.sleep(POLL_SECONDS);
      waited += POLL_SECONDS;
    }
  }

  /** Refuses unless the lock is the owner's, renews it while the work lasts, and stops the run if it is lost. */
  async holding<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!(await this.renew())) throw new PlatError(this.owner.lost);
    // A renewal that fails to arrive is made up for by the next.
    const watch = async (): Promise<void> => {
      if (!(await this.renew().catch(() => true))) this.engine.stop(new PlatError(this.owner.lost));
    };
    let watching = Promise.resolve();
    const timer = setInterval(() => void (watching = watching.then(watch)), WATCH_MS).unref();
    try {
      return await work();
    } finally {
      clearInterval(timer);
      await watching;
    }
  }

  /** As `holding`, and then releases it. One that can't be removed lapses, and must not hide the work's own result. */
  releaseAfter<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.holding(work).finally(() => this.release().catch(() => undefined));
  }

  /** Renews the lock with this note in it. It refuses unless the lock is the owner's. */
  async annotate(note: unknown): Promise<void> {
    if (!(await this.renew({ note }))) throw new PlatError(this.owner.lost);
  }

  /** Anyone may take the lock now, and until someone does, its owner may go on. */
  async expire(): Promise<void> {
    const own = await this.own();
    if (own) await this.write({ ...own.holder, expiresAt: this.timeIn(0) }, own.generation);
  }

  async release(): Promise<void> {
    const own = await this.own();
    if (own) await this.engine.records.store.remove(this.place.path, this.place.as, own.generation);
  }

  private async renew(change?: Pick<LockHolder, "note">): Promise<boolean> {
    const { lifeMs } = this.owner;
    for (let own = await this.own(); own; own = await this.own()) {
      if (!change && own.holder.expiresAt > this.timeIn(lifeMs * RENEW_BELOW)) return true;
      const renewed = { ...own.holder, ...change, expiresAt: this.timeIn(lifeMs) };
      if (await this.write(renewed, own.generation)) return true;
    }
    return false;
  }

  private timeIn(milliseconds: number): string {
    return new Date(this.engine.now().getTime() + milliseconds).toISOString();
  }

  private async write(holder: LockHolder, generation: string): Promise<boolean> {
    const { path, as } = this.place;
    return (
      (await this.engine.records.store.write(path, JSON.stringify(holder), as, generation)) !== undefined
    );
  }

  private async own(): Promise<{ readonly holder: LockHolder; readonly generation: string } | undefined> {
    const stored = await this.engine.records.store.read(this.place.path, this.place.as);
    const holder = stored && holderIn(stored.text);
    return stored && holder?.id === this.owner.id ? { holder, generation: stored.generation } : undefined;
  }
}

/** Does the work under a lock of this process's. A live lock of another's refuses it at once. */
export async function withLock<Result>(
  engine: Engine,
  place: LockPlace,
  purpose: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const lock = new Lock(engine, place, thisProcess(purpose));
  await lock.acquire();
  return lock.releaseAfter(work);
}
