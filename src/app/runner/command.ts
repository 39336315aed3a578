import { stripVTControlCharacters } from "node:util";
import type { AgentEvent } from "../../core/agent.ts";
import type { CommandRun } from "../../core/command-run.ts";
import { counted } from "../../core/render.ts";
import { abridged } from "../../core/text.ts";
import type { Environment } from "../../system/environment.ts";
import { supervise } from "../../system/process.ts";

const OUTPUT_KEPT = 16_000;

interface Surroundings {
  readonly cwd: string;
  readonly env: Environment;
  /** The words that go before the shell's own. */
  readonly wrap: readonly string[];
  readonly minutes: number;
  readonly signal: AbortSignal;
  onEvent(event: AgentEvent): void;
}

/** Runs a shell line within its time limit, and keeps both ends of what it prints. */
export async function runLine(
  key: CommandRun["key"],
  line: string,
  { cwd, env, wrap, minutes, signal, onEvent }: Surroundings,
): Promise<CommandRun> {
  const late = new AbortController();
  const clock = setTimeout(() => late.abort(), minutes * 60_000);
  let output = "";
  onEvent({ type: "tool", tool: "$", target: line });

  const code = await supervise([...wrap, "/bin/sh", "-c", line], {
    cwd,
    env,
    signal: AbortSignal.any([signal, late.signal]),
    onLine(text) {
      output += `${stripVTControlCharacters(text)}\n`;
      if (output.length > 100 * OUTPUT_KEPT)
        output = output.slice(0, OUTPUT_KEPT) + output.slice(-OUTPUT_KEPT);
    },
  }).finally(() => clearTimeout(clock));

  const failure = late.signal.aborted ? `ran past ${counted(minutes, "minute")}` : failureOf(code);
  onEvent({ type: "output", text: output, failed: failure !== undefined });
  return { key, line, failure, output: abridged(output, OUTPUT_KEPT) };
}

function failureOf(code: number | null): string | undefined {
  if (code === null) return "was killed";
  return code === 0 ? undefined : `exited ${code}`;
}
