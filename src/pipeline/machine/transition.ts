import type { MergeResult } from "../../core/forge.ts";
import { renderFindings } from "../../core/render.ts";
import { blocks, type Finding, findingsOf, type Verdict } from "../../core/verdict.ts";
import {
  type Checkpoint,
  type Feedback,
  type Item,
  isDeploying,
  mergedDigest,
  type Task,
  taskOf,
} from "../item.ts";
import { firstUnproved, patchApprovalOf } from "../landing.ts";
import {
  CODE_STAGE,
  INTAKE_GATE,
  isApproved,
  isWorkStage,
  STAGES,
  type WorkStage,
} from "../stages/stages.ts";
import type { GateJudgement, ItemEvent, LandingJudgement, TaskResult, TaskStop } from "./events.ts";
import { hear, isHeardOut, resumed } from "./hearing.ts";
import {
  advance,
  ask,
  enter,
  escalate,
  failGate,
  landed,
  rejudge,
  reopenedStage,
  repeat,
  sendBack,
  start,
  takeObjection,
  withNewAllowance,
  withoutPatchApproval,
} from "./moves.ts";
import { afterOwner } from "./owner.ts";

/**
 * Pure and total. An event that does not apply (late, repeated, out of turn) returns the very same item.
 * Any other ends the item's task and raises its serial, and `taskOf` the new item is the next one. Only the owner's
 * words, and a cancel during the deploy, may leave the task running and the serial as it is. A stop only adds its cost,
 * in any state, so it is the store that must take it once.
 */
export function transition(item: Item, event: ItemEvent): Item {
  if (event.type === "task.stopped") return { ...item, costUsd: item.costUsd + event.costUsd };
  const next = after(item, event);
  if (!next) return item;
  if (isDeploying(item) && next.state === item.state) return next;
  if (event.type !== "owner.told") return { ...hear(next), serial: item.serial + 1 };
  const heard = isHeardOut(item) ? next : hear(next);
  return heard.state === item.state ? heard : { ...heard, serial: item.serial + 1 };
}

function after(item: Item, event: Exclude<ItemEvent, TaskStop>): Item | undefined {
  switch (event.type) {
    case "owner.approved":
    case "owner.revoked":
    case "owner.rejected":
    case "owner.told":
    case "owner.committed":
    case "owner.reverted":
    case "owner.merged":
    case "offer.outdated":
    case "owner.retried":
    case "owner.cancelled":
    case "person.pushed":
    case "person.objected":
      return afterOwner(item, event);
    default: {
      const task = taskOf(item);
      if (!task || event.serial !== item.serial || !answers(event, task)) return undefined;
      return item.isCancelling && task.kind === "deploy"
        ? start(item, { kind: "close", outcome: "cancelled" })
        : afterTask(item, task, event);
    }
  }
}

const RESULT_OF: Record<Task["kind"], TaskResult["type"]> = {
  intake: "intake.judged",
  agent: "agent.ended",
  gate: "gate.judged",
  "commit-approval": "approval.committed",
  adopt: "push.adopted",
  join: "commits.joined",
  landing: "landing.judged",
  ci: "ci.judged",
  merge: "merge.tried",
  deploy: "deploy.ended",
  accept: "delivery.judged",
  pause: "pause.ended",
  close: "item.closed",
};

const SEES_PULL: readonly Task["kind"][] = ["gate", "ci", "merge"];
/** Before each of these, the owner's checkout of the item is looked at. A merge that is tried again may have landed. */
export const SEES_COMMITS: readonly Task["kind"][] = ["agent", "gate", "landing", "ci"];

function answers(result: TaskResult, task: Task): boolean {
  if (result.type === "task.failed") return true;
  if (result.type === "push.found" || result.type === "objection.found") return SEES_PULL.includes(task.kind);
  if (result.type === "commits.found") return SEES_COMMITS.includes(task.kind);
  const sameStage = !("stage" in result) || ("stage" in task && task.stage === result.stage);
  return RESULT_OF[task.kind] === result.type && sameStage;
}

