// The owner's checkout of an item: a linked worktree of their repository, on a branch that we never delete.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { editsBranchOf } from "../../core/branches.ts";
import { problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import type { Item } from "../../pipeline/item.ts";
import { type Clone, FETCH } from "../../system/clone/clone.ts";
import { disk } from "../../system/file-view.ts";
import { askGit, checkoutOf, git, NO_HOOKS, tipOf, tryGit } from "../../system/git.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import type { Project } from "../project.ts";

/**
 * What we note in git's settings for that branch, which go when it goes. `item` is when the item was made, since its
 * id comes again in a copy of the repository. `given` are the commits of ours that it was handed.
 */
type Note = "item" | "given" | "home" | "path";

const nameOf = (note: Note) => `routelock-${note}`;
const keyOf = (branch: string, note: Note) => `branch.${branch}.${nameOf(note)}`;
const noted = (root: string, branch: string, note: Note) =>
  askGit(root, ["config", "--get-all", keyOf(branch, note)]);

/** Undefined unless this very item was checked out. */
export async function editsOf(
  root: string,
  item: Item,
): Promise<{ tip: string; given: string[] } | undefined> {
  // Each step asks, and in most repositories no item was ever checked out.
  if (disk.read(`${gitFolderAround(root)}/config`)?.includes(nameOf("item")) === false) return undefined;
  const branch = editsBranchOf(item.id);
  const tip = await tipOf(root, branch);
  if (!tip || (await noted(root, branch, "item")) !== item.createdAt) return undefined;
  return { tip, given: (await noted(root, branch, "given"))?.split("\n") ?? [] };
}

/** One that exists is brought up to date. Our clone must have the item's commits. */
export async function checkOutItem(
  { project: { root }, clone }: { readonly project: Project; readonly clone: Clone },
  item: Item,
  wanted: string | undefined,
): Promise<{ path: string; findings: Finding[] }> {
  const branch = editsBranchOf(item.id);
  const exists = (await tipOf(root, branch)) !== undefined;
  if (exists && !(await editsOf(root, item)))
    throw problem(
      "checkout",
      `The branch ${branch} is left from another item.`,
      `git branch -m ${branch} <another name>`,
    );
  await git(root, [...FETCH, clone.path, item.head]);

  const known = await checkoutOf(root, branch);
  const path = known ?? wanted ?? join(dirname(root), `${basename(root)}-${item.id}`);
  for (const [note, value] of Object.entries({ item: item.createdAt, home: root, path }))
    await git(root, ["config", keyOf(branch, note as Note), value]);
  await git(root, ["config", "--add", keyOf(branch, "given"), item.head]);
  if (!known) {
    // With --force, a folder that was deleted by hand is no obstacle. One that holds files still is.
    const where = exists ? [path, branch] : ["-b", branch, path, item.head];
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

/** Work in the checkout that will not join the item as it is. */
export async function strayWork(root: string, item: Item): Promise<Finding[]> {
  const branch = editsBranchOf(item.id);
  const edits = await editsOf(root, item);
  const path = edits && (await noted(root, branch, "path"));
  if (!path || !existsSync(join(path, ".git"))) return [];
  const { warn } = findingsOf("checkout", path);
  const [elsewhere, changed] = await Promise.all([
    askGit(path, ["rev-list", "-1", `${edits.tip}..HEAD`]),
    askGit(path, ["--no-optional-locks", "status", "--porcelain"]),
  ]);
  return [
    ...(elsewhere
      ? [warn("It has commits on another branch.", `Merge them into ${branch}, if they are to land.`)]
      : []),
    ...(changed ? [warn("It has uncommitted changes.", "Commit them, if they are to land.")] : []),
  ];
}

/** Within an item's checkout, the rules are still those of the checkout that it was made from. */
export async function homeOf(project: Project): Promise<Project> {
  const { root, gitFolder } = project;
  if (disk.entry(join(root, ".git"))?.is !== "file") return project;
  const branch = await askGit(root, ["symbolic-ref", "--quiet", "--short", "HEAD"]);
  const home = branch && (await noted(root, branch, "home"));
  return home ? { ...project, root: existsSync(home) ? home : dirname(gitFolder) } : project;
}
