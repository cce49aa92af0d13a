import { isDeepStrictEqual } from "node:util";
import {
  type Block,
  blocksOf,
  type Configuration,
  mentionsIn,
  resourceSectionOf,
  withDependencies,
} from "./configuration.js";
import { outputSlice } from "./output-slice.js";
import { hashesIn, type Parts } from "./parts.js";
import { blockOf, type ResourceChange, SENSITIVE } from "./plan.js";
import { FEWEST_LEFT_OUT } from "./settings.js";
import { addressesIn } from "./state/contents.js";
import type { State } from "./state/state.js";

/** The resources and outputs of a root that an edit has added or changed, with all that they depend on. */
export interface TargetedPlan {
  /** Holds nothing else, since Terraform validates and sorts every block that it is given, targeted or not. */
  readonly slice: Configuration;
  readonly targets: readonly string[];
  /** The type of each block in the state. */
  readonly typesInState: readonly string[];
  /** Whether a plan of the slice leaves the rest of the root, and of its outputs, as they are. */
  readonly standsAlone: (changes: readonly ResourceChange[]) => boolean;
}

/** What is known of a root's last good apply. */
interface LastApplied {
  /** The `text` of its parts. */
  readonly parts: string;
  readonly addresses: readonly string[];
  readonly state: State;
}

/** Modules, data sources and locals would have to be followed too, so a root with any of them has no slices. */
const PLAIN_SECTIONS: ReadonlySet<string> = new Set([
  ...["terraform", "variable", "provider", "resource", "output"],
  ...["import", "moved"],
]);

function keeps({ before, after }: ResourceChange, attribute: string): boolean {
  const [was, is] = [before, after].map((side) => (side as Block)[attribute]);
  return isDeepStrictEqual(was, is) && !JSON.stringify([is]).includes(SENSITIVE);
}

/** Whether an update leaves as it is all that these read of its resource. */
function isUnread(change: ResourceChange, readers: readonly unknown[]): boolean {
  const block = blockOf(change.address);
  return mentionsIn(readers.filter((reader) => JSON.stringify([reader]).includes(block))).every(
    ({ address, attribute }) => address !== block || (attribute !== undefined && keeps(change, attribute)),
  );
}

/** Undefined unless the edit only adds resources and outputs, or changes their arguments, in a small part of the root. */
export function targetedPlanOf(last: LastApplied, next: Parts): TargetedPlan | undefined {
  const { terraform, variable, provider, output = {} } = next.terraform;
  const applied = hashesIn(last.parts);
  if (Object.keys(next.terraform).some((section) => !PLAIN_SECTIONS.has(section))) return undefined;
  if (!applied.has(next.frame)) return undefined;
  const held = addressesIn(last.state).map(blockOf);
  if ([...last.addresses, ...held].some((address) => !next.resources.has(address))) return undefined;
  if (Object.keys(last.state.outputs).some((name) => !Object.hasOwn(output as Block, name))) return undefined;

  const blocks = blocksOf(next.terraform);
  const edited = [...next.resources].filter(([, hash]) => !applied.has(hash)).map(([address]) => address);
  const outputs = outputSlice(next, applied, last.state);
  const read = mentionsIn([provider, outputs.evaluated]).map(({ address }) => address);
  const targets = [...new Set([...edited, ...read.filter((address) => blocks.has(address))])];
  const planned = withDependencies(blocks, targets);
  const spared = blocks.size - planned.size;
  if (edited.length === 0 || spared < Math.max(FEWEST_LEFT_OUT, planned.size)) return undefined;

  // A targeted plan passes over an output that reads no resource.
  const sliceOfOutputs = [...outputs.changed].map(([name, value]) => [
    name,
    { value, depends_on: [edited[0]] },
  ]);
  const unplanned = [
    provider,
    ...outputs.leftOut,
    ...Object.entries(output as Block).filter(([name]) => !next.outputs.has(name)),
    ...[...blocks].flatMap(([address, block]) =>
      planned.has(address) ? [] : { ...block, depends_on: undefined },
    ),
  ];
  const known = new Set(last.addresses);
  const staysWithin = (change: ResourceChange): boolean =>
    change.action === "create"
      ? !known.has(blockOf(change.address))
      : change.action === "update" && isUnread(change, unplanned);
  return {
    slice: {
      terraform,
      variable,
      provider,
      resource: resourceSectionOf(planned),
      ...(sliceOfOutputs.length > 0 && { output: Object.fromEntries(sliceOfOutputs) as Block }),
    },
    targets,
    typesInState: last.state.resources.map(({ type }) => type),
    standsAlone: (changes) => changes.every(staysWithin),
  };
}
