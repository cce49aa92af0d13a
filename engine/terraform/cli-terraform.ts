import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Root } from "../../core/root.js";
import { ensureTools } from "../../toolchain/index.js";
import type { Secrets } from "../auth/secrets.js";
import { throwIfAborted } from "../errors.js";
import { providersOf, type Service } from "../service.js";
import { blocksOf } from "./configuration.js";
import { writeModules } from "./modules.js";
import { stateBytes } from "./state/state-bytes.js";
import type { Terraform, TerraformJob, Workspace } from "./terraform.js";

export interface CliTerraformOptions {
  /** `terraform`, `tofu` or a path. */
  readonly binary: string;
  /** The folder of the pinned providers. */
  readonly mirror: string;
  /** By tool and provider name. */
  readonly versions: Readonly<Record<string, string>>;
  readonly workDir: string;
  readonly logDir: string;
  readonly secrets: Secrets;
  readonly services: readonly Service[];
  readonly signal: AbortSignal;
  /** Told of each tool that is installed for a job which reports no progress. */
  readonly onInstall?: (line: string) => void;
}

const STATE_COPY = "copy.tfstate";

function configurationOf({ synthesized, slice, state, ...job }: TerraformJob): unknown {
  const terraform = slice ?? synthesized.terraform;
  const localState = state ? STATE_COPY : job.localState;
  if (localState === undefined) return terraform;
  const local = localState === true ? {} : { path: localState };
  return { ...terraform, terraform: { ...(terraform.terraform as object), backend: { local } } };
}

/** Past this, passing each call through Plat would cost more than the schemas do. */
const MOST_BLOCKS_TO_FILTER = 200;

function typesUsedBy({ typesInState, synthesized, slice }: TerraformJob): ReadonlySet<string> | undefined {
  if (!typesInState) return undefined;
  // Terraform asks the provider nothing about what lies outside a slice.
  const blocks = slice
    ? blocksOf(slice).size
    : Math.max(typesInState.length, Object.values(synthesized.addresses).flat().length);
  if (blocks > MOST_BLOCKS_TO_FILTER) return undefined;
  // Every word of the configuration, so that no way to name a type is missed.
  return new Set([...typesInState, ...(JSON.stringify(slice ?? synthesized.terraform).match(/\w+/g) ?? [])]);
}

export class CliTerraform implements Terraform {
  constructor(private readonly options: CliTerraformOptions) {}

  versionsFor(root: Root): Promise<unknown> {
    const names = [this.options.binary, ...Object.keys(root.providers)];
    return Promise.resolve(names.map((name) => [name, this.versionOf(name, root)]));
  }

  private versionOf(name: string, root: Root): string | undefined {
    const { versions, services } = this.options;
    return (
      services.find((service) => service.name === name)?.otherProvider?.(root)?.version ?? versions[name]
    );
  }

  /** Each job gets a folder of its own, so that runs side by side share no file. */
  async open(job: TerraformJob): Promise<Workspace> {
    const { binary, mirror, workDir, logDir, secrets, services, signal } = this.options;
    const install = async (providers: readonly string[]): Promise<void> => {
      const report = job.onProgress?.bind(job) ?? this.options.onInstall;
      await ensureTools(binary, providers, report, signal).finally(() => throwIfAborted(signal));
    };
    await install(providersOf([job.root], services));
    // Plans and unsaved state can hold secrets.
    await Promise.all([workDir, logDir].map((dir) => mkdir(dir, { recursive: true, mode: 0o700 })));
    const dir = await mkdtemp(join(workDir, `${job.root.name}-`));
    await writeFile(join(dir, "cdk.tf.json"), JSON.stringify(configurationOf(job)));
    if (job.state) await writeFile(join(dir, STATE_COPY), stateBytes(job.state));
    writeModules(job.root, dir);
    const { CliWorkspace } = await import("./cli-workspace.js");
    const { attachableProviders } = await import("./providers.js");
    const types = typesUsedBy(job);
    const providers = attachableProviders(job.synthesized.terraform, (name) =>
      this.versionOf(name, job.root),
    ).map((provider) => ({ ...provider, types }));
    const log = join(logDir, `${job.root.name}.log`);
    const processOptions = { binary, dir, log, secrets, signal, providers };
    // Terraform fetches and starts any provider that a state names. A product can write its workload's state,
    // which the platform's runners plan.
    return new CliWorkspace(
      job,
      processOptions,
      job.root.isWorkload ? [`-plugin-dir=${mirror}`] : [],
      services,
      install,
    );
  }
}
