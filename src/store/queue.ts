import { PgBoss } from "pg-boss";
import { PRIORITIES } from "../core/priority.ts";
import { sha256 } from "../core/sha256.ts";
import { type Item, type Task, taskOf } from "../pipeline/item.ts";
import { announce } from "./changes.ts";
import type { Database, Sql } from "./database.ts";
import type { Claim } from "./store.ts";

// An item's other steps never wait for another item's agent.
const QUEUES = ["agents", "steps"] as const;
const queueOf = ({ kind }: Task) => (kind === "agent" ? "agents" : "steps");

const DAY = 24 * 60 * 60;

// pg-boss's defaults would expire a running job after 15 minutes, drop a queued one after 14 days and give up
// after two retries. Here a job ends only when its item moves on; a silent worker's job goes to another.
const JOB_SETTINGS = {
  expireInSeconds: 13 * DAY,
  retentionSeconds: 3650 * DAY,
  deleteAfterSeconds: DAY,
  retryLimit: 1_000_000,
  retryDelay: 0,
  heartbeatSeconds: 20,
};

const ITEMS_PER_PRIORITY = 500_000_000;

/** By priority, then by age. No two items have the same rank. */
function rankOf({ priority }: Item, position: number): number {
  return (PRIORITIES.length - PRIORITIES.indexOf(priority)) * ITEMS_PER_PRIORITY - position;
}

async function startBoss(database: Database): Promise<PgBoss> {
  const boss = new PgBoss({
    db: { executeSql: database.executeSql },
    backend: database.backend,
    schedule: false,
    registerInstance: false,
    // Its supervisor would put jobs back without locking their items. claims.ts does that instead.
    supervise: false,
  });
  // These come from its background timers. A fault that lasts also fails our own next query, which reports it.
  boss.on("error", () => {});
  try {
    await boss.start();
    for (const name of QUEUES) await boss.createQueue(name, JOB_SETTINGS);
    return boss;
  } catch (error) {
    await boss.stop({ graceful: false });
    throw error;
  }
}

export type Queue = Awaited<ReturnType<typeof startQueue>>;

/**
 * The tasks of items, as pg-boss jobs. Each method works within the caller's transaction, which must have locked
 * the item, except for `renew`: pg-boss puts a job back by deleting and inserting it, and a removal at that
 * moment would miss it.
 */
export async function startQueue(database: Database) {
  // Of several that install pg-boss at once, some fail just as the first has finished.
  const boss = await startBoss(database).catch(() => startBoss(database));
  const attemptOf = ({ item, serial, attempt }: Claim) => ({ id: jobId(item, serial), retryCount: attempt });

  return {
    stop: () => boss.stop({ graceful: false }),

    /** Queues the item's task, if it has one. */
    async add(db: Sql, item: Item, position: number): Promise<void> {
      const task = taskOf(item);
      if (!task) return;
      await boss.send(
        queueOf(task),
        { item: item.id },
        {
          db,
          id: jobId(item.id, item.serial),
          group: { id: item.id },
          priority: rankOf(item, position),
          ...(task.kind === "pause" && { startAfter: new Date(task.until) }),
        },
      );
    },

    async remove(db: Sql, item: Item): Promise<void> {
      const task = taskOf(item);
      if (!task) return;
      await boss.deleteJob(queueOf(task), jobId(item.id, item.serial), { db });
      await db.executeSql("DELETE FROM workers WHERE item = $1 AND claim IS NOT NULL", [item.id]);
    },

    /** A running job gets its new rank too, in case it is put back. */
    async rerank(db: Sql, item: Item, position: number): Promise<void> {
      const values = [QUEUES, jobId(item.id, item.serial), rankOf(item, position)];
      await db.executeSql("UPDATE pgboss.job SET priority = $3 WHERE name = ANY($1) AND id = $2", values);
    },

    /** Undefined when the item has no task of that rank that is due. */
    async start(db: Sql, item: Item, rank: number): Promise<Claim | undefined> {
      const task = taskOf(item);
      if (!task) return undefined;
      const [job] = await boss.fetch(queueOf(task), { db, minPriority: rank, maxPriority: rank });
      return job && { item: item.id, serial: item.serial, task, attempt: job.retryCount };
    },

    /** Renews the claim's heartbeat, if it still holds. */
    async renew(db: Sql, claim: Claim): Promise<boolean> {
      const touched = await boss.touch(queueOf(claim.task), attemptOf(claim), { db });
      return touched.affected === 1;
    },

    async release(db: Sql, claim: Claim): Promise<void> {
      const failed = await boss.fail(queueOf(claim.task), attemptOf(claim), null, { db });
      if (failed.affected === 0) return;
      await db.executeSql("DELETE FROM workers WHERE item = $1 AND claim IS NOT NULL", [claim.item]);
      await announce(db);
    },
  };
}

/** Derived, so that queueing a task twice makes one job. */
function jobId(item: string, serial: number): string {
  return sha256(`${item} ${serial}`).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}
