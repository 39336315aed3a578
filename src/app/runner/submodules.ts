// A commit holds only a pointer to a submodule, so work that is done within one cannot be kept.
import { join } from "node:path";
import { shellWord } from "../../shell/quote.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { listEntries } from "../../system/clone/read.ts";
import { disk } from "../../system/file-view.ts";
import type { PreparedTree } from "./runner.ts";

/**
 * The paths within submodules that differ from their commits. Also each submodule that points elsewhere than in `since`,
 * at a commit that its remote lacks. Both `snapshot` and `since` are of the work tree.
 */
export async function workInSubmodules(
  clone: Clone,
  tree: PreparedTree,
  snapshot: string,
  since = snapshot,
): Promise<string[]> {
  const pointersIn = async (files: string) =>
    (await listEntries(clone, files, ".")).filter(({ mode }) => mode === "160000");
  const pointers = await pointersIn(snapshot);
  const old = pointers.length > 0 ? await pointersIn(since) : [];
  const paths: string[] = [];
  for (const { name, object } of pointers) {
    const hasMoved = !old.some((each) => each.name === name && each.object === object);
    paths.push(...(await workIn(tree, name, hasMoved)));
  }
  return paths;
}

async function workIn({ path, run }: PreparedTree, folder: string, hasMoved: boolean): Promise<string[]> {
  const names = [...disk.list(join(path, folder)).keys()];
  if (!names.includes(".git")) return names.map((name) => `${folder}/${name}`);
  // Git runs what the submodule's config tells it to, and an agent may have written that. So it is confined like a check.
  const git = `git -C ${shellWord(folder)} -c core.quotePath=false -c core.excludesFile="$PWD/.git/info/exclude"`;
  const unpublished = hasMoved ? ` && ${git} rev-list -1 HEAD --not --remotes --tags` : "";
  const { failure, output } = await run("checks", `${git} status --porcelain -unormal${unpublished}`, {
    isLogged: false,
  });
  const files = [...output.matchAll(/^[ A-Z?]{2} (.+)/gm)].map(([, file]) => `${folder}/${file}`);
  return failure || /^[\da-f]{40,}$/m.test(output) ? [...files, folder] : files;
}
