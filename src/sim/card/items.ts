import { BULLET, type CardLine, codeLines, HEADING, indentOf, isBlank, NUMBER, QUOTE_MARK } from "./lines.ts";
import { isRuleItem } from "./setting-items.ts";

export interface ListItem {
  /** As written, such as `20b`. Empty for a bullet. */
  readonly label: string;
  readonly line: number;
  /** Without the label. */
  readonly lines: CardLine[];
}

// `2.It`, `(2)`, `2:` and `2 -`. With the groups of NUMBER.
const NEAR_NUMBER = /^(\s*)(?:\*\*)?[(#№]?(\d{1,4})()(?:[.)](?![\d.,])|:(?!\d)| [.)–—-](?= ))(?:\*\*)?\s*/;
const DIVIDER = /^(\*\*[^*]+\*\*:?|-{3,}|\*{3,}|_{3,})\s*$/;

/** The numbered items, or the bullets where nothing is numbered. `rest` is what lies above them or a heading's. */
export function listOf(lines: readonly CardLine[]): { items: ListItem[]; rest: CardLine[] } {
  const code = codeLines(lines);
  const firstWith = (marker: RegExp) => lines.find((line) => !code.has(line) && marker.test(line.text));
  const marker = firstWith(NUMBER) ? NUMBER : BULLET;
  const margin = indentOf(firstWith(marker)?.text ?? "");
  const items: ListItem[] = [];
  const rest: CardLine[] = [];
  let into = rest;

  for (const [at, line] of lines.entries()) {
    const item = code.has(line) ? undefined : itemAt(line, marker, margin, items.at(-1));
    const divides = HEADING.test(line.text) || (DIVIDER.test(line.text) && isBlank(lines[at - 1]));
    if (divides && !code.has(line)) into = rest;
    if (item) items.push(item);
    else into.push(line);
    into = item?.lines ?? into;
  }
  return { items, rest };
}

function itemAt(
  line: CardLine,
  marker: RegExp,
  margin: number,
  previous: ListItem | undefined,
): ListItem | undefined {
  const near = marker === NUMBER ? NEAR_NUMBER.exec(line.text) : null;
  const isNext = Number(near?.[2]) === Number.parseInt(previous?.label ?? "0", 10) + 1;
  const [opening, , number = "", letter = ""] = marker.exec(line.text) ?? (isNext ? near : null) ?? [];
  const text = line.text.slice(opening?.length);
  // Markdown takes `3a.` for more text of item 3, so a formatter indents it.
  const isSibling = letter !== "" && Number.parseInt(previous?.label ?? "", 10) === Number(number);
  const isOuter = indentOf(line.text) < margin + (marker === NUMBER ? 3 : 2);
  if (!opening || !(isSibling || isOuter) || (marker === BULLET && isRuleItem(line.text))) return undefined;
  return { label: number + letter, line: line.number, lines: [{ ...line, text }] };
}

/** Runs of lines, each a block quote without its marks or what lies between two. */
export function splitQuotes(lines: readonly CardLine[]): { isQuote: boolean; lines: CardLine[] }[] {
  const runs: { isQuote: boolean; lines: CardLine[] }[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    const startsBlock =
      isBlank(line) || [BULLET, NUMBER, HEADING, /^\s*```/].some((one) => one.test(line.text));
    const isQuote = QUOTE_MARK.test(line.text) || (last?.isQuote === true && !startsBlock);
    const bare = { ...line, text: line.text.replace(QUOTE_MARK, "") };
    if (last?.isQuote === isQuote) last.lines.push(bare);
    else runs.push({ isQuote, lines: [bare] });
  }
  return runs;
}
