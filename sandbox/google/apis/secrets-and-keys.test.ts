import { type Cloud, startCloud } from "../testing/cloud.js";

const ANA = "user:ana@example.com";
const ana = { as: "ana@example.com" };
const data = Buffer.from("hello").toString("base64");
let cloud: Cloud;
let project: string;

beforeAll(async () => {
  cloud = await startCloud();
  project = (await cloud.project({ apis: ["cloudkms", "secretmanager"] })).id;
});

test("a secret's reader gets the latest version while it is enabled, and loses access with the secret", async () => {
  const secret = `secretmanager/v1/projects/${project}/secrets/token`;
  const create = () =>
    cloud.ok("POST", secret.replace("/token", "?secretId=token"), { replication: { automatic: {} } });
  const access = (version: string) =>
    cloud.call("GET", `${secret}/versions/${version}:access`, undefined, ana);
  await create();
  await cloud.grant(secret, "secretmanager.secretAccessor", ANA);
  expect((await access("latest")).status).toBe(404);
  for (const text of ["b2xk", data])
    await cloud.ok("POST", `${secret}:addVersion`, { payload: { data: text } });
  expect((await access("latest")).body.payload).toEqual({ data });
  expect(await cloud.outcome("POST", `${secret}:addVersion`, { payload: { data } }, ana)).toMatch(/^403/);
  await cloud.ok("POST", `${secret}/versions/2:destroy`);
  expect([(await access("latest")).status, (await access("1")).status]).toEqual([400, 200]);
  await cloud.ok("DELETE", secret);
  await create();
  expect((await access("1")).status).toBe(403);
});

test("who may add versions to one secret can't read them, nor add to another", async () => {
  const secrets = `secretmanager/v1/projects/${project}/secrets`;
  const add = (id: string) =>
    cloud.outcome("POST", `${secrets}/${id}:addVersion`, { payload: { data } }, ana);
  for (const id of ["own", "other"])
    await cloud.ok("POST", `${secrets}?secretId=${id}`, { replication: { automatic: {} } });
  await cloud.grant(`${secrets}/own`, "secretmanager.secretVersionAdder", ANA);
  expect(await add("own")).toBe("ok");
  expect(await add("other")).toMatch(/^403/);
  expect(await cloud.outcome("GET", `${secrets}/own/versions/1:access`, undefined, ana)).toMatch(/^403/);
});

test("a policy on locations refuses a secret elsewhere, and one that is replicated automatically", async () => {
  const { id } = await cloud.project({ apis: ["secretmanager"] });
  await cloud.ok("POST", `cloudresourcemanager/v1/projects/${id}:setOrgPolicy`, {
    policy: {
      constraint: "constraints/gcp.resourceLocations",
      listPolicy: { allowedValues: ["in:europe-west1-locations"] },
    },
  });
  const create = (replication: object) =>
    cloud.outcome("POST", `secretmanager/v1/projects/${id}/secrets?secretId=token`, { replication });
  const lyingIn = (location: string) => ({ userManaged: { replicas: [{ location }] } });
  expect(await create({ automatic: {} })).toMatch(/^400 .*gcp.resourceLocations.*\[global\]/);
  expect(await create(lyingIn("europe-west10"))).toMatch(/^400 .*\[europe-west10\]/);
  expect(await create(lyingIn("europe-west1"))).toBe("ok");
});

test("a key opens only what it sealed, for those who may, until its version is destroyed", async () => {
  const rings = `cloudkms/v1/projects/${project}/locations/europe/keyRings`;
  const keys = `${rings}/ring/cryptoKeys`;
  await cloud.ok("POST", `${rings}?keyRingId=ring`, {});
  for (const id of ["one", "two"])
    await cloud.ok("POST", `${keys}?cryptoKeyId=${id}`, { purpose: "ENCRYPT_DECRYPT" });
  await cloud.grant(`${rings}/ring`, "cloudkms.cryptoKeyEncrypter", ANA);
  const { ciphertext } = await cloud.ok("POST", `${keys}/one:encrypt`, { plaintext: data }, ana);
  expect((await cloud.ok("POST", `${keys}/one:decrypt`, { ciphertext })).plaintext).toBe(data);
  expect(await cloud.outcome("POST", `${keys}/one:decrypt`, { ciphertext }, ana)).toMatch(/^403/);
  expect(await cloud.outcome("POST", `${keys}/two:decrypt`, { ciphertext })).toMatch(
    /^400 Decryption failed/,
  );
  await cloud.ok("POST", `${keys}/one/cryptoKeyVersions/1:destroy`);
  expect(await cloud.outcome("POST", `${keys}/one:decrypt`, { ciphertext })).toMatch(/^400 .*not enabled/);
  expect(await cloud.outcome("POST", `${keys}?cryptoKeyId=one`, { purpose: "ENCRYPT_DECRYPT" })).toMatch(
    /^409/,
  );
});

test("Cloud KMS answers a service account only if it is on in that account's project too", async () => {
  const rings = `cloudkms/v1/projects/${project}/locations/europe/keyRings`;
  const home = await cloud.project();
  const { email, member } = await cloud.serviceAccount(home.id);
  await cloud.ok("POST", `${rings}?keyRingId=shared`, {});
  await cloud.grant(`${rings}/shared`, "cloudkms.admin", member);
  const readPolicy = () => cloud.outcome("GET", `${rings}/shared:getIamPolicy`, undefined, { as: email });
  expect(await readPolicy()).toContain(`not been used in project ${home.id}`);
  await cloud.ok("POST", `serviceusage/v1/projects/${home.id}/services/cloudkms.googleapis.com:enable`, {});
  expect(await readPolicy()).toBe("ok");
});
