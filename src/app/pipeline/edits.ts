// The owner's own commits to an item. They are made in the owner's repository, on a branch that we never delete.
import { basename, dirname, join } from "node:path";
import { editsBranchOf } from "../../core/branches.ts";
import { problem } from "../../core/problem.ts";
import { listed } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import type { Item } from "../../pipeline/item.ts";
import type { TaskResult } from "../../pipeline/machine/events.ts";
import { shellWord } from "../../shell/quote.ts";
import { hasCommits } from "../../system/clone/bundle.ts";
import { cloneArgs, FETCH, keep } from "../../system/clone/clone.ts";
import { commitTree, mergeTrees } from "../../system/clone/write.ts";
import { askGit, checkoutOf, git, isAncestor, NO_HOOKS, tipOf, tryGit } from "../../system/git.ts";
import { gatherCommits } from "./commits.ts";
import type { Pipeline } from "./pipeline.ts";
import { commitMessage } from "./tasks/job.ts";

/** A linked worktree, so that commits there have the owner's name and settings. One that exists is brought up to date. */
export async function checkOutItem(
  pipeline: Pipeline,
  item: Item,
  wanted: string | undefined,
): Promise<{ path: string; findings: Finding[] }> {
  const { root } = pipeline.project;
  const branch = editsBranchOf(item.id);
  await gatherCommits(pipeline, item);
  await git(root, [...FETCH, pipeline.clone.path, item.head]);

  const known = await checkoutOf(root, branch);
  const path = known ?? wanted ?? join(dirname(root), `${basename(root)}-${item.id}`);
  if (!known) {
    // With --force, a folder that was deleted by hand is no obstacle. One that holds files still is.
    const where = (await tipOf(root, branch)) ? [path, branch] : ["-b", branch, path, item.head];
    const added = await tryGit(root, [...NO_HOOKS, "worktree", "add", "--quiet", "--force", ...where]);
    const fix = `Name another folder: routelock item checkout ${item.id} <folder>`;
    if (added.code !== 0) throw problem("checkout", `Git cannot make ${path}.`, fix, added.stderr);
  }
  const update = ["merge", "--quiet", "--ff-only", "--no-autostash", "--no-verify-signatures", item.head];
  const { code } = await tryGit(path, [...NO_HOOKS, ...update]);
  const behind = findingsOf("checkout").warn(
    "The item has gone on since, and your work there is in the way of bringing that in.",
    `Your commits will still join it. To see both now: git merge ${item.head.slice(0, 12)}`,
  );
  return { path, findings: code === 0 ? [] : [behind] };
}

/** The tip of the owner's branch, if it has a commit of theirs that the item lacks. */
export async function unjoinedTip(pipeline: Pipeline, item: Item): Promise<string | undefined> {
  const { project, clone } = pipeline;
  const tip = item.head && (await tipOf(project.root, editsBranchOf(item.id)));
  if (!tip || tip === item.joined || tip === item.head) return undefined;
  await gatherCommits(pipeline, item);
  if (!(await hasCommits(clone, [tip]))) await git(clone.path, cloneArgs(...FETCH, project.root, tip));
  const known = ["--not", "--glob=refs/bases/*", item.head, ...(item.joined ? [item.joined] : [])];
  const list = ["rev-list", "--ignore-missing", "--no-commit-header", "--format=%ce", tip, ...known];
  const committers = (await git(clone.path, cloneArgs(...list))).split("\n");
  return committers.some((email) => email && email !== clone.author.email) ? tip : undefined;
}

export async function joinEdits(pipeline: Pipeline, item: Item): Promise<TaskResult> {
  const { clone } = pipeline;
  const tip = (await unjoinedTip(pipeline, item)) ?? item.joined ?? item.head;
  const merge = (await isAncestor(clone.path, item.head, tip))
    ? undefined
    : await mergeTrees(clone, item.head, tip);
  const head = merge
    ? await commitTree(clone, merge.tree, [item.head, tip], commitMessage(item, "the owner's commits"))
    : tip;

  // They may have merged a newer base, whose changes are no part of the patch.
  const today = await pipeline.forge.fetch(item.branch);
  const common = await askGit(clone.path, cloneArgs("merge-base", head, today));
  const base = common && (await isAncestor(clone.path, item.base, common)) ? common : item.base;
  const joined = {
    type: "commits.joined",
    tip,
    commits: { base, head: await keep(clone, item.id, head) },
  } as const;
  if (!merge?.conflicts.length) return joined;
  const text = `The owner's commits conflict with the work in ${listed(merge.conflicts, 200)}. Your work tree holds the merge, with conflict markers where both sides edited text. Their side is \`git show ${tip}:<file>\`. Keep what the owner meant to do.`;
  return { ...joined, conflict: { from: "the owner's commits", text } };
}

/** For an item that closes. */
export async function leftWithOwner(pipeline: Pipeline, item: Item, hasLanded: boolean): Promise<Finding[]> {
  const { root } = pipeline.project;
  const branch = editsBranchOf(item.id);
  if (!(await tipOf(root, branch))) return [];
  const { skip, warn } = findingsOf("checkout");
  const isLate = await unjoinedTip(pipeline, item).catch(() => true);
  if (isLate || (item.joined && !hasLanded))
    return [warn(`Commits of yours to ${item.id} have not landed.`, `They stay on your branch ${branch}.`)];
  const path = await checkoutOf(root, branch);
  return path
    ? [skip(`Your checkout of it stays until you run: git worktree remove ${shellWord(path)}`)]
    : [];
}
