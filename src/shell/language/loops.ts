import type { ArithmeticFor, For, Select, Statement, While } from "unbash";
import { isRunningLow, LIMITS } from "../budget.ts";
import { narrowed } from "../files/search.ts";
import { isCaptured, leaveInput, peekInput } from "../files/streams.ts";
import { byStatus, fork, isAlike, mergeInto, settle } from "../outcomes.ts";
import { ended, type Runner, type Shell } from "../state.ts";
import { fromLines, isKnown, linesOf, UNKNOWN } from "../text.ts";
import { assign } from "../variables.ts";
import { expandWord } from "../words/expand.ts";
import { isNonZero, not } from "./conditions.ts";

interface Loop {
  /** Succeeds if there is another round. With `isLast`, that round has to stand for all that remain. */
  readonly test: (shell: Shell, round: number, isLast: boolean) => Shell[];
  readonly body: (shell: Shell) => Shell[];
  /** Set when the test depends on the number of the round, and not only on the shell. */
  readonly isCounted?: true;
}

export function runFor({ name, wordlist, body }: For | Select, shell: Shell, run: Runner): Shell[] {
  const words = wordlist?.flatMap((word) => expandWord(shell, word)) ?? shell.parameters.slice(1);
  // What is unknown may be any number of words; two rounds show whatever one round does to the next.
  const values = narrowed(shell, words).flatMap((word) => (word === UNKNOWN ? [word, word] : word));
  return repeat(shell, {
    isCounted: true,
    test(next, round, isLast) {
      const value = values[round];
      if (value === undefined) return ended(next, false);
      assign(next, name.value, isLast ? UNKNOWN : value);
      if (!isKnown(value) || isLast) next.analysis.inexact = true;
      return ended(next, true);
    },
    body: (next) => run(body, next),
  });
}

export function runWhile({ kind, clause, body }: While, shell: Shell, run: Runner): Shell[] {
  if (clause.commands.some(readsLine)) narrowInput(shell);
  const flipped = (next: Shell) => ended(next, not(next.status));
  return repeat(shell, {
    test(next, _, isLast) {
      if (isLast) leaveInput(next, UNKNOWN);
      return kind === "while" ? run(clause, next) : run(clause, next).flatMap(flipped);
    },
    body: (next) => run(body, next),
  });
}

const readsLine = ({ command }: Statement) => command.type === "Command" && command.name?.text === "read";

/** In `find … | while read`, the lines are paths that the loop treats alike. */
function narrowInput(shell: Shell): void {
  const text = peekInput(shell);
  const separator = text.includes("\0") ? "\0" : "\n";
  const lines = linesOf(text, separator);
  const kept = lines.length > LIMITS.alike ? narrowed(shell, lines, LIMITS.alike / 10) : lines;
  if (kept.length < lines.length) leaveInput(shell, fromLines(kept, separator));
}

export function runArithmeticFor(node: ArithmeticFor, shell: Shell, run: Runner): Shell[] {
  return repeat(shell, {
    test(next, round) {
      isNonZero(next, round === 0 ? node.initialize : node.update);
      return ended(next, node.test ? isNonZero(next, node.test) : true);
    },
    body: (next) => run(node.body, next),
  });
}

/** Follows a loop round by round while that is certain and cheap, then once more with what changes left unknown. */
function repeat(start: Shell, loop: Loop): Shell[] {
  let [going, finished]: [Shell[], Shell[]] = [[start], []];
  let [doubts, isLast] = [0, false];
  const { analysis } = start;
  const [cutBefore, isPiped] = [analysis.cut, isCaptured(start)];
  for (let round = 0; going.length > 0; round += 1) {
    const before = going.map(fork);
    const tested = going.flatMap((shell) => loop.test(shell, round, isLast));
    if (tested.some(({ status }) => status === undefined)) doubts += 1;
    const { passed, failed, left } = byStatus(tested);
    const after = passed.flatMap(loop.body);
    const stopped = after.filter((shell) => !continuesLoop(shell));
    going = settle(after.filter((shell) => !stopped.includes(shell)));
    finished = settle([
      ...finished,
      ...failed.flatMap((shell) => ended(shell, undefined)),
      ...left,
      ...stopped,
    ]);
    if (isLast) break;

    const isStuck = !loop.isCounted && going.every((shell) => before.some((old) => isUnchanged(old, shell)));
    const isEndless = isStuck || doubts > 1;
    isLast = isEndless || round >= LIMITS.rounds || isRunningLow(analysis);
    if (isLast && !isEndless) analysis.cut = "a loop has too many rounds to follow them all";
    if (isLast) mergeEarlierStates(going, before);
  }
  // What the loop printed may yet become the paths of a later command.
  if (!isPiped) analysis.cut = cutBefore;
  return [...finished, ...going];
}

function mergeEarlierStates(shells: readonly Shell[], before: readonly Shell[]): void {
  for (const shell of shells) for (const old of before) mergeInto(shell, old);
}

const isUnchanged = (old: Shell, shell: Shell) =>
  isAlike(old, shell) &&
  [0, ...shell.descriptors.keys()].every((fd) => peekInput(old, fd) === peekInput(shell, fd));

/** Uses up one level of a `break` or `continue`. */
function continuesLoop(shell: Shell): boolean {
  const { jump } = shell;
  if (jump?.kind !== "break" && jump?.kind !== "continue") return !jump;
  shell.jump = jump.levels > 1 ? { ...jump, levels: jump.levels - 1 } : undefined;
  return jump.kind === "continue" && !shell.jump;
}
