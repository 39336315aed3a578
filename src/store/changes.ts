import { randomInt } from "node:crypto";
import type { Database, Sql } from "./database.ts";

const CHANNEL = "routelock";
// A guest of the embedded store gives up on a holder that is silent for a minute.
const LONGEST_WAIT_SECONDS = 30;

/** Wakes every process that waits for work, once the transaction is committed. */
export async function announce(sql: Sql): Promise<void> {
  await sql.executeSql(`NOTIFY ${CHANNEL}`);
}

/** Counts the announcements. It begins to listen only when somebody waits, which most commands never do. */
export function watchChanges(database: Database) {
  // From a random start, so that another store's count is not taken for ours.
  let count = randomInt(2 ** 47);
  let listening: Promise<void> | undefined;
  const waiting = new Set<() => void>();

  function wakeAll(): void {
    count += 1;
    for (const wake of waiting) wake();
  }

  async function next(seen: number, seconds: number): Promise<number> {
    listening ??= database.listen(CHANNEL, wakeAll).catch((error) => {
      listening = undefined;
      throw error;
    });
    await listening;
    if (seen !== count) return count;
    return new Promise((answer) => {
      const timer = setTimeout(wake, Math.min(seconds, LONGEST_WAIT_SECONDS) * 1000);
      waiting.add(wake);
      function wake(): void {
        clearTimeout(timer);
        waiting.delete(wake);
        answer(count);
      }
    });
  }

  return { next, wakeAll };
}
