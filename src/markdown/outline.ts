import { headings } from "./headings.ts";
import { visibleLines } from "./lines.ts";
import { plain } from "./plain.ts";
import { tables } from "./tables.ts";

/** A line of a document, as plain words. */
export type Line = { readonly number: number; readonly text: string } & (
  | { readonly is: "heading"; readonly depth: number }
  /** `header` is that of the row's table. */
  | { readonly is: "row"; readonly cells: readonly string[]; readonly header: readonly string[] }
  | { readonly is: "task"; readonly ticked: boolean }
  /** A `<details>` block begins, and `text` is its summary; or it ends. */
  | { readonly is: "fold" | "unfold" }
  | { readonly is: "text"; readonly written: string }
);

const TASK_BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[(.)\]\s/;
const SUMMARY_LINES = 8;

/** What each line of a document is, in reading order. Blank lines and the headers of tables are left out. */
export function outline(source: string): Line[] {
  const lines = visibleLines(source);
  const headingAt = new Map(headings(lines).map((heading) => [heading.number, heading]));
  const inTables = tableLines(lines);

  return lines.flatMap((line, index): Line | Line[] => {
    const number = index + 1;
    if (line.trim() === "") return [];
    const inTable = inTables.get(number);
    if (inTable) return inTable;
    if (/<\/?details\b/i.test(line)) return folds(number, lines.slice(index, index + SUMMARY_LINES));
    const heading = headingAt.get(number);
    if (heading) return { is: "heading", number, depth: heading.depth, text: plain(heading.written) };
    const [box, tick = ""] = TASK_BOX.exec(line) ?? [];
    return box
      ? { is: "task", number, ticked: /x/i.test(tick), text: plain(line.slice(box.length)) }
      : { is: "text", number, text: plain(line), written: line };
  });
}

/** By line number. A header and the dashes below it stand for no line. */
function tableLines(lines: readonly string[]): Map<number, Line[]> {
  const found = new Map<number, Line[]>();
  for (const table of tables(lines)) {
    const header = table.header.cells.map(plain);
    found.set(table.header.number, []).set(table.header.number + 1, []);
    for (const { number, cells } of table.rows) {
      const text = plain(lines[number - 1] ?? "");
      found.set(number, [{ is: "row", number, text, cells: cells.map(plain), header }]);
    }
  }
  return found;
}

function folds(number: number, [line = "", ...following]: readonly string[]): Line[] {
  const [own = ""] = [line.replace(/^.*<details/i, ""), ...following].join(" ").split(/<\/?details/i);
  const text = plain(/<summary[^<>]*>(.*?)(<\/summary>|$)/i.exec(own)?.[1] ?? "");
  return Array.from(line.matchAll(/<(\/?)details\b/gi), ([, closes]) => ({
    number,
    text,
    is: closes ? "unfold" : "fold",
  }));
}
