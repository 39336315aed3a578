// What the operator says: the Entry and the Operator Script.
import type { Answer, Entry } from "./card.ts";
import { maskSpans, quotations, quoted, remarks, replaceRanges, spansOf } from "./inline.ts";
import { listOf, splitQuotes } from "./items.ts";
import { type CardLine, type Diagnostics, isBlank, joined } from "./lines.ts";
import { paragraphsOf } from "./prose.ts";
import type { Section } from "./sections.ts";
import { ANSWER, CONDITION, FALLBACK, FORBIDDEN } from "./words.ts";

const SKILL = /^(\/[\p{L}\d][\p{L}\d_:.-]*)(?: (.*))?$/u;
const BARE_SKILL = /(?:skill|command|скилл?|команда):? (\/[\w:-]+)/i;
const ANSWER_NEXT = new RegExp(`${ANSWER.source}(?: \\p{L}+){0,2}[\\s*:—–-]*$`, "iu");
const EMPTY_SCRIPT = /^[(_*]*(empty|пусто)/i;
const UNQUOTED_ANSWER = new RegExp(`${ANSWER.source}\\**:\\** (.+)`, "iu");

export function readEntry({ line, lines }: Section, diagnostics: Diagnostics): Entry {
  const runs = splitQuotes(lines).filter((run) => !run.lines.every(isBlank));
  const prose = joined(runs.flatMap((run) => (run.isQuote ? [] : run.lines)));
  const call = spansOf(prose).find((span) => SKILL.test(span)) ?? BARE_SKILL.exec(prose)?.[1];
  const [, skill, args = ""] = SKILL.exec(call ?? "") ?? [];

  const start = runs.findIndex(({ isQuote }) => isQuote);
  const end = runs.findIndex(({ isQuote }, at) => at > start && !isQuote);
  const opening = start < 0 ? [] : runs.slice(start, end < 0 ? undefined : end);
  const later = end < 0 ? undefined : runs.slice(end).find(({ isQuote }) => isQuote);
  if (later)
    diagnostics.repair(
      later.lines[0]?.number ?? line,
      "Only the first block quote is the operator's message.",
    );

  const [inline] = quotations(prose);
  const said =
    opening
      .map((run) => run.lines.map(({ text }) => text.trimEnd()).join("\n"))
      .join("\n\n")
      .trim() || (inline ? quoted(prose, inline) : "");
  if (!said && !skill) {
    diagnostics.fault(
      line,
      "The Entry has no message.",
      "Write the operator's first message as a block quote: > …",
    );
  }
  return { skill, message: said.includes(args) ? said : `${args} ${said}`.trim(), line };
}

export function readScript(lines: readonly CardLine[], diagnostics: Diagnostics): Answer[] {
  const { items, rest } = listOf(lines);
  const listed = items.flatMap(({ line, lines: own }): Answer[] => {
    const said = joined(own);
    const text = markedReply(said) ?? blockQuote(own) ?? likelyReply(said);
    if (repliesIn(said).filter(isAnnounced).length > 1) {
      diagnostics.repair(
        line,
        "This item holds several answers, and only the first is given. Number each of them.",
      );
    }
    if (text) return [{ text, isFallback: FALLBACK.test(said.replace(text, "")), line }];
    if (FORBIDDEN.test(said) && said.split(" ").length > 3)
      diagnostics.repair(line, 'This item holds no answer. One is written as: answer: "yes"');
    else
      diagnostics.fault(
        line,
        "It is not clear what the operator answers here.",
        'Write it as: answer: "yes"',
      );
    return [];
  });
  const inProse = paragraphsOf(rest).flatMap(({ text: said, line }): Answer[] => {
    const text = markedReply(said);
    if (!text) return [];
    const around = said.replace(text, "");
    const isConditional = CONDITION.test(around);
    if (!isConditional && EMPTY_SCRIPT.test(around) && !FALLBACK.test(around)) return [];
    return [{ text, isFallback: isConditional || FALLBACK.test(around), line }];
  });
  return [...listed, ...inProse];
}

/** Each quotation, with the words just before it. Code, other quotations and remarks are blanked out of those. */
function repliesIn(said: string) {
  const blank = (part: string) => " ".repeat(part.length);
  const quotes = quotations(said);
  const words = replaceRanges(maskSpans(said), quotes, (quote) => "~".repeat(quote.length));
  const outer = replaceRanges(words, remarks(words), blank);
  return quotes.map((range, at) => {
    const isAside = outer[range.start] === " ";
    const before = (isAside ? words : outer).slice(quotes[at - 1]?.end ?? 0, range.start);
    return { text: quoted(said, range), isAside, before: before.replace(/\s+/g, " ").slice(-80) };
  });
}

type Reply = ReturnType<typeof repliesIn>[number];

const followsColon = ({ before, isAside }: Reply) => !isAside && /:[\s*]*$/.test(before);
const isAnnounced = (reply: Reply) => followsColon(reply) && ANSWER_NEXT.test(reply.before);

/** The quotation after the word for "answer". One in brackets gives way to one after a colon. */
function markedReply(said: string): string | undefined {
  const replies = repliesIn(said);
  const marked = replies.filter(({ before }) => ANSWER_NEXT.test(before));
  const direct = replies.find(isAnnounced) ?? marked.find(({ isAside }) => !isAside);
  return (direct ?? (replies.some(followsColon) ? undefined : marked[0]))?.text;
}

function blockQuote(lines: readonly CardLine[]): string | undefined {
  const quote = splitQuotes(lines).find(({ isQuote }) => isQuote);
  return quote && joined(quote.lines);
}

function likelyReply(said: string): string | undefined {
  const replies = repliesIn(said).filter(({ isAside }) => !isAside);
  const reply =
    replies.find(({ before }) => ANSWER.test(before)) ??
    replies.findLast(followsColon) ??
    replies.findLast(({ before }) => /([—–→-]|->) ?$/.test(before));
  const [, unquoted] = UNQUOTED_ANSWER.exec(said) ?? [];
  if (unquoted && quotations(unquoted).length === 0) return unquoted.replace(/^`([^`]+)`\.?$/, "$1");
  return (reply ?? (replies.length === 1 ? replies[0] : undefined))?.text;
}
