import { closeSync, constants, openSync, readSync } from "node:fs";
import { isLater } from "../../core/version.ts";

/** Seen to give a command's `workdir` as the event's `cwd`. Earlier ones are reported to give the session's. */
const TELLS_FOLDER = "0.177.3";
const HEAD_BYTES = 4096;

/** Whether an event's `cwd` is where its command runs. The event has no version, but its transcript begins with one. */
export function tellsFolder(transcript: unknown): boolean {
  const [, version] = /"cli_version":"([^"]+)"/.exec(headOf(transcript)) ?? [];
  return version !== undefined && !isLater(TELLS_FOLDER, version);
}

function headOf(path: unknown): string {
  if (typeof path !== "string") return "";
  try {
    const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const buffer = Buffer.allocUnsafe(HEAD_BYTES);
      return buffer.toString("utf8", 0, readSync(file, buffer));
    } finally {
      closeSync(file);
    }
  } catch {
    return "";
  }
}
