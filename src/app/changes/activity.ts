// Who has touched which files, and when, as git tells it.
import { CONFIG_FILE } from "../../config/files.ts";
import { folded } from "../../core/text.ts";
import { askGit, git, nulSeparated } from "../../system/git.ts";

export interface Commit {
  readonly id: string;
  readonly author: string;
  /** In milliseconds. */
  readonly at: number;
  readonly paths: readonly string[];
}

export interface Branch {
  /** Undefined on a trunk, or with no branch checked out. */
  readonly name: string | undefined;
  /** What its own commits are told from. Empty on a trunk, which has none of its own. */
  readonly bases: readonly string[];
}

export const DORMANT_DAYS = 14;

const TRUNKS = ["main", "master", "develop", "trunk"];

/** With a `base`, the branch is all that is new since that commit. */
export async function readBranch(root: string, base?: string): Promise<Branch> {
  const format = "--format=%(HEAD)%(refname:lstrip=2) %(symref:lstrip=3)";
  const listing = await git(root, ["for-each-ref", format, "refs/heads", "refs/remotes/origin"]);
  const refs = listing.split("\n").map((line) => {
    const [name = "", target = ""] = line.slice(1).split(" ");
    return { name, target, isCurrent: line.startsWith("*") };
  });
  const trunks = [...TRUNKS, ...refs.flatMap(({ name, target }) => (name === "origin/HEAD" ? target : []))];
  const current = refs.find(({ isCurrent }) => isCurrent)?.name;
  const isTrunk = current !== undefined && trunks.includes(current);
  const bases = refs.map(({ name }) => name).filter((name) => trunks.includes(name.replace(/^origin\//, "")));
  // A pull request is checked out with no branch.
  const name = current ?? (base ? process.env.GITHUB_HEAD_REF : undefined);
  return { name: isTrunk ? undefined : name, bases: base ? [base] : isTrunk ? [] : bases };
}

/** Newest first, and with only those of their paths that lie in `folders`, if any are given. */
export async function commitsOf(
  root: string,
  range: readonly string[],
  folders: readonly string[] = [],
): Promise<Commit[]> {
  const listing = ["-z", "--name-only", "--no-renames", "--no-show-signature", "--no-follow", "--root"];
  const args = [
    "--literal-pathspecs",
    "log",
    "--format=%x01%H %ct %ae",
    ...listing,
    ...range,
    "--",
    ...folders,
  ];
  const entries = ((await askGit(root, args)) ?? "").split("\x01").slice(1);
  return entries.map((entry) => {
    const [header = "", ...paths] = nulSeparated(entry);
    const [id = "", seconds, author = ""] = header.split(" ");
    return {
      id,
      author: folded(author),
      at: Number(seconds) * 1000,
      paths: paths.map((path) => path.replace(/^\n/, "")),
    };
  });
}

export async function commitsOnBranch(
  root: string,
  { bases }: Branch,
  folders?: readonly string[],
): Promise<Commit[]> {
  return bases.length > 0 ? commitsOf(root, ["HEAD", "--not", ...bases], folders) : [];
}

/** The commits to `folders` that are too recent to be dormant, from the one that brought routelock.json on. */
export async function recentCommits(root: string, folders: readonly string[]): Promise<Commit[]> {
  const since = `--since=${DORMANT_DAYS}.days`;
  const [isAdopted, added] = await Promise.all([
    askGit(root, ["cat-file", "-e", `HEAD:${CONFIG_FILE}`]),
    commitsOf(root, [since, "--diff-filter=A", "HEAD"], [CONFIG_FILE]),
  ]);
  if (isAdopted === undefined) return [];
  const adoption = added.at(-1);
  return commitsOf(root, [since, "HEAD", ...(adoption ? ["--not", `${adoption.id}^@`] : [])], folders);
}

/** The files in `folders` that differ from the last commit. Ignored ones count, since some keep their specs out of git. */
export async function uncommitted(root: string, folders: readonly string[]): Promise<string[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored"];
  const lines = nulSeparated(
    await git(root, ["--no-optional-locks", "--literal-pathspecs", ...args, "--", ...folders]),
  );
  return lines.filter((line) => !/^!!.*(\/\.[^/]*|~)$/.test(line)).map((line) => line.slice(3));
}
