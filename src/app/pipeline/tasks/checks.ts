import { sha256 } from "../../../core/sha256.ts";
import type { Finding } from "../../../core/verdict.ts";
import { checkCommands } from "../../../pipeline/checks.ts";
import type { PassedChecks } from "../../../pipeline/machine/events.ts";
import { treeOf } from "../../../system/clone/read.ts";
import { inPreparedTree, runAll } from "../../runner/runner.ts";
import { passedChecks } from "../facts.ts";
import type { Job } from "./job.ts";
import { watchingRules } from "./rules-watch.ts";

interface Checked {
  readonly findings: readonly Finding[];
  /** Undefined unless all passed. */
  readonly passed?: PassedChecks;
}

export const UNCHECKED: Checked = { findings: [] };

/**
 * `setup` and `checks` on a commit. Lines that have passed on the very same files are not run again, so an approval on
 * a base that stood still lands at once. `where` completes "Passes …".
 */
export async function runChecks(job: Job, commit: string, where: string, fix: string): Promise<Checked> {
  const { runner, config, clone, item } = job;
  const { setup, checks, sandbox, passEnv, wrap } = config;
  const digest = sha256(JSON.stringify([await treeOf(clone, commit), setup, checks, sandbox, passEnv, wrap]));
  const earlier = (await passedChecks(job, item)).find((each) => each.digest === digest);
  const runs =
    earlier?.runs ??
    (await watchingRules(job, () =>
      inPreparedTree(runner, commit, (tree) => runAll(tree, "checks", checks)),
    ));
  const findings = checkCommands(runs, earlier ? "on these very files, going by an earlier run" : where, fix);
  return runs.some(({ failure }) => failure) ? { findings } : { findings, passed: { digest, runs } };
}
