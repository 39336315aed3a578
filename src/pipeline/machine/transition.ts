import type { Landing } from "../../core/forge.ts";
import { renderFindings } from "../../core/render.ts";
import { blocks, type Finding, findingsOf, type Verdict } from "../../core/verdict.ts";
import { deliveryDigest, type Item, type Task, taskOf } from "../item.ts";
import { stageAfter, WORK, type WorkStage } from "../stages/stages.ts";
import type { GateJudgement, ItemEvent, RunOutcome, TaskResult } from "./events.ts";
import {
  ask,
  enter,
  escalate,
  failGate,
  rejudge,
  reopenedStage,
  sendBack,
  start,
  takeObjection,
} from "./moves.ts";
import { afterOwner } from "./owner.ts";

/**
 * Pure and total. An event that does not apply (late, repeated, out of turn) returns the very same item.
 * Any other ends the item's task, and `taskOf` the new item is the next one.
 */
export function transition(item: Item, event: ItemEvent): Item {
  const next = after(item, event);
  return next ? { ...next, serial: item.serial + 1 } : item;
}

function after(item: Item, event: ItemEvent): Item | undefined {
  switch (event.type) {
    case "owner.approved":
    case "owner.revoked":
    case "owner.rejected":
    case "owner.retried":
    case "owner.cancelled":
    case "person.pushed":
    case "person.objected":
      return afterOwner(item, event);
    default: {
      const task = taskOf(item);
      return task && event.serial === item.serial && answers(event, task)
        ? afterTask(item, task, event)
        : undefined;
    }
  }
}

const RESULT_OF: Record<Task["kind"], TaskResult["type"]> = {
  intake: "intake.judged",
  agent: "agent.ended",
  gate: "gate.judged",
  "commit-approval": "approval.committed",
  adopt: "push.adopted",
  ci: "ci.judged",
  merge: "merge.tried",
  deploy: "deploy.ended",
  accept: "delivery.judged",
  pause: "pause.ended",
  close: "item.closed",
};

const SEES_PULL: readonly Task["kind"][] = ["gate", "ci", "merge"];

function answers(result: TaskResult, task: Task): boolean {
  if (result.type === "task.failed") return true;
  if (result.type === "push.found" || result.type === "objection.found") return SEES_PULL.includes(task.kind);
  const sameStage = !("stage" in result) || ("stage" in task && task.stage === result.stage);
  return RESULT_OF[task.kind] === result.type && sameStage;
}

function afterTask(item: Item, task: Task, result: TaskResult): Item | undefined {
  const stuck = (says: string, findings: readonly Finding[]) =>
    escalate(item, { cause: "gate", says, findings: findings.filter(blocks), resume: task });

  switch (result.type) {
    case "intake.judged":
      return result.verdict.open && result.commits
        ? enter({ ...item, ...result.commits }, "analysis")
        : stuck("QG-0 is closed, so no agent was started.", result.verdict.findings);
    case "agent.ended":
      return afterRun({ ...item, costUsd: item.costUsd + result.costUsd }, result.stage, result.outcome);
    case "gate.judged":
      return afterGate(item, result.stage, result);
    case "approval.committed":
      return enter({ ...item, head: result.head }, "architecture");
    case "push.found":
      return start(item, { kind: "adopt" });
    case "objection.found":
      return takeObjection(item, result.objection);
    case "push.adopted":
      return afterPush({ ...item, ...result.commits, onto: stillToMerge(item, result.commits.base) });
    case "ci.judged":
      return afterCi(item, task, result.verdict);
    case "merge.tried":
      return task.kind === "merge" ? afterMerge(item, task, result.landing) : undefined;
    case "deploy.ended":
      return result.verdict.open
        ? askForDelivery(item)
        : stuck("The work is merged, but the deploy failed.", result.verdict.findings);
    case "delivery.judged":
      return result.verdict.open
        ? start(item, { kind: "close", outcome: "delivered" })
        : askForDelivery(item);
    case "pause.ended":
      return item.state.is === "escalated" ? start(item, item.state.escalation.resume) : undefined;
    case "item.closed":
      return task.kind === "close" ? closed(item, task, result.followUp) : undefined;
    case "task.failed":
      return stuck("A step could not be finished.", result.findings);
  }
}

