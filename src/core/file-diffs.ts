// A diff's text, taken apart for showing. Hunks are not held to their counts, since masking can take lines out.
import { jsonIn } from "./json.ts";

export interface DiffLine {
  readonly is: "added" | "removed" | "kept";
  readonly text: string;
  /** Its numbers, on the sides that have it. A diff of documents has none. */
  readonly before?: number | undefined;
  readonly after?: number | undefined;
}

export interface Hunk {
  readonly heading: string;
  readonly lines: DiffLine[];
}

export interface FileDiff {
  readonly path: string;
  /** If it was renamed. */
  readonly oldPath: string | undefined;
  readonly is: "added" | "removed" | "changed";
  /** Such as "a link" or "now executable". Undefined for a plain file that stays one. */
  readonly mode: string | undefined;
  readonly isBinary: boolean;
  readonly hunks: readonly Hunk[];
}

export const BINARY_NOTE = "Its content is binary, and is not shown.";

/** None for a text that is no diff. */
export function fileDiffsIn(text: string): FileDiff[] {
  const start = text.startsWith("diff --git ")
    ? /(?<=\n)(?=diff --git )/
    : /(?<=\n)(?=--- .*\n\+\+\+ .*\n@@)/;
  return /^(diff --git|---) /.test(text) ? text.split(start).map(fileDiffOf) : [];
}

export const countOf = ({ hunks }: FileDiff, kind: DiffLine["is"]): number =>
  hunks.reduce((sum, { lines }) => sum + lines.filter(({ is }) => is === kind).length, 0);

/** Where lines are taken out and others put in, the first goes with the first, and so on. */
export function editedPairs(lines: readonly DiffLine[]): [DiffLine, DiffLine][] {
  const pairs: [DiffLine, DiffLine][] = [];
  let removed: DiffLine[] = [];
  for (const line of lines) {
    if (line.is === "kept") removed = [];
    if (line.is === "removed") removed.push(line);
    const old = line.is === "added" && removed.shift();
    if (old) pairs.push([old, line]);
  }
  return pairs;
}

/** Whether a line is replaced by its very like, which differs only in how it ends. */
export const changesEndings = ({ hunks }: FileDiff): boolean =>
  hunks.some(({ lines }) => editedPairs(lines).some(([old, now]) => old.text === now.text));

const NO_FILE = "/dev/null";
const PLAIN = "100644";
const MODES: Readonly<Record<string, string>> = {
  [PLAIN]: "not executable",
  "100755": "executable",
  "120000": "a link",
  "160000": "a submodule",
};

function fileDiffOf(text: string): FileDiff {
  const [head = "", ...hunks] = text.replace(/\n$/, "").split(/\n(?=@@)/);
  const headers = head.split("\n");
  const header = (name: string) =>
    headers.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
  const [from, to, old, changedMode] = ["---", "+++", "rename from", "new mode"].map(header);
  const mode = header("new file mode") ?? header("index")?.split(" ")[1] ?? PLAIN;
  const isAdded = header("new file") !== undefined || from === NO_FILE;
  const isRemoved = header("deleted file") !== undefined || to === NO_FILE;
  return {
    path: unquoted(header("rename to") ?? samePath(header("diff --git")) ?? (isRemoved ? from : to) ?? ""),
    is: isAdded ? "added" : isRemoved ? "removed" : "changed",
    oldPath: old && unquoted(old),
    mode: changedMode ? `now ${MODES[changedMode]}` : mode === PLAIN ? undefined : MODES[mode],
    isBinary: headers.at(-1) === BINARY_NOTE,
    hunks: hunks.map(hunkOf),
  };
}

/** From `a/<path> b/<path>`, in which the path may hold spaces. */
function samePath(both: string | undefined): string | undefined {
  return both?.slice((both.length + 1) / 2).replace(/^("?)b\//, "$1");
}

/** Git quotes a name with a tab or a quote in it as C would. One that JSON cannot read stays as git wrote it. */
function unquoted(name: string): string {
  const read = name.startsWith('"') ? jsonIn(name) : undefined;
  return typeof read === "string" ? read : name;
}

function hunkOf(text: string): Hunk {
  const [heading = "", ...rest] = text.split("\n");
  const [, oldStart, newStart] = /^@@ -(\d+)\S* \+(\d+)/.exec(heading) ?? [];
  let [before, after] = [Number(oldStart), Number(newStart)];
  const lines = rest
    .filter((line) => !line.startsWith("\\ "))
    .map((line): DiffLine => {
      const is = ({ "+": "added", "-": "removed" } as const)[line.charAt(0)] ?? "kept";
      return {
        is,
        text: /^[-+ ]/.test(line) ? line.slice(1) : line,
        before: (is !== "added" && before++) || undefined,
        after: (is !== "removed" && after++) || undefined,
      };
    });
  return { heading, lines };
}
