import { randomInt } from "node:crypto";
import { once } from "node:events";
import type { Server } from "node:net";
import { claim } from "../../server/claim.js";
import { CannotStart } from "../cannot-start.js";
import { LOOPBACK } from "./ports.js";

export interface ReservedPort {
  readonly port: number;
  readonly release: () => void;
}

interface PortRange {
  readonly first: number;
  readonly last: number;
}

/** Below those that a system gives to any server or client that asks for none in particular. */
const FOR_PROGRAMS: PortRange = { first: 10_000, last: 15_999 };

/** Undefined if the port is taken. */
async function hold(port: number): Promise<Server | undefined> {
  const server = await claim({ host: LOOPBACK, port });
  return server?.on("connection", (socket) => socket.destroy()).unref();
}

async function isFree(port: number): Promise<boolean> {
  const server = await hold(port);
  if (server) await once(server.close(), "close");
  return server !== undefined;
}

/**
 * A port that stays free while a program starts, or whoever took it would get the program's requests. The
 * program must open it itself, so the next port up is held in its place, which tells other sandboxes.
 */
export async function reservePort({ first, last }: PortRange = FOR_PROGRAMS): Promise<ReservedPort> {
  const pairs = Math.floor((last - first + 1) / 2);
  // By chance, since a port that was just closed may refuse a listener for a minute.
  const start = randomInt(pairs);
  for (let tried = 0; tried < pairs; tried += 1) {
    const port = first + 2 * ((start + tried) % pairs);
    const marker = await hold(port + 1);
    if (marker && (await isFree(port))) return { port, release: () => void marker.close() };
    marker?.close();
  }
  throw new CannotStart(`no port is free from ${first} to ${last}`, "end some of what listens there");
}
