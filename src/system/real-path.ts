import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { disk } from "./file-view.ts";
import { homeFolder } from "./user-folders.ts";

/** Where a write to an absolute path would land. Unlike realpath, it takes paths and links to what is not there yet. */
export function realPath(path: string, hops = 40): string {
  const entry = disk.entry(path);
  if (entry && entry.is !== "link") return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path), hops);
  if (entry?.is !== "link" || hops === 0) return join(folder, basename(path));
  return realPath(isAbsolute(entry.target) ? entry.target : `${folder}/${entry.target}`, hops - 1);
}

/** A path that may be relative to `cwd` or start with "~/". It is not normalised, since ".." after a link matters. */
export function absolute(path: string, cwd: string): string {
  if (path.startsWith("~/")) return homeFolder() + path.slice(1);
  return isAbsolute(path) ? path : `${cwd}/${path}`;
}
