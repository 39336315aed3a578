import { checkAnalysis } from "../../artifacts/analysis.ts";
import { type Appraisal, appraisalOf, readReview, readTestReport } from "../../artifacts/appraisal.ts";
import type { ItemFolder } from "../../artifacts/artifact.ts";
import { checkCasesSeen, type SeenTests } from "../../artifacts/cases.ts";
import { checkUiDesign, readAdrs } from "../../artifacts/design.ts";
import { absent, known } from "../../core/fact.ts";
import { counted, listed } from "../../core/render.ts";
import { type Finding, findingsOf, verdictOf } from "../../core/verdict.ts";
import { digestOf } from "../../markdown/digest.ts";
import { criticalFeedback, forOwner } from "../checks.ts";
import type { Item } from "../item.ts";
import type { GateJudgement, GateRuling } from "../machine/events.ts";
import { CODE_STAGE, isApproved, isBefore, STAGES, type WorkStage } from "./stages.ts";

export type DocumentStage = Exclude<WorkStage, typeof CODE_STAGE>;

/** Each stage's own gate reads its documents and says yes or no. What follows from that is in the stage's record. */
const GATES: Record<DocumentStage, (folder: ItemFolder, seen?: SeenTests) => Appraisal> = {
  analysis: (folder) => appraisalOf(checkAnalysis(folder)),
  architecture: readAdrs,
  design: (folder) => appraisalOf(checkUiDesign(folder)),
  review: readReview,
  testing(folder, seen) {
    const report = readTestReport(folder);
    return report.says === "yes" && seen
      ? { ...report, findings: [...report.findings, ...forOwner(checkCasesSeen(folder, seen))] }
      : report;
  },
};

/** The item's change to its base, its own documents aside. */
export interface Patch {
  readonly sha256: string;
  readonly paths: readonly string[];
}

function ruled(findings: readonly Finding[], ruling: GateRuling): GateJudgement {
  return { verdict: verdictOf(findings), ruling };
}

/** What the owner's approval of a stage covers. */
export function documentsDigest(stage: WorkStage, { files }: ItemFolder): string {
  return digestOf(new Map(STAGES[stage].documents.map((name) => [name, known(files.get(name)) ?? ""])));
}

/** The documents that `documentsDigest` is taken of. */
export function coveredDocuments(stage: WorkStage, { files }: ItemFolder) {
  return STAGES[stage].documents.map((path) => ({ path, text: files.get(path) ?? absent }));
}

/** Only a role that judges the patch can report that. */
export function reportsCriticalFault(stage: WorkStage, folder: ItemFolder): boolean {
  return stage !== CODE_STAGE && isBefore(CODE_STAGE, stage) && GATES[stage](folder).says === "critical";
}

export function judgeDocuments(
  stage: DocumentStage,
  { passed }: Pick<Item, "passed">,
  folder: ItemFolder,
  patch: Patch,
  seen?: SeenTests,
): GateJudgement {
  const { role, returnsTo = stage } = STAGES[stage];
  const { says, findings, text } = GATES[stage](folder, seen);
  const feedback = { from: `the ${role}`, text };
  if (says === "critical") return ruled(findings, { is: "critical", feedback });
  if (isBefore(CODE_STAGE, stage) && patch.sha256 !== passed[CODE_STAGE]) {
    const changed = findingsOf("same-code").block(
      `The code changed after ${STAGES[CODE_STAGE].gate.id}.`,
      "It passes its gates again.",
    );
    return ruled([changed], { is: "outdated", since: CODE_STAGE });
  }
  if (says === "no") return ruled(findings, { is: "returned", to: returnsTo, feedback });
  if (says === "invalid") return ruled(findings, { is: "red" });
  return ruled(findings, {
    is: "open",
    covers: isApproved(stage) ? documentsDigest(stage, folder) : patch.sha256,
  });
}

/** What can be said of a patch without running it. `conflicted` are files that still hold our conflict markers. */
export function checkPatch({ paths }: Patch, conflicted: readonly string[]): Finding {
  const { pass, block } = findingsOf("code-change");
  if (paths.length === 0)
    return block(
      "Nothing changed in the project's files.",
      "Make the change that was asked for. If nothing needs doing, tell the owner why, in question.md.",
    );
  if (conflicted.length > 0)
    return block(`Conflict markers remain in ${listed(conflicted)}.`, "Resolve the conflicts.");
  return pass(`The patch changes ${counted(paths.length, "file")}.`);
}

export function judgeCode(patch: Patch, findings: readonly Finding[]): GateJudgement {
  const feedback = criticalFeedback(findings);
  if (feedback) return ruled(findings, { is: "critical", feedback });
  const verdict = verdictOf(findings);
  return { verdict, ruling: verdict.open ? { is: "open", covers: patch.sha256 } : { is: "red" } };
}