function afterTask(item: Item, task: Task, result: TaskResult): Item | undefined {
  const stuck = (says: string, findings: readonly Finding[]) =>
    escalate(item, { cause: "gate", says, findings: findings.filter(blocks), resume: task });

  switch (result.type) {
    case "intake.judged":
      return result.verdict.open && result.commits
        ? begin({ ...item, ...result.commits })
        : stuck(`${INTAKE_GATE.id} is closed, so no agent was started.`, result.verdict.findings);
    case "agent.ended":
      return afterRun(item, result);
    case "gate.judged":
      return afterGate(item, result.stage, result);
    case "approval.committed":
      return isWorkStage(item.stage) ? advance({ ...item, head: result.head }, item.stage) : undefined;
    case "push.found":
      return start(item, { kind: "adopt" });
    case "objection.found":
      return takeObjection(item, result.objection);
    case "push.adopted":
      return afterPush(withWork({ ...item, isShared: true }, result.commits));
    case "commits.found":
      return start(item, { kind: "join" });
    case "commits.joined":
      return afterJoin(item, result);
    case "landing.judged":
      return afterLanding(item, result);
    case "ci.judged":
      return afterCi(item, task, result.verdict);
    case "merge.tried":
      return task.kind === "merge" ? afterMerge(item, task, result.landing) : undefined;
    case "deploy.ended":
      return result.verdict.open
        ? afterDeploy(item)
        : stuck("The work is merged, but the deploy failed.", result.verdict.findings);
    case "delivery.judged":
      return afterAcceptance(item, result.verdict);
    case "pause.ended":
      return item.state.is === "escalated" ? start(item, item.state.escalation.resume) : undefined;
    case "item.closed":
      return task.kind === "close" ? closed(item, task, result.followUp) : undefined;
    case "task.failed":
      return stuck("A step could not be finished.", result.findings);
  }
}

/** A revert has its code already. */
function begin(item: Item): Item {
  return item.reverts ? rejudge(item, CODE_STAGE) : enter(item, item.route.stages[0] ?? CODE_STAGE);
}

function afterRun(before: Item, run: Extract<TaskResult, { type: "agent.ended" }>): Item {
  const { stage, outcome, heard = 0 } = run;
  const { documents = before.documents, declaration = before.declaration, note = before.note } = run;
  const item = { ...before, documents, declaration, note, costUsd: before.costUsd + run.costUsd };
  if (outcome.is === "breach") return failGate(item, stage, outcome.verdict);

  const worked = outcome.commits ? withWork(item, outcome.commits) : item;
  if (outcome.is === "finished")
    return start(
      { ...worked, drafted: true, heard: { ...item.heard, [stage]: heard } },
      { kind: "gate", stage },
    );
  if (outcome.is === "asked") {
    // The owner may have answered it meanwhile.
    if (heard < item.told.length) return start(worked, { kind: "agent", stage });
    return { ...worked, state: { is: "asking", stage, question: outcome.question } };
  }

  const stopped = {
    says: `The ${STAGES[stage].role} stopped: ${outcome.why}`,
    findings: [],
    resume: { kind: "agent", stage },
  } as const;
  return outcome.is === "failed"
    ? escalate(worked, { ...stopped, cause: "agent-error" })
    : escalate(worked, { ...stopped, cause: "rate-limit", until: outcome.until });
}

function withWork(item: Item, commits: Pick<Item, "base" | "head">): Item {
  return { ...item, ...commits, onto: item.onto === commits.base ? null : item.onto };
}

function afterGate(item: Item, stage: WorkStage, { ruling, verdict }: GateJudgement): Item {
  switch (ruling.is) {
    case "open": {
      if (!verdict.open) return failGate(item, stage, verdict);
      const opened = { ...item, passed: { ...item.passed, [stage]: ruling.covers }, interrupted: null };
      if (!isApproved(stage)) return advance(opened, stage);
      return resumed(item, stage, ruling.covers) ?? ask(opened, stage, ruling.covers);
    }
    case "red":
      return failGate(item, stage, verdict);
    case "returned":
      return sendBack(item, stage, ruling.to, ruling.feedback, verdict);
    case "critical":
      return raiseAlarm(item, stage, ruling.feedback, verdict);
    case "outdated":
      return judgeAgain(item, ruling.since);
  }
}

function raiseAlarm(item: Item, closedAt: Checkpoint, feedback: Feedback, { findings }: Verdict): Item {
  return escalate(enter(item, CODE_STAGE, [feedback]), {
    cause: "security",
    closedAt,
    says: `${feedback.from.replace(/^the/, "The")} reports a critical security fault.`,
    findings: findings.filter(blocks),
    resume: { kind: "agent", stage: CODE_STAGE },
  });
}

function judgeAgain(item: Item, stage: WorkStage): Item {
  return repeat(rejudge(item, stage), `${STAGES[stage].gate.id} no longer covers it`);
}

