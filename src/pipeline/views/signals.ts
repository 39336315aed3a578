import type { Item } from "../item.ts";
import type { ItemEvent, Spent } from "../machine/events.ts";
import {
  CODE_STAGE,
  type Gate,
  LANDING_GATE,
  STAGES,
  WORK_STAGES,
  type WorkStage,
} from "../stages/stages.ts";
import { progressOf } from "./progress.ts";

/** A gate on an item's route. */
export interface Signal {
  readonly gate: Gate;
  readonly aspect: "open" | "working" | "queued" | "paused" | "waiting" | "closed" | "stopped" | "ahead";
  /** How often it sent the work back, and to which role. */
  readonly returns: readonly { readonly to: string; readonly times: number }[];
}

export function signalsOf(item: Item, events: readonly ItemEvent[], isQueued = false): Signal[] {
  const sent = events.flatMap((event) => returnIn(event) ?? []);
  return progressOf(item).map(({ gate, place }) => {
    const roles = sent.filter(({ from }) => from === gate).map(({ to }) => STAGES[to].role);
    return {
      gate,
      aspect: ({ past: "open", at: aspectNow(item, isQueued), ahead: "ahead" } as const)[place],
      returns: [...new Set(roles)].map((to) => ({ to, times: roles.filter((role) => role === to).length })),
    };
  });
}

/** A gate is not called closed for what it never judged: a crash, a usage limit or a cancel. */
function aspectNow({ state }: Item, isQueued: boolean): Signal["aspect"] {
  if (state.is === "working") return isQueued ? "queued" : "working";
  if (state.is === "closed") return state.outcome === "cancelled" ? "stopped" : "closed";
  if (state.is !== "escalated" || state.escalation.cause === "agent-error") return "waiting";
  return state.escalation.until ? "paused" : "closed";
}

function returnIn(event: ItemEvent): { from: Gate; to: WorkStage } | undefined {
  const fromLanding = { from: LANDING_GATE, to: CODE_STAGE } as const;
  if (event.type === "ci.judged") return event.verdict.open ? undefined : fromLanding;
  if (event.type === "landing.judged") return "onto" in event.ruling ? fromLanding : undefined;
  if (event.type !== "gate.judged") return undefined;
  const { ruling, stage } = event;
  if (ruling.is === "critical") return { from: STAGES[stage].gate, to: CODE_STAGE };
  return ruling.is === "returned" ? { from: STAGES[stage].gate, to: ruling.to } : undefined;
}

interface Spending {
  readonly stage: WorkStage;
  readonly runs: number;
  readonly seconds: number;
  readonly costUsd: number;
}

/** The agents' time and cost, for each stage that has had one. Runs that were cut short count too. */
export function spendingOf(events: readonly ItemEvent[]): Spending[] {
  const ended = events.flatMap((event): (Spent & { stage: WorkStage })[] => {
    if (event.type === "agent.ended") return [event];
    return event.type === "task.stopped" && event.task.kind === "agent" ? [{ ...event, ...event.task }] : [];
  });
  return WORK_STAGES.flatMap((stage) => {
    const runs = ended.filter((event) => event.stage === stage);
    const sum = (key: "seconds" | "costUsd") => runs.reduce((total, run) => total + run[key], 0);
    return runs.length > 0
      ? { stage, runs: runs.length, seconds: sum("seconds"), costUsd: sum("costUsd") }
      : [];
  });
}
