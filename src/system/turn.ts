import { mkdirSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ageOf } from "./time.ts";

const ABANDONED_MS = 10_000;
const ASKING_MS = 20;

/** Has processes take turns at a short piece of work. The folder `lock` exists for as long as a turn lasts. */
export async function inTurn<T>(lock: string, work: () => T): Promise<T> {
  while (!makes(lock)) {
    const age = ageOf(lock);
    if (Number.isFinite(age) && Math.abs(age) > ABANDONED_MS) rmSync(lock, { recursive: true, force: true });
    else await sleep(ASKING_MS);
  }
  try {
    return work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

function makes(folder: string): boolean {
  try {
    mkdirSync(folder);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}
