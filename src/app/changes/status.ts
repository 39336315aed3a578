import { basename } from "node:path";
import { Problem } from "../../core/problem.ts";
import { blocks, type Finding, headlineOf } from "../../core/verdict.ts";
import {
  approveCommand,
  CHANGE_STAGES,
  type Change,
  type ChangeStage,
  checkDesign,
  checkPlan,
  designFaults,
  isSetAside,
  planFault,
  uncovered,
  unwrittenDesign,
} from "../../guard/change.ts";
import { type ChangePlace, changePath, changesFolder } from "../../guard/layout.ts";
import { shellWord } from "../../shell/quote.ts";
import { disk } from "../../system/file-view.ts";
import { readChange } from "./changes.ts";
import { approvalPath } from "./documents.ts";
import { activeChanges, findChange } from "./find.ts";
import { adoption, namesAt } from "./history.ts";
import type { ChangeWorkspace } from "./workspace.ts";

export interface ChangeStatus {
  readonly id: string;
  readonly stage: "design" | "plan" | "ready";
  /** The approval that only the owner is missing for. */
  readonly waitingFor: "design" | "plan" | null;
  readonly says: string;
  readonly next: string;
  readonly setAside: boolean;
  /** The files that its approvals do not cover, although those hold. */
  readonly uncovered: readonly string[];
}

type Step = Omit<ChangeStatus, "setAside" | "uncovered">;

/** Where a layout has no archive, finished changes stay for ever. Those that predate Routelock are marked `older`. */
export async function statusOfAll(
  workspace: ChangeWorkspace,
): Promise<(ChangeStatus & { readonly older: boolean })[]> {
  const { root } = workspace;
  const [active, adopted] = await Promise.all([activeChanges(workspace), adoption(root)]);
  const folders = new Set(active.flatMap(({ layout }) => (layout.archive ? [] : changesFolder(layout))));
  const before = new Map<string, string[]>();
  for (const folder of folders) before.set(folder, await namesAt(root, adopted, folder));
  const isOlder = (place: ChangePlace) =>
    before.get(changesFolder(place.layout))?.includes(basename(changePath(place))) === true &&
    !disk.entry(`${root}/${approvalPath(root, place)}`);
  return Promise.all(
    active.map(async (place) => ({ ...(await statusAt(workspace, place)), older: isOlder(place) })),
  );
}

/** Throws a Problem when there is no such change. */
export async function statusOf(workspace: ChangeWorkspace, id: string): Promise<ChangeStatus> {
  const place = await findChange(workspace, id);
  if ("check" in place) throw new Problem([place]);
  return statusAt(workspace, place);
}

async function statusAt(workspace: ChangeWorkspace, place: ChangePlace): Promise<ChangeStatus> {
  const change = await readChange(workspace, place);
  const step = stepOf(change);
  const gaps = CHANGE_STAGES.map((stage) => ({
    stage,
    paths: uncovered(change, stage).map(({ path }) => path),
  }));
  const notes = gaps
    .filter(({ paths }) => paths.length > 0)
    .map(
      ({ stage, paths }) =>
        `The ${stage}'s approval is from release 0.1 and does not cover ${paths.join(", ")}. To cover that: ${approveCommand(change.id, stage)}`,
    );
  const status = {
    ...step,
    says: [step.says, ...notes].join("\n"),
    uncovered: gaps.flatMap(({ paths }) => paths),
  };
  if (!isSetAside(change)) return { ...status, setAside: false };
  const next = `To take it up again, edit it, or have the owner run: routelock set-aside ${shellWord(change.id)} --undo`;
  return { ...status, setAside: true, waitingFor: null, says: "The owner has set it aside.", next };
}

function stepOf(change: Change): Step {
  const { id } = change;
  const unfinished = (stage: ChangeStage, fault: Finding): Step => ({
    id,
    stage,
    waitingFor: null,
    says: headlineOf(fault),
    next: "fix" in fault ? fault.fix : "",
  });
  const waits = (stage: ChangeStage, { says }: Finding): Step => ({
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

  const unfit = planFault(change);
  if (unfit) return unfinished("plan", unfit);
  const unapproved = checkPlan(change).find(blocks);
  if (unapproved) return waits("plan", unapproved);
  const next = `Carry out ${change.plans.map(({ path }) => path).join(", ")}.`;
  return { id, stage: "ready", waitingFor: null, says: "Design and plan are approved.", next };
}
