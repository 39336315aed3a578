import { closeSync, openSync, readSync, statSync } from "node:fs";
import { basename } from "node:path";
import { guardedHostFiles } from "../../agents/host-files.ts";
import { MAX_TEXT_BYTES } from "../../core/text.ts";
import { isWithin } from "../../core/within.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { isPlan } from "../../guard/layout.ts";
import { BOUNDED_FILE } from "../../guard/protected.ts";
import type { Protection } from "../../shell/protection.ts";

/** These count in any folder, since a workflow may be in a package and a folder may be copied to any place. */
const NAMES = ["approval.md", "plan.md", "tasks.md", "data-model.md", "routelock.json", BOUNDED_FILE];
const FOLDERS = /\.routelock\/|superpowers\/plans\/|\/specs\/.+\/contracts\//;
const WORKFLOW_FOLDERS = ["openspec", "docs/superpowers", ".routelock"];
const MAX_SCANNED_BYTES = 64 * 2 ** 20;

/** What the shell analyser looks for where it cannot go through everything. The gates still judge what it finds. */
export function protectionIn(home: GatedRepository | undefined, installed: string): Protection {
  const hostFiles = guardedHostFiles().map(({ path }) => path.toLowerCase());
  const endings = [...NAMES, ...hostFiles].map(endingOf);
  const mentions = new Map<string, string | undefined>();
  return {
    // Few calls ask for them.
    get names() {
      return endings.map((path) => basename(path));
    },
    covers(path) {
      const lowered = path.toLowerCase();
      return (
        endings.some((ending) => lowered.endsWith(ending)) ||
        FOLDERS.test(lowered) ||
        (home !== undefined &&
          path.startsWith(`${home.root}/`) &&
          isPlan(home.rules.layout, path.slice(home.root.length + 1)))
      );
    },
    mentionIn(path) {
      // Our own programs name all of these, and what they may be asked to do is judged by their arguments.
      if (isWithin(installed, path)) return undefined;
      if (!mentions.has(path)) {
        const text = bytesOf(path)?.toString("latin1").toLowerCase();
        const sought = [NAMES, hostFiles, WORKFLOW_FOLDERS, home?.rules.layout.plans ?? []].flat();
        mentions.set(
          path,
          sought.find((name) => text?.includes(name.toLowerCase())),
        );
      }
      return mentions.get(path);
    },
    isLongText: (path) => sizeOf(path) > MAX_TEXT_BYTES && bytesOf(path, 1024)?.includes(0) === false,
  };
}

/** How a path ends that leads to this one, from whatever folder or home. */
function endingOf(path: string): string {
  if (path.startsWith("~/")) return path.slice(1);
  return path.startsWith("/") ? path : `/${path}`;
}

function sizeOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : 0;
}

/** The start of a file. Undefined if it cannot be read. */
function bytesOf(path: string, most = MAX_SCANNED_BYTES): Buffer | undefined {
  try {
    const bytes = Buffer.allocUnsafe(Math.min(sizeOf(path), most));
    if (bytes.length === 0) return bytes;
    const file = openSync(path, "r");
    try {
      return bytes.subarray(0, readSync(file, bytes));
    } finally {
      closeSync(file);
    }
  } catch {
    return undefined;
  }
}
