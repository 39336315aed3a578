import { type Item, taskOf } from "../item.ts";
import { isLanding } from "../landing.ts";
import type { Route } from "../routes.ts";
import {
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
  return gates.map((gate, index) => ({ gate, place: index === at ? "at" : index < at ? "past" : "ahead" }));
}

function currentGate(item: Item): Gate {
  const { head, stage, state, route, merged, approvals } = item;
  if (head === "") return INTAKE_GATE;
  if (isWorkStage(stage) && !isLanding(item)) return STAGES[stage].gate;
  if (route.delivery === "after-deploy")
    return merged && taskOf(item)?.kind !== "deploy" ? DELIVERY_GATE : LANDING_GATE;
  return approvals.delivery && state.is !== "waiting" ? LANDING_GATE : DELIVERY_GATE;
}
