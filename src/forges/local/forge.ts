import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import type { Forge, MergeResult } from "../../core/forge.ts";
import { problem } from "../../core/problem.ts";
import { MAX_TEXT_BYTES } from "../../core/text.ts";
import {
  type Clone,
  cloneArgs,
  ensureClone,
  FETCH,
  keepBase,
  refusePushes,
} from "../../system/clone/clone.ts";
import { ignoreAlso } from "../../system/clone/work-tree.ts";
import { askGit, checkoutOf, git, isAncestor, NO_HOOKS, tipOf, tryGit } from "../../system/git.ts";
import { readBytes } from "../../system/text-file.ts";

const FAST_FORWARD = [
  ...NO_HOOKS,
  "merge",
  "--ff-only",
  "--no-autostash",
  "--no-overwrite-ignore",
  "--no-squash",
  "--no-verify-signatures",
];

/** The user's own repository, at `root`. We only ever read it, and make or fast-forward one branch. */
export function localForge({ root, gitFolder }: { root: string; gitFolder: string }, clone: Clone): Forge {
  async function requireTip(branch: string): Promise<string> {
    const tip = await tipOf(root, branch);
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

  return {
    async fetch(branch) {
      const tip = await requireTip(branch);
      await ensureClone(clone, root);
      refusePushes(clone);
      ignoreAlso(clone, readPatterns(join(gitFolder, "info/exclude")));
      // Git records a shallow boundary only for a fetch that writes a ref.
      const arrival = `refs/arrivals/${randomUUID()}`;
      return keepBase(clone, tip, async () => {
        await git(clone.path, cloneArgs(...FETCH, "--update-shallow", root, `${tip}:${arrival}`));
        await git(clone.path, cloneArgs("update-ref", "-d", arrival));
      });
    },

    async leave(branch, commit): Promise<MergeResult> {
      const tip = await tipOf(root, branch);
      if (tip && (await isAncestor(root, commit, tip))) return { is: "left" };
      const { code, stderr } = await tryGit(root, [...FETCH, clone.path, `${commit}:refs/heads/${branch}`]);
      if (code === 0) return { is: "left" };
      const why = `Git cannot make the branch ${branch}. ${tip ? "You have one of that name." : stderr}`;
      return { is: "blocked", why, fix: "Rename the branch that is in its way." };
    },

    async merge(branch, base, commit): Promise<MergeResult> {
      const tip = await requireTip(branch);
      if (await isAncestor(root, commit, tip)) return { is: "merged" };
      if (tip !== base) return { is: "moved" };

      await git(root, [...FETCH, clone.path, commit]);
      const checkout = await checkoutOf(root, branch);
      // Both ways refuse anything but a fast-forward, and the first refuses to overwrite a file of the user's.
      const { code, stderr } = checkout
        ? await tryGit(checkout, [...FAST_FORWARD, commit])
        : await tryGit(root, [...FETCH, clone.path, `${commit}:refs/heads/${branch}`]);
      if (code === 0) return { is: "merged" };
      if ((await requireTip(branch)) !== base) return { is: "moved" };
      return {
        is: "blocked",
        why: `Your uncommitted work is in the way, or git is busy there. Nothing of yours was touched. Git says:\n${stderr}`,
        fix: `Commit, stash or move that work in ${checkout ?? root}.`,
      };
    },
  };
}

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

/** As bytes, which is how git matches them. Git skips a byte-order mark only at the start of a file. */
function readPatterns(path: string): Buffer {
  const refusal = (why: string) =>
    problem("ignore", `Cannot read ${path}: ${why}.`, "Save it as UTF-8 text.");
  const file = readBytes(path, MAX_TEXT_BYTES);
  if (file.is === "unreadable") throw refusal(file.why);
  const bytes = known(file) ?? Buffer.alloc(0);
  if (bytes.includes(0)) throw refusal("it holds NUL bytes, as UTF-16 does");
  return bytes.subarray(bytes.indexOf(BYTE_ORDER_MARK) === 0 ? BYTE_ORDER_MARK.length : 0);
}
