import type { PGlite } from "@electric-sql/pglite";
import { fromPglite } from "pg-boss";
import type { Database } from "../database.ts";
import { explained } from "./faults.ts";
import { type Instance, startInstance } from "./instance.ts";

const UPKEEP_MS = 60 * 60 * 1000;

/**
 * The caller must hold the lock: PGlite lets two processes share a folder, and one's writes then vanish. After a crash,
 * as on a full disk, the next call starts PostgreSQL again, which recovers all that was committed.
 */
export async function openPglite(folder: string): Promise<Database> {
  let latest: Promise<Instance | undefined> = Promise.resolve(await startInstance(folder));
  let isClosed = false;
  const listeners: [channel: string, onNotified: () => void][] = [];

  async function revived(instance: Instance | undefined): Promise<Instance> {
    if (isClosed) throw new Error("The store is closed.");
    if (instance && !instance.hasCrashed()) return instance;
    await instance?.pglite.close();
    const next = await startInstance(folder);
    for (const [channel, onNotified] of listeners) {
      await next.pglite.listen(channel, onNotified);
      onNotified();
    }
    return next;
  }

  async function using<T>(work: (pglite: PGlite) => Promise<T>): Promise<T> {
    const starting = latest.then(revived);
    latest = starting.catch(() => undefined);
    try {
      return await work((await starting).pglite);
    } catch (error) {
      throw explained(error, folder);
    }
  }

  // PGlite neither vacuums nor drops its old write-ahead log by itself, and a server may hold it for months.
  const upkeep = setInterval(() => {
    for (const statement of ["VACUUM ANALYZE", "CHECKPOINT"])
      using((pglite) => pglite.exec(statement)).catch(() => {});
  }, UPKEEP_MS).unref();

  return {
    backend: "pglite",
    executeSql: (text, values) => using((pglite) => fromPglite(pglite).executeSql(text, values)),
    transaction: (work) =>
      using((pglite) =>
        pglite.transaction((transaction) =>
          work({
            executeSql: async (text, values = []) =>
              values.length > 0
                ? transaction.query(text, values)
                : ((await transaction.exec(text)).at(-1) ?? { rows: [] }),
          }),
        ),
      ),
    async listen(channel, onNotified) {
      await using((pglite) => pglite.listen(channel, onNotified));
      listeners.push([channel, onNotified]);
    },
    async close() {
      clearInterval(upkeep);
      const closing = latest.then((instance) => {
        isClosed = true;
        return instance?.pglite.close();
      });
      latest = closing.then(
        () => undefined,
        () => undefined,
      );
      await closing;
    },
  };
}
