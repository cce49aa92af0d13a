import { once } from "node:events";
import { createServer, type ListenOptions, type Server } from "node:net";

/** Listens on a port or a local socket. Undefined when another server has it. */
export async function claim(address: ListenOptions): Promise<Server | undefined> {
  const server = createServer();
  try {
    await once(server.listen(address), "listening");
    return server;
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw thrown;
  }
}
