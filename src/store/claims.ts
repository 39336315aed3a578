import type { Item } from "../pipeline/item.ts";
import type { Spent } from "../pipeline/machine/events.ts";
import { TASK_HEARTBEAT_SECONDS } from "./boss.ts";
import { type Database, type Sql, select, takeTurn } from "./database.ts";
import { firstInLine } from "./job-table.ts";
import { hasLetGo } from "./liveness.ts";
import type { Queue } from "./queue.ts";
import { lockItem, positionOf } from "./rows.ts";
import type { Claim, Worker } from "./store.ts";

interface Taken {
  readonly item: Item;
  readonly claim: Claim;
}

/** As `workers` keeps it. */
type NotedClaim = Claim & { readonly spent?: Spent };

type RecordStop = (sql: Sql, claim: Claim, spent: Spent) => Promise<void>;

interface Claimant extends Worker {
  readonly claim: string;
  readonly claimed_at: Date;
  readonly now: Date;
}

const CLAIMANTS =
  "SELECT id, host, pid, claim, seen_at AS claimed_at, now() FROM workers WHERE claim IS NOT NULL";

// When a laptop wakes or the database comes back, every worker has been silent, and most are about to speak.
const LAST_CHANCE_MS = 3000;

/** Who gets which task. The table `workers` has a row for each claim, and for each command that waits for one. */
export function claimsOn(database: Database, queue: Queue, recordStop: RecordStop) {
  let silentSince = new Map<string, number>();

  const release = ({ spent, ...claim }: NotedClaim) =>
    database.transaction(async (sql) => {
      const item = await lockItem(sql, claim.item);
      if (!item || !(await queue.release(sql, claim))) return;
      await queue.rerank(sql, item, await positionOf(sql, item.id));
      if (spent) await recordStop(sql, claim, spent);
    });

  /** Puts back the tasks of dead and silent workers. */
  async function sweep(asking: Worker): Promise<void> {
    const claimants = await select<Claimant>(database, CLAIMANTS);
    const silent: string[] = [];
    for (const { claim, claimed_at, now } of claimants) {
      const isOldEnough = now.getTime() - claimed_at.getTime() > TASK_HEARTBEAT_SECONDS * 1000;
      if (isOldEnough && (await queue.isSilent(database, JSON.parse(claim), now))) silent.push(claim);
    }
    const now = performance.now();
    silentSince = new Map(silent.map((claim) => [claim, silentSince.get(claim) ?? now]));
    for (const claimant of claimants) {
      if (hasLetGo(claimant, asking) || now - (silentSince.get(claimant.claim) ?? now) >= LAST_CHANCE_MS)
        await release(JSON.parse(claimant.claim));
    }
  }

  /** A claim that the worker has after the sweep is this very call's, from a commit whose answer was lost. */
  async function resume(sql: Sql, worker: Worker): Promise<Taken | undefined> {
    const [own] = await select<{ claim: string }>(sql, `${CLAIMANTS} AND id = $1`, worker.id);
    if (!own) return undefined;
    const claim: Claim = JSON.parse(own.claim);
    const item = await lockItem(sql, claim.item);
    return item && (await queue.renew(sql, claim)) ? { item, claim } : undefined;
  }

  async function start(sql: Sql, worker: Worker, concurrency: number, only?: string) {
    for (;;) {
      const job = await firstInLine(sql, concurrency, only);
      const item = job && (await lockItem(sql, job.item));
      if (!item) return undefined;
      // The item may have moved on before we had locked it.
      const locked = await firstInLine(sql, concurrency, only);
      if (locked?.item !== item.id) continue;
      const claim = await queue.start(sql, item, locked.rank);
      if (claim) await note(sql, worker, item.id, claim);
      return claim && { item, claim };
    }
  }

  async function take(worker: Worker, concurrency: number, only?: string): Promise<Taken | undefined> {
    await sweep(worker);
    // An idle worker only reads, and waits for nobody.
    if (only === undefined && !(await firstInLine(database, concurrency))) return undefined;
    return database.transaction(async (sql) => {
      // Only a claim adds to what is running, so taking turns makes the limits exact.
      await takeTurn(sql, "claiming");
      return (await resume(sql, worker)) ?? start(sql, worker, concurrency, only);
    });
  }

  return {
    release,

    /** For a claim that has just been renewed, and so is the item's only one. */
    async noteSpent(sql: Sql, claim: Claim, spent: Spent): Promise<void> {
      const noted: NotedClaim = { ...claim, spent };
      const update = "UPDATE workers SET claim = $2 WHERE item = $1 AND claim IS NOT NULL";
      await sql.executeSql(update, [claim.item, JSON.stringify(noted)]);
    },

    /** Of the item's running task. */
    async notedOn(sql: Sql, id: string): Promise<NotedClaim | undefined> {
      const [claimant] = await select<Claimant>(sql, `${CLAIMANTS} AND item = $1`, id);
      return claimant && JSON.parse(claimant.claim);
    },

    next: (worker: Worker, concurrency: number) => take(worker, concurrency),

    /** A worker that gets nothing keeps the item's place in line for as long as it goes on asking. */
    async of(worker: Worker, id: string, concurrency: number) {
      const taken = await take(worker, concurrency, id);
      if (taken) return taken;
      await note(database, worker, id);
      await database.executeSql(
        `DELETE FROM workers WHERE id IN (
           SELECT id FROM workers WHERE claim IS NULL AND seen_at < now() - interval '1 minute' FOR UPDATE SKIP LOCKED)`,
      );
      return undefined;
    },
  };
}

async function note(sql: Sql, { id, host, pid }: Worker, item: string, claim?: Claim): Promise<void> {
  await sql.executeSql(
    `INSERT INTO workers (id, host, pid, item, claim, seen_at) VALUES ($1, $2, $3, $4, $5, now())
     ON CONFLICT (id) DO UPDATE SET item = $4, claim = $5, seen_at = now()`,
    [id, host, pid, item, claim ? JSON.stringify(claim) : null],
  );
}
