import { titleOf } from "../../artifacts/request.ts";
import { branchOf } from "../../core/branches.ts";
import { type Finding, findingsOf, type Verdict, verdictOf, waiting } from "../../core/verdict.ts";
import { type Escalation, type Item, type Outcome, type Task, waitingFor } from "../item.ts";
import { DELIVERY_GATE, INTAKE_GATE, nameOfGate, STAGES } from "../stages/stages.ts";

/** An item as scripts see it. Members may be added, and none removed. */
export function summaryOf(item: Item) {
  const { id, route, stage, state, priority, branch, createdAt, merged, followUp } = item;
  const escalation = state.is === "escalated" ? state.escalation : undefined;
  return {
    id,
    title: titleOf(item.text),
    route: route.name,
    stage,
    status: statusOf(item),
    waitingFor: waitingFor(item) ?? null,
    question: state.is === "asking" ? state.question : null,
    escalation: escalation
      ? { cause: escalation.cause, says: escalation.says, until: escalation.until ?? null }
      : null,
    priority,
    branch,
    createdAt,
    costUsd: Number(item.costUsd.toFixed(4)),
    merged,
    follows: item.follows ?? null,
    followUp,
    reverts: item.reverts ?? null,
    revertedBy: item.revertedBy,
  };
}

export type Status = Outcome | "working" | "waiting" | "escalated";

export function statusOf({ state }: Item): Status {
  if (state.is === "closed") return state.outcome;
  return state.is === "asking" || state.is === "offered" ? "waiting" : state.is;
}

/** Where the item stands and why. Open only when its work is done. */
export function standingOf(item: Item): Verdict {
  const reasons = item.state.is === "escalated" ? item.state.escalation.findings : [];
  return verdictOf([...reasons, positionOf(item)]);
}

export function nothingTo(item: Item, verb: string): Verdict {
  const position = positionOf(item);
  const fix = "fix" in position ? position.fix : "routelock item list";
  return verdictOf([findingsOf("item").block(`There is nothing to ${verb} now. ${position.says}`, fix)]);
}

/** For whoever has cancelled an item while its deploy runs. */
export function deployWarning({ id, branch }: Item): Finding {
  return findingsOf("cancel").warn(
    `The deploy of ${id} is running, and is not stopped half way. The item closes when that has ended, and its merge stays on ${branch}.`,
    `To take the work out again: routelock item revert ${id}`,
  );
}

/** One sentence, and what to type next. */
export function positionOf(item: Item): Finding {
  const { id, state, branch, merged } = item;
  const { block } = findingsOf("item");
  switch (state.is) {
    case "working":
      if (item.isCancelling)
        return block(
          `${id} is cancelled, and closes when its deploy has ended.`,
          `routelock run --item ${id}`,
        );
      return block(
        `${id} is not finished. Its next step: ${describeTask(state.task)}.`,
        `routelock run --item ${id}`,
      );
    case "waiting": {
      const landed = merged ? `is merged into ${branch} and ` : "";
      const fix = `routelock approve ${id} ${state.stage}, or: routelock item reject ${id} "<reason>"`;
      return waiting(`${id} ${landed}waits for your ${state.stage} approval.`, fix);
    }
    case "asking":
      return waiting(
        `${id} waits for your answer to the ${STAGES[state.stage].role}.`,
        `routelock item tell ${id} "<answer>", or: routelock item cancel ${id}`,
        state.question,
      );
    case "offered":
      return waiting(
        `${id} has passed its gates, and waits for you to merge its pull request.`,
        `Afterwards: routelock run --item ${id}`,
      );
    case "escalated":
      return escalationFinding(id, state.escalation);
    case "closed":
      return endOf(item, state.outcome);
  }
}

function endOf({ id, branch, merged, followUp, revertedBy }: Item, outcome: Outcome): Finding {
  const { pass, warn, block } = findingsOf("item");
  const commit = merged?.slice(0, 10);
  if (revertedBy) return pass(`${id} landed on ${branch}, and ${revertedBy} has taken it out.`);
  if (outcome === "delivered")
    return pass(
      `${id} is done: ${merged ? `merged into ${branch} as ${commit}` : `left on the branch ${branchOf(id)}`}.`,
    );
  if (outcome === "rejected")
    return warn(`${id} is merged, and ${followUp} follows it up.`, `routelock run --item ${followUp}`);
  const stays = merged ? ` Its merge, ${commit}, stays on ${branch}.` : "";
  return block(`${id} was cancelled.${stays}`, 'routelock run "<request>"');
}

const FREE_TO_RETRY: readonly Task["kind"][] = ["intake", "gate", "adopt", "join", "landing", "ci", "merge"];

function escalationFinding(id: string, { cause, says, resume, until }: Escalation): Finding {
  const { block } = findingsOf("escalation");
  const needs = `${id} needs you. ${says}`;
  const goOn = `routelock run --item ${id}`;
  const logs = `routelock item show ${id} --logs`;
  if (until) return block(`${id} is paused. ${says}`, `After ${until}: ${goOn}`);
  if (resume.kind === "intake")
    return block(needs, `Commit a fix, then: ${goOn} (with --allow-red-base if this request is the fix)`);
  if (FREE_TO_RETRY.includes(resume.kind)) return block(needs, goOn);
  if (cause === "agent-error" || resume.kind !== "agent")
    return block(needs, `Mend the cause, then: ${goOn} --retry. For the logs: ${logs}`);
  const advise = `routelock item tell ${id} "<advice>"`;
  return block(
    needs,
    `${goOn} --retry, or advise the ${STAGES[resume.stage].role}: ${advise}. For the logs: ${logs}`,
  );
}

/** Whether trying again costs no agent's time, so that continuing the item may do it unasked. */
export function isFreeToRetry({ state }: Item): boolean {
  return (
    state.is === "offered" ||
    (state.is === "escalated" && FREE_TO_RETRY.includes(state.escalation.resume.kind))
  );
}

export function describeTask(task: Task): string {
  switch (task.kind) {
    case "intake":
      return nameOfGate(INTAKE_GATE);
    case "agent":
      return `the ${STAGES[task.stage].role}`;
    case "gate":
      return nameOfGate(STAGES[task.stage].gate);
    case "accept":
      return nameOfGate(DELIVERY_GATE);
    case "commit-approval":
      return "committing the approval";
    case "adopt":
      return "taking in a push";
    case "join":
      return "taking in your commits";
    case "landing":
      return "checking the work on today's base";
    case "ci":
      return "the forge's checks";
    case "merge":
      return "merging";
    case "deploy":
      return "deploying";
    case "pause":
      return `waiting until ${task.until}`;
    case "close":
      return "cleaning up";
  }
}
