import { rmSync } from "node:fs";
import { keyName, productStore } from "../model/names/google.js";
import {
  chainIdentity,
  domainIdentity,
  productIdentity,
  runtimeIdentity,
  type RootIdentity,
  sharedIdentity,
} from "../model/names/identities.js";
import { controlProjectId } from "../model/names/projects.js";
import { domainGitlabSecrets, grafanaSecrets } from "../model/names/secrets.js";
import { type Cloud, startCloud } from "../sandbox/google/testing/cloud.js";
import { append, type CatalogEdits, exampleCatalog, swap, writeExampleCatalog } from "./support/catalog.js";
import { plat } from "./support/cli.js";
import { scratchDir } from "./support/scratch.js";

jest.setTimeout(15 * 60_000);

const FACTORY = "project-factory-shop-store";
const CRM = "cloudresourcemanager/v3";
const { platform, products } = exampleCatalog();
const cart = products.get("cart")!;
const staging = cart.environments[0]!;
const production = cart.environments[1]!;
const cartIdentity = productIdentity(platform, "cart", staging);
const labIdentity = productIdentity(platform, "pricing-lab", products.get("pricing-lab")!.environments[0]!);
const rootIdentityOf = (kind: string) => domainIdentity(platform, "shop/store", kind, `${kind}-shop-store`);
const factory = rootIdentityOf("project-factory");
const control = controlProjectId(platform, "shop/store");

const stateLocation = scratchDir();
const catalog = scratchDir();
let edits: CatalogEdits = {};
let cloud: Cloud;

function edit(more: CatalogEdits) {
  edits = { ...edits, ...more };
  rmSync(catalog, { recursive: true });
  writeExampleCatalog(catalog, edits);
}

