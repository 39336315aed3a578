import { posix } from "node:path";
import { folded, oneLine } from "../../core/text.ts";
import { matcher } from "../../core/write-scope.ts";
import type { Directive } from "../directive/directive.ts";
import { branchesMeant, namesDirective } from "../directive/names.ts";
import type { TraceLine } from "../trace.ts";
import {
  callMatcher,
  endsAs,
  fits,
  folderAfter,
  located,
  onlyLooksAround,
  pathsRead,
  programOf,
  scriptRun,
  textRun,
} from "./commands.ts";
import { type CommandExit, type EndedCommand, endedCommands } from "./exits.ts";
import { ANY_CALL, indirectCalls, type Words } from "./indirect.ts";
import type { EventKind, Pattern } from "./rule.ts";

/** What rules count. A line is one event, but a `tool:` line is one for each command in it and each file read. */
export interface TraceEvent {
  /** Its place among all events. */
  readonly index: number;
  readonly kind: EventKind;
  readonly line: TraceLine;
  /** For `read`, `write` and `directive`, a path that is relative if it lies in the fixture. */
  readonly text: string;
  readonly words?: Words;
  readonly exit?: CommandExit | undefined;
  /** What the command turns out to call, where its words do not say. */
  readonly calls?: readonly Words[];
}

// People add "(new)" or "— created" to a path. A name that the runner writes ends in its extension instead.
const REMARK = / (\([^()]*\)|[—–] [^./—–]*)$/;

/** `fixtureRoot` is the absolute path that the run had, where that is known. */
export function eventsOf(lines: readonly TraceLine[], fixtureRoot: string | undefined): TraceEvent[] {
  const events: TraceEvent[] = [];
  const add = (event: Omit<TraceEvent, "index">) => events.push({ index: events.length, ...event });
  const inFixture = (path: string) =>
    fixtureRoot && `${path}/`.startsWith(`${fixtureRoot}/`) ? posix.relative(fixtureRoot, path) || "." : path;

  // An agent's shell keeps its folder from one call to the next.
  let cwd = ".";
  const written = new Set<string>();
  function addCommand(line: TraceLine, { words, exit }: EndedCommand, calls: readonly Words[] = []): void {
    // A trace does not hold what the agent wrote into a script.
    const script = scriptRun(words);
    const isHidden = script !== undefined && written.has(inFixture(located(script, cwd)));
    add({ kind: "tool", line, text: line.text, words, exit, calls: isHidden ? [...calls, ANY_CALL] : calls });
    const from = programOf(words) === "read" ? "." : cwd;
    for (const path of pathsRead(words)) add({ kind: "read", line, text: inFixture(located(path, from)) });
    cwd = inFixture(folderAfter(words, cwd));
  }

  for (const line of lines) {
    const { kind, text } = line;
    if (kind === "tool") {
      const commands = endedCommands(line);
      const calls = indirectCalls(
        text,
        commands.map(({ words }) => words),
      );
      for (const [at, command] of commands.entries()) addCommand(line, command, calls[at]);
    } else if (kind === "write") {
      const path = inFixture(located(text.replace(REMARK, ""), "."));
      written.add(path);
      add({ kind, line, text: path });
    } else add({ kind, line, text });
  }
  return events;
}

export const isIncidental = ({ words }: TraceEvent): boolean => words !== undefined && onlyLooksAround(words);

/** The id that a `step:` or `halt:` line begins with. */
export const idOf = ({ text }: Pick<TraceEvent, "text">): string =>
  /[\p{L}\d][\p{L}\w.-]*(?<![.-])/u.exec(text)?.[0] ?? "";

export type Matcher = (event: TraceEvent) => boolean;

export function matcherOf(pattern: Pattern, directives: readonly Directive[]): Matcher {
  const isNamed =
    pattern.names.length > 0 || pattern.kind === "tool" ? namedBy(pattern, directives) : () => true;
  return (event) => event.kind === pattern.kind && isNamed(event);
}

