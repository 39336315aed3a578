import type { CommitStatus } from "../../core/pulls.ts";
import type { StageMark } from "../../core/tracker.ts";
import { type Cause, type Item, taskOf, waitingFor } from "../item.ts";
import {
  DELIVERY_GATE,
  type Gate,
  isWorkStage,
  LANDING_GATE,
  RELEASE,
  STAGES,
  type Stage,
  WORK_STAGES,
} from "../stages/stages.ts";
import { gatesOf, progressOf } from "./progress.ts";

const ALL_STAGES: readonly Stage[] = [...WORK_STAGES, RELEASE, "done"];
const CAUSES: readonly Cause[] = ["returns", "gate", "agent-error", "rate-limit", "security"];
const [AWAITING, HUMAN_NEEDED] = ["awaiting:owner", "escalation:human-needed"];

const OUR_LABELS = new Set([
  ...ALL_STAGES.map((stage) => `stage:${stage}`),
  ...CAUSES.map((cause) => `escalation:${cause}`),
  ...Object.values(STAGES).flatMap(({ returnLabel }) => returnLabel ?? []),
  AWAITING,
  HUMAN_NEEDED,
]);

export const isOurLabel = (label: string): boolean => OUR_LABELS.has(label.toLowerCase());

/** A usage limit ends by itself. */
export function needsPerson(item: Item): boolean {
  const { state } = item;
  return waitingFor(item) !== undefined || (state.is === "escalated" && state.escalation.until === undefined);
}

export function labelsOf(item: Item): string[] {
  const { stage, state, feedback } = item;
  if (state.is === "closed") return stage === "done" ? ["stage:done"] : [];
  return [
    `stage:${stage}`,
    feedback.length > 0 && state.is !== "waiting" && isWorkStage(stage) && STAGES[stage].returnLabel,
    waitingFor(item) !== undefined && AWAITING,
    state.is === "escalated" && `escalation:${state.escalation.cause}`,
    state.is === "escalated" && needsPerson(item) && HUMAN_NEEDED,
  ].filter((label) => typeof label === "string");
}

export const titleOfStage = (stage: Stage): string => stage.replace(/^./, (first) => first.toUpperCase());

export function stagesOf({ route, stage: current, state }: Item): StageMark[] {
  return [...route.stages, RELEASE as Stage].map((stage) => {
    const ahead = ALL_STAGES.indexOf(stage) - ALL_STAGES.indexOf(current);
    const isActive = ahead === 0 && state.is !== "closed";
    return { name: titleOfStage(stage), state: ahead < 0 ? "done" : isActive ? "active" : "waiting" };
  });
}

const STATUS_PREFIX = "routelock/";
export const statusNameOf = ({ id }: Gate): string => `${STATUS_PREFIX}${id}`;
export const isOurStatus = (name: string): boolean => name.startsWith(STATUS_PREFIX);

const WORDS = { success: "open", failure: "closed", pending: "not open yet" } as const;

function status(gate: Gate, state: CommitStatus["state"], words: string = WORDS[state]): CommitStatus {
  return { name: statusNameOf(gate), state, says: `${gate.title}: ${words}` };
}

/**
 * The gates, for the item's present commit. A branch's protection may require those of any stage, on any route. So
 * the last stage's turns green only as the merge begins, and so do those of the stages that this route lacks.
 */
export function statusesOf(item: Item): CommitStatus[] {
  const { route, merged, faults, state } = item;
  const gates = gatesOf(route);
  const before = gates.slice(0, gates.indexOf(LANDING_GATE));
  if (merged || taskOf(item)?.kind === "merge" || state.is === "offered") {
    const skipped = WORK_STAGES.filter((stage) => !route.stages.includes(stage));
    return [
      ...before.map((gate) => status(gate, "success")),
      ...skipped.map((stage) => status(STAGES[stage].gate, "success", `not on the route ${route.name}`)),
      ...(merged && route.delivery === "after-deploy" ? [status(DELIVERY_GATE, deliveryState(item))] : []),
    ];
  }
  const isRed = faults.length > 0 || state.is === "escalated";
  const last = route.stages.length;
  return progressOf(item)
    .slice(0, before.length)
    .map(({ gate, place }, index) => {
      if (place === "past" && index < last) return status(gate, "success");
      if (place !== "ahead" && isRed) return status(gate, "failure");
      return status(gate, "pending", place === "past" ? "open, and held until the merge" : undefined);
    });
}

function deliveryState({ state }: Item): CommitStatus["state"] {
  if (state.is !== "closed") return "pending";
  return state.outcome === "delivered" ? "success" : "failure";
}
