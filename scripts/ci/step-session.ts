// A step's job signs in before it has a catalog, with what its own repository says of the platform.
import type { Session } from "../../engine/session.js";
import { type HttpContext } from "../../engine/http/request.js";
import { retryPolicyFrom } from "../../engine/http/retry.js";
import { ownerNamed } from "../../engine/store/records.js";
import {
  publishStepCode,
  readStepCodes,
  rootKindsOf,
  type StepCode,
  type StepCodes,
} from "../../features/gitlab-ci/split/step-code.js";
import type { DesiredState } from "../../core/desired-state.js";
import { STEP_FILE } from "../../model/names/gitlab.js";
import { chainIdentity } from "../../model/names/identities.js";
import type { Namespace } from "../../model/names/projects.js";
import { rootName } from "../../model/names/roots.js";
import { PlatError, UsageError } from "../../model/problem.js";
import { type TrustedServices, trustedServices } from "../../roots/bootstrap/trusted-settings.js";
import { cliSession, codeVersionOf } from "../cli/session.js";
import { ownConfigOf } from "../config/config.js";
import { noteFetched } from "../config/fetched.js";
import { publishedOf } from "../config/published.js";
import { type StepRepository, stepRepositoryAround } from "../config/step-repository.js";
import { fetchCatalog } from "./fetch-catalog.js";

export function thisStep(): StepRepository {
  const step = stepRepositoryAround(process.cwd());
  if (step) return step;
  throw new UsageError({
    code: "not-a-step",
    message: `plat ci step runs only in a step's repository, and this one has no ${STEP_FILE}`,
    remedy: "commit the files that plat pipeline --out DIR writes for it",
  });
}

export const plainHttp = (): HttpContext => ({
  ...retryPolicyFrom(process.env, new AbortController().signal),
  env: process.env,
});

export interface StepSession {
  readonly step: StepRepository;
  readonly platform: Namespace;
  readonly engine: Session;
}

export async function stepSession(): Promise<StepSession> {
  const step = thisStep();
  const platform = { prefix: step.prefix, google: { organizationId: step.organizationId } };
  return { step, platform, engine: await cliSession({ reader: chainIdentity(platform).apply }) };
}

async function servicesOf({ engine: { records }, platform }: StepSession): Promise<TrustedServices> {
  const name = rootName.bootstrap;
  await records.read([ownerNamed(platform, name)]);
  const services = trustedServices(records.recordSet.recordOf(name));
  if (services) return services;
  throw new PlatError({
    code: "layout-not-ready",
    message: "bootstrap has recorded no settings for separate repositories",
    remedy: "have an admin run plat bootstrap",
  });
}

interface FetchOptions {
  /** Left out, main's newest. */
  readonly commit?: string;
  /** For preflight, which must see every edit in order to refuse it. */
  readonly asWritten?: boolean;
}

/** Fetches the catalog, with all that the job's commands need to read it. */
export async function fetchSignedIn(
  session: StepSession,
  { commit: given, asWritten }: FetchOptions,
): Promise<{ readonly commit: string; readonly codes: StepCodes }> {
  const { step, engine, platform } = session;
  const [commit, codes, services] = await Promise.all([
    fetchCatalog(step, engine, given),
    readStepCodes(engine, platform, step.steps),
    servicesOf(session),
  ]);
  const extensions = Object.values(codes).map((code) => code.extensions);
  noteFetched(step, { extensions, ...(!asWritten && { services }) });
  return { commit, codes };
}

/** Tells the other steps of this one's code, before a catalog is read: that may need the others' fields. */
export async function publishCode({ step, engine, platform }: StepSession): Promise<StepCode> {
  const config = await ownConfigOf(step);
  const code = { codeVersion: codeVersionOf(config), extensions: publishedOf(config) };
  await publishStepCode(engine, platform, step.steps, code);
  return code;
}

/** Adds what only a catalog can tell of that code. */
export const publishRootKinds = (
  { step, engine, platform }: StepSession,
  code: StepCode,
  desired: DesiredState,
): Promise<void> =>
  publishStepCode(engine, platform, step.steps, { ...code, rootKinds: rootKindsOf(desired) });
