import { stripVTControlCharacters } from "node:util";
import type { AgentEvent } from "../../core/agent.ts";
import type { CommandRun } from "../../core/command-run.ts";
import { counted } from "../../core/render.ts";
import { MARGIN, maskedEnds } from "../../system/masking.ts";
import type { Confined } from "./confine.ts";

const OUTPUT_KEPT = 16_000;
const END_LENGTH = 2 * (OUTPUT_KEPT + MARGIN);

interface Surroundings extends Confined {
  readonly minutes: number;
  readonly signal: AbortSignal;
  onEvent(event: AgentEvent): void;
}

/** Runs a shell line within its time limit, and keeps both ends of what it prints, masked. */
export async function runLine(
  key: CommandRun["key"],
  line: string,
  { supervise, explain, minutes, signal, onEvent }: Surroundings,
): Promise<CommandRun> {
  const late = new AbortController();
  const clock = setTimeout(() => late.abort(), minutes * 60_000);
  let printed = "";
  onEvent({ type: "tool", tool: "$", target: line });

  const code = await supervise(["/bin/sh", "-c", line], {
    signal: AbortSignal.any([signal, late.signal]),
    onLine(text) {
      printed += `${stripVTControlCharacters(text)}\n`;
      if (printed.length > 20 * END_LENGTH)
        printed = printed.slice(0, END_LENGTH) + printed.slice(-END_LENGTH);
    },
  }).finally(() => clearTimeout(clock));

  const failure = late.signal.aborted ? `ran past ${counted(minutes, "minute")}` : failureOf(code);
  const output = maskedEnds(printed, OUTPUT_KEPT);
  onEvent({ type: "output", text: output, failed: failure !== undefined });
  const hint = failure && explain(output);
  return { key, line, failure, output, ...(hint && { hint }) };
}

function failureOf(code: number | null): string | undefined {
  if (code === null) return "was killed";
  return code === 0 ? undefined : `exited ${code}`;
}
