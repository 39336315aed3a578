import { analysisDocuments, checkAnalysis } from "../../artifacts/analysis.ts";
import { type Appraisal, readReview, readTestReport } from "../../artifacts/appraisal.ts";
import { bodyOf, type ItemFolder } from "../../artifacts/artifact.ts";
import { checkAdrs, checkUiDesign } from "../../artifacts/design.ts";
import { type CheckedApproval, judgeApproval } from "../../core/approval.ts";
import type { Fact } from "../../core/fact.ts";
import { counted, listed, renderFindings } from "../../core/render.ts";
import { blocks, type Finding, findingsOf, verdictOf } from "../../core/verdict.ts";
import { digestOf } from "../../markdown/digest.ts";
import type { Item } from "../item.ts";
import type { GateJudgement, GateRuling } from "../machine/events.ts";

/** The item's change to its base, its own artifacts aside. */
export interface Patch {
  readonly sha256: string;
  readonly paths: readonly string[];
}

function ruled(findings: readonly Finding[], ruling: GateRuling): GateJudgement {
  return { verdict: verdictOf(findings), ruling };
}

function openFor(covers: string, findings: readonly Finding[]): GateJudgement {
  return ruled(findings, findings.some(blocks) ? { is: "red" } : { is: "open", covers });
}

function analysisDigest(folder: ItemFolder): string {
  return digestOf(analysisDocuments(folder));
}

export function judgeAnalysis(folder: ItemFolder): GateJudgement {
  const findings = checkAnalysis(folder);
  return findings.some(blocks) ? ruled(findings, { is: "red" }) : openFor(analysisDigest(folder), findings);
}

export function judgeArchitecture(folder: ItemFolder): GateJudgement {
  const { findings, objections } = checkAdrs(folder);
  if (objections.length === 0) return openFor(analysisDigest(folder), findings);

  const feedback = { from: "the architect", text: objections.map(({ text }) => text).join("\n") };
  const objected = objections.map((adr) =>
    findingsOf("adr", adr.name).block(
      "It sends the item back to analysis.",
      "The analyst has to answer it.",
      bodyOf(adr),
    ),
  );
  return ruled(objected, { is: "returned", to: "analysis", feedback });
}

export function judgeUiDesign(folder: ItemFolder): GateJudgement {
  return openFor(analysisDigest(folder), checkUiDesign(folder));
}

/** What can be said of a patch without running it. `conflicted` are files that still hold our conflict markers. */
export function checkPatch({ paths }: Patch, conflicted: readonly string[]): Finding {
  const { pass, block } = findingsOf("code-change");
  if (paths.length === 0)
    return block("Nothing changed outside the item's folder.", "Implement the requirements.");
  if (conflicted.length > 0)
    return block(`Conflict markers remain in ${listed(conflicted)}.`, "Resolve the conflicts.");
  return pass(`The patch changes ${counted(paths.length, "file")}.`);
}

export function judgeCode(patch: Patch, findings: readonly Finding[]): GateJudgement {
  return openFor(patch.sha256, findings);
}

export function judgeReview(item: Item, folder: ItemFolder, patch: Patch): GateJudgement {
  return judgeAppraisal(item, patch, readReview(folder), "the reviewer");
}

/** The first half of QG-6. Only when this opens is it worth merging and running the checks. */
export function judgeReport(
  item: Item,
  folder: ItemFolder,
  patch: Patch,
  approval: Fact<CheckedApproval>,
): GateJudgement {
  const report = judgeAppraisal(item, patch, readTestReport(folder), "the tester");
  if (report.ruling.is !== "open") return report;

  const approved = judgeApproval(
    { id: item.id, stage: "analysis", sha256: analysisDigest(folder) },
    approval,
  );
  const findings = [...report.verdict.findings, approved];
  return ruled(findings, blocks(approved) ? { is: "outdated", since: "analysis" } : report.ruling);
}

function judgeAppraisal(
  item: Item,
  patch: Patch,
  { says, findings, text }: Appraisal,
  from: string,
): GateJudgement {
  if (says === "critical") return ruled(findings, { is: "critical", feedback: { from, text } });
  if (patch.sha256 !== item.passed.development) {
    const changed = findingsOf("same-code").block(
      "The code changed after QG-4.",
      "It is checked and reviewed again.",
    );
    return ruled([changed], { is: "outdated", since: "development" });
  }
  if (says === "no") return ruled(findings, { is: "returned", to: "development", feedback: { from, text } });
  return openFor(patch.sha256, findings);
}

interface MergeFacts {
  readonly item: Item;
  readonly patch: Patch;
  /** Today's tip of the item's branch, and the patch merged with it. */
  readonly base: string;
  readonly commit: string;
  readonly conflicts: readonly string[];
  /** Of `setup` and `checks` on `commit`. They are not run when there are conflicts. */
  readonly checks: readonly Finding[];
  readonly sensitive: readonly string[];
  readonly mergeApproval: Fact<CheckedApproval>;
}

/** The second half of QG-6. */
export function judgeMerge(report: GateJudgement, facts: MergeFacts): GateJudgement {
  const { item, patch, base, commit, conflicts, checks } = facts;
  const from = `the merge with ${item.branch}`;
  const findings = [...report.verdict.findings, ...checks];

  if (conflicts.length > 0) {
    const says = `${item.branch} has moved on, and the work conflicts with it in ${listed(conflicts, 200)}.`;
    const text = `${says} Your work tree holds the merge, with conflict markers where both sides edited text. A file that is binary, or that one side deleted, has none: compare it with \`git diff ${item.base} ${base}\`. Keep what each side meant to do.`;
    findings.push(findingsOf("merge").block(says, "The developer has to resolve the conflicts."));
    return ruled(findings, { is: "conflict", onto: base, feedback: { from, text } });
  }
  if (checks.some(blocks)) {
    const text = `The checks fail on the work merged with today's ${item.branch}.\n\n${renderFindings(checks.filter(blocks))}`;
    return ruled(findings, { is: "returned", to: "development", onto: base, feedback: { from, text } });
  }

  const covers = patch.sha256;
  const allowed = checkSensitive(facts);
  return ruled(
    [...findings, allowed],
    blocks(allowed) ? { is: "sensitive", covers } : { is: "mergeable", covers, base, commit },
  );
}

function checkSensitive({ item, patch, sensitive, mergeApproval }: MergeFacts): Finding {
  if (sensitive.length === 0) return findingsOf("sensitive-paths").pass("No sensitive path changed.");
  const approved = judgeApproval({ id: item.id, stage: "merge", sha256: patch.sha256 }, mergeApproval);
  return { ...approved, says: `Sensitive paths changed: ${listed(sensitive)}. ${approved.says}` };
}
