import type { Outputs } from "../../core/record-changes.js";
import type { Synthesized } from "../../core/resolved-root.js";
import type { Root } from "../../core/root.js";
import type { RootAccess } from "../auth/root-access.js";
import type { ChangeCounts } from "../events.js";
import type { Plan } from "./plan.js";
import type { State } from "./state/state.js";

/** In a workspace, the plan that was saved last. */
export const PLAN_FILE = "checked.tfplan";

export interface TerraformJob {
  readonly root: Root;
  readonly synthesized: Synthesized;
  /** Plans only these resources and what they depend on; the rest of the state is left as it is. */
  readonly targets?: readonly string[];
  /** A part of `synthesized` that holds the targets. Terraform is given only this. */
  readonly slice?: Synthesized["terraform"];
  /** Takes no state lock, and so needs no right to write. */
  readonly readOnly?: boolean;
  /** Keeps the state in this file and not in the root's bucket. `true`: an empty state that is thrown away. */
  readonly localState?: string | true;
  /** For a read-only plan: it starts from this state, and not from the stored one. */
  readonly state?: State;
  /** The type of each block in the state. With these, a small plan needn't load every type's schema. */
  readonly typesInState?: readonly string[];
  /** Told of each change that an apply has finished. */
  readonly onChanged?: (change: keyof ChangeCounts) => void;
  onProgress?(message: string): void;
}

/** One root's working folder. Every call takes fresh access, since a token may have expired in between. */
export interface Workspace {
  /** Saves a plan, and says what it would do. */
  plan(access: RootAccess): Promise<Plan>;
  /** Applies the plan that was saved last. */
  apply(access: RootAccess): Promise<void>;
  outputs(access: RootAccess): Promise<Outputs>;
  /** Any other Terraform command, such as `untaint`. Gives what it printed. */
  run(access: RootAccess, args: readonly string[]): Promise<string>;
  /** State that a failed apply couldn't store is pushed now. */
  rescueState(access: RootAccess): Promise<void>;
  dispose(): Promise<void>;
}

export interface Terraform {
  /** The versions of the binary and of a root's providers, learnt without starting any of them. */
  versionsFor(root: Root): Promise<unknown>;
  open(job: TerraformJob): Promise<Workspace>;
}
