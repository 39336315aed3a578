import { posix } from "node:path";
import type { Run, Write } from "../../core/effects.ts";
import type { Finding } from "../../core/verdict.ts";
import { type Discard, discardsIn } from "../../guard/discards.ts";
import { checkProtected } from "../../guard/protected.ts";
import type { Protection } from "../../shell/protection.ts";
import { askGit, ignoredOf, nulSeparated } from "../../system/git.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import { realPath } from "../../system/real-path.ts";
import type { Origin } from "./repositories.ts";
import { sortWrites } from "./writes.ts";

const FIX = "No commit has it as it is. Commit it first, or name only the paths that you mean.";

/** Denies a git command that would take an approval, the gates' settings or a hook entry with the uncommitted work. */
export async function checkDiscards(
  runs: readonly Run[],
  origin: Origin,
  { covers }: Protection,
): Promise<Finding[]> {
  const writes = discardsIn(runs).map(async (discard): Promise<Write[]> => {
    const cwd = realPath(discard.cwd);
    const repository = origin.repositoryAt(cwd);
    if (!repository?.rules.enabled || gitFolderAround(cwd) !== gitFolderAround(repository.root)) return [];
    const { root, rules } = repository;
    const pathspecs = discard.pathspecs.map((spec) =>
      spec.startsWith(":") ? spec : posix.resolve(cwd, spec),
    );
    const isGuarded = (path: string) => covers(`${root}/${path}`);
    const [untracked, reset] = await Promise.all([
      untrackedFiles(root, { ...discard, pathspecs }, isGuarded),
      resetFiles(root, { ...discard, pathspecs }, isGuarded),
    ]);
    return [...untracked, ...reset].flatMap(({ path, content }) => {
      const file = { path: `${root}/${path}`, by: discard.by };
      if (content === undefined) return { ...file, how: "delete" };
      // As on a switch of branches, our own files may go back to a version that git has.
      const write: Write = { ...file, how: "write", content };
      return checkProtected(write, path, rules) ? [] : write;
    });
  });
  const { findings } = sortWrites((await Promise.all(writes)).flat(), origin);
  return findings.map((finding) => ({ ...finding, fix: FIX }));
}

/** A file by its path from the root, and the text that it is left with, unless it is removed. */
interface Loss {
  readonly path: string;
  readonly content?: string | undefined;
}

async function untrackedFiles(
  root: string,
  { untracked, sparesFolders, spared = [], pathspecs }: Discard,
  isGuarded: (path: string) => boolean,
): Promise<Loss[]> {
  if (!untracked) return [];
  const options = [
    ...(untracked === "not ignored" ? ["--exclude-standard"] : []),
    ...(sparesFolders ? ["--directory"] : []),
    ...["node_modules", ...spared].map((pattern) => `--exclude=${pattern}`),
  ];
  const listing = await askGit(root, ["ls-files", "-z", "--others", ...options, "--", ...pathspecs]);
  const paths = nulSeparated(listing ?? "").filter((path) => !path.endsWith("/") && isGuarded(path));
  return [...(untracked === "ignored" ? await ignoredOf(root, paths) : paths)].map((path) => ({ path }));
}

async function resetFiles(
  root: string,
  { resetsTo, pathspecs }: Discard,
  isGuarded: (path: string) => boolean,
): Promise<Loss[]> {
  if (!resetsTo) return [];
  const commit = resetsTo === "HEAD" ? [resetsTo] : [];
  const diff = ["--no-optional-locks", "diff", "--name-only", "-z", "--no-renames", "--diff-filter=AM"];
  const listing = await askGit(root, [...diff, ...commit, "--", ...pathspecs]);
  return Promise.all(
    nulSeparated(listing ?? "")
      .filter(isGuarded)
      .map(async (path) => ({
        path,
        content: await askGit(root, ["cat-file", "blob", `${commit}:${path}`]),
      })),
  );
}
