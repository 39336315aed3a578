// What the owner says under way must be heard by whoever wrote what they approve: the documents, and the code.
import { type Item, type Task, taskOf, type Words } from "../item.ts";
import { CODE_STAGE, isApproved, isBefore, type WorkStage } from "../stages/stages.ts";
import { enter, sentBack, start, withNewAllowance, withoutPatchApproval } from "./moves.ts";

// Nothing is decided in these, and the words are heard when they end.
const NEVER_INTERRUPTED: readonly Task["kind"][] = [
  "intake",
  "commit-approval",
  "adopt",
  "join",
  "pause",
  "close",
];

/** Records the words. `hear` does the rest. */
export function takeWords(item: Item, words: Words): Item {
  const { state } = item;
  if (state.is === "asking") {
    const told = [...item.told, { ...words, answers: state.question }];
    return start({ ...item, told }, { kind: "agent", stage: state.stage });
  }
  const noted = { ...sentBack(item), told: [...item.told, words] };
  const isStuck = state.is === "escalated" && !state.escalation.until && item.head !== "";
  return isStuck ? start(withNewAllowance(noted), state.escalation.resume) : noted;
}

/** Whether a role is at work whose results are worth keeping, so that the owner's words wait for it. */
export function isHeardOut(item: Item): boolean {
  const task = taskOf(item);
  return task?.kind === "agent" && !isBefore(CODE_STAGE, task.stage);
}

/** Turns back to the first role that has yet to hear something. Where there is none, it is the very same item. */
export function hear(item: Item): Item {
  const { state, merged } = item;
  const task = taskOf(item);
  const canTurn = task
    ? !NEVER_INTERRUPTED.includes(task.kind)
    : state.is === "waiting" || state.is === "offered";
  const stage = item.route.stages.find((each) => hasYetToHear(item, each));
  if (!stage || merged || !canTurn || (task?.kind === "agent" && task.stage === stage)) return item;

  const unapproved = withoutPatchApproval(item);
  if (stage === item.stage && !(stage in item.passed)) return start(unapproved, { kind: "agent", stage });
  if (!isApproved(stage) || stage === item.stage) return enter(unapproved, stage);
  const { passed, feedback, faults, attempts, drafted } = item;
  const interrupted = { stage: item.stage, state, passed, feedback, faults, attempts, drafted };
  return { ...enter(unapproved, stage), interrupted };
}

function hasYetToHear({ stage: now, passed, heard, told }: Item, stage: WorkStage): boolean {
  const hasBegun = stage === now || stage in passed;
  return (isApproved(stage) || stage === CODE_STAGE) && hasBegun && (heard[stage] ?? 0) < told.length;
}

/** Undefined unless the stage was only reopened to hear the owner, and its documents are still the approved ones. */
export function resumed(item: Item, stage: WorkStage, covers: string): Item | undefined {
  const { interrupted, approvals } = item;
  if (!interrupted || approvals[stage]?.sha256 !== covers) return undefined;
  return { ...item, ...interrupted, interrupted: null };
}
