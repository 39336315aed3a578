import { blocks, type Finding, headlineOf } from "../../core/verdict.ts";
import {
  approveCommand,
  approvedPlan,
  type ChangeStage,
  checkDesign,
  checkPlan,
  designFaults,
  unwrittenDesign,
} from "../../guard/change.ts";
import { disk } from "../../system/file-view.ts";
import { activeChanges, approvalPath, checkPlans, plansOf, readChange } from "./changes.ts";
import { adoption, changesAt, currentPlans } from "./history.ts";
import type { ChangeWorkspace } from "./workspace.ts";

export interface ChangeStatus {
  readonly id: string;
  readonly stage: "design" | "plan" | "ready";
  /** The approval that only the owner is missing for. */
  readonly waitingFor: "design" | "plan" | null;
  readonly says: string;
  readonly next: string;
}

/** Where a layout has no archive, finished changes stay for ever. Those that predate Routelock are marked `older`. */
export async function statusOfAll(
  workspace: ChangeWorkspace,
): Promise<(ChangeStatus & { readonly older: boolean })[]> {
  const { root, rules } = workspace;
  const older = rules.layout.archive ? [] : await changesAt(workspace, await adoption(root));
  const isOlder = (id: string) => older.includes(id) && !disk.entry(`${root}/${approvalPath(workspace, id)}`);
  return Promise.all(
    activeChanges(workspace).map(async (id) => ({ ...(await statusOf(workspace, id)), older: isOlder(id) })),
  );
}

export async function statusOf(workspace: ChangeWorkspace, id: string): Promise<ChangeStatus> {
  const change = await readChange(workspace, id);
  const unfinished = (stage: ChangeStage, fault: Finding): ChangeStatus => ({
    id,
    stage,
    waitingFor: null,
    says: headlineOf(fault),
    next: "fix" in fault ? fault.fix : "",
  });
  const waits = (stage: ChangeStage, { says }: Finding): ChangeStatus => ({
    id,
    stage,
    waitingFor: stage,
    says,
    next: `The owner runs: ${approveCommand(id, stage)}`,
  });

  const unwritten = unwrittenDesign(change);
  if (unwritten)
    return {
      id,
      stage: "design",
      waitingFor: null,
      says: "The design is not complete.",
      next: `Write ${unwritten}.`,
    };
  const [unreadable] = designFaults(change);
  if (unreadable) return unfinished("design", unreadable);
  const design = checkDesign(change);
  if (blocks(design)) return waits("design", design);

  const approved = approvedPlan(change, plansOf(workspace, id));
  const plans = approved ? [approved] : await currentPlans(workspace, id);
  const unfit = checkPlans(workspace, id, plans);
  if (unfit) return unfinished("plan", unfit);
  const unapproved = plans.flatMap((plan) => checkPlan(change, plan)).find(blocks);
  if (unapproved) return waits("plan", unapproved);
  const next = `Carry out ${plans[0]?.path}.`;
  return { id, stage: "ready", waitingFor: null, says: "Design and plan are approved.", next };
}
