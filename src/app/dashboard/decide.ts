import { judgeApproval, type Question } from "../../core/approval.ts";
import { blocks, findingsOf, type Verdict, verdictOf } from "../../core/verdict.ts";
import type { ChangeStage } from "../../guard/change.ts";
import { nothingTo } from "../../pipeline/views/status.ts";
import { agentRefusal } from "../approvals/signer.ts";
import { approveChange, type ChangeApprovalView, viewChangeApproval } from "../changes/approve.ts";
import { rejectChange } from "../changes/reject.ts";
import { type ChangeWorkspace, openChangeWorkspace } from "../changes/workspace.ts";
import { viewItemApproval } from "../pipeline/approval-view.ts";
import * as owner from "../pipeline/owner.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import type { Project } from "../project.ts";

/** Whole digests: an agent could write two texts that share the short code that a terminal asks for. */
export const sealOf = ({ stage, sha256, design }: Question) => [stage, sha256, design].join();

/** `seal` is that of the page on which the owner decided. */
export type Decision = { readonly seal: string } & (
  | { readonly is: "approve"; readonly hasObjections: boolean }
  | { readonly is: "reject"; readonly reason: string }
);

export async function decideItem(pipeline: Pipeline, id: string, decision: Decision): Promise<Verdict> {
  const item = await pipeline.store.get(id);
  const view = await viewItemApproval(pipeline, item);
  if (!view) return nothingTo(item, decision.is);
  const refused = refusalOf(view.question, decision);
  if (refused) return refused;
  const answer =
    decision.is === "approve"
      ? owner.approve(pipeline, item, view)
      : owner.reject(pipeline, item, decision.reason);
  return (await answer).verdict;
}

/** What is approved is past deciding: a rejection would leave its gate open. */
export async function viewUnapproved(
  project: Project,
  workspace: ChangeWorkspace,
  id: string,
  stage: ChangeStage,
): Promise<ChangeApprovalView | Verdict> {
  const view = await viewChangeApproval(project, workspace, id, stage);
  if ("findings" in view) return view;
  if (blocks(judgeApproval(view.question, view.change.approvals[stage]))) return view;
  return verdictOf([
    findingsOf("approve").block(
      `The ${stage} of ${id} is approved already.`,
      `To take that back: routelock revoke ${id} ${stage}`,
    ),
  ]);
}

export async function decideChange(
  { project }: Pipeline,
  id: string,
  stage: ChangeStage,
  decision: Decision,
): Promise<Verdict> {
  const workspace = openChangeWorkspace(project.root);
  const view = await viewUnapproved(project, workspace, id, stage);
  if ("findings" in view) return view;
  const refused = refusalOf(view.question, decision);
  if (refused) return refused;
  if (decision.is === "approve") return approveChange(project, workspace, view);
  rejectChange(project, view, decision.reason);
  return verdictOf([
    findingsOf("reject").pass(
      `The ${stage} of ${id} is rejected. \`routelock status\` gives the agent your reason.`,
    ),
  ]);
}

function refusalOf(question: Question, decision: Decision): Verdict | undefined {
  const { block } = findingsOf(decision.is);
  const faults = [
    decision.seal !== sealOf(question) &&
      block(
        "It changed while you were reading, so nothing was recorded.",
        "Read it as it is now, and decide again.",
      ),
    decision.is === "reject" &&
      decision.reason.trim() === "" &&
      block("A rejection needs a reason.", "Say what is wrong."),
    decision.is === "approve" &&
      decision.hasObjections &&
      block(
        "You have written what is wrong, and an approval would drop that.",
        "Reject it to send your words, or empty them and approve.",
      ),
    decision.is === "approve" && agentRefusal(),
  ].filter((fault) => !!fault);
  return faults.length > 0 ? verdictOf(faults) : undefined;
}
