import { domainIdentityRef } from "../../../contracts/identities.js";
import { append } from "../../../test/support/catalog.js";
import { exampleRoot } from "../../../test/support/landing-zone.js";

const folders = exampleRoot("folders");
const RETIRED = {
  "domains/support-help.yaml": append("lifecycle: retired\n"),
  "products/help-center.yaml": null,
};

test("two domains of one context share its folder", async () => {
  const edits = { "domains/shop-pay.yaml": "kind: Domain\nname: shop/pay\nteam: checkout\n" };
  const { resource } = await exampleRoot("folders", edits).synthesize();
  const parent = "${google_folder.folder_shop.name}";
  expect(resource.google_folder.folder_shop_pay).toMatchObject({ display_name: "pay", parent });
  expect(resource.google_folder.folder_shop_store).toMatchObject({ display_name: "store", parent });
  expect(Object.keys(resource.google_folder)).toHaveLength(5);
});

test("products don't change it", async () => {
  const edits = { "products/wishlist.yaml": "kind: Product\nname: wishlist\ndomain: shop/store\n" };
  expect(await exampleRoot("folders", edits).synthesize()).toEqual(await folders.synthesize());
});

const apisOf = async (root: typeof folders): Promise<string[]> =>
  Object.values<any>((await root.synthesize()).resource.google_project_service).map(
    ({ project, service }) => `${service} in ${project}`,
  );

const AFTER_A_MOVE = ["iap", "privilegedaccessmanager", "pubsub"];

test.each([
  ["buckets: { uploads: {} }", []],
  ["database: {}", ["sqladmin"]],
  ["database: { lifecycle: retired }", []],
  ["database: { lifecycle: retired }\nmovedFrom: support/help", [...AFTER_A_MOVE, "sqladmin"]],
  ["topics: { sold: {} }", ["pubsub"]],
  ["hostname: wishlist\naudience: staff", ["iap"]],
  ["movedFrom: support/help", AFTER_A_MOVE],
])("with %j, the project of the domain's identities gains the APIs %j", async (line, apis) => {
  const edits = { "products/wishlist.yaml": `kind: Product\nname: wishlist\ndomain: shop/store\n${line}\n` };
  const before = await apisOf(folders);
  const gained = (await apisOf(exampleRoot("folders", edits))).filter((one) => !before.includes(one));
  expect(gained).toEqual(
    apis.map((api) => expect.stringMatching(`^${api}.googleapis.com in acme-ctl-shop-store-`)),
  );
});

test("emergency access turns its API on where each factory's identities live", async () => {
  const edits = { "platform.yaml": append("emergencyAccess: { roles: [roles/run.admin] }\n") };
  const before = await apisOf(folders);
  const gained = (await apisOf(exampleRoot("folders", edits))).filter((one) => !before.includes(one));
  expect(gained).toEqual(
    ["shop-store", "support-help"].map((domain) =>
      expect.stringMatching(`^privilegedaccessmanager.googleapis.com in acme-ctl-${domain}`),
    ),
  );
});

test("a domain's identities get nothing in another domain", () => {
  const grants = folders.grants.filter(({ principal }) => principal.includes("@acme-ctl-shop-store-"));
  expect(grants.length).toBeGreaterThan(20);
  expect(grants.filter(({ on }) => /support|help/.test(on))).toEqual([]);
});

test("a factory's apply identity can only make projects in its folder, which the control project inherits", () => {
  const onFolder = folders
    .entry("seat/project-factory-shop-store")
    .grants!.filter(({ principal, on }) => principal.includes("-apply@") && on.startsWith("folders/"));
  expect(onFolder).toMatchObject([
    { role: "roles/resourcemanager.projectCreator", on: "folders/shop/store" },
  ]);
});

test.each([
  ["gitlab-config-shop-store", /acme-ctl-shop-store-.*\/secrets\/gitlab-/],
  ["grafana-shop-store", /acme-plat-seed-.*\/secrets\/grafana-/],
])("%s applies with one token and plans with the other", (root, secret) => {
  const grants = folders.entry(`seat/${root}`).grants!.filter(({ on }) => secret.test(on));
  expect(grants).toMatchObject([
    { principal: expect.stringContaining("-apply@"), on: expect.stringMatching(/-apply$/) },
    { principal: expect.stringContaining("-plan@"), on: expect.stringMatching(/-plan$/) },
  ]);
});

test("a domain's facts keep its billing, APIs and token secrets", () => {
  expect(folders.closureOf("ready/shop/store")).toEqual(
    expect.arrayContaining(["billing", "apis", "tokens", "token-keeper"].map((part) => `${part}/shop/store`)),
  );
});

test("a retired domain loses its identities and tokens, and leaves whatever holds data", () => {
  const { keys } = exampleRoot("folders", RETIRED);
  const gone = folders.entries.filter(({ key }) => !keys.includes(key));
  const kindsLeft = (how?: string) => [
    ...new Set(gone.filter(({ leftInPlace }) => leftInPlace === how).map(({ kind }) => kind)),
  ];
  expect(gone.map(({ origin }) => origin.domain)).toEqual(gone.map(() => "support/help"));
  expect(kindsLeft("listed").sort()).toEqual(["folder", "project", "state-bucket"]);
  expect(kindsLeft("silent").sort()).toEqual(["apis", "billing"]);
  expect(kindsLeft(undefined).sort()).toEqual(["accounts", "grants", "secrets"]);
  expect(keys.filter((key) => key.includes("support"))).toEqual(["folder/support"]);
});

test("a root that asks it for an identity must name a domain", () => {
  const stray = { ...folders.root, name: "stray", identityRef: domainIdentityRef("stray") };
  expect(() => exampleRoot("folders", {}, [() => [stray]])).toThrow(
    "root stray asks folders for its identity",
  );
});
