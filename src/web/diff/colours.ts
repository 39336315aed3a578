// Each line of a hunk as pieces, with their syntax colours and the words that changed.
import { diffWordsWithSpace } from "diff";
import type { RootContent } from "hast";
import { common, createLowlight } from "lowlight";
import { type DiffLine, editedPairs } from "../../core/file-diffs.ts";

export interface Piece {
  readonly text: string;
  /** The class that colours it. */
  readonly scope?: string | undefined;
  readonly isChanged?: boolean;
}

// Both libraries take time that grows faster than a line's length, and an agent wrote the line.
const LONGEST_LINE = 500;
const MOST_WORD_EDITS = 40;

let highlighter: ReturnType<typeof createLowlight> | undefined;

export function piecesOf(path: string, lines: readonly DiffLine[]): Map<DiffLine, readonly Piece[]> {
  const pieces = new Map<DiffLine, readonly Piece[]>();
  const short = lines.filter(({ text }) => text.length <= LONGEST_LINE);
  // Each side is a program of its own. The kept lines end with the colours of the new one.
  for (const [own, other] of [
    ["removed", "added"],
    ["added", "removed"],
  ]) {
    const side = short.filter(({ is }) => is !== other);
    if (!side.some(({ is }) => is === own)) continue;
    const coloured = colour(path, side.map(({ text }) => text).join("\n"));
    for (const [index, line] of side.entries()) pieces.set(line, coloured[index] ?? []);
  }
  for (const pair of editedPairs(lines)) {
    if (!pair.every((line) => pieces.has(line))) continue;
    for (const [line, ranges] of changedWords(...pair))
      pieces.set(line, marked(pieces.get(line) ?? [], ranges));
  }
  return pieces;
}

function colour(path: string, text: string): Piece[][] {
  highlighter ??= createLowlight(common);
  const language = path.toLowerCase().split(/[./]/).at(-1) ?? "";
  const whole: Piece[] = highlighter.registered(language)
    ? highlighter.highlight(language, text).children.flatMap((node) => piecesIn(node))
    : [{ text }];
  const lines: Piece[][] = [[]];
  for (const { text, scope } of whole) {
    const [first = "", ...further] = text.split("\n");
    lines.at(-1)?.push({ text: first, scope });
    for (const each of further) lines.push([{ text: each, scope }]);
  }
  return lines.map((pieces) => pieces.filter(({ text }) => text !== ""));
}

/** The innermost scope counts. */
function piecesIn(node: RootContent, scope?: string): Piece[] {
  if (node.type !== "element") return node.type === "text" ? [{ text: node.value, scope }] : [];
  const own = /^hljs-(\w+)/.exec(String(node.properties.className))?.[1];
  return node.children.flatMap((child) => piecesIn(child, own ?? scope));
}

type Range = readonly [start: number, end: number];

/** None for lines that have little in common, of which nearly all would be marked. */
function changedWords(old: DiffLine, now: DiffLine): Map<DiffLine, Range[]> {
  const parts = diffWordsWithSpace(old.text, now.text, { maxEditLength: MOST_WORD_EDITS }) ?? [];
  const shared = parts
    .flatMap(({ added, removed, value }) => (added || removed ? [] : value.trim()))
    .join("");
  if (3 * shared.length < Math.max(old.text.trim().length, now.text.trim().length)) return new Map();
  function rangesIn(own: "added" | "removed", other: typeof own): Range[] {
    let end = 0;
    return parts
      .filter((part) => !part[other])
      .flatMap((part) => {
        end += part.value.length;
        return part[own] ? [[end - part.value.length, end] as const] : [];
      });
  }
  return new Map([
    [old, rangesIn("removed", "added")],
    [now, rangesIn("added", "removed")],
  ]);
}

function marked(pieces: readonly Piece[], ranges: readonly Range[]): Piece[] {
  let end = 0;
  return pieces.flatMap(({ text, scope }) => {
    const start = end;
    end += text.length;
    const cuts = [start, ...ranges.flat().filter((at) => at > start && at < end), end];
    return cuts.slice(1).map((to, index) => {
      const from = cuts[index] ?? start;
      const isChanged = ranges.some(([first, last]) => first <= from && from < last);
      return { text: text.slice(from - start, to - start), scope, isChanged };
    });
  });
}
