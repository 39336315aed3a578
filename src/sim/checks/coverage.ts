import type { Branch, Directive, StepOrHalt } from "../directive/directive.ts";
import { stepAt } from "../directive/read.ts";
import { claimsOf, type DirectivePart } from "./claims.ts";
import type { MountedCard } from "./mounted-card.ts";

export const PARTS = ["branches", "steps", "halts"] as const;
type Part = (typeof PARTS)[number];

interface Covered {
  /** An id, or a case's condition. */
  readonly name: string;
  readonly line: number;
  /** The paths of the cards that reach it. */
  readonly cards: readonly string[];
}

export interface DirectiveCoverage extends Record<Part, readonly Covered[]> {
  /** In the fixture. */
  readonly path: string;
  /** Where its author edits it. */
  readonly file: string;
}

/** A name that could mean several things, and so counts for none. */
export interface Ambiguity {
  readonly card: string;
  readonly line: number;
  readonly name: string;
  /** Each as `path:line`. */
  readonly places: readonly string[];
}

export interface Coverage {
  /** Only those that have something to reach. */
  readonly directives: readonly DirectiveCoverage[];
  readonly totals: Record<Part, { readonly reached: number; readonly of: number }>;
  readonly ambiguities: readonly Ambiguity[];
}

/** What the cards would reach if they passed. Nothing is run. */
export function coverageOf(cards: readonly MountedCard[]): Coverage {
  const shared = sharing();
  const files = new Map<Directive, string>();
  const claims = cards.flatMap(({ path, card, directives, fileOf }) => {
    const mounted = directives.map(shared);
    for (const each of mounted) if (!files.has(each)) files.set(each, fileOf(each.path));
    return claimsOf(card, mounted).map((claim) => ({ card: path, ...claim }));
  });
  const ambiguities = claims
    .filter(({ places }) => places.length > 1)
    .map(({ places, ...claim }) => ({
      ...claim,
      places: places.map(({ directive, part }) => `${files.get(directive)}:${part.line}`),
    }));
  const reachedBy = new Map<Branch | StepOrHalt, Set<string>>();
  for (const { card, places } of claims.filter((claim) => claim.places.length === 1)) {
    for (const part of places.flatMap(withItsStep))
      reachedBy.set(part, (reachedBy.get(part) ?? new Set()).add(card));
  }

  const covered = (part: Branch | StepOrHalt): Covered => ({
    name: "id" in part ? part.id : part.condition,
    line: part.line,
    cards: [...(reachedBy.get(part) ?? [])],
  });
  const directives = [...files]
    .filter(([directive]) => PARTS.some((part) => directive[part].length > 0))
    .map(([directive, file]) => ({
      path: directive.path,
      file,
      ...byPart((part) => directive[part].map(covered)),
    }))
    .sort((a, b) => a.path.localeCompare(b.path));
  return {
    directives,
    totals: byPart((part) => tally(directives.flatMap((each) => each[part]))),
    ambiguities,
  };
}

export function tally(all: readonly Covered[]): { reached: number; of: number } {
  return { reached: all.filter(({ cards }) => cards.length > 0).length, of: all.length };
}

function byPart<T>(of: (part: Part) => T): Record<Part, T> {
  return { branches: of("branches"), steps: of("steps"), halts: of("halts") };
}

/** Cards that mount the same text at the same path share one directive. */
function sharing(): (directive: Directive) => Directive {
  const byPath = new Map<string, Directive[]>();
  return (directive) => {
    const versions = byPath.get(directive.path) ?? [];
    const known = versions.find(({ text }) => text === directive.text);
    if (!known) byPath.set(directive.path, [...versions, directive]);
    return known ?? directive;
  };
}

function withItsStep({ directive, part }: DirectivePart): (Branch | StepOrHalt)[] {
  const step = "step" in part ? stepAt(directive, part.line) : undefined;
  return step ? [part, step] : [part];
}
