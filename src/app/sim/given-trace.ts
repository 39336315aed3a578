import { resolve } from "node:path";
import { parsePatch } from "diff";
import { problem } from "../../core/problem.ts";
import type { CardRunFacts } from "../../sim/judge/facts.ts";
import { isRewrapped, readTrace } from "../../sim/trace.ts";
import { isFolder } from "../../system/file-view.ts";
import { readSource, readText } from "../../system/text-file.ts";
import type { LoadedCard } from "./cards.ts";
import { finalFiles } from "./fixture-files.ts";
import type { Flow } from "./flow.ts";

const MAX_BYTES = 16 * 1024 * 1024;
// Judging takes its time by the event. A run of a hundred turns makes some hundreds.
const MAX_TRACE_LINES = 20_000;

const REWRAPPED =
  "The trace's lines have run together, as when a formatter wraps them. Each event needs a line of its own.";

/** What was kept of a run that was made elsewhere. */
interface GivenRun {
  readonly trace: string;
  readonly diff?: string;
  /** The fixture as the run left it. */
  readonly fixture?: string | undefined;
}

export function factsOfTrace(
  { card }: LoadedCard,
  { directives }: Flow,
  { trace, diff = "", fixture }: GivenRun,
): CardRunFacts {
  if (trace.trimEnd().split("\n", MAX_TRACE_LINES + 1).length > MAX_TRACE_LINES)
    throw problem("trace", `The trace has more than ${MAX_TRACE_LINES} lines.`, "Give the trace of one run.");
  const fixtureRoot = fixture && folderGiven(fixture);
  return {
    card,
    directives,
    trace: readTrace(trace),
    fixtureRoot,
    files: fixtureRoot ? finalFiles(fixtureRoot) : undefined,
    fault: isRewrapped(trace) ? REWRAPPED : undefined,
    changed: pathsIn(diff),
  };
}

export function readGiven(what: "trace" | "diff", path: string): string {
  const file = (what === "diff" ? readSource : readText)(path, MAX_BYTES);
  if (file.is === "present") return file.value;
  const why = file.is === "absent" ? "there is no such file" : file.why;
  throw problem(
    what,
    `Cannot read the ${what} ${path}: ${why}.`,
    `Name a UTF-8 text file of up to ${MAX_BYTES / 2 ** 20} MiB.`,
  );
}

function folderGiven(path: string): string {
  if (isFolder(path)) return resolve(path);
  throw problem("fixture", `${path} is not a folder.`, "Name the fixture as the run left it.");
}

function pathsIn(diff: string): string[] {
  const paths = patchesIn(diff)
    .flatMap(({ oldFileName, newFileName }) => [oldFileName, newFileName])
    .flatMap((name) => (name && name !== "/dev/null" ? name.replace(/^[ab]\//, "") : []));
  if (paths.length === 0 && diff.trim()) throw unreadableDiff("it names no file");
  return [...new Set(paths)];
}

function patchesIn(diff: string): ReturnType<typeof parsePatch> {
  try {
    return parsePatch(diff);
  } catch (error) {
    throw unreadableDiff((error as Error).message);
  }
}

const unreadableDiff = (why: string) =>
  problem("diff", `Cannot read the diff: ${why}.`, "Give --diff the output of `git diff --no-color`.");
