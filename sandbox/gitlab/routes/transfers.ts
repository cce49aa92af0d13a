import { created, ok } from "../../routing.js";
import type { Reply } from "../../service.js";
import { levelOf, onGroup, onProject, visibleNode } from "../access.js";
import type { Call, Route } from "../call.js";
import { refusal } from "../errors.js";
import { checkPlace } from "../names.js";
import { levelToCreate, parentFor } from "../parents.js";
import { moveWithRedirect } from "../redirects.js";
import { type Group, LEVEL, type Project } from "../state.js";
import { obstacleIn } from "../transfers.js";
import { isWithin, lineage, move } from "../tree.js";
import { nodeView } from "../views.js";

function transferGroup(call: Call, group: Group): Reply {
  const parent = parentFor(call, "group", call.params.text("group_id"));
  if (isWithin(call, parent, group)) throw refusal(400, "Cannot transfer group to one of its subgroup.");
  checkPlace(call, "group", { ...group, parentId: parent.id });
  move(call.state, group, { ...group, parentId: parent.id });
  return created(nodeView(call, group));
}

function obstacleToTransfer(call: Call, project: Project, parent: Group): string | undefined {
  if (parent.id === project.parentId) return "Project is already in this namespace.";
  // A developer may be let create projects in a group, but never transfer one to it.
  const needed = Math.max(LEVEL.maintainer, levelToCreate(parent, "project"));
  if (levelOf(call, parent, call.user.id) < needed || lineage(call, parent).some(({ deleted }) => deleted))
    return "You don't have permission to transfer projects into that namespace.";
  const { transfers } = call.state.settings;
  if (!transfers) return obstacleIn(call, project, parent.id);
  const isQueued = transfers.queue.some(({ projectId }) => projectId === project.id);
  return isQueued
    ? "Unable to initiate transfer. The project may already have a transfer in progress."
    : undefined;
}

/** Its direct members go with it. Those of the old group lose it, and those of the new one inherit it. */
function transferProject(call: Call, project: Project): Reply {
  const parent = visibleNode(call, "group", call.params.required("namespace"));
  const obstacle = obstacleToTransfer(call, project, parent);
  if (obstacle) throw refusal(400, `Failed to transfer project {:new_namespace=>["${obstacle}"]}`);
  const { transfers } = call.state.settings;
  if (transfers) {
    const dueAt = new Date(call.now().getTime() + transfers.seconds * 1000).toISOString();
    transfers.queue.push({ projectId: project.id, parentId: parent.id, dueAt });
  } else moveWithRedirect(call, project, { ...project, parentId: parent.id });
  return ok(nodeView(call, project));
}

export const TRANSFER_ROUTES: readonly Route[] = [
  onGroup("POST /transfer", { ability: "change_group", level: LEVEL.owner }, transferGroup),
  onProject("PUT /transfer", { ability: "change_namespace", level: LEVEL.owner }, transferProject),
];
