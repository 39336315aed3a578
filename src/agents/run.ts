import type { AgentSettings } from "../config/roles.ts";
import type { Agent, AgentEvent, Assignment, Ending, Reply } from "../core/agent.ts";
import { counted, tokenCount } from "../core/render.ts";
import { MARGIN, mask } from "../system/masking.ts";
import type { Supervisor } from "../system/process.ts";
import { claudeAgent } from "./claude/driver.ts";
import { codexAgent } from "./codex/driver.ts";
import { commandAgent } from "./command/driver.ts";
import { geminiAgent } from "./gemini/driver.ts";
import { opencodeAgent } from "./opencode/driver.ts";
import { addSchemaLines } from "./opencode/schema-line.ts";

const DRIVERS: Record<AgentSettings["kind"], (settings: AgentSettings) => Agent> = {
  claude: claudeAgent,
  codex: codexAgent,
  gemini: geminiAgent,
  opencode: opencodeAgent,
  command: commandAgent,
};

/** Throws a Problem when the settings cannot work. */
export function createAgent(settings: AgentSettings): Agent {
  return DRIVERS[settings.kind](settings);
}

/** Makes beforehand the edits that the CLI would make by itself, so that they are not taken for the agent's. */
export function prepareFolder({ kind }: AgentSettings, folder: string): void {
  if (kind === "opencode") addSchemaLines(folder);
}

export interface AgentRunOptions {
  readonly supervise: Supervisor;
  readonly signal: AbortSignal;
  onEvent(event: AgentEvent, reply: (reply: Reply) => void): void;
  /** Each line of stdout, as it came. */
  onRaw?(line: string): void;
}

export interface AgentRun {
  readonly ending: Ending;
  readonly costUsd: number;
  /** Those that `costUsd` does not cover. */
  readonly tokens: number;
  /** The tools that it was refused. */
  readonly denied: readonly string[];
}

const STDERR_KEPT = 4000;

/** Enforces the agent's limits from outside, whatever its CLI was told and whatever it reports. */
export async function runAgent(
  agent: Agent,
  assignment: Assignment,
  options: AgentRunOptions,
): Promise<AgentRun> {
  const { limits } = assignment;
  const launch = agent(assignment);
  const overrun = new AbortController();
  const stopAfter = (minutes: number, why: string) => setTimeout(() => overrun.abort(why), minutes * 60_000);
  const clock = stopAfter(
    limits.minutes,
    `It ran past its time limit of ${counted(limits.minutes, "minute")}.`,
  );
  const silence = stopAfter(
    limits.silentMinutes,
    `It was silent for ${counted(limits.silentMinutes, "minute")}.`,
  );

  const denied = new Set<string>();
  let [turns, costUsd, tokens, stderr] = [0, 0, 0, ""];
  let reply: (reply: Reply) => void = () => {};
  function observe(event: AgentEvent): void {
    if (event.type === "turn") turns += 1;
    if (event.type === "cost") costUsd = Math.max(costUsd, event.usd);
    if (event.type === "tokens") tokens = Math.max(tokens, event.total);
    if (event.type === "denied") denied.add(event.tool);
    if (turns > limits.turns) overrun.abort(`It went past its limit of ${counted(limits.turns, "turn")}.`);
    if (costUsd > limits.costUsd)
      overrun.abort(`It spent $${costUsd.toPrecision(3)}, past its budget of $${limits.costUsd}.`);
    if (tokens > limits.tokens) overrun.abort(`It went past its limit of ${tokenCount(limits.tokens)}.`);
    options.onEvent(event, reply);
  }

  try {
    const code = await options.supervise(launch.argv, {
      stdin: launch.stdin,
      stopSignal: launch.stopSignal,
      signal: AbortSignal.any([options.signal, overrun.signal]),
      onStart(stdin) {
        if (launch.connect) reply = launch.connect(stdin, observe);
        else stdin.end();
      },
      onLine(text, stream) {
        silence.refresh();
        if (stream === "stdout") options.onRaw?.(text);
        if (stream === "stderr") stderr = `${stderr}${text}\n`.slice(-STDERR_KEPT - 2 * MARGIN);
        for (const event of stream === "stdout" ? launch.read(text) : [{ type: "notice", text } as const])
          observe(event);
      },
    });
    // Asked for even when it will not count, as this is where a driver tidies up.
    const own = launch.ending({ code, stderr: mask(stderr).slice(-STDERR_KEPT) });
    const ending: Ending = overrun.signal.aborted ? { is: "failed", why: overrun.signal.reason } : own;
    return { ending, costUsd, tokens, denied: [...denied] };
  } finally {
    clearTimeout(clock);
    clearTimeout(silence);
  }
}
