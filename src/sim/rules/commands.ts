import { posix } from "node:path";
import { simpleCommands } from "../../shell/commands.ts";
import { onlyPrints } from "../../shell/programs/readers.ts";
import { shellWord } from "../../shell/quote.ts";
import { effectsOf, isUnknown, RUNS_SHELL_TEXT, type Words } from "./indirect.ts";
import type { Pattern } from "./rule.ts";

export function commandsIn(line: string): Words[] {
  return simpleCommands(line).filter((words) => words.length > 0);
}

// People name a file tool as the agent does, and the runner writes `read` or `edit`.
const AS_RECORDED = new Map([
  ["Read", "read"],
  ...["Edit", "Write", "write", "NotebookEdit"].map((name) => [name, "edit"] as const),
]);

export const programOf = ([first = ""]: Words): string => AS_RECORDED.get(first) ?? posix.basename(first);
const isFlag = (word: string) => /^--?[^-\d]/.test(word);

const FILE_TOOLS = /^(read|edit|glob|grep|skill)$/i;
const LOOKING_AROUND =
  /^(cd|pushd|popd|pwd|echo|printf|true|test|\[|set|export|tree|find|sort|uniq|awk|sed)$/;

/** Reads, file tools and small helpers of the shell: no rule means these by "the first tool call". */
export function onlyLooksAround(words: Words): boolean {
  const program = programOf(words);
  if (words.some((word) => /^(-i|--in-place|-delete|-exec)/.test(word)) && /^(sed|find)$/.test(program))
    return false;
  return onlyPrints(program) || FILE_TOOLS.test(program) || LOOKING_AROUND.test(program);
}

const SHOWS_CONTENT = /^(read|cat|head|tail|less|more|bat|nl|tac|sed|awk)$/i;
const LOOKS_AT = /^(ls|tree|find|stat|wc|file|diff|cmp|grep|egrep|rg|jq|glob)$/i;
const PATTERN_FIRST = /^(sed|awk|grep|egrep|rg|jq)$/i;
const VALUE_FOLLOWS = /^(-[ABCm]|-i?(name|path)|-type|-m(ax|in)depth|--(in|ex)clude|--glob)$/;

/** The paths that a command reads, as it writes them. With `whole`, only those whose text it shows. */
export function pathsRead(words: Words, whole = false): string[] {
  const program = programOf(words);
  if (!SHOWS_CONTENT.test(program) && (whole || !LOOKS_AT.test(program))) return [];
  const operands = words.filter(
    (word, index) => index > 0 && !/^(-|\+?\d+$)/.test(word) && !VALUE_FOLLOWS.test(words[index - 1] ?? ""),
  );
  return operands.slice(Number(PATTERN_FIRST.test(program)));
}

// Where each call began afresh, a trace repeats `cd app`, and the path would grow without end.
const LONGEST_FOLDER = 1024;

/** The folder that later commands run in. */
export function folderAfter(words: Words, cwd: string): string {
  const next = /^(cd|pushd)$/.test(programOf(words)) ? located(words[1] ?? "~", cwd) : cwd;
  return next.length > LONGEST_FOLDER ? cwd : next;
}

/** The home folder stays `~`, since a trace does not say where it was. */
export function located(path: string, cwd: string): string {
  const written = path.replace(/^\$(HOME\b|\{HOME\})/, "~");
  return posix.normalize(/^[/~]/.test(written) ? written : `${cwd}/${written}`);
}

/** The shell script that a command runs from a file, as it writes the path. */
export function scriptRun(words: Words): string | undefined {
  const [first = "", ...rest] = words;
  if (!RUNS_SHELL_TEXT.test(programOf(words))) return /\/[^.]+$|\.\w*sh$/.test(first) ? first : undefined;
  return textRun(words) === undefined ? rest.find((word) => !isFlag(word)) : undefined;
}

/** The text of `bash -c text`. */
export function textRun(words: Words): string | undefined {
  const at = RUNS_SHELL_TEXT.test(programOf(words)) ? words.findIndex((word) => /^-[a-z]*c$/.test(word)) : -1;
  return at < 0 ? undefined : words[at + 1];
}

/** Finds the calls that the pattern's names and flags describe. */
export function callMatcher({ names, withFlags, withoutFlags }: Pattern) {
  const wanted = names.map(wordsOfName);
  const flagsOf = (written: string) => wordsOfName(`_ ${written}`).slice(1);
  const [needed, barred] = [withFlags.map(flagsOf), withoutFlags.map(flagsOf)];
  const isWanted = (call: Words) =>
    (names.length === 0 || wanted.some((name) => isNamed(call, name))) &&
    needed.every((flag) => hasFlag(call, flag)) &&
    !barred.some((flag) => hasFlag(call, flag));
  const isCall = (call: Words) => spellingsOf(call).some(isWanted);

  // The analysis is slow, and only a command that has the program among its arguments can start it.
  const programs = wanted.map((name) => programOf(name).split("*")[0] ?? "");
  const mayStart = (words: Words) =>
    words.some((word, at) => at > 0 && programs.some((each) => word.includes(each)));

  return {
    isCall,
    /** The command itself, or else those that it starts. */
    callsIn(words: Words): Words[] {
      if (isCall(words)) return [words];
      return mayStart(words) ? startedBy(words).filter(isCall) : [];
    },
    /** Whether a word that cannot be known may make it such a call. A flag's value is taken for no more than that. */
    mayBeCall(call: Words): boolean {
      const at = call.findIndex((word, index) =>
        index === 0 ? isUnknown(programOf(call)) : isUnknown(word) && !isFlag(call[index - 1] ?? ""),
      );
      if (at <= 0) return at === 0;
      const endings = [[], ...wanted.flatMap((name) => name.map((_, cut) => name.slice(cut + 1)))];
      return endings.some((ending) => isWanted(call.toSpliced(at, 1, ...ending, ...needed.flat())));
    },
  };
}

const started = new WeakMap<Words, Words[]>();

function startedBy(words: Words): Words[] {
  const calls = started.get(words) ?? effectsOf(words.map(shellWord).join(" ")).runs.map(({ argv }) => argv);
  started.set(words, calls);
  return calls;
}

/** Whether a command's exit code is that of this call: it is the call, or a wrapper such as `timeout` that ends in it. */
export function endsAs(words: Words, call: Words): boolean {
  if (words === call) return true;
  const tail = words.slice(-call.length);
  return (
    !/^(xargs|watch|tmux|setsid)$/.test(programOf(words)) &&
    programOf(tail).replace(/@.*/, "") === programOf(call) &&
    call.every((word, at) => at === 0 || word === tail[at])
  );
}

const RUNS_SCRIPTS = /^(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|(ba|z)?sh)$/;

/** `tsx cli/tool.ts state` is also `tool state` and, as cards abbreviate it, `state`. */
function spellingsOf(words: Words): Words[] {
  const call = withValuesApart(words);
  if (!RUNS_SCRIPTS.test(programOf(call))) return [call];
  const script = call.findIndex((word, index) => index > 0 && !isFlag(word) && word !== "run");
  return /^[^\s]+\.\w+$/.test(call[script] ?? "")
    ? [call, call.slice(script), call.slice(script + 1)]
    : [call];
}

const withValuesApart = (words: Words): Words =>
  words.some((word) => word.startsWith("--"))
    ? words.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word)
    : words;

