import { once } from "node:events";
import { rmSync, statSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { createInterface } from "node:readline";

/**
 * The local socket of whoever serves a folder. It is named after the folder's inode, which every path to
 * the folder shares and no copy does, and it goes with its process: nothing need be stored or cleaned up.
 */
export function meetingPointOf(dir: string): string {
  const { dev, ino } = statSync(dir, { bigint: true });
  const name = `plat-sandbox-${dev}-${ino}`;
  return process.platform === "linux" ? `\0${name}` : `/tmp/${name}.sock`;
}

/** Undefined when nobody is there any more. */
export async function visit(point: string): Promise<Socket | undefined> {
  const socket = connect(point);
  try {
    await once(socket, "connect");
    return socket;
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException;
    // Where the socket is a file, a killed server leaves it behind.
    if (code === "ECONNREFUSED" && point.startsWith("/")) rmSync(point, { force: true });
    return undefined;
  }
}

export function send(socket: Socket, message: unknown): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** The other side's one message; undefined if it left without one. */
export function receive<Message>(socket: Socket): Promise<Message | undefined> {
  return new Promise<string>((resolve, reject) => {
    createInterface({ input: socket }).once("line", resolve).on("error", reject);
    socket.once("close", reject);
  })
    .then((line) => JSON.parse(line) as Message)
    .catch(() => undefined);
}
