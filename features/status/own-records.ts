// A team member may read the records of their products' workloads and domains, and none of the shared roots'.
import { domainIdentityRef } from "../../contracts/identities.js";
import { readyRef, recordedReady } from "../../contracts/ready.js";
import { workloadSetupRef } from "../../contracts/workload.js";
import type { RecordSet } from "../../core/record-set.js";
import { unlessRefused } from "../../engine/http/request.js";
import { ownerNamed, type RecordOwner, type Records } from "../../engine/store/records.js";
import { workloadStateLocation } from "../../model/names/identities.js";
import type { Namespace } from "../../model/names/projects.js";
import { rootName } from "../../model/names/roots.js";
import type { Peer } from "../../model/product-links.js";
import type { StatusSubject } from "./index.js";

const FORBIDDEN = 403;

const mayRead = async (records: Records, owner: RecordOwner): Promise<boolean> =>
  (await unlessRefused(
    [FORBIDDEN],
    records.read([owner]).then(() => true),
  )) ?? false;

async function readDomain(records: Records, space: Namespace, domain: string): Promise<void> {
  const owner = (name: string): RecordOwner => ownerNamed(space, name);
  const factory = rootName.factory(domain);
  if (!(await mayRead(records, owner(factory))) || !records.has(factory)) return;
  // Until a root has its identity, its bucket's name is anybody's to take.
  const onDemand = [rootName.data(domain), rootName.links(domain)].filter((root) =>
    records.recordSet.leases(factory, domainIdentityRef(root)),
  );
  await records.read([...onDemand, rootName.grafana(domain), rootName.gitlabConfig(domain)].map(owner));
}

async function readWorkloads(records: Records, product: Peer): Promise<boolean> {
  const owners = recordedReady(records.recordSet, product).map(({ environment, stateBucket }) => ({
    name: rootName.workload(product.name, environment),
    identity: { stateLocation: workloadStateLocation(stateBucket) },
  }));
  const answers = await Promise.all(owners.map((owner) => mayRead(records, owner)));
  return answers.length > 0 && answers.every(Boolean);
}

/** Reads what the reader may of these products, and gives those that are theirs and have a project. */
export async function readOwnRecords<One extends Peer>(
  records: Records,
  space: Namespace,
  products: readonly One[],
): Promise<One[]> {
  const domains = new Set(products.map(({ domain }) => domain));
  await Promise.all([...domains].map((domain) => readDomain(records, space, domain)));
  const isOwn = await Promise.all(products.map((product) => readWorkloads(records, product)));
  return products.filter((_, index) => isOwn[index]);
}

/**
 * A product that has a project, as its factory's record has it: its own repository holds no catalog. The record
 * doesn't say which environment comes first, so `order` does.
 */
export function recordedProduct(
  recordSet: RecordSet,
  product: Peer,
  order: readonly string[],
): StatusSubject {
  const recorded = recordedReady(recordSet, product).map(({ environment }) => environment);
  const names = [...new Set([...order.filter((name) => recorded.includes(name)), ...recorded])];
  const origins = names.map((name) => recordSet.publisherOf(readyRef(product, name))!.origin);
  // An environment may retire by itself.
  const { team, lifecycle = "active" } = origins.find((one) => one.lifecycle === "active") ?? origins[0]!;
  const [setup] = names.flatMap((name) => recordSet.valueOf(workloadSetupRef(product, name)) ?? []);
  return {
    ...product,
    team,
    lifecycle,
    runs: setup?.runs ?? "service",
    environments: names.map((name) => ({ environment: { name }, aliases: [] })),
  };
}
