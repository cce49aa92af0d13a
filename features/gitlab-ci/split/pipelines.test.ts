import { existsSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { parseAllDocuments } from "yaml";
import { RecordSet } from "../../../core/record-set.js";
import { REPOSITORY_STEPS, repositoryOf } from "../../../model/layout.js";
import { packagePath } from "../../../model/package-files.js";
import { desiredStateOf } from "../../../scripts/cli/desired-state.js";
import { append, exampleCatalog } from "../../../test/support/catalog.js";
import { FOUR } from "../../../test/support/layouts.js";
import { everyRun } from "../chain/forecast.js";
import { chainJobs } from "../chain/jobs.js";
import { blankRun } from "../chain/run.js";
import { catalogFiles, childPipelines, stepDrift, stepFiles } from "../files.js";
import { catalogChain, fetching, stepChild } from "../yaml/step-pipeline.js";
import { batchesOf, placed } from "./batches.js";

const PACKAGE = "https://example.com/chosen-by-the-catalog.tgz";
const COMMIT = "0123456789".repeat(4);
const catalog = exampleCatalog({ "platform.yaml": append(`package: ${PACKAGE}\n`) });
const desired = desiredStateOf(catalog);
const repository = { platform: catalog.platform, catalogDir: "catalog" };
const jobs = placed(chainJobs(everyRun(desired, new RecordSet())), ({ actsAs }) =>
  repositoryOf(FOUR, desired.root(actsAs)!),
);
const run = {
  ...blankRun({}),
  jobs,
  leavers: [{ root: "groups", removals: [] }],
  approvals: [{ environment: "production", teams: ["platform"] }],
};

const documentsIn = (text: string) => parseAllDocuments(text, { version: "1.1" }).map((one) => one.toJS());
const jobsIn = (text: string) => Object.entries<any>(documentsIn(text).at(-1)).filter(([, job]) => job.stage);
const main = (files: Record<string, string>) => files[".gitlab-ci.yml"]!;

const ofCatalog = [
  main(catalogFiles(catalog, "catalog")),
  ...[run, { ...run, jobs: [], isAccepted: true }].map(
    (one) => catalogChain(repository, "7", one)["chain.yml"]!,
  ),
];
const children = [
  ...batchesOf(run).map((batch) => ({ ...batch, finishes: true })),
  { leavers: run.leavers },
  {},
].map((plan) => stepChild(fetching(repository, COMMIT), plan)["step.yml"]!);
const drifts = REPOSITORY_STEPS.map(
  (step) => stepDrift(desired, "catalog", { steps: [step], commit: COMMIT, variables: {} })["drift.yml"]!,
);
const ofSteps = [
  ...REPOSITORY_STEPS.map((step) => main(stepFiles(catalog, "catalog", [step]))),
  ...children,
  ...drifts,
];
const shared = main(catalogFiles(catalog, "catalog", ["operations"]));

const ciSchema = packagePath("..", "shared", "data", "gitlab-ci.schema.json");
(existsSync(ciSchema) ? test : test.skip)(
  `every pipeline fits GitLab's schema, if that is at ${ciSchema}`,
  () => {
    const fits = new Ajv({ strict: false, validateFormats: false }).compile(
      JSON.parse(readFileSync(ciSchema, "utf8")),
    );
    for (const document of [...ofCatalog, ...ofSteps, shared].flatMap(documentsIn)) {
      fits(document);
      expect(fits.errors).toBeNull();
    }
  },
);

test("the catalog's jobs name no root's environment, and its chain has a job for each step", () => {
  expect(ofCatalog.flatMap(jobsIn).flatMap(([, job]) => job.environment?.name ?? [])).toEqual([
    "approve-production",
  ]);
  expect(
    jobsIn(ofCatalog[1]!)
      .map(([name]) => name)
      .join(" "),
  ).toBe(
    "leavers approve:production accept landing-zone operations control-plane landing-zone-again launch report-failure",
  );
});

test("a step installs no Plat that the catalog names, and fetches the catalog before it reads one", () => {
  expect(ofCatalog[0]).toContain(PACKAGE);
  expect([...ofSteps, shared].join()).not.toMatch(/chosen-by-the-catalog|PLAT_PACKAGE/);
  const reading = [...children, ...drifts]
    .flatMap(jobsIn)
    .filter(([, { script }]) => /plat (drift|ci (?!step))/.test(script));
  expect(new Set(reading.map(([, { script }]) => script[0]))).toEqual(new Set(["plat ci step fetch"]));
});

test("a step's job fetches nothing if it has no Plat, or must report that the fetch has failed", () => {
  const others = children
    .flatMap(jobsIn)
    .filter(([name]) => ["nothing-to-run", "report-failure"].includes(name));
  expect(new Set(others.map(([, { script }]) => script.join()))).toEqual(
    new Set(["echo No root has work here.", "plat ci step report-failure"]),
  );
});

test("a step's only input is a whole commit id", () => {
  const { inputs } = documentsIn(ofSteps[0]!)[0].spec;
  expect(Object.keys(inputs)).toEqual(["commit"]);
  const admitted = [COMMIT, inputs.commit.default, "main", COMMIT.slice(1), `${COMMIT} ; id`, "$(id)"].filter(
    (value) => new RegExp(inputs.commit.regex).test(value),
  );
  expect(admitted).toEqual([COMMIT, inputs.commit.default]);
});

test("between them the steps check each root for drift once, and each closes its own stale issues", () => {
  const rootsIn = (text: string) => text.match(/(?<=--root )\S+/g) ?? [];
  expect(drifts.flatMap(rootsIn).sort()).toEqual(
    rootsIn(childPipelines(desired, "catalog")["drift.yml"]!).sort(),
  );
  expect(rootsIn(drifts[1]!).filter((root) => !/^(data|links|telemetry|grafana)-/.test(root))).toEqual([]);
  expect(drifts.map((text) => text.match(/--prune/g)?.length)).toEqual([1, 1, 1]);
});

test.each([
  [
    "push",
    "none",
    "check-main publish preflight chain portal:waiting report-failure portal:passed portal:failed",
  ],
  ["trigger", COMMIT, "start run report-start-failure"],
  ["schedule", "none", "write-pipelines write-drift drift portal:daily"],
  ["merge_request_event", "none", "check preview"],
])("a repository with the catalog and a step, on a %s with the commit %s", (source, commit, expected) => {
  const variables = {
    CI_PIPELINE_SOURCE: source,
    CI_COMMIT_BRANCH: source === "merge_request_event" ? "" : "main",
    PLAT_GIVEN_COMMIT: commit,
  };
  const holds = (rule: string) =>
    rule.split(" && ").every((part) => {
      const [, name, operator, value] = /^\$(\w+) (==|!=) "(.*)"$/.exec(part)!;
      return (variables[name!] === value) === (operator === "==");
    });
  const running = jobsIn(shared).filter(([, { rules }]) => rules.some((rule) => holds(rule.if)));
  expect(running.map(([name]) => name).join(" ")).toBe(expected);
});
