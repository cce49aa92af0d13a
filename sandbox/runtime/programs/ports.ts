import { once } from "node:events";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { type AddressInfo, connect, type Server } from "node:net";

export const LOOPBACK = "127.0.0.1";

export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, LOOPBACK), "listening");
  return (server.address() as AddressInfo).port;
}

export function isListening(port: number): Promise<boolean> {
  const socket = connect(port, LOOPBACK);
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

const LISTENING = "0A";
/** 127.0.0.0/8, the same within IPv6, and ::1, as a little-endian kernel prints them. */
const LOOPBACK_IN_PROC = /^((0{16}FFFF0000)?[0-9A-F]{6}7F|0{24}01000000):/;

// A process may end while it is looked at, and only Linux has /proc.
function orNothing<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function socketsOf(group: number): string[] {
  const groupOf = (pid: string): string | undefined =>
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ")[2];
  return orNothing(() => readdirSync("/proc"))
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) =>
      orNothing(() => (groupOf(pid) === String(group) ? readdirSync(`/proc/${pid}/fd`) : [])).flatMap((fd) =>
        orNothing(() => [readlinkSync(`/proc/${pid}/fd/${fd}`)]),
      ),
    );
}

export interface Listener {
  readonly port: number;
  readonly isLoopback: boolean;
  /** As a process's open files name it. */
  readonly socket: string;
}

/** Reads the format of /proc/net/tcp. */
export const listenersIn = (table: string): Listener[] =>
  table
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , , state]) => state === LISTENING)
    .map(([, address = "", ...rest]) => ({
      port: parseInt(address.replace(/^.*:/, ""), 16),
      isLoopback: LOOPBACK_IN_PROC.test(address),
      socket: `socket:[${rest[7]}]`,
    }));

/** Where a process group listens for TCP, as far as Linux tells. */
export function listenersOf(group: number): Listener[] {
  const own = new Set(socketsOf(group));
  return ["tcp", "tcp6"]
    .flatMap((table) => orNothing(() => listenersIn(readFileSync(`/proc/net/${table}`, "utf8"))))
    .filter(({ socket }) => own.has(socket));
}
