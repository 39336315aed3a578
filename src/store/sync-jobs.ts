import { randomUUID } from "node:crypto";
import { sha256 } from "../core/sha256.ts";
import type { Subject } from "../core/webhook.ts";
import { announce } from "./changes.ts";
import { type Sql, select } from "./database.ts";
import { hasLetGo } from "./liveness.ts";
import type { SyncJob, Worker } from "./store.ts";

/*
 * A subject has at most one row. `due_at` is when anybody may take it: for one that is leased, that is when the
 * lease runs out. `earliest_at` is how far a sync request can bring a failed one forward. `requested` says that a sync request came
 * since it was last taken.
 */

const LEASE_ENDS = "now() + interval '15 seconds'";
const LEAST_BACK_OFF_SECONDS = 5;

function keyOf(subject: Subject): string {
  if (subject.is === "item") return `item ${sha256(subject.id.toLowerCase())}`;
  return subject.is === "ticket" ? `ticket ${sha256(subject.reference)}` : `pull ${subject.number}`;
}

export async function add(sql: Sql, subjects: readonly Subject[]): Promise<void> {
  if (subjects.length === 0) return;
  const byKey = new Map(subjects.map((subject) => [keyOf(subject), JSON.stringify(subject)]));
  // Everybody locks these rows in the same order, so nobody deadlocks.
  await sql.executeSql(
    `INSERT INTO sync_jobs (key, subject) SELECT * FROM unnest($1::text[], $2::text[]) ORDER BY 1
     ON CONFLICT (key) DO UPDATE SET subject = excluded.subject, requested = true,
       due_at = CASE WHEN sync_jobs.lease IS NULL THEN sync_jobs.earliest_at ELSE sync_jobs.due_at END`,
    [[...byKey.keys()], [...byKey.values()]],
  );
  await announce(sql);
}

export async function take(sql: Sql, worker: Worker): Promise<SyncJob | undefined> {
  const leased = await select<{ lease: string; worker: string }>(
    sql,
    "SELECT lease, worker FROM sync_jobs WHERE lease IS NOT NULL",
  );
  const abandoned = leased
    .filter((row) => hasLetGo(JSON.parse(row.worker), worker))
    .map(({ lease }) => lease);
  if (abandoned.length > 0) {
    await sql.executeSql(
      `UPDATE sync_jobs SET lease = NULL, due_at = earliest_at
       WHERE key IN (SELECT key FROM sync_jobs WHERE lease = ANY($1) FOR UPDATE SKIP LOCKED)`,
      [abandoned],
    );
  }

  const lease = randomUUID();
  const [row] = await select<{ subject: string; failures: number }>(
    sql,
    `UPDATE sync_jobs SET lease = $1, worker = $2, requested = false, due_at = ${LEASE_ENDS}
     WHERE key = (SELECT key FROM sync_jobs WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
     RETURNING subject, failures`,
    lease,
    JSON.stringify(worker),
  );
  return row && { subject: JSON.parse(row.subject), lease, failures: row.failures };
}

export async function renew(sql: Sql, { lease }: SyncJob): Promise<boolean> {
  const update = `UPDATE sync_jobs SET due_at = ${LEASE_ENDS} WHERE lease = $1 RETURNING key`;
  return (await select(sql, update, lease)).length > 0;
}

export async function succeed(sql: Sql, { lease }: SyncJob): Promise<void> {
  await sql.executeSql("DELETE FROM sync_jobs WHERE lease = $1 AND NOT requested", [lease]);
  const again = await select(
    sql,
    "UPDATE sync_jobs SET lease = NULL, failures = 0, due_at = now(), earliest_at = now() WHERE lease = $1 RETURNING key",
    lease,
  );
  if (again.length > 0) await announce(sql);
}

export async function fail(
  sql: Sql,
  { lease }: SyncJob,
  seconds: number,
  askedSeconds: number,
): Promise<void> {
  const least = Math.max(askedSeconds, Math.min(seconds, LEAST_BACK_OFF_SECONDS));
  await sql.executeSql(
    `UPDATE sync_jobs SET lease = NULL, failures = failures + 1, earliest_at = now() + make_interval(secs => $2),
       due_at = now() + make_interval(secs => CASE WHEN requested THEN $2 ELSE $3 END)
     WHERE lease = $1`,
    [lease, least, Math.max(seconds, least)],
  );
}
