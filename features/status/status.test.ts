import { readRecords } from "../../engine/chain/unreadable.js";
import { desiredStateOf } from "../../scripts/cli/desired-state.js";
import { Simulation } from "../../test/model/simulation.js";
import { append, type CatalogEdits, productYaml } from "../../test/support/catalog.js";
import { shopCatalog } from "../../test/support/shop.js";
import { leftInPlaceIn, productStatus } from "./index.js";
import { recordedProduct } from "./own-records.js";
import { renderStatus } from "./text.js";

const simulation = new Simulation();
const LEDGER = { "products/ledger.yaml": productYaml("ledger", "database: {}\n") };

async function statusAfter(edits: CatalogEdits) {
  const desired = desiredStateOf(shopCatalog(edits));
  expect(await simulation.chain(desired)).toMatchObject({ ok: true });
  const { records } = simulation.engine(desired);
  await records.readAll(desired.roots);
  const { recordSet } = records;
  const products = [...desired.catalog.products.values()].map((one) => productStatus(recordSet, one));
  const text = renderStatus({ products, unfinished: [], leftInPlace: leftInPlaceIn(recordSet) });
  return { text, of: (name: string) => products.find((one) => one.name === name)!.environments[0] };
}

beforeAll(() => simulation.bootstrap(desiredStateOf(shopCatalog())));

test("it shows a product's data, what runs, and what its code is handed", async () => {
  const { text, of } = await statusAfter(LEDGER);
  expect(text).toContain("data: bucket invoices, database, secret payment-key, topic order-placed");
  expect(of("fulfilment")).toMatchObject({
    runs: "worker",
    variables: { SUBSCRIPTION_ORDERS_ORDER_PLACED: expect.stringContaining("/subscriptions/") },
  });
  expect(Object.keys(of("storefront").variables!)).toEqual(["ORDERS_URL"]);
  expect(of("cart")).not.toHaveProperty("data");
});

test.each([
  [["staging", "production"], "staging production"],
  [["production", "staging"], "production staging"],
  [["gone", "staging"], "staging production"],
])("in a repository that names %j, a product's environments are %s", async (order, shown) => {
  const desired = desiredStateOf(shopCatalog());
  const { records } = simulation.engine(desired);
  await records.readAll(desired.roots);
  const { environments } = recordedProduct(records.recordSet, desired.catalog.products.get("cart")!, order);
  expect(environments.map(({ environment }) => environment.name).join(" ")).toBe(shown);
});

test("a retiring product's database is stopped and billed, and a retired one's export is listed", async () => {
  const at = (lifecycle: string) => ({
    "products/ledger.yaml": append(`lifecycle: ${lifecycle}\n`)(LEDGER["products/ledger.yaml"]),
  });
  const retiring = await statusAfter(at("retiring"));
  expect(retiring.text).toMatch(/billed for its data\n +data: database \(stopped\)/);
  const retired = await statusAfter(at("retired"));
  expect(retired.text).toMatch(/Left in place[^]*export of ledger's database in staging/);
});

test("an unreadable record leaves its own product's part unknown, and the others whole", async () => {
  const desired = desiredStateOf(shopCatalog());
  const { bucket, prefix } = desired.root("workload-cart-staging")!.identity.stateLocation;
  simulation.buckets.put(`gs://${bucket}/${prefix}/record.json`, "{");
  const engine = simulation.engine(desired);
  await readRecords(engine, desired);
  const products = [...desired.catalog.products.values()].map((one) =>
    productStatus(engine.records.recordSet, one),
  );
  expect(products.filter(({ unreadable }) => unreadable)).toMatchObject([{ name: "cart" }]);
  expect(renderStatus({ products, unfinished: [], leftInPlace: [] })).toMatch(/acme-cart-stg-\w+ +unknown/);
});

test("it names the release that runs, and who deployed it when", async () => {
  const desired = desiredStateOf(shopCatalog());
  const image = `registry/orders@sha256:${"ab".repeat(32)}`;
  await simulation.deploy(desired, desired.catalog.products.get("orders")!, "staging", image, {});
  const engine = simulation.engine(desired);
  await readRecords(engine, desired);
  const products = [productStatus(engine.records.recordSet, desired.catalog.products.get("orders")!)];
  expect(products[0].environments.map(({ release }) => release?.image)).toEqual([image, undefined]);
  expect(renderStatus({ products, unfinished: [], leftInPlace: [] })).toMatch(
    /release: sha256:abababababab\b[^]*release: none yet/,
  );
});
