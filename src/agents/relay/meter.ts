// Codex and Gemini CLI print their usage only as they exit, and Codex without its subagents'. Their transcripts have
// each answer's as it comes.
import { closeSync, fstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { jsonIn } from "../../core/json.ts";
import { codexUsage } from "../codex/usage.ts";
import { geminiUsage } from "../gemini/usage.ts";
import type { Transcripts } from "./wire.ts";

const READERS = { codex: codexUsage, gemini: geminiUsage };

/** How far a file has been read. */
interface Place {
  readonly inode: number;
  readonly offset: number;
}

/** Each call reads what is new, and answers with the tokens so far. They never go down, whatever becomes of a file. */
export function tokenMeter({ of, folder }: Transcripts): () => number {
  const places = new Map<string, Place>();
  const answers = new Map<string, number>();
  let total = 0;

  function count(line: string): void {
    const usage = READERS[of](jsonIn(line));
    if (!usage) return;
    const before = answers.get(usage.id) ?? 0;
    if (usage.tokens <= before) return;
    answers.set(usage.id, usage.tokens);
    total += usage.tokens - before;
  }

  function newLines(path: string): string[] {
    const file = openSync(path, "r");
    try {
      const { ino: inode, size } = fstatSync(file);
      const known = places.get(path);
      const from = known?.inode === inode && known.offset <= size ? known.offset : 0;
      const buffer = Buffer.alloc(size - from);
      const added = buffer.subarray(0, readSync(file, buffer, { position: from }));
      // The last line may be half written.
      const whole = added.lastIndexOf("\n") + 1;
      places.set(path, { inode, offset: from + whole });
      return added.toString("utf8", 0, whole).split("\n");
    } finally {
      closeSync(file);
    }
  }

  function visit(parent: string): void {
    for (const entry of whileThere(() => readdirSync(parent, { withFileTypes: true }))) {
      const path = join(parent, entry.name);
      if (entry.isDirectory()) visit(path);
      else if (entry.isFile() && path.endsWith(".jsonl")) whileThere(() => newLines(path)).forEach(count);
    }
  }

  return () => {
    visit(folder);
    return total;
  };
}

/** The CLI makes and removes files as we look. */
function whileThere<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}
