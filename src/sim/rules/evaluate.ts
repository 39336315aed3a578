import type { Evidence } from "../result.ts";
import {
  type Doubt,
  describe,
  isIncidental,
  type Matcher,
  matcherOf,
  type TraceEvent,
  toolMatcher,
} from "./events.ts";
import { type Pattern, patternsOf, type Rule, type StopRule, type TraceClaim } from "./rule.ts";
import { eventsWithin, type Searched, type TracedRun } from "./spans.ts";

export interface RuleOutcome extends Evidence {
  /** A failure that a line proves, so that no continuation of the run could have mended it. */
  readonly isFinal: boolean;
  /** Set when the outcome turns on what this line does not show. `holds` then says nothing. */
  readonly doubt?: { readonly about: Doubt; readonly line: number };
}

type Seen = Omit<RuleOutcome, "rule">;
type Claim<Is> = TraceClaim & { readonly is: Is };

const LINES_CITED = 20;
const linesOf = (events: readonly TraceEvent[]) =>
  [...new Set(events.map(({ line }) => line.number))].slice(0, LINES_CITED);
const seen = (holds: boolean, says: string, events: readonly TraceEvent[]): Seen => ({
  holds,
  says,
  lines: linesOf(events),
  isFinal: !holds && events.length > 0,
});

type TraceRule = Rule & { readonly about: "trace" };

/** Reads the run without the commands that only may match, and then with them. A verdict needs the readings to agree. */
export function evaluate(rule: TraceRule, run: TracedRun): RuleOutcome {
  const answers = new Map(
    patternsOf(rule)
      .filter(({ kind }) => kind === "tool")
      .map((pattern) => [pattern, run.events.map(toolMatcher(pattern))]),
  );
  const reading = (trusted: readonly Pattern[]) =>
    outcomeOf(rule, run, (pattern) => {
      const answer = answers.get(pattern);
      if (!answer) return matcherOf(pattern, run.directives);
      return trusted.includes(pattern)
        ? ({ index }) => answer[index] !== false
        : ({ index }) => answer[index] === true;
    });

  const isDoubt = (answer: unknown): answer is Doubt => typeof answer === "string";
  const sure = reading([]);
  const doubted = [...answers].filter(([, answer]) => answer.some(isDoubt)).map(([pattern]) => pattern);
  const choices = doubted.reduce<Pattern[][]>(
    (all, one) => all.flatMap((some) => [some, [...some, one]]),
    [[]],
  );
  for (const trusted of choices.slice(1)) {
    const other = reading(trusted);
    // Between too few and too many lies the right count.
    const isPassedOver = rule.claim.is === "count" && other.isFinal !== sure.isFinal;
    if (other.holds === sure.holds && !isPassedOver) continue;
    const doubts = run.events.flatMap(({ index, line }) =>
      trusted
        .map((pattern) => answers.get(pattern)?.[index])
        .filter(isDoubt)
        .map((about) => ({ about, line: line.number })),
    );
    const doubt = doubts.find(({ line }) => other.lines.includes(line)) ?? doubts[0];
    if (doubt) return { ...sure, holds: false, isFinal: false, doubt };
  }
  return sure;
}

function outcomeOf(rule: TraceRule, run: TracedRun, matcher: (pattern: Pattern) => Matcher): RuleOutcome {
  const within = eventsWithin(rule.span, run, matcher);
  const found = look(rule.claim, within, matcher);
  const outcome =
    within.lacks && !found.isFinal
      ? { ...never(within.lacks, within), searched: [[1, run.length] as const] }
      : found;
  return { rule: rule.written, ...outcome };
}

/** The event that surely fulfils a Stop rule, once there is one. */
export function stopEvent({ event, times, span }: StopRule, run: TracedRun): TraceEvent | undefined {
  const matcher = (pattern: Pattern) => matcherOf(pattern, run.directives);
  return eventsWithin(span, run, matcher).events.filter(matcher(event))[times - 1];
}

