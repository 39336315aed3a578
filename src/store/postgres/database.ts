import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { Outage } from "../../core/problem.ts";
import type { Database, Sql } from "../database.ts";
import { checkUrl, isBusy, isPassing, reasonOf, unreachable } from "./faults.ts";
import { listen } from "./listen.ts";

const PATIENCE_MS = 60_000;
const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

// The timeout frees the locks of a machine that froze or vanished within a transaction. The isolation level is
// the one that our locking is written for, whatever the server's default.
const BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '10s'";

/** Refuses at once when it cannot get in. From then on it waits for a server that has gone to come back. */
export async function connectPostgres(url: string, patienceMs = PATIENCE_MS): Promise<Database> {
  checkUrl(url);
  const settings: pg.ClientConfig = {
    connectionString: url,
    fallback_application_name: "routelock",
    connectionTimeoutMillis: 5000,
    query_timeout: patienceMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
  };
  // A connection that breaks also fails its next query. With no listener, these events would end the process.
  const pool = new pg.Pool(settings)
    .on("error", () => {})
    .on("connect", (client) => client.on("error", () => {}));
  const closing = new AbortController();

  async function patiently<T>(attempt: () => Promise<T>, mayPass: (error: unknown) => boolean): Promise<T> {
    const deadline = Date.now() + patienceMs;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (!mayPass(error)) throw error;
        if (Date.now() > deadline || closing.signal.aborted)
          throw new Outage(`The database does not answer: ${reasonOf(error)}.`);
        await sleep(pause);
      }
    }
  }

  /** Runs `work` on one connection, and again on another for as long as it is the connection that fails. */
  function connected<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    let lastFault: unknown;
    function failed(error: unknown): never {
      lastFault = error;
      throw error;
    }

    async function attempt(): Promise<T> {
      const client = await pool.connect().catch(failed);
      try {
        const answer = await work({
          // Several statements in one text give a list of results.
          executeSql: async (text, values) => {
            const results = [await client.query(text, values).catch(failed)].flat();
            return { rows: results.flatMap(({ rows }) => rows) };
          },
        });
        client.release();
        return answer;
      } catch (error) {
        // Ending the connection rolls back whatever it had begun.
        client.release(true);
        throw error;
      }
    }
    return patiently(attempt, (error) => error === lastFault && isPassing(error));
  }

  try {
    await patiently(async () => (await pool.connect()).release(), isBusy);
  } catch (error) {
    await pool.end();
    throw error instanceof Outage ? error : unreachable(error);
  }

  return {
    backend: "postgres",
    executeSql: (text, values) => connected((sql) => sql.executeSql(text, values)),
    transaction: (work) =>
      connected(async (sql) => {
        await sql.executeSql(BEGIN);
        const answer = await work(sql);
        await sql.executeSql("COMMIT");
        return answer;
      }),
    listen: (channel, onNotified) => listen(settings, channel, onNotified, closing.signal),
    async close() {
      if (closing.signal.aborted) return;
      closing.abort();
      await pool.end();
    },
  };
}
