// To find the code gate open takes git and ssh-keygen, which cost several times the whole hook. So that answer is kept,
// with the state of each file that it rests on, where no agent may write. A closed gate is never kept.

import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Checkout, layoutsOver } from "../../guard/places.ts";
import { PLACEHOLDER } from "../../shell/text.ts";
import { disk } from "../../system/file-view.ts";
import { userFolders } from "../../system/user-folders.ts";

interface Entry {
  readonly until: number;
  readonly stamps: readonly (readonly [path: string, changedAt: number])[];
}

/** Source files with the same key answer to the same changes. */
export function cacheKey(checkout: Checkout, path: string): string {
  const workflows = layoutsOver(disk, checkout, path).map(({ change }) => change);
  return [checkout.root, ...workflows, path.includes(PLACEHOLDER)].join("\n");
}

// Named by the folder's number, since to hash its path would load node:crypto.
const fileFor = (root: string) => `${userFolders().state}/open-gates/${statSync(root).ino}.json`;

/** Unlike the time of a file's content, this one cannot be set back. */
const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;

function entriesOf(root: string): Record<string, Entry> {
  try {
    return JSON.parse(readFileSync(fileFor(root), "utf8"));
  } catch {
    return {};
  }
}

export function isKnownOpen(root: string, key: string): boolean {
  try {
    const entry = entriesOf(root)[key];
    return !!entry && Date.now() < entry.until && entry.stamps.every(([path, at]) => changedAt(path) === at);
  } catch {
    return false;
  }
}

/** `began` is when the files were first looked at. The cache is only a speed-up, so this never throws. */
export function rememberOpen(
  root: string,
  key: string,
  paths: readonly string[],
  { began, until }: { readonly began: number; readonly until: number },
): void {
  try {
    const stamps = [...new Set(paths)].map((path) => [path, changedAt(path)] as const);
    // A file that changed within a tick of the disk's clock may change again and keep its time.
    if (stamps.some(([, at]) => at > began - (at % 1000 === 0 ? 2000 : 20))) return;
    const file = fileFor(root);
    mkdirSync(dirname(file), { recursive: true });
    const live = Object.entries(entriesOf(root)).filter(([, entry]) => entry.until > began);
    writeFileSync(
      `${file}.${process.pid}`,
      JSON.stringify({ ...Object.fromEntries(live), [key]: { until, stamps } }),
    );
    renameSync(`${file}.${process.pid}`, file);
  } catch {}
}
