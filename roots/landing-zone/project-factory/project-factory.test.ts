import fc from "fast-check";
import { append, type CatalogEdits, swap } from "../../../test/support/catalog.js";
import { exampleRoot } from "../../../test/support/landing-zone.js";

const CART = "products/cart.yaml";
const factoryOf = (edits: CatalogEdits = {}) => exampleRoot("project-factory-shop-store", edits);
const active = factoryOf();
const inLifecycle = (lifecycle: string, more: CatalogEdits = {}) =>
  factoryOf({
    [CART]: swap("lifecycle: active", `lifecycle: ${lifecycle}`),
    "products/pricing-lab.yaml": swap(/dependsOn.*\n/, ""),
    ...more,
  });
const partsOf = (keys: string[], site: string) =>
  keys
    .filter((key) => key.includes(`/${site}`))
    .map((key) => key.split("/")[0])
    .sort();
const publishedBy = ({ entries }: typeof active, key: string) =>
  entries.flatMap(({ publishes = [] }) =>
    publishes.filter(({ ref }) => ref.key === key).map(({ ref }) => ref.contract),
  );

const ALLOW_ROLES = { "platform.yaml": append("allowedInfraRoles: [roles/pubsub.admin, roles/run.admin]\n") };

describe("lifecycle", () => {
  const KEPT = [
    ...["accounts", "apis", "bucket", "key", "project", "ready", "registry", "seat"],
    ...["team-reads", "team-stores", "telemetry", "trust"],
  ];

  test("an active product is billed and public, and its project can't be deleted", () => {
    expect(publishedBy(active, "cart/staging")).toEqual(["scheduler", "ready", "billing", "backends"]);
    expect(active.entry("project/cart/staging").inputs.removal).toBe("protect");
  });

  test("a retiring one keeps its project, identities and data, and nothing that is billed", async () => {
    const retiring = inLifecycle("retiring");
    expect(partsOf(retiring.keys, "cart/staging")).toEqual(KEPT);
    expect(publishedBy(retiring, "cart/staging")).toEqual(["ready"]);
    const { google_project: projects } = (await retiring.synthesize()).resource;
    expect(projects.project_cart_staging.deletion_policy).toBe("DELETE");
    expect(projects["project_pricing-lab_staging"].deletion_policy).toBe("PREVENT");
  });

  test("a retired one has no entries, and only its bucket, key and registry are left", () => {
    expect(partsOf(inLifecycle("retired").keys, "cart/staging")).toEqual([]);
    const left = active.entries.filter(({ leftInPlace }) => leftInPlace === "listed");
    expect(
      partsOf(
        left.map(({ key }) => key),
        "cart/staging",
      ),
    ).toEqual(["bucket", "key", "registry"]);
    expect(left.flatMap(({ grants = [] }) => grants)).toEqual([]);
  });

  test("an unbilled environment has what a retiring one has", () => {
    expect(partsOf(active.keys, "pricing-lab/production")).toEqual(KEPT);
  });

  test("nothing that outlives billing needs it, and all that is billed does", () => {
    const needBilling = active.keys.filter((key) => active.closureOf(key).includes("billing/cart/staging"));
    expect(partsOf(needBilling, "cart/staging")).toEqual([
      "backend",
      "backend-use",
      "billed",
      "billed-apis",
      "billing",
      "budget",
      "uptime-check",
    ]);
  });

  test("the team's own infra/ holds the billing link", () => {
    const { identities, stateBucket } = active.entry("ready/cart/staging").inputs.value;
    expect(active.entry("billing/cart/staging").heldWhile).toMatchObject({
      home: { bucket: stateBucket, prefix: "infra" },
      readAs: identities.plan,
    });
  });

  test("the team keeps the roles with which it takes its infra/ down", () => {
    const cart = (text: string) =>
      `${text.replace("lifecycle: active", "lifecycle: retiring")}infraRoles: [roles/pubsub.admin]\n`;
    expect(inLifecycle("retiring", { ...ALLOW_ROLES, [CART]: cart }).keys).toContain(
      "infra-role/cart/staging/roles/pubsub.admin",
    );
  });
});

describe("everyday edits", () => {
  const changedBy = (edits: CatalogEdits) => {
    const { keys } = factoryOf(edits);
    return {
      come: keys.filter((key) => !active.keys.includes(key) && key.includes("/staging")),
      go: active.keys.filter((key) => !keys.includes(key) && key.includes("/staging")),
    };
  };

  test("a capability goes alone", () => {
    expect(changedBy({ [CART]: swap("kms, ", "") })).toEqual({ come: [], go: ["kms/cart/staging"] });
  });

  test("a hostname takes only its backend and its check", () => {
    expect(changedBy({ [CART]: swap(/hostname.*\n/, "") }).go).toEqual([
      "backend/cart/staging",
      "backend-use/cart/staging",
      "uptime-reads/cart/staging",
      "uptime-check/cart/staging/cart.staging.example.com",
    ]);
  });

  test("a new team's access replaces the old one's, and leases its own groups", () => {
    const edits = { [CART]: append("team: content\n") };
    const { come, go } = changedBy(edits);
    expect(go).toHaveLength(3);
    expect(come).toEqual(go.map((key) => key.replace("checkout", "content")));
    for (const key of come) expect(factoryOf(edits).entry(key).reads.groups?.key).toBe("content");
  });

  // Two resources for one binding would take it away when either went.
  test("a role or an API that a product has anyway is not managed twice", async () => {
    const { resource } = await factoryOf({
      ...ALLOW_ROLES,
      [CART]: swap(
        /apis:.*/,
        "apis: [run.googleapis.com, iam.googleapis.com]\ninfraRoles: [roles/run.admin]",
      ),
    }).synthesize();
    for (const type of ["google_project_iam_member", "google_project_service"]) {
      const all = Object.values<any>(resource[type]).map((it) =>
        [it.project, it.service, it.role, it.member].join(),
      );
      expect(new Set(all).size).toBe(all.length);
    }
  });
});

