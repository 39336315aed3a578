import { posix } from "node:path";
import type { FileView } from "../../core/file-view.ts";
import { analyseShell } from "../../shell/analyse.ts";
import { PLACEHOLDER, withPlaceholders } from "../../shell/text.ts";

/** The words of one simple command of a `tool:` line. */
export type Words = readonly string[];

/** A call of which nothing is known. */
export const ANY_CALL: Words = [PLACEHOLDER];

export const isUnknown = (word: string): boolean =>
  /\$[\w{(@*]|`/.test(word) || withPlaceholders(word).includes(PLACEHOLDER);

export const RUNS_SHELL_TEXT = /^((ba|da|k|z)?sh|source|\.)$/;

// The files of the run are gone. Every `cd` should succeed, and a script that the line writes needs its place free.
const ANYWHERE: FileView = {
  entry: (path) => (/\.(\w*sh|[cm]?js|py)$/.test(path) ? undefined : { is: "folder" }),
  list: () => new Map(),
  read: () => undefined,
};

export const effectsOf = (line: string) => analyseShell(line, { cwd: "/fixture", env: {}, view: ANYWHERE });

const UNKNOWN_CODE = /^(a script is run|eval runs|\S+ runs code|the command (is too|nests))/;

/** Each is compared with every call. */
const MOST_OPEN = 100;

const isIndirect = ([first = "", ...rest]: Words) =>
  RUNS_SHELL_TEXT.test(posix.basename(first)) ||
  /^(eval|alias|trap|xargs)$|\.sh$/.test(first) ||
  [first, ...rest].some(isUnknown);

/**
 * For each of a line's commands, the calls that it makes once the line's variables, functions, aliases and scripts are
 * followed. None where its words say it all, or where the analysis does not get to it.
 */
export function indirectCalls(line: string, commands: readonly Words[]): Words[][] {
  const calls = commands.map((): Words[] => []);
  const first = commands.findIndex(isIndirect);
  if (first < 0) return calls;
  const { runs, unknown } = effectsOf(line);
  const spelled = new Map(commands.map((words, at) => [words.join("\0"), at]));
  const open = [...commands.entries()].filter(([, words]) => words.some(isUnknown)).slice(0, MOST_OPEN);
  // A call that no command spells was started by the one before it.
  let owner = first;
  for (const { argv } of runs) {
    const fitting = open.filter(([, words]) => mayBecome(words, argv)).map(([at]) => at);
    owner = spelled.get(argv.join("\0")) ?? fitting.find((at) => at > owner) ?? fitting.at(-1) ?? owner;
    calls[owner]?.push(argv);
  }
  if (unknown.some((why) => UNKNOWN_CODE.test(why)))
    calls[commands.findLastIndex(isIndirect)]?.push(ANY_CALL);
  return calls;
}

function mayBecome(words: Words, argv: Words): boolean {
  const [from, to] = [words.findIndex(isUnknown), words.findLastIndex(isUnknown)];
  return words.every((word, at) =>
    at < from ? word === argv[at] : at <= to || word === argv.at(at - words.length),
  );
}
