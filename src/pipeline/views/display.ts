import type { CommitStatus } from "../../core/pulls.ts";
import type { StageMark } from "../../core/tracker.ts";
import type { Cause, Item } from "../item.ts";
import { GATES, type Gate, isWorkStage, type Stage, WORK, WORK_STAGES } from "../stages/stages.ts";

const STAGES: readonly Stage[] = [...WORK_STAGES, "release", "done"];
const CAUSES: readonly Cause[] = ["returns", "gate", "agent-error", "rate-limit", "security"];
const BACK_TO: Partial<Record<Stage, string>> = { analysis: "back-to:analysis", development: "back-to:dev" };
const [AWAITING, HUMAN_NEEDED] = ["awaiting:owner", "escalation:human-needed"];

const OUR_LABELS = new Set([
  ...STAGES.map((stage) => `stage:${stage}`),
  ...CAUSES.map((cause) => `escalation:${cause}`),
  ...Object.values(BACK_TO),
  AWAITING,
  HUMAN_NEEDED,
]);

export const isOurLabel = (label: string): boolean => OUR_LABELS.has(label.toLowerCase());

/** A usage limit ends by itself. */
export function needsPerson({ state }: Item): boolean {
  return state.is === "waiting" || (state.is === "escalated" && state.escalation.until === undefined);
}

export function labelsOf(item: Item): string[] {
  const { stage, state, feedback } = item;
  if (state.is === "closed") return stage === "done" ? ["stage:done"] : [];
  return [
    `stage:${stage}`,
    feedback.length > 0 && state.is !== "waiting" && BACK_TO[stage],
    state.is === "waiting" && AWAITING,
    state.is === "escalated" && `escalation:${state.escalation.cause}`,
    state.is === "escalated" && needsPerson(item) && HUMAN_NEEDED,
  ].filter((label) => typeof label === "string");
}

const stagesOnRoute = ({ rules }: Item) =>
  STAGES.filter((stage) => stage !== "done" && (rules.design || stage !== "design"));

function progressOf(item: Item, stage: Stage): StageMark["state"] {
  const ahead = STAGES.indexOf(stage) - STAGES.indexOf(item.stage);
  if (ahead < 0) return "done";
  return ahead === 0 && item.state.is !== "closed" ? "active" : "waiting";
}

export function stagesOf(item: Item): StageMark[] {
  return stagesOnRoute(item).map((stage) => ({
    name: stage.replace(/^./, (first) => first.toUpperCase()),
    state: progressOf(item, stage),
  }));
}

export const isOurStatus = (name: string): boolean => name.startsWith("routelock/");

/** Each gate, for the item's present commit. QG-7 comes after the merge, and so is there only from then on. */
export function statusesOf(item: Item): CommitStatus[] {
  const status = (gate: Gate, state: CommitStatus["state"]) => ({
    name: `routelock/${gate}`,
    state,
    says: `${GATES[gate]}: ${{ success: "open", failure: "closed", pending: "not open yet" }[state]}`,
  });
  const isRed = item.faults.length > 0 || item.state.is === "escalated";
  const isMerging = item.state.is === "working" && item.state.task.kind === "merge";
  const gates = stagesOnRoute(item)
    .filter(isWorkStage)
    .map((stage) => {
      const progress = isMerging ? "done" : progressOf(item, stage);
      if (progress === "done") return status(WORK[stage].gate, "success");
      return status(WORK[stage].gate, progress === "active" && isRed ? "failure" : "pending");
    });
  const isDelivered = item.state.is === "closed" && item.state.outcome === "delivered";
  const delivery = isDelivered ? "success" : item.state.is === "closed" ? "failure" : "pending";
  return [status("QG-0", "success"), ...gates, ...(item.merged ? [status("QG-7", delivery)] : [])];
}
