import { blocks, type Verdict } from "../../core/verdict.ts";
import type { ApprovalStage } from "../approval-stages.ts";
import type { Escalation, Feedback, Item, Task } from "../item.ts";
import { WORK, WORK_STAGES, type WorkStage } from "../stages/stages.ts";
import type { Objection } from "./events.ts";

export function start(item: Item, task: Task): Item {
  return { ...item, state: { is: "working", task } };
}

export function ask(item: Item, stage: ApprovalStage, sha256: string): Item {
  return { ...item, state: { is: "waiting", stage, sha256 } };
}

export function escalate(item: Item, escalation: Escalation): Item {
  return { ...item, state: { is: "escalated", escalation } };
}

/** Begins a round of a stage. What its gate and the later ones opened for no longer counts. */
export function enter(item: Item, stage: WorkStage, feedback: readonly Feedback[] = []): Item {
  const earlier = WORK_STAGES.slice(0, WORK_STAGES.indexOf(stage));
  const passed = Object.fromEntries(
    earlier.filter((each) => each in item.passed).map((each) => [each, item.passed[each]]),
  );
  const round = { stage, passed, feedback, faults: [], attempts: 0, drafted: false };
  return start({ ...item, ...round }, { kind: "agent", stage });
}

/** Goes back to a gate without paying its agent first: the work may well be fine. */
export function rejudge(item: Item, stage: WorkStage): Item {
  return start({ ...enter(item, stage), drafted: true }, { kind: "gate", stage });
}

export function failGate(item: Item, stage: WorkStage, verdict: Verdict): Item {
  const failed = { ...item, attempts: item.attempts + 1, faults: verdict.findings.filter(blocks) };
  const resume: Task = { kind: "agent", stage };
  if (failed.attempts < item.rules.maxAttempts) return start(failed, resume);

  const { gate, role } = WORK[stage];
  const says = `${gate} is still closed after attempt ${failed.attempts} of the ${role}.`;
  return escalate(failed, { cause: "gate", says, findings: failed.faults, resume });
}

export function sendBack(item: Item, stage: WorkStage, feedback: Feedback, verdict: Verdict): Item {
  const returned = enter({ ...item, returns: item.returns + 1 }, stage, [feedback]);
  if (returned.returns < item.rules.maxReturns) return returned;

  const says = `This is return ${returned.returns}, from ${feedback.from} to the ${WORK[stage].role}.`;
  const findings = verdict.findings.filter(blocks);
  return escalate(returned, { cause: "returns", says, findings, resume: { kind: "agent", stage } });
}

/** Where a person's word on the pull request takes the work: to the developer, unless it has not got that far. */
export function reopenedStage({ stage }: Item): WorkStage {
  return stage === "analysis" || stage === "architecture" || stage === "design" ? stage : "development";
}

/** A person is in the loop already, so this counts as no return. A role that was at work keeps its feedback. */
export function takeObjection(item: Item, { id, author, text }: Objection): Item {
  const stage = reopenedStage(item);
  const feedback = [...(stage === item.stage ? item.feedback : []), { from: `${author}'s review`, text }];
  return enter({ ...item, heard: [...item.heard, id] }, stage, feedback);
}
