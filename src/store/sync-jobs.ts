import type { JobWithMetadata, PgBoss } from "pg-boss";
import { sha256 } from "../core/sha256.ts";
import type { Subject } from "../core/webhook.ts";
import { hasFallenSilent } from "./boss.ts";
import { announce } from "./changes.ts";
import { type Sql, select, shareTurn, takeTurn } from "./database.ts";
import { hasLetGo } from "./liveness.ts";
import type { SyncJob, Worker } from "./store.ts";

const QUEUE = "syncs";
const LEAST_BACK_OFF_SECONDS = 5;
const AHEAD_OF_OTHERS = 1;

interface Data {
  /** As JSON text, since jsonb refuses a NUL. */
  readonly subject: string;
  readonly failures: number;
  /** While a sync request can still bring a failed job forward, and how far. */
  readonly backOff?: { readonly earliest: string };
}

function keyOf(subject: Subject): string {
  if (subject.is === "item") return `item ${sha256(subject.id.toLowerCase())}`;
  return subject.is === "ticket" ? `ticket ${sha256(subject.reference)}` : `pull ${subject.number}`;
}

export type SyncJobs = ReturnType<typeof syncJobsOn>;

/**
 * Sync jobs, as pg-boss jobs under their subject's key. A job is tried once and then replaced, so its id names the lease.
 * The table `sync_workers` says who has it.
 *
 * A request that finds a job waiting adds none, so that job must not start before the request's transaction has ended.
 * Requests therefore share a turn that the other methods take for themselves. All but `renew` need a transaction.
 */
export function syncJobsOn(boss: PgBoss) {
  /** Queues a job for `due`. If one was requested meanwhile, that one waits until `earliest` instead. */
  async function postpone(db: Sql, { subject, failures }: Data, earliest: Date, due: Date, priority = 0) {
    const options = { db, singletonKey: keyOf(JSON.parse(subject)), priority };
    const { updated } = await boss.update(QUEUE, { subject, failures }, { ...options, startAfter: earliest });
    if (updated > 0) return;
    const data: Data = {
      subject,
      failures,
      ...(due > earliest && { backOff: { earliest: earliest.toISOString() } }),
    };
    await boss.send(QUEUE, data, { ...options, startAfter: due });
  }

  const find = async (db: Sql, id: string): Promise<JobWithMetadata<Data> | undefined> =>
    (await boss.findJobs<Data>(QUEUE, { db, id }))[0];

  /** Undefined when the lease was lost already. */
  async function end(db: Sql, lease: string) {
    await takeTurn(db, "syncing");
    const [held] = await select<{ now: Date }>(
      db,
      "DELETE FROM sync_workers WHERE job = $1 RETURNING now()",
      lease,
    );
    const job = await find(db, lease);
    if (!held || !job) return undefined;
    await boss.deleteJob(QUEUE, lease, { db });
    return { job, now: held.now };
  }

  /** Puts back the jobs of dead and silent workers. */
  async function sweep(db: Sql, asking: Worker): Promise<void> {
    const leases = await select<{ job: string; worker: string; now: Date }>(
      db,
      "SELECT job, worker, now() FROM sync_workers",
    );
    for (const { job: lease, worker, now } of leases) {
      const job = await find(db, lease);
      if (job && !hasLetGo(JSON.parse(worker), asking) && !hasFallenSilent(job, now)) continue;
      await end(db, lease);
      if (job) await postpone(db, job.data, job.startAfter, job.startAfter, AHEAD_OF_OTHERS);
    }
  }

  return {
    /** The caller must have taken the turn. */
    postpone,

    async add(db: Sql, subjects: readonly Subject[]): Promise<void> {
      if (subjects.length === 0) return;
      await shareTurn(db, "syncing");
      const byKey = new Map(subjects.map((subject) => [keyOf(subject), JSON.stringify(subject)]));
      const jobs = [...byKey].map(([singletonKey, subject]) => ({
        singletonKey,
        data: { subject, failures: 0 },
      }));
      await boss.insert(QUEUE, jobs, { db });

      // Everybody gets these in the same order, so nobody deadlocks.
      const failed = await boss.findJobs<Data>(QUEUE, {
        db,
        queued: true,
        data: { backOff: {} },
        limit: 100_000,
      });
      for (const {
        id,
        singletonKey,
        data: { backOff, ...data },
      } of failed) {
        if (backOff && byKey.has(singletonKey ?? ""))
          await boss.update(QUEUE, data, { db, id, startAfter: new Date(backOff.earliest) });
      }
      await announce(db);
    },

    async take(db: Sql, worker: Worker): Promise<SyncJob | undefined> {
      await takeTurn(db, "syncing");
      await sweep(db, worker);
      const [job] = await boss.fetch<Data>(QUEUE, { db });
      if (!job) return undefined;
      await db.executeSql("INSERT INTO sync_workers VALUES ($1, $2)", [job.id, JSON.stringify(worker)]);
      return { subject: JSON.parse(job.data.subject), lease: job.id, failures: job.data.failures };
    },

    renew: async (db: Sql, { lease }: SyncJob): Promise<boolean> =>
      (await boss.touch(QUEUE, lease, { db })).affected === 1,

    async succeed(db: Sql, { subject, lease }: SyncJob): Promise<void> {
      if (!(await end(db, lease))) return;
      const again = await boss.findJobs(QUEUE, { db, key: keyOf(subject), queued: true });
      if (again.length > 0) await announce(db);
    },

    async fail(db: Sql, { lease }: SyncJob, seconds: number, askedSeconds: number): Promise<void> {
      const ended = await end(db, lease);
      if (!ended) return;
      const { subject, failures } = ended.job.data;
      const after = (wait: number) => new Date(ended.now.getTime() + wait * 1000);
      const least = Math.max(askedSeconds, Math.min(seconds, LEAST_BACK_OFF_SECONDS));
      await postpone(db, { subject, failures: failures + 1 }, after(least), after(Math.max(seconds, least)));
    },
  };
}
