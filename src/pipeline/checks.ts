import type { CommandRun } from "../core/command-run.ts";
import { CRITICAL_CHECK } from "../core/evidence.ts";
import { listed, renderFindings } from "../core/render.ts";
import { blocks, type Finding, findingsOf } from "../core/verdict.ts";
import type { Feedback } from "./item.ts";

const MAX_REQUEST_LENGTH = 100_000;

export function checkRequest(request: string): Finding {
  const { pass, block } = findingsOf("request");
  if (request.trim() === "")
    return block("The request is empty.", 'Say what you want: routelock run "Add CSV export"');
  if (request.length > MAX_REQUEST_LENGTH) {
    const fix = "Commit the long parts to the repository and name them in the request.";
    return block(`The request is longer than the limit of ${MAX_REQUEST_LENGTH} characters.`, fix);
  }
  return pass("The request is not empty.");
}

/** `where` completes "Passes …". */
export function checkCommands(runs: readonly CommandRun[], where: string, fix: string): Finding[] {
  return runs.map(({ key, line, failure, isExcused, output, hint }) => {
    const { pass, block } = findingsOf(key, line);
    if (isExcused) return pass(`It reports findings ${where}. Only those that a patch adds count.`);
    return failure === undefined
      ? pass(`Passes ${where}.`)
      : block(`It ${failure} ${where}.`, hint ? `${fix}\n${hint}` : fix, output);
  });
}

/** `paths` are those that differ in the owner's checkout from its last commit. */
export function checkUncommitted(paths: readonly string[], branch: string): Finding[] {
  if (paths.length === 0) return [];
  const says = `The agents start from the last commit of ${branch}, without your uncommitted ${listed(paths, 5)}.`;
  const fix = "If the request builds on that work, cancel this item, commit, and start again.";
  return [findingsOf("uncommitted").warn(says, fix)];
}

/** `paths` are those that running the checks changed. */
export function checkLitter(paths: readonly string[]): Finding[] {
  if (paths.length === 0) return [];
  const says = `The checks change ${listed(paths, 5)}. A role that only writes documents and runs them would be outside its scope.`;
  return [findingsOf("litter").warn(says, "Add what they write to .gitignore.")];
}

/** Undefined unless a scanner has found a critical security fault. No role's word can lift that. */
export function criticalFeedback(findings: readonly Finding[]): Feedback | undefined {
  if (!findings.some(({ check }) => check === CRITICAL_CHECK)) return undefined;
  return { from: "the security scan", text: renderFindings(findings.filter(blocks)) };
}

/** A doubt closes no gate. It is kept for the owner, whom landing then asks. */
export function forOwner(findings: readonly Finding[]): Finding[] {
  return findings.map((finding) => (finding.status === "unknown" ? { ...finding, status: "warn" } : finding));
}
