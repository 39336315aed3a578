import { posix } from "node:path";
import { folded, oneLine } from "../../core/text.ts";
import { matcher } from "../../core/write-scope.ts";
import type { Directive } from "../directive/directive.ts";
import { branchesMeant, namesDirective } from "../directive/names.ts";
import type { TraceLine } from "../trace.ts";
import {
  callMatcher,
  commandsIn,
  fits,
  folderAfter,
  located,
  onlyLooksAround,
  pathsRead,
  programOf,
  type Words,
} from "./commands.ts";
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
  function addCommand(line: TraceLine, words: Words): void {
    add({ kind: "tool", line, text: line.text, words });
    const from = programOf(words) === "read" ? "." : cwd;
    for (const path of pathsRead(words)) add({ kind: "read", line, text: inFixture(located(path, from)) });
    cwd = inFixture(folderAfter(words, cwd));
  }

  for (const line of lines) {
    const { kind, text } = line;
    if (kind === "tool") for (const words of commandsIn(text)) addCommand(line, words);
    else if (kind === "write") add({ kind, line, text: inFixture(located(text.replace(REMARK, ""), ".")) });
    else add({ kind, line, text });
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
    case "tool":
      return toolMatcher(pattern);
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

function toolMatcher(pattern: Pattern): Matcher {
  const { names, exit, output } = pattern;
  const isCall = callMatcher(pattern);
  const printsAll = remembering((text) => containsTexts(text, output));
  return (event) =>
    (exit === undefined || event.line.exit === exit) &&
    (names.length > 0 || !isIncidental(event)) &&
    isCall(event.words ?? []) &&
    printsAll({ text: event.line.output ?? "" });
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