async function run(...args: string[]) {
  const env = { PLAT_CATALOG: catalog, PLAT_HOME: stateLocation };
  const { exitCode, stdout, stderr } = await plat(
    ["sandbox", "run", "--dir", cloud.sandbox.dir, "--", "plat", ...args],
    { env },
  );
  if (exitCode !== 0) throw new Error(`plat ${args.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

const apply = (root: string) => run("apply", root, "--approve", "production");

async function expectEmptyPlans(...roots: string[]) {
  const plans = await run("plan", ...roots);
  for (const root of roots) expect(plans).toContain(`${root}: no changes`);
}

const statusOf = async (as: string, method: string, url: string, body?: unknown) =>
  (await cloud.call(method, url, body, { as })).status;
const objects = ({ stateLocation }: Pick<RootIdentity, "stateLocation">) =>
  `storage/storage/v1/b/${stateLocation.bucket}/o`;
const read = (as: string, identity: RootIdentity, name: string) =>
  statusOf(
    as,
    "GET",
    `${objects(identity)}/${encodeURIComponent(`${identity.stateLocation.prefix}/${name}`)}`,
  );
const write = (as: string, { stateLocation }: RootIdentity, name: string) =>
  statusOf(
    as,
    "POST",
    `storage/upload/storage/v1/b/${stateLocation.bucket}/o?uploadType=media&name=${stateLocation.prefix}/${name}`,
    {},
  );
const access = (as: string, secret: string) =>
  statusOf(as, "GET", `secretmanager/v1/${secret}/versions/latest:access`);
const held = async (as: string, projectId: string, ...permissions: string[]) =>
  (await cloud.ok("POST", `${CRM}/projects/${projectId}:testIamPermissions`, { permissions }, { as }))
    .permissions ?? [];

beforeAll(async () => {
  cloud = await startCloud();
  edit({});
  await run("bootstrap");
  await apply("groups");
  await apply("folders");
  await apply(FACTORY);
});

test("each root plans empty as its read-only identity", () => expectEmptyPlans("folders", "groups", FACTORY));

test("a factory can't become another root, or reach its state or token", async () => {
  const other = rootIdentityOf("gitlab-config");
  const asFactory = (method: string, url: string, body?: unknown) =>
    statusOf(factory.apply, method, url, body);
  expect(await read(factory.apply, factory, "default.tfstate")).toBe(200);
  for (const identity of [factory.apply, factory.plan]) {
    expect(await read(identity, other, "default.tfstate")).toBe(403);
    expect(await access(identity, domainGitlabSecrets(platform, "shop/store").apply)).toBe(403);
  }
  expect(await asFactory("GET", `storage/storage/v1/b/${cartIdentity.stateLocation.bucket}/iam`)).toBe(200);
  expect(await asFactory("GET", `storage/storage/v1/b/${other.stateLocation.bucket}/iam`)).toBe(403);
  const takeOver = [
    "resourcemanager.projects.setIamPolicy",
    "iam.serviceAccounts.actAs",
    "iam.serviceAccounts.getAccessToken",
  ];
  expect(await held(factory.apply, control, ...takeOver)).toEqual([]);
});

test("a root's plan identity reads one token and writes only the drift marker", async () => {
  const grafana = rootIdentityOf("grafana");
  expect(await access(grafana.plan, grafanaSecrets(platform).plan)).toBe(200);
  expect(await access(grafana.plan, grafanaSecrets(platform).apply)).toBe(403);
  expect(await write(grafana.plan, grafana, "drift.record.json")).toBe(200);
  expect(await write(grafana.plan, grafana, "drift.record.json")).toBe(200);
  expect(await write(grafana.plan, grafana, "record.json")).toBe(403);
});

test("records are read broadly, and state is not", async () => {
  const chain = chainIdentity(platform).apply;
  expect(await read(cartIdentity.apply, factory, "record.json")).toBe(200);
  expect(await read(cartIdentity.apply, factory, "default.tfstate")).toBe(403);
  expect(await read(chain, sharedIdentity(platform, "folders"), "default.tfstate")).toBe(403);
  // No workload has run, so whoever may read this record is told that it isn't there.
  expect(await read(chain, labIdentity, "record.json")).toBe(404);
  expect(await read(cartIdentity.apply, labIdentity, "record.json")).toBe(403);
});

test("developers deploy by hand before the last environment, and only the runtime uses the key", async () => {
  const deploy = "run.services.update";
  expect(await held("checkout-dev@example.com", staging.projectId, deploy)).toEqual([deploy]);
  expect(await held("checkout-dev@example.com", production.projectId, deploy, "run.services.get")).toEqual([
    "run.services.get",
  ]);
  const key = keyName(productStore(platform, cart, staging.environment));
  const encrypt = (as: string) => statusOf(as, "POST", `cloudkms/v1/${key}:encrypt`, { plaintext: "aGk=" });
  expect(await encrypt(runtimeIdentity(staging.projectId))).toBe(200);
  expect(await encrypt(runtimeIdentity(production.projectId))).toBe(403);
});

test("a project that exists is adopted, and keeps its name", async () => {
  const { parent } = await cloud.ok("GET", `${CRM}/projects/${control}`);
  await cloud.ok("POST", `${CRM}/projects`, { projectId: "old-wishlist", displayName: "Wish list", parent });
  await cloud.grant(`${CRM}/projects/old-wishlist`, "owner", `serviceAccount:${factory.apply}`);
  edit({
    "products/wishlist.yaml":
      "kind: Product\nname: wishlist\ndomain: shop/store\nenvironments: { staging: { projectId: old-wishlist } }\n",
  });
  await apply(FACTORY);
  await expectEmptyPlans(FACTORY);
  expect(await cloud.ok("GET", `${CRM}/projects/old-wishlist`)).toMatchObject({
    displayName: "Wish list",
    labels: { "plat-product": "wishlist" },
  });
});

test("retiring unlinks billing; retired deletes the project and leaves its bucket, shared with nobody", async () => {
  const lifecycle = (word: string) => ({
    "products/cart.yaml": swap("lifecycle: active", `lifecycle: ${word}`),
  });
  edit({ ...lifecycle("retiring"), "products/pricing-lab.yaml": swap(/dependsOn.*\n/, "") });
  await apply(FACTORY);
  await expectEmptyPlans(FACTORY);
  expect(
    (await cloud.ok("GET", `cloudbilling/v1/projects/${staging.projectId}/billingInfo`)).billingEnabled,
  ).toBeFalsy();

  edit(lifecycle("retired"));
  await apply(FACTORY);
  await expectEmptyPlans(FACTORY);
  expect(await cloud.ok("GET", `${CRM}/projects/${staging.projectId}`)).toMatchObject({
    state: "DELETE_REQUESTED",
  });
  const policy = await cloud.ok(
    "GET",
    `storage/storage/v1/b/${cartIdentity.stateLocation.bucket}/iam?optionsRequestedPolicyVersion=3`,
  );
  expect(JSON.stringify(policy.bindings)).not.toMatch(/serviceAccount:|group:/);
});

test("a retired domain keeps its control project and loses its roots' identities", async () => {
  edit({ "products/help-center.yaml": null, "domains/support-help.yaml": append("lifecycle: retired\n") });
  await apply("folders");
  await expectEmptyPlans("folders");
  const project = controlProjectId(platform, "support/help");
  expect(await cloud.ok("GET", `${CRM}/projects/${project}`)).toMatchObject({ state: "ACTIVE" });
  expect((await cloud.ok("GET", `iam/v1/projects/${project}/serviceAccounts`)).accounts ?? []).toEqual([]);
});
