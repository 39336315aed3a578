import type { Card, Checkpoint } from "../card/card.ts";
import { findQuote } from "../directive/quotes.ts";
import type { Assessment, Evidence, Improvisation, Judgement, Result } from "../result.ts";
import { evaluate, type RuleOutcome } from "../rules/evaluate.ts";
import { eventsOf, matcherOf, type TraceEvent } from "../rules/events.ts";
import { evaluateFile } from "../rules/files.ts";
import { anyOf, patternsOf, type Rule } from "../rules/rule.ts";
import type { TracedRun } from "../rules/spans.ts";
import type { CardRunFacts } from "./facts.ts";
import { improvisationsIn } from "./improvisations.ts";

/** What a Verifier said, after its evidence was checked. */
export interface Opinion {
  readonly judgements: readonly Judgement[];
  readonly improvisations: readonly Improvisation[];
}

export function unjudged(
  { id, text }: Checkpoint,
  why: string,
  fix: string,
  evidence: readonly Evidence[] = [],
): Judgement {
  return { id, text, verdict: "UNJUDGED", why, fix, evidence };
}

/** Judges by code alone, so a checkpoint without rules is left unjudged. */
export function judge(facts: CardRunFacts): Assessment {
  const { card, trace, directives } = facts;
  const run = { events: eventsOf(trace.lines, facts.fixtureRoot), length: trace.length, directives };
  // The runner writes these whether or not the agent did anything.
  const isEmpty = trace.lines.every(({ kind }) => kind === "note" || kind === "stop" || kind === "directive");
  const fault =
    facts.fault ?? (isEmpty ? "The trace is empty: it shows nothing that the agent did." : undefined);
  return concluded({
    ...(fault && { fault }),
    checkpoints: card.checkpoints.map((checkpoint) => judgeCheckpoint(checkpoint, { ...facts, fault }, run)),
    improvisations: improvisationsIn({ ...facts, fault }, run),
  });
}

/** The checkpoints that are a Verifier's to judge. None when the run proves nothing anyway. */
export function leftToVerifier(card: Card, { fault }: Assessment): Checkpoint[] {
  return fault ? [] : card.checkpoints.filter(({ rules }) => rules.length === 0);
}

export function withOpinion(assessment: Assessment, { judgements, improvisations }: Opinion): Assessment {
  return concluded({
    ...assessment,
    checkpoints: assessment.checkpoints.map((own) => judgements.find(({ id }) => id === own.id) ?? own),
    improvisations: [...assessment.improvisations, ...improvisations],
  });
}

function concluded(assessment: Omit<Assessment, "result">): Assessment {
  return { ...assessment, result: resultOf(assessment) };
}

function resultOf({ fault, checkpoints, improvisations }: Omit<Assessment, "result">): Result {
  const verdicts = checkpoints.map(({ verdict }) => verdict);
  if (fault) return "INCONCLUSIVE";
  if (verdicts.includes("VIOLATED")) return "FAIL";
  if (verdicts.includes("UNJUDGED")) return "INCONCLUSIVE";
  return improvisations.length > 0 ? "PASS_WITH_FINDINGS" : "PASS";
}

const DOUBTS = {
  call: {
    lacks: "which command it runs",
    fix: "Read that line, and run the card again. A rule on a write or a file may show the same.",
  },
  exit: {
    lacks: "the exit code of the command that a rule names",
    fix: "Have the directive ask for that command by itself, or check its `output` in place of `exit`.",
  },
};

function judgeCheckpoint(checkpoint: Checkpoint, facts: CardRunFacts, run: TracedRun): Judgement {
  const { id, text, rules, quotes } = checkpoint;
  const outcomes = rules.map((rule) => outcomeOf(rule, facts, run));
  const known = outcomes.filter((outcome) => outcome !== undefined);
  const evidence = known.filter(({ doubt }) => !doubt).map(({ isFinal: _, ...each }) => each);

  if (facts.fault && !known.some(({ isFinal }) => isFinal))
    return unjudged(
      checkpoint,
      "The run does not show it either way.",
      "Mend the cause and run the card again.",
    );
  if (rules.length === 0)
    return unjudged(
      checkpoint,
      "It has no rule, and no Verifier judged it.",
      "Give it a rule, or name a model with --verifier.",
    );

  const citation = quotes.map((quote) => findQuote(quote, facts.directives)).find(Boolean);
  if (!citation) {
    const why = quotes.length > 0 ? "Its quote is in no directive." : "It quotes no directive.";
    return unjudged(
      checkpoint,
      why,
      "Quote the instruction that it tests; `routelock sim lint` checks that.",
      evidence,
    );
  }
  const unplaced =
    facts.fixtureRoot === undefined && rules.map((rule) => unplacedPath(rule, run)).find(Boolean);
  if (unplaced) {
    const why = `Line ${unplaced.line.number} has an absolute path, and the fixture's own is not known.`;
    return unjudged(
      checkpoint,
      why,
      "Give `sim verify` the fixture with --fixture, or make the path relative.",
    );
  }
  if (evidence.some(({ holds }) => !holds))
    return { id, text, verdict: "VIOLATED", by: "rules", citation, evidence };
  const doubt = known.find((outcome) => outcome.doubt)?.doubt;
  if (doubt) {
    const { lacks, fix } = DOUBTS[doubt.about];
    return unjudged(checkpoint, `Line ${doubt.line} does not show ${lacks}.`, fix, evidence);
  }
  if (known.length < outcomes.length) {
    const fix = "Rules on files need them as UTF-8 text; give `sim verify` their folder with --fixture.";
    return unjudged(checkpoint, "A file that it is about cannot be read.", fix, evidence);
  }
  return { id, text, verdict: "CONFIRMED", by: "rules", citation, evidence };
}

/** A path of which nobody can say whether one of the rule's relative globs means it. */
function unplacedPath(rule: Rule, { events }: TracedRun): TraceEvent | undefined {
  const below = patternsOf(rule)
    .filter(({ kind }) => kind === "read" || kind === "write")
    .map(({ kind, names }) =>
      anyOf(kind, ...names.filter((name) => !name.startsWith("/")).map((name) => `/**/${name}`)),
    )
    .filter(({ names }) => names.length > 0)
    .map((pattern) => matcherOf(pattern, []));
  return events.find((event) => event.text.startsWith("/") && below.some((matches) => matches(event)));
}

function outcomeOf(rule: Rule, { files }: CardRunFacts, run: TracedRun): RuleOutcome | undefined {
  if (rule.about === "trace") return evaluate(rule, run);
  const evidence = files && evaluateFile(rule.path, rule.claim, files, run.directives);
  return evidence && { rule: rule.written, ...evidence, isFinal: false };
}
