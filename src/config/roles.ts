import type { Limits } from "../core/agent.ts";
import { STAGES } from "../pipeline/stages/stages.ts";
import { type AGENT_KINDS, PIPELINE_LIMITS, SIM_LIMITS, SIM_MODELS } from "./agent-defaults.ts";
import type { PipelineConfig, SimConfig } from "./schema.ts";

export interface AgentSettings {
  readonly kind: (typeof AGENT_KINDS)[number];
  readonly command: readonly string[] | undefined;
  readonly model: string | undefined;
  readonly tools: readonly string[] | undefined;
  readonly passEnv: readonly string[] | undefined;
  readonly limits: Limits;
}

export function agentSettings(
  { agent, roles }: PipelineConfig,
  role: keyof PipelineConfig["roles"],
): AgentSettings {
  const own = roles[role] ?? {};
  const sharedKind = agent.kind ?? "claude";
  const kind = own.kind ?? sharedKind;
  // One CLI's program, model and tool names mean nothing to another.
  const shared = kind === sharedKind ? agent : {};
  return {
    kind,
    command: own.command ?? shared.command,
    model: own.model ?? shared.model,
    tools: own.tools ?? shared.tools,
    passEnv: own.passEnv ?? shared.passEnv,
    limits: limitsFrom(PIPELINE_LIMITS, own.limits, agent.limits),
  };
}

export function agentsOf(config: PipelineConfig): (AgentSettings & { readonly role: string })[] {
  return Object.values(STAGES).map(({ role }) => ({ role, ...agentSettings(config, role) }));
}

export function simAgentSettings(sim: SimConfig, role: keyof typeof SIM_MODELS): AgentSettings {
  const { kind = "claude", command, model, tools, passEnv, limits } = sim[role] ?? {};
  return {
    kind,
    command,
    model: model ?? (kind === "claude" || kind === "gemini" ? SIM_MODELS[role][kind] : undefined),
    tools,
    passEnv,
    limits: limitsFrom(SIM_LIMITS, limits),
  };
}

function limitsFrom(usual: Limits, ...given: PipelineConfig["agent"]["limits"][]): Limits {
  const limit = (name: keyof Limits) => given.find((each) => each?.[name])?.[name] ?? usual[name];
  return {
    minutes: limit("minutes"),
    silentMinutes: limit("silentMinutes"),
    turns: limit("turns"),
    costUsd: limit("costUsd"),
    tokens: limit("tokens"),
  };
}
