import { eventually } from "../../../test/support/sources.js";
import { listenersIn, listenersOf } from "./ports.js";
import { launch } from "./program.js";
import { reservePort } from "./reserved-port.js";

const row = (address: string, state = "0A") =>
  `   0: ${address}:1F90 00000000:0000 ${state} 00000000:00000000 00:00000000 00000000  1000        0 4711 1 0 100 0 0 10 0`;

test.each([
  ["127.0.0.1", "0100007F", true],
  ["::1", "00000000000000000000000001000000", true],
  ["::ffff:127.0.0.1", "0000000000000000FFFF00000100007F", true],
  ["0.0.0.0", "00000000", false],
  ["::", "00000000000000000000000000000000", false],
  ["192.0.2.127", "7F0200C0", false],
])("a listener on %s", (_, address, isLoopback) => {
  expect(listenersIn([row(address), row(address, "01")].join("\n"))).toEqual([
    { port: 8080, isLoopback, socket: "socket:[4711]" },
  ]);
});

(process.platform === "linux" ? test : test.skip)(
  "a program's listeners include its children's",
  async () => {
    const { port, release } = await reservePort();
    const code = `require("net").createServer().listen(${port}, "127.0.0.1")`;
    const words = ["/bin/sh", "-c", '"$0" -e "$1" & wait', process.execPath, code] as const;
    const program = launch({ words, cwd: "/", env: {}, onLine: () => undefined });
    try {
      await eventually(() => expect(listenersOf(program.group!)).toMatchObject([{ port, isLoopback: true }]));
    } finally {
      await program.stop();
      release();
    }
  },
);
