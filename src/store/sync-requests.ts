import { sha256 } from "../core/sha256.ts";
import type { Subject } from "../core/webhook.ts";
import { type Database, type Sql, select } from "./database.ts";
import type { Store } from "./store.ts";
import type { SyncJobs } from "./sync-jobs.ts";

interface SyncRequest {
  readonly subjects: readonly Subject[];
  readonly key: string | undefined;
}

/** Sync requests that arrive while others are being written share the next transaction, and so one sync to disk. */
export function batchSyncRequests(database: Database, syncJobs: SyncJobs): Store["requestSync"] {
  let next: { readonly requests: SyncRequest[]; readonly stored: Promise<Set<SyncRequest>> } | undefined;
  let writing: Promise<unknown> = Promise.resolve();

  return async (subjects, delivery) => {
    if (!next) {
      const requests: SyncRequest[] = [];
      const stored = writing.then(() => {
        next = undefined;
        return database.transaction((sql) => store(sql, syncJobs, requests));
      });
      next = { requests, stored };
      writing = stored.catch(() => {});
    }
    const request = { subjects, key: delivery === undefined ? undefined : sha256(delivery) };
    next.requests.push(request);
    return (await next.stored).has(request);
  };
}

/** Answers with those that are not repeats. */
async function store(
  sql: Sql,
  syncJobs: SyncJobs,
  requests: readonly SyncRequest[],
): Promise<Set<SyncRequest>> {
  const added = await select<{ key: string }>(
    sql,
    "INSERT INTO deliveries (key) SELECT unnest($1::text[]) ORDER BY 1 ON CONFLICT DO NOTHING RETURNING key",
    requests.flatMap(({ key }) => key ?? []),
  );
  const unseen = new Set(added.map(({ key }) => key));
  const fresh = requests.filter(({ key }) => key === undefined || unseen.delete(key));
  await syncJobs.add(
    sql,
    fresh.flatMap(({ subjects }) => subjects),
  );
  await sql.executeSql(
    `DELETE FROM deliveries WHERE key = ANY(ARRAY(
       SELECT key FROM deliveries WHERE at < now() - interval '7 days' ORDER BY at LIMIT 1000 FOR UPDATE SKIP LOCKED))`,
  );
  return new Set(fresh);
}

export async function lastDelivery(sql: Sql): Promise<string | undefined> {
  const [row] = await select<{ at: Date | null }>(sql, "SELECT max(at) AS at FROM deliveries");
  return row?.at?.toISOString();
}
