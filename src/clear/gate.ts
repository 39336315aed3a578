import { type Verdict, verdictOf } from "../core/verdict.ts";
import type { Checkout, HandoffFacts, Health, Mode, RoadmapFacts, Unseen, Vault } from "./facts.ts";
import { checkHealth, checkPhases, type OnStale } from "./gsd-checks.ts";
import { checkSessionLog, checkVaultFiles, checkVaultRepo } from "./vault-checks.ts";
import { checkHandoffs, checkPushed, checkWorktrees } from "./work-checks.ts";

interface ClearFacts {
  readonly mode: Mode;
  readonly checkouts: readonly Checkout[];
  readonly unseen: readonly Unseen[];
  readonly handoffs: readonly HandoffFacts[];
  readonly lastCommit: number | undefined;
  readonly vault: Vault;
  /** Undefined in a project without GSD. */
  readonly roadmaps: readonly RoadmapFacts[] | undefined;
  readonly onStale: OnStale;
  readonly health: readonly Health[];
}

/**
 * Every check gives at least one finding. They come in the order in which to mend them, so that no fix undoes an
 * earlier one: a commit, for one, leaves the handoff and the vault behind.
 */
export function judgeClear(facts: ClearFacts): Verdict {
  const { mode, checkouts, vault, lastCommit } = facts;
  const handoffs = checkHandoffs(facts.handoffs);
  const isRecorded = handoffs.every(({ status }) => status === "pass");
  return verdictOf([
    ...checkPhases(facts.roadmaps, facts.onStale),
    ...checkWorktrees(checkouts, facts.unseen, mode, isRecorded),
    ...handoffs,
    ...checkouts.flatMap((checkout) => checkPushed(checkout, mode)),
    ...checkVaultFiles(vault, mode, lastCommit),
    checkSessionLog(vault, mode, lastCommit),
    ...checkVaultRepo(vault),
    ...facts.health.map(checkHealth),
  ]);
}
