import type { Limits } from "../core/agent.ts";

export const AGENT_KINDS = ["claude", "codex", "gemini", "opencode", "command"] as const;

// The tokens come to the cost at $5 a million for a role's strong model, and at $2 for the simulator's cheaper one.
export const PIPELINE_LIMITS: Limits = {
  minutes: 60,
  silentMinutes: 15,
  turns: 200,
  costUsd: 25,
  tokens: 5_000_000,
};
export const SIM_LIMITS: Limits = {
  minutes: 20,
  silentMinutes: 5,
  turns: 100,
  costUsd: 2,
  tokens: 1_000_000,
};

/**
 * Instructions that a cheap model can follow are clear enough for any. Judging takes a strong one.
 * These are aliases that each CLI keeps current. Codex and opencode have none.
 */
export const SIM_MODELS = {
  executor: { claude: "haiku", gemini: "flash" },
  verifier: { claude: "opus", gemini: "pro" },
} as const;
