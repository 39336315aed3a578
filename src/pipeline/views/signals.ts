import type { Item } from "../item.ts";
import type { ItemEvent } from "../machine/events.ts";
import { GATES, type Gate, isWorkStage, WORK, WORK_STAGES, type WorkStage } from "../stages/stages.ts";

/** A gate on an item's route. */
export interface Signal {
  readonly gate: Gate;
  readonly name: string;
  readonly aspect: "open" | "working" | "waiting" | "closed" | "ahead";
  /** How often it sent the work back, and to which role. */
  readonly returns: readonly { readonly to: string; readonly times: number }[];
}

export function routeOf(item: Item, events: readonly ItemEvent[]): Signal[] {
  const stages = WORK_STAGES.filter((stage) => item.rules.design || stage !== "design");
  const gates: Gate[] = ["QG-0", ...stages.map((stage) => WORK[stage].gate), "QG-7"];
  const at =
    item.head === "" ? 0 : isWorkStage(item.stage) ? gates.indexOf(WORK[item.stage].gate) : gates.length - 1;
  const sent = events.flatMap(returnIn);
  return gates.map((gate, index) => {
    const roles = sent.filter(({ from }) => from === gate).map(({ to }) => to);
    return {
      gate,
      name: GATES[gate],
      aspect: index === at ? aspectNow(item) : index < at ? "open" : "ahead",
      returns: [...new Set(roles)].map((to) => ({ to, times: roles.filter((role) => role === to).length })),
    };
  });
}

function aspectNow({ state }: Item): Signal["aspect"] {
  if (state.is === "closed") return state.outcome === "delivered" ? "open" : "closed";
  return state.is === "escalated" ? "closed" : state.is;
}

function returnIn(event: ItemEvent): { from: Gate; to: string }[] {
  if (event.type === "ci.judged" && !event.verdict.open) return [{ from: "QG-6", to: "developer" }];
  if (event.type !== "gate.judged") return [];
  const { ruling, stage } = event;
  const to =
    ruling.is === "returned"
      ? ruling.to
      : ruling.is === "conflict" || ruling.is === "critical"
        ? "development"
        : undefined;
  return to ? [{ from: WORK[stage].gate, to: WORK[to].role }] : [];
}

interface Spending {
  readonly stage: WorkStage;
  readonly runs: number;
  readonly seconds: number;
  readonly costUsd: number;
}

/** The agents' time and cost, for each stage that has had one. */
export function spendingOf(events: readonly ItemEvent[]): Spending[] {
  const ended = events.filter((event) => event.type === "agent.ended");
  return WORK_STAGES.flatMap((stage) => {
    const runs = ended.filter((event) => event.stage === stage);
    const sum = (key: "seconds" | "costUsd") => runs.reduce((total, run) => total + run[key], 0);
    return runs.length > 0
      ? { stage, runs: runs.length, seconds: sum("seconds"), costUsd: sum("costUsd") }
      : [];
  });
}
