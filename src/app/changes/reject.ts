import { join } from "node:path";
import { confirmationCode, type Question } from "../../core/approval.ts";
import { known } from "../../core/fact.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import type { Project } from "../project.ts";
import { type ChangeApprovalView, viewChangeApproval } from "./approve.ts";
import { noteRejection } from "./last-rejection.ts";
import type { ChangeStatus } from "./status.ts";
import type { ChangeWorkspace } from "./workspace.ts";

const reasonFile = ({ state }: Project, question: Question) =>
  join(state, "rejected", `${confirmationCode(question)}.txt`);

/** The gates are closed already, so this only keeps the reason, for as long as the content stays the same. */
export function rejectChange(project: Project, view: ChangeApprovalView, reason: string): void {
  writeWhole(reasonFile(project, view.question), reason);
  noteRejection(project, view, reason);
}

/** What the owner has rejected waits for the agent, and not for them. */
export async function withRejection<Status extends ChangeStatus>(
  project: Project,
  workspace: ChangeWorkspace,
  status: Status,
): Promise<Status> {
  const { id, waitingFor } = status;
  const view = waitingFor && (await viewChangeApproval(project, workspace, id, waitingFor));
  const reason = view && "question" in view && known(readText(reasonFile(project, view.question)));
  if (!reason) return status;
  return {
    ...status,
    waitingFor: null,
    says: `The owner rejected the ${waitingFor}: ${reason}`,
    next: `Change the ${waitingFor}.`,
  };
}
