import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchDir } from "../../test/support/scratch.js";
import { eventually, runSources } from "../../test/support/sources.js";
import { PROGRAM, revoke, running, type Scene, startScene } from "./testing/scene.js";

let scene: Scene;
beforeAll(async () => {
  scene = await startScene();
});

async function withSource(name: string, apis: string[] = [], dir = PROGRAM) {
  return { ...(await scene.product(name, apis)), ...(await runSources(scene.sandbox, { [name]: dir })) };
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const failureOf = ({ status, body }: any) => `${status} ${body.error?.missingLink}: ${body.error?.message}`;

test("a service starts on its first request, on loopback, with Cloud Run's variables and none of ours", async () => {
  process.env.A_LAPTOPS_SECRET = "x";
  const shop = await withSource("first");
  await shop.deploy({ env: [{ name: "GREETING", value: "${hello}" }] });
  expect(shop.output("first")).toEqual([]);
  const [{ body, headers }, other] = await Promise.all([shop.request("/a?b=1", { c: 2 }), shop.request()]);
  expect(body).toMatchObject({
    url: "/a?b=1",
    body: '{"c":2}',
    pid: other.body.pid,
    headers: { host: new URL(shop.uri).host, "x-forwarded-proto": "https" },
    address: { address: "127.0.0.1", port: Number(body.env.PORT) },
    env: { GREETING: "${hello}", FROM_IMAGE: "yes", K_SERVICE: "first", K_REVISION: "first-00001" },
  });
  expect(body.env.A_LAPTOPS_SECRET).toBeUndefined();
  expect(body.env.HOME).not.toBe(process.env.HOME);
  expect(headers["set-cookie"]).toBe("b=2");
  expect(shop.output("first")).toEqual(["listening"]);

  await shop.end();
  expect(isAlive(body.pid)).toBe(false);
  expect((await shop.request()).body.image).toBe("example.com/any:1");
});

test("a service's port is none that the system could give to another server while it starts", async () => {
  // Linux's are from here up by default, and those of macOS from 49152.
  const firstEphemeralPort = 32_768;
  const shop = await withSource("port");
  await shop.deploy();
  expect((await shop.request()).body.address.port).toBeLessThan(firstEphemeralPort);
});

test("traffic is split between revisions, and one that has none is stopped", async () => {
  const shop = await withSource("split");
  await shop.deploy();
  const old = (await shop.request()).body.pid;
  const changed = { env: [{ name: "A", value: "1" }] };
  const traffic = [
    { type: "TRAFFIC_TARGET_ALLOCATION_TYPE_REVISION", revision: "split-00001", percent: 90 },
    { type: "TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST", percent: 10, tag: "canary" },
  ];
  await shop.deploy(changed, {}, { traffic });
  const pids = [];
  for (let count = 0; count < 100; count += 1) pids.push((await shop.request()).body.pid);
  expect(pids.filter((pid) => pid === old)).toHaveLength(90);
  const tagged = await scene.sandbox.call("GET", shop.uri.replace("//", "//canary---"));
  expect(tagged.body.env.K_REVISION).toBe("split-00002");

  await shop.deploy(changed);
  await eventually(() => expect(isAlive(old)).toBe(false));
});

test("secrets are read as the runtime identity when a process starts", async () => {
  const shop = await withSource("keys", ["secretmanager"]);
  const secret = `secretmanager/v1/projects/${shop.id}/secrets`;
  await scene.ok("POST", `${secret}?secretId=key`, { replication: { automatic: {} } });
  await scene.ok("POST", `${secret}/key:addVersion`, { payload: { data: btoa("s3cret") } });
  await scene.grant(`${secret}/key`, "secretmanager.secretAccessor", shop.identity.member);
  const env = [
    { name: "KEY", valueSource: { secretKeyRef: { secret: "key", version: "latest" } } },
    { name: "KEY_FILE", value: "/etc/keys/key.txt" },
    { name: "OTHER", value: "/etc/keys-other" },
  ];
  const volumes = [
    { name: "keys", secret: { secret: "key", items: [{ path: "key.txt", version: "latest" }] } },
  ];
  await shop.deploy({ env, volumeMounts: [{ name: "keys", mountPath: "/etc/keys" }] }, { volumes });
  expect((await shop.request()).body.env).toMatchObject({ KEY: "s3cret", OTHER: "/etc/keys-other" });
  expect((await shop.request("/file", { variable: "KEY_FILE" })).body).toBe("s3cret");

  await revoke(scene, `${secret}/key`, "secretmanager.secretAccessor");
  expect((await shop.request("/exit")).status).toBe(503);
  await shop.printed("keys", /exited with code 7/);
  expect(failureOf(await shop.request())).toMatch(/^503 program: .*lacks secretmanager.versions.access/);
});

test("Google's library and plain fetch reach the APIs as the runtime identity", async () => {
  const shop = await withSource("caller");
  await shop.deploy();
  const url = `https://cloudresourcemanager.googleapis.com/v3/projects/${shop.id}`;
  await scene.ok(
    "POST",
    `serviceusage/v1/projects/${shop.id}/services/cloudresourcemanager.googleapis.com:enable`,
  );
  const statuses = async () => [
    (await shop.request("/library", { url })).body.status,
    (await shop.request("/fetch", { url, token: "access" })).body.status,
  ];
  expect(await statuses()).toEqual([403, 403]);
  await scene.grant(shop.url, "viewer", shop.identity.member);
  expect(await statuses()).toEqual([200, 200]);
  expect(scene.sandbox.requests().findLast((logged) => logged.url === url)?.principal).toBe(
    shop.identity.email,
  );

  const headers = { "x-plat-sandbox-as": scene.sandbox.company.admin };
  expect((await shop.request("/fetch", { url, headers })).body.status).toBe(401);
});

describe("a call to an internal service", () => {
  const INTERNAL = { ingress: "INGRESS_TRAFFIC_INTERNAL_ONLY", invokerIamDisabled: false };

  async function pair(name: string) {
    const [caller, callee] = [await withSource(`${name}-from`), await scene.product(`${name}-to`)];
    await caller.deploy();
    await callee.deploy({}, {}, INTERNAL);
    await scene.grant(callee.service, "run.invoker", caller.identity.member);
    const call = async (how = {}) => {
      const { body } = await caller.request("/fetch", { url: callee.uri, token: "id", ...how });
      return body.status === 200 ? "ok" : failureOf(body);
    };
    expect(await call()).toBe("ok");
    return { caller, callee, call };
  }

  test("needs an ID token for that service, and the grant", async () => {
    const { caller, callee, call } = await pair("token");
    await runSources(scene.sandbox, { "token-to": PROGRAM });
    const { body: reply } = await caller.request("/library", { url: callee.uri, audience: callee.uri });
    const idToken = reply.body.headers.authorization.replace("Bearer ", "");
    const verified = await caller.request("/verify", { idToken, audience: callee.uri });
    expect(verified.body.email).toBe(caller.identity.email);

    expect(await call({ token: "none" })).toMatch(/^403 invoker/);
    expect(await call({ token: "access" })).toMatch(/^401 token/);
    expect(await call({ audience: `${callee.uri}.example.com` })).toMatch(/^401 token: The ID token is for/);
    const headers = { authorization: `Bearer ${idToken.slice(0, -8)}AAAAAAAA` };
    expect(await call({ token: "none", headers })).toMatch(/^401 token/);
    await revoke(scene, callee.service, "run.invoker");
    expect(await call()).toMatch(/^403 invoker: .*lacks run.routes.invoke/);
  });

  test("needs the private route, at both ends", async () => {
    const { caller, callee, call } = await pair("route");
    expect(failureOf(await callee.request())).toMatch(/^404 ingress: .*from the internet/);
    const through = (nic: object, egress: string) => ({ vpcAccess: { networkInterfaces: [nic], egress } });

    await caller.deploy({}, { vpcAccess: undefined });
    expect(await call()).toMatch(/^404 ingress: .*no VPC access/);
    const other = await scene.addNetwork("other");
    await caller.deploy({}, through(other, "PRIVATE_RANGES_ONLY"));
    expect(await call()).toMatch(/^404 ingress: .*No private zone/);
    await caller.deploy({}, through(other, "ALL_TRAFFIC"));
    expect(await call()).toMatch(/^404 ingress: .*neither lies in the project/);
    await callee.deploy({}, through(other, "PRIVATE_RANGES_ONLY"), INTERNAL);
    expect(await call()).toBe("ok");
    await caller.deploy({}, through(await scene.addNetwork("closed", false), "ALL_TRAFFIC"));
    expect(await call()).toMatch(/^404 ingress: .*no Private Google Access/);
  });
});

describe("a program that can't serve says why", () => {
  const probe = (rest = {}) => ({
    startupProbe: { periodSeconds: 1, timeoutSeconds: 1, failureThreshold: 2, ...rest },
  });

  test.each([
    ["crashes", running("console.error('no config'); process.exit(3)"), /exited with code 3 .*no config/],
    ["missing", { command: ["/app/server"] }, /"\/app\/server" is neither in .* builds nothing/],
    [
      "deaf",
      { command: ["sleep", "600"], ...probe({ tcpSocket: {} }) },
      /didn't listen on 127.0.0.1:\d+ within 2/,
    ],
    [
      "unwell",
      probe({ httpGet: { path: "/fail" }, failureThreshold: 4 }),
      /didn't (pass its health check|listen)/,
    ],
  ])("one that is %s", async (name, container, why) => {
    const shop = await withSource(name);
    await shop.deploy(container);
    expect(failureOf(await shop.request())).toMatch(why);
    expect(shop.output(name).at(-1)).toMatch(why);
  });

  test("a folder without a Dockerfile, until it has one", async () => {
    const dir = scratchDir();
    const shop = await withSource("empty", [], dir);
    await shop.deploy();
    expect(failureOf(await shop.request())).toMatch(/^503 program: .*nothing says what to run/);
    writeFileSync(join(dir, "Dockerfile"), `FROM node\nCMD exec node ${PROGRAM}/main.js\n`);
    expect((await shop.request()).status).toBe(200);
  });

  test("one that is too slow", async () => {
    const shop = await withSource("slow");
    await shop.deploy({}, { timeout: "1s" });
    expect(failureOf(await shop.request("/hang"))).toMatch(/^504 program/);
  });
});

test("a worker pool runs unasked, starts again, and stops with its children when it is scaled to nothing", async () => {
  const shop = await withSource("picker");
  await shop.pool({ command: ["sh", "-c", 'echo "ran in $CLOUD_RUN_WORKER_POOL"; exit 2'] });
  await eventually(() =>
    expect(shop.output("picker").filter((text) => text === "ran in picker-worker")).toHaveLength(2),
  );

  const stubborn = { command: ["sh", "-c", 'trap "" TERM; sleep 600 & echo "pids $$ $!"; wait'] };
  await shop.pool(stubborn);
  const pids = (await shop.printed("picker", /^pids/)).split(" ").slice(1).map(Number);
  expect(pids.map(isAlive)).toEqual([true, true]);
  await shop.pool(stubborn, 0);
  await eventually(() => expect(pids.map(isAlive)).toEqual([false, false]));
});

test("two commands can't both run one product", async () => {
  await withSource("twice");
  await expect(runSources(scene.sandbox, { twice: PROGRAM })).rejects.toThrow(/already runs twice/);
});
