import { posix } from "node:path";
import { nearest } from "../../core/nearest.ts";
import { counted } from "../../core/render.ts";
import { abridged } from "../../core/text.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import type { Card, Checkpoint, Repair } from "../card/card.ts";
import type { Directive } from "../directive/directive.ts";
import { abbreviates, branchMatcher, namesDirective, namesId, skillDirective } from "../directive/names.ts";
import { findQuote, saysTooLittle } from "../directive/quotes.ts";
import { patternsOf, type Rule, requiredBy, type StopRule } from "../rules/rule.ts";
import type { MountedCard } from "./mounted-card.ts";
import { affirmation, referencesIn, withoutQuotes } from "./references.ts";
import { directivesOnRoute } from "./route.ts";

const CHECKED_KINDS = ["step", "halt", "directive", "branch"] as const;

/** Something of the directives that a card names. */
interface Name {
  readonly kind: (typeof CHECKED_KINDS)[number];
  readonly name: string;
  readonly isInRule: boolean;
  /** Who names it, to begin a sentence with. */
  readonly by: string;
  readonly line: number;
}

type At = (check: string, line: number) => ReturnType<typeof findingsOf>;

/** Whether a card still speaks of the directives as they are today. */
export function lintCard({ path, card, directives, fileOf }: MountedCard): Finding[] {
  const at: At = (check, line) => findingsOf(check, `${path}:${line}`);
  const names = namesIn(card, directives);
  const likelyFirst = quotedFirst(card, directives);
  const drift =
    directives.length === 0
      ? [
          at("directives", card.entry.line).block(
            "The card has no directives to test.",
            'Mount the flow under test in the Fixture, or with "sim.mount" in routelock.json.',
          ),
        ]
      : [
          ...entryFindings(card, directives, at),
          ...card.checkpoints.flatMap((checkpoint) =>
            quoteFindings(checkpoint, { directives: likelyFirst, fileOf }, at),
          ),
          ...names.filter((name) => !exists(name, likelyFirst)).map((name) => missing(name, directives, at)),
          ...offRoute(card, likelyFirst, at),
        ];
  const findings = [...drift, ...warnings(path, card, at)];
  if (findings.length > 0) return findings;

  const quotes = card.checkpoints.flatMap((each) => each.quotes).filter((quote) => !saysTooLittle(quote));
  const distinct = new Set(names.map(({ kind, name }) => `${kind} ${name}`));
  const named = distinct.size > 0 ? ` and ${counted(distinct.size, "name")}` : "";
  const checked = `${counted(quotes.length, "quote")}${named}`;
  return [
    findingsOf("card", path).pass(`Found its ${checked} in ${counted(directives.length, "directive")}.`),
  ];
}

/** A card speaks of few directives. Looking in the one that it first quotes before the rest saves most searches. */
function quotedFirst({ checkpoints }: Card, directives: readonly Directive[]): Directive[] {
  const quoted = findQuote(checkpoints.flatMap(({ quotes }) => quotes)[0] ?? "", directives)?.path;
  return directives.toSorted((a, b) => Number(b.path === quoted) - Number(a.path === quoted));
}

function entryFindings({ entry }: Card, directives: readonly Directive[], at: At): Finding[] {
  if (entry.skill === undefined || skillDirective(entry.skill, directives)) return [];
  const skills = directives.flatMap(({ path }) => {
    const [, skill, command] = /([^/]+)\/SKILL\.md$|commands\/([^/]+)\.md$/.exec(path) ?? [];
    return (skill ?? command) ? `/${skill ?? command}` : [];
  });
  return [
    at("entry", entry.line).block(
      `The entry skill ${entry.skill} is not mounted.`,
      `Mount it at .claude/skills${entry.skill}/SKILL.md, or correct its name.${hint(entry.skill, skills)}`,
    ),
  ];
}

