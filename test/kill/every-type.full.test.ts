import { resourceTypesWith } from "../../services/resource-types.js";
import { SCENARIO_TIMEOUT } from "../support/first-chain.js";
import { livePlatform } from "../support/platform.js";
import { rootObjects } from "../support/root-objects.js";
import { differences, pictureOf } from "../support/sandbox-picture.js";

const isDeletedState = (line: string) => /^google\.softDeletedObjects \S+\/default\.tfstate#/.test(line);

test.concurrent.each([
  "bootstrap",
  "folders",
  "groups",
  "project-factory-support-help",
  "dns",
  "network-staging",
  "edge-staging",
  "grafana-support-help",
  "gitlab-groups",
  "gitlab-config-shop-store",
  "workload-cart-staging",
])(
  "%s finds all that it made after its state has lost every resource",
  async (root) => {
    const platform = await livePlatform();
    const before = pictureOf(platform.sandbox.dir);
    const objects = rootObjects(platform.sandbox, root);
    const state = await objects.read("default.tfstate");
    await objects.removeEveryVersion("default.tfstate");
    await objects.write("default.tfstate", { ...state, resources: [] });

    const { result } = await platform.json(["repair", root, "--apply"]);
    expect(result.problems).toEqual([]);
    // GitLab's groups are imported by the root's own configuration.
    const lost = state.resources
      .filter(
        ({ mode, type }) => mode === "managed" && resourceTypesWith()(type)?.find && type !== "gitlab_group",
      )
      .map(({ type, name }) => `${type}.${name}`);
    expect(result.findings.map(({ subject }) => subject).sort()).toEqual(["state", ...lost].sort());

    const rerun = await platform.chain({
      args: root === "bootstrap" ? [root] : ["apply", root, "--approve", "production"],
    });
    expect(rerun.problems).toEqual([]);
    // The service keeps the versions of the state that were deleted above.
    const after = pictureOf(platform.sandbox.dir).filter((line) => !isDeletedState(line));
    expect(differences(before, after)).toEqual({ missing: [], extra: [] });
  },
  SCENARIO_TIMEOUT,
);
