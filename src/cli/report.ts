import { renderFindings, renderJson } from "../core/render.ts";
import type { Verdict } from "../core/verdict.ts";
import { inertJson, inertText } from "./actions.ts";
import { type OutputOptions, paintFor, print } from "./terminal.ts";

const EXIT = { open: 0, closed: 1, wrong: 2, waiting: 3, interrupted: 130 } as const;

/** How every command ends. */
export interface Report {
  readonly verdict: Verdict;
  readonly data?: object;
  /** By default, whether the verdict is open. */
  readonly exit?: keyof typeof EXIT;
  /** For people only, above and below the findings. */
  readonly before?: string;
  readonly after?: string;
  /** For a command that lays its findings out itself: all that people are shown. */
  readonly text?: string;
  /** For another program: written as they are, in place of all else. */
  readonly bytes?: Buffer;
}

export function finish(
  gate: string,
  { verdict, data = {}, exit, before, after, text, bytes }: Report,
  { json }: OutputOptions,
): void {
  const stream = exit === "wrong" ? process.stderr : process.stdout;
  const shown =
    text ?? [before, renderFindings(verdict.findings, paintFor(stream)), after].filter(Boolean).join("\n\n");
  if (json) print(inertJson(renderJson(gate, verdict, data)));
  else stream.write(bytes ?? `${inertText(shown)}\n`);
  process.exitCode = EXIT[exit ?? (verdict.open ? "open" : "closed")];
}
