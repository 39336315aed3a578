import { editsBranchOf } from "../../core/branches.ts";
import { listed } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import type { Item } from "../../pipeline/item.ts";
import type { TaskResult } from "../../pipeline/machine/events.ts";
import { shellWord } from "../../shell/quote.ts";
import { type Clone, cloneArgs, FETCH, hasCommits, keep } from "../../system/clone/clone.ts";
import { commitTree, type Merge, mergeOnto, mergeTrees } from "../../system/clone/write.ts";
import { askGit, checkoutOf, git, isAncestor } from "../../system/git.ts";
import { editsOf } from "./checkout.ts";
import { gatherCommits } from "./commits.ts";
import type { Pipeline } from "./pipeline.ts";
import { commitMessage } from "./tasks/job.ts";

/** The tip of the owner's branch, if it has a commit of theirs that the item lacks, or has lost one that it has. */
export async function unjoinedTip(pipeline: Pipeline, item: Item): Promise<string | undefined> {
  const { project, clone } = pipeline;
  const edits = item.head && (await editsOf(project.root, item));
  if (!edits || edits.tip === item.joined || edits.tip === item.head) return undefined;
  const { tip, given } = edits;
  await gatherCommits(pipeline, item);
  if (!(await hasCommits(clone, item.id, [tip])))
    await git(clone.path, cloneArgs(...FETCH, project.root, tip));
  if (await takesBack(clone, item, tip)) return tip;
  const known = ["--not", item.head, ...given, ...(item.joined ? [item.joined] : [])];
  return (await git(clone.path, cloneArgs("rev-list", "-1", "--ignore-missing", tip, ...known)))
    ? tip
    : undefined;
}

/** As an amend or a reset does. */
async function takesBack({ path }: Clone, { joined }: Item, tip: string): Promise<boolean> {
  return joined !== null && !(await isAncestor(path, joined, tip));
}

/** Undefined where the owner's tip has all of the work already. */
async function mergeWith(clone: Clone, item: Item, tip: string): Promise<Merge | undefined> {
  const { base, head, joined } = item;
  if (await isAncestor(clone.path, head, tip)) return undefined;
  if (!joined || !(await takesBack(clone, item, tip)))
    return { ...(await mergeTrees(clone, head, tip)), parents: [head, tip] };
  // What they took back must leave the history too, since it may be a secret.
  const merge = await mergeOnto(clone, { base: joined, head }, tip);
  return { ...merge, parents: (await isAncestor(clone.path, base, tip)) ? [tip] : [tip, base] };
}

export async function joinEdits(pipeline: Pipeline, item: Item): Promise<TaskResult> {
  const { clone } = pipeline;
  const found = await unjoinedTip(pipeline, item);
  const merge = found ? await mergeWith(clone, item, found) : undefined;
  const tip = found ?? item.joined ?? item.head;
  const head = merge
    ? await commitTree(clone, merge.tree, merge.parents, commitMessage(item, "the owner's commits"))
    : (found ?? item.head);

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
  if (!(await editsOf(root, item))) return [];
  const { skip, warn } = findingsOf("checkout");
  const isLate = await unjoinedTip(pipeline, item).catch(() => true);
  if (isLate || (item.joined && !hasLanded))
    return [warn(`Commits of yours to ${item.id} have not landed.`, `They stay on your branch ${branch}.`)];
  const path = await checkoutOf(root, branch);
  return path
    ? [skip(`Your checkout of it stays until you run: git worktree remove ${shellWord(path)}`)]
    : [];
}
