import type { Route } from "../call.js";
import { ACCESS_TOKEN_ROUTES } from "./access-tokens.js";
import { APPROVAL_ROUTES } from "./approvals.js";
import { BRANCH_ROUTES } from "./branches.js";
import { COMMIT_ROUTES } from "./commits.js";
import { ENVIRONMENT_ROUTES } from "./environments.js";
import { FILE_ROUTES } from "./files.js";
import { INSTANCE_ROUTES } from "./instance.js";
import { ISSUE_ROUTES } from "./issues.js";
import { JOB_ROUTES } from "./jobs.js";
import { MEMBER_ROUTES } from "./members.js";
import { MERGE_REQUEST_ROUTES } from "./merge-requests.js";
import { NAMESPACE_ROUTES } from "./namespaces.js";
import { NOTE_ROUTES } from "./notes.js";
import { PIPELINE_ROUTES } from "./pipelines.js";
import { PUSH_RULE_ROUTES } from "./push-rules.js";
import { SCHEDULE_ROUTES } from "./schedules.js";
import { TRANSFER_ROUTES } from "./transfers.js";
import { TRIGGER_ROUTES } from "./triggers.js";
import { VARIABLE_ROUTES } from "./variables.js";

export const API_ROUTES: readonly Route[] = [
  ...[...INSTANCE_ROUTES, ...NAMESPACE_ROUTES, ...TRANSFER_ROUTES, ...PUSH_RULE_ROUTES],
  ...[...MEMBER_ROUTES, ...ACCESS_TOKEN_ROUTES],
  ...[...BRANCH_ROUTES, ...COMMIT_ROUTES, ...FILE_ROUTES, ...APPROVAL_ROUTES],
  ...[...PIPELINE_ROUTES, ...JOB_ROUTES, ...SCHEDULE_ROUTES, ...TRIGGER_ROUTES],
  ...[...VARIABLE_ROUTES, ...ENVIRONMENT_ROUTES],
  ...[...MERGE_REQUEST_ROUTES, ...ISSUE_ROUTES, ...NOTE_ROUTES],
];
