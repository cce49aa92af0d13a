import { closeSync, mkdirSync, openSync } from "node:fs";
import type { AddressInfo, Server, Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { InputOf, Operation, ResultOf } from "../runtime/operations.js";
import type { Printer } from "../runtime/sources.js";
import { SandboxError } from "../sandbox-error.js";
import type { Company } from "../service.js";
import { SERVICES } from "../services.js";
import { type Answer, answerQuestion, ask, type Question } from "./asking.js";
import { claim } from "./claim.js";
import { Dispatcher } from "./dispatcher.js";
import type { FailRule } from "./fail-rule.js";
import { listen } from "./gateway.js";
import { meetingPointOf, receive, send, visit } from "./meeting-point.js";

export interface SessionOptions {
  readonly dir: string;
  /** Asked only when the folder holds no state yet. */
  readonly company: () => Company;
  /** They hold for every caller, until this session ends. */
  readonly failRules?: readonly FailRule[];
  /** The seed by which the services are slow to settle, likewise. */
  readonly lag?: string;
  readonly now?: () => Date;
}

/** What a session asks of the services while it lasts. */
type Rule = FailRule | { readonly lag: string };

const rulesOf = ({ failRules = [], lag }: SessionOptions): Rule[] => [
  ...failRules,
  ...(lag === undefined ? [] : [{ lag }]),
];

interface Welcome {
  /** `http://127.0.0.1:PORT` */
  readonly endpoint: string;
  readonly company: Company;
}

/** One use of a sandbox. The first on a folder serves it, and later ones join. */
export interface Session extends Welcome {
  /** The serving session ends only after those that joined it; it calls `onWait` if that takes a while. */
  close(onWait?: () => void): Promise<void>;
  /** What it starts ends with the session, or sooner. `print` gets the output of the sources that it adds. */
  readonly ask: <Name extends Operation>(
    name: Name,
    input: InputOf<Name>,
    print?: Printer,
  ) => Promise<Answer<ResultOf<Name>>>;
}

type Opened = Omit<Session, "ask">;

const ATTEMPTS = 100;
const PAUSE_MS = 50;
const PATIENCE_MS = 1000;

async function serve(door: Server, options: SessionOptions): Promise<Opened> {
  const { dir, company, now } = options;
  const dispatcher = new Dispatcher(dir, SERVICES, company, now);
  const starting = listen(dispatcher);
  const welcome = starting.then((server) => ({
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    company: dispatcher.sandboxState.company,
  }));
  const addRule = (rule: Rule): (() => void) => {
    if ("lag" in rule) return dispatcher.addLag(rule.lag);
    dispatcher.failRules.add(rule);
    return () => dispatcher.failRules.delete(rule);
  };
  const addRules = (rules: readonly Rule[]): (() => void) => {
    const drops = rules.map(addRule);
    return () => drops.forEach((drop) => drop());
  };
  const dropOwnRules = addRules(rulesOf(options));
  const guests = new Set<Promise<unknown>>();
  const admit = async (socket: Socket): Promise<void> => {
    const gone = new Promise((resolve) => socket.on("error", resolve).on("close", resolve));
    const first = (await receive<Rule[] | Question>(socket)) ?? [];
    if (!Array.isArray(first)) return answerQuestion(dispatcher, socket, first);
    const dropRules = addRules(first);
    send(socket, await welcome);
    await gone;
    dropRules();
  };
  door.on("connection", (socket) => {
    const stay: Promise<unknown> = admit(socket).finally(() => guests.delete(stay));
    guests.add(stay);
  });
  // While it is open, a deleted folder's inode can't pass to a new folder, which would then join this state.
  const heldFolder = openSync(dir, "r");
  const server = await starting;

  const close = async (onWait?: () => void): Promise<void> => {
    dropOwnRules();
    const notice = setTimeout(() => onWait?.(), PATIENCE_MS);
    while (guests.size > 0) await Promise.all([...guests, sleep(1)]);
    clearTimeout(notice);
    server.close().closeAllConnections();
    try {
      await dispatcher.runtime.close();
      dispatcher.sandboxState.close();
    } finally {
      door.close();
      closeSync(heldFolder);
    }
  };
  return { ...(await welcome), close };
}

async function join(point: string, rules: readonly Rule[]): Promise<Opened | undefined> {
  const socket = await visit(point);
  if (!socket) return undefined;
  send(socket, rules);
  const welcome = await receive<Welcome>(socket);
  return welcome && { ...welcome, close: () => Promise.resolve(void socket.destroy()) };
}

async function serveOrJoin(point: string, options: SessionOptions): Promise<Opened> {
  // A server may end between our finding it and its answer.
  for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
    const door = await claim({ path: point });
    if (door) {
      return serve(door, options).catch((thrown: unknown) => {
        door.close();
        throw thrown;
      });
    }
    const session = await join(point, rulesOf(options));
    if (session) return session;
    await sleep(PAUSE_MS);
  }
  throw new SandboxError(
    "sandbox-busy",
    `another process serves ${options.dir} and doesn't answer`,
    "end that `plat sandbox` command, or name another folder with --dir",
  );
}

export async function openSession(options: SessionOptions): Promise<Session> {
  mkdirSync(options.dir, { recursive: true });
  const point = meetingPointOf(options.dir);
  const opened = await serveOrJoin(point, options);
  const answers: Answer<unknown>[] = [];
  return {
    ...opened,
    async ask(name, input, print) {
      const answer = await ask(point, name, input, print);
      answers.push(answer);
      return answer;
    },
    async close(onWait) {
      await Promise.all(answers.map((answer) => answer.release()));
      await opened.close(onWait);
    },
  };
}
