import { type Budget, isRunningLow, spend } from "../budget.ts";
import { isKnown } from "../text.ts";
import { CLASSES, regexOrNothing } from "./pattern.ts";

/** Comparisons that the worst case of one search may take, and how many of them make a step. */
const MAX_WORK = 5e7;
const WORK_PER_STEP = 2_000;

/**
 * A POSIX regular expression as a JavaScript one. `flags` are JavaScript's, plus "E" for the extended syntax.
 * Undefined if it cannot be translated, or if searching the lines of `text` with it might take long.
 */
export function posixRegex(budget: Budget, source: string, flags: string, text: string): RegExp | undefined {
  if (!isKnown(source) || source.length > 500 || /\\[^\W\dwWsSbBnt]|\\[`']|\(\?/.test(source))
    return undefined;
  const translated = source.replace(/\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gs, (piece, at: number) =>
    translate(piece, flags.includes("E"), at === 0, at + piece.length === source.length),
  );
  const work = worstCase(translated, text);
  if (work > MAX_WORK || isRunningLow(budget)) return undefined;
  spend(budget, 1 + work / WORK_PER_STEP);
  return regexOrNothing(translated, flags.replace("E", ""));
}

function translate(piece: string, isExtended: boolean, isFirst: boolean, isLast: boolean): string {
  if (piece.length > 2) {
    return piece
      .replace(/\\(?![nt])/g, "\\\\")
      .replace(/^(\[\^?)\]/, "$1\\]")
      .replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? "");
  }
  if (piece === "\\<") return "\\b(?=\\w)";
  if (piece === "\\>") return "\\b(?<=\\w)";
  if (isExtended) return piece;
  if (/^\\?[(){}|+?]$/.test(piece)) return piece.length === 1 ? `\\${piece}` : piece.slice(1);
  return (piece === "^" && !isFirst) || (piece === "$" && !isLast) ? `\\${piece}` : piece;
}

function worstCase(source: string, text: string): number {
  const operators = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, "x");
  if (/\)[*+{]/.test(operators)) return Number.POSITIVE_INFINITY;
  const count = (pattern: RegExp) => operators.match(pattern)?.length ?? 0;
  const [repeats, choices] = [count(/[*+{]/g), 2 ** count(/[?|]/g)];
  // Each repeat divides the line further, so n of them try about length^(n+1) / (n+1)! splits.
  const splits = (length: number) => {
    let ways = length + 1;
    for (let repeat = 1; repeat <= repeats; repeat += 1) ways *= (length + repeat + 1) / (repeat + 1);
    return ways;
  };
  return choices * text.split("\n").reduce((sum, line) => sum + splits(line.length), 0);
}
