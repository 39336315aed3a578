import { type Budget, spend } from "../budget.ts";

// Patterns are matched by following every position at once. A regular expression would backtrack without end
// on something like `*a*a*a*a*a*a*b`.
type Token =
  | { readonly is: "star" }
  | { readonly is: "one"; readonly accepts: (character: string) => boolean }
  | { readonly is: "group"; readonly operator: string; readonly choices: readonly Token[][] };

const PIECES = /\\.|[?*+@!]\(|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]\\]){0,200}\]|./gs;

export const CLASSES: Readonly<Record<string, string>> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};

export const escapePattern = (text: string): string => text.replace(/[\\*?[\]()|!^-]/g, "\\$&");
export const unescapePattern = (pattern: string): string => pattern.replace(/\\(.)/gs, "$1");
export const hasWildcard = (pattern: string): boolean => /[*?[]|[+@!]\(/.test(pattern.replace(/\\./gs, "_"));

export function regexOrNothing(source: string, flags = ""): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

/** Takes pieces off the end of `pieces`, which is reversed, up to the end of one choice of a group. */
function tokensOf(pieces: string[], inGroup: boolean): Token[] {
  const tokens: Token[] = [];
  while (pieces.length > 0 && !(inGroup && /^[|)]$/.test(pieces.at(-1) ?? ""))) {
    const piece = pieces.pop() ?? "";
    if (/^[?*+@!]\($/.test(piece)) {
      const choices = [tokensOf(pieces, true)];
      while (pieces.pop() === "|") choices.push(tokensOf(pieces, true));
      tokens.push({ is: "group", operator: piece.charAt(0), choices });
    } else tokens.push(piece === "*" ? { is: "star" } : { is: "one", accepts: characterTest(piece) });
  }
  return tokens;
}

function characterTest(piece: string): (character: string) => boolean {
  if (piece === "?") return () => true;
  if (piece.length < 3) return (character) => character === piece.at(-1);
  const members = piece
    .slice(1, -1)
    .replace(/^!/, "^")
    .replace(/^(\^?)\]/, "$1\\]")
    .replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? "");
  const set = regexOrNothing(`[${members}]`);
  return (character) => set?.test(character) ?? false;
}

interface Subject {
  readonly text: string;
  readonly budget: Budget;
}

const positionsFrom = (start: number, { text }: Subject) =>
  Array.from({ length: text.length - start + 1 }, (_, offset) => start + offset);

/** Both `starts` and the result ascend. */
function advance(tokens: readonly Token[], starts: readonly number[], subject: Subject): readonly number[] {
  let positions = starts;
  for (const token of tokens) {
    const [first] = positions;
    if (first === undefined) break;
    if (token.is === "star") positions = positionsFrom(first, subject);
    else if (token.is === "group") positions = advanceGroup(token, positions, subject);
    else {
      const { text } = subject;
      positions = positions
        .filter((at) => at < text.length && token.accepts(text.charAt(at)))
        .map((at) => at + 1);
    }
    spend(subject.budget, (2 + positions.length) / 50);
  }
  return positions;
}

function advanceGroup(group: Token & { is: "group" }, starts: readonly number[], subject: Subject): number[] {
  const once = (start: number) => {
    spend(subject.budget, (8 + subject.text.length) / 40);
    return group.choices.flatMap((choice) => advance(choice, [start], subject));
  };
  const others = (start: number) => {
    const matched = new Set(once(start));
    return positionsFrom(start, subject).filter((end) => !matched.has(end));
  };
  const ends = new Set(starts.flatMap(group.operator === "!" ? others : once));
  if ("*+".includes(group.operator)) for (const end of ends) for (const next of once(end)) ends.add(next);
  if ("*?".includes(group.operator)) for (const start of starts) ends.add(start);
  return [...ends].sort((a, b) => a - b);
}

export interface Pattern {
  /** Every place where a match that begins at `start` can end, in ascending order. */
  ends(text: string, start: number): readonly number[];
  matches(text: string): boolean;
}

export function compilePattern(budget: Budget, pattern: string): Pattern {
  spend(budget, pattern.length / 8);
  const tokens = tokensOf((pattern.match(PIECES) ?? []).reverse(), false);
  const ends = (text: string, start: number) => advance(tokens, [start], { text, budget });
  return { ends, matches: (text) => ends(text, 0).at(-1) === text.length };
}