function quoteFindings(
  { id, quotes, rules, line }: Checkpoint,
  { directives, fileOf }: Pick<MountedCard, "directives" | "fileOf">,
  at: At,
): Finding[] {
  const { block } = at("quote", line);
  const telling = quotes.filter((quote) => !saysTooLittle(quote));
  if (telling.length === 0 && rules.length > 0) {
    const fault = quotes.length > 0 ? "its quote is too short to prove anything" : "no quote";
    return [
      block(
        `Checkpoint ${id} has rules, but ${fault}.`,
        "Quote the sentence of the directive that asks for this, in double quotation marks.",
      ),
    ];
  }
  return telling
    .filter((quote) => !findQuote(quote, directives))
    .map((quote) => {
      const near = remnantOf(quote, directives);
      return block(
        `Checkpoint ${id} quotes words that are in no directive.`,
        `Quote the directive as it reads today.${near ? ` A part of the quote is at ${fileOf(near.path)}:${near.line}.` : ""}`,
        abridged(quote, 400),
      );
    });
}

/** Where a half or a quarter of a reworded quote still stands. */
function remnantOf(quote: string, directives: readonly Directive[]) {
  const words = quote.split(/\s+/);
  for (const parts of [2, 4]) {
    const size = Math.max(3, Math.floor(words.length / parts));
    for (let from = 0; from + size <= words.length; from += size) {
      const found = findQuote(words.slice(from, from + size).join(" "), directives);
      if (found) return found;
    }
  }
  return undefined;
}

function namesIn(card: Card, directives: readonly Directive[]): Name[] {
  const { stop, checkpoints, commits } = card;
  const speakers = [
    { by: "Stop", ...stop, rules: stop.rule ? [stop.rule] : [] },
    ...checkpoints.map((checkpoint) => ({ by: `Checkpoint ${checkpoint.id}`, ...checkpoint })),
  ];
  const isDirectivePath = directivePaths(card, directives);
  return [
    ...speakers.flatMap(({ by, text, rules, line }) => {
      const inProse = referencesIn(text)
        .filter(({ kind, name }) => kind !== "file" || isDirectivePath(name))
        .map(({ kind, name }) => ({
          kind: kind === "file" ? ("directive" as const) : kind,
          name,
          isInRule: false,
        }));
      // A name in both is judged by the rule's stricter terms.
      const all = new Map([...inProse, ...rules.flatMap(namedByRule)].map((each) => [each.name, each]));
      return Array.from(all.values(), (each) => ({ ...each, by, line }));
    }),
    ...commits.flatMap(({ step, line }): Name[] =>
      step ? [{ kind: "step", name: step, isInRule: true, by: "The commit", line }] : [],
    ),
  ];
}

function namedByRule(rule: Rule | StopRule) {
  return patternsOf(rule).flatMap((pattern) => {
    const kind = CHECKED_KINDS.find((each) => each === pattern.kind);
    return kind ? pattern.names.map((name) => ({ kind, name, isInRule: true })) : [];
  });
}

/** Tells a directive's path from that of a file that the fixture holds or the run writes. */
function directivePaths({ fixture, checkpoints }: Card, directives: readonly Directive[]) {
  const own = [
    ...fixture.files.map(({ path }) => path),
    ...checkpoints
      .flatMap(({ rules }) => rules)
      .flatMap((rule) =>
        rule.about === "file"
          ? rule.path
          : patternsOf(rule).flatMap(({ kind, names }) => (kind === "write" ? names : [])),
      ),
  ];
  const isBesideDirectives = (name: string) =>
    name.includes("/") &&
    directives.some(
      ({ path }) =>
        posix.dirname(path) === posix.dirname(name) && posix.extname(path) === posix.extname(name),
    );
  return (name: string) =>
    (/\.directive(?:\.\w+)?$|\/SKILL\.md$/.test(name) || isBesideDirectives(name)) &&
    !own.some((path) => namesDirective(name, path));
}

function exists({ kind, name, isInRule }: Name, directives: readonly Directive[]): boolean {
  const means = isInRule ? namesId : abbreviates;
  return directives.some((directive) => {
    if (kind === "directive") return namesDirective(name, directive.path);
    if (kind === "branch") return directive.branches.some(branchMatcher(name));
    return directive[`${kind}s`].some(({ id }) => means(name, id));
  });
}

