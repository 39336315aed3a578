import { SIM_LIMITS } from "../../config/agent-defaults.ts";
import type { AgentSettings } from "../../config/roles.ts";

const TOKENS_PER_DOLLAR = SIM_LIMITS.tokens / SIM_LIMITS.costUsd;

/** What a run takes from the cap of `sim run`, in dollars. Tokens that have no reported cost count too. */
export function chargeFor({
  costUsd,
  tokens,
}: {
  readonly costUsd: number;
  readonly tokens: number;
}): number {
  return costUsd + tokens / TOKENS_PER_DOLLAR;
}

/** The agent's own limits, or lower ones if the budget does not cover them. */
export function within(settings: AgentSettings, budgetUsd: number): AgentSettings {
  const costUsd = Math.min(settings.limits.costUsd, Number(budgetUsd.toPrecision(3)));
  const tokens = Math.min(settings.limits.tokens, Math.round(budgetUsd * TOKENS_PER_DOLLAR));
  return { ...settings, limits: { ...settings.limits, costUsd, tokens } };
}
