import { newWorker } from "../../store/liveness.ts";
import type { Store, Worker } from "../../store/store.ts";
import { rest } from "../../system/time.ts";
import { type Log, logFailure } from "./log.ts";

export interface Running {
  readonly signal: AbortSignal;
  readonly log: Log;
}

interface WorkLoop extends Running {
  readonly name: string;
  /** How many pieces of work this process does at once. */
  readonly slots: number;
  /** Claims the next piece, and gives the way to do it. */
  take(worker: Worker): Promise<(() => Promise<void>) | undefined>;
}

// What falls due by the clock, or is given up by a dead worker, announces itself to nobody.
const LOOK_AGAIN_SECONDS = 1;
const AFTER_FAILURE_SECONDS = 3;

/** Takes work whenever there is some and a slot is free. It outlives any failure, and ends when all that it began has. */
export async function workLoop(store: Store, { name, slots, take, signal, log }: WorkLoop): Promise<void> {
  const running = new Set<Promise<void>>();
  const failed = (error: unknown) => logFailure(log, {}, `${name} failed`, error);
  let [seen, lastFault] = [-1, ""];
  while (!signal.aborted) {
    try {
      if (running.size >= slots) await Promise.race(running);
      const work = signal.aborted ? undefined : await take(newWorker());
      lastFault = "";
      if (work) {
        const done: Promise<void> = work()
          .catch(failed)
          .finally(() => running.delete(done));
        running.add(done);
      } else seen = await store.nextChange(seen, LOOK_AGAIN_SECONDS);
    } catch (error) {
      // One that lasts, such as a broken config, is named once.
      if (String(error) !== lastFault) failed(error);
      lastFault = String(error);
      await rest(AFTER_FAILURE_SECONDS, signal);
    }
  }
  await Promise.all(running);
}
