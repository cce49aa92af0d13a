import { objectIn, urlOf } from "../store/object-store.js";
import { repair } from "../../features/repair/repair.js";
import { RECORD_OBJECT, STATE_LOCK_OBJECT } from "../../model/names/identities.js";
import { isError } from "../../model/problem.js";
import { desiredStateFrom, type Draft, LINKED_DRAFT } from "../../test/model/edits.js";
import { stateUrlOf } from "../../test/model/fake-state.js";
import { firstSimulation } from "../../test/model/history.js";
import type { Simulation } from "../../test/model/simulation.js";
import { samples } from "../../test/support/samples.js";

const [OLD, NEW] = ["project-factory-shop-store", "project-factory-support-help"];

const withCart = (fields: object): Draft => ({
  ...LINKED_DRAFT,
  Product: { ...LINKED_DRAFT.Product, cart: { ...LINKED_DRAFT.Product.cart, ...fields } },
});
const AWAY = withCart({ domain: "support/help", movedFrom: "shop/store" });
const BACK = withCart({ movedFrom: "support/help" });
const desired = desiredStateFrom(AWAY)!;

let first: Simulation;
let simulation: Simulation;
beforeAll(async () => void (first = await firstSimulation(LINKED_DRAFT)));
beforeEach(() => void (simulation = first.copy()));

async function errorsOf(draft: Draft, only?: string) {
  const wanted = desiredStateFrom(draft)!;
  const { problems } = await simulation.chain(wanted, {}, { only: only ? wanted.root(only) : undefined });
  simulation.letLocksLapse();
  return problems.filter(isError);
}

const besideState = (root: string, name: string) =>
  urlOf(objectIn(desired.root(root)!.identity.stateLocation, name));
const stored = (url: string) => JSON.parse(simulation.objects.get(url)?.text ?? "{}");
const recordOf = (root: string) => stored(besideState(root, RECORD_OBJECT));
const idsIn = (root: string): string[] =>
  (stored(stateUrlOf(desired.root(root)!)).resources ?? [])
    .map(({ instances }) => instances[0].attributes.id)
    .sort();
const DOMAIN_ROOTS = desired.roots.filter(({ domain, isWorkload }) => domain && !isWorkload);
const holdings = () =>
  Object.fromEntries(
    DOMAIN_ROOTS.map(({ name }) => [
      name,
      { ids: idsIn(name), keys: (recordOf(name).entries ?? []).map(({ key }) => key).sort() },
    ]),
  );

/** The world as a kill leaves it after each write of the handover. */
async function afterEachWrite() {
  const worlds: Simulation[] = [];
  const { buckets } = simulation;
  const put = buckets.put.bind(buckets);
  buckets.put = (url, text) => {
    const generation = put(url, text);
    if (DOMAIN_ROOTS.some(({ name }) => url.includes(`/roots/${name}/`))) worlds.push(simulation.copy());
    return generation;
  };
  expect(await errorsOf(AWAY, "folders")).toEqual([]);
  for (const world of worlds) world.letLocksLapse();
  // The factory's writes, and those of a root that is new. The others' are like these.
  return worlds.slice(0, samples(12) + 2);
}

test("a product's entries and resources pass to the roots of the same kind, and a call goes with its callee", async () => {
  const before = holdings();
  expect(await errorsOf(AWAY, "folders")).toEqual([]);
  const after = holdings();
  expect(after["data-support-help"]).toEqual(before["data-shop-store"]);
  expect(after[OLD]).toEqual({ ids: [], keys: [] });
  expect(after[NEW]!.ids).toEqual([...before[OLD]!.ids, ...before[NEW]!.ids].sort());
  expect(after["links-support-help"]!.keys).toContain("call/search/cart/staging");
  expect(after["gitlab-config-shop-store"]!.keys).toContain("pipelines/project");
});

test("wherever it is killed, nothing is in no state, what is in two is in none that may run, and a rerun finishes", async () => {
  const all = DOMAIN_ROOTS.flatMap(({ name }) => idsIn(name));
  const worlds = await afterEachWrite();
  const undisturbed = holdings();
  let seenTwice = 0;
  for (simulation of worlds) {
    const held = Object.entries(holdings());
    const holders = all.map((id) => held.flatMap(([name, { ids }]) => (ids.includes(id) ? name : [])));
    expect(holders.filter(({ length }) => length === 0)).toEqual([]);
    for (const name of new Set(holders.filter(({ length }) => length > 1).flat())) {
      seenTwice++;
      expect(await errorsOf(AWAY, name)).toMatchObject([{ code: "move-unfinished", root: name }]);
    }
    expect(await errorsOf(AWAY, "folders")).toEqual([]);
    expect(holdings()).toEqual(undisturbed);
  }
  expect(seenTwice).toBeGreaterThan(0);
});

