import type { Card, Checkpoint } from "../card/card.ts";
import type { Branch, Directive, StepOrHalt } from "../directive/directive.ts";
import {
  abbreviates,
  branchesMeant,
  mentions,
  namesDirective,
  namesId,
  preferring,
  skillDirective,
} from "../directive/names.ts";
import { type Passage, passagesOf } from "../directive/quotes.ts";
import { stepAt } from "../directive/read.ts";
import { type Pattern, type Rule, requiredBy, type StopRule } from "../rules/rule.ts";
import { affirmation, type Reference, referencesIn, withoutQuotes } from "./references.ts";

export interface DirectivePart {
  readonly directive: Directive;
  readonly part: Branch | StepOrHalt;
}

/** A card's word that its run gets to a branch, a step or a halt. */
interface CardClaim {
  readonly name: string;
  /** In the card. */
  readonly line: number;
  /** Several when the card does not tell which is meant, and none when it has drifted. */
  readonly places: readonly DirectivePart[];
}

/** A checkpoint or the Stop, and what it says about where the run is. */
interface ClaimSource {
  readonly line: number;
  readonly rules: readonly (Rule | StopRule)[];
  readonly quotes: readonly { readonly quote: string; readonly passages: readonly Passage[] }[];
  /** What its prose affirms. Empty where rules speak for it. */
  readonly references: readonly Reference[];
}

export function claimsOf(card: Card, directives: readonly Directive[]): CardClaim[] {
  const { stop, entry } = card;
  const sources: ClaimSource[] = [
    ...card.checkpoints.map((checkpoint) => claimSourceOf(checkpoint, directives)),
    { line: stop.line, rules: stop.rule ? [stop.rule] : [], quotes: [], references: [] },
  ];
  const skill = entry.skill === undefined ? undefined : skillDirective(entry.skill, directives);
  const loaded = new Set([
    skill,
    ...sources.flatMap((each) => [...loadedBy(each, directives), ...quotedBy(each, directives)]),
  ]);

  return sources.flatMap((source) => {
    const own = loadedBy(source, directives);
    const passages = source.quotes.flatMap((each) => each.passages);
    // Ids and DEFAULT repeat. Each clue, from the strongest down, narrows the choice unless it would leave none.
    const clues: ((place: DirectivePart) => boolean)[] = [
      (place) => passages.some((passage) => touches(passage, place)),
      ({ directive }) => own.includes(directive),
      ({ directive }) => passages.some(({ path }) => path === directive.path),
      ({ directive }) => loaded.has(directive),
      ({ directive }) => skill !== undefined && mentions(skill.text, directive),
    ];
    const said =
      source.rules.length > 0
        ? source.rules.flatMap((rule) => required(rule, directives))
        : inProse(source, directives);
    return said.map(({ name, places }) => ({
      name,
      line: source.line,
      places: clues.reduce((left, clue) => (left.length > 1 ? preferring(left, clue) : left), places),
    }));
  });
}

function claimSourceOf(
  { line, rules, quotes, text }: Checkpoint,
  directives: readonly Directive[],
): ClaimSource {
  const located = (quote: string) => ({ quote, passages: [...passagesOf(quote, directives)] });
  if (rules.length > 0) return { line, rules, quotes: quotes.map(located), references: [] };
  const affirms = affirmation(text, quotes);
  return {
    line,
    rules,
    quotes: quotes.filter((quote) => affirms(Math.max(0, text.indexOf(quote)))).map(located),
    // A quoted "else H_NO_PLAN" is the directive's word, and no claim of the card's.
    references: referencesIn(withoutQuotes(text, quotes)).filter(({ at }) => affirms(at)),
  };
}

/** Of alternatives, none is sure to happen. */
function certainEvents(rule: Rule | StopRule): { kind: Pattern["kind"]; name: string }[] {
  return requiredBy(rule).flatMap(({ kind, names: [name, other] }) => (name && !other ? { kind, name } : []));
}

function loadedBy({ rules, references }: ClaimSource, directives: readonly Directive[]): Directive[] {
  return [...rules.flatMap(certainEvents), ...references]
    .filter(({ kind }) => kind === "directive" || kind === "file")
    .flatMap(({ name }) => sole(directives.filter(({ path }) => namesDirective(name, path))));
}

/** To quote a directive is to load it, and to quote its order to load another is to load that too. */
function quotedBy({ rules, quotes }: ClaimSource, directives: readonly Directive[]): Directive[] {
  if (rules.length > 0 && rules.flatMap(requiredBy).length === 0) return [];
  return quotes.flatMap(({ quote, passages }) => [
    ...sole(directives.filter((directive) => passages.some(({ path }) => path === directive.path))),
    ...sole(directives.filter((directive) => mentions(quote, directive))),
  ]);
}

type Said = Omit<CardClaim, "line">;

function required(rule: Rule | StopRule, directives: readonly Directive[]): Said[] {
  const step = "span" in rule && rule.span.is === "step" ? rule.span.step : undefined;
  return certainEvents(rule).flatMap(({ kind, name }) => {
    if (kind === "step" || kind === "halt") {
      return {
        name,
        places: placesOf(directives, (each) => each[`${kind}s`].filter(({ id }) => namesId(name, id))),
      };
    }
    if (kind !== "branch") return [];
    const all = directives.flatMap(({ branches }) => branches);
    const within = (branch: Branch) => step !== undefined && namesId(step, branch.step ?? "");
    // A step may run a switch that stands outside every step, but not that of another step.
    const possible = all.filter(
      (branch) => step === undefined || branch.step === undefined || within(branch),
    );
    const meant = preferring(branchesMeant(name, possible), within);
    return {
      name,
      places: placesOf(directives, ({ branches }) => branches.filter((each) => meant.includes(each))),
    };
  });
}

function inProse({ quotes, references }: ClaimSource, directives: readonly Directive[]): Said[] {
  const named = references.flatMap(({ kind, name }) =>
    kind === "file" || name.includes("*")
      ? []
      : {
          name,
          places: placesOf(directives, (each) => each[`${kind}s`].filter(({ id }) => abbreviates(name, id))),
        },
  );
  const quoted = quotes.map(({ quote, passages }) => ({
    name: quote,
    places: placesOf(directives, (directive) => {
      const here = passages.filter(({ path }) => path === directive.path);
      return [...new Set(here.flatMap((passage) => partsAt(passage, directive)))];
    }),
  }));
  return [...named, ...quoted];
}

/** The cases that a passage is part of, or else its row of the table of halts, or else its step. */
function partsAt(passage: Passage, directive: Directive): (Branch | StepOrHalt)[] {
  const cases = directive.branches.filter(
    ({ line, lastLine }) => line <= passage.lastLine && passage.line <= lastLine,
  );
  if (cases.length > 0) return cases;
  const halts = directive.halts.filter(({ line }) => line === passage.line);
  const isRow = halts.length > 0 && /^\s*\|/.test(directive.text.split("\n")[passage.line - 1] ?? "");
  return isRow ? halts : [stepAt(directive, passage.line) ?? []].flat();
}

function touches(passage: Passage, { directive, part }: DirectivePart): boolean {
  if (passage.path !== directive.path) return false;
  return partsAt(passage, directive).includes(part) || stepAt(directive, passage.line) === part;
}

function placesOf(
  directives: readonly Directive[],
  partsOf: (directive: Directive) => (Branch | StepOrHalt)[],
): DirectivePart[] {
  return directives.flatMap((directive) => partsOf(directive).map((part) => ({ directive, part })));
}

function sole<T>(all: T[]): T[] {
  return all.length === 1 ? all : [];
}
