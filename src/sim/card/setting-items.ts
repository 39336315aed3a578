// Finds the `- rule:`, `- mount:` and `- commit:` items. One that is spelled another way counts if its value can be
// read, since "- Rules: the agent follows them" is prose.
import { isSlipOf } from "../../core/nearest.ts";
import { withPlainSpaces } from "../../core/text.ts";
import { beginsLikeRule, parseRule, parseStopRule } from "../rules/parse.ts";
import { maskSpans, replaceSpans, spansOf } from "./inline.ts";
import {
  BULLET,
  type CardLine,
  codeLines,
  type Diagnostics,
  HEADING,
  indentOf,
  isBlank,
  joined,
  NUMBER,
  QUOTE_MARK,
} from "./lines.ts";

const PLACES = { rule: "under a checkpoint or Stop", mount: "in Fixture", commit: "in Fixture or Stop" };

type Key = keyof typeof PLACES;

export interface Setting {
  readonly key: Key;
  readonly text: string;
  readonly line: number;
}

const KEYS = Object.keys(PLACES) as Key[];
const RUSSIAN = { rule: /^правил[оа]$/, mount: /^монтировать$/, commit: /^коммиты?$/ };
const EXACT = /^\s*[*+•−\p{Pd}]\s+(?:\*\*)?(?:rule|mount|commit)(?:\*\*)? ?:(?:\*\*)?/iu;
const MARKER = /^\s*(?:\\?[+•·◦‣▪●−\p{Pd}]+\s*|\*\s+|\d+[.)]\s+)(?:\[.\] )?/u;
const KEY =
  /^[*_`]{0,3}(\p{L}+)(?: ?#?\d+)?[*_`]{0,3}?(?: ?([:：])[*_`]{0,3}(?=\s|$)|( ?[:：])| ?[;=–—-] | )/u;
const WITHIN_LINE = /(?:[.;!?] | [–—-] |\()[*_]*rules?[*_]*:[*_]* /i;

/** A line that may open a setting, with those that go on from it. */
interface Run {
  readonly first: CardLine;
  readonly lines: CardLine[];
  readonly opening: Opening | undefined;
}

interface Opening {
  readonly key: Key;
  /** What follows the key on its line. */
  readonly rest: string;
  /** `item` has some bullet and a colon, and `faint` only one of those. A `sentence` is an item with a capital letter. */
  readonly form: "exact" | "item" | "sentence" | "faint";
}

function openingOf(written: string): Opening | undefined {
  const line = withPlainSpaces(written);
  const [exact] = EXACT.exec(line) ?? [];
  const [marker = ""] = MARKER.exec(line) ?? [];
  const text = line.slice(marker.length).trimStart();
  const [label = "", word = "", colon, tightColon] = KEY.exec(text) ?? [];
  const key = KEYS.find((one) => isWordFor(one, word.toLowerCase()));
  const hasColon = (colon ?? tightColon) !== undefined;
  if (!key || !(marker || hasColon)) return undefined;
  if (exact) return { key, rest: line.slice(exact.length), form: "exact" };
  const item = word === word.toLowerCase() ? "item" : "sentence";
  return { key, rest: text.slice(label.length), form: marker && hasColon ? item : "faint" };
}

const isWordFor = (key: Key, word: string) =>
  RUSSIAN[key].test(word) || (isSlipOf(key, word) && !/^(role|count|amount)$/.test(word));

/** One value, or two with `joiner` between them. None when the text is anything else. */
export function valuesOf(text: string, joiner: string): string[] {
  const shape = replaceSpans(text, () => "`").toLowerCase();
  return ["`", `\` ${joiner} \``].includes(shape.replace(/[.;]$/, "")) ? spansOf(text) : [];
}

function canBeRead(key: Key, text: string): boolean {
  if (key === "rule") return [parseRule, parseStopRule].some((parse) => parse(text).is === "present");
  return valuesOf(text, key === "mount" ? "at" : "in step").length > 0;
}

const seemsMeant = (key: Key, text: string) => (key === "rule" ? beginsLikeRule(text) : text.startsWith("`"));

export function isRuleItem(line: string): boolean {
  const { key, rest = "", form } = openingOf(line) ?? {};
  return key === "rule" && (form === "exact" || canBeRead(key, rest.trim()));
}

function runsOf(lines: readonly CardLine[], code: ReadonlySet<CardLine>): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    const opening = code.has(line) ? undefined : openingOf(line.text);
    const last = runs.at(-1);
    const isApart = (one: CardLine) => isBlank(one) || code.has(one);
    const starts =
      opening || isApart(line) || [BULLET, NUMBER, HEADING, QUOTE_MARK].some((mark) => mark.test(line.text));
    if (last && !starts && !isApart(last.first)) last.lines.push(line);
    else runs.push({ first: line, lines: [line], opening });
  }
  return runs;
}

