import { readLedger } from "../../../engine/store/ledger.js";
import { PlatError } from "../../../model/problem.js";
import type { RunContext } from "./job-context.js";

/** Refuses a job whose commit is not the one in the ledger. */
export async function requireAccepted({
  engine,
  platform,
}: Pick<RunContext, "engine" | "platform">): Promise<void> {
  const { ledger } = await readLedger(engine.records, platform);
  const own = engine.commit?.sha;
  const accepted = ledger.commit?.sha;
  if (own !== undefined && own === accepted) return;
  throw new PlatError({
    code: "commit-not-accepted",
    message: `this job has ${own ? `commit ${own.slice(0, 8)}` : "no commit"}, and the chain has accepted ${accepted?.slice(0, 8) ?? "none"}`,
    remedy: "run a new pipeline on the catalog's main",
  });
}
