import { dollars, duration } from "../../core/render.ts";
import { firstLine } from "../../core/text.ts";
import type { Finding, Verdict } from "../../core/verdict.ts";
import type {
  GateRuling,
  LandingRuling,
  OwnerEvent,
  RunOutcome,
  Spent,
  TaskResult,
  TaskStop,
} from "../machine/events.ts";
import {
  CODE_STAGE,
  DELIVERY_GATE,
  type Gate,
  INTAKE_GATE,
  LANDING_GATE,
  nameOfGate,
  STAGES,
  type WorkStage,
} from "../stages/stages.ts";

/** An event as a person is told of it. */
export interface Moment {
  readonly tone: "good" | "bad" | "plain";
  readonly says: string;
  readonly findings: readonly Finding[];
}

const moment = (tone: Moment["tone"], says: string, findings: readonly Finding[] = []): Moment => ({
  tone,
  says,
  findings,
});

const MERGES = {
  merged: moment("good", "Merged"),
  left: moment("good", "Left on a branch"),
  offered: moment("good", "The pull request is ready for its owner to merge"),
  moved: moment("plain", "The branch moved meanwhile, so the checks run again"),
  blocked: moment("bad", "The merge is held up"),
};

export function narrate(event: TaskResult | OwnerEvent | TaskStop): Moment {
  switch (event.type) {
    case "intake.judged":
      return judged(INTAKE_GATE, event.verdict);
    case "agent.ended":
      return ran(event.stage, event.outcome, describeSpent(event));
    case "task.stopped":
      return stopped(event);
    case "gate.judged":
      return judged(STAGES[event.stage].gate, event.verdict, consequence(event.ruling));
    case "approval.committed":
      return moment("plain", "The signed approval is committed");
    case "push.found":
    case "person.pushed":
      return moment("plain", "A person pushed to the branch");
    case "push.adopted":
      return moment(
        "plain",
        `The work goes on from ${event.commits.head.slice(0, 10)}, and the gates open anew`,
      );
    case "commits.found":
    case "owner.committed":
      return moment("plain", "The owner has committed to the work");
    case "commits.joined":
      return event.conflict
        ? moment(
            "bad",
            `The commits up to ${event.tip.slice(0, 10)} have joined the work, with conflicts to resolve`,
          )
        : moment(
            "plain",
            `The commits up to ${event.tip.slice(0, 10)} have joined the work, and the gates open anew`,
          );
    case "objection.found":
    case "person.objected":
      return moment("bad", `${event.objection.author} asked for changes`);
    case "landing.judged":
      return event.ruling.is === "unapproved"
        ? moment("plain", "The work is ready to land", event.verdict.findings)
        : judged(LANDING_GATE, event.verdict, consequence(event.ruling));
    case "ci.judged":
      return event.verdict.open
        ? moment("good", "The forge's checks pass")
        : moment("bad", "The forge's checks fail", event.verdict.findings);
    case "merge.tried":
      return MERGES[event.landing.is];
    case "deploy.ended":
      return event.isCalledOff ? moment("plain", "The deploy was called off") : deployed(event.verdict);
    case "delivery.judged":
      return judged(DELIVERY_GATE, event.verdict);
    case "pause.ended":
      return moment("plain", "The usage limit has ended");
    case "item.closed":
      return moment(
        "plain",
        event.followUp ? `Cleaned up; ${event.followUp} follows it up` : "Cleaned up",
        event.findings,
      );
    case "task.failed":
      return moment("bad", "A step failed", event.findings);
    case "owner.approved": {
      // That gate is the approval itself.
      const gate = event.stage === "delivery" ? ` (${DELIVERY_GATE.id})` : "";
      return moment("good", `${event.approval.by} approved the ${event.stage}${gate}`);
    }
    case "owner.revoked":
      return moment("bad", `The owner revoked the ${event.stage} approval`);
    case "owner.rejected":
      return moment("bad", `The owner rejected it: ${event.reason}`);
    case "owner.told":
      return moment("plain", `The owner said: ${event.words.text}`);
    case "owner.reverted":
      return moment("plain", `${event.by} has taken it out again`);
    case "owner.merged":
      return moment("good", "The pull request was merged");
    case "offer.outdated":
      return moment("plain", "The pull request or its base has changed, so the checks run again");
    case "owner.retried":
      return moment("plain", "The owner asked for a retry");
    case "owner.cancelled":
      return moment("bad", "The owner cancelled it");
  }
}

function deployed({ open, findings }: Verdict): Moment {
  if (findings.every(({ status }) => status === "skip")) return moment("plain", "Nothing to deploy");
  return open ? moment("good", "Deployed") : moment("bad", "The deploy failed", findings);
}

function stopped({ task, ...spent }: TaskStop): Moment {
  return task.kind === "agent"
    ? moment("plain", `The ${STAGES[task.stage].role} was stopped (${describeSpent(spent)})`)
    : moment("bad", `The deploy was cut short after ${duration(spent.seconds)}, and may be half done`);
}

function describeSpent({ seconds, costUsd }: Spent): string {
  return [duration(seconds), ...(costUsd ? [dollars(costUsd)] : [])].join(", ");
}

function judged(gate: Gate, { open, findings }: Verdict, then = ""): Moment {
  return moment(open ? "good" : "bad", `${nameOfGate(gate)}: ${open ? "open" : "closed"}${then}`, findings);
}

function consequence(ruling: GateRuling | LandingRuling): string {
  if (ruling.is === "returned") return `, back to the ${STAGES[ruling.to].role}`;
  if ("onto" in ruling) return `, back to the ${STAGES[CODE_STAGE].role}`;
  return ruling.is === "outdated" ? `, back to ${STAGES[ruling.since].gate.id}` : "";
}

function ran(stage: WorkStage, outcome: RunOutcome, spent: string): Moment {
  const { role, gate } = STAGES[stage];
  if (outcome.is === "breach") return judged(gate, outcome.verdict, ` (the ${role} took ${spent})`);
  if (outcome.is === "finished") return moment("plain", `The ${role} finished (${spent})`);
  if (outcome.is === "asked")
    return moment("plain", `The ${role} asks (${spent}): ${firstLine(outcome.question)}`);
  return moment("bad", `The ${role} stopped (${spent}): ${firstLine(outcome.why)}`);
}
