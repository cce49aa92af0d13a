import { shellLine } from "../../core/text/shell.js";
import { readTree } from "../../model/file-tree.js";
import { append, swap } from "../support/catalog.js";
import { PLAT } from "../support/cli.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { runnerEnv } from "../support/runner-machine.js";
import { type LivePlatform, livePlatform } from "../support/platform.js";
import { checkOut } from "../support/product-repository.js";
import { runProductPipeline } from "../support/product-runner.js";
import { hasRelease, RELEASE, releasedSource } from "../support/release.js";
import { expectSuccess, get, levelsIn, visit } from "./testing/observe.js";

jest.setTimeout(SCENARIO_TIMEOUT);

const CART = "acme/shop/store/cart";
const PIPELINES = "acme/shop/store/plat_ci";
const AT = `/projects/${encodeURIComponent(PIPELINES)}`;
const ROOT = "gitlab-config-shop-store";
const DIGEST = `sha256:${"a".repeat(64)}`;
const DEV = "  - { name: dev, short: dev, zone: dev.example.com, cidr: 10.48.0.0/16 }\n";

const filesIn = async (platform: LivePlatform) => readTree((await checkOut(platform, PIPELINES)).dir);

/** Cart's pipeline, with stand-ins only for what builds and pushes the image. */
async function runPipeline(platform: LivePlatform, cwd: string, plat: string[], variables = {}) {
  const { sandbox } = platform;
  // gitlab-ci-local issues no ID tokens, so each job is handed the one for the environment that it names.
  const tokens = await Promise.all(
    ["dev", "staging", undefined].map(async (environment) => {
      const token = await sandbox.idToken({ project: CART, environment });
      return `${environment ?? "*"}) export PLAT_ID_TOKEN=${token} ;;`;
    }),
  );
  return runProductPipeline({
    cwd,
    project: CART,
    others: { [PIPELINES]: await filesIn(platform) },
    tools: {
      npm: "",
      "buildctl-daemonless.sh": "touch image.tar",
      skopeo: `printf ${DIGEST} > .plat/digest`,
      plat: `case "$CI_ENVIRONMENT_NAME" in ${tokens.join(" ")} esac\nexec ${shellLine(plat)} "$@"`,
    },
    variables,
    env: { ...runnerEnv(sandbox), PLAT_RETRIES: "0" },
  });
}

test("a product's included pipeline deploys to an environment that was added after its first commit", async () => {
  const platform = await livePlatform();
  const cart = await checkOut(platform, CART);
  platform.setCatalog({ "platform.yaml": swap("  - name: staging", `${DEV}  - name: staging`) });
  expect(await platform.run(["plat", "bootstrap"])).toMatchObject({ exitCode: 0 });
  expectSuccess(await platform.chain());
  const first = readTree(cart.dir);
  expect(readTree((await checkOut(platform, CART)).dir)).toEqual(first);
  expect(String(first.get("plat.json")) + String(first.get(".gitlab-ci.yml"))).not.toMatch(/\bdev\b/);

  const calls = await runPipeline(platform, cart.dir, [process.execPath, PLAT]);
  expect(calls.filter((call) => call.startsWith("plat deploy"))).toEqual(
    ["dev", "staging"].map((name) => `plat deploy --env ${name} --image ${DIGEST}`),
  );
  expect((await visit(platform, "cart.dev.example.com")).body.image).toContain(DIGEST);

  // Outside that pipeline, the repository's own file is all there is.
  expect(readTree(cart.dir).get("plat.json")).toEqual(first.get("plat.json"));
  expect((await platform.run(["plat", "releases", "--env", "dev"], { cwd: cart.dir })).stdout).toContain(
    "aaaaaaaa",
  );
  expect(await cart.job("infra plan --env dev", null)).toMatch(/exit 0$/);
  expect((await platform.chain()).ran).toEqual([]);
});

(hasRelease ? test : test.skip)(
  `it works with ${RELEASE}, whatever domain and environments the repository names`,
  async () => {
    const platform = await livePlatform();
    const cart = await checkOut(platform, CART);
    const file = JSON.parse(String(readTree(cart.dir).get("plat.json")));
    cart.write("plat.json", JSON.stringify({ ...file, domain: "shop/former", environments: {} }));
    const launch = { PLAT_ACTION: "launch", PLAT_ENVIRONMENT: "staging" };
    await runPipeline(platform, cart.dir, (await releasedSource()).plat, launch);
    expect((await visit(platform, "cart.staging.example.com")).body.image).toContain(DIGEST);
  },
);

test("another team may read the pipelines and not write them; an edit is drift, and a lost project is made again", async () => {
  const platform = await livePlatform();
  const { sandbox } = platform;
  const apply = async () =>
    expectSuccess(await platform.chain({ args: ["apply", ROOT, "--approve", "production"] }));
  const drift = async () => (await platform.json(["drift", "--root", ROOT])).result.roots[0];
  const handOver = { "products/cart.yaml": append("team: content\n") };
  platform.setCatalog(handOver);
  await apply();
  const files = await filesIn(platform);
  expect(await levelsIn(platform, AT)).toMatchObject({ "content-lead": 20 });

  const start = { as: "content-lead", body: { ref: "main" } };
  expect((await sandbox.gitlab("POST", `/projects/${encodeURIComponent(CART)}/pipeline`, start)).status).toBe(
    201,
  );

  const edit = { branch: "main", commit_message: "Mine", content: "mine: { script: [env] }" };
  const file = `${AT}/repository/files/cart.yml`;
  for (const as of ["content-lead", "checkout-lead"]) {
    expect((await sandbox.gitlab("GET", `${file}?ref=main`, { as })).status).toBe(200);
    expect((await sandbox.gitlab("PUT", file, { as, body: edit })).status).toBe(403);
  }
  expect((await sandbox.gitlab("PUT", file, { body: edit })).status).toBe(200);
  expect(await drift()).toMatchObject({
    outcome: "drifted",
    changes: [{ address: `gitlab/${PIPELINES}/cart.yml`, action: "update" }],
  });
  await apply();
  expect(await filesIn(platform)).toEqual(files);
  expect(await drift()).toMatchObject({ outcome: "clean" });

  const { id } = await get(platform, AT);
  await sandbox.gitlab("DELETE", AT);
  const { path_with_namespace: path } = await get(platform, `/projects/${id}`);
  await sandbox.gitlab("DELETE", `/projects/${id}?permanently_remove=true&full_path=${path}`);
  expect(await drift()).toMatchObject({ outcome: "drifted" });
  await apply();
  expect(await filesIn(platform)).toEqual(files);
  expect(await levelsIn(platform, AT)).toMatchObject({ "content-lead": 20 });
});
