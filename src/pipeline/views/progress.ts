import { type Item, taskOf } from "../item.ts";
import { isLanding } from "../landing.ts";
import type { Route } from "../routes.ts";
import {
  CODE_STAGE,
  DELIVERY_GATE,
  type Gate,
  INTAKE_GATE,
  isWorkStage,
  LANDING_GATE,
  STAGES,
} from "../stages/stages.ts";

/** All the gates of a route, in order. */
export function gatesOf({ stages, delivery }: Route): Gate[] {
  const end = delivery === "before-landing" ? [DELIVERY_GATE, LANDING_GATE] : [LANDING_GATE, DELIVERY_GATE];
  return [INTAKE_GATE, ...stages.map((stage) => STAGES[stage].gate), ...end];
}

/** Each gate of the item's route, and whether the item is past it, at it, or has yet to reach it. */
export function progressOf(item: Item): { readonly gate: Gate; readonly place: "past" | "at" | "ahead" }[] {
  const gates = gatesOf(item.route);
  const isDelivered = item.state.is === "closed" && item.state.outcome === "delivered";
  const at = isDelivered ? gates.length : gates.indexOf(currentGate(item));
  // Landing is judged before the owner is asked, too.
  const { delivery } = item.approvals;
  const isUnapproved = !item.merged && !(delivery && delivery.sha256 === item.passed[CODE_STAGE]);
  return gates.map((gate, index) => {
    if (index === at) return { gate, place: "at" };
    return { gate, place: index < at && !(gate === DELIVERY_GATE && isUnapproved) ? "past" : "ahead" };
  });
}

function currentGate(item: Item): Gate {
  const { head, stage, state, route, merged } = item;
  if (head === "") return INTAKE_GATE;
  const closedAt = state.is === "escalated" && state.escalation.closedAt;
  if (closedAt) return closedAt === "landing" ? LANDING_GATE : STAGES[closedAt].gate;
  if (isWorkStage(stage) && !isLanding(item)) return STAGES[stage].gate;
  if (route.delivery === "after-deploy")
    return merged && taskOf(item)?.kind !== "deploy" ? DELIVERY_GATE : LANDING_GATE;
  return state.is === "waiting" ? DELIVERY_GATE : LANDING_GATE;
}
