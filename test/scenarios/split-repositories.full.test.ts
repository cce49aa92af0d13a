import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chainIdentity } from "../../model/names/identities.js";
import { append, type CatalogEdits, exampleCatalog, productYaml, swap } from "../support/catalog.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { runProductPipelines } from "../support/launch-runner.js";
import { pipelineRunner, type RanJob } from "../support/pipeline-runner.js";
import { loggedRequests } from "../support/sandbox.js";
import { calls, surprisesIn } from "./testing/confinement/attempt.js";
import { castOf } from "./testing/confinement/cast.js";
import { identitiesReached } from "./testing/id-tokens.js";
import {
  at,
  cancelPipelines,
  CATALOG,
  folderAfter,
  platformAfter,
  REPOSITORIES,
  SPLIT,
  type SplitPlatform,
  type Stage,
  STAGE_NAMES,
  STEPS,
  withCatalog,
  writePipeline,
} from "./testing/split-platform.js";
import { resourcesIn } from "./testing/states.js";

jest.setTimeout(2 * SCENARIO_TIMEOUT);

const { "landing-zone": LANDING_ZONE, operations: OPERATIONS, "control-plane": CONTROL_PLANE } = STEPS;
const GITLAB = "https://gitlab.example.com";
const DEVELOPER = "checkout-dev";
const APPROVER = "platform-lead";

const { roots, sites, chain, accounts, identity, platform: settings } = castOf(exampleCatalog());
const [asCatalog, asStep] = [
  chain.replace("plat-chain", "plat-catalog"),
  chain.replace("plat-chain", "plat-step"),
];

// Who should run what, by the architecture's table and by no grant.
const ROOTS_OF = {
  [LANDING_ZONE]: /^(folders|groups|dns|(project-factory|network|edge)-.*)$/,
  [OPERATIONS]: /^(data|links|telemetry|grafana)-/,
  [CONTROL_PLANE]: /^gitlab-/,
};
const repositoryOf = (root: string) => Object.keys(ROOTS_OF).find((path) => ROOTS_OF[path]!.test(root));

