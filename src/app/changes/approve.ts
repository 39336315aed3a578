import { join } from "node:path";
import { readApproval, withApproval, withoutApprovals } from "../../artifacts/approval-file.ts";
import { type Approval, confirmationCode } from "../../core/approval.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import { known } from "../../core/fact.ts";
import { blocks, type Finding, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import {
  approveCommand,
  type Change,
  type ChangeStage,
  checkDesign,
  type Decision,
  designFaults,
  documentsOf,
  planFault,
  questionOf,
} from "../../guard/change.ts";
import { type ChangeDocument, coveredBy } from "../../guard/documents.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import { signAsAllowed } from "../approvals/signer.ts";
import type { Project } from "../project.ts";
import { changesSince, keepCopy } from "./approved-copies.ts";
import { readChange } from "./changes.ts";
import { approvalPath } from "./documents.ts";
import { findChange } from "./find.ts";
import { forgetRejection, sinceRejection } from "./last-rejection.ts";
import type { ChangeWorkspace } from "./workspace.ts";

export interface ChangeApprovalView extends ApprovalView {
  readonly change: Change;
  readonly stage: ChangeStage;
  readonly documents: readonly ChangeDocument[];
}

/** What the owner has to read, or a closed verdict that says what is missing. `from` is as for `findChange`. */
export async function viewChangeApproval(
  project: Project,
  workspace: ChangeWorkspace,
  typed: string,
  stage: ChangeStage,
  from?: string,
): Promise<ChangeApprovalView | Verdict> {
  const place = await findChange(workspace, typed, from);
  if ("check" in place) return verdictOf([place]);
  const change = await readChange(workspace, place);
  const faults = stage === "design" ? designFaults(change) : planFaults(change);
  if (faults.length > 0) return verdictOf(faults);

  const [question, documents] = [questionOf(change, stage), documentsOf(change, stage)];
  const earlier = known(change.approvals[stage]);
  return {
    change,
    stage,
    question,
    documents,
    // An approval that nobody signed must not spare the owner from reading everything.
    exhibits: [
      ...(await sinceRejection(project, { change, stage, question, documents })),
      ...(earlier?.signed ? await exhibitsSince(project, change, stage, earlier) : inFull(documents)),
    ],
    code: confirmationCode(question),
    link: documents.map(({ path }) => path).join(", "),
  };
}

export function inFull(documents: readonly ChangeDocument[]): Exhibit[] {
  return documents.map(({ path, text }) => ({
    title: path,
    kind: /\.(md|markdown)$/i.test(path) ? "document" : "text",
    text: known(text) ?? "",
  }));
}

const DESIGN_CHANGED: Exhibit = {
  title: "The design has changed",
  kind: "document",
  text: "This plan was approved for an earlier design. Does it still fit?",
};

/** Only what changed since an earlier approval, where that can be told. */
async function exhibitsSince(
  project: Project,
  change: Change,
  stage: ChangeStage,
  { by, at, sha256, design }: Approval,
): Promise<Exhibit[]> {
  const documents = documentsOf(change, stage);
  const path = approvalPath(project.root, change);
  const diff = await changesSince(project, { path, stage, sha256 }, documents);
  const changes: Exhibit[] = diff
    ? [{ title: `Changes since ${by} approved it at ${at}`, kind: "diff", text: diff }]
    : inFull(documents);
  if (stage === "design" || coveredBy(design, "design", change.design)) return changes;
  const inDesign =
    design && (await changesSince(project, { path, stage: "design", sha256: design }, change.design));
  return [
    DESIGN_CHANGED,
    ...(inDesign ? [{ title: "What changed in the design", kind: "diff", text: inDesign } as const] : []),
    ...changes,
  ];
}

function planFaults(change: Change): Finding[] {
  // The design's own fix is written for an agent, and here the owner reads it.
  const design = { ...checkDesign(change), fix: `First: ${approveCommand(change.id, "design")}` };
  return [design, planFault(change) ?? []].flat().filter(blocks);
}

/** Signs for the content that was shown. Should that have changed since, the approval simply does not count. */
export async function approveChange(
  project: Project,
  { root }: ChangeWorkspace,
  { change, stage, question, documents }: ChangeApprovalView,
): Promise<Verdict> {
  const approval = await signAsAllowed(project, question);
  if ("findings" in approval) return approval;

  const path = approvalPath(root, change);
  keepCopy(project, question.sha256, documents);
  forgetRejection(project, question);
  return verdictOf([
    ...writeApproval(root, path, stage, approval),
    findingsOf("approve", path).pass(
      `${approval.by} approved the ${stage} of ${change.id}. Commit it with the change.`,
    ),
  ]);
}

/** An approval takes up a change that was set aside. Gives a warning when the file had to be replaced. */
export function writeApproval(root: string, path: string, stage: Decision, approval: Approval): Finding[] {
  const file = readText(join(root, path));
  const [before, text] = [readApproval(file, stage), known(file) ?? ""];
  const isAside = readApproval(file, "aside").is === "present";
  writeWhole(
    join(root, path),
    withApproval(isAside ? (withoutApprovals(text, ["aside"]) ?? "") : text, stage, approval),
  );
  return before.is === "unreadable"
    ? [
        findingsOf("approve", path).warn(
          `It approved nothing and was replaced, as ${before.why}.`,
          "routelock status",
        ),
      ]
    : [];
}
