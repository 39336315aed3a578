import {
  type AndOr,
  type Case,
  type If,
  type ParsedScript,
  type Pipeline,
  type PipelineNode,
  parse,
  type Statement,
} from "unbash";
import { LIMITS, spend } from "../budget.ts";
import { forget } from "../files/overlay.ts";
import { capture, connect, isCaptured, newPipe } from "../files/streams.ts";
import { byStatus, inSubshell, settle } from "../outcomes.ts";
import { onlyPrints } from "../programs/readers.ts";
import { cannotKnow, deeper, ended, pastLimit, type Runnable, type Shell, UNNEST } from "../state.ts";
import { UNKNOWN } from "../text.ts";
import { expandPattern, expandText } from "../words/expand.ts";
import { runCommand } from "./command.ts";
import { anyOf, evaluateCondition, isNonZero, matchesPattern, not } from "./conditions.ts";
import { runArithmeticFor, runFor, runWhile } from "./loops.ts";
import { withRedirects } from "./redirects.ts";

const QUOTED_HEREDOC = /<<-?[ \t]*['"\\](?<end>[\w-]+)[\s\S]*?(?:\n\t*\k<end>(?=\n)|$)/;
const MARKS = new RegExp(
  String.raw`${QUOTED_HEREDOC.source}|'[^']*'|(?<opens>[$<>]\(|\$\{)|(?<closes>[)}])`,
  "g",
);

const TOO_DEEP = { why: "the command nests too deep to follow to its end", fix: UNNEST };

/** Gives every way that things may stand afterwards. It may change `shell`, which is not to be used again. */
export function interpret(source: string | ParsedScript, shell: Shell): Shell[] {
  const { commands, errors = [] } = typeof source === "string" ? parseWithinLimits(source, shell) : source;
  const [error] = errors;
  if (!error) return deeper(shell, () => runList(commands, [shell]));

  // Bash runs the lines before the error. What the parser made of the rest is followed too, as another shell
  // may accept it, but its text is not trusted.
  cannotKnow(shell, `bad syntax: ${error.message}`);
  // The parser has limits of its own, and reports them as errors.
  if (errors.some(({ message }) => /^maximum .*depth/.test(message))) pastLimit(shell, TOO_DEEP);
  const sound = commands.filter(({ end }) => end < error.pos);
  return deeper(shell, () => {
    const outcomes = runList(sound, [shell]);
    shell.analysis.inexact = true;
    return runList(commands.slice(sound.length), outcomes);
  });
}

function parseWithinLimits(source: string, shell: Shell): ParsedScript {
  spend(shell.analysis, 2 + source.length / 100);
  const end = startOfDeepNesting(source);
  if (end !== undefined) pastLimit(shell, TOO_DEEP);
  return parse(source.slice(0, end));
}

function runList(statements: readonly Statement[], shells: Shell[]): Shell[] {
  return statements.reduce(
    (outcomes, { command, background }) =>
      settle(outcomes).flatMap((shell) => {
        if (shell.jump) return shell;
        if (!background) return run(command, shell);
        inSubshell(shell, (subshell) => run(command, subshell));
        return ended(shell, true);
      }),
    shells,
  );
}

function run(node: Runnable, shell: Shell): Shell[] {
  spend(shell.analysis, 1);
  switch (node.type) {
    case "Command":
      return runCommand(node, shell, run);
    case "CompoundList":
      return runList(node.commands, [shell]);
    case "BraceGroup":
      return run(node.body, shell);
    case "Subshell":
    case "Coproc":
      inSubshell(shell, (subshell) => run(node.body, subshell));
      return [shell];
    case "Redirected":
      return withRedirects(node.redirects, shell, () => run(node.command, shell));
    case "Pipeline":
      return runPipeline(node, shell);
    case "AndOr":
      return runAndOr(node, shell);
    case "If":
      return runIf(node, shell);
    case "Case":
      return runCase(node, shell);
    case "For":
    case "Select":
      return runFor(node, shell, run);
    case "While":
      return runWhile(node, shell, run);
    case "ArithmeticFor":
      return runArithmeticFor(node, shell, run);
    case "Function":
      spend(shell.analysis, shell.functions.size / 32);
      shell.functions = new Map(shell.functions).set(node.name.value, node);
      return ended(shell, true);
    case "TestCommand":
      return ended(shell, evaluateCondition(shell, node.expression));
    case "ArithmeticCommand":
      return ended(shell, isNonZero(shell, node.expression));
  }
}

function runAndOr({ commands, operators }: AndOr, shell: Shell): Shell[] {
  return commands.reduce(
    (outcomes, command, index) => {
      if (index === 0) return run(command, shell);
      const { passed, failed, left } = byStatus(outcomes);
      const [going, skipping] = operators[index - 1] === "&&" ? [passed, failed] : [failed, passed];
      return [...going.flatMap((next) => run(command, next)), ...skipping, ...settle(left)];
    },
    [shell],
  );
}

function runIf(node: If, shell: Shell): Shell[] {
  const outcomes: Shell[] = [];
  let undecided = [shell];
  for (const { clause, then } of [node, ...node.elif]) {
    const { passed, failed, left } = byStatus(undecided.flatMap((next) => run(clause, next)));
    outcomes.push(...passed.flatMap((next) => run(then, next)), ...left);
    undecided = failed;
  }
  return [
    ...outcomes,
    ...undecided.flatMap((next) => (node.else ? run(node.else, next) : ended(next, true))),
  ];
}

function runCase({ word, items }: Case, shell: Shell): Shell[] {
  const subject = expandText(shell, word);
  const outcomes: Shell[] = [];
  let [undecided, fallen]: [Shell[], Shell[]] = [[shell], []];
  for (const { pattern, body, terminator } of items) {
    for (const next of undecided) {
      next.status = anyOf(
        pattern.map((choice) => matchesPattern(next, subject, expandPattern(next, choice))),
      );
    }
    const { passed, failed, left } = byStatus(undecided);
    const after = runList(body.commands, [...passed, ...fallen]);
    fallen = terminator === ";&" ? after : [];
    undecided = terminator === ";;&" ? [...failed, ...after] : failed;
    outcomes.push(...left, ...(terminator === ";&" || terminator === ";;&" ? [] : after));
  }
  return [...outcomes, ...fallen, ...undecided.flatMap((next) => ended(next, true))];
}

function runPipeline({ commands, prefixes }: Pipeline, shell: Shell): Shell[] {
  const [only, second] = commands;
  const outcomes = only && !second ? run(only, shell) : runStages(commands, shell);
  const isNegated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return isNegated ? outcomes.flatMap((next) => ended(next, not(next.status))) : outcomes;
}

function runStages(stages: Pipeline["commands"], shell: Shell): Shell[] {
  // In `grep -r x . | sort | head` nothing depends on the text, so the disk is not read to work it out.
  const lastReader = isCaptured(shell)
    ? stages.length - 1
    : stages.findLastIndex((stage) => !justPrints(stage));
  let text = UNKNOWN;
  for (const [index, stage] of stages.entries()) {
    const input = index > 0 ? newPipe(shell, text) : shell.descriptors.get(0);
    const runStage = (subshell: Shell) => {
      connect(subshell, 0, input);
      return run(stage, subshell);
    };
    text = UNKNOWN;
    if (index < lastReader) text = capture(shell, runStage);
    else inSubshell(shell, runStage);
    if (index > 0 && input) forget(shell, input);
  }
  return ended(shell, undefined);

  function justPrints(stage: PipelineNode): boolean {
    if (stage.type !== "Command" || !stage.name || stage.redirects.length > 0) return false;
    return onlyPrints(stage.name.text) && !shell.functions.has(stage.name.text);
  }
}

/**
 * Where a long command begins to nest substitutions deeper than we follow. The parser reads the text again at each
 * level and cannot be interrupted, so this is told by a rough scan beforehand.
 */
function startOfDeepNesting(source: string): number | undefined {
  if (source.length <= LIMITS.nested) return undefined;
  const open: number[] = [];
  for (const { groups, index } of source.matchAll(MARKS)) {
    if (groups?.closes) open.pop();
    else if (groups?.opens && open.push(index) > LIMITS.depth) return open[0];
  }
  return undefined;
}
