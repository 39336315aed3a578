import { type Problem, problem } from "../core/problem.ts";
import { type Database, type Sql, select, takeTurn } from "./database.ts";
import { MIGRATIONS, type Migration, STORE_VERSION, type Stored } from "./migrations.ts";
import type { SyncJobs } from "./sync-jobs.ts";

const ROWS_AT_ONCE = 500;

export function writtenByNewer(what: string, version: number): Problem {
  return problem(
    "store",
    `${what} was written by a newer Routelock: its format is version ${version}, and this one reads up to ${STORE_VERSION}. It was left as it is.`,
    "Upgrade Routelock.",
  );
}

/** Applies the migrations that the database lacks: all of them or, if one fails, none. */
export async function upgradeDatabase(database: Database, migrations = MIGRATIONS): Promise<void> {
  await database.transaction(async (sql) => {
    await takeTurn(sql, "migrating");
    await sql.executeSql("CREATE TABLE IF NOT EXISTS migrations (version integer PRIMARY KEY)");
    const [latest] = await select<{ version: number | null }>(
      sql,
      "SELECT max(version) AS version FROM migrations",
    );
    let version = latest?.version ?? 0;
    if (version > migrations.length) throw writtenByNewer("The database", version);

    for (const migration of migrations.slice(version)) {
      await migrate(sql, migration);
      version += 1;
      await sql.executeSql("INSERT INTO migrations VALUES ($1)", [version]);
    }
  });
}

/** Version 1 kept its sync jobs in a table of its own. They keep their failures and their waits. */
export async function queueErrands(database: Database, syncJobs: SyncJobs): Promise<void> {
  const areLeft = async (sql: Sql) =>
    (await select(sql, "SELECT FROM pg_tables WHERE tablename = 'errands' AND schemaname = current_schema()"))
      .length > 0;
  if (!(await areLeft(database))) return;
  await database.transaction(async (sql) => {
    await takeTurn(sql, "migrating");
    if (!(await areLeft(sql))) return;
    const errands = await select<{ subject: string; failures: number; earliest_at: Date; due_at: Date }>(
      sql,
      "SELECT subject, failures, earliest_at, due_at FROM errands",
    );
    await takeTurn(sql, "syncing");
    for (const { subject, failures, earliest_at, due_at } of errands)
      await syncJobs.postpone(sql, { subject, failures }, earliest_at, due_at);
    await sql.executeSql("DROP TABLE errands");
  });
}

async function migrate(sql: Sql, migration: Migration): Promise<void> {
  const { sql: statements, item, event, columns } = migration;
  const asRow = (document: unknown) => ({ document: JSON.stringify(document) });
  if (statements) await sql.executeSql(statements);
  if (item) await rewrite<Stored>(sql, "items", (stored) => asRow(item(stored)));
  if (columns) await rewrite(sql, "items", columns);
  if (event) await rewrite<StoredRecord>(sql, "events", (each) => asRow(upgradeRecord(each, migration)));
}

/** Sets, in each row, the columns that `change` makes of its document. */
async function rewrite<T>(
  sql: Sql,
  table: "items" | "events",
  change: (document: T) => Stored,
): Promise<void> {
  const page = `SELECT position, document FROM ${table} WHERE position > $1 ORDER BY position LIMIT ${ROWS_AT_ONCE}`;
  // PostgreSQL's client gives a bigint as text.
  let last: number | string = 0;
  for (;;) {
    const rows: { position: number | string; document: string }[] = await select(sql, page, last);
    if (rows.length === 0) return;
    for (const { position, document } of rows) {
      const changed = change(JSON.parse(document));
      const columns = Object.keys(changed).map((name, index) => `${name} = $${index + 2}`);
      const update = `UPDATE ${table} SET ${columns.join()} WHERE position = $1`;
      await sql.executeSql(update, [position, ...Object.values(changed)]);
      last = position;
    }
  }
}

interface StoredRecord {
  readonly event: Stored;
}

interface StoredSnapshot {
  readonly version: number;
  readonly item: Stored;
  readonly history: readonly StoredRecord[];
}

/** A snapshot stays on the disk as it was written until its item changes, so it is upgraded as it is read. */
export function upgradeSnapshot(snapshot: StoredSnapshot, migrations = MIGRATIONS): StoredSnapshot {
  let { item, history } = snapshot;
  for (const migration of migrations.slice(snapshot.version)) {
    item = migration.item?.(item) ?? item;
    history = history.map((recorded) => upgradeRecord(recorded, migration));
  }
  return { ...snapshot, version: migrations.length, item, history };
}

function upgradeRecord(recorded: StoredRecord, { event }: Migration): StoredRecord {
  return event ? { ...recorded, event: event(recorded.event) } : recorded;
}
