import { join } from "node:path";
import { hasApprovalHooks } from "../../agents/claude/clear-entries.ts";
import { CLAUDE_CLEAR_COMMAND, CLAUDE_SETTINGS } from "../../agents/claude/files.ts";
import { clearGateAlone, guardedClaude, rivalStatusLine } from "../../agents/claude/set-up.ts";
import { parseSettings } from "../../agents/hook-settings.ts";
import { known } from "../../core/fact.ts";
import type { ClearGuard } from "../../core/host.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { readText } from "../../system/text-file.ts";
import { installedGuards } from "../hosts/clear-guards.ts";
import { installHosts, notOurs, planInstallation } from "../hosts/install.ts";
import { ownerOf } from "../hosts/installation.ts";
import { hasStopHook, withStopHook } from "../hosts/stop-hook.ts";

/**
 * Gives Claude Code `/gate`, and the `wanted` guards and no others; without `wanted`, those that it has.
 * The approval gates and the Stop hook are neither added nor removed.
 */
export function installClearGate(
  root: string,
  wanted: readonly ClearGuard[] = installedGuards(root),
): { guards: ClearGuard[]; findings: Finding[] } {
  const guards = wanted.filter((guard) => !objection(root, guard));
  const objections = wanted.flatMap((guard) => objection(root, guard) ?? []);
  const settings = parseSettings(known(readText(join(root, CLAUDE_SETTINGS))));
  const setUp = withStopHook(
    hasApprovalHooks(settings) ? guardedClaude(guards) : clearGateAlone(guards),
    hasStopHook(root, "claude"),
  );
  return {
    guards,
    findings: [...installHosts(root, [planInstallation(root, "claude", setUp)]), ...objections],
  };
}

/** A guard never displaces something of the user's. */
function objection(root: string, guard: ClearGuard): Finding | undefined {
  if (guard === "shadow" && ownerOf(root, CLAUDE_CLEAR_COMMAND) === "user")
    return notOurs(CLAUDE_CLEAR_COMMAND);
  const rival = guard === "status-line" && rivalStatusLine(root);
  if (!rival) return undefined;
  return findingsOf("host", rival).warn(
    "It has a statusLine of your own, so Routelock's is not installed.",
    "To show the verdict in yours, have it run: routelock clear | tail -n 1",
  );
}
