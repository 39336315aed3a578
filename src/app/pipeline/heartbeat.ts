import type { Spent } from "../../pipeline/machine/events.ts";
import type { Claim, LogLine, Store } from "../../store/store.ts";
import { isStoreShared } from "./store.ts";

const HEARTBEAT_MS = 1000;
/** By then a shared store has given the task to another worker. */
const CUT_OFF_MS = 20_000;
const LOG_LINES_PER_TASK = 5000;

/** Renews the claim, and sends along the log and what has been `spent`, which outlive a killed process that way. */
export function startHeartbeat(store: Store, claim: Claim, spent?: () => Spent) {
  const lost = new AbortController();
  const unsent: LogLine[] = [];
  let logged = 0;
  // The embedded store gives a task to nobody else while this machine sleeps or the store changes hands.
  const cutOff = isStoreShared() ? setTimeout(() => lost.abort(), CUT_OFF_MS) : undefined;

  async function renew(): Promise<void> {
    if (await store.heartbeat(claim, unsent.splice(0), spent?.())) cutOff?.refresh();
    else lost.abort();
  }
  let beating: Promise<void> | undefined;
  function beat(): void {
    beating ??= renew()
      .catch(() => {})
      .finally(() => {
        beating = undefined;
      });
  }
  const heart = setInterval(beat, HEARTBEAT_MS);

  return {
    lost: lost.signal,
    log(line: LogLine): void {
      logged += 1;
      if (logged <= LOG_LINES_PER_TASK) unsent.push(line);
      if (logged === LOG_LINES_PER_TASK)
        unsent.push({ ...line, event: { type: "notice", text: "The rest is not logged." } });
    },
    async fence(): Promise<void> {
      await renew();
      lost.signal.throwIfAborted();
    },
    async end(): Promise<void> {
      clearInterval(heart);
      await beating;
      if (unsent.length > 0) await renew().catch(() => {});
      clearTimeout(cutOff);
    },
  };
}