function afterLanding(item: Item, { ruling, verdict }: LandingJudgement): Item {
  const blocked = () => cannotLand(item, verdict.findings.filter(blocks), { kind: "landing" });
  switch (ruling.is) {
    case "outdated":
      return judgeAgain(item, ruling.since);
    case "conflict":
      // Nobody did poor work, so this is no return.
      return repeat(
        enter({ ...item, onto: ruling.onto }, CODE_STAGE, [ruling.feedback]),
        `it conflicts with ${item.branch}`,
        "landing",
      );
    case "failing":
      return sendBack({ ...item, onto: ruling.onto }, "landing", CODE_STAGE, ruling.feedback, verdict);
    case "critical":
      return raiseAlarm({ ...item, onto: ruling.onto }, "landing", ruling.feedback, verdict);
    case "blocked":
      return blocked();
  }

  const unproved = firstUnproved(item, ruling.covers);
  if (unproved) return judgeAgain(item, unproved);
  const isUnread =
    item.route.delivery === "before-landing" && item.approvals.delivery?.sha256 !== ruling.covers;
  if (ruling.is === "unapproved" || isUnread) {
    const doubts = (ruling.is === "unapproved" && ruling.doubts) || [];
    return ask({ ...withoutPatchApproval(item), doubts }, patchApprovalOf(item.route), ruling.covers);
  }
  const { base, commit } = ruling;
  return verdict.open ? start(item, { kind: item.rules.forgeCi ? "ci" : "merge", base, commit }) : blocked();
}

function cannotLand(item: Item, findings: readonly Finding[], resume: Task): Item {
  const says = `The work is ready, but cannot land on ${item.branch} yet.`;
  return escalate(item, { cause: "gate", says, findings, resume });
}

/** Whatever the person changed, the code's gate and those after it open anew, and landing looks at the approvals. */
function afterPush(before: Item): Item {
  const item = { ...before, interrupted: null };
  const stage = reopenedStage(item);
  return item.drafted || stage !== item.stage ? rejudge(item, stage) : start(item, { kind: "agent", stage });
}

function afterJoin(
  item: Item,
  { commits, tip, conflict }: Extract<TaskResult, { type: "commits.joined" }>,
): Item {
  const joined = withWork({ ...withNewAllowance(item), joined: tip, isShared: true }, commits);
  return conflict ? enter(joined, reopenedStage(item), [conflict]) : afterPush(joined);
}

function afterCi(item: Item, task: Task, verdict: Verdict): Item | undefined {
  if (task.kind !== "ci") return undefined;
  if (verdict.open) return start(item, { ...task, kind: "merge" });
  const text = `The forge's checks fail on the work merged with today's ${item.branch}.\n\n${renderFindings(verdict.findings.filter(blocks))}`;
  return sendBack(
    { ...item, onto: task.base },
    "landing",
    CODE_STAGE,
    { from: "the forge's checks", text },
    verdict,
  );
}

function afterMerge(item: Item, task: Extract<Task, { kind: "merge" }>, landing: MergeResult): Item {
  const offer = { base: task.base, commit: task.commit };
  switch (landing.is) {
    case "merged":
      return landed(item, landing.as ?? task.commit);
    case "left":
      return start({ ...item, offer }, { kind: "close", outcome: "delivered" });
    case "offered":
      return { ...item, offer, state: { is: "offered" } };
    case "moved":
      return repeat(start(item, { kind: "landing" }), `${item.branch} moved just before the merge`);
    case "blocked":
      return cannotLand(item, [findingsOf("merge").block(landing.why, landing.fix)], task);
  }
}

function afterDeploy(item: Item): Item {
  return item.route.delivery === "after-deploy"
    ? askForDelivery(item)
    : start(item, { kind: "close", outcome: "delivered" });
}

function afterAcceptance(item: Item, { open }: Verdict): Item {
  return open ? start(item, { kind: "close", outcome: "delivered" }) : askForDelivery(item);
}

function askForDelivery(item: Item): Item {
  return ask(item, "delivery", mergedDigest(item));
}

function closed(
  item: Item,
  { outcome }: Extract<Task, { kind: "close" }>,
  followUp: string | undefined,
): Item {
  const stage = outcome === "cancelled" ? item.stage : "done";
  return { ...item, stage, state: { is: "closed", outcome }, followUp: followUp ?? null };
}
