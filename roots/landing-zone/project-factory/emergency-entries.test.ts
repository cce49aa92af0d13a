import { RecordSet } from "../../../core/record-set.js";
import { append, type CatalogEdits, exampleCatalog, swap } from "../../../test/support/catalog.js";
import { ROOT_KINDS } from "../../index.js";
import { productionByAccess } from "./team-entries.js";

const on = (roles = "roles/run.developer") => ({
  "platform.yaml": append(`emergencyAccess: { roles: [${roles}] }\n`),
});

function entriesOf(edits: CatalogEdits) {
  const catalog = exampleCatalog(edits);
  return ROOT_KINDS.flatMap((kind) => kind(catalog)).flatMap((root) =>
    root.entries(catalog).map((entry) => ({ ...entry, root: root.kind })),
  );
}

const entitled = (edits: CatalogEdits) =>
  entriesOf({ ...on(), ...edits }).flatMap(({ key, eligibility }) => (eligibility ? key : []));

test("it only adds entries, to the factories in production, and for their identities' API", () => {
  const without = entriesOf({});
  const keys = new Set(without.map(({ root, key }) => `${root} ${key}`));
  const all = entriesOf(on());
  const added = all.filter(({ root, key }) => !keys.has(`${root} ${key}`));
  expect(all.filter((entry) => !added.includes(entry))).toEqual(without);
  const others = added.filter(({ root, key }) => root !== "folders" || !key.startsWith("charged-api/"));
  expect(new Set(others.map(({ root, environment }) => `${root} ${environment}`))).toEqual(
    new Set(["project-factory production"]),
  );
  // The seed project has the API anyway, so that turning this on waits for no admin.
  expect(JSON.stringify(without.filter(({ key }) => key !== "apis/seed"))).not.toMatch(
    /privilegedaccess|gcp-sa-pam/,
  );
  expect(Object.fromEntries(productionByAccess(all))).toEqual({ staging: false, production: true });
});

test("each active product has an entitlement for its team", () => {
  const others = [
    "emergency-access/pricing-lab/production/checkout",
    "emergency-access/help-center/production/content",
  ];
  expect(entitled({})).toEqual(["emergency-access/cart/production/checkout", ...others]);
  expect(entitled({ "products/help-center.yaml": append("lifecycle: retiring\n") })).toEqual(
    entitled({}).slice(0, 2),
  );
  expect(entitled({ "products/cart.yaml": swap("name: cart", "name: cart\nteam: content") })).toEqual([
    "emergency-access/cart/production/content",
    ...others,
  ]);
});

test("the team may act as the runtime identity only where a grant would let it change the service", () => {
  const actAs = (roles: string) =>
    entriesOf(on(roles))
      .filter(({ environment, origin }) => environment === "production" && origin.product === "cart")
      .flatMap(({ grants = [] }) => grants)
      .filter(
        ({ principal, role }) => principal.startsWith("group:") && role === "roles/iam.serviceAccountUser",
      );
  expect(actAs("roles/cloudsql.editor")).toEqual([]);
  expect(actAs("roles/run.developer")).toMatchObject([
    { on: expect.stringMatching(/^serviceAccounts\/plat-runtime@/) },
  ]);
});

test("while a factory's record can't be read, the catalog says where a leaver may have a grant", () => {
  const catalog = exampleCatalog(on());
  const groups = ROOT_KINDS.flatMap((kind) => kind(catalog)).find(({ name }) => name === "groups")!;
  const recordSet = new RecordSet();
  const entitlements = () =>
    groups
      .members!.memberships(groups.entries(catalog))
      .filter(({ principal }) => principal === "user:checkout-dev@example.com")
      .flatMap((removal) => (groups.members!.removal(removal, recordSet).inputs as any).entitlements ?? []);
  expect(entitlements()).toEqual([]);
  for (const root of ["project-factory-shop-store", "project-factory-support-help"])
    recordSet.unreadable.set(root, { problems: [], mayLease: () => false });
  expect(entitlements()).toEqual([
    expect.stringContaining("cart-prd"),
    expect.stringContaining("pricing-lab-prd"),
  ]);
});
