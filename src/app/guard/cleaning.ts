// Shell analysis cannot read git's index, so it takes `git clean src` to remove all that is below src.
import { basename } from "node:path";
import type { Effects, Write } from "../../core/effects.ts";
import { askGit, nulSeparated } from "../../system/git.ts";

/** The writes, without those to files that git tracks or to their folders. */
export async function sparingTracked({ writes, runs }: Effects, root: string): Promise<readonly Write[]> {
  // Another command could take a file out of the index first.
  const gits = runs.filter(({ argv }) => basename(argv[0] ?? "") === "git");
  if (gits.length > 1 || writes.some(({ by }) => by !== "git clean")) return writes;
  const spared = new Set<string>();
  for (const file of nulSeparated((await askGit(root, ["ls-files", "-z"])) ?? ""))
    for (const { index } of `${file}/`.matchAll(/\//g)) spared.add(`${root}/${file.slice(0, index)}`);
  return writes.filter(({ path }) => !spared.has(path));
}
