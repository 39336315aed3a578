import type { Approval } from "../../core/approval.ts";
import { type Item, isDeploying, resultOf, taskOf, type Words } from "../item.ts";
import { isLanding } from "../landing.ts";
import { type ApprovalStage, CODE_STAGE, isWorkStage } from "../stages/stages.ts";
import type { OwnerEvent } from "./events.ts";
import { takeWords } from "./hearing.ts";
import {
  enter,
  landed,
  rejudge,
  sentBack,
  start,
  takeObjection,
  withNewAllowance,
  withoutPatchApproval,
} from "./moves.ts";

/** Undefined when the item is in no state for this. */
export function afterOwner(item: Item, event: OwnerEvent): Item | undefined {
  switch (event.type) {
    case "owner.approved":
      return approved(item, event.stage, event.approval);
    case "owner.revoked":
      return revoked(item, event.stage);
    case "owner.rejected":
      return event.serial === item.serial ? rejected(item, event.reason) : undefined;
    case "owner.told":
      return told(item, event.words);
    case "owner.committed":
      return event.serial === item.serial && canJoin(item)
        ? start(sentBack(item), { kind: "join" })
        : undefined;
    case "owner.reverted":
      return reverted(item, event.by);
    case "owner.merged":
    case "offer.outdated":
      return afterOffer(item, event);
    case "owner.retried":
      return retried(item, event.allowRedBase === true);
    case "owner.cancelled":
      return cancelled(item);
    case "person.pushed":
    case "person.objected":
      return isOpenToPeople(item) ? afterPerson(sentBack(item), event) : undefined;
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

function retried(item: Item, allowRedBase: boolean): Item | undefined {
  const { state, offer } = item;
  if (state.is === "offered" && offer) return start({ ...item, repeats: 0 }, { kind: "merge", ...offer });
  if (state.is !== "escalated") return undefined;
  const rules = allowRedBase ? { ...item.rules, allowRedBase } : item.rules;
  return start({ ...withNewAllowance(item), rules }, state.escalation.resume);
}

/** Half a deploy may be worse than either none or a whole one, so that task is left to end. */
function cancelled(item: Item): Item | undefined {
  if (!canCancel(item)) return undefined;
  return isDeploying(item)
    ? { ...item, isCancelling: true }
    : start(item, { kind: "close", outcome: "cancelled" });
}

/** Once the work has landed, only a follow-up can heed them. */
export const canTell = (item: Item): boolean => (item.merged ? canReject(item) : canCancel(item));

function told(item: Item, words: Words): Item | undefined {
  if (!canTell(item) || item.told.some(({ id }) => id === words.id)) return undefined;
  return item.merged
    ? rejected({ ...item, told: [...item.told, words] }, words.text)
    : takeWords(item, words);
}

/** A task finds the owner's commits by itself, and a role's question is answered first. */
export function canJoin(item: Item): boolean {
  const isAtRest = ["waiting", "offered", "escalated"].includes(item.state.is);
  return isAtRest && item.head !== "" && !item.merged && resumeOf(item) !== "close";
}

function reverted(item: Item, revertedBy: string): Item | undefined {
  if (!resultOf(item) || item.revertedBy) return undefined;
  if (isDeploying(item)) return { ...item, revertedBy, isCancelling: true };
  const { state } = item;
  return {
    ...item,
    revertedBy,
    state: state.is === "closed" ? state : { is: "closed", outcome: "cancelled" },
  };
}

function afterOffer(
  item: Item,
  event: Extract<OwnerEvent, { type: "owner.merged" | "offer.outdated" }>,
): Item | undefined {
  if (event.type === "offer.outdated")
    return item.state.is === "offered" && event.serial === item.serial
      ? start(item, { kind: "landing" })
      : undefined;
  // They may press the button while the work is being checked on a newer base.
  const isOffered = item.offer?.commit === event.head && !item.merged && canCancel(item);
  return isOffered ? landed(item, event.as) : undefined;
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
  const isAsked = item.state.is === "waiting" || item.state.is === "offered";
  return isAsked || (resume !== undefined && resume !== "intake" && resume !== "close");
}

function rejected(item: Item, reason: string): Item | undefined {
  if (!canReject(item)) return undefined;
  const { state, stage } = item;
  const feedback = { from: "the owner", text: reason };
  if (item.merged) return start({ ...item, feedback: [feedback] }, { kind: "close", outcome: "rejected" });
  const seen = sentBack(item);
  if (isLanding(item) || !isWorkStage(stage))
    return enter({ ...withoutPatchApproval(seen), rejections: [...item.rejections, reason] }, CODE_STAGE, [
      feedback,
    ]);
  if (state.is === "waiting") return enter(seen, stage, [feedback]);
  // An escalated role still has to answer whatever it was stuck on.
  return start(
    { ...withNewAllowance(item), feedback: [...item.feedback, feedback] },
    { kind: "agent", stage },
  );
}

/** Only an owner ends an escalation. What others did meanwhile is found after that. */
export function isOpenToPeople(item: Item): boolean {
  const isBusy = ["escalated", "asking"].includes(item.state.is) || taskOf(item)?.kind === "adopt";
  return item.head !== "" && !item.merged && !isBusy && canCancel(item);
}

// A merge that has begun may already have landed, and the item would then deny it.
export function canCancel({ state, isCancelling }: Item): boolean {
  if (state.is === "closed" || (isCancelling && state.is === "working")) return false;
  return state.is !== "working" || (state.task.kind !== "merge" && state.task.kind !== "close");
}
