// Turns the user's checkout, committed or not, into two commits in a repository of our own. Theirs is only read.
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Declaration, declarationIn } from "../../core/declaration.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { commitTree } from "../../system/clone/write.ts";
import { git } from "../../system/git.ts";
import { packagePath } from "../../system/package.ts";
import type { Project } from "../project.ts";

/** A commit's trailer, such as "Proof: refactor". It must be on every commit, since it speaks for the whole patch. */
export async function declaredInCommits(root: string, base: string): Promise<Declaration | undefined> {
  const log = await git(root, [
    "log",
    "--no-merges",
    "--format=%x01%(trailers:key=Proof,valueonly,unfold)",
    `${base}..HEAD`,
  ]);
  const declared = log.split("\x01").slice(1).map(declarationIn);
  return (
    declared.find((each) => each?.is === "untestable") ?? (declared.every(Boolean) ? declared[0] : undefined)
  );
}

/** Makes the repository in `folder`. It borrows the user's objects, and its head holds their files as they are now. */
export async function copyOfCheckout(
  { root, gitFolder }: Project,
  folder: string,
): Promise<{ clone: Clone; head: string; objects: string }> {
  const clone = {
    path: join(folder, "clone.git"),
    author: { name: "Routelock", email: "bot@routelock.invalid" },
  };
  const [format, index] = (
    await git(root, ["rev-parse", "--show-object-format", "--git-path", "index"])
  ).split("\n");
  await git(folder, ["init", "--quiet", "--bare", "--template=", `--object-format=${format}`, clone.path]);
  const objects = join(gitFolder, "objects");
  mkdirSync(join(clone.path, "info"), { recursive: true });
  writeFileSync(join(clone.path, "objects/info/alternates"), `${objects}\n`);
  copyFileSync(packagePath("assets/never-committed.gitignore"), join(clone.path, "info/exclude"));
  for (const [from, to] of [
    [join(gitFolder, "shallow"), join(clone.path, "shallow")],
    [resolve(root, index ?? ""), join(folder, "index")],
  ] as const)
    if (existsSync(from)) cpSync(from, to, { preserveTimestamps: true });

  const env = { GIT_INDEX_FILE: join(folder, "index"), GIT_OBJECT_DIRECTORY: join(clone.path, "objects") };
  const inTheirs = (...args: string[]) =>
    git(root, ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false", ...args], { env });
  const litter = await inTheirs("ls-files", "-z", "--others", "--exclude-standard", "--directory");
  const leftOut = litter
    .split("\0")
    .filter((path) => /(^|\/)(node_modules|\.venv|__pycache__|\.pytest_cache)\/$/.test(path));
  await inTheirs("add", "--all", "--", ".", ...leftOut.map((path) => `:(exclude,literal)${path}`));
  const parent = await git(root, ["rev-parse", "HEAD"]);
  return {
    clone,
    objects,
    head: await commitTree(clone, await inTheirs("write-tree"), [parent], "Uncommitted work"),
  };
}
