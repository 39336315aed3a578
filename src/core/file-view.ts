import { posix } from "node:path";
import { folded } from "./text.ts";

export type DiskEntry = { readonly is: "file" | "folder" } | { readonly is: "link"; readonly target: string };

/** A read-only look at the disk, for pure code that must look things up as it goes. Paths are absolute. Nothing throws. */
export interface FileView {
  /** Does not follow a link at the end of the path. Undefined when nothing is there. */
  entry(path: string): DiskEntry | undefined;
  /** What a folder holds, by name; empty for anything else. */
  list(folder: string): ReadonlyMap<string, DiskEntry["is"]>;
  /** Undefined for what is missing, too large or not text. */
  read(path: string): string | undefined;
}

/** By their paths within `folder`. A link is a file, and is not followed. */
export function* filesBelow(view: FileView, folder: string, leftOut?: string): Generator<string> {
  for (const [name, is] of view.list(folder)) {
    if (name === leftOut) continue;
    if (is !== "folder") yield name;
    else for (const inner of filesBelow(view, `${folder}/${name}`, leftOut)) yield `${name}/${inner}`;
  }
}

/**
 * A path within `folder`, with its last name as the disk spells it. A disk that ignores letter case and the encoding
 * of accents would find it so, and a verdict must not differ.
 */
export function spelledIn(view: FileView, folder: string, path: string): string {
  if (view.entry(posix.join(folder, path))) return path;
  const { dir, base } = posix.parse(path);
  const names = [...view.list(posix.join(folder, dir)).keys()];
  const spelled = names.find((name) => folded(name) === folded(base));
  return spelled === undefined ? path : posix.join(dir, spelled);
}
