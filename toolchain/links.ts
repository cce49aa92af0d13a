import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { isProgram, mirrorFolder, toolFile, toolSet } from "./cache.js";
import type { Host } from "./host.js";
import { BINARIES, PROVIDERS, type Tool } from "./pins.js";

async function link(path: string, to: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await symlink(to, path).catch((thrown: unknown) => {
    if ((thrown as NodeJS.ErrnoException).code !== "EEXIST") throw thrown;
  });
}

export async function linkPrograms(host: Host, tools: readonly Tool[]): Promise<void> {
  const { binDir } = toolSet(host);
  for (const tool of tools.filter(isProgram)) await link(join(binDir, tool.executable), toolFile(host, tool));
}

// Terraform and OpenTofu complete a short source address differently, so each is asked.
async function defaultRegistry(binary: string, draft: string): Promise<string> {
  await writeFile(join(draft, "main.tf"), 'provider "example" {}\n');
  const { stdout } = await execa(binary, ["providers", "-no-color"], {
    cwd: draft,
    extendEnv: false,
    env: { CHECKPOINT_DISABLE: "1", HOME: draft },
  });
  const registry = /provider\[([^/\]]+)\//.exec(stdout)?.[1];
  if (registry === undefined) throw new Error(`${binary} providers names no registry: ${stdout}`);
  return registry;
}

/** The answer is kept beside the binary, since a CI job gets only the tools from its cache, and links them anew. */
async function registryOf(binary: string, draft: string): Promise<string> {
  const kept = join(dirname(binary), "registry");
  if (existsSync(kept)) return readFile(kept, "utf8");
  const registry = await defaultRegistry(binary, draft);
  const written = join(draft, "registry");
  await writeFile(written, registry);
  await rename(written, kept);
  return registry;
}

// Other providers, such as those of a product's own infra/, still come from their registries.
const cliConfigFor = (mirror: string, addresses: readonly string[]): string => `provider_installation {
  filesystem_mirror {
    path    = ${JSON.stringify(mirror)}
    include = ${JSON.stringify(addresses)}
  }
  direct {
    exclude = ${JSON.stringify(addresses)}
  }
}
`;

/**
 * Lays out an unpacked mirror, from which `init` only links, and then the CLI configuration that names it. That covers
 * every pinned provider, so that none comes from its registry before it is installed.
 */
export async function linkProviders(host: Host, tools: readonly Tool[], draft: string): Promise<void> {
  const { mirror, cliConfig } = toolSet(host);
  for (const binary of BINARIES.filter((one) => tools.includes(one)))
    await mkdir(join(mirror, await registryOf(toolFile(host, binary), draft)), { recursive: true });
  const registries = await readdir(mirror);
  for (const registry of registries) {
    for (const provider of tools.filter((tool) => !isProgram(tool)))
      await link(mirrorFolder(host, registry, provider), dirname(toolFile(host, provider)));
  }
  const addresses = registries.flatMap((registry) => PROVIDERS.map(({ source }) => `${registry}/${source}`));
  const written = join(draft, "cli.tfrc");
  await writeFile(written, cliConfigFor(mirror, addresses));
  await rename(written, cliConfig);
}
