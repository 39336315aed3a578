import { blocks, type Verdict, verdictOf } from "../core/verdict.ts";
import type { CheckoutStatus, HandoffFacts, Health, Mode, RoadmapFacts, Vault } from "./facts.ts";
import { checkHealth, checkPhases, type OnStale } from "./gsd-checks.ts";
import { checkSessionLog, checkVaultFiles, checkVaultRepo } from "./vault-checks.ts";
import { checkHandoff, checkPushed, checkWorktree } from "./work-checks.ts";

interface ClearFacts extends HandoffFacts {
  readonly mode: Mode;
  readonly checkout: CheckoutStatus;
  readonly lastCommit: number | undefined;
  readonly vault: Vault;
  /** Undefined in a project without GSD. */
  readonly roadmaps: readonly RoadmapFacts[] | undefined;
  readonly onStale: OnStale;
  readonly health: Health;
}

/**
 * Every check gives at least one finding. They come in the order in which to mend them, so that no fix undoes an
 * earlier one: a commit, for one, leaves the handoff and the vault behind.
 */
export function judgeClear(facts: ClearFacts): Verdict {
  const { mode, checkout, vault, lastCommit } = facts;
  const handoff = checkHandoff(facts);
  return verdictOf([
    ...checkPhases(facts.roadmaps, facts.onStale),
    checkWorktree(checkout, mode, !blocks(handoff)),
    handoff,
    ...checkPushed(checkout, mode),
    ...checkVaultFiles(vault, mode, lastCommit),
    checkSessionLog(vault, mode, lastCommit),
    ...checkVaultRepo(vault),
    checkHealth(facts.health),
  ]);
}
