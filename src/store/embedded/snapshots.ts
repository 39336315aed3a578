import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { problem } from "../../core/problem.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import type { Engine } from "../engine.ts";
import { STORE_VERSION } from "../migrations.ts";
import type { Snapshot } from "../rows.ts";
import { upgradeSnapshot, writtenByNewer } from "../upgrade.ts";
import { snapshotPath } from "./at-rest.ts";

const MAX_SNAPSHOT_BYTES = 256 * 2 ** 20;

const envelope = z.object({
  version: z.number(),
  revision: z.number(),
  item: z.looseObject({ id: z.string(), createdAt: z.string() }),
  history: z.array(z.looseObject({ event: z.looseObject({}) })),
  marks: z.record(z.string(), z.string()),
});

function readSnapshot(path: string): Snapshot {
  const refusal = (why: string) =>
    problem("store", `Cannot read the snapshot ${path}: ${why}.`, "Move it away to go on without that item.");
  const file = readText(path, MAX_SNAPSHOT_BYTES);
  if (file.is !== "present") throw refusal(file.is === "absent" ? "it is gone" : file.why);
  let json: unknown;
  try {
    json = JSON.parse(file.value);
  } catch (error) {
    throw refusal(`it is not JSON (${(error as Error).message})`);
  }
  const version = envelope.pick({ version: true }).safeParse(json).data?.version ?? 0;
  if (version > STORE_VERSION) throw writtenByNewer(`The snapshot ${path}`, version);
  const { data } = envelope.safeParse(json);
  if (!data) throw refusal("it does not hold a work item with its history");
  // What is within the item and the events is our own writing, and the migrations vouch for its shape.
  return upgradeSnapshot(data) as unknown as Snapshot;
}

/**
 * A copy of each item in `<id>.<revision>.json`, from which a damaged database is rebuilt. With the revision in the name,
 * a listing is enough to tell whether the database and the snapshots agree.
 */
export function snapshotsOf(store: string) {
  const folder = join(store, "snapshots");
  mkdirSync(folder, { recursive: true });
  const pathOf = (id: string, revision: number) => snapshotPath(store, id, revision);

  const latest = new Map<string, number>();
  for (const name of readdirSync(folder)) {
    const [, id, revision] = /^(.+)\.(\d+)\.json$/.exec(name) ?? [];
    if (id) latest.set(id, Math.max(Number(revision), latest.get(id) ?? 0));
    // Left by a kill.
    else if (name.endsWith(".tmp")) rmSync(join(folder, name));
  }

  /** Copies the items that have changed since their last snapshot. */
  async function update(engine: Engine): Promise<void> {
    for (const [id, revision] of await engine.revisions()) {
      const older = latest.get(id);
      if (older !== undefined && older >= revision) continue;
      const snapshot = await engine.snapshot(id);
      writeWhole(pathOf(id, snapshot.revision), JSON.stringify({ version: STORE_VERSION, ...snapshot }));
      latest.set(id, snapshot.revision);
      if (older !== undefined) rmSync(pathOf(id, older), { force: true });
    }
  }

  /** Gives the database what it lacks: it is new, or a power cut set it back while version 1 did not sync it. */
  async function bringBack(engine: Engine): Promise<void> {
    const stored = await engine.revisions();
    const lost = [...latest]
      .filter(([id, revision]) => revision > (stored.get(id) ?? -1))
      .map(([id, revision]) => readSnapshot(pathOf(id, revision)));
    lost.sort((a, b) => a.item.createdAt.localeCompare(b.item.createdAt));
    for (const snapshot of lost) await engine.restore(snapshot);
  }

  return { update, bringBack };
}
