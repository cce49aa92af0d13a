import { domainFolderRef } from "../../../contracts/landing-zone.js";
import type { RecordedEntry } from "../../../core/record.js";
import type { RecordSet } from "../../../core/record-set.js";
import type { Catalog } from "../../../model/catalog.js";
import { desiredStateOf } from "../../../scripts/cli/desired-state.js";
import { withoutMovedStores } from "../../../services/google/moved-tag.js";
import { exampleCatalog, productYaml } from "../../../test/support/catalog.js";
import { catalogAfterMove } from "../../../test/support/moved-catalog.js";
import { moveActions } from "./mover.js";

const [OLD, NEW] = ["shop/store", "support/help"];

function entriesOf(catalog: Catalog, root: string) {
  const desired = desiredStateOf(catalog);
  return desired.wanted(desired.root(root)!);
}

test("the old domain's grants are the same whichever product has left, and the new domain's don't change", () => {
  const seats = (catalog: Catalog, slug: string) =>
    entriesOf(catalog, "folders").filter(({ key }) => key.startsWith("seat/") && key.endsWith(slug));
  const [one, other] = ["cart", "pricing-lab"].map((name) => catalogAfterMove(name, NEW, OLD));
  expect(seats(one, "shop-store")).toEqual(seats(other, "shop-store"));
  expect(seats(one, "shop-store")).not.toEqual(seats(exampleCatalog(), "shop-store"));
  expect(seats(one, "support-help")).toEqual(seats(exampleCatalog(), "support-help"));
});

test("it shares the key ring and registry that stay behind, so their APIs are on in its identities' project", () => {
  const catalog = catalogAfterMove("cart", NEW, OLD);
  const grants = entriesOf(catalog, "folders").flatMap(({ grants = [] }) => grants);
  expect(grants.map(({ on }) => on)).toEqual(
    expect.arrayContaining([
      expect.stringContaining("/keyRings/"),
      expect.stringContaining("/repositories/"),
    ]),
  );
  expect(entriesOf(catalog, "bootstrap").find(({ key }) => key === "apis/seed")?.inputs).toMatchObject({
    apis: expect.arrayContaining(["cloudkms.googleapis.com", "artifactregistry.googleapis.com"]),
  });
});

test.each([
  ["roles/storage.admin", "control-project", true],
  ["organizations/1/roles/own", "domain-folder", true],
  ["roles/viewer", "domain-folder", false],
  ["roles/resourcemanager.projectCreator", "domain-folder", false],
  ["roles/storage.admin", "seed-project", false],
] as const)("%s on the %s is narrowed: %s", (role, on, isNarrowed) => {
  const { condition } = withoutMovedStores({ to: "apply", role, on, why: "" }, "control");
  expect(condition !== undefined).toBe(isNarrowed);
});

test("a grant's own condition still holds as a whole, under a title that fits", () => {
  const condition = { title: "x".repeat(100), expression: "a || b" };
  const grant = {
    to: "apply",
    role: "roles/storage.admin",
    on: "control-project",
    why: "",
    condition,
  } as const;
  const narrowed = withoutMovedStores(grant, "control").condition!;
  expect(narrowed.expression).toMatch(/^\(a \|\| b\) && !/);
  expect(narrowed.title).toHaveLength(100);
});

describe("the projects that a move takes", () => {
  const catalog = exampleCatalog({
    "products/own.yaml": productYaml("own", 'environments: { staging: { parentFolder: "42" } }\n'),
  });
  const [staging, production] = entriesOf(catalog, "project-factory-shop-store")
    .filter(({ kind, origin }) => kind === "project" && origin.product === "own")
    .map((entry) => ({ ...entry, status: "made" }) as RecordedEntry);
  const recordSet = { valueOf: ({ key }) => ({ folder: `folder of ${key}` }) } as RecordSet;
  const actions = (kind: string, from: string, to: string, entries = [staging, production]) => {
    const end = (domain: string) => ({ domain, root: `${kind}-${domain.replace("/", "-")}` });
    const transfer = { product: "own", from: end(from), to: end(to), keys: [] };
    return moveActions(transfer, entries, { catalog, recordSet });
  };

  test("go to their parentFolder only on the way to the domain that the catalog names", () => {
    const parents = (from: string, to: string) =>
      actions("project-factory", from, to)[0].inputs.projects.map(({ parentFolder }) => parentFolder);
    expect(parents(NEW, OLD)).toEqual(["42", undefined]);
    expect(parents(OLD, NEW)).toEqual([undefined, undefined]);
  });

  test("are the factory's, without one that was never made", () => {
    expect(actions("telemetry", OLD, NEW)).toEqual([]);
    const [{ inputs }] = actions("project-factory", OLD, NEW, [
      staging,
      { ...production, status: "pending" },
    ]);
    expect(inputs).toMatchObject({
      projects: [{ projectId: staging.fixed!.projectId }],
      folder: `folder of ${domainFolderRef(NEW).key}`,
    });
  });
});
