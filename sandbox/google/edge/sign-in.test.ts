import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { runSources } from "../../../test/support/sources.js";
import { PROGRAM } from "../../runtime/testing/scene.js";
import { HOST, type Site, startSite } from "../testing/site.js";

const ANA = "ana@example.com";
const labels = { product: "cart", environment: "staging" };

/** The site behind IAP, with nobody let in yet. */
async function guardedSite({ hasAgent = true } = {}) {
  const site = await startSite();
  const { id, number } = site.product;
  await site.ok("POST", `serviceusage/v1/projects/${id}/services/iap.googleapis.com:enable`);
  await site.ok("PATCH", `${site.urls.product}/global/backendServices/it`, { iap: { enabled: true } });
  await site.ok("PATCH", site.urls.service, { ...site.service, labels, invokerIamDisabled: false });
  const agent = `serviceAccount:service-${number}@gcp-sa-iap.iam.gserviceaccount.com`;
  const makeAgent = () =>
    site.ok(
      "POST",
      `serviceusage/v1beta1/projects/${id}/services/iap.googleapis.com:generateServiceIdentity`,
    );
  const letAgentIn = () => site.grant(site.urls.service, "run.invoker", agent);
  if (hasAgent) await makeAgent().then(letAgentIn);
  const admit = (...members: string[]) =>
    site.ok("POST", `iap/v1/projects/${id}/iap_web/compute/services/it:setIamPolicy`, {
      policy: { bindings: [{ role: "roles/iap.httpsResourceAccessor", members }] },
    });
  return { ...site, admit, makeAgent, letAgentIn };
}

/** As a browser asks for `http://NAME.localhost:PORT`. */
async function browse({ sandbox }: Site, host: string, path: string, cookie = "") {
  const [reply] = await once(get(sandbox.endpoint + path, { headers: { host, cookie } }), "response");
  return { status: reply.statusCode, headers: reply.headers, body: await text(reply) };
}

test("IAP lets in a person, a group's members or a domain, and nobody else", async () => {
  const site = await guardedSite();
  const statuses = (...people: string[]) =>
    Promise.all(
      people.map(async (as) => (await site.sandbox.call("GET", `https://${HOST}/`, { as })).status),
    );
  await site.admit(`user:${ANA}`);
  expect(await statuses(ANA, "bo@example.com", "anonymous")).toEqual([200, 403, 302]);

  const { response: group } = await site.ok("POST", "cloudidentity/v1/groups", {
    parent: `customers/${site.sandbox.company.customerId}`,
    groupKey: { id: "staff@example.com" },
    labels: { "cloudidentity.googleapis.com/groups.discussion_forum": "" },
  });
  for (const id of ["bo@example.com", "guest@example.org"])
    await site.ok("POST", `cloudidentity/v1/${group.name}/memberships`, {
      preferredMemberKey: { id },
      roles: [{ name: "MEMBER" }],
    });
  await site.admit("group:staff@example.com");
  expect(await statuses(ANA, "bo@example.com", "guest@example.org")).toEqual([403, 200, 403]);

  await site.admit("domain:example.com");
  expect(await statuses(ANA, "eve@example.org")).toEqual([200, 403]);
  expect((await site.sandbox.call("GET", `https://${HOST}/`, { token: "made-up" })).status).toBe(401);
  expect(await site.visit(site.uri, ANA)).toBe("ingress");
});

test("IAP's agent must exist, and may invoke the service", async () => {
  const site = await guardedSite({ hasAgent: false });
  await site.admit(`user:${ANA}`);
  expect(await site.visit(undefined, ANA)).toBe("sign-in");
  await site.makeAgent();
  expect(await site.visit(undefined, ANA)).toBe("invoker");
  await site.letAgentIn();
  expect(await site.visit(undefined, ANA)).toBe("answers");
});

test("the program learns who it is from IAP alone, and can check that", async () => {
  const site = await guardedSite();
  await site.admit(`user:${ANA}`);
  await runSources(site.sandbox, { cart: PROGRAM });
  const forged = { "x-goog-authenticated-user-email": "accounts.google.com:boss@example.com" };
  const reply = await site.sandbox.call("GET", `https://${HOST}/`, { as: ANA, headers: forged });
  expect(reply.body).toEqual(expect.objectContaining({ url: "/" }));
  const { headers } = reply.body;
  expect(headers["x-goog-authenticated-user-email"]).toBe(`accounts.google.com:${ANA}`);
  expect(headers.authorization).toBeUndefined();

  const { id } = await site.ok("GET", `${site.urls.product}/global/backendServices/it`);
  const audience = `/projects/${site.product.number}/global/backendServices/${id}`;
  const body = { assertion: headers["x-goog-iap-jwt-assertion"], audience };
  expect((await site.sandbox.call("POST", `https://${HOST}/verify`, { as: ANA, body })).body.email).toBe(ANA);
});

test("a browser signs in at the sandbox's own page, and its cookie opens no API", async () => {
  const site = await guardedSite();
  await site.admit(`user:${ANA}`);
  await runSources(site.sandbox, { cart: PROGRAM });
  const host = `${HOST}.localhost`;
  const { location } = (await browse(site, host, "/orders?page=2")).headers;
  expect((await browse(site, host, location)).body).toContain('value="/orders?page=2"');
  const signedIn = await browse(site, host, `${location}&as=${ANA}`);
  expect(signedIn.headers.location).toBe("/orders?page=2");
  const [cookie] = signedIn.headers["set-cookie"][0].split(";");
  const page = await browse(site, host, "/orders?page=2", cookie);
  expect(JSON.parse(page.body)).toMatchObject({ url: "/orders?page=2", headers: { host: HOST } });
  expect(page.headers["set-cookie"]).toEqual(["a=1", "b=2"]);

  expect((await browse(site, host, "/", "plat-sandbox-as=bo@example.com")).status).toBe(403);
  expect((await browse(site, host, `/-/sign-in?as=${ANA}&next=//example.org`)).headers.location).toBe("/");
  const asAdmin = "plat-sandbox-as=admin@example.com";
  expect(
    (await browse(site, "cloudresourcemanager.googleapis.com.localhost", "/v1/projects", asAdmin)).status,
  ).toBe(401);
  expect((await browse(site, "rebound.example.org", `/${HOST}/`)).status).toBe(421);
  expect((await browse(site, "cart.staging.direct.localhost", "/")).status).toBe(200);
  expect((await browse(site, "cart.production.direct.localhost", "/")).status).toBe(404);
});
