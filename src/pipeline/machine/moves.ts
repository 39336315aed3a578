import { blocks, type Verdict } from "../../core/verdict.ts";
import {
  type Checkpoint,
  type Escalation,
  type Feedback,
  type Item,
  isPlainRevert,
  type Task,
} from "../item.ts";
import { stageAfter } from "../routes.ts";
import {
  type ApprovalStage,
  CODE_STAGE,
  isBefore,
  isWorkStage,
  RELEASE,
  STAGES,
  type WorkStage,
} from "../stages/stages.ts";
import type { Objection } from "./events.ts";

/** Far more than a busy base causes. It is there so that no route can go round for ever. */
const MAX_REPEATS = 10;

export function start(item: Item, task: Task): Item {
  return { ...item, state: { is: "working", task } };
}

export function ask(item: Item, stage: ApprovalStage, sha256: string): Item {
  return {
    ...item,
    stage: stage === "delivery" ? RELEASE : item.stage,
    state: { is: "waiting", stage, sha256 },
  };
}

export function escalate(item: Item, escalation: Escalation): Item {
  return { ...item, state: { is: "escalated", escalation } };
}

/** Begins a round of a stage. What its gate and the later ones opened for no longer counts. */
export function enter(item: Item, stage: WorkStage, feedback: readonly Feedback[] = []): Item {
  const earlier = item.route.stages.filter((each) => isBefore(each, stage) && each in item.passed);
  const passed = Object.fromEntries(earlier.map((each) => [each, item.passed[each]]));
  const round = { stage, passed, feedback, faults: [], attempts: 0, drafted: false, interrupted: null };
  return start({ ...item, ...round }, { kind: "agent", stage });
}

/** Goes on to what follows `stage` on the item's route. */
export function advance(item: Item, stage: WorkStage): Item {
  const next = stageAfter(item.route, stage);
  return next ? enter(item, next) : start({ ...item, feedback: [], faults: [] }, { kind: "landing" });
}

/** Goes back to a gate without paying its agent first: the work may well be fine. */
export function rejudge(item: Item, stage: WorkStage): Item {
  return start({ ...enter(item, stage), drafted: true }, { kind: "gate", stage });
}

export function failGate(item: Item, stage: WorkStage, verdict: Verdict): Item {
  const failed = { ...item, attempts: item.attempts + 1, faults: verdict.findings.filter(blocks) };
  // Whoever asks for a revert has not asked for an agent.
  if (isPlainRevert(item)) {
    const says = `The checks fail without the work of ${item.reverts}. To have the developer mend that, tell this item so.`;
    return escalate(failed, {
      cause: "gate",
      says,
      findings: failed.faults,
      resume: { kind: "gate", stage },
    });
  }
  const resume: Task = { kind: "agent", stage };
  if (failed.attempts < item.rules.maxAttempts) return start(failed, resume);

  const { gate, role } = STAGES[stage];
  const says = `${gate.id} is still closed after attempt ${failed.attempts} of the ${role}.`;
  return escalate(failed, { cause: "gate", says, findings: failed.faults, resume });
}

export function sendBack(
  item: Item,
  closedAt: Checkpoint,
  stage: WorkStage,
  feedback: Feedback,
  verdict: Verdict,
): Item {
  const returned = enter({ ...item, returns: item.returns + 1 }, stage, [feedback]);
  if (returned.returns < item.rules.maxReturns) return returned;

  const says = `This is return ${returned.returns}, from ${feedback.from} to the ${STAGES[stage].role}.`;
  const findings = verdict.findings.filter(blocks);
  return escalate(returned, { cause: "returns", says, findings, closedAt, resume: { kind: "agent", stage } });
}

/** Counts a way back that was no role's fault. `item` has just taken it, and `why` ends a sentence. */
export function repeat(item: Item, why: string, closedAt?: Checkpoint): Item {
  const counted = { ...item, repeats: item.repeats + 1 };
  if (counted.repeats < MAX_REPEATS || item.state.is !== "working") return counted;
  const says = `The work has had to go back ${counted.repeats} times, this time because ${why}.`;
  const resume = item.state.task;
  return escalate(counted, { cause: "gate", says, findings: [], resume, ...(closedAt && { closedAt }) });
}

/** Where a person's word on the pull request takes the work: to the code, unless it has not got that far. */
export function reopenedStage({ stage }: Item): WorkStage {
  return isWorkStage(stage) && isBefore(stage, CODE_STAGE) ? stage : CODE_STAGE;
}

/** Once a person has found fault with a patch, an earlier approval of it must not land it. */
export function withoutPatchApproval(item: Item): Item {
  const { merge: _merge, delivery: _delivery, ...approvals } = item.approvals;
  return { ...item, approvals };
}

/** A person is in the loop already, so this counts as no return. A role that was at work keeps its feedback. */
export function takeObjection(item: Item, { id, author, text }: Objection): Item {
  const stage = reopenedStage(item);
  const feedback = [...(stage === item.stage ? item.feedback : []), { from: `${author}'s review`, text }];
  const handledObjections = [...item.handledObjections, id];
  return enter({ ...withoutPatchApproval(item), handledObjections }, stage, feedback);
}

/** The work is on the base, as this commit. */
export function landed(item: Item, merged: string): Item {
  return start({ ...item, stage: RELEASE, merged }, { kind: "deploy" });
}

export function withNewAllowance(item: Item): Item {
  const { attempts, returns, repeats, rules } = item;
  return {
    ...item,
    attempts: attempts < rules.maxAttempts ? attempts : 0,
    returns: returns < rules.maxReturns ? returns : 0,
    repeats: repeats < MAX_REPEATS ? repeats : 0,
  };
}

/** Notes what the owner was being asked about as it went back, so that they can be shown what has changed. */
export function sentBack(item: Item): Item {
  const { state, lastRead, head } = item;
  if (state.is !== "waiting") return item;
  return { ...item, lastRead: { ...lastRead, [state.stage]: { ...lastRead[state.stage], rejected: head } } };
}
