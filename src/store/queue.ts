import type { PgBoss } from "pg-boss";
import { PRIORITIES } from "../core/priority.ts";
import { sha256 } from "../core/sha256.ts";
import { type Item, type Task, taskOf } from "../pipeline/item.ts";
import { hasFallenSilent } from "./boss.ts";
import { announce } from "./changes.ts";
import type { Sql } from "./database.ts";
import type { Claim } from "./store.ts";

const queueOf = ({ kind }: Task) => (kind === "agent" ? "agents" : "steps");

const ITEMS_PER_PRIORITY = 500_000_000;

/** By priority, then by age. No two items have the same rank. */
function rankOf({ priority }: Item, position: number): number {
  return (PRIORITIES.length - PRIORITIES.indexOf(priority)) * ITEMS_PER_PRIORITY - position;
}

export type Queue = ReturnType<typeof queueOn>;

/**
 * The tasks of items, as pg-boss jobs. Each method works within the caller's transaction, which must have locked
 * the item, except for `renew` and `isSilent`: pg-boss puts a job back by deleting and inserting it, and a removal at that
 * moment would miss it.
 */
export function queueOn(boss: PgBoss) {
  const attemptOf = ({ item, serial, attempt }: Claim) => ({ id: jobId(item, serial), retryCount: attempt });

  return {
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

    /** pg-boss leaves a running job as it is, so one that is put back needs this again. */
    async rerank(db: Sql, item: Item, position: number): Promise<void> {
      const task = taskOf(item);
      if (task)
        await boss.update(queueOf(task), undefined, {
          db,
          id: jobId(item.id, item.serial),
          priority: rankOf(item, position),
        });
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

    async isSilent(db: Sql, { item, serial, task }: Claim, now: Date): Promise<boolean> {
      const [job] = await boss.findJobs(queueOf(task), { db, id: jobId(item, serial) });
      return job !== undefined && hasFallenSilent(job, now);
    },

    /** False when the claim was lost already. */
    async release(db: Sql, claim: Claim): Promise<boolean> {
      const failed = await boss.fail(queueOf(claim.task), attemptOf(claim), null, { db });
      if (failed.affected === 0) return false;
      await db.executeSql("DELETE FROM workers WHERE item = $1 AND claim IS NOT NULL", [claim.item]);
      await announce(db);
      return true;
    },
  };
}

/** Derived, so that queueing a task twice makes one job. */
function jobId(item: string, serial: number): string {
  return sha256(`${item} ${serial}`).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}
