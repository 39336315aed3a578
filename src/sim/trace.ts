import { oneLine } from "../core/text.ts";
import type { RecordedLine } from "./result.ts";
import { EVENT_KINDS, type EventKind } from "./rules/rule.ts";

/** How the runner's own notes begin. */
export const NOTES = { commit: "commit:", refused: "refused:" } as const;

type LineKind = Exclude<EventKind, "read">;

/** A typed line of TRACE.md, without its type. A `tool` line takes in the `output:` below it. */
export interface TraceLine {
  readonly number: number;
  readonly kind: LineKind;
  /** For `tool` the command alone, and for `directive` the path alone. */
  readonly text: string;
  readonly exit?: number;
  readonly output?: string;
}

export interface Trace {
  readonly lines: readonly TraceLine[];
  /** The numbers of the lines that are of no type. */
  readonly stray: readonly number[];
  /** How many lines the file has. */
  readonly length: number;
}

// A line break within a command is part of its meaning, and a trace has one line for it.
const BREAK = "⏎";
// A command may print NULs, and a trace that held them would not be read back as text.
const NUL = "␀";
const TYPES = [...EVENT_KINDS.filter((kind) => kind !== "read"), "output"].join("|");
// A line that is taken for prose proves nothing, so a list's marks and bold type must not hide one.
const TYPED = new RegExp(
  `^\\s*(?:(?:[-*+]|\\d+[.)])\\s+)?(?:[TТ]\\d+[a-z]?\\s*\\|\\s*)?(?:\\*\\*)?(${TYPES})(?:\\*\\*)?\\s*:(?:\\*\\*(?=\\s))?(.*)$`,
  "is",
);
const EXIT = /(?:→|->|=>)\s*exit(?:\s*[=:])?\s*(\d+)(?:[\s,;.][^→>]*)?$/i;
const BLANK_OR_FENCE = /^\s*(?:`{3,}\w*\s*)?$/;

/** Takes any text: what is not a typed line is stray. */
export function readTrace(text: string): Trace {
  const all = text.replace(/\n$/, "").split("\n");
  const lines: TraceLine[] = [];
  const stray: number[] = [];
  for (const [index, line] of all.entries()) {
    if (BLANK_OR_FENCE.test(line)) continue;
    const [, type = "", rest = ""] = TYPED.exec(line) ?? [];
    const kind = type.toLowerCase() as LineKind | "output" | "";
    const above = lines.at(-1);
    if (kind === "output" && above?.kind === "tool") {
      lines[lines.length - 1] = {
        ...above,
        output: above.output ? `${above.output} ${rest.trim()}` : rest.trim(),
      };
    } else if (kind === "output" || kind === "") stray.push(index + 1);
    else lines.push({ number: index + 1, kind, ...contentOf(kind, rest.trim()) });
  }
  return { lines, stray, length: all.length };
}

const RUN_TOGETHER =
  /(?:exit=\d+| loaded) +(?:tool|output|write|directive|step|branch|ask|operator|show|note|halt|stop):/;
const FREE_TEXT = /^(?:output|show|note)$/i;

/** TRACE.md is one paragraph to a Markdown formatter, which may wrap it anew. */
export function isRewrapped(text: string): boolean {
  return text
    .split("\n")
    .some((line) => RUN_TOGETHER.test(line) && !FREE_TEXT.test(TYPED.exec(line)?.[1] ?? ""));
}

function contentOf(kind: LineKind, rest: string): Pick<TraceLine, "text" | "exit"> {
  if (kind === "directive") return { text: pathIn(rest.replace(/\sloaded(\s.*)?$/is, "")) };
  if (kind !== "tool") return { text: kind === "write" ? pathIn(rest) : rest };
  const exit = EXIT.exec(rest);
  const text = unquoted(bareCommand(rest.slice(0, exit?.index).trim())).replaceAll(BREAK, "\n");
  return exit ? { text, exit: Number(exit[1]) } : { text };
}

// `Bash(ls)`, `Bash: ls` and `$ ls`, and a command in backticks with a remark after it.
const WRAPPED_COMMAND = /^(?:Bash\((.*)\)|(?:Bash:?|\$)\s(.*)|(`[^`]*`)\s*\([^()]*\))$/s;
const bareCommand = (command: string) => command.replace(WRAPPED_COMMAND, "$1$2$3");

const unquoted = (text: string) => text.trim().replace(/^`([^`]*)`$/, "$1");

/** A Markdown formatter escapes underscores, and turns `__init__.py` into `**init**.py`. */
const pathIn = (text: string) =>
  unquoted(text)
    .replaceAll("\\_", "_")
    .replace(/\*\*(\w+)\*\*(?=[./])/g, "__$1__");

/** A line as the runner makes it, before it has a number. */
export type TraceEntry = Omit<TraceLine, "number"> & Pick<RecordedLine, "source">;

/** The lines of TRACE.md. No text of an agent's can become a line of its own. */
export function writeTrace(entries: readonly TraceEntry[]): RecordedLine[] {
  return entries
    .flatMap((entry) =>
      linesOf(entry).map((text) => ({ text: text.replaceAll("\0", NUL), source: entry.source })),
    )
    .map((line, index) => ({ number: index + 1, ...line }));
}

function linesOf({ kind, text, exit, output }: TraceEntry): string[] {
  if (kind === "directive") return [`directive: ${oneLine(text)} loaded`];
  if (kind !== "tool") return [`${kind}: ${oneLine(text)}`];
  const call = `tool: ${text.trim().replace(/\r\n?|\n/g, BREAK)}${exit === undefined ? "" : ` → exit=${exit}`}`;
  return output?.trim() ? [call, `  output: ${oneLine(output)}`] : [call];
}

export const textOfTrace = (lines: readonly RecordedLine[]): string =>
  lines.map(({ text }) => `${text}\n`).join("");
