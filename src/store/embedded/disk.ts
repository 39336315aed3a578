// A file survives a power cut once it is synced, and its name once its folder is.
import { existsSync, readdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";

// Syncs that overlap share a write of the file system's journal.
const AT_ONCE = 16;

export async function syncEntry(path: string): Promise<void> {
  const entry = await open(path, "r");
  await entry.sync().finally(() => entry.close());
}

/** The folder, if it exists, and all that is in it. */
export async function syncTree(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const paths = [
    folder,
    ...readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  ];
  while (paths.length > 0) await Promise.all(paths.splice(-AT_ONCE).map(syncEntry));
}

/** The folders above `path`, any of which may be new. One that cannot be read or synced is not of our making. */
export async function syncPathTo(path: string): Promise<void> {
  const parent = dirname(path);
  if (parent === path) return;
  try {
    await syncEntry(parent);
  } catch (error) {
    if (["EACCES", "EPERM", "EINVAL", "EROFS"].includes((error as NodeJS.ErrnoException).code ?? "")) return;
    throw error;
  }
  await syncPathTo(parent);
}
