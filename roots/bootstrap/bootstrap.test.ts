import { existsSync, readFileSync } from "node:fs";
import { sharedIdentityRef } from "../../contracts/identities.js";
import { sharedIdentity } from "../../model/names/identities.js";
import { packagePath } from "../../model/package-files.js";
import { CUSTOM_ROLES } from "../../services/google/custom-roles.js";
import type { SeatGrant } from "../../services/google/grant.js";
import { swap } from "../../test/support/catalog.js";
import { exampleRoot } from "../../test/support/landing-zone.js";
import type { RootKind } from "../index.js";

const bootstrap = exampleRoot("bootstrap");

const auditRoot =
  (identityGrants: SeatGrant[]): RootKind =>
  ({ platform }) => [
    {
      name: "audit",
      kind: "audit",
      step: "operations",
      tier: "organisation",
      identity: sharedIdentity(platform, "audit"),
      identityRef: sharedIdentityRef("audit"),
      identityGrants,
      providers: {},
      entries: () => [],
      loadBuilder: async () => () => undefined,
    },
  ];

test("what is applied with local state is only the way to the bucket", () => {
  expect(bootstrap.closureOf("state")).toEqual(["billing/seed", "project/seed", "state", "top-folder"]);
  expect(bootstrap.entry("state").inputs.name).toBe(bootstrap.root.identity.stateLocation.bucket);
});

test("pipelines' runs expire, and nothing else that is live does", async () => {
  const { resource } = await bootstrap.synthesize();
  const expiring = Object.entries<any>(resource.google_storage_bucket).flatMap(([name, { lifecycle_rule }]) =>
    lifecycle_rule.filter(({ condition }) => condition.age).map((rule) => [name, rule]),
  );
  expect(expiring).toEqual([
    ["chain_bucket", { action: { type: "Delete" }, condition: { age: 90, matches_prefix: ["chain/runs/"] } }],
  ]);
});

test("every shared root gets an identity, and no other root does", () => {
  expect(bootstrap.keys.filter((key) => key.startsWith("seat/")).sort()).toEqual(
    [
      "dns",
      "edge-production",
      "edge-staging",
      "folders",
      "gitlab-groups",
      "groups",
      "network-production",
      "network-staging",
    ].map((root) => `seat/${root}`),
  );
});

test("a new team, domain and product leave it as it is, so nobody needs an admin for them", async () => {
  const grown = exampleRoot("bootstrap", {
    "teams/data.yaml":
      "kind: Team\nname: data\nmembers: [{email: d@example.com, gitlab: dd, role: maintainer}]\nalerts: {email: d@example.com}\n",
    "domains/data.yaml": "kind: Domain\nname: data/lake\nteam: data\n",
    "products/ingest.yaml": "kind: Product\nname: ingest\ndomain: data/lake\n",
  });
  expect(await grown.synthesize()).toEqual(await bootstrap.synthesize());
});

test("an extra root's identity is published together with the roles that it declares", () => {
  const grant: SeatGrant = { to: "plan", role: "roles/dns.reader", on: "dns-project", why: "lists zones" };
  const { entry, closureOf } = exampleRoot("bootstrap", {}, [auditRoot([grant])]);
  expect(entry("seat/audit").publishes?.[0]?.ref).toEqual(sharedIdentityRef("audit"));
  expect(entry("seat/audit").grants).toContainEqual({
    principal: expect.stringMatching(/^serviceAccount:audit-plan@acme-plat-seed-/),
    role: "roles/dns.reader",
    on: expect.stringMatching(/^projects\/acme-plat-dns-/),
  });
  expect(closureOf("seat/audit")).toEqual(
    expect.arrayContaining(["accounts/audit", "bucket/audit", "project/dns"]),
  );
});

test.each(["host-project", "domain-folder"] as const)(
  "a root with no %s can't ask for a role there",
  (on) => {
    const kind = auditRoot([{ to: "plan", role: "roles/browser", on, why: "looks" }]);
    expect(() => exampleRoot("bootstrap", {}, [kind])).toThrow(`root audit asks for a role on its ${on}`);
  },
);

test.each([
  ["premium", "protected_environment"],
  ["free", "environment"],
])("on %s a shared root's apply identity is bound to its job's %s", async (tier, attribute) => {
  const edits = tier === "premium" ? {} : { "platform.yaml": swap("tier: premium", `tier: ${tier}`) };
  const { resource } = await exampleRoot("bootstrap", edits).synthesize();
  expect(resource.google_service_account_iam_member["seat_folders__apply-trust"].member).toBe(
    "principalSet://iam.googleapis.com/${google_iam_workload_identity_pool.trust__pool.name}" +
      `/attribute.${attribute}/\${data.gitlab_project.trust__repository.id}:apply-folders`,
  );
});

test("Compute Engine is turned on only after the policy against default networks", () => {
  expect(bootstrap.closureOf("apis/host/staging")).toContain("policies");
  expect(bootstrap.entry("policies").inputs.enforced).toContain("compute.skipDefaultNetworkCreation");
});

test("it makes secrets for the tokens, and leaves their values to an action", async () => {
  const { resource } = await bootstrap.synthesize();
  expect(Object.keys(resource.google_secret_manager_secret)).toHaveLength(4);
  expect(resource.google_secret_manager_secret_version).toBeUndefined();
  expect(bootstrap.entry("tokens").actions).toMatchObject([
    { action: "store-admin-tokens", inputs: { gitlab: { group: "acme" } } },
  ]);
});

test("a new token's secret lies in the region, and an older one is not replaced for that", async () => {
  const { resource } = await bootstrap.synthesize();
  for (const secret of Object.values(resource.google_secret_manager_secret)) {
    expect(secret).toMatchObject({
      replication: { user_managed: { replicas: [{ location: "europe-west1" }] } },
      lifecycle: { ignore_changes: ["replication"] },
    });
  }
});

test("an account that Grafana already has is published, and none is made", () => {
  const own = "grafana@observability.iam.gserviceaccount.com";
  const edits = { "platform.yaml": swap("grafana:\n", `grafana:\n  serviceAccount: ${own}\n`) };
  const { keys, entry } = exampleRoot("bootstrap", edits);
  expect(keys).not.toContain("grafana-reader");
  expect(entry("platform").publishes?.[0]?.projected).toMatchObject({ grafanaAccount: own });
  expect(bootstrap.closureOf("platform")).toContain("grafana-reader");
});

const ROLES = packagePath("..", "shared", "data", "gcp-roles.json");
const withRoles = existsSync(ROLES) ? test : test.skip;

withRoles("custom roles hold only permissions that Google has (skipped without ../shared/data)", () => {
  const known = new Set(Object.values<string[]>(JSON.parse(readFileSync(ROLES, "utf8"))).flat());
  const held = Object.values(CUSTOM_ROLES).flatMap(({ permissions }) => permissions);
  expect(held.filter((permission) => !known.has(permission))).toEqual([]);
});
