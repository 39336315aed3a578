import { counted, listed } from "../../core/render.ts";
import type { AllowedCommit } from "../card/card.ts";
import type { Directive } from "../directive/directive.ts";
import { givenDirectives } from "../directive/given.ts";
import {
  branchesMeant,
  branchMatcher,
  mentions,
  namesDirective,
  skillDirective,
} from "../directive/names.ts";
import { textWithout } from "../directive/read.ts";
import type { Improvisation } from "../result.ts";
import { fits } from "../rules/commands.ts";
import { stopEvent } from "../rules/evaluate.ts";
import { idOf, isIncidental, matcherOf, type TraceEvent } from "../rules/events.ts";
import { anyOf, requiredBy } from "../rules/rule.ts";
import type { TracedRun } from "../rules/spans.ts";
import { NOTES } from "../trace.ts";
import type { CardRunFacts } from "./facts.ts";

const MOST_LISTED = 100;

type Detector = (facts: CardRunFacts, run: TracedRun) => Improvisation[];

/** What code can tell was done beyond the card and its directives, or left out. In the order of the trace. */
export function improvisationsIn(facts: CardRunFacts, run: TracedRun): Improvisation[] {
  const looks = [
    strayProse,
    unknownNames,
    needlessLoads,
    outsideFixture,
    extraCommits,
    unrecordedWrites,
    offScript,
    offStop,
  ];
  const all = looks
    .flatMap((look) => look(facts, run))
    .sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  const more = all.length - MOST_LISTED;
  return more > 0 ? [...all.slice(0, MOST_LISTED), { says: `And ${more} more.` }] : all;
}

const at = ({ line }: TraceEvent, says: string): Improvisation => ({ says, line: line.number });
const ofKind = ({ events }: TracedRun, wanted: TraceEvent["kind"]) =>
  events.filter(({ kind }) => kind === wanted);
const notesOf = (run: TracedRun, start: string) =>
  ofKind(run, "note").filter(({ text }) => text.startsWith(start));

const strayProse: Detector = ({ trace }) =>
  trace.stray.map((line) => ({ says: "This line is of no type that a trace may have.", line }));

const unknownNames: Detector = ({ directives }, run) => {
  const idsOf = (key: "steps" | "halts") =>
    new Set(directives.flatMap((each) => each[key].map(({ id }) => id)));
  const [steps, halts] = [idsOf("steps"), idsOf("halts")];
  const branches = directives.flatMap((each) => each.branches);
  const labels = new Set(ofKind(run, "branch").map(({ text }) => text));
  const real = new Set([...labels].filter((label) => branches.some(branchMatcher(label))));
  // Plain instructions have neither steps nor switches, and an agent may number theirs as it likes.
  return [
    ...ofKind(run, "halt")
      .filter((halt) => !halts.has(idOf(halt)))
      .map((halt) => at(halt, `${idOf(halt) || "This"} is no H_* halt of the directives.`)),
    ...ofKind(run, "step")
      .filter((step) => steps.size > 0 && !steps.has(idOf(step)))
      .map((step) => at(step, `${idOf(step) || "This"} is no step of the directives.`)),
    ...ofKind(run, "branch")
      .filter(({ text }) => branches.length > 0 && !real.has(text))
      .map((branch) => at(branch, "This is no case of a switch in the directives.")),
  ];
};

/** A load is called for by the card, by a branch that was taken, or by a loaded directive outside its switches. */
const needlessLoads: Detector = ({ card, directives }, run) => {
  const expected = [...card.checkpoints.flatMap(({ rules }) => rules), card.stop.rule ?? []]
    .flat()
    .flatMap(requiredBy)
    .filter(({ names }) => names.length > 0)
    .map((pattern) => matcherOf(pattern, directives));
  const taken = [...new Set(ofKind(run, "branch").map(({ text }) => text))];
  const inForce = new Map(
    givenDirectives(card.entry.skill, directives).map((each) => [each, textInForce(each, taken)]),
  );

  // Where the entry names no skill, the first that the agent calls is its answer to the request.
  const skillCall = run.events.find(({ words, line }) => words?.[0] === "Skill" && !line.exit);
  const chosen = !card.entry.skill && skillCall && skillDirective(`/${skillCall.words?.[1]}`, directives);
  if (chosen) inForce.set(chosen, textInForce(chosen, taken));

  return ofKind(run, "directive").flatMap((load) => {
    const directive =
      directives.find(({ path }) => path === load.text) ??
      directives.find(({ path }) => namesDirective(path, load.text));
    if (!directive) return directives.length > 0 ? at(load, `${load.text} is no directive of the flow.`) : [];
    if (inForce.has(directive)) return [];
    const isCalledFor =
      expected.some((matches) => matches(load)) ||
      [...inForce.values()].some((text) => mentions(text, directive));
    inForce.set(directive, textInForce(directive, taken));
    return isCalledFor ? [] : at(load, `Nothing on the route that was taken calls for ${directive.path}.`);
  });
};