function namedBy(pattern: Pattern, directives: readonly Directive[]): Matcher {
  const { kind, names } = pattern;
  switch (kind) {
    case "tool": {
      const matches = toolMatcher(pattern);
      return (event) => matches(event) === true;
    }
    case "read":
    case "write": {
      const globs = names.map((name) => posix.normalize(name).replace(/(?<=.)\/$/, ""));
      const isMatch = pathMatcher([...globs, ...globs.map((glob) => `${glob}/**`)]);
      return ({ text }) => isMatch(text);
    }
    case "directive":
      return ({ text }) => names.some((name) => namesDirective(name, text));
    case "step":
    case "halt":
      return (event) => names.some((name) => fits(idOf(event).toUpperCase(), name.toUpperCase()));
    case "branch": {
      // The card and the agent each abbreviate a case in their own way, so both are compared with the case itself.
      const all = directives.flatMap(({ branches }) => branches);
      const meant = new Set(names.flatMap((name) => branchesMeant(name, all)));
      return remembering((text) => branchesMeant(text, all).some((branch) => meant.has(branch)));
    }
    default:
      return ({ text }) => containsTexts(text, names);
  }
}

/** An accent may be part of its letter or follow it, depending on the system that saved the name. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  const matches = matcher(globs.map((glob) => glob.normalize()));
  return (path) => matches(path.normalize());
}

function remembering(test: (text: string) => boolean): (event: Pick<TraceEvent, "text">) => boolean {
  const known = new Map<string, boolean>();
  return ({ text }) => known.get(text) ?? known.set(text, test(text)).get(text) === true;
}

/** Why the trace does not show whether a command is the one meant. */
export type Doubt = "call" | "exit";

export function toolMatcher(pattern: Pattern): (event: TraceEvent) => boolean | Doubt {
  const { names, exit: wanted, output } = pattern;
  const { isCall, callsIn, mayBeCall } = callMatcher(pattern);
  const printsAll = remembering((text) => containsTexts(text, output));

  function matches({ words, exit }: EndedCommand, calls: readonly Words[], line: TraceLine): boolean | Doubt {
    const direct = callsIn(words);
    const known = calls.length > 0 ? calls : [words];
    if (direct.length === 0 && !calls.some(isCall)) return known.some(mayBeCall) && "call";
    if (wanted === undefined) return true;
    const isOwn = direct.length > 0 ? direct.some((call) => endsAs(words, call)) : calls.length === 1;
    return exit && isOwn ? exit.code === wanted && (exit.isSure || "exit") : inScript({ words, exit }, line);
  }

  /** `bash -c` hands its script's exit code on. Of other programs that start a command, that is not known. */
  function inScript({ words, exit }: EndedCommand, line: TraceLine): boolean | Doubt {
    const text = textRun(words);
    if (text === undefined || !exit?.isSure) return "exit";
    const commands = endedCommands({ ...line, text, exit: exit.code });
    const inner = commands.map((each) => matches(each, [], line));
    const isSpelled = commands.some((each) => callsIn(each.words).length > 0);
    return inner.includes(true) || ((inner.some(Boolean) || !isSpelled) && "exit");
  }

  return (event) => {
    const { words, exit, calls = [], line } = event;
    if (!words || (names.length === 0 && isIncidental(event))) return false;
    return printsAll({ text: line.output ?? "" }) && matches({ words, exit }, calls, line);
  };
}

function containsTexts(text: string, wanted: readonly string[]): boolean {
  return wanted.length === 0 || wanted.every((each) => containsText(text, each));
}

/** Whatever the wrapping and the letter case. */
export function containsText(text: string, wanted: string): boolean {
  const plain = (written: string) => folded(oneLine(written));
  return plain(text).includes(plain(wanted));
}

export function describe({ kind, names, withFlags, withoutFlags, exit, output }: Pattern): string {
  const part = (word: string, values: readonly string[]) =>
    values.length > 0 ? `${word} ${values.map((value) => `\`${value}\``).join(" ")}` : [];
  return [
    names.length > 0 ? part(kind, names) : kind,
    part("with", withFlags),
    part("without", withoutFlags),
    exit === undefined ? [] : `exit ${exit}`,
    part("output", output),
  ]
    .flat()
    .join(" ");
}
