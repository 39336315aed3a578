import { type Dirent, existsSync, lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { known } from "../core/fact.ts";
import type { FileView } from "../core/file-view.ts";
import { readSource } from "./text-file.ts";

const kindOf = (found: Dirent | Stats) =>
  found.isSymbolicLink() ? "link" : found.isDirectory() ? "folder" : "file";

export const disk: FileView = {
  entry(path) {
    try {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      const is = stats && kindOf(stats);
      return is === "link" ? { is, target: readlinkSync(path) } : is && { is };
    } catch {
      return undefined;
    }
  },
  list(folder) {
    try {
      return new Map(
        readdirSync(folder, { withFileTypes: true }).map((found) => [found.name, kindOf(found)]),
      );
    } catch {
      return new Map();
    }
  },
  read: (path) => known(readSource(path)),
};

/** For one piece of work that follows many paths through the same folders. It looks at each entry once. */
export function diskAsItIsNow(): FileView {
  const entries = new Map<string, ReturnType<FileView["entry"]>>();
  return {
    ...disk,
    entry(path) {
      if (!entries.has(path)) entries.set(path, disk.entry(path));
      return entries.get(path);
    },
  };
}

/** Unlike `disk.entry`, it follows a link. */
export const isFolder = (path: string): boolean => existsSync(`${path}/`);
