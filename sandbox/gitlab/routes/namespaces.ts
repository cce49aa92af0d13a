import { accepted, created, ok } from "../../routing.js";
import type { Reply } from "../../service.js";
import { canSee, levelOf, onGroup, onProject, routeOn } from "../access.js";
import { type Call, dayOf, type Need, type Route, timeOf } from "../call.js";
import { badParameter, refusal } from "../errors.js";
import { addCommit, authorship, headOf } from "../git.js";
import { checkPlace } from "../names.js";
import { matchesSearch, newestFirst, paged, passes } from "../paging.js";
import { CREATE, parentFor } from "../parents.js";
import { moveWithRedirect, takePath } from "../redirects.js";
import { settingsAfter, startingSettings } from "../settings.js";
import { type Group, LEVEL, type Node, type Project } from "../state.js";
import {
  addGroup,
  addProject,
  allNodes,
  fullName,
  fullPath,
  isWithin,
  move,
  purge,
  webUrl,
} from "../tree.js";
import { nodeView } from "../views.js";

const KINDS = ["group", "project"] as const;
const SHORTEST_PARTIAL_SEARCH = 3;
const ARCHIVE: Need = { ability: "archive_project", level: LEVEL.owner, whenArchived: true };

const read = (kind: string): Need => ({ ability: `read_${kind}`, level: LEVEL.none });

function newNode(
  call: Call,
  kind: Node["kind"],
  parent: Group,
  name: string,
  path: string,
): Parameters<typeof addGroup>[1] {
  const place = { parentId: parent.id, name, path };
  checkPlace(call, kind, place);
  return {
    ...place,
    settings: settingsAfter(call, kind, startingSettings(call, kind), parent),
    createdAt: timeOf(call),
  };
}

function createGroup(call: Call): Reply {
  const name = call.params.required("name");
  const path = call.params.required("path");
  const parent = parentFor(call, "group", call.params.int("parent_id"));
  const group = addGroup(call.state, newNode(call, "group", parent, name, path));
  group.members.push({ id: call.user.id, level: LEVEL.owner, expiresAt: null });
  return created(nodeView(call, group));
}

function createProject(call: Call): Reply {
  const { params, state } = call;
  const name = params.text("name") ?? params.text("path");
  if (name === undefined)
    throw badParameter("name, path are missing, at least one parameter must be provided");
  const path = params.text("path") || name.toLowerCase().replace(/[^\w.]+/g, "-");
  const parent = parentFor(call, "project", params.int("namespace_id"));
  const project = addProject(state, newNode(call, "project", parent, name, path));
  takePath(call, project);
  // An empty repository has no branch to name, so `default_branch` counts only with a README.
  if (params.flag("initialize_with_readme")) {
    const files = [
      { path: "README.md", blob: call.blobs.put(Buffer.from(`# ${name}\n`)), executable: false },
    ];
    const facts = { parents: [], message: "Initial commit", files, ...authorship(call) };
    addCommit(call, project, params.text("default_branch") || "main", facts);
  }
  return created(nodeView(call, project));
}

function update(call: Call, node: Node): Reply {
  const { params, state } = call;
  const place = {
    parentId: node.parentId,
    name: params.text("name") ?? node.name,
    path: params.text("path") ?? node.path,
  };
  if (place.name !== node.name || place.path !== node.path) checkPlace(call, node.kind, place, node);
  const settings = settingsAfter(call, node.kind, node.settings, state.nodes[node.parentId ?? ""]);
  const branch = params.text("default_branch");
  if (node.kind === "project" && branch && node.branches.length > 0) {
    if (!headOf(call, node, branch))
      throw refusal(400, { base: [`Could not change HEAD: branch '${branch}' does not exist`] });
    node.defaultBranch = branch;
  }
  node.settings = settings;
  moveWithRedirect(call, node, place);
  return ok(nodeView(call, node));
}

function removeNow(call: Call, node: Node): Reply {
  if (!node.deleted) throw refusal(400, `The ${node.kind} must be marked for deletion first.`);
  if (call.params.text("full_path") !== fullPath(call, node)) throw refusal(400, "`full_path` is incorrect.");
  purge(call, node);
  return accepted({ message: "202 Accepted" });
}

