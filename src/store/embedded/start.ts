import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Problem, problem } from "../../core/problem.ts";
import { removeTree } from "../../system/files.ts";
import { manifest, packagePath } from "../../system/package.ts";
import { runTool } from "../../system/process.ts";
import { type Engine, type SignatureCheck, startEngine } from "../engine.ts";
import { moveItems } from "../move.ts";
import { noteRest } from "./at-rest.ts";
import { syncEntry, syncTree } from "./disk.ts";
import { Damage, explained, machineFault } from "./faults.ts";
import { openPglite } from "./pglite.ts";
import { snapshotsOf } from "./snapshots.ts";

const SNAPSHOT_MS = 60_000;

const databaseIn = (folder: string) => join(folder, "database");

/** Opens the store in this process, which must hold its lock. */
export async function startLocked(folder: string, hasValidSignature: SignatureCheck): Promise<Engine> {
  if (!existsSync(databaseIn(folder))) await putNewDatabase(folder);
  const snapshots = snapshotsOf(folder);
  const engine = await open(databaseIn(folder), hasValidSignature, snapshots.bringBack);

  // The database has it all, so a copy that finds no room fails no command. The next update makes it.
  function unlessNoRoom(error: unknown): undefined {
    if (!(explained(error, folder) instanceof Problem)) throw error;
  }
  let updating = Promise.resolve();
  function update(): Promise<void> {
    updating = updating.then(() => snapshots.update(engine)).catch(unlessNoRoom);
    return updating;
  }
  // A bug in an update is thrown on closing.
  const timer = setInterval(() => update().catch(() => {}), SNAPSHOT_MS).unref();
  return {
    ...engine,
    async close() {
      clearInterval(timer);
      const revisions = await update().then(engine.revisions).catch(unlessNoRoom).finally(engine.close);
      try {
        if (revisions) noteRest(folder, [...revisions]);
      } catch (error) {
        unlessNoRoom(error);
      }
    },
  };
}

/** Replaces the database with one that has what can still be read of it, and the rest from the snapshots. */
export function rebuild(folder: string, hasValidSignature: SignatureCheck): Promise<void> {
  const snapshots = snapshotsOf(folder);

  async function salvage(target: Engine): Promise<void> {
    const old = await open(databaseIn(folder), hasValidSignature);
    try {
      // First, so that one item's damaged log costs no other item its last changes.
      await snapshots.update(old).catch(skipDamage);
      await moveItems(old, target, ({ id }) => old.bundle(id));
    } finally {
      await old.close();
    }
  }

  /** Damage can show as any error. Another Problem, such as a full disk, says nothing against the database. */
  function skipDamage(error: unknown): void {
    const known = explained(error, folder);
    if (known instanceof Problem && !(known instanceof Damage)) throw known;
  }

  return putNewDatabase(folder, async (draft) => {
    const engine = await open(draft, hasValidSignature);
    try {
      await salvage(engine).catch(skipDamage);
      await snapshots.bringBack(engine);
    } finally {
      await engine.close();
    }
  });
}

async function open(
  data: string,
  hasValidSignature: SignatureCheck,
  prepare?: (engine: Engine) => Promise<void>,
): Promise<Engine> {
  const database = await openPglite(data);
  let engine: Engine | undefined;
  try {
    engine = await startEngine(database, hasValidSignature);
    await prepare?.(engine);
    return engine;
  } catch (error) {
    await (engine ?? database).close().catch(() => {});
    const known = explained(error, data);
    throw known instanceof Problem ? known : new Damage(data, String(error));
  }
}

/** Makes it beside its place. The one that is there is set aside only once the new one is whole and on the disk. */
async function putNewDatabase(folder: string, fill?: (draft: string) => Promise<void>): Promise<void> {
  const data = databaseIn(folder);
  const draft = `${data}.draft`;
  await removeTree(draft);
  try {
    await unpackEmpty(draft);
    await fill?.(draft);
    await syncTree(draft);
    if (existsSync(data)) renameSync(data, `${data}.before-${Date.now()}`);
    renameSync(draft, data);
    await syncEntry(folder);
  } finally {
    await removeTree(draft);
  }
}

async function unpackEmpty(folder: string): Promise<void> {
  mkdirSync(folder, { mode: 0o700 });
  // PGlite can load an archive itself, but then keeps it in memory.
  const unpack = ["env", "LC_ALL=C", "tar", "--no-same-owner", "-xf", "-", "-C", folder];
  const { code, stderr } = await runTool(unpack, { stdin: emptyArchive() });
  if (code === 0) return;
  // On a full disk tar complains of every file.
  const first = stderr.split("\n", 3).join("\n");
  throw (
    machineFault(stderr, folder, first) ??
    problem("store", `Cannot create the store in ${folder}.`, "Mend what tar reports.", first)
  );
}

function emptyArchive(): Buffer {
  const path = packagePath("dist", `empty-store-${manifest().dependencies["@electric-sql/pglite"]}.tgz`);
  try {
    return gunzipSync(readFileSync(path));
  } catch (error) {
    throw problem(
      "store",
      `Cannot read ${path}, from which a store is made.`,
      "Install Routelock again.",
      String(error),
    );
  }
}
