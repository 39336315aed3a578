import { setTimeout as sleep } from "node:timers/promises";
import type { Receiver } from "./webhooks.ts";

const QUIET_MS = 50;
const LONGEST_WAIT_MS = 3000;

/**
 * Sync jobs start git, which holds up the whole process, and those begun during a burst of webhooks are mostly
 * requested again. So they wait for `untilIdle`. A lone webhook is no burst, and one that goes on is waited for only at its start.
 */
export function watchBursts(receiver: Receiver): { receive: Receiver; untilIdle(): Promise<void> } {
  let unanswered = 0;
  let [began, lastSeen] = [-Infinity, -Infinity];
  const isQuiet = () => unanswered < 2 && performance.now() - lastSeen > QUIET_MS;

  return {
    async receive(...delivery) {
      if (isQuiet()) began = performance.now();
      unanswered += 1;
      try {
        return await receiver(...delivery);
      } finally {
        unanswered -= 1;
        if (unanswered > 0) lastSeen = performance.now();
      }
    },
    async untilIdle() {
      while (!isQuiet() && performance.now() - began < LONGEST_WAIT_MS) await sleep(QUIET_MS);
    },
  };
}