/** Ids that the run must reach, which the quoted directive has lost and only one off the card's route still has. */
function offRoute(card: Card, directives: readonly Directive[], at: At): Finding[] {
  const { stop, checkpoints } = card;
  const speakers = [
    {
      by: "Stop",
      line: stop.line,
      ids: idsRequired(stop.rule ? [stop.rule] : []),
      quotes: checkpoints.flatMap(({ quotes }) => quotes),
    },
    ...checkpoints.map((each) => ({
      ...each,
      by: `Checkpoint ${each.id}`,
      ids: each.rules.length > 0 ? idsRequired(each.rules) : idsAffirmed(each),
    })),
  ];
  let route: Set<Directive> | undefined;
  return speakers.flatMap(({ by, line, ids, quotes }) =>
    [...new Map(ids.map((id) => [id.name, id])).values()].flatMap(({ kind, name }) => {
      const has = (directive: Directive) => directive[`${kind}s`].some(({ id }) => abbreviates(name, id));
      const [holder] = directives.filter(has);
      const paths = quotes.map((quote) => findQuote(quote, directives)?.path);
      const quoted = directives.filter((each) => paths.includes(each.path) && each[`${kind}s`].length > 0);
      if (!holder || quoted.length === 0 || quoted.some(has)) return [];
      route ??= directivesOnRoute(card, directives);
      if ([...route].some(has)) return [];
      const choices = quoted.flatMap((each) => each[`${kind}s`].map(({ id }) => id));
      return at(kind, line).block(
        `${by} names the ${kind} \`${name}\`, which is in ${holder.path} but in no directive on this card's route.`,
        `Correct the card, or add a rule that the run loads that directive.${hint(name, choices)}`,
      );
    }),
  );
}

function idsRequired(rules: readonly (Rule | StopRule)[]) {
  return rules
    .flatMap(requiredBy)
    .flatMap(({ kind, names: [name, other] }) =>
      (kind === "step" || kind === "halt") && name && !other ? { kind, name } : [],
    );
}

function idsAffirmed({ text, quotes }: Checkpoint) {
  const affirms = affirmation(text, quotes);
  return referencesIn(withoutQuotes(text, quotes)).flatMap(({ kind, name, at }) =>
    kind !== "file" && affirms(at) ? { kind, name } : [],
  );
}

function missing({ kind, name, by, line }: Name, directives: readonly Directive[], at: At): Finding {
  const choices = directives.flatMap(({ path, branches, ...named }) => {
    if (kind === "directive") return name.includes("/") ? path : posix.basename(path);
    return kind === "branch"
      ? branches.map(({ condition }) => condition)
      : named[`${kind}s`].map(({ id }) => id);
  });
  const inFull = choices.filter((choice) => abbreviates(name, choice));
  const fault = kind === "directive" ? "which is not mounted" : "which no directive has";
  const fix =
    inFull.length > 0 ? "A rule needs the id in full." : `Correct the card, or restore the ${kind}.`;
  return at(kind, line).block(
    `${by} names the ${kind} \`${name}\`, ${fault}.`,
    fix + hint(name, inFull.length > 0 ? inFull : choices),
  );
}

function hint(name: string, choices: readonly string[]): string {
  return choices.length > 0 ? ` The nearest is \`${nearest(name, choices)}\`.` : "";
}

function warnings(path: string, { stop, checkpoints, repairs }: Card, at: At): Finding[] {
  const leak = at("stop", stop.line).warn(
    "Stop has no rule, so its text is shown to the Executor and may give the route away.",
    'Add a list item under it, such as "- rule: at the end" or "- rule: after ask".',
  );
  return [
    ...(stop.rule ? [] : [leak]),
    ...checkpoints
      .filter(({ rules }) => rules.length === 0)
      .map(({ id, line }) =>
        at("rule", line).warn(
          `Checkpoint ${id} has no rule, so only a model can judge it.`,
          'Add a list item under it, such as "- rule: ask before write".',
        ),
      ),
    ...repairFindings(path, repairs),
  ];
}

export function repairFindings(path: string, repairs: readonly Repair[]): Finding[] {
  return repairs.map(({ line, says }) =>
    findingsOf("repair", `${path}:${line}`).warn(
      says,
      "Mend the card there, so that its reading need not be guessed.",
    ),
  );
}
