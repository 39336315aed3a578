// Starting PostgreSQL takes ten times as long as a command that only reads an item. So while the database stays as it
// was closed, its snapshots answer such a command.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../../system/files.ts";
import type { StoreCall } from "../calls.ts";
import { STORE_VERSION } from "../migrations.ts";
import { upgradeSnapshot } from "../upgrade.ts";

/** Each item's id and revision, in the order of arrival. */
type Revisions = readonly (readonly [id: string, revision: number])[];

const noteIn = (folder: string) => join(folder, "at-rest.json");
export const snapshotPath = (folder: string, id: string, revision: number) =>
  join(folder, "snapshots", `${id}.${revision}.json`);

/** PostgreSQL rewrites and syncs this file as it starts, before it can change anything else. */
const stateOfDatabase = (folder: string) =>
  `${STORE_VERSION} ${readFileSync(join(folder, "database/global/pg_control"), "base64").replace(/A+=*$/, "")}`;

/** For the holder of the lock, once the database is closed. */
export function noteRest(folder: string, revisions: Revisions): void {
  writeWhole(noteIn(folder), JSON.stringify({ database: stateOfDatabase(folder), revisions }));
}

/** Undefined when it takes the database to answer. */
export function answerAtRest(folder: string, { method, args }: StoreCall): { value: unknown } | undefined {
  if (method !== "list" && method !== "get" && method !== "history") return undefined;
  try {
    const note: { database: string; revisions: Revisions } = JSON.parse(readFileSync(noteIn(folder), "utf8"));
    if (note.database !== stateOfDatabase(folder)) return undefined;
    const read = ([id, revision]: Revisions[number]) =>
      upgradeSnapshot(JSON.parse(readFileSync(snapshotPath(folder, id, revision), "utf8")));
    const snapshots = note.revisions.filter(([id]) => method === "list" || id === args[0]).map(read);
    const [first] = snapshots;
    if (!first) return undefined;
    if (method === "list") return { value: snapshots.map(({ item }) => item) };
    return { value: method === "get" ? first.item : first.history };
  } catch {
    // A file that is missing or torn says nothing against the database.
    return undefined;
  }
}
