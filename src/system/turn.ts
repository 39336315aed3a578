import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const ABANDONED_MS = 10_000;
const ASKING_MS = 20;

/** Has processes take turns at a short piece of work. `lock` is made in an existing folder, and lasts as long as a turn. */
export async function inTurn<T>(lock: string, work: () => T): Promise<T> {
  while (!makes(lock) && !takesOver(lock)) await sleep(ASKING_MS);
  try {
    return work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

/** Of all that find a lock abandoned, only one can make this folder in it, which also makes the lock fresh. */
function takesOver(lock: string): boolean {
  const changedAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  return Math.abs(Date.now() - changedAt) > ABANDONED_MS && makes(join(lock, String(changedAt)));
}

function makes(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if (["EEXIST", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}