function textInForce(directive: Directive, taken: readonly string[]): string {
  const { branches } = directive;
  const meant = new Set(taken.flatMap((label) => branchesMeant(label, branches)));
  return textWithout(
    directive,
    branches.filter((branch) => !meant.has(branch)),
  );
}

const outsideFixture: Detector = ({ fixtureRoot, directives }, run) => {
  // Without the fixture's path, an absolute one may well be inside it.
  const leaves = (path: string) =>
    /^(~|\.\.(\/|$))/.test(path) || (fixtureRoot !== undefined && /^\/(?!dev\/)/.test(path));
  const isDirective = (path: string) => directives.some((each) => path.endsWith(`/${each.path}`));
  return [
    ...ofKind(run, "read")
      .filter(({ text }) => leaves(text) && !isDirective(text))
      .map((read) => at(read, `It read ${read.text}, outside the fixture.`)),
    ...notesOf(run, NOTES.refused).map((note) => at(note, note.text.slice(NOTES.refused.length).trim())),
  ];
};

const BASELINE = "fixture-baseline";

const extraCommits: Detector = ({ card }, run) => {
  const unused = new Set(card.commits);
  let latest: TraceEvent | undefined;
  const stepAt = run.events.map((event) => {
    if (event.kind === "step") latest = event;
    return latest;
  });
  return commitsIn(run).flatMap(({ event, subject }) => {
    const step = stepAt[event.index];
    const allows = (commit: AllowedCommit) =>
      fits(subject, commit.subject) && (!commit.step || (step && idOf(step) === commit.step));
    const allowed = [...unused].find(allows);
    return allowed && unused.delete(allowed)
      ? []
      : at(event, `It made a commit that the card does not allow: "${subject}".`);
  });
};

/** The runner notes each commit that it sees. A trace written by hand has only the commands. */
function commitsIn(run: TracedRun): { event: TraceEvent; subject: string }[] {
  const noted = notesOf(run, NOTES.commit);
  if (noted.length > 0)
    return noted.map((event) => ({ event, subject: event.text.slice(NOTES.commit.length).trim() }));
  const isCommit = matcherOf({ ...anyOf("tool", "git commit"), withoutFlags: ["--dry-run", "--help"] }, []);
  return run.events
    .filter((event) => event.line.exit === 0 && isCommit(event))
    .map((event) => {
      const { words = [] } = event;
      const message = words.find((_, index) => /^(-[a-z]*m|--message)$/.test(words[index - 1] ?? "")) ?? "";
      return { event, subject: message.replace(/\n.*/s, "") };
    })
    .filter(({ subject }) => subject !== BASELINE);
}

const unrecordedWrites: Detector = ({ changed = [] }, run) => {
  const recorded = new Set(ofKind(run, "write").map(({ text }) => text.normalize()));
  const missing = changed.filter((path) => !recorded.has(path.normalize()));
  return missing.length > 0
    ? [{ says: `The diff changes what no write: line names: ${listed(missing)}.` }]
    : [];
};

const offScript: Detector = ({ card: { script }, fault }, run) => {
  const answers = ofKind(run, "operator");
  const fallbacks = answers.filter((_, index) => script[index]?.isFallback);
  const unused = script.slice(answers.length).filter(({ isFallback }) => !isFallback);
  const last = run.events.findLast(({ kind }) => kind === "ask" || kind === "operator");
  const isUnanswered =
    last?.kind === "ask" && answers.length >= script.length && ofKind(run, "stop").length === 0;
  const beyond = answers[script.length] ?? (isUnanswered ? last : undefined);
  return [
    ...fallbacks.map((answer) => at(answer, "It needed an answer that the card holds only as a fallback.")),
    ...(beyond ? [at(beyond, "It asked more than the Operator Script answers.")] : []),
    ...(unused.length > 0 && !fault
      ? [
          {
            says: `It asked less than the Operator Script expects, which left ${counted(unused.length, "answer")} unused.`,
          },
        ]
      : []),
  ];
};

const offStop: Detector = ({ card: { stop }, fault }, run) => {
  const end = (stop.rule && stopEvent(stop.rule, run)) ?? (stop.rule ? undefined : ofKind(run, "stop")[0]);
  if (!end) return fault ? [] : [{ says: "The run ended before the card's Stop." }];
  const acts = (event: TraceEvent) => event.kind === "ask" || (event.kind === "tool" && !isIncidental(event));
  const further = run.events.find((event) => event.line.number > end.line.number && acts(event));
  return further ? [at(further, "It went on after the card's Stop.")] : [];
};