function look(claim: TraceClaim, within: Searched, matcher: (pattern: Pattern) => Matcher): Seen {
  const isEvent = matcher(claim.event);
  switch (claim.is) {
    case "first":
    case "last":
      return atEdge(claim, within, isEvent);
    case "count":
      return count(claim, within, within.events.filter(isEvent));
    case "only":
      return only(claim, within, isEvent);
    case "before":
      return before(claim, within, isEvent, matcher(claim.other));
    case "directly after":
      return directlyAfter(claim, within, isEvent, matcher(claim.other));
  }
}

function never(what: string, { stretches }: Searched): Seen {
  return { ...seen(false, `There is no ${what}.`, []), searched: stretches };
}

/** Those of the pattern's kind. A read or a shell helper counts only where the pattern names it. */
function ofKind({ kind }: Pattern, events: readonly TraceEvent[], isEvent: Matcher): TraceEvent[] {
  return events.filter((event) => event.kind === kind && (!isIncidental(event) || isEvent(event)));
}

function atEdge({ is, event }: Claim<"first" | "last">, within: Searched, isEvent: Matcher): Seen {
  const edge = ofKind(event, within.events, isEvent).at(is === "first" ? 0 : -1);
  if (!edge)
    return never(event.kind === "tool" ? "call other than reads and shell helpers" : event.kind, within);
  const holds = isEvent(edge);
  const says = `The ${is} ${event.kind} line ${holds ? "matches" : "does not match"}.`;
  return { ...seen(holds, says, [edge]), isFinal: !holds && is === "first" };
}

function count({ event, least, most }: Claim<"count">, within: Searched, found: readonly TraceEvent[]): Seen {
  const holds = found.length >= least && found.length <= most;
  if (found.length === 0) return { ...never(describe(event), within), holds };
  const says = `It happened ${found.length === 1 ? "once" : `${found.length} times`}.`;
  const isAboutAbsence = holds ? most < Infinity : found.length < least;
  return {
    ...seen(holds, says, found),
    ...(isAboutAbsence && { searched: within.stretches }),
    isFinal: found.length > most,
  };
}

function only({ event }: Claim<"only">, within: Searched, isEvent: Matcher): Seen {
  const others = ofKind(event, within.events, isEvent).filter((each) => !isEvent(each));
  if (others.length > 0) return seen(false, `Not every ${event.kind} line matches.`, others);
  return { ...never(`${event.kind} line that does not match`, within), holds: true };
}

type Ordering = Claim<"before" | "directly after">;

function before({ event, other }: Ordering, within: Searched, isEvent: Matcher, isOther: Matcher): Seen {
  const [early, late] = [within.events.find(isEvent), within.events.find(isOther)];
  if (!late) return never(describe(other), within);
  const holds = early !== undefined && early.index < late.index;
  const says = `${holds ? "The first" : "No"} ${describe(event)} comes before the first ${describe(other)}.`;
  return seen(holds, says, early ? [early, late] : [late]);
}

/** Only a call, a question or another line of the same kind can come between. Repeats of `other` do not. */
function directlyAfter(
  { event, other }: Ordering,
  within: Searched,
  isEvent: Matcher,
  isOther: Matcher,
): Seen {
  const start = within.events.find(isOther);
  if (!start) return never(describe(other), within);
  // The call that makes a write has the line above it, and is no other event.
  const writers = new Set(
    within.events.filter((_, at) => within.events[at + 1]?.kind === "write").map(({ line }) => line),
  );
  const makesIt = (each: TraceEvent) =>
    event.kind === "write" && each.kind === "tool" && writers.has(each.line);
  const intervenes = (each: TraceEvent) =>
    [event.kind, "tool", "ask"].includes(each.kind) && !isIncidental(each) && !makesIt(each);
  const next = within.events.find(
    (each) => each.index > start.index && (isEvent(each) || (intervenes(each) && !isOther(each))),
  );
  if (!next) return never(`${describe(event)} after ${describe(other)}`, within);
  const holds = isEvent(next);
  return seen(holds, `What follows ${describe(other)} ${holds ? "is" : "is not"} ${describe(event)}.`, [
    start,
    next,
  ]);
}
