// Who may put a group or a project into a group.
import { demand, visibleNode } from "./access.js";
import type { Call } from "./call.js";
import { forbidden, refusal } from "./errors.js";
import { type Group, LEVEL, type Node } from "./state.js";
import { lineage } from "./tree.js";

const NOBODY = 100;
export const CREATE = { group: "create_subgroup", project: "create_projects" };

export function levelToCreate(parent: Group, kind: Node["kind"]): number {
  const setting = parent.settings[kind === "group" ? "subgroup_creation_level" : "project_creation_level"];
  return Object.entries(LEVEL).find(([name]) => name === setting)?.[1] ?? NOBODY;
}

export function parentFor(call: Call, kind: Node["kind"], id: number | string | undefined): Group {
  if (!id && kind === "project") throw new Error("its GitLab has no personal projects: give a namespace_id");
  if (!id) throw forbidden("top-level groups can't be created through the API");
  const parent = visibleNode(call, "group", id);
  const level = levelToCreate(parent, kind);
  if (level === NOBODY) throw forbidden("nobody may create projects in this group");
  demand(call, parent, { ability: CREATE[kind], level });
  if (lineage(call, parent).some(({ deleted }) => deleted))
    throw refusal(400, "The parent group is scheduled for deletion");
  return parent;
}