test("wherever it is killed, it can be reversed, and a plain revert is refused", async () => {
  const before = holdings();
  for (simulation of await afterEachWrite()) {
    expect(await errorsOf(LINKED_DRAFT)).toMatchObject([
      { code: "product-moved", remedy: expect.stringContaining("movedFrom: support/help") },
    ]);
    expect(await errorsOf(BACK, "folders")).toEqual([]);
    expect(holdings()).toEqual(before);
  }
});

test("a lease on the old root's key holds the entry in the new one", async () => {
  await errorsOf(AWAY, "folders");
  const { records } = simulation.engine(desired);
  await records.readAll(desired.roots);
  const key = { contract: "billing", key: "cart/staging" };
  expect(records.recordSet.storedOf("network-staging").leases).toContain(`${OLD}:billing:cart/staging`);
  expect(records.recordSet.holdersOf({ root: NEW, ...key })).toContain("network-staging");
  expect(records.recordSet.holdersOf({ root: OLD, ...key })).toEqual([]);
});

test.each([
  ["without movedFrom", { domain: "support/help" }, "product-moved"],
  ["while it retires", { ...AWAY.Product.cart, lifecycle: "retiring" }, "move-refused"],
  [
    "into another project",
    { ...AWAY.Product.cart, environments: { staging: { newProjectId: "other-cart" } } },
    "fixed-value-changed",
  ],
])("a move %s is refused before anything is applied", async (_, fields, code) => {
  const search = { ...LINKED_DRAFT.Product.search, calls: [], subscribes: {} };
  const draft = withCart(fields);
  const before = holdings();
  const codes = (await errorsOf({ ...draft, Product: { ...draft.Product, search } })).map((one) => one.code);
  expect(new Set(codes)).toEqual(new Set([code]));
  expect(holdings()).toEqual(before);
});

test("a lost state stops the handover, and a repair is the way on", async () => {
  const ids = idsIn(OLD);
  simulation.objects.delete(stateUrlOf(desired.root(OLD)!));
  expect(await errorsOf(AWAY, "folders")).toMatchObject([
    { code: "state-lost", command: ["plat", "repair", OLD, "--apply"] },
  ]);
  const { problems } = await repair(simulation.engine(desired), desired, desired.root(OLD), {
    apply: true,
    accepted: [],
    workDir: "/nowhere",
  });
  expect(problems.filter(isError)).toEqual([]);
  expect(await errorsOf(AWAY, "folders")).toEqual([]);
  expect(idsIn(NEW)).toEqual(expect.arrayContaining(ids));
});

test("the old root refuses a state from before the handover, though its record is empty", async () => {
  const url = stateUrlOf(desired.root(OLD)!);
  const { text } = simulation.objects.get(url)!;
  expect(await errorsOf(AWAY)).toEqual([]);
  simulation.buckets.put(url, text);
  const withNewProduct = { ...AWAY, Product: { ...AWAY.Product, wishes: { domain: "shop/store" } } };
  expect(await errorsOf(withNewProduct)).toMatchObject([{ code: "state-outdated", root: OLD }]);
});

test("nothing is taken from a state that is locked", async () => {
  const before = holdings();
  simulation.buckets.put(besideState(OLD, STATE_LOCK_OBJECT), "{}");
  expect(await errorsOf(AWAY, "folders")).toMatchObject([{ code: "state-locked" }]);
  expect(holdings()).toEqual(before);
});

test("while the old root's record can't be read, the new root makes nothing in its place", async () => {
  const before = holdings();
  const url = besideState("data-shop-store", RECORD_OBJECT);
  const { text } = simulation.objects.get(url)!;
  simulation.buckets.put(url, "damaged");
  expect(await errorsOf(AWAY)).toMatchObject([{ code: "record-damaged" }]);
  simulation.buckets.put(url, text);
  expect(holdings()).toEqual(before);
});

describe("a move that is called off before the handover leaves no reader looking in the new domain", () => {
  const READERS = ["workload-cart-staging", "workload-search-staging"];
  const leases = () =>
    [...READERS, "network-staging"].map((root) => recordOf(root).leases.filter((id) => id.includes("cart")));
  let before: unknown;
  beforeEach(() => void (before = leases()));

  test("after a chain that an unreadable record held up", async () => {
    const url = besideState("telemetry-shop-store", RECORD_OBJECT);
    const { text } = simulation.objects.get(url)!;
    simulation.buckets.put(url, "damaged");
    expect(await errorsOf(AWAY)).toMatchObject([{ code: "record-damaged" }]);
    expect(leases()).toEqual(before);
    simulation.buckets.put(url, text);
    expect(await errorsOf(BACK)).toEqual([]);
  });

  test.each(READERS)("after an apply of %s alone", async (root) => {
    expect(await errorsOf(AWAY, root)).toEqual([]);
    expect(leases()).toEqual(before);
    expect(await errorsOf(BACK)).toEqual([]);
  });
});
