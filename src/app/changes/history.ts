import { basename, resolve } from "node:path";
import { CONFIG_FILE } from "../../config/files.ts";
import type { Fact } from "../../core/fact.ts";
import { type ChangeDocument, contentOf } from "../../guard/documents.ts";
import { isPlan } from "../../guard/layout.ts";
import { type Checkout, layoutAt } from "../../guard/places.ts";
import { readFiles } from "../../system/clone/read.ts";
import { disk } from "../../system/file-view.ts";
import { askGit, git, nulSeparated } from "../../system/git.ts";

export function commitOf(root: string, ref: string): Promise<string | undefined> {
  return askGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

/** Where history ends: the commit that brought routelock.json or, until there is one, the last. Undefined with no commits. */
export async function adoption(root: string): Promise<string | undefined> {
  const added = await askGit(root, [
    "log",
    "--format=%H",
    "--no-show-signature",
    "--no-follow",
    "--diff-filter=A",
    "--",
    CONFIG_FILE,
  ]);
  return added?.split("\n").at(-1) || commitOf(root, "HEAD");
}

export async function filesOfCommit(
  root: string,
  commit: string | undefined,
  wanted: (path: string) => boolean,
): Promise<Map<string, Fact<string>>> {
  if (!commit) return new Map();
  return readFiles(
    { path: resolve(root, await git(root, ["rev-parse", "--git-common-dir"])) },
    commit,
    ".",
    wanted,
  );
}

/** The plans that were added or changed since a commit. Progress is no change, and nor is formatting or renaming. */
export async function plansSince(
  checkout: Checkout,
  commit: string | undefined,
  plans: readonly ChangeDocument[],
): Promise<ChangeDocument[]> {
  const { root } = checkout;
  const paths = new Set(plans.map(({ path }) => path));
  const isGone = (path: string) =>
    !disk.entry(`${root}/${path}`) && isPlan(layoutAt(disk, checkout, path), path);
  const before = await filesOfCommit(root, commit, (path) => paths.has(path) || isGone(path));
  const gone = [...before].filter(([path]) => !paths.has(path)).map(([, text]) => text);
  return plans.filter((plan) => {
    const old = before.get(plan.path);
    const isSame = (text: Fact<string>) =>
      text.is === "present"
        ? contentOf({ ...plan, text }) === contentOf(plan)
        : text === old && plan.text.is !== "present";
    return !(old ? [old] : gone).some(isSame);
  });
}

/** The names that a folder holds in a commit. */
export async function namesAt(root: string, commit: string | undefined, folder: string): Promise<string[]> {
  const args = ["--literal-pathspecs", "ls-tree", "-z", "--name-only"];
  const listing = commit && (await askGit(root, [...args, commit, `${folder}/`]));
  return nulSeparated(listing ?? "").map((path) => basename(path));
}
