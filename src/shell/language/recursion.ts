import { spend } from "../budget.ts";
import { emit, peekInput } from "../files/streams.ts";
import { type Command, ended, type Running, type Shell } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";

/**
 * Leaves out a command that calls itself with nothing changed, since following it would find nothing new. So a
 * retry, or `"build": "pnpm -r build"`, does not run into the limit on nesting.
 */
export function unlessRepeating({ argv }: Command, shell: Shell, run: () => Shell[]): Shell[] {
  const { running, writes } = shell.analysis;
  const now: Running = { argv, shell: { ...shell }, input: peekInput(shell), writes: writes.size };
  if (running.some((earlier) => isRepeat(earlier, now))) {
    emit(shell, UNKNOWN);
    shell.stale = true;
    return ended(shell, undefined);
  }
  running.push(now);
  try {
    return run();
  } finally {
    running.pop();
  }
}

const blurred = (text: string) => (isKnown(text) ? text : UNKNOWN);

function isRepeat(a: Running, b: Running): boolean {
  return a.argv[0] === b.argv[0] && a.writes === b.writes && stateOf(a) === stateOf(b);
}

function stateOf({ argv, shell, input }: Running): string {
  spend(shell.analysis, 1 + (argv.length + shell.variables.size) / 8);
  const variables = [...shell.variables].map(([name, { elements }]) => [
    name,
    [...elements.values()].map(blurred),
  ]);
  const words = [[shell.cwd], argv, shell.parameters].map((some) => some.map(blurred));
  return JSON.stringify([words, variables, input]);
}
