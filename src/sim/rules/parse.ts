import { posix } from "node:path";
import { type Fact, present, unreadable } from "../../core/fact.ts";
import { isSlipOf, nearest } from "../../core/nearest.ts";
import { leavesFixture } from "../card/paths.ts";
import {
  anyOf,
  EVENT_KINDS,
  type FileClaim,
  type Pattern,
  type Rule,
  type Span,
  type StopRule,
  type TraceClaim,
} from "./rule.ts";

const MAX_RULE_LENGTH = 2000;
const OPENERS = ["first", "last", "present", "absent", "count", "only", "file", ...EVENT_KINDS];

/** The text after `rule:` under a checkpoint. `why` says what was expected, and where. */
export function parseRule(written: string): Fact<Rule> {
  return parse(written, (words): Rule => {
    if (words.take("file")) return { written, about: "file", path: filePath(words), claim: fileClaim(words) };
    return { written, about: "trace", claim: traceClaim(words), span: span(words) };
  });
}

/** The text after `rule:` under Stop. */
export function parseStopRule(written: string): Fact<StopRule> {
  return parse(written, (words) => {
    if (words.expect("after", "at the end") === "at the end")
      return { written, times: 1, event: anyOf("stop"), span: { is: "whole" } };
    const times = words.isNumberNext() ? words.number() : 1;
    if (times === 0) throw new Misread("a run cannot stop after an event that happened 0 times");
    return { written, times, event: pattern(words), span: span(words) };
  });
}

/** Whether a text was probably meant as a rule: it begins with two of a rule's words, or with one and a value. */
export function beginsLikeRule(text: string): boolean {
  const vocabulary = [...OPENERS, "before", "after", "directly"];
  const isKnown = (word: string) =>
    vocabulary.some((one) => (word.length > 3 ? isSlipOf(one, word) : one === word));
  const [first = "", second = ""] = text.toLowerCase().split(/[\s,.;)]+/, 2);
  return (
    /^(at the end|count at)\b/i.test(text) || (isKnown(first) && (isKnown(second) || /^[`\d]/.test(second)))
  );
}

function traceClaim(words: Words): TraceClaim {
  const opener = words.peek(OPENERS);
  if (opener === "first" || opener === "last" || opener === "only") {
    words.take(opener);
    const event = pattern(words);
    if (opener === "only" && event.names.length === 0) throw words.wanted("what is allowed, in backticks");
    return { is: opener, event };
  }
  if (words.take("present")) return { is: "count", least: 1, most: Infinity, event: pattern(words) };
  if (words.take("absent")) return { is: "count", least: 0, most: 0, event: pattern(words) };
  if (words.take("count")) return { is: "count", ...bounds(words), event: pattern(words) };

  const event = pattern(words);
  const is = words.expect("before", "directly after");
  return { is, event, other: pattern(words) };
}

function bounds(words: Words): { least: number; most: number } {
  if (words.take("at most")) return { least: 0, most: words.number() };
  if (words.take("at least")) {
    const least = words.number();
    if (least === 0) throw new Misread('"at least 0" holds of every run');
    return { least, most: Infinity };
  }
  const exactly = words.number();
  return { least: exactly, most: exactly };
}

function filePath(words: Words): string {
  const path = words.value();
  if (leavesFixture(path)) throw new Misread(`${path} is outside the fixture`);
  return posix.normalize(path);
}

function fileClaim(words: Words): FileClaim {
  const is = words.expect("contains", "lacks", "exists", "is missing");
  return is === "contains" || is === "lacks" ? { is, texts: words.values(1) } : { is };
}

function span(words: Words): Span {
  if (words.take("in step")) return { is: "step", step: words.value() };
  if (words.take("after")) return { is: "between", from: pattern(words), to: undefined };
  if (words.take("before")) return { is: "between", from: undefined, to: pattern(words) };
  if (!words.take("between")) return { is: "whole" };
  const from = pattern(words);
  words.expect("and");
  return { is: "between", from, to: pattern(words) };
}

function pattern(words: Words): Pattern {
  let found = anyOf(words.expect(...EVENT_KINDS), ...words.values(0));
  while (found.kind === "tool") {
    if (words.take("with")) found = { ...found, withFlags: [...found.withFlags, ...words.values(1)] };
    else if (words.take("without"))
      found = { ...found, withoutFlags: [...found.withoutFlags, ...words.values(1)] };
    else if (words.take("output")) found = { ...found, output: [...found.output, ...words.values(1)] };
    else if (words.take("exit")) found = { ...found, exit: words.number() };
    else break;
  }
  return found;
}

class Misread extends Error {}

function parse<T>(written: string, read: (words: Words) => T): Fact<T> {
  if (written.length > MAX_RULE_LENGTH) return unreadable(`it is longer than ${MAX_RULE_LENGTH} characters`);
  try {
    const words = wordsOf(written);
    const value = read(words);
    words.end();
    return present(value);
  } catch (error) {
    if (error instanceof Misread) return unreadable(error.message);
    throw error;
  }
}

type Words = ReturnType<typeof wordsOf>;

/** Keywords in any letter case, and values as code spans, which no formatter changes. Commas are for the eye. */
function wordsOf(written: string) {
  const tokens = Array.from(
    written.replace(/\.\s*$/, "").matchAll(/(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)|[^\s,`]+|`/gs),
    ([text, , value]) => ({ text, word: value ? undefined : text.toLowerCase(), value: value?.trim() }),
  );
  let at = 0;

  const startsWith = (phrase: string) => phrase.split(" ").every((word, n) => tokens[at + n]?.word === word);
  const take = (phrase: string) => {
    const isNext = startsWith(phrase);
    if (isNext) at += phrase.split(" ").length;
    return isNext;
  };
  const wanted = (what: string, hint = "") =>
    new Misread(`expected ${what}, but found ${tokens[at] ? `"${tokens[at]?.text}"` : "its end"}${hint}`);

  function peek<Phrase extends string>(phrases: readonly Phrase[]): Phrase {
    const found = phrases.find(startsWith);
    if (found) return found;
    const word = tokens[at]?.word;
    const hint = word && phrases.length > 1 ? ` (did you mean "${nearest(word, phrases)}"?)` : "";
    throw wanted(phrases.length > 1 ? `one of ${phrases.join(", ")}` : `"${phrases[0]}"`, hint);
  }
  function value(): string {
    const text = tokens[at]?.value;
    if (!text) throw wanted("a value in backticks");
    at += 1;
    return text;
  }
  const isNumberNext = () => /^\d{1,9}$/.test(tokens[at]?.word ?? "");

  return {
    take,
    peek,
    wanted,
    value,
    isNumberNext,
    expect<Phrase extends string>(...phrases: Phrase[]): Phrase {
      const found = peek(phrases);
      take(found);
      return found;
    },
    values(least: number): string[] {
      const all: string[] = [];
      while (all.length < least || tokens[at]?.value) all.push(value());
      return all;
    },
    number(): number {
      if (!isNumberNext()) throw wanted("a number");
      return Number(tokens[at++]?.word);
    },
    end(): void {
      if (at < tokens.length) throw wanted("the rule's end", " (values go in backticks)");
    },
  };
}
