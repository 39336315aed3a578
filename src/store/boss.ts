import { type JobWithMetadata, PgBoss } from "pg-boss";
import type { Database } from "./database.ts";

const DAY = 24 * 60 * 60;

// pg-boss's defaults would expire a running job after 15 minutes, drop a queued one after 14 days and give up
// after two retries. Here a job ends only when its work is done; a silent worker's job goes to another.
const LASTING = {
  expireInSeconds: 13 * DAY,
  retentionSeconds: 3650 * DAY,
  deleteAfterSeconds: DAY,
  retryLimit: 1_000_000,
  retryDelay: 0,
};

export const TASK_HEARTBEAT_SECONDS = 20;

const QUEUES = {
  agents: { ...LASTING, heartbeatSeconds: TASK_HEARTBEAT_SECONDS },
  // An item's other steps never wait for another item's agent.
  steps: { ...LASTING, heartbeatSeconds: TASK_HEARTBEAT_SECONDS },
  // For each key, one job runs and one more waits for it.
  syncs: { ...LASTING, heartbeatSeconds: 15, policy: "stately" },
} as const;

export function startBoss(database: Database): Promise<PgBoss> {
  // Of several that install pg-boss at once, some fail just as the first has finished.
  return start(database).catch(() => start(database));
}

async function start(database: Database): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: database.executeSql },
    backend: database.backend,
    schedule: false,
    registerInstance: false,
    // Its supervisor would put jobs back without our locks. Whoever asks for work does that instead.
    supervise: false,
  });
  // These come from its background timers. A fault that lasts also fails our own next query, which reports it.
  boss.on("error", () => {});
  try {
    await boss.start();
    // Creating one that exists would do no harm, but has PGlite load PL/pgSQL at every start.
    const existing = (await boss.getQueues()).map(({ name }) => name);
    for (const [name, settings] of Object.entries(QUEUES))
      if (!existing.includes(name)) await boss.createQueue(name, settings);
    return boss;
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
}

/** `now` is the database's time, since the machines' clocks may differ. */
export function hasFallenSilent(job: JobWithMetadata<unknown>, now: Date): boolean {
  const { state, heartbeatOn, heartbeatSeconds } = job;
  if (state !== "active" || !heartbeatOn || !heartbeatSeconds) return false;
  return now.getTime() - heartbeatOn.getTime() > heartbeatSeconds * 1000;
}
