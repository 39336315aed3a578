import { homedir } from "node:os";
import { resolve } from "node:path";
import { andThen, type Fact, present, unreadable } from "../../core/fact.ts";
import { readText } from "../../system/text-file.ts";

export const PLANNING = ".planning";

const MAX_NOTE_BYTES = 8 * 1024 * 1024;
const MAX_NOTE_LINES = 250_000;

/** For roadmaps, reports, handoffs and a vault's files. Some grow for years. */
export function readNote(path: string): Fact<string> {
  return andThen(readText(path, MAX_NOTE_BYTES), (text) =>
    text.split("\n", MAX_NOTE_LINES + 1).length > MAX_NOTE_LINES
      ? unreadable(`it has more than ${MAX_NOTE_LINES} lines`)
      : present(text),
  );
}

/** A path as a note or a config gives it: absolute, below `~`, or relative to `from`. */
export function placeOf(path: string, from: string): string {
  return resolve(from, path.replace(/^~(?=\/|$)/, homedir()));
}
