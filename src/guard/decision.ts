import type { HookAnswer } from "../core/host.ts";
import { blocks, type Finding } from "../core/verdict.ts";
import type { GuardRules } from "./layout.ts";

const PREFIX = "BLOCKED [approval-gates]:";
const CLOSING =
  "Do not work around this with another tool, a script or a subagent. Stop and tell the owner what you need.";
const FINDINGS_SHOWN = 5;

/** Any finding that blocks denies, and no other finding or setting can undo that. */
export function decide(
  findings: readonly Finding[],
  unknown: readonly string[],
  onUnknown: GuardRules["onUnknown"],
): Extract<HookAnswer, { is: "allow" | "deny" | "ask" }> {
  const lines = [...new Set(findings.filter(blocks).map(sentence))];
  if (lines.length > 0) {
    const more =
      lines.length > FINDINGS_SHOWN ? [`And ${lines.length - FINDINGS_SHOWN} more like these.`] : [];
    return {
      is: "deny",
      reason: `${PREFIX} ${[...lines.slice(0, FINDINGS_SHOWN), ...more, CLOSING].join("\n")}`,
    };
  }
  if (unknown.length === 0 || onUnknown === "allow") return { is: "allow" };
  const says = `What this call would change cannot be told: ${unknown.slice(0, FINDINGS_SHOWN).join("; ")}.`;
  const reason =
    onUnknown === "ask"
      ? `Routelock: ${says}`
      : `${PREFIX} ${says} Spell the paths out, or use your file-writing tool.`;
  return { is: onUnknown, reason };
}

function sentence(finding: Finding): string {
  const { subject, says } = finding;
  const about = subject && !says.includes(subject) ? `${subject}: ` : "";
  return `${about}${says} ${"fix" in finding ? finding.fix : ""}`;
}
