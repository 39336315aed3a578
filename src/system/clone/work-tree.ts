import { copyFileSync, existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { removeTree, writeWhole } from "../files.ts";
import { askGit, git, nulSeparated, tryGit } from "../git.ts";
import { asset } from "../package.ts";
import { watchReads } from "../reads.ts";
import { readBytes, readText } from "../text-file.ts";
import { type Clone, cloneArgs } from "./clone.ts";

export interface WorkTree {
  readonly path: string;
  /** A folder beside it for whoever uses it, which is removed with it. */
  readonly scratch: string;
  /**
   * Stores what is in the folder now as a tree in our clone. Ignored files are left out, except below `always`.
   * It reads the files alone: nothing that an agent did to the work tree's own .git has any effect.
   */
  snapshot(always?: string): Promise<string>;
  /** What the commit lacks, ignored or not. A folder of such files is one entry, which ends in a slash. */
  untracked(how?: "with empty folders"): Promise<string[]>;
  /** Makes the files those of a tree, and removes all else that is not `kept`. Only files that differ are written. */
  reset(tree: string, isKept: (untracked: string) => boolean): Promise<void>;
  /** Answers with a way to ask whether anything may have read the history since. */
  watchHistory(): () => boolean;
}

/** Sets what every work tree ignores beside the project's .gitignore files: common caches, and `patterns`. */
export function ignoreAlso({ path }: Clone, patterns: Uint8Array = new Uint8Array()): void {
  const file = join(path, "info/exclude");
  const bytes = Buffer.concat([Buffer.from(asset("never-committed.gitignore")), patterns]);
  if (!known(readBytes(file, bytes.length))?.equals(bytes)) writeWhole(file, bytes);
}

/** No such folder is ever used twice, so a process left over from an earlier run has nothing to spoil. */
export function newHolder(parent: string): string {
  mkdirSync(parent, { recursive: true });
  return mkdtempSync(join(parent, "run-"));
}

/** Checks a commit out within an empty folder, and removes that afterwards. */
export async function inWorkTree<T>(
  clone: Clone,
  commit: string,
  folder: string,
  use: (tree: WorkTree) => Promise<T>,
): Promise<T> {
  const holder = realpathSync(folder);
  const path = join(holder, "tree");
  const env = { GIT_INDEX_FILE: join(holder, "index"), GIT_WORK_TREE: path };
  const ours = (...args: string[]) => git(clone.path, cloneArgs(...args), { env });

  let last: string | undefined;
  async function snapshot(always?: string): Promise<string> {
    // Reading the tree anew drops the cached file times, so an edit that keeps a file's size and time is still seen.
    await ours("read-tree", last ?? commit);
    const listed = nulSeparated(
      await ours("ls-files", "-z", "-t", "--stage", ...(last ? ["--others", "--exclude-standard"] : [])),
    );
    const namesWhere = (form: RegExp) => listed.flatMap((entry) => form.exec(entry)?.[1] ?? []);
    await dissolveRepositories(clone, path, namesWhere(/^\? (.*)\/$/s));
    // `add` would run `git status` in a submodule, and so the filters that an agent set there, outside any sandbox.
    const submodules = namesWhere(/^\w 160000 .*?\t(.*)/s);
    const others = submodules.map((folder) => `:(exclude,literal)${folder}`);
    await ours("add", "--all", "--", ".", ...others);
    if (submodules.length > 0) await ours("update-index", "--remove", "--", ...submodules);
    if (always && existsSync(join(path, always)))
      await ours("add", "--all", "--force", "--", `:(literal)${always}`, ...others);
    last = await ours("write-tree");
    return last;
  }

  // An index of its own, which keeps the files' times from one reset to the next.
  const timed = (...args: string[]) =>
    git(clone.path, cloneArgs(...args), { env: { ...env, GIT_INDEX_FILE: join(holder, "times") } });
  async function untracked(how?: "with empty folders"): Promise<string[]> {
    if (!existsSync(join(holder, "times")))
      await timed("read-tree", commit).then(() =>
        timed("update-index", "-q", "--ignore-submodules", "--refresh"),
      );
    return nulSeparated(
      await timed("ls-files", "-z", "--others", "--directory", ...(how ? [] : ["--no-empty-directory"])),
    );
  }
  async function reset(tree: string, isKept: (untracked: string) => boolean): Promise<void> {
    for (const name of await untracked()) if (!isKept(name)) await removeTree(join(path, name));
    await timed("read-tree", "--reset", "-u", "--no-recurse-submodules", tree);
  }

  // Git and every library for it begin there.
  const watchHistory = () => watchReads(join(path, ".git/HEAD"));

  try {
    await checkOut(clone, commit, path);
    return await use({ path, scratch: join(holder, "scratch"), snapshot, untracked, reset, watchHistory });
  } finally {
    // What cannot be removed now, such as a read-only cache, must not cost us the result.
    await removeTree(holder).catch(() => {});
  }
}

/** A repository of its own that borrows our clone's objects: git works in it as usual, and a push goes nowhere. */
async function checkOut(clone: Clone, commit: string, path: string): Promise<void> {
  const { name, email } = clone.author;
  const settings = [`user.name=${name}`, `user.email=${email}`, "remote.origin.pushurl=/dev/null"];
  const options = ["--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin"];
  await git(clone.path, [
    "clone",
    ...options,
    ...settings.flatMap((each) => ["--config", each]),
    "--",
    clone.path,
    path,
  ]);

  // Git ignores --shared when the source is shallow.
  writeFileSync(join(path, ".git/objects/info/alternates"), `${join(clone.path, "objects")}\n`);
  mkdirSync(join(path, ".git/info"), { recursive: true });
  for (const file of ["shallow", "info/exclude"].filter((each) => existsSync(join(clone.path, each)))) {
    copyFileSync(join(clone.path, file), join(path, ".git", file));
  }
  await git(path, [
    "-c",
    "core.hooksPath=/dev/null",
    "checkout",
    "--quiet",
    "--force",
    "-B",
    "routelock",
    commit,
  ]);
  if (existsSync(join(path, ".gitmodules")))
    await git(path, ["config", "remote.origin.url", await upstreamOf(clone)]);
}

/** What the project's relative submodule URLs are relative to, without any token in it. */
async function upstreamOf({ path }: Clone): Promise<string> {
  const source = await git(path, cloneArgs("config", "remote.origin.url"));
  const url = (await askGit(source, ["config", "remote.origin.url"])) ?? source;
  return url.replace(/^(https?:\/\/)[^/]*@/, "$1");
}

// A scaffolder often runs `git init` in the folder that it makes. Git would record a pointer and none of the files.
async function dissolveRepositories(clone: Clone, root: string, folders: readonly string[]): Promise<void> {
  const submodules = folders.length > 0 ? await submodulesIn(clone, root) : [];
  for (const folder of folders) {
    if (!submodules.includes(folder)) await removeTree(join(root, folder, ".git"));
  }
}

async function submodulesIn(clone: Clone, root: string): Promise<string[]> {
  const file = readText(join(root, ".gitmodules"));
  const args = cloneArgs("config", "-z", "--no-includes", "--file", "-", "--list");
  const { code, stdout, stderr } = await tryGit(clone.path, args, { stdin: known(file) ?? "" });
  if (file.is === "unreadable" || code !== 0)
    throw problem(
      "submodules",
      "The work tree's .gitmodules cannot be read, so a new repository in it cannot be told from a submodule.",
      "Mend .gitmodules and try again.",
      file.is === "unreadable" ? file.why : stderr,
    );
  return nulSeparated(stdout.toString()).flatMap(
    (entry) => /^submodule\..*\.path\n(.*)/s.exec(entry)?.[1] ?? [],
  );
}
