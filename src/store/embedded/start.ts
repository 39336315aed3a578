import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { Problem, problem } from "../../core/problem.ts";
import { type Engine, type SignatureCheck, startEngine } from "../engine.ts";
import { openPglite } from "./pglite.ts";
import { snapshotsIn } from "./snapshots.ts";

/** Opens the store in this process, which must hold its lock. `rebuild` sets the database aside first. */
export async function startLocked(
  folder: string,
  hasValidSignature: SignatureCheck,
  rebuild: boolean,
): Promise<Engine> {
  const data = join(folder, "database");
  if (rebuild && existsSync(data)) renameSync(data, `${data}.before-${Date.now()}`);

  const snapshots = snapshotsIn(join(folder, "snapshots"));
  const database = await openPglite(data).catch(damaged);
  try {
    const engine = await startEngine(database, hasValidSignature, snapshots.save);
    await snapshots.reconcile(engine);
    return engine;
  } catch (error) {
    await database.close().catch(() => {});
    return damaged(error);
  }

  function damaged(error: unknown): never {
    if (error instanceof Problem) throw error;
    const fix = "Rebuild it from its snapshots with: routelock store restore";
    throw problem("store", `The store in ${data} does not open.`, fix, String(error));
  }
}
