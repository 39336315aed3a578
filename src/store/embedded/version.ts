// The version is also in the database, but opening that writes to it, and another PostgreSQL may not open it at all.
import { join } from "node:path";
import { problem } from "../../core/problem.ts";
import { writeWhole } from "../../system/files.ts";
import { readText } from "../../system/text-file.ts";
import { STORE_VERSION } from "../migrations.ts";
import { writtenByNewer } from "../upgrade.ts";
import { syncPathTo, syncTree } from "./disk.ts";

const fileIn = (folder: string) => join(folder, "version");

/** Zero for a store that is yet to be made. */
function versionOf(folder: string): number {
  const file = readText(fileIn(folder));
  if (file.is === "absent") return 0;
  if (file.is === "present" && /^\d+$/.test(file.value.trim())) return Number(file.value);
  throw problem(
    "store",
    `Cannot read ${fileIn(folder)}: ${file.is === "present" ? "it does not hold a whole number" : file.why}.`,
    "Upgrade Routelock. If no newer one has used this repository, delete that file.",
  );
}

export function refuseNewerStore(folder: string): void {
  const version = versionOf(folder);
  if (version > STORE_VERSION) throw writtenByNewer(`The store in ${folder}`, version);
}

/** For the holder of the lock, before it upgrades anything, so that no older release opens what is half done. */
export async function claimVersion(folder: string): Promise<void> {
  refuseNewerStore(folder);
  if (versionOf(folder) === STORE_VERSION) return;
  // Version 1 never synced its database, and a new store's folder is not yet on the disk.
  await syncTree(join(folder, "database"));
  await syncPathTo(folder);
  writeWhole(fileIn(folder), `${STORE_VERSION}\n`);
}
