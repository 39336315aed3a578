// Turns the user's checkout, committed or not, into two commits in a repository of our own. Theirs is only read.
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Declaration, declarationIn } from "../../core/declaration.ts";
import { problem } from "../../core/problem.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { commitTree } from "../../system/clone/write.ts";
import { askGit, git } from "../../system/git.ts";
import { packagePath } from "../../system/package.ts";
import type { Project } from "../project.ts";

const commitOf = (root: string, name: string) =>
  askGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]);

/** Where the work parted from `asked`, or else from the branch that it is to land on. */
export async function baseOf(root: string, asked: string | undefined): Promise<string> {
  if (!(await commitOf(root, "HEAD")))
    throw problem("base", "This repository has no commit to compare with.", "Make a first commit.");
  const target = process.env.GITHUB_BASE_REF;
  const names =
    asked === undefined
      ? [
          ...(target ? [`origin/${target}`] : []),
          "origin/HEAD",
          "main",
          "master",
          "origin/main",
          "origin/master",
        ]
      : [asked];
  const tips = (await Promise.all(names.map((name) => commitOf(root, name)))).filter(
    (tip) => tip !== undefined,
  );
  // A job that fetched one commit would compare it with itself, and prove anything.
  const mayLackBase = async () => (await git(root, ["rev-parse", "--is-shallow-repository"])) === "true";
  if (asked === undefined && tips.length === 0 && !target && !(await mayLackBase()))
    return git(root, ["rev-parse", "HEAD"]);
  // With several, git answers with the latest place at which the work parted from any of them.
  const base = tips.length > 0 ? await askGit(root, ["merge-base", "HEAD", ...tips]) : undefined;
  if (base) return base;
  throw problem(
    "base",
    `${asked ?? "The main branch"} is not a commit that shares history with this checkout.`,
    "Name one with --base. In CI, fetch the whole history (fetch-depth: 0).",
  );
}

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
