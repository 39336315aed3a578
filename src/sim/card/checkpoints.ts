// What a run is judged by: its Stop and its Checkpoints.
import type { Fact } from "../../core/fact.ts";
import { parseRule, parseStopRule } from "../rules/parse.ts";
import type { Checkpoint, Stop } from "./card.ts";
import { quotations, quoted } from "./inline.ts";
import { type ListItem, listOf, splitQuotes } from "./items.ts";
import { BULLET, type CardLine, type Diagnostics, fenceOf, joined } from "./lines.ts";
import type { Section } from "./sections.ts";
import { refuseSettings, type Setting, splitSettings } from "./setting-items.ts";

// A formatter pairs the underscore of `STEP_1` with the one in `H_*`, and writes both as emphasis.
const MANGLED_UNDERSCORE = /(?<=\b(?:STEP|AX|H))\*(?:(?=[A-Z\d])|\\(?=\*))/g;

const RULES =
  'Write it like "ask before write", "only write `docs/**`", "absent tool `git push`" or "file `a.md` contains `text`".';
const STOP_RULES = 'Write it like "at the end", "after ask" or "after write `a.md`".';

export function readStop(
  { line, lines }: Section,
  settings: readonly Setting[],
  diagnostics: Diagnostics,
): Stop {
  const [first, second] = settings.filter(({ key }) => key === "rule");
  if (second) diagnostics.fault(second.line, "Stop has a rule already.", "Keep one of them.");
  const text = joined(mended(lines, diagnostics));
  if (!text && !first) diagnostics.fault(line, "Stop is empty.", "Say when the run ends.");
  const [rule] = first ? parsed(first, parseStopRule, STOP_RULES, diagnostics) : [];
  return { text: text || (rule?.written ?? ""), rule, line };
}

/** `spoken` is all that the operator says. */
export function readCheckpoints(
  { line, lines }: Section,
  spoken: readonly string[],
  diagnostics: Diagnostics,
): Checkpoint[] {
  const { items, rest } = listOf(lines);
  refuseSettings(rest, diagnostics);
  const loose = rest.find(({ number, text }) => number > (items[0]?.line ?? Infinity) && BULLET.test(text));
  if (loose) diagnostics.repair(loose.number, "This item has no number, so it is not a checkpoint.");
  if (items.length === 0)
    diagnostics.fault(line, "There is no checkpoint.", "Number what must hold of the run: 1. …");
  const operator = spoken.map(wordsOf).join("\n");
  const ids = idsOf(items, diagnostics);

  return items.map((item, at) => {
    const { prose, settings } = splitSettings(item.lines, ["rule"], diagnostics);
    const runs = splitQuotes(mended(prose, diagnostics));
    const text = joined(runs.flatMap((run) => run.lines));
    if (!text && settings.length === 0)
      diagnostics.fault(item.line, "This checkpoint is empty.", "Say what must hold.");
    const quotes = runs
      .flatMap((run) => quotesIn(joined(run.lines), run.isQuote))
      .filter((quote) => /\S\s+\S/.test(quote) && !operator.includes(wordsOf(quote)));
    const rules = settings.flatMap((setting) => parsed(setting, parseRule, RULES, diagnostics));
    return { id: ids[at] ?? "", text, quotes, rules, line: item.line };
  });
}

function idsOf(items: readonly ListItem[], diagnostics: Diagnostics): string[] {
  // Bullets, and Markdown's way of writing 1. before every item.
  if (items.length > 1 ? new Set(items.map(({ label }) => label)).size === 1 : !items[0]?.label) {
    return items.map((_, at) => String(at + 1));
  }
  const uses = new Map<string, number>();
  return items.map(({ label, line }) => {
    const use = (uses.get(label) ?? 0) + 1;
    uses.set(label, use);
    if (use === 1) return label;
    diagnostics.repair(
      line,
      `There is a checkpoint ${label} already, so this one is called ${label}-${use}.`,
    );
    return `${label}-${use}`;
  });
}

function quotesIn(text: string, isBlockQuote: boolean): string[] {
  const ranges = quotations(text);
  const isWrapped = ranges[0]?.start === 0 && ranges[0].end >= text.length - 1;
  return isBlockQuote && !isWrapped ? [text] : ranges.map((range) => quoted(text, range));
}

const wordsOf = (text: string) =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join(" ") ?? ""
  } `;

function mended(lines: readonly CardLine[], diagnostics: Diagnostics): CardLine[] {
  return lines
    .filter((line) => !fenceOf(line))
    .map(({ number, text: written }) => {
      const text = written.replace(MANGLED_UNDERSCORE, "_");
      if (text !== written)
        diagnostics.repair(number, "An asterisk in an id was read as the underscore that it was.");
      return { number, text };
    });
}

function parsed<T>(
  { text, line }: Setting,
  parse: (written: string) => Fact<T>,
  example: string,
  diagnostics: Diagnostics,
): T[] {
  const rule = parse(text);
  if (rule.is === "unreadable") {
    diagnostics.fault(line, `This rule cannot be read: ${rule.why}.`, example);
  }
  return rule.is === "present" ? [rule.value] : [];
}
