import { counted, type Paint, renderFinding, unpainted } from "../core/render.ts";
import { blocks, type Finding, type Verdict } from "../core/verdict.ts";

const GROUPS: readonly [title: string, statuses: readonly Finding["status"][]][] = [
  ["Blockers", ["block", "unknown"]],
  ["Warnings", ["warn"]],
  ["Passed", ["pass"]],
  ["Does not apply", ["skip"]],
];

export function renderClear(verdict: Verdict, paint: Paint = unpainted): string {
  const groups = GROUPS.flatMap(([title, statuses]) => {
    const findings = verdict.findings.filter(({ status }) => statuses.includes(status)).map(labelled);
    // Several checks may not apply for one and the same reason.
    const shown = new Set(findings.map((finding) => renderFinding(finding, paint)));
    return shown.size > 0 ? [paint("bold", title), ...shown].join("\n") : [];
  });
  return [...groups, paint(verdict.open ? "green" : "red", verdictLine(verdict))].join("\n\n");
}

// By itself, a phase's number would not say what it is.
function labelled(finding: Finding): Finding {
  return finding.check === "phase-verification" && finding.subject
    ? { ...finding, subject: `Phase ${finding.subject}` }
    : finding;
}

export function verdictLine({ open, findings }: Verdict): string {
  const warnings = findings.filter(({ status }) => status === "warn").length;
  if (open) return `Safe to clear${warnings > 0 ? `, with ${counted(warnings, "warning")}` : ""}.`;
  const blockers = findings.filter(blocks);
  return `Not safe to clear: ${counted(blockers.length, "blocker")} (${[...new Set(blockers.map(({ check }) => check))].join(", ")}).`;
}
