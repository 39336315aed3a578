// A patch's files, in the order in which they are best reviewed.
import { known } from "../../core/fact.ts";
import { type FileDiff, fileDiffsIn } from "../../core/file-diffs.ts";
import { printable } from "../../core/render.ts";
import { decodeSource } from "../../core/text.ts";
import { isMadeByTool, isTestPath } from "../../proof/kinds.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { readFiles } from "../../system/clone/read.ts";

export interface FileGroup {
  readonly title: string;
  readonly files: readonly FileDiff[];
  readonly isFolded: boolean;
}

// What could weaken the checks comes first.
const TITLES = {
  oldTests: "Tests that were changed or removed",
  sensitive: "Sensitive files",
  source: "Source and other files",
  newTests: "New tests",
  generated: "Generated and binary files",
};

interface PatchText {
  readonly diff: string;
  /** The commit before it. */
  readonly from: string;
  readonly sensitive?: readonly string[];
}

export async function groupsOf(
  clone: Clone,
  { diff, from, sensitive = [] }: PatchText,
): Promise<FileGroup[]> {
  const files = fileDiffsIn(printable(diff));
  const paths = new Set(files.flatMap(({ path, oldPath = path, is }) => (is === "added" ? [] : oldPath)));
  // As they were, so that a patch cannot fold its own work away by calling it generated.
  const old =
    paths.size > 0 ? await readFiles(clone, from, ".", (path) => paths.has(path), decodeSource) : undefined;

  function groupOf(file: FileDiff): keyof typeof TITLES {
    const { path, oldPath = path, is, isBinary } = file;
    if (isTestPath(oldPath) && is !== "added") return "oldTests";
    if (sensitive.includes(path)) return "sensitive";
    if (isBinary || [path, oldPath].every((name) => isMadeByTool(name, known(old?.get(oldPath)))))
      return "generated";
    return isTestPath(path) ? "newTests" : "source";
  }
  const placed = files.map((file) => ({ file, group: groupOf(file) }));
  return Object.entries(TITLES).flatMap(([group, title]) => {
    const own = placed.filter((each) => each.group === group).map(({ file }) => file);
    const removedFirst = own.toSorted(
      (one, other) => Number(other.is === "removed") - Number(one.is === "removed"),
    );
    return own.length > 0
      ? { title, files: group === "oldTests" ? removedFirst : own, isFolded: group === "generated" }
      : [];
  });
}
