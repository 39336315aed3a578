import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/** On the disk when it returns. A crash or a power cut before that leaves the old content whole. */
export function writeWhole(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = `${path}.${randomUUID()}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { flush: true, mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  const folder = openSync(dirname(path), "r");
  fsyncSync(folder);
  closeSync(folder);
}

export async function removeTree(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Makes a folder whose path begins with `prefix`, and removes it afterwards. */
export async function inScratch<T>(prefix: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(prefix);
  try {
    return await use(folder);
  } finally {
    await removeTree(folder);
  }
}

/** Unless the folder exists, has `fill` make it beside its place, so that nobody finds it half made. */
export async function ensureFolder(
  path: string,
  fill: (draft: string) => Promise<void> | void,
): Promise<void> {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  await inScratch(`${path}-`, async (draft) => {
    await fill(draft);
    if (!existsSync(path)) renameSync(draft, path);
  });
}

/** Copies paths within `from` to the same paths within `to`, with their times and links. `cp` can share disk blocks. */
export async function copyInto(to: string, from: string, paths: readonly string[]): Promise<void> {
  const how = process.platform === "darwin" ? ["-Rpc"] : ["-a", "--reflink=auto"];
  for (const folder of new Set(paths.map(dirname))) {
    const within = paths.filter((path) => dirname(path) === folder);
    mkdirSync(join(to, folder), { recursive: true });
    await promisify(execFile)("cp", [
      ...how,
      "--",
      ...within.map((path) => join(from, path)),
      join(to, folder),
    ]);
  }
}
