import { inScratch } from "../files.ts";
import { git, gitFailure, isAncestor, nulSeparated, tryGit } from "../git.ts";
import { type Clone, cloneArgs } from "./clone.ts";
import { noteTree } from "./objects.ts";
import type { PathChange } from "./read.ts";

/** The tree of `commit` with the changes made to it. */
export function treeWith(
  clone: Clone,
  commit: string,
  changes: readonly Omit<PathChange, "was">[],
): Promise<string> {
  return inScratch(`${clone.path}/index-`, async (scratch) => {
    const env = { GIT_INDEX_FILE: `${scratch}/index` };
    await git(clone.path, cloneArgs("read-tree", commit), { env });
    const stdin = changes.map(({ mode, object, path }) => `${mode} ${object}\t${path}\0`).join("");
    await git(clone.path, cloneArgs("update-index", "-z", "--index-info"), { env, stdin });
    return git(clone.path, cloneArgs("write-tree"), { env });
  });
}

export async function commitTree(
  { path, author, signing }: Clone,
  tree: string,
  parents: readonly string[],
  message: string,
): Promise<string> {
  const env = {
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    GIT_COMMITTER_NAME: author.name,
    GIT_COMMITTER_EMAIL: author.email,
  };
  const args = cloneArgs(
    ...(signing ?? []).flatMap((setting) => ["-c", setting]),
    "commit-tree",
    signing ? "--gpg-sign" : "--no-gpg-sign",
    tree,
    ...parents.flatMap((parent) => ["-p", parent]),
  );
  const commit = await git(path, args, { env, stdin: `${message.replaceAll("\0", "")}\n` });
  noteTree({ path }, commit, tree);
  return commit;
}

/** Answers with the blob's id. */
export function storeText({ path }: Clone, stdin: string): Promise<string> {
  return git(path, cloneArgs("hash-object", "-w", "--stdin"), { stdin });
}

/** `files` are texts by their paths. */
export async function commitFiles(
  clone: Clone,
  parent: string,
  files: Readonly<Record<string, string>>,
  message: string,
): Promise<string> {
  const changes = await Promise.all(
    Object.entries(files).map(async ([path, text]) => ({
      path,
      mode: "100644",
      object: await storeText(clone, text),
    })),
  );
  return commitTree(clone, await treeWith(clone, parent, changes), [parent], message);
}

export interface Merge {
  /** With conflict markers in it, if there are conflicts. */
  readonly tree: string;
  readonly parents: readonly string[];
  readonly conflicts: readonly string[];
}

/** Brings the work between `base` and `head` onto another commit. */
export async function mergeOnto(
  clone: Clone,
  { base, head }: { base: string; head: string },
  onto: string,
): Promise<Merge> {
  const { path } = clone;
  // After an amend or a reset, a true merge would bring back the commits that the owner dropped. The same
  // change is then made on top of the new history, leaving ours behind.
  const follows = await isAncestor(path, base, onto);
  const theirs = follows ? onto : await commitTree(clone, `${onto}^{tree}`, [base], "Rewritten base");

  return { ...(await mergeTrees(clone, head, theirs)), parents: follows ? [onto, head] : [onto] };
}

export async function mergeTrees(
  { path }: Clone,
  head: string,
  theirs: string,
): Promise<Omit<Merge, "parents">> {
  const args = cloneArgs("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", head, theirs);
  const output = await tryGit(path, args);
  const [tree, ...conflicts] = nulSeparated(output.stdout.toString());
  if (!tree || (output.code !== 0 && output.code !== 1)) throw gitFailure(path, args, output);
  // Some conflicts, such as a split folder rename, belong to no single file.
  if (output.code === 1 && conflicts.length === 0) conflicts.push("a renamed folder");
  return { tree, conflicts };
}

/** The files of `onto` without what `commit` did to its first parent. */
export async function revertOnto(clone: Clone, commit: string, onto: string): Promise<Merge> {
  const inverse = await commitTree(clone, `${commit}^^{tree}`, [commit], "Revert");
  return mergeOnto(clone, { base: commit, head: inverse }, onto);
}
