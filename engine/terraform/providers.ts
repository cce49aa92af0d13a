// Left to itself, Terraform checksums a provider in every command and starts it three times for a plan: half of what
// a small root costs. So Plat starts the pinned ones, which were checked when they were installed, and Terraform
// attaches to them. Each serves one command of one root, with that command's credentials, and ends with it.
import { spawn } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { PlatError } from "../../model/problem.js";
import { pinnedProviderFile } from "../../toolchain/provider-file.js";
import { endWithThisProcess } from "./watchdog.js";

export interface PinnedProvider {
  readonly source: string;
  readonly file: string;
  /** If given, Terraform gets the schemas of these types alone. */
  readonly types?: ReadonlySet<string>;
}

export type Env = Readonly<Record<string, string | undefined>>;

interface Configuration {
  readonly terraform?: {
    readonly required_providers?: Readonly<
      Record<string, { readonly source?: string; readonly version?: string }>
    >;
  };
  readonly provider?: Readonly<Record<string, unknown>>;
  readonly module?: unknown;
}

/** Those that Plat may start. A process holds one configuration, so none that has two, or that a module could configure. */
export function attachableProviders(
  { terraform, provider, module }: Configuration,
  versionOf: (name: string) => string | undefined,
): PinnedProvider[] {
  if (module !== undefined) return [];
  const required = Object.entries(terraform?.required_providers ?? {});
  return required.flatMap(([name, { source = "", version: wanted = "" }]) => {
    const version = versionOf(name) ?? "";
    const configurations = required
      .filter(([, other]) => other.source === source)
      .flatMap(([other]) => provider?.[other] ?? {});
    const wantsAnother = /^\d/.test(wanted) && wanted !== version;
    const file = configurations.length === 1 && !wantsAnother && pinnedProviderFile(source, version);
    return file ? { source, file } : [];
  });
}

/** A mirror of the user's own has other programs, and Terraform logs only the providers that it has started. */
const mayAttach = ({ PLAT_TF_CLI_CONFIG_FILE, TF_LOG, TF_LOG_PROVIDER }: Env): boolean =>
  !(PLAT_TF_CLI_CONFIG_FILE || TF_LOG || TF_LOG_PROVIDER);

/** Whether these are all the providers of a configuration, so that Terraform has none to install. */
export const attachesAll = (
  { terraform }: Configuration,
  providers: readonly PinnedProvider[],
  env: Env,
): boolean => mayAttach(env) && providers.length === Object.keys(terraform?.required_providers ?? {}).length;

/** What tells a provider that Terraform has started it. It is a constant of the protocol, and no secret. */
const HANDSHAKE = {
  TF_PLUGIN_MAGIC_COOKIE: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
  PLUGIN_PROTOCOL_VERSIONS: "5,6",
};
/** A provider's first line, such as `1|5|unix|/tmp/plugin123|grpc|`. */
const LISTENING = /^1\|(\d+)\|(\w+)\|(.+)\|grpc\b/;
const KEPT_OF_STDERR = 64 * 1024;
/** A socket's whole path may have about 100 bytes. */
const LONGEST_TEMPORARY_FOLDER = 60;

// With `Test`, Terraform leaves the process running when it closes a connection.
const attachment = (pid: number, version: number, network: string, address: string): object => ({
  Protocol: "grpc",
  ProtocolVersion: version,
  Pid: pid,
  Test: true,
  Addr: { Network: network, String: address },
});

interface Place {
  readonly dir: string;
  readonly env: Env;
  readonly log: (text: string) => void;
}

interface Started {
  readonly source: string;
  /** Its entry in TF_REATTACH_PROVIDERS, once it listens. */
  readonly listening: Promise<object>;
  end(): Promise<void>;
}

function start({ source, file, types }: PinnedProvider, { dir, env, log }: Place): Started {
  log(`# with ${basename(file)}`);
  // In a group of its own, so that no signal to Plat's group interrupts a call that is making something.
  const child = spawn(file, { cwd: dir, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
  const callOff = child.pid === undefined ? undefined : endWithThisProcess(child.pid);
  let stderr = "";
  child.stderr.on("data", (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-KEPT_OF_STDERR)));
  child.on("error", ({ message }) => (stderr += message));
  const closed = new Promise<void>((resolve) =>
    child.on("close", (code, signal) => {
      callOff?.();
      if (!child.killed) log(`${stderr}\n# ${basename(file)} ended by itself, with ${signal ?? code}`);
      resolve();
    }),
  );
  let endFilter: (() => void) | undefined;
  async function attach(): Promise<object> {
    for await (const line of createInterface({ input: child.stdout })) {
      const [, version, network, address] = LISTENING.exec(line) ?? [];
      if (!network || !address) continue;
      if (!types) return attachment(child.pid!, Number(version), network, address);
      const to = `${address}-filtered`;
      const { filterSchemas } = await import("./schema-filter.js");
      endFilter = await filterSchemas({ file, protocol: Number(version), types, from: address, to });
      return attachment(child.pid!, Number(version), network, to);
    }
    await closed;
    throw new PlatError({
      code: "terraform-failed",
      message: `the provider ${source} did not start: ${stderr.trim().split("\n")[0] || "it said nothing"}`,
      remedy: `run it again; if it fails again, delete ${file}, which Plat then installs anew`,
    });
  }
  const listening = attach();
  return {
    source,
    listening,
    async end() {
      child.kill("SIGKILL");
      child.stdout.resume();
      await Promise.allSettled([listening, closed]);
      endFilter?.();
    },
  };
}

const attachedTo = (entries: readonly (readonly [string, object])[]): Env => ({
  TF_REATTACH_PROVIDERS: JSON.stringify(Object.fromEntries(entries)),
});

/** Runs one command with these providers. `work` gets what to add to Terraform's environment. */
export async function withProviders<Result>(
  providers: readonly PinnedProvider[],
  command: string | undefined,
  place: Place,
  work: (attached: Env) => Promise<Result>,
): Promise<Result> {
  if (providers.length === 0 || !mayAttach(place.env)) return work({});
  // It calls no provider, and only needs to know which ones not to install.
  if (command === "init")
    return work(attachedTo(providers.map(({ source }) => [source, attachment(0, 5, "unix", "/dev/null")])));

  // A provider listens in its folder for temporary files. Only this user can enter that one.
  const temporary = Buffer.byteLength(tmpdir()) > LONGEST_TEMPORARY_FOLDER ? "/tmp" : tmpdir();
  const sockets = await mkdtemp(join(temporary, "plat-"));
  const env = { ...place.env, ...HANDSHAKE, TMPDIR: sockets, PLUGIN_UNIX_SOCKET_DIR: sockets };
  const started: Started[] = [];
  try {
    for (const provider of providers) started.push(start(provider, { ...place, env }));
    const entries = started.map(async ({ source, listening }) => [source, await listening] as const);
    return await work(attachedTo(await Promise.all(entries)));
  } finally {
    await Promise.all(started.map((provider) => provider.end()));
    await rm(sockets, { recursive: true, force: true });
  }
}
