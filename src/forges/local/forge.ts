import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import type { Forge, MergeResult } from "../../core/forge.ts";
import { problem } from "../../core/problem.ts";
import { type Clone, cloneArgs, ensureClone, FETCH, keepBase } from "../../system/clone/clone.ts";
import { ignoreAlso } from "../../system/clone/work-tree.ts";
import { askGit, git, isAncestor, nulSeparated, tryGit } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";

const FAST_FORWARD = [
  // A hook may be a tracked file, or start one, and would run what has just landed with all of the owner's rights.
  ...["-c", "core.hooksPath=/dev/null"],
  "merge",
  "--ff-only",
  "--no-autostash",
  "--no-overwrite-ignore",
  "--no-squash",
  "--no-verify-signatures",
];

/** The user's own repository, at `root`. We only ever read it and fast-forward one branch. */
export function localForge({ root, gitFolder }: { root: string; gitFolder: string }, clone: Clone): Forge {
  async function tipOf(branch: string): Promise<string> {
    const tip = await askGit(root, ["rev-parse", "--verify", "--quiet", `refs/heads/${branch}^{commit}`]);
    if (tip) return tip;
    const isCheckedOut = (await askGit(root, ["symbolic-ref", "--quiet", "HEAD"])) === `refs/heads/${branch}`;
    throw isCheckedOut
      ? problem(
          "branch",
          `The branch ${branch} has no commits, and agents start from the last one.`,
          "Make a first commit.",
        )
      : problem(
          "branch",
          `The branch ${branch} no longer exists.`,
          `If you renamed it, bring the name back: git branch ${branch} <new name>`,
        );
  }

  async function checkoutOf(branch: string): Promise<string | undefined> {
    const fields = nulSeparated(await git(root, ["worktree", "list", "--porcelain", "-z"]));
    const index = fields.indexOf(`branch refs/heads/${branch}`);
    const path = fields.slice(0, Math.max(index, 0)).findLast((field) => field.startsWith("worktree "));
    return path?.slice("worktree ".length);
  }

  return {
    async fetch(branch) {
      const tip = await tipOf(branch);
      await ensureClone(clone, root);
      ignoreAlso(clone, known(readText(join(gitFolder, "info/exclude"))) ?? "");
      // Git records a shallow boundary only for a fetch that writes a ref.
      const arrival = `refs/arrivals/${randomUUID()}`;
      return keepBase(clone, tip, async () => {
        await git(clone.path, cloneArgs(...FETCH, "--update-shallow", root, `${tip}:${arrival}`));
        await git(clone.path, cloneArgs("update-ref", "-d", arrival));
      });
    },

    async merge(branch, base, commit): Promise<MergeResult> {
      const tip = await tipOf(branch);
      if (await isAncestor(root, commit, tip)) return { is: "merged" };
      if (tip !== base) return { is: "moved" };

      await git(root, [...FETCH, clone.path, commit]);
      const checkout = await checkoutOf(branch);
      // Both ways refuse anything but a fast-forward, and the first refuses to overwrite a file of the user's.
      const { code, stderr } =
        checkout && existsSync(checkout)
          ? await tryGit(checkout, [...FAST_FORWARD, commit])
          : await tryGit(root, [...FETCH, clone.path, `${commit}:refs/heads/${branch}`]);
      if (code === 0) return { is: "merged" };
      if ((await tipOf(branch)) !== base) return { is: "moved" };
      return {
        is: "blocked",
        why: `Your uncommitted work is in the way, or git is busy there. Nothing of yours was touched. Git says:\n${stderr}`,
        fix: `Commit, stash or move that work in ${checkout ?? root}.`,
      };
    },
  };
}