describe("the switch to four repositories, and back", () => {
  const APPLIED_FROM: Record<Stage, "monorepo" | "step" | "both" | "monorepo, at least" | "step, at least"> =
    {
      monorepo: "monorepo",
      "both-trusted": "monorepo, at least",
      "both-ready": "both",
      finishing: "step, at least",
      split: "step",
      "back-both-trusted": "step, at least",
      "back-both-ready": "both",
      "back-finishing": "monorepo, at least",
      back: "monorepo",
    };

  test.each(STAGE_NAMES)("at %s, the layout in use can apply every root", async (stage) => {
    const { sandbox } = await platformAfter(stage);
    const reached = await identitiesReached(sandbox, []);
    const rule = APPLIED_FROM[stage];
    for (const { name, identity } of roots) {
      const from: string[] = [];
      for (const project of stage === "monorepo" ? [CATALOG] : REPOSITORIES)
        if (
          (await reached({ project, environment: `apply-${name}` }, [identity.apply])).includes(
            identity.apply,
          )
        )
          from.push(project);
      const both = [CATALOG, repositoryOf(name)];
      const needed = both.filter((_, index) => !rule.startsWith(index === 0 ? "step" : "monorepo"));
      const allowed = rule.endsWith("at least") ? [needed, both] : [needed];
      expect(allowed.map((paths) => [name, ...paths])).toContainEqual([name, ...from]);
    }
    await sandbox.close();
  });

  test.each([
    ["monorepo", "split"],
    ["split", "back"],
  ] as const)("from %s to %s, no resource is made again, and only trust goes", async (first, last) => {
    const stages = STAGE_NAMES.slice(STAGE_NAMES.indexOf(first), STAGE_NAMES.indexOf(last) + 1);
    const folders = [];
    for (const stage of stages) folders.push(await folderAfter(stage));
    const [before, ...later] = folders.map(resourcesIn);
    const gone = [...before!.keys()].filter((address) => !later.at(-1)!.has(address));
    for (const resources of later)
      expect(
        [...before!].filter(([address, made]) => !gone.includes(address) && resources.get(address) !== made),
      ).toEqual([]);
    // In a plain monorepo nothing else is for one repository alone. The way back ends the steps' settings too.
    const mayGo =
      first === "monorepo" ? /_iam_member\.|protected_environment\./ : /_iam_member\.|gitlab_|stand-in/;
    expect(gone.filter((address) => !mayGo.test(address))).toEqual([]);

    const deleted = folders
      .slice(1)
      .flatMap(loggedRequests)
      .filter(
        ({ method, url, status }) =>
          method === "DELETE" && status < 300 && !url.includes("storage.googleapis"),
      )
      .map(({ url }) => url);
    const ofSteps =
      /protected_environments|triggers|variables|pipeline_schedules|share|access_tokens|serviceAccounts\/plat-(step|catalog)@/;
    // The provider takes a new repository's main over by replacing the protection that GitLab gave it.
    const onTheWayThere = /protected_environments\/apply-|protected_branches\/main$/;
    expect(deleted.filter((url) => !(first === "monorepo" ? onTheWayThere : ofSteps).test(url))).toEqual([]);
  });

  test("the way back ends with the monorepo's resources, and no token by which a repository starts another", async () => {
    const [was, is] = [resourcesIn(await folderAfter("monorepo")), resourcesIn(await folderAfter("back"))];
    expect([...is.keys()].sort()).toEqual([...was.keys()].sort());
    const { api } = await platformAfter("back");
    for (const path of REPOSITORIES) expect(await api("GET", `${at(path)}/triggers`)).toEqual([]);
    for (const path of Object.values(STEPS)) {
      const keys = (await api("GET", `${at(path)}/variables`)).map(({ key }) => key);
      expect(keys.filter((key: string) => key.endsWith("_TOKEN"))).toEqual([]);
    }
  });
});