describe("access", () => {
  test("in the last environment the team only reads", () => {
    const rolesIn = (environment: string) =>
      active.entries
        .filter((entry) => entry.environment === environment)
        .flatMap(({ grants = [] }) => grants.filter(({ principal }) => principal.startsWith("group:")))
        .map(({ role }) => role);
    expect(rolesIn("production").filter((role) => !/viewer|reader/i.test(role))).toEqual([]);
    expect(rolesIn("staging")).toContain("roles/run.developer");
  });

  test("no grant lands on what products share, so no policy grows with them", () => {
    const shared = active.grants.filter(({ on }) => !/(cart|pricing-lab)-(stg|prd)/.test(on));
    expect(shared).toEqual([]);
  });

  test("the repository is trusted by id, once it exists, and applies only in the named environment", async () => {
    expect(active.entry("trust/cart/staging").reads.repository).toMatchObject({ key: "cart", late: true });
    const members = (await active.synthesize()).resource.google_service_account_iam_member;
    expect(members.trust_cart_staging__apply.member).toMatch(/\/attribute\.environment\/\d+:staging$/);
    expect(members.trust_cart_staging__plan.member).toMatch(/\/attribute\.repository\/\d+$/);
  });

  test("every IAM member is declared, and so is the owner that Google adds", async () => {
    const { addresses } = await active.synthesize();
    for (const { key, kind, grants = [] } of active.entries) {
      const made = addresses[key]!.filter((address) => address.includes("_iam_member."));
      expect([key, grants.length]).toEqual([key, kind === "project" ? 1 : made.length]);
    }
  });
});

describe("Terraform", () => {
  test("a project leaves billing to a resource of its own, and carries the catalog's labels", async () => {
    const { resource } = await active.synthesize();
    const project = resource.google_project.project_cart_staging;
    expect(project.billing_account).toBeUndefined();
    expect(project.lifecycle.ignore_changes).toEqual(["billing_account"]);
    expect(project.labels).toMatchObject({
      tier: "critical",
      "cost-center": "retail",
      "plat-team": "checkout",
    });
    expect(resource.google_billing_project_info.billing_cart_staging.project).toBe(project.project_id);
  });

  test("each environment has its own budget, which mails the team", async () => {
    const { resource } = await active.synthesize();
    const { budget_cart_staging: staging, budget_cart_production: production } =
      resource.google_billing_budget;
    expect([staging, production].map(({ amount }) => amount.specified_amount)).toEqual([
      { units: "50" },
      { units: "500" },
    ]);
    expect(resource.google_monitoring_notification_channel.budget_cart_staging__email.labels).toEqual({
      email_address: "checkout-alerts@example.com",
    });
  });

  test("only a static site's backend is cached", async () => {
    const backends = async (root: typeof active) =>
      (await root.synthesize()).resource.google_compute_backend_service;
    expect((await backends(active)).backend_cart_staging.enable_cdn).toBe(false);
    const help = await backends(exampleRoot("project-factory-support-help"));
    expect(help["backend_help-center_staging"]).toMatchObject({
      enable_cdn: true,
      cdn_policy: { request_coalescing: true, serve_while_stale: 86_400 },
    });
  });

  test("projects that exist are imported, and their ids are fixed", async () => {
    const adopting = factoryOf({
      [CART]: swap(
        "    budget: 50\n",
        "    projectId: old-cart-test\n  production:\n    projectId: old-cart-live\n",
      ),
    });
    expect(adopting.entry("project/cart/staging").fixed).toEqual({ projectId: "old-cart-test" });
    expect((await adopting.synthesize()).terraform.import).toMatchObject([
      { id: "old-cart-live", to: "google_project.project_cart_production" },
      { id: "old-cart-test", to: "google_project.project_cart_staging" },
    ]);
  });

  test("a product's addresses depend on neither its domain nor its neighbours", async () => {
    const addressesOfCart = async (root: typeof active) =>
      Object.values((await root.synthesize()).addresses)
        .flat()
        .filter((address) => address.includes("_cart_"))
        .sort();
    const expected = await addressesOfCart(active);
    const neighbours = fc.uniqueArray(fc.constantFrom("aaa", "car", "cart-staging", "zzz"));
    const property = fc.asyncProperty(
      neighbours,
      fc.constantFrom("shop/store", "support/help"),
      async (names, domain) => {
        const files = names.map((name) => [
          `products/${name}.yaml`,
          `kind: Product\nname: ${name}\ndomain: ${domain}\n`,
        ]);
        const cart = (text: string) => `${text.replace("shop/store", domain)}team: checkout\n`;
        const root = exampleRoot(`project-factory-${domain.replace("/", "-")}`, {
          ...Object.fromEntries(files),
          [CART]: cart,
        });
        expect(await addressesOfCart(root)).toEqual(expected);
      },
    );
    await fc.assert(property, { seed: 7, numRuns: 6 });
  });
});
