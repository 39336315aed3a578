import { posix } from "node:path";
import { entriesOf } from "../files/overlay.ts";
import { resolve, within } from "../files/paths.ts";
import { filesAt } from "../files/search.ts";
import { rowOf } from "../programs/options.ts";
import type { Call } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { textOf } from "../variables.ts";
import { glob } from "../words/glob.ts";
import type { Language } from "./tokens.ts";

/** As much of a value as naming a file takes. A list and a choice of its members are the same thing here. */
export interface Value {
  readonly texts: readonly string[];
  /** The last name it was reached by, if it is a module, a function or something else that we do not follow. */
  readonly name?: string;
  /** `literal` is a string exactly as it was written; `path` is an object such as Python's `Path`. */
  readonly kind?: "literal" | "path" | "list";
  /** What `for a, b in` takes from it. */
  readonly members?: readonly Value[];
  /** The keyword of an argument. */
  readonly key?: string;
}

export interface Script {
  readonly call: Call;
  readonly language: Language;
  readonly variables: Map<string, Value>;
  /** What each function is called with anywhere in the script. */
  readonly calls: Map<string, Value[][]>;
  readonly written: Set<string>;
  /** Set for a first reading, which only collects `calls`. */
  isFirstReading: boolean;
  /** Set once it writes a path that cannot be known. */
  isInDoubt: boolean;
}

export interface Invocation {
  readonly script: Script;
  readonly name: string;
  readonly receiver: Value | undefined;
  readonly args: readonly Value[];
}

export const UNKNOWN_VALUE: Value = { texts: [UNKNOWN] };
const MAX_CHOICES = 200;
const MAX_LENGTH = 4096;

/** Every way to take one text from each value. */
function combined(values: readonly Value[], join: (a: string, b: string) => string): string[] {
  const [first = UNKNOWN_VALUE, ...rest] = values;
  return rest.reduce(
    (texts, next) => {
      if (texts.length * next.texts.length > MAX_CHOICES) return [UNKNOWN];
      return texts.flatMap((a) =>
        next.texts.map((b) => (a.length + b.length > MAX_LENGTH ? UNKNOWN : join(a, b))),
      );
    },
    [...first.texts],
  );
}

export const concatenated = (values: readonly Value[]): Value => ({
  texts: combined(values, (a, b) => a + b),
});
const joinedPath = (values: readonly Value[]): Value => ({
  texts: combined(values, within),
  kind: "path",
});

const mapped = ({ texts }: Value, change: (text: string) => string | string[]): Value => ({
  texts: texts.flatMap((text) => (isKnown(text) ? change(text) : UNKNOWN)),
  kind: "path",
});

const isPlainText = (value: Value | undefined): value is Value => value !== undefined && !value.name;

/** Fills `{}` or `%s` in order. */
function formatted(template: Value, args: readonly Value[]): Value {
  const pieces = (template.texts[0] ?? "").split(/\{\w*\}|%[sd]/);
  return concatenated(
    pieces.flatMap((text, at) => [...(at ? [args[at - 1] ?? UNKNOWN_VALUE] : []), { texts: [text] }]),
  );
}

type Producer = (subject: Value, args: readonly Value[], invocation: Invocation) => Value;

const globbed = ({ script }: Invocation, patterns: Value): Value =>
  mapped(patterns, (pattern) => glob(script.call.shell, pattern, new Set(["globstar", "dotglob"])));

const namesIn = ({ script: { call } }: Invocation, folder: string) =>
  entriesOf(call.shell, resolve(call.shell, folder)).map(([name]) => name);

