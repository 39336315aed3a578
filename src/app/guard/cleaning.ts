// Shell analysis cannot read git's index, so it takes `git clean src` to remove all that is below src.
import { basename } from "node:path";
import type { Effects, Write } from "../../core/effects.ts";
import { foldersOf } from "../../core/within.ts";
import { askGit, nulSeparated } from "../../system/git.ts";

/** The writes, without those to files that git tracks or to their folders. */
export async function sparingTracked({ writes, runs }: Effects, root: string): Promise<readonly Write[]> {
  // Another command could take a file out of the index first.
  const gits = runs.filter(({ argv }) => basename(argv[0] ?? "") === "git");
  if (gits.length > 1 || writes.some(({ by }) => by !== "git clean")) return writes;
  const tracked = nulSeparated((await askGit(root, ["ls-files", "-z"])) ?? "");
  const spared = new Set(
    tracked.flatMap((file) => [...foldersOf(file), file]).map((path) => `${root}/${path}`),
  );
  return writes.filter(({ path }) => !spared.has(path));
}
