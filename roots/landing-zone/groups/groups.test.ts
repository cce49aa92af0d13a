import { append, swap } from "../../../test/support/catalog.js";
import { exampleRoot } from "../../../test/support/landing-zone.js";

const groups = exampleRoot("groups");
const CHECKOUT = "teams/checkout.yaml";

test("a viewer is in the team's group, and not in its developers'", () => {
  const held = groups.grants.filter(({ principal }) => principal === "user:checkout-dev@example.com");
  expect(held.map(({ on }) => on).sort()).toEqual([
    "groups/acme-devs-checkout@example.com",
    "groups/acme-team-checkout@example.com",
    "groups/acme-team-content@example.com",
  ]);
});

test("a leaver takes away their own memberships and nothing else", async () => {
  const before = await groups.synthesize();
  const after = await exampleRoot("groups", {
    [CHECKOUT]: swap(/ {2}- .*checkout-dev.*\n/, ""),
  }).synthesize();
  const { "member/checkout/checkout-dev@example.com": leaver, ...others } = before.addresses;
  expect(leaver).toHaveLength(2);
  expect(after.addresses).toEqual(others);
});

test("a team's groups keep no member alive", () => {
  expect(groups.entry("team/checkout").publishes).toHaveLength(1);
  expect(groups.closureOf("team/checkout")).toEqual(["team/checkout"]);
});

test("emails that differ only in punctuation get addresses of their own", async () => {
  const more = "members:\n  - { email: a.b@example.com }\n  - { email: a-b@example.com }";
  const { resource } = await exampleRoot("groups", { [CHECKOUT]: swap(/members:.*/, more) }).synthesize();
  const emails = Object.values<any>(resource.google_cloud_identity_group_membership).map(
    (membership) => membership.preferred_member_key.id,
  );
  expect(emails.filter((email) => /^a.b@/.test(email))).toHaveLength(4);
});

test("products don't change it", async () => {
  const edited = exampleRoot("groups", { "products/help-center.yaml": append("team: checkout\n") });
  expect(await edited.synthesize()).toEqual(await groups.synthesize());
});
