import { created, ok } from "../../routing.js";
import { onProject } from "../access.js";
import { type Call, isPremium, type Need, type Route } from "../call.js";
import { found } from "../errors.js";
import { LEVEL, type Project } from "../state.js";

const PUSH_RULES: Need = { ability: "change_push_rules", level: LEVEL.maintainer, premium: true };
const PUSH_RULE_DEFAULTS = {
  commit_message_regex: "",
  commit_message_negative_regex: "",
  branch_name_regex: "",
  max_file_size: 0,
  author_email_regex: "",
  file_name_regex: "",
  deny_delete_tag: false,
  member_check: false,
  prevent_secrets: false,
  commit_committer_check: false,
  reject_unsigned_commits: false,
};

function setPushRule(call: Call, project: Project): object {
  const before = project.pushRule ?? { id: project.id, project_id: project.id, ...PUSH_RULE_DEFAULTS };
  return (project.pushRule = { ...before, ...call.params.settings(PUSH_RULE_DEFAULTS) });
}

export const PUSH_RULE_ROUTES: readonly Route[] = [
  onProject("GET /push_rule", { ...PUSH_RULES, premium: false }, (call, project) =>
    ok(found(isPremium(call) ? (project.pushRule ?? null) : undefined, "Push Rule")),
  ),
  onProject("POST /push_rule", PUSH_RULES, (call, project) => created(setPushRule(call, project))),
  onProject("PUT /push_rule", PUSH_RULES, (call, project) => ok(setPushRule(call, project))),
];
