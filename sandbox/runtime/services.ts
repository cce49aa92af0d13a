import { basename } from "node:path/posix";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../model/problem.js";
import { objectsIn } from "../google/apis/compute/backends.js";
import type { GoogleContext } from "../google/core/context.js";
import { objectOf, textOf } from "../google/core/messages.js";
import { MissingLink } from "../google/edge/missing-link.js";
import type { Reply, ServiceRequest } from "../service.js";
import { CannotStart, whyNotStarted } from "./cannot-start.js";
import { mainContainer } from "./instance/container.js";
import { exposure, startInstance } from "./instance/instance.js";
import type { Shared } from "./instance/surroundings.js";
import { forward } from "./programs/forward.js";
import { isListening, LOOPBACK } from "./programs/ports.js";
import { type Program, runToEnd } from "./programs/program.js";
import { reservePort } from "./programs/reserved-port.js";
import { revisionToRun, type Runnable, servingRevisions } from "./runnable.js";
import type { Tasks } from "./tasks.js";

const START_SECONDS = 60;
const PAUSE_MS = 40;
const USUAL_TIMEOUT_SECONDS = 300;

/** A service may be deleted and made again, with the same name for its revision. */
const keyOf = ({ template }: Runnable): string => JSON.stringify(template);

/** As Cloud Run reckons it: the probe's period times its threshold. */
function startSeconds({ template }: Runnable): number {
  const probe = mainContainer(template).startupProbe;
  const { initialDelaySeconds = 0, periodSeconds = 10, failureThreshold = 3 } = objectOf(probe);
  const allowed = Number(initialDelaySeconds) + Number(periodSeconds) * Number(failureThreshold);
  return probe ? Math.min(allowed, START_SECONDS) : START_SECONDS;
}

/** What it doesn't do yet, if anything. */
async function unreadiness({ template }: Runnable, port: number): Promise<string | undefined> {
  if (!(await isListening(port))) return `listen on ${LOOPBACK}:${port}`;
  const { httpGet } = objectOf(mainContainer(template).startupProbe);
  if (!httpGet) return undefined;
  const path = textOf(objectOf(httpGet).path) || "/";
  const url = new URL(`http://${LOOPBACK}:${port}${path}`);
  const probe = { method: "GET", url, headers: {}, body: Buffer.alloc(0) };
  const reply = await forward(port, probe, AbortSignal.timeout(5000)).catch(() => undefined);
  return reply && reply.status < 400 ? undefined : `pass its health check at ${path}`;
}

async function untilReady(program: Program, runnable: Runnable, port: number): Promise<void> {
  const seconds = startSeconds(runnable);
  const deadline = Date.now() + seconds * 1000;
  for (let lack = await unreadiness(runnable, port); lack; lack = await unreadiness(runnable, port)) {
    const code = await Promise.race([program.exited, sleep(PAUSE_MS)]);
    if (code !== undefined) {
      const said = program.lastLines().join(" | ") || "nothing";
      throw new CannotStart(
        `it exited with code ${code} before it was ready, and said: ${said}`,
        "mend that",
      );
    }
    if (Date.now() > deadline) {
      throw new CannotStart(`it didn't ${lack} within ${seconds} seconds`, "serve HTTP on the port in PORT");
    }
  }
  const fault = exposure(program);
  if (fault) throw fault;
}

/** Whether Cloud Run keeps an instance at work between requests. */
const isAlwaysOn = ({ template }: Runnable): boolean =>
  Number(objectOf(template.scaling).minInstanceCount) > 0 &&
  objectOf(mainContainer(template).resources).cpuIdle !== true;

/** One process for each revision, from its first request for as long as it has traffic. */
export class Services {
  private readonly ports = new Map<string, Promise<number>>();
  private startedUnasked = new Set<string>();

  constructor(
    private readonly shared: Shared,
    private readonly tasks: Tasks,
  ) {}

  async serve(revision: string, request: ServiceRequest): Promise<Reply> {
    const runnable = await this.shared.cloud.google((context) => revisionToRun(context, revision));
    if (!runnable) return new MissingLink("service", `${revision} is gone.`, 404).reply();
    const failed = (why: string, status: number): Reply =>
      new MissingLink("program", `${basename(runnable.name)} ${why}`, status).reply();
    if (objectsIn(mainContainer(runnable.template).ports)[0]?.name === "h2c")
      return failed("speaks HTTP/2, which the sandbox doesn't pass on.", 501);

    let port: number;
    try {
      port = await this.portOf(runnable);
    } catch (thrown) {
      return failed(`can't start: ${whyNotStarted(thrown)}`, 503);
    }
    const seconds = parseFloat(textOf(runnable.template.timeout)) || USUAL_TIMEOUT_SECONDS;
    const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
    return forward(port, request, timeout).catch((thrown: unknown) =>
      timeout.aborted
        ? failed(`didn't answer within ${seconds} seconds.`, 504)
        : failed(`gave no HTTP reply: ${messageOf(thrown)}`, 503),
    );
  }

  follow(context: GoogleContext): void {
    const { sources } = this.shared;
    const serving = sources.isEmpty ? [] : [...servingRevisions(context).values()];
    const wanted = serving.filter(({ labels }) => sources.find(labels));
    this.tasks.keepOnly(wanted.map(keyOf));
    const alwaysOn = wanted.filter(isAlwaysOn);
    for (const runnable of alwaysOn) {
      if (!this.startedUnasked.has(keyOf(runnable))) this.portOf(runnable).catch(() => undefined);
    }
    this.startedUnasked = new Set(alwaysOn.map(keyOf));
  }

  private portOf(runnable: Runnable): Promise<number> {
    const key = keyOf(runnable);
    const known = this.ports.get(key);
    if (known) return known;
    const port = new Promise<number>((resolve, reject) => {
      this.tasks.start(key, async (signal) => {
        const forget = (): void => void (this.ports.get(key) === port && this.ports.delete(key));
        signal.addEventListener("abort", forget);
        await this.run(runnable, signal, resolve).catch((thrown: unknown) => {
          this.shared.sources.note(
            runnable.labels,
            `${basename(runnable.name)} can't start: ${whyNotStarted(thrown)}`,
          );
          reject(new Error(whyNotStarted(thrown), { cause: thrown }));
        });
        forget();
      });
    });
    this.ports.set(key, port);
    return port;
  }

  private async run(runnable: Runnable, signal: AbortSignal, onReady: (port: number) => void): Promise<void> {
    const { labels, name, variables } = runnable;
    const source = this.shared.sources.find(labels);
    if (!source) throw new CannotStart("its --source has ended", "give it again");
    const { port, release } = await reservePort();
    try {
      const listening = { ...runnable, variables: { ...variables, PORT: String(port) } };
      const program = await startInstance(this.shared, source, listening);
      const ended = runToEnd(program, signal);
      await untilReady(program, runnable, port).catch(async (thrown: unknown) => {
        await program.stop();
        throw thrown;
      });
      onReady(port);
      const code = await ended;
      if (!signal.aborted) this.shared.sources.note(labels, `${basename(name)} exited with code ${code}`);
    } finally {
      release();
    }
  }
}
