import { once } from "node:events";
import { createServer } from "node:net";
import { LOOPBACK } from "./ports.js";
import { reservePort } from "./reserved-port.js";

/** As a program would. Gives the port that it got. */
async function listenAt(server, port: number) {
  await once(server.listen(port, LOOPBACK), "listening");
  return server.address().port;
}

test("programs that start together each get a port of their own, which they can open", async () => {
  // So many that chance alone would give two the same one.
  const reserved = await Promise.all(Array.from({ length: 300 }, () => reservePort()));
  const servers = reserved.map(() => createServer());
  try {
    const opened = await Promise.all(reserved.map(({ port }, at) => listenAt(servers[at], port)));
    expect(new Set(opened).size).toBe(300);
  } finally {
    for (const server of servers) server.close();
    for (const { release } of reserved) release();
  }
});

test("a port is refused while it is reserved or in use, and is given again afterwards", async () => {
  const { port, release } = await reservePort();
  const onlyThat = () => reservePort({ first: port, last: port + 1 });
  await expect(onlyThat()).rejects.toThrow(`no port is free from ${port} to ${port + 1}`);

  const server = createServer();
  await listenAt(server, port);
  release();
  await expect(onlyThat()).rejects.toThrow("no port is free");

  await once(server.close(), "close");
  const again = await onlyThat();
  again.release();
  expect(again.port).toBe(port);
});