/** Functions and methods that give a path. The subject is the receiver of a method, else the first argument. */
const PRODUCERS: Readonly<Record<string, Producer>> = {
  "require __import__ import": ({ texts: [name = ""] }) => ({
    ...UNKNOWN_VALUE,
    name: name.replace(/^node:|\/promises$/g, ""),
  }),
  "Path PurePath PosixPath Pathname path joinpath catfile resolve": (subject, args) =>
    joinedPath([subject, ...args]),
  join(subject, args, { receiver }) {
    const [separator, list] = subject.kind === "list" ? [args[0], subject] : [subject, args[0]];
    if (list?.kind !== "list" || !isPlainText(receiver)) return joinedPath([subject, ...args]);
    return { texts: [list.texts.join(separator?.texts[0] ?? "")] };
  },
  "str String to_s toString as_posix fspath abspath absolute realpath normpath normalize expand_path": ({
    texts,
    kind,
  }) => ({
    texts,
    ...(kind === "path" && { kind }),
  }),
  "sorted list Array reversed sort entries keys": (subject) => subject,
  slice({ texts, kind }, bounds) {
    const [start, end] = bounds.map((bound) => Number(bound.texts[0]));
    return kind === "list" && ![start, end].includes(Number.NaN)
      ? { texts: texts.slice(start, end), kind }
      : UNKNOWN_VALUE;
  },
  items: (_, __, { receiver }) => receiver ?? UNKNOWN_VALUE,
  "dirname parent": (subject) => mapped(subject, posix.dirname),
  "basename name": (subject) => mapped(subject, (path) => posix.basename(path)),
  with_name: (subject, args) => joinedPath([mapped(subject, posix.dirname), ...args]),
  with_suffix: (subject, args) => ({
    ...concatenated([mapped(subject, (path) => path.replace(/\.\w+$/, "")), ...args]),
    kind: "path",
  }),
  expanduser: (subject, _, { script }) =>
    mapped(subject, (path) => path.replace(/^~/, textOf(script.call.shell, "HOME"))),
  "getcwd cwd pwd": (_, __, { script }) => ({ texts: [script.call.shell.cwd], kind: "path" }),
  "home homedir": (_, __, { script }) => ({ texts: [textOf(script.call.shell, "HOME")], kind: "path" }),
  "tmpdir gettempdir mkdtemp mkdtempSync": (_, __, { script }) => ({
    texts: [`${textOf(script.call.shell, "TMPDIR", "/tmp")}/fresh`],
  }),
  getenv: ({ texts: [name = ""] }, _, { script }) => ({ texts: [textOf(script.call.shell, name)] }),
  "format sprintf": formatted,
  "glob iglob globSync": (subject, args, invocation) =>
    globbed(invocation, isPlainText(invocation.receiver) ? joinedPath([subject, ...args]) : subject),
  rglob: (subject, args, invocation) =>
    globbed(invocation, joinedPath([subject, { texts: ["**"] }, ...args])),
  "listdir readdirSync readdir scandir": (subject, _, invocation) =>
    mapped(subject, (folder) => namesIn(invocation, folder)),
  walk({ texts: [folder = ""] }, _, { script }) {
    const files = isKnown(folder) ? filesAt(script.call.shell, folder) : [UNKNOWN];
    const distinct = (part: (path: string) => string) => ({
      texts: [...new Set(files.map((file) => part(file)))],
    });
    return { ...UNKNOWN_VALUE, members: [distinct(posix.dirname), UNKNOWN_VALUE, distinct(posix.basename)] };
  },
  iterdir: (subject, _, invocation) =>
    mapped(subject, (folder) => namesIn(invocation, folder).map((name) => `${folder}/${name}`)),
};

export function produced(invocation: Invocation): Value {
  const { name, receiver } = invocation;
  const args = invocation.args.filter(({ key }) => !key);
  const [subject = { texts: ["."] }, ...rest] = isPlainText(receiver) ? [receiver, ...args] : args;
  return (
    rowOf(PRODUCERS, name === "new" ? (receiver?.name ?? "") : name)?.(subject, rest, invocation) ??
    UNKNOWN_VALUE
  );
}

export function operated(left: Value, operator: string | undefined, right: Value): Value {
  if (operator === "|") return { ...UNKNOWN_VALUE, name: `${left.name}|${right.name}` };
  if (operator === "/") return joinedPath([left, right]);
  if (operator !== "%") return concatenated([left, right]);
  return formatted(left, right.kind === "list" ? right.texts.map((text) => ({ texts: [text] })) : [right]);
}
