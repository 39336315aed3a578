import type { Approval } from "../../core/approval.ts";
import type { ApprovalStage } from "../approval-stages.ts";
import { type Item, type Task, taskOf } from "../item.ts";
import { isWorkStage } from "../stages/stages.ts";
import type { OwnerEvent } from "./events.ts";
import { enter, rejudge, start, takeObjection } from "./moves.ts";

const AFTER_APPROVAL: Record<ApprovalStage, Task> = {
  analysis: { kind: "commit-approval" },
  // The base may have moved while the owner was reading.
  merge: { kind: "gate", stage: "testing" },
  delivery: { kind: "accept" },
};

/** Undefined when the item is in no state for this. */
export function afterOwner(item: Item, event: OwnerEvent): Item | undefined {
  const { state } = item;
  switch (event.type) {
    case "owner.approved":
      return approved(item, event.stage, event.approval);
    case "owner.revoked":
      return revoked(item, event.stage);
    case "owner.rejected":
      return event.serial === item.serial ? rejected(item, event.reason) : undefined;
    case "owner.retried": {
      if (state.is !== "escalated") return undefined;
      const rules = event.allowRedBase ? { ...item.rules, allowRedBase: true } : item.rules;
      return start({ ...withNewAllowance(item), rules }, state.escalation.resume);
    }
    case "owner.cancelled":
      return canCancel(item) ? start(item, { kind: "close", outcome: "cancelled" }) : undefined;
    case "person.pushed":
    case "person.objected":
      return isOpenToPeople(item) ? afterPerson(item, event) : undefined;
  }
}

function approved(item: Item, stage: ApprovalStage, approval: Approval): Item | undefined {
  const { state } = item;
  if (state.is !== "waiting" || state.stage !== stage || state.sha256 !== approval.sha256) return undefined;
  const approvals = { ...item.approvals, [stage]: approval };
  const analysisRead = stage === "analysis" ? { approved: item.head } : item.analysisRead;
  return start({ ...item, approvals, analysisRead }, AFTER_APPROVAL[stage]);
}

function afterPerson(item: Item, event: Extract<OwnerEvent, { type: `person.${string}` }>): Item | undefined {
  if (event.type === "person.pushed")
    return event.serial === item.serial ? start(item, { kind: "adopt" }) : undefined;
  return item.heard.includes(event.objection.id) ? undefined : takeObjection(item, event.objection);
}

/** Goes back to the gate that asks for this approval. It is too late once the merge has begun. */
function revoked(item: Item, stage: ApprovalStage): Item | undefined {
  const { [stage]: approval, ...approvals } = item.approvals;
  if (!approval || item.merged || !canCancel(item)) return undefined;
  const unapproved = { ...item, approvals };
  if (stage === "analysis") return rejudge(unapproved, "analysis");
  return item.passed.testing ? start(unapproved, { kind: "gate", stage: "testing" }) : unapproved;
}

const resumeOf = ({ state }: Item) => (state.is === "escalated" ? state.escalation.resume.kind : undefined);

/** Before QG-0 opens, and while cleaning up, no role is there to take a reason. */
export function canReject(item: Item): boolean {
  const resume = resumeOf(item);
  return item.state.is === "waiting" || (resume !== undefined && resume !== "intake" && resume !== "close");
}

function rejected(item: Item, reason: string): Item | undefined {
  if (!canReject(item)) return undefined;
  const { state, stage } = item;
  const resume = resumeOf(item);

  const feedback = { from: "the owner", text: reason };
  if (!isWorkStage(stage))
    return start({ ...item, feedback: [feedback] }, { kind: "close", outcome: "rejected" });
  const finished = state.is === "waiting" ? state.stage === "merge" : resume === "merge" || resume === "ci";
  if (finished) return enter(item, "development", [feedback]);
  if (state.is === "waiting")
    return enter({ ...item, analysisRead: { ...item.analysisRead, rejected: item.head } }, stage, [feedback]);
  // An escalated role still has to answer whatever it was stuck on.
  return start(
    { ...withNewAllowance(item), feedback: [...item.feedback, feedback] },
    { kind: "agent", stage },
  );
}

function withNewAllowance(item: Item): Item {
  const { attempts, returns, rules } = item;
  return {
    ...item,
    attempts: attempts < rules.maxAttempts ? attempts : 0,
    returns: returns < rules.maxReturns ? returns : 0,
  };
}

/** Only an owner ends an escalation. What others did meanwhile is found after that. */
export function isOpenToPeople(item: Item): boolean {
  const isBusy = item.state.is === "escalated" || taskOf(item)?.kind === "adopt";
  return item.head !== "" && !item.merged && !isBusy && canCancel(item);
}

// A merge that has begun may already have landed, and the item would then deny it.
function canCancel({ state }: Item): boolean {
  if (state.is === "closed") return false;
  return state.is !== "working" || (state.task.kind !== "merge" && state.task.kind !== "close");
}
