import { readFileSync, statSync } from "node:fs";
import { absent, andThen, type Fact, present, unreadable } from "../core/fact.ts";
import { decodeSource, decodeText, MAX_TEXT_BYTES, tooLarge } from "../core/text.ts";

export function readText(path: string, limit = MAX_TEXT_BYTES): Fact<string> {
  return andThen(readBytes(path, limit), decodeText);
}

export function readSource(path: string, limit = MAX_TEXT_BYTES): Fact<string> {
  return andThen(readBytes(path, limit), decodeSource);
}

export function readBytes(path: string, limit: number): Fact<Buffer> {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return absent;
    // Reading a pipe or a device could block for ever.
    if (!stats.isFile()) return unreadable("it is not a file");
    return stats.size > limit ? tooLarge(limit) : present(readFileSync(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOTDIR" ? absent : unreadable(message);
  }
}
