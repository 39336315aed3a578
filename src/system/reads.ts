// Tells whether another process has read a file, by the file's time of last access.
import { existsSync, lstatSync, realpathSync, utimesSync } from "node:fs";
import { readBytes } from "./text-file.ts";

const MOST_BYTES = 4096;

/**
 * Answers with a way to ask whether a small file may have been read since. Whatever cannot be watched may have been:
 * a link, or any file on a disk that keeps no such times. `path` must be a real path.
 */
export function watchReads(path: string): () => boolean {
  if (!existsSync(path) || realpathSync(path) !== path) return () => true;
  // Linux and macOS note a read only if the last one is older than the last write.
  const forget = () => utimesSync(path, 0, lstatSync(path).mtime);
  const wasRead = () => !existsSync(path) || lstatSync(path).atimeMs !== 0;

  forget();
  readBytes(path, MOST_BYTES);
  if (!wasRead()) return () => true;
  forget();
  return wasRead;
}
