import type { Card } from "../card/card.ts";
import type { Branch, Directive } from "../directive/directive.ts";
import { givenDirectives } from "../directive/given.ts";
import { branchMatcher, mentions, namesDirective } from "../directive/names.ts";
import { findQuote } from "../directive/quotes.ts";
import { textWithout } from "../directive/read.ts";
import { requiredBy } from "../rules/rule.ts";
import { referencesIn } from "./references.ts";

/** The directives that a card's run may load: those that it is given, quotes or names, and all that they lead to. */
export function directivesOnRoute(card: Card, directives: readonly Directive[]): Set<Directive> {
  const { checkpoints, stop, entry } = card;
  const required = [...checkpoints.flatMap(({ rules }) => rules), stop.rule ?? []].flat().flatMap(requiredBy);
  const namesOf = (wanted: string) => required.flatMap(({ kind, names }) => (kind === wanted ? names : []));
  const inProse = [entry.message, ...checkpoints.map(({ text }) => text)].flatMap(referencesIn);
  const named = [
    ...namesOf("directive"),
    ...inProse.flatMap(({ kind, name }) => (kind === "file" ? name : [])),
  ];
  const quotes = checkpoints.flatMap((each) => each.quotes);
  const used = directives.filter(
    (each) =>
      named.some((name) => namesDirective(name, each.path)) ||
      quotes.some((quote) => findQuote(quote, [each])),
  );
  const labels = namesOf("branch").map(branchMatcher);
  const isTaken = (branch: Branch) =>
    labels.some((means) => means(branch)) || used.some((each) => mentions(branch.action, each));

  const route = new Set([...givenDirectives(entry.skill, directives), ...used]);
  for (const directive of route) {
    // Once the card shows which case of a switch is taken, the others lead nowhere.
    const decided = new Set(directive.branches.filter(isTaken).map(({ step }) => step));
    const inForce = textWithout(
      directive,
      directive.branches.filter((each) => decided.has(each.step) && !isTaken(each)),
    );
    for (const next of directives) if (mentions(inForce, next)) route.add(next);
  }
  return route;
}
