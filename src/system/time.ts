import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Ends early, and without an error, when `signal` aborts. */
export const rest = (seconds: number, signal: AbortSignal): Promise<void> =>
  sleep(seconds * 1000, undefined, { signal }).catch(() => {});

/** Loads at the first call, and again once the value is `freshMs` old. A failure is not kept. */
export function keptFor<T>(freshMs: number, load: () => Promise<T>): (how?: "afresh") => Promise<T> {
  let last: { value: Promise<T>; at: number } | undefined;
  return (how) => {
    if (last && !how && Date.now() - last.at < freshMs) return last.value;
    const value = load();
    last = { value, at: Date.now() };
    value.catch(() => {
      last = undefined;
    });
    return value;
  };
}

export const DAY_MS = 86_400_000;

/** In milliseconds, since a file or a folder last changed. Infinite for one that is not there. */
export const ageOf = (path: string): number =>
  Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity);