const textOf = ({ first, lines }: Run, rest: string) => joined([{ ...first, text: rest }, ...lines.slice(1)]);

/** The bullets below a key with no value, such as `- rules:`, and the blank lines between them. */
function listBelow(runs: readonly Run[], at: number, margin: number): Run[] {
  const list: Run[] = [];
  for (let run = runs[at + 1]; run && !run.opening; run = runs[at + 1 + list.length]) {
    const { first } = run;
    if (!isBlank(first) && !(BULLET.test(first.text) && indentOf(first.text) >= margin)) break;
    list.push(run);
  }
  return list;
}

/** An opening's own value, or else those of the `items` below it. */
function valuesAt(runs: readonly Run[], at: number, run: Run, { key, rest }: Opening) {
  const { number: line, text: written } = run.first;
  const text = textOf(run, rest);
  const list = text ? [] : listBelow(runs, at, indentOf(written) + Number(MARKER.test(written)));
  const items = list.filter(({ first }) => !isBlank(first));
  const listed = items.map(({ first, lines }) => ({
    key,
    line: first.number,
    text: joined(lines).replace(BULLET, ""),
  }));
  return { items, values: items.length > 0 ? listed : [{ key, line, text }] };
}

/** Takes the settings out of the prose. One whose key is not `allowed` here is a fault. */
export function splitSettings(lines: readonly CardLine[], allowed: readonly Key[], diagnostics: Diagnostics) {
  const code = codeLines(lines);
  const runs = runsOf(lines, code);
  const taken = new Set<Run>();
  const settings: Setting[] = [];
  for (const [at, run] of runs.entries()) {
    const { first, opening } = run;
    if (!opening) {
      if (allowed.includes("rule") && !code.has(first)) reportRuleWithin(run, diagnostics);
      continue;
    }
    const { key, form } = opening;
    const { items, values } = valuesAt(runs, at, run, opening);
    if (!isSetting(form, values, allowed.includes(key), first.number, diagnostics)) continue;
    for (const one of [run, ...items]) taken.add(one);
    if (allowed.includes(key)) settings.push(...values);
    else diagnostics.fault(first.number, `A \`${key}:\` item does nothing here.`, `Put it ${PLACES[key]}.`);
  }
  return { prose: runs.flatMap((run) => (taken.has(run) ? [] : run.lines)), settings };
}

/** Reports what it made of a near miss. A setting that cannot be read is then refused, as an exact one is. */
function isSetting(
  form: Opening["form"],
  values: readonly Setting[],
  isAllowed: boolean,
  line: number,
  diagnostics: Diagnostics,
): boolean {
  if (form === "exact") return true;
  const readable = values.find(({ key, text }) => canBeRead(key, text));
  const meant = values.find(({ key, text }) => seemsMeant(key, text));
  const { key } = readable ?? meant ?? (form === "item" ? values[0] : undefined) ?? {};
  if (!key) return false;
  const isTaken = isAllowed && (readable !== undefined || (meant !== undefined && form !== "faint"));
  const says = isTaken
    ? `This was read as \`- ${key}:\`.`
    : `This was read as prose. A \`- ${key}:\` item goes ${PLACES[key]}, with its values in backticks.`;
  if (isTaken || readable || isAllowed) diagnostics.repair(line, says);
  return isTaken;
}

export function refuseSettings(lines: readonly CardLine[], diagnostics: Diagnostics): void {
  splitSettings(lines, [], diagnostics);
}

/** "It asks first. Rule: ask before write" may be a rule, or may quote one of the directive's. */
function reportRuleWithin({ first, lines }: Run, diagnostics: Diagnostics): void {
  const text = joined(lines);
  const found = WITHIN_LINE.exec(maskSpans(text));
  if (found && beginsLikeRule(text.slice(found.index + found[0].length)))
    diagnostics.repair(
      first.number,
      "A rule within a line is read as prose. Give it a `- rule:` item of its own.",
    );
}
