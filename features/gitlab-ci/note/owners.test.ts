import { errorOf } from "../../../model/problem.js";
import { exampleCatalog } from "../../../test/support/catalog.js";
import { ownersOf } from "./owners.js";

const whose = (file: string) =>
  ownersOf(
    errorOf({ code: "config-failed", message: "", remedy: "", file, line: 3 }),
    { catalog: exampleCatalog(), catalogDir: "infra/catalog" },
    "abc",
  );

test("a config is linked if it lies beside the catalog, and not if it is a step's own", () => {
  expect(whose("../plat.config.ts")).toContain("/acme/platform/-/blob/abc/infra/plat.config.ts#L3");
  expect(whose("/builds/acme/operations/plat.config.ts")).toBe(false);
});