/** It lingers for 30 days, under a name that frees its own. */
function scheduleDeletion(call: Call, node: Node): Reply {
  if (call.params.flag("permanently_remove")) return removeNow(call, node);
  if (node.deleted) throw refusal(400, `${webUrl(call, node)} has already been marked for deletion`);
  const { parentId, name, path } = node;
  const suffix = `-deletion_scheduled-${node.id}`;
  node.deleted = { at: dayOf(call), name, path };
  move(call.state, node, { parentId, name: name + suffix, path: path + suffix });
  return accepted({ message: "202 Accepted" });
}

function restore(call: Call, node: Node): Reply {
  if (!node.deleted) throw refusal(400, `${webUrl(call, node)} has not been marked for deletion`);
  const place = { ...node.deleted, parentId: node.parentId };
  checkPlace(call, node.kind, place, node);
  move(call.state, node, place);
  delete node.deleted;
  return created(nodeView(call, node));
}

function matchesGroupSearch(call: Call, group: Node): boolean {
  const texts = [fullPath(call, group), fullName(call, group)];
  const search = call.params.text("search")?.toLowerCase();
  if (!search || search.length >= SHORTEST_PARTIAL_SEARCH) return matchesSearch(call, ...texts);
  return texts.some((text) => text.toLowerCase() === search);
}

function list(call: Call, kind: Node["kind"], isInScope: (node: Node) => boolean = () => true): Reply {
  const wanted = allNodes(call, kind).filter(
    (node: Node) =>
      isInScope(node) &&
      canSee(call, node) &&
      levelOf(call, node, call.user.id) >= (call.params.int("min_access_level") ?? LEVEL.none) &&
      (node.kind === "group" || passes(call, "archived", node.archived)) &&
      (kind === "group" ? matchesGroupSearch(call, node) : matchesSearch(call, node.name, node.path)),
  );
  const ordered =
    kind === "group" ? wanted.toSorted((a, b) => a.name.localeCompare(b.name)) : newestFirst(call, wanted);
  return paged(call, ordered, (node) => nodeView(call, node));
}

const listBelow = (call: Call, kind: Node["kind"], group: Group, atAnyDepth?: boolean): Reply =>
  list(
    call,
    kind,
    (node) => node.id !== group.id && (atAnyDepth ? isWithin(call, node, group) : node.parentId === group.id),
  );

const setArchived =
  (archived: boolean) =>
  (call: Call, project: Project): Reply =>
    created(nodeView(call, Object.assign(project, { archived })));

export const NAMESPACE_ROUTES: readonly Route[] = [
  { at: "POST /groups", need: { ability: CREATE.group, level: LEVEL.maintainer }, answer: createGroup },
  { at: "POST /projects", need: { ability: CREATE.project, level: LEVEL.developer }, answer: createProject },
  ...KINDS.flatMap((kind): Route[] => {
    const on = routeOn(kind);
    const removal = { ability: `remove_${kind}`, level: LEVEL.owner, whenArchived: true };
    return [
      { at: `GET /${kind}s`, need: read(kind), answer: (call) => list(call, kind) },
      on("GET", read(kind), (call, node) => ok(nodeView(call, node))),
      on(
        "PUT",
        { ability: `admin_${kind}`, level: kind === "group" ? LEVEL.owner : LEVEL.maintainer },
        update,
      ),
      on("DELETE", removal, scheduleDeletion),
      on("POST /restore", removal, restore),
    ];
  }),
  onGroup("GET /subgroups", read("group"), (call, group) => listBelow(call, "group", group)),
  onGroup("GET /descendant_groups", read("group"), (call, group) => listBelow(call, "group", group, true)),
  onGroup("GET /projects", read("group"), (call, group) =>
    listBelow(call, "project", group, call.params.flag("include_subgroups")),
  ),
  onProject("POST /archive", ARCHIVE, setArchived(true)),
  onProject("POST /unarchive", ARCHIVE, setArchived(false)),
];
