import { join } from "node:path";
import { readApproval, withApproval } from "../../artifacts/approval-file.ts";
import { type Approval, confirmationCode } from "../../core/approval.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import { known } from "../../core/fact.ts";
import { blocks, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import {
  approveCommand,
  type Change,
  type ChangeStage,
  checkDesign,
  designDocuments,
  designFaults,
  designQuestion,
  planDocuments,
  planQuestion,
} from "../../guard/change.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import { signAsAllowed } from "../approvals/signer.ts";
import type { Project } from "../project.ts";
import { changesSince, keepApproved, type ShownDocument } from "./approved-copies.ts";
import { approvalPath, checkPlans, findChange, readChange } from "./changes.ts";
import { currentPlans } from "./history.ts";
import type { ChangeWorkspace } from "./workspace.ts";

export interface ChangeApprovalView extends ApprovalView {
  readonly documents: readonly ShownDocument[];
}

/** What the owner has to read, or a closed verdict that says what is missing. */
export async function viewChangeApproval(
  project: Project,
  workspace: ChangeWorkspace,
  typed: string,
  stage: ChangeStage,
): Promise<ChangeApprovalView | Verdict> {
  const id = findChange(workspace, typed);
  if (typeof id !== "string") return verdictOf([id]);
  const change = await readChange(workspace, id);
  const asked = stage === "design" ? askDesign(change) : await askPlan(workspace, change);
  if ("findings" in asked) return asked;

  const { question, documents } = asked;
  const earlier = known(change.approvals[stage]);
  return {
    question,
    documents,
    // An approval that nobody signed must not spare the owner from reading everything.
    exhibits: earlier?.signed ? await exhibitsSince(project, workspace, asked, earlier) : inFull(documents),
    code: confirmationCode(question),
    link: documents.map(({ path }) => path).join(", "),
  };
}

function inFull(documents: readonly ShownDocument[]): Exhibit[] {
  return documents.map(({ path, text }) => ({ title: path, kind: "document", text }));
}

const DESIGN_CHANGED: Exhibit = {
  title: "The design has changed",
  kind: "document",
  text: "This plan was approved for an earlier design. Does it still fit?",
};

/** Only what changed since an earlier approval, where that can be told. */
async function exhibitsSince(
  project: Project,
  workspace: ChangeWorkspace,
  { question, documents }: Asked,
  { by, at, sha256, design }: Approval,
): Promise<Exhibit[]> {
  const diff = await changesSince(project, approvalPath(workspace, question.id), sha256, documents);
  const changes: Exhibit[] = diff
    ? [{ title: `Changes since ${by} approved it at ${at}`, kind: "diff", text: diff }]
    : inFull(documents);
  return design === question.design ? changes : [DESIGN_CHANGED, ...changes];
}

type Asked = Pick<ChangeApprovalView, "question" | "documents">;

function askDesign(change: Change): Asked | Verdict {
  const faults = designFaults(change);
  if (faults.length > 0) return verdictOf(faults);
  const texts = designDocuments(change);
  return {
    question: designQuestion(change),
    documents: change.design.map(({ name, path }) => ({ name, path, text: texts.get(name) ?? "" })),
  };
}

async function askPlan(workspace: ChangeWorkspace, change: Change): Promise<Asked | Verdict> {
  const plans = await currentPlans(workspace, change.id);
  // The design's own fix is written for an agent, and here the owner reads it.
  const design = { ...checkDesign(change), fix: `First: ${approveCommand(change.id, "design")}` };
  const faults = [design, checkPlans(workspace, change.id, plans) ?? []].flat().filter(blocks);
  const [plan] = plans;
  if (!plan || faults.length > 0) return verdictOf(faults);
  return {
    question: planQuestion(change, plan),
    documents: [...planDocuments(plan.text)].map(([name, text]) => ({ name, path: plan.path, text })),
  };
}

/** Signs for the content that was shown. Should that have changed since, the approval simply does not count. */
export async function approveChange(
  project: Project,
  workspace: ChangeWorkspace,
  { question, documents }: ChangeApprovalView,
): Promise<Verdict> {
  const { root } = workspace;
  const { id, stage } = question;
  const approval = await signAsAllowed(project, question);
  if ("findings" in approval) return approval;

  const path = approvalPath(workspace, id);
  keepApproved(project, question.sha256, documents);
  const file = readText(join(root, path));
  const before = readApproval(file, stage);
  writeWhole(join(root, path), withApproval(known(file) ?? "", stage, approval));
  const replaced =
    before.is === "unreadable"
      ? [
          findingsOf("approve", path).warn(
            `It approved nothing and was replaced, as ${before.why}.`,
            "routelock status",
          ),
        ]
      : [];
  return verdictOf([
    ...replaced,
    findingsOf("approve", path).pass(
      `${approval.by} approved the ${stage} of ${id}. Commit it with the change.`,
    ),
  ]);
}
