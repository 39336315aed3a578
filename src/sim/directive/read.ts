import { unfencedLines } from "../../markdown/lines.ts";
import type { Branch, Directive, StepOrHalt } from "./directive.ts";

// Not markdown/'s patterns: within a directive's tags, headings and rows are indented as Markdown's code is.
const COMMENT = /^[ \t]*<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;
const STEP_TAG = /(?<!`)<Step\s(?:[^<>]{0,500}?\s)?id\s*=\s*["'“]?(\w[\w.-]*)|(?<!`)<\/Step\s*>/g;
const STEP_FILE = /(?:^|\/)steps\/([A-Z\d][A-Z\d_]*)\.(?:xml|md)$/;
const HEADING = /^\s*(#{1,6})\s+(?:[`*]*(STEP_\w+))?/;
const HALT = /\bH(?:_[A-Z\d]+)+\b/g;
const TABLE_ROW = /^\s*\|[\s`*]*(H_\w+)/;
const CASE = /^(\s*)(?:[-*+]|\d+[.)])\s+([`*]*(?:WHEN|DEFAULT)\b.*)/;
const NEW_BLOCK = /^\s*(?:$|```|~~~|#{1,6}\s|<\/|<(?:Step|LogicSwitch)\b)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const ARROW = /-{1,2}>|[→⟶⇒]/;
/** A code span or a remark in brackets, whose arrows do not count, or else an arrow with a space beside it. */
const ARROW_OR_ASIDE = /`[^`]*`|\([^()]*\)|((?<=\s)(?:-{1,2}>|[→⟶⇒])|(?:-{1,2}>|[→⟶⇒])(?=\s|$))/g;

/** Directives look like XML and are not, so this scans for what it knows and passes over the rest. It never fails. */
export function readDirective(path: string, text: string): Directive {
  const live = liveText(text);
  const lines = live.split("\n");
  const boundaries = boundariesIn(path, live);
  return {
    path,
    text,
    steps: boundaries.flatMap(({ id, line }) => (id ? [{ id, line }] : [])),
    halts: haltsIn(lines),
    branches: branchesIn(lines, boundaries),
  };
}

/** The step that a line is part of. */
export function stepAt({ path, text, steps }: Directive, line: number): StepOrHalt | undefined {
  const boundary = boundariesIn(path, liveText(text)).findLast((each) => each.line <= line);
  return steps.find((step) => step.id === boundary?.id && step.line === boundary.line);
}

/** With the lines of these cases left empty. */
export function textWithout({ text }: Directive, cases: readonly Branch[]): string {
  const lines = text.split("\n");
  for (const { line, lastLine } of cases) lines.fill("", line - 1, lastLine);
  return lines.join("\n");
}

/** Parts `WHEN … -> …` at its own arrow. With no arrow, there is no action. */
export function splitCase(text: string): { condition: string; action: string | undefined } {
  const arrows = Array.from(text.matchAll(ARROW_OR_ASIDE)).filter(([, arrow]) => arrow);
  // Where both kinds occur, `→` is prose: "v1 → v2".
  const arrow = arrows.find(([found]) => found.endsWith(">")) ?? arrows[0];
  if (!arrow) return { condition: text.trim(), action: undefined };
  return {
    condition: text.slice(0, arrow.index).trim(),
    action: text.slice(arrow.index + arrow[0].length).trim(),
  };
}

/** Without comments and a formatter's escapes, and with every line in its place. */
function liveText(text: string): string {
  return text
    .replace(COMMENT, (comment) => (comment.endsWith("-->") ? comment.replace(/.+/g, "") : comment))
    .replaceAll("\\_", "_");
}

/** Where a step begins or, with no id, ends. */
interface StepBoundary {
  readonly id: string | undefined;
  readonly line: number;
}

function boundariesIn(path: string, text: string): StepBoundary[] {
  const boundaries = [...taggedSteps(text), ...headedSteps(text)].sort((a, b) => a.line - b.line);
  const id = STEP_FILE.exec(path)?.[1];
  return id && !boundaries.some((boundary) => boundary.id) ? [{ id, line: 1 }] : boundaries;
}

function taggedSteps(text: string): StepBoundary[] {
  let line = 1;
  let counted = 0;
  return Array.from(text.matchAll(STEP_TAG), ({ 1: id, index }) => {
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    return { id, line: id ? line : line + 1 };
  }).filter((boundary, n, all) => boundary.id || (all[n + 1]?.line ?? Infinity) >= boundary.line);
}

function headedSteps(text: string): StepBoundary[] {
  const boundaries: StepBoundary[] = [];
  let stepDepth = 0;
  for (const [index, content] of unfencedLines(text).entries()) {
    const [, hashes, id] = HEADING.exec(content) ?? [];
    if (hashes && (id || hashes.length <= stepDepth)) {
      boundaries.push({ id, line: index + 1 });
      stepDepth = id ? hashes.length : 0;
    }
  }
  return boundaries;
}

/** A halt stands at its row of the table, or else where it is first named. */
function haltsIn(lines: readonly string[]): StepOrHalt[] {
  const named = new Map<string, number>();
  const rows = new Map<string, number>();
  for (const [n, text] of lines.entries()) {
    for (const id of text.match(HALT) ?? []) if (!named.has(id)) named.set(id, n + 1);
    const row = TABLE_ROW.exec(text)?.[1];
    if (row && !rows.has(row)) rows.set(row, n + 1);
  }
  return Array.from(named, ([id, line]) => ({ id, line: rows.get(id) ?? line })).sort(
    (a, b) => a.line - b.line,
  );
}

function branchesIn(lines: readonly string[], boundaries: readonly StepBoundary[]): Branch[] {
  const stepFrom = new Map(boundaries.map(({ id, line }) => [line, id]));
  let step: string | undefined;
  return lines.flatMap((text, n) => {
    const line = n + 1;
    if (stepFrom.has(line)) step = stepFrom.get(line);
    const [, indent = "", start] = CASE.exec(text) ?? [];
    if (!start) return [];

    const parts = wrapped(start, indent.length, lines, n + 1);
    const whole = parts.join(" ").replace(/\s+/g, " ");
    const { condition, action } = splitCase(
      whole.replace(/^([`*]+)(WHEN|DEFAULT)\1/, "$2").replace(/<\/(?:LogicSwitch|Action|Step)>.*/, ""),
    );
    if (action === undefined) return [];
    const isDefault = /^[`*]*DEFAULT/.test(condition);
    return { condition: isDefault ? "DEFAULT" : condition, action, step, line, lastLine: n + parts.length };
  });
}

/** A case runs on over deeper lines, and over any plain line while it still lacks its action. */
function wrapped(start: string, indent: number, lines: readonly string[], from: number): string[] {
  const parts = [start];
  let hasArrow = ARROW.test(start);
  for (let n = from; ; n += 1) {
    const next = lines[n] ?? "";
    if (NEW_BLOCK.test(next) || CASE.test(next)) return parts;
    const lacksAction = !hasArrow || /(?:->|[→⟶⇒])\s*$/.test(parts.at(-1) ?? "");
    if (next.search(/\S/) <= indent && (!lacksAction || LIST_ITEM.test(next))) return parts;
    parts.push(next);
    hasArrow ||= ARROW.test(next);
  }
}
