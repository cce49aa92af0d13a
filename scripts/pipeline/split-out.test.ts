import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadCatalog } from "../../model/load-catalog.js";
import { writeExampleCatalog } from "../../test/support/catalog.js";
import { FOUR, inLayout } from "../../test/support/layouts.js";
import { scratchDir } from "../../test/support/scratch.js";
import { ownRepository } from "./own-repository.js";
import { splitOut } from "./split-out.js";

function splitWith(manifest: string) {
  const top = scratchDir();
  mkdirSync(join(top, ".git"));
  writeFileSync(join(top, "package.json"), manifest);
  const dir = writeExampleCatalog(join(top, "catalog"), inLayout(FOUR));
  const catalog = loadCatalog(dir);
  return splitOut(catalog, dir, ownRepository(catalog, dir), undefined);
}

test("the steps get a package.json that begins with a byte order mark, as npm takes one", async () => {
  const manifest = `\uFEFF${JSON.stringify({ dependencies: { "plat-cdk": "1.0.0" } })}`;
  const { repositories } = await splitWith(manifest);
  expect(repositories.at(-1)!.others.get("package.json")).toEqual(Buffer.from(manifest));
});

test("a package.json that is no JSON is named", async () => {
  await expect(splitWith("{ dependencies")).rejects.toMatchObject({
    problems: [{ code: "file-unreadable", message: expect.stringContaining("package.json") }],
  });
});
