/** In the shape that pg-boss takes, so that its jobs and our rows share one transaction. */
export interface Sql {
  executeSql(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
}

export interface Database extends Sql {
  readonly backend: "pglite" | "postgres";
  /** `work` may be run again, even after it was committed, when a connection breaks. */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T>;
  /** Until `close`. Also calls back when a notification may have been missed. */
  listen(channel: string, onNotified: () => void): Promise<void>;
  close(): Promise<void>;
}

export async function select<Row>(sql: Sql, text: string, ...values: unknown[]): Promise<Row[]> {
  return (await sql.executeSql(text, values)).rows as Row[];
}

type Turn = "migrating" | "claiming" | "syncing";

/** Waits until no transaction has taken this turn. Any number can share it. */
export async function shareTurn(sql: Sql, name: Turn): Promise<void> {
  await sql.executeSql("SELECT pg_advisory_xact_lock_shared(hashtext($1))", [`routelock ${name}`]);
}

/** Waits until no other transaction, on any machine, has this turn. */
export async function takeTurn(sql: Sql, name: Turn): Promise<void> {
  await sql.executeSql("SELECT pg_advisory_xact_lock(hashtext($1))", [`routelock ${name}`]);
}
