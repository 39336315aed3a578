import { type AgentRun, type AgentRunOptions, createAgent, runAgent } from "../../agents/run.ts";
import type { AgentSettings } from "../../config/roles.ts";
import type { Assignment } from "../../core/agent.ts";
import type { Variables } from "../../sandbox/variables.ts";
import { confine } from "./confine.ts";
import type { Workplace } from "./reach.ts";
import { confines, type Sandbox } from "./sandbox.ts";

export interface AgentJob extends Omit<AgentRunOptions, "supervise"> {
  readonly settings: AgentSettings;
  readonly assignment: Assignment;
  readonly variables: Variables;
  /** Further paths that the owner has named for it. */
  readonly named?: readonly string[];
}

export async function runConfinedAgent(
  sandbox: Sandbox,
  workplace: Workplace,
  { settings, assignment, variables, named = [], ...options }: AgentJob,
): Promise<AgentRun> {
  const command = [...(settings.command ?? []), ...named];
  const { supervise, explain } = confine(sandbox, workplace, {
    purpose: "agent",
    command,
    agent: settings,
    variables,
  });
  const temporary = sandbox.mechanism.is === "bubblewrap" ? "/tmp" : `${workplace.scratch}/tmp`;
  const run = await runAgent(
    createAgent(settings),
    { ...assignment, ...(confines(sandbox) && { sandbox: { temporary } }) },
    { ...options, supervise },
  );
  const { ending } = run;
  if (ending.is !== "failed") return run;
  return { ...run, ending: { ...ending, why: `${ending.why}\n${explain(ending.why)}`.trim() } };
}
