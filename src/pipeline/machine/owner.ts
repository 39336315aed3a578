import type { Approval } from "../../core/approval.ts";
import { type Item, taskOf } from "../item.ts";
import { isLanding } from "../landing.ts";
import { type ApprovalStage, CODE_STAGE, isWorkStage } from "../stages/stages.ts";
import type { OwnerEvent } from "./events.ts";
import { enter, MAX_REPEATS, rejudge, start, takeObjection, withoutPatchApproval } from "./moves.ts";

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
  const lastRead = { ...item.lastRead, [stage]: { approved: item.head } };
  const signed = { ...item, lastRead, approvals: { ...item.approvals, [stage]: approval } };
  if (isWorkStage(stage)) return start(signed, { kind: "commit-approval" });
  // Landing is judged again, since the base may have moved while the owner was reading.
  return start(signed, { kind: item.merged ? "accept" : "landing" });
}

function afterPerson(item: Item, event: Extract<OwnerEvent, { type: `person.${string}` }>): Item | undefined {
  if (event.type === "person.pushed")
    return event.serial === item.serial ? start(item, { kind: "adopt" }) : undefined;
  return item.handledObjections.includes(event.objection.id)
    ? undefined
    : takeObjection(item, event.objection);
}

/** Goes back to the gate that asks for this approval. It is too late once the merge has begun. */
function revoked(item: Item, stage: ApprovalStage): Item | undefined {
  const { [stage]: approval, ...approvals } = item.approvals;
  if (!approval || item.merged || !canCancel(item)) return undefined;
  const unapproved = { ...item, approvals };
  if (isWorkStage(stage)) return rejudge(unapproved, stage);
  return isLanding(item) ? start(unapproved, { kind: "landing" }) : unapproved;
}

const resumeOf = ({ state }: Item) => (state.is === "escalated" ? state.escalation.resume.kind : undefined);

/** Before the first gate opens, and while cleaning up, no role is there to take a reason. */
export function canReject(item: Item): boolean {
  const resume = resumeOf(item);
  return item.state.is === "waiting" || (resume !== undefined && resume !== "intake" && resume !== "close");
}

function rejected(item: Item, reason: string): Item | undefined {
  if (!canReject(item)) return undefined;
  const { state, stage } = item;
  const feedback = { from: "the owner", text: reason };
  if (item.merged) return start({ ...item, feedback: [feedback] }, { kind: "close", outcome: "rejected" });
  const read = state.is === "waiting" && {
    [state.stage]: { ...item.lastRead[state.stage], rejected: item.head },
  };
  const seen = { ...item, lastRead: { ...item.lastRead, ...read } };
  if (isLanding(item) || !isWorkStage(stage))
    return enter({ ...withoutPatchApproval(seen), rejections: [...item.rejections, reason] }, CODE_STAGE, [
      feedback,
    ]);
  if (read) return enter(seen, stage, [feedback]);
  // An escalated role still has to answer whatever it was stuck on.
  return start(
    { ...withNewAllowance(item), feedback: [...item.feedback, feedback] },
    { kind: "agent", stage },
  );
}

function withNewAllowance(item: Item): Item {
  const { attempts, returns, repeats, rules } = item;
  return {
    ...item,
    attempts: attempts < rules.maxAttempts ? attempts : 0,
    returns: returns < rules.maxReturns ? returns : 0,
    repeats: repeats < MAX_REPEATS ? repeats : 0,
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
