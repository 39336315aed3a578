// A card is often read after a formatter has broken its nested fences. markdown/ would take the damage at its word,
// and mending it takes each fence's length, indent and neighbours. So a card's lines are scanned here.
import { oneLine, withPlainLines } from "../../core/text.ts";

export interface CardLine {
  readonly number: number;
  readonly text: string;
}

/** Where the parts of the reader say what they met, so that one refusal lists every fault. */
export interface Diagnostics {
  fault(line: number, says: string, fix: string): void;
  repair(line: number, says: string): void;
}

export interface Fence {
  readonly indent: number;
  readonly marks: string;
  /** All that follows the marks. */
  readonly info: string;
  /** In lower case, and empty for a bare fence. */
  readonly language: string;
}

export const BULLET = /^\s*[-*+•]\s+/;
export const NUMBER = /^(\s*)(?:\*\*)?(\d{1,4})(\p{L}?)\\?[.)](?:\*\*)?(?:\s+|$)/u;
export const HEADING = /^ {0,3}#{1,6}\s/;
export const QUOTE_MARK = /^\s*> ?/;

export function linesOf(text: string): CardLine[] {
  return withPlainLines(text)
    .split("\n")
    .map((line, index) => ({ number: index + 1, text: line }));
}

export const isBlank = (line: CardLine | undefined) => !line?.text.trim();

export const indentOf = (text: string) => text.search(/\S|$/);

export const joined = (lines: readonly CardLine[]) => oneLine(lines.map(({ text }) => text).join(" "));

export function fenceOf({ text }: CardLine): Fence | undefined {
  const [, indent = "", marks, info = ""] = /^(\s*)(`{3,}(?=[^`]*$)|~{3,})(.*)/.exec(text) ?? [];
  if (!marks) return undefined;
  return { indent: indent.length, marks, info, language: /\S+/.exec(info)?.[0].toLowerCase() ?? "" };
}

/** As CommonMark has it. */
export function closes(opener: Fence, fence: Fence): boolean {
  return !fence.language && fence.marks.startsWith(opener.marks) && fence.indent < opener.indent + 4;
}

/**
 * The lines of the code blocks in prose, fences included. A fence that a formatter left behind hides nothing:
 * it is never closed, or is bare with a blank line below it.
 */
export function codeLines(lines: readonly CardLine[]): Set<CardLine> {
  const code = new Set<CardLine>();
  let open: { fence: Fence; at: number } | undefined;
  for (const [at, line] of lines.entries()) {
    const fence = fenceOf(line);
    if (!fence) continue;
    code.add(line);
    if (open && closes(open.fence, fence)) {
      for (const inside of lines.slice(open.at, at)) code.add(inside);
      open = undefined;
    } else if (fence.language || !isBlank(lines[at + 1])) open ??= { fence, at };
  }
  return code;
}