function afterRun(item: Item, stage: WorkStage, outcome: RunOutcome): Item {
  if (outcome.is === "breach") return failGate(item, stage, outcome.verdict);

  const worked = outcome.commits
    ? { ...item, ...outcome.commits, onto: stillToMerge(item, outcome.commits.base) }
    : item;
  if (outcome.is === "finished") return start({ ...worked, drafted: true }, { kind: "gate", stage });

  const stopped = {
    says: `The ${WORK[stage].role} stopped: ${outcome.why}`,
    findings: [],
    resume: { kind: "agent", stage },
  } as const;
  return outcome.is === "failed"
    ? escalate(worked, { ...stopped, cause: "agent-error" })
    : escalate(worked, { ...stopped, cause: "rate-limit", until: outcome.until });
}

function stillToMerge({ onto }: Item, base: string): string | null {
  return onto === base ? null : onto;
}

function afterGate(item: Item, stage: WorkStage, { ruling, verdict }: GateJudgement): Item {
  switch (ruling.is) {
    case "open":
    case "mergeable":
      return verdict.open ? afterOpenGate(item, stage, ruling, verdict) : failGate(item, stage, verdict);
    case "sensitive":
      return stage === "testing" ? ask(item, "merge", ruling.covers) : failGate(item, stage, verdict);
    case "red":
      return failGate(item, stage, verdict);
    case "returned":
      return sendBack({ ...item, onto: ruling.onto ?? item.onto }, ruling.to, ruling.feedback, verdict);
    case "conflict":
      // Nobody did poor work, so this is no return and spends nothing.
      return enter({ ...item, onto: ruling.onto }, "development", [ruling.feedback]);
    case "critical":
      return escalate(enter(item, "development", [ruling.feedback]), {
        cause: "security",
        says: `The ${WORK[stage].role} reports a critical security fault.`,
        findings: verdict.findings.filter(blocks),
        resume: { kind: "agent", stage: "development" },
      });
    case "outdated":
      return rejudge(item, ruling.since);
  }
}

type Opening = Extract<GateJudgement["ruling"], { is: "open" | "mergeable" }>;

function afterOpenGate(item: Item, stage: WorkStage, ruling: Opening, verdict: Verdict): Item {
  const opened = { ...item, passed: { ...item.passed, [stage]: ruling.covers } };
  if (stage === "analysis") return ask(opened, "analysis", ruling.covers);

  const next = stageAfter(stage, item.rules);
  if (next) return enter(opened, next);
  if (ruling.is !== "mergeable") return failGate(item, stage, verdict);

  // The interlock: whatever the gates reported on the way, nothing merges unless they all opened for this content.
  const { passed, approvals } = item;
  if (!passed.analysis || passed.analysis !== approvals.analysis?.sha256) return rejudge(item, "analysis");
  if (passed.development !== ruling.covers || passed.review !== ruling.covers)
    return rejudge(item, "development");
  return start(opened, {
    kind: item.rules.forgeCi ? "ci" : "merge",
    base: ruling.base,
    commit: ruling.commit,
  });
}

/** Whatever the person changed, every gate from QG-4 on opens anew, and QG-6 looks at the analysis. */
function afterPush(item: Item): Item {
  const stage = reopenedStage(item);
  return item.drafted || stage !== item.stage ? rejudge(item, stage) : start(item, { kind: "agent", stage });
}

function afterCi(item: Item, task: Task, verdict: Verdict): Item | undefined {
  if (task.kind !== "ci") return undefined;
  if (verdict.open) return start(item, { ...task, kind: "merge" });
  const text = `The forge's checks fail on the work merged with today's ${item.branch}.\n\n${renderFindings(verdict.findings.filter(blocks))}`;
  return sendBack({ ...item, onto: task.base }, "development", { from: "the forge's checks", text }, verdict);
}

function afterMerge(item: Item, task: Extract<Task, { kind: "merge" }>, landing: Landing): Item {
  switch (landing.is) {
    case "merged":
      return start({ ...item, stage: "release", merged: landing.as ?? task.commit }, { kind: "deploy" });
    case "moved":
      return start(item, { kind: "gate", stage: "testing" });
    case "blocked":
      return escalate(item, {
        cause: "gate",
        says: `The work is ready, but cannot land on ${item.branch} yet.`,
        findings: [findingsOf("merge").block(landing.why, landing.fix)],
        resume: task,
      });
  }
}

function askForDelivery(item: Item): Item {
  return ask(item, "delivery", deliveryDigest(item));
}

function closed(
  item: Item,
  { outcome }: Extract<Task, { kind: "close" }>,
  followUp: string | undefined,
): Item {
  const stage = outcome === "cancelled" ? item.stage : "done";
  return { ...item, stage, state: { is: "closed", outcome }, followUp: followUp ?? null };
}