const wordsOfName = (name: string): Words => withValuesApart(commandsIn(name)[0] ?? name.split(/\s+/));

/** Subcommands come in order, past any flags and their values. From the name's first flag on, order is free. */
function isNamed(call: Words, name: Words): boolean {
  const program = programOf(call);
  if (![program, program.replace(/\.\w+$/, "")].some((each) => fits(each, programOf(name)))) return false;
  const firstFlag = name.findIndex(isFlag);
  const leading = name.slice(1, firstFlag < 0 ? undefined : firstFlag);
  let matched = 0;
  for (const [index, word] of call.entries()) {
    const next = leading[matched];
    if (index === 0 || next === undefined) continue;
    if (fits(word, next)) matched += 1;
    else if (!isFlag(word) && !isFlag(call[index - 1] ?? "")) return false;
  }
  return matched === leading.length && name.slice(leading.length + 1).every((word) => has(call, word));
}

/** A flag, or a flag with its value. */
function hasFlag(call: Words, [flag = "", ...values]: Words): boolean {
  if (values.length === 0) return has(call, flag);
  return call.some(
    (word, at) => word === flag && values.every((value, n) => fits(call[at + 1 + n] ?? "", value)),
  );
}

function has(call: Words, wanted: string): boolean {
  const letter = /^-([a-z])$/i.exec(wanted)?.[1];
  const isInCluster = (word: string) =>
    letter !== undefined && /^-[a-z]+$/i.test(word) && word.includes(letter);
  return call.slice(1).some((word) => fits(word, wanted) || isInCluster(word));
}

/** `*` stands for any text. */
export function fits(written: string, wanted: string): boolean {
  const text = written.normalize();
  const [head = "", ...parts] = wanted.normalize().split("*");
  const tail = parts.pop();
  if (tail === undefined) return text === head;
  let at = text.startsWith(head) ? head.length : -1;
  for (const part of parts) {
    const found = at < 0 ? -1 : text.indexOf(part, at);
    at = found < 0 ? -1 : found + part.length;
  }
  return at >= 0 && text.slice(at).endsWith(tail);
}
