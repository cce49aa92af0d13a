import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { packagePath } from "../model/package-files.js";
import { folderWith } from "../test/support/files.js";
import { scratchDir } from "../test/support/scratch.js";
import { googleProvidersFor } from "./google-version.js";
import { ensureTools, type Toolchain } from "./index.js";
import { BINARIES, EXTRA_TOOLS } from "./pins.js";
import { releaseServer } from "./testing/release-server.js";

let mirror: Awaited<ReturnType<typeof releaseServer>>;
let cache: string;
beforeEach(async () => {
  mirror = await releaseServer();
  cache = join(scratchDir(), "a cache");
});
afterEach(() => {
  jest.restoreAllMocks();
  mirror.close();
});

const settings = () => ({ PLAT_CACHE: cache, PLAT_TOOLS_FROM: "releases", PLAT_RELEASES_MIRROR: mirror.url });

/** In a process of its own, which prints the toolchain or the problem. */
const start = (...extra: string[]) =>
  execa(
    process.execPath,
    [
      "--input-type=module",
      "--eval",
      `import { ensureToolchain } from "${pathToFileURL(packagePath("dist", "toolchain.js"))}";
       const result = await ensureToolchain(${JSON.stringify(extra)}).catch((error) => error.problems[0]);
       console.log(JSON.stringify(result));`,
    ],
    {
      env: settings(),
      reject: false,
    },
  );
const ensure = async (...extra: string[]) => JSON.parse((await start(...extra)).stdout);
const installed = () => readdirSync(join(cache, "tools")).map((folder) => folder.split("-")[0]);
const isGitlabZip = (path: string) => /gitlab.*\.zip$/.test(path);

test("installs zips, tarballs and bare programs once, and extras only on request", async () => {
  expect(readdirSync((await ensure()).binDir)).toEqual(["terraform", "tofu"]);
  const { binDir } = await ensure("promtool", "terragrunt");
  for (const { name, version } of [...BINARIES, EXTRA_TOOLS.promtool, EXTRA_TOOLS.terragrunt])
    expect((await execa(join(binDir, name))).stdout).toContain(`${name}.example/a/b] ${version}`);
  await ensure("promtool");
  expect(mirror.requests).toHaveLength(2 * 7);
});

test("provider 6 is fetched only for code that may need it, and linked though another Plat fetched it", async () => {
  jest.replaceProperty(process, "env", { ...process.env, ...settings() });
  const asking = (version: string) =>
    folderWith({
      "a.tf.json": JSON.stringify({ terraform: { required_providers: { google: { version } } } }),
    });
  const { mirror: folder } = await ensure();
  const offered = () => readdirSync(join(folder, "terraform.example", "hashicorp", "google"));
  await ensureTools("terraform", await googleProvidersFor(asking("~> 7.33")));
  expect(offered()).toEqual(["7.33.0"]);
  await ensureTools("terraform", await googleProvidersFor(asking(">= 6")));
  expect(offered()).toEqual(["6.49.2", "7.33.0"]);

  rmSync(join(cache, "sets"), { recursive: true });
  await ensure();
  expect((await ensure("google-6")).versions.google).toBe("7.33.0");
  expect(offered()).toEqual(["6.49.2", "7.33.0"]);
  expect(mirror.requests).toHaveLength(2 * 6);
});

test("a root gets its binary and its providers alone, and the other binary finds them later", async () => {
  jest.replaceProperty(process, "env", { ...process.env, ...settings() });
  const lines: string[] = [];
  const [{ mirror: folder, env }] = (await Promise.all(
    [["grafana"], ["grafana"], []].map((providers) =>
      ensureTools("terraform", providers, (line) => lines.push(line)),
    ),
  )) as [Toolchain];
  expect(installed()).toEqual(["grafana", "terraform"]);
  expect(lines.join()).not.toContain("Waiting");
  // Or else a module's would come from the registry, in any version.
  expect(readFileSync(env.TF_CLI_CONFIG_FILE!, "utf8")).toMatch(
    /exclude = .*terraform.example\/hashicorp\/google/,
  );

  await ensureTools("tofu", []);
  await ensureTools("tofu", ["grafana"]);
  expect(readdirSync(join(folder, "tofu.example"))).toEqual(["grafana"]);
  expect(mirror.requests).toHaveLength(2 * 3);
});

test("tools that a CI job has restored are linked without starting any of them", async () => {
  jest.replaceProperty(process, "env", { ...process.env, ...settings() });
  const { binDir, mirror: folder } = await ensureTools("terraform", ["gitlab"]);
  writeFileSync(join(binDir, "terraform"), "#!/bin/sh\nexit 1\n");
  rmSync(join(cache, "sets"), { recursive: true });
  await ensureTools("terraform", ["gitlab"]);
  expect(readdirSync(join(folder, "terraform.example"))).toEqual(["gitlabhq"]);
});

test("a download ends when its command is told to stop", async () => {
  jest.replaceProperty(process, "env", { ...process.env, ...settings() });
  const stopper = new AbortController();
  mirror.intercept = (path, reply) => isGitlabZip(path) && reply.write("PK", () => stopper.abort());
  await expect(ensureTools("terraform", ["gitlab"], undefined, stopper.signal)).rejects.toThrow("gitlab");
  expect(installed()).toEqual(["terraform"]);
});

test("processes that start together download each file once", async () => {
  const results = await Promise.all([1, 2, 3, 4].map(() => ensure()));
  for (const { env } of results) expect(existsSync(env.TF_CLI_CONFIG_FILE)).toBe(true);
  expect(mirror.requests).toHaveLength(2 * 5);
});

test("an install that is killed is finished by the next", async () => {
  const first = start();
  mirror.intercept = (path, reply) => isGitlabZip(path) && reply.write("PK", () => first.kill("SIGKILL"));
  expect((await first).signal).toBe("SIGKILL");
  expect(installed()).not.toContain("gitlab");

  mirror.intercept = () => false;
  const aMinuteAgo = new Date(Date.now() - 60_000);
  utimesSync(join(cache, "install.lock"), aMinuteAgo, aMinuteAgo);
  await ensure();
  expect(installed()).toEqual(["gitlab", "google", "grafana", "terraform", "tofu"]);
  expect(readdirSync(join(cache, "drafts"))).toEqual([]);
});

test("a tool that was deleted from the cache comes back", async () => {
  const { binDir } = await ensure();
  rmSync(join(cache, "tools"), { recursive: true });
  await ensure();
  expect((await execa(join(binDir, "tofu"))).stdout).toContain("1.11.5");
});

test.each([
  ["differs from its makers' sum", isGitlabZip],
  ["has no sum", (path: string) => /gitlab.*SUMS$/.test(path)],
])("a download that %s is not installed", async (_, isSpoilt) => {
  mirror.intercept = (path, reply) => isSpoilt(path) && reply.end("something else");
  expect(await ensure()).toMatchObject({
    code: "toolchain-checksum",
    message: expect.stringContaining("gitlab_16.4.1"),
  });
  expect(installed()).not.toContain("gitlab");
});

test("a passing failure is retried, and a lasting one names the address", async () => {
  const statuses = [503, 404];
  mirror.intercept = (path, reply) => isGitlabZip(path) && reply.writeHead(statuses.shift()!).end();
  expect(await ensure()).toMatchObject({
    code: "toolchain-install-failed",
    message: expect.stringMatching(/gitlab 16\.4\.1 .*http:.*\.zip: HTTP 404/),
  });
  expect(mirror.requests.filter(isGitlabZip)).toHaveLength(2);
});
