// A database of a sandbox's folder is 40 MB, so only the two files are kept by which PostgreSQL accepts or refuses
// it. If a newer PGlite fails here, stored databases need a dump and a restore. Never edit the folder.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startSandbox } from "../support/sandbox.js";
import { scratchDir } from "../support/scratch.js";
import { releasedPath, releasedText } from "./fixtures.js";

function formatsIn(sandbox: string) {
  return readdirSync(join(sandbox, "databases")).map((uid) => {
    const read = (path: string) => readFileSync(join(sandbox, "databases", uid, path));
    // These two follow the cluster's own id, of eight bytes.
    const control = read("global/pg_control");
    const [controlVersion, catalogVersion] = [control.readUInt32LE(8), control.readUInt32LE(12)];
    return { uid, major: String(read("PG_VERSION")), controlVersion, catalogVersion };
  });
}

test("a sandbox keeps a database in the same place and format, under the same owner", async () => {
  const dir = scratchDir();
  writeFileSync(join(dir, "world.jsonl"), releasedText("format-1.1-files", "world.jsonl"));
  const sandbox = await startSandbox({ dir });
  const { result } = await sandbox.ask("sql", {
    product: "orders",
    environment: "staging",
    sql: "SELECT datname, datdba::regrole FROM pg_database WHERE datname = current_database()",
  });
  await sandbox.close();

  expect(result[0]!.rows).toEqual([["app", "cloudsqlsuperuser"]]);
  expect(formatsIn(dir)).toEqual(formatsIn(releasedPath("format-1.1-database")));
});
