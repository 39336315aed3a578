import type { Directive } from "../directive/directive.ts";
import { describe, type Matcher, type TraceEvent } from "./events.ts";
import { anyOf, type Pattern, type Span } from "./rule.ts";

/** A run as rules see it. */
export interface TracedRun {
  readonly events: readonly TraceEvent[];
  /** How many lines its trace has. */
  readonly length: number;
  readonly directives: readonly Directive[];
}

export interface Searched {
  readonly events: readonly TraceEvent[];
  /** The first and the last line of each stretch. */
  readonly stretches: readonly (readonly [number, number])[];
  /** The event that would bound the span, if it never happened. */
  readonly lacks?: string;
}

export function eventsWithin(span: Span, run: TracedRun, matcher: (pattern: Pattern) => Matcher): Searched {
  const { events } = run;
  const next = (pattern: Pattern, after: TraceEvent | undefined) =>
    events.slice(after ? after.index + 1 : 0).find(matcher(pattern));
  const stretch = (from: TraceEvent | undefined, to: TraceEvent | undefined) => ({
    events: events.slice(from ? from.index + 1 : 0, to?.index),
    lines: [from?.line.number ?? 1, to?.line.number ?? run.length] as const,
  });
  const searched = (all: ReturnType<typeof stretch>[], lacks?: Pattern): Searched => ({
    events: all.length === 1 && all[0] ? all[0].events : all.flatMap((each) => each.events),
    stretches: all.map(({ lines }) => lines),
    ...(lacks && { lacks: describe(lacks) }),
  });

  if (span.is === "whole") return searched([stretch(undefined, undefined)]);
  if (span.is === "step") {
    const wanted = anyOf("step", span.step);
    const isWanted = matcher(wanted);
    const steps = events.filter(({ kind }) => kind === "step");
    const visits = steps.flatMap((step, at) => (isWanted(step) ? stretch(step, steps[at + 1]) : []));
    return searched(visits, visits.length === 0 ? wanted : undefined);
  }
  const from = span.from && next(span.from, undefined);
  if (span.from && !from) return searched([], span.from);
  const to = span.to && next(span.to, from);
  return searched([stretch(from, to)], to ? undefined : span.to);
}
