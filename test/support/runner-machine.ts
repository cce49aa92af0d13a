import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { withoutRealCredentials } from "../../sandbox/environment.js";
import { PLAT } from "./cli.js";
import { pathWithRsync } from "./rsync.js";
import type { TestSandbox } from "./sandbox.js";

/** A runner's machine: it can reach the sandbox and nothing else, and holds no credential. */
export function runnerEnv(sandbox: TestSandbox) {
  const {
    GOOGLE_OAUTH_ACCESS_TOKEN: _g,
    GITLAB_TOKEN: _l,
    PLAT_SANDBOX_GIT_TOKEN: _t,
    GRAFANA_AUTH: _a,
    ...reach
  } = sandbox.env;
  const machine = withoutRealCredentials(process.env);
  return { ...machine, ...reach, NO_COLOR: "1" };
}

/**
 * A PATH for gitlab-ci-local's jobs, on which no registry is asked: installing Plat gives this checkout.
 * `beforePlat` is shell code that runs whenever a job starts Plat.
 */
export async function pathOfRunner(home: string, beforePlat = "") {
  const script = (name: string, lines: string) =>
    writeFileSync(join(home, name), `#!/bin/sh\n${lines}\n`, { mode: 0o755 });
  script("npm", `mkdir -p node_modules/.bin && ln -sf "${home}/job-plat" node_modules/.bin/plat`);
  script("job-plat", `${beforePlat}\nexec "${process.execPath}" "${PLAT}" "$@"`);
  return `${home}${delimiter}${await pathWithRsync()}`;
}