describe("in four repositories", () => {
  const ANY_JOB_OF = {
    [CATALOG]: [asCatalog],
    [LANDING_ZONE]: [chain],
    [OPERATIONS]: [asStep],
    [CONTROL_PLANE]: [asStep, ...sites.map(({ plan }) => plan)],
  };

  test.each(REPOSITORIES)("an ID token of %s gets the identities of its own step alone", async (project) => {
    const { sandbox } = await platformAfter("split");
    const reached = await identitiesReached(sandbox, [...accounts, asCatalog, asStep]);
    const jobs = [
      ...[undefined, "production", "approve-production"].map((environment) => ({ environment, own: [] })),
      ...roots.flatMap(({ name, identity }) =>
        (["apply", "plan"] as const).map((mode) => ({
          environment: `${mode}-${name}`,
          own: repositoryOf(name) === project ? [identity[mode]] : [],
        })),
      ),
    ];
    expect(roots.filter(({ name }) => !repositoryOf(name))).toEqual([]);
    for (const { environment, own } of jobs) {
      const gets = await reached({ project, environment });
      expect({ environment, gets }).toEqual({ environment, gets: [...own, ...ANY_JOB_OF[project]!].sort() });
    }
    for (const job of [{ ref: "topic" }, { source: "merge_request_event" }])
      expect(await reached({ project, ...job })).toBe("unauthorized_client");
    await sandbox.close();
  });

  test("the catalog's jobs write only the lock, the steps' no ledger, and neither reads a state or a token", async () => {
    const { sandbox } = await platformAfter("split");
    const { bucket } = identity("folders").stateLocation;
    const own = chainIdentity(settings).stateLocation.bucket;
    const among = [asCatalog, asStep, chain];
    const writes = (where: string, name: string, allowed: string[]) => ({
      what: `write ${name}`,
      among,
      allowed,
      prepare: calls(
        "POST",
        `storage/upload/storage/v1/b/${where}/o?uploadType=media&name=${encodeURIComponent(name)}`,
        () => ({}),
      ),
    });
    const reads = (where: string, name: string, allowed: string[]) => ({
      what: `read ${name}`,
      among,
      allowed,
      prepare: calls("GET", `storage/storage/v1/b/${where}/o/${encodeURIComponent(name)}?alt=media`),
    });
    const secrets = roots.flatMap(({ tokens = [] }) => tokens.flatMap(({ apply, plan }) => [apply, plan]));
    expect(
      await surprisesIn(sandbox, among, [
        reads(bucket, "roots/folders/record.json", among),
        reads(bucket, "roots/folders/default.tfstate", []),
        ...secrets.map((name) => ({
          what: name,
          among,
          allowed: [],
          prepare: calls("GET", `secretmanager/v1/${name}/versions/latest:access`),
        })),
        writes(own, "chain/lock.json", among),
        ...["runs/1.json", "leavers/groups.json", "steps/operations.json"].map((name) =>
          writes(own, `chain/${name}`, [asStep, chain]),
        ),
        ...["record.json", "witness.record.json", "lock.json.old"].map((name) =>
          writes(own, `chain/${name}`, [chain]),
        ),
        ...["record.json", "drift.record.json", "default.tfstate"].map((name) =>
          writes(bucket, `roots/folders/${name}`, []),
        ),
      ]),
    ).toEqual([]);
  });

  async function running(platform: SplitPlatform) {
    await platform.sandbox.call("PUT", `${GITLAB}/-/sandbox/pages`, { body: { access_control: true } });
    const runner = await pipelineRunner(platform.sandbox, REPOSITORIES);
    const ran: RanJob[] = [];
    /** Runs all that can run. Just the named jobs must fail. */
    async function settle(...failing: string[]) {
      const jobs = await runner.settle();
      ran.push(...jobs);
      const failed = jobs.filter(({ status }) => status === "failed");
      const names = failed.map(({ project, name }) => `${project} ${name}`).sort();
      if (names.join() !== failing.sort().join())
        throw new Error(
          `failed: ${names}\nexpected: ${failing}\n${failed.map(({ output }) => output).join("\n")}`,
        );
      return jobs;
    }
    async function press(...button: Parameters<typeof runner.press>) {
      expect((await runner.press(...button)).status).toBeLessThan(300);
    }
    return { runner, ran, settle, press };
  }

  const rootJobsIn = (jobs: RanJob[], project: string) =>
    jobs.filter((job) => job.project === project && job.name.includes(":")).map(({ name }) => name);

  test("a developer's new product goes from merge request to final note, each root in its own step's repository", async () => {
    const platform = await platformAfter("split");
    const { sandbox } = platform;
    const { runner, ran, settle, press } = await running(platform);
    for (const path of Object.values(STEPS))
      expect((await sandbox.gitlab("GET", at(path), { as: DEVELOPER })).status).toBe(404);
    const edits = { ...SPLIT, "products/search.yaml": productYaml("search", "hostname: search\n") };
    const request = await platform.propose(CATALOG, DEVELOPER, withCatalog(edits));
    expect((await settle()).map(({ name }) => name).sort()).toEqual(["check", "preview"]);
    await request.merge();
    await settle();
    expect(ran.filter(({ name }) => name.includes(":"))).toEqual([]);
    expect((await request.notes()).join()).toContain("waiting for team platform");

    expect((await runner.press("play", CATALOG, "approve:production", DEVELOPER)).status).toBe(403);
    await press("play", CATALOG, "approve:production", APPROVER);
    const rest = settle();
    const launches = await runProductPipelines(
      sandbox,
      "acme/shop/store/search",
      rest.catch(() => undefined),
    );
    await rest;

    const [note = "", ...others] = (await request.notes()).filter((one) => one.includes("| Step"));
    expect(note.includes("✅ Done") ? "" : note).toBe("");
    expect(others).toEqual([]);
    expect(note).toContain(`given by \`${APPROVER}\``);
    expect(note).toContain(`[Pipeline](${GITLAB}/${CATALOG}/-/pipelines/`);
    for (const [root, path] of [
      ["project-factory-shop-store", LANDING_ZONE],
      ["grafana-shop-store", OPERATIONS],
      ["gitlab-config-shop-store", CONTROL_PLANE],
    ])
      expect(note).toContain(`[${root}](${GITLAB}/${path}/-/jobs/`);
    expect(rootJobsIn(ran, CATALOG)).toEqual(["approve:production"]);
    expect(rootJobsIn(ran, LANDING_ZONE)).toContain("landing-zone-again:project-factory-shop-store");
    expect(rootJobsIn(ran, OPERATIONS).sort()).toEqual([
      "operations:grafana-shop-store",
      "operations:telemetry-shop-store",
    ]);
    expect(rootJobsIn(ran, CONTROL_PLANE)).toEqual([
      "control-plane:gitlab-config-shop-store",
      "launch:shop-store:staging",
      "launch:shop-store:production",
    ]);
    expect(launches).toEqual(["launch staging: success", "launch production: success"]);
    for (const url of ["https://search.staging.example.com", "https://search.apps.example.com"]) {
      expect(note).toContain(`(${url}/)`);
      expect((await sandbox.call("GET", url)).status).toBe(200);
    }
    expect((await platform.api("GET", `${at(CATALOG)}/pipelines/latest`)).status).toBe("success");
    // The lock is free, and nothing is left to do.
    expect((await platform.onOneMachine("chain", "--approve", "production")).ran).toEqual([]);
  });

  const GRAFANA_JOB = "operations:grafana-shop-store";

  /** An edit for operations and control-plane, which Grafana refuses. */
  async function failInOperations() {
    const platform = await platformAfter("split");
    const jobs = await running(platform);
    const edits: CatalogEdits = {
      ...SPLIT,
      "products/cart.yaml": (text) => swap("99.9", "99.5")(swap("between visits", "for a month")(text)),
    };
    const mend = await platform.sandbox.fail("POST */api/dashboards/db=400");
    const request = await platform.merge(CATALOG, DEVELOPER, withCatalog(edits));
    await jobs.settle();
    await jobs.press("play", CATALOG, "approve:production", APPROVER);
    await jobs.settle(`${OPERATIONS} ${GRAFANA_JOB}`, `${CATALOG} operations`);
    await mend();
    const description = async () => (await platform.api("GET", at("acme/shop/store/cart"))).description;
    return { ...platform, ...jobs, request, description };
  }

  test("a failure in operations leaves control-plane unstarted, and the developer's retry finishes", async () => {
    const { api, request, description, settle, press } = await failInOperations();
    expect(await api("GET", `${at(CONTROL_PLANE)}/pipelines?source=trigger`)).toEqual([]);
    expect(await description()).toContain("between visits");
    expect((await api("GET", `${at(CATALOG)}/pipelines/latest`)).status).toBe("failed");
    const [failed] = await request.notes();
    expect(failed).toMatch(/operations +\| ❌ failed.*acme\/operations\/-\/jobs/);
    expect(failed).toMatch(/control-plane +\| not run/);

    await press("retry", CATALOG, "operations", DEVELOPER);
    const jobs = await settle();
    expect(rootJobsIn(jobs, OPERATIONS)).toEqual([GRAFANA_JOB]);
    expect(await description()).toContain("for a month");
    expect(await request.notes()).toEqual([expect.stringContaining("✅ Done")]);
    expect((await api("GET", `${at(CATALOG)}/pipelines/latest`)).status).toBe("success");
  });

  test("a retry in the step's own repository takes the chain on too", async () => {
    const { request, description, settle, press } = await failInOperations();
    await press("retry", OPERATIONS, GRAFANA_JOB, APPROVER);
    await settle();
    expect(await description()).toContain("for a month");
    expect(await request.notes()).toEqual([expect.stringContaining("✅ Done")]);
  });

  test("a step refuses a commit that is not on the catalog's main, or not the accepted one", async () => {
    const platform = await platformAfter("split");
    const { api, propose } = platform;
    const request = await propose(CATALOG, DEVELOPER, (cwd) => writeFileSync(join(cwd, "note.txt"), ""));
    await request.pass();
    const [{ sha: unmerged }] = await api("GET", `${at(CATALOG)}/merge_requests`);
    const [outdated] = (await api("GET", `${at(CATALOG)}/repository/commits/main`)).parent_ids;
    const { token } = await api("POST", `${at(OPERATIONS)}/triggers`, { description: "trial" });
    const runner = await pipelineRunner(platform.sandbox, [OPERATIONS]);
    for (const [commit, why] of [
      [unmerged, "is not on the protected main"],
      [outdated, "the chain has accepted"],
    ]) {
      await api("POST", `${at(OPERATIONS)}/trigger/pipeline`, { token, ref: "main", inputs: { commit } });
      const [start, ...others] = await runner.settle();
      expect(start).toMatchObject({ name: "start", status: "failed", output: expect.stringContaining(why) });
      expect(others.map(({ name }) => name)).toEqual(["report-start-failure"]);
    }
    const body = { token, ref: "main", variables: { PLAT_COMMIT: unmerged } };
    expect(
      (await platform.sandbox.gitlab("POST", `${at(OPERATIONS)}/trigger/pipeline`, { body })).status,
    ).toBe(400);
  });

  test("a merge to a step's repository is checked, and runs the chain again", async () => {
    const platform = await platformAfter("split");
    const { settle } = await running(platform);
    const request = await platform.propose(OPERATIONS, APPROVER, (cwd) =>
      writeFileSync(join(cwd, "note.txt"), ""),
    );
    expect(await settle()).toMatchObject([{ project: OPERATIONS, name: "check" }]);
    await request.merge();
    const jobs = (await settle()).map(({ project, name }) => `${project} ${name}`);
    expect(jobs).toEqual(
      expect.arrayContaining([`${OPERATIONS} publish`, `${LANDING_ZONE} start`, `${CATALOG} preflight`]),
    );
    expect(await platform.api("GET", `${at(CATALOG)}/pipelines/latest`)).toMatchObject({
      source: "trigger",
      status: "success",
    });
  });

  test("a leaver goes before the approval, each root in its own repository", async () => {
    const platform = await platformAfter("split");
    const { api } = platform;
    const { settle, press } = await running(platform);
    const inCart = async () =>
      (await api("GET", `${at("acme/shop/store/cart")}/members`)).map(({ username }) => username);
    expect(await inCart()).toContain(DEVELOPER);
    const edits: CatalogEdits = {
      ...SPLIT,
      "teams/checkout.yaml": swap(/.*checkout-dev.*\n/, "  - { email: new@example.com }\n"),
      "products/cart.yaml": swap("99.9", "99.5"),
    };
    const request = await platform.merge(CATALOG, APPROVER, async (cwd) => {
      withCatalog(edits)(cwd);
      await writePipeline(cwd);
    });

    const first = await settle();
    expect(await inCart()).not.toContain(DEVELOPER);
    expect((await request.notes()).join()).toMatch(/Waiting for approval[^]*Leavers went first/);
    expect(new Set(rootJobsIn(first, LANDING_ZONE))).toEqual(new Set(["leavers:groups"]));
    expect(new Set(rootJobsIn(first, CONTROL_PLANE))).toEqual(
      new Set(["leavers:gitlab-groups", "leavers:gitlab-config-shop-store"]),
    );

    await press("play", CATALOG, "approve:production", APPROVER);
    await settle();
    expect(await request.notes()).toEqual([expect.stringContaining("✅ Done")]);
    expect((await platform.onOneMachine("chain")).ran).toEqual([]);
  });

  test("the catalog checks a field that operations publishes, and landing-zone's rule judges it", async () => {
    const platform = await platformAfter("split");
    const { api } = platform;
    // A stage that another build has kept would give every root a job.
    await platform.onOneMachine("chain", "--approve", "production");
    const { settle } = await running(platform);
    const withConfig = (settings: string) => (cwd: string) =>
      writeFileSync(
        join(cwd, "plat.config.ts"),
        `import { defineConfig, errorOf, productField } from "plat-cdk";\nexport default defineConfig(${settings});\n`,
      );
    await platform.merge(
      OPERATIONS,
      APPROVER,
      withConfig(`{ fields: [productField("tier", { type: "integer" })] }`),
    );
    expect(rootJobsIn(await settle(), LANDING_ZONE)).toEqual([]);
    const requests = `${at(CATALOG)}/merge_requests`;
    const [{ iid }] = await api("GET", `${requests}?state=opened`);
    await api("POST", `${requests}/${iid}/pipelines`);
    await settle();
    await api("PUT", `${requests}/${iid}/merge`, {}, APPROVER);
    const rule = `({ products }) => [...products.values()].filter(({ extra }) => extra.tier === 0).map((one) =>
      errorOf({ code: "tier-zero", message: "no tier is zero", remedy: "write 1", ...one.locate("tier") }))`;
    await platform.merge(LANDING_ZONE, APPROVER, withConfig(`{ rules: [${rule}] }`));
    await cancelPipelines(platform);

    const withTier = (tier: string) =>
      withCatalog({ ...SPLIT, "products/cart.yaml": append(`tier: ${tier}\n`) });
    await platform.propose(CATALOG, DEVELOPER, withTier("gold"));
    await settle(`${CATALOG} check`, `${CATALOG} preview`);
    const request = await platform.merge(CATALOG, DEVELOPER, withTier("0"));
    await settle(`${LANDING_ZONE} start`, `${CATALOG} preflight`);
    expect((await request.notes()).join()).toMatch(/❌[^]*no tier is zero/);
  });

  test("a step's daily pipeline plans its own roots as read-only identities, and opens its own issues", async () => {
    const platform = await platformAfter("split");
    const { sandbox, api } = platform;
    const { settle } = await running(platform);
    const dashboard = `${sandbox.company.grafana.url}/api/dashboards/uid/slo-cart`;
    expect((await sandbox.call("DELETE", dashboard)).status).toBe(200);
    const [{ id }] = await api("GET", `${at(OPERATIONS)}/pipeline_schedules`);
    await api("POST", `${at(OPERATIONS)}/pipeline_schedules/${id}/play`);
    const before = sandbox.requests().length;
    const jobs = await settle(`${OPERATIONS} drift:grafana-shop-store`);
    const own = roots.filter(({ name }) => repositoryOf(name) === OPERATIONS);
    expect(rootJobsIn(jobs, OPERATIONS).sort()).toEqual(own.map(({ name }) => `drift:${name}`).sort());
    const principals = sandbox
      .requests()
      .slice(before)
      .map(({ principal }) => principal)
      .filter((one) => one.endsWith("gserviceaccount.com"));
    expect(new Set(principals)).toEqual(new Set([asStep, ...own.map(({ identity }) => identity.plan)]));
    expect(await api("GET", `${at(OPERATIONS)}/issues`)).toMatchObject([
      { title: expect.stringContaining("grafana-shop-store") },
    ]);
    expect(await api("GET", `${at(CATALOG)}/issues`)).toEqual([]);
    expect((await api("GET", `${at(OPERATIONS)}/pipelines?source=schedule`))[0].status).toBe("success");
  });
});
