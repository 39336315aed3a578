import { existsSync } from "node:fs";
import { relative } from "node:path";
import { agentRefusal } from "../../app/approvals/signer.ts";
import { approveChange, viewChangeApproval } from "../../app/changes/approve.ts";
import { findChange } from "../../app/changes/find.ts";
import { revokeChange } from "../../app/changes/revoke.ts";
import { setAside } from "../../app/changes/set-aside.ts";
import { statusOf } from "../../app/changes/status.ts";
import { openChangeWorkspace } from "../../app/changes/workspace.ts";
import { storeFolder } from "../../app/pipeline/store.ts";
import { findProject } from "../../app/project.ts";
import { printable } from "../../core/render.ts";
import { type Verdict, verdictOf } from "../../core/verdict.ts";
import type { ChangeStage, Decision } from "../../guard/change.ts";
import { type ConfirmOptions, confirmation } from "../confirmation.ts";
import type { Report } from "../report.ts";

const ITEM_STAGES = "For a work item of the pipeline, the stage is analysis, merge or delivery.";

export async function approve(given: string, stage: ChangeStage, options: ConfirmOptions): Promise<Report> {
  const fromAgent = agentRefusal();
  if (fromAgent) return { verdict: verdictOf([fromAgent]) };

  const project = await findProject(process.cwd());
  const workspace = openChangeWorkspace(project.root);
  const view = await viewChangeApproval(project, workspace, given, stage, relative(project.root, "."));
  if ("findings" in view) {
    const mayBeItem =
      view.findings.some(({ check }) => check === "change") && existsSync(storeFolder(project));
    return { verdict: view, ...(mayBeItem && { after: ITEM_STAGES }) };
  }
  const unconfirmed = await confirmation(view, options);
  if (unconfirmed) return unconfirmed;

  const verdict = await approveChange(project, workspace, view);
  const change = await statusOf(workspace, view.question.id);
  return { verdict, data: { change }, ...(verdict.open && { after: `Next: ${printable(change.next)}` }) };
}

export function revoke(id: string, stage: Decision): Promise<Report> {
  return asOwner(id, (project, _, place) => revokeChange(project, place, stage));
}

export function setChangeAside(id: string, { undo }: { readonly undo?: boolean }): Promise<Report> {
  return undo ? revoke(id, "aside") : asOwner(id, setAside);
}

async function asOwner(
  id: string,
  decide: (...about: Parameters<typeof setAside>) => Verdict | Promise<Verdict>,
): Promise<Report> {
  const fromAgent = agentRefusal();
  if (fromAgent) return { verdict: verdictOf([fromAgent]) };
  const project = await findProject(process.cwd());
  const workspace = openChangeWorkspace(project.root);
  const place = await findChange(workspace, id, relative(project.root, "."));
  return { verdict: "check" in place ? verdictOf([place]) : await decide(project, workspace, place) };
}
