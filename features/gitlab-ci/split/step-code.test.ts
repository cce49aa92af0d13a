import { desiredStateOf } from "../../../scripts/cli/desired-state.js";
import { Simulation } from "../../../test/model/simulation.js";
import { exampleCatalog } from "../../../test/support/catalog.js";
import { publishStepCode, readStepCodes } from "./step-code.js";

const desired = desiredStateOf(exampleCatalog());
const { platform } = desired.catalog;
const code = { codeVersion: "one", extensions: { fields: {}, goldenPaths: {} } };

async function operations() {
  const simulation = new Simulation();
  await simulation.bootstrap(desired);
  const engine = simulation.engine(desired);
  const write = jest.spyOn(engine.records.store, "write");
  return {
    simulation,
    write,
    publish: (more = {}) => publishStepCode(engine, platform, ["operations"], { ...code, ...more }),
    read: async () => (await readStepCodes(engine, platform, ["landing-zone"])).operations,
  };
}

test("a step's root kinds stay while its code does, and the same is not written twice", async () => {
  const { write, publish, read } = await operations();
  await publish({ rootKinds: ["buckets"] });
  await publish();
  await publish({ rootKinds: ["buckets"] });
  expect(await read()).toMatchObject({ rootKinds: ["buckets"] });
  expect(write).toHaveBeenCalledTimes(1);

  await publish({ rootKinds: [] });
  expect(await read()).toMatchObject({ rootKinds: [] });
  await publish({ codeVersion: "two" });
  expect(await read()).toEqual({ ...code, version: 1, codeVersion: "two" });
});

test("what a step has published is written again if it is damaged", async () => {
  const { simulation, write, publish, read } = await operations();
  await publish();
  const [{ bucket, name }, text] = write.mock.calls[0]!;
  simulation.buckets.put(`gs://${bucket}/${name}`, text.slice(0, -1));
  await expect(read()).rejects.toThrow("operations.json");
  await publish();
  expect(await read()).toMatchObject(code);
});
