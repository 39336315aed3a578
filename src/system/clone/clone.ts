import { existsSync } from "node:fs";
import { join } from "node:path";
import { branchOf } from "../../core/branches.ts";
import { ensureFolder, writeWhole } from "../files.ts";
import { askGit, git, tryGit } from "../git.ts";

export interface Identity {
  readonly name: string;
  readonly email: string;
}

/** Routelock's own bare repository. Every commit is made here with plumbing, so no hook or user setting has a say. */
export interface Clone {
  readonly path: string;
  readonly author: Identity;
  /** Git's settings for signing its commits, each as `key=value`. Without them none is signed. */
  readonly signing?: readonly string[] | undefined;
}

/** From a remote `source` nothing is copied here, since that takes a token. */
export async function ensureClone(
  { path }: Clone,
  source: string,
  as: "copy" | "empty" = "copy",
): Promise<void> {
  await ensureFolder(path, async (draft) => {
    const options = ["--quiet", "--bare", "--template="];
    if (as === "empty") {
      await git(draft, ["init", ...options]);
      await git(draft, cloneArgs("config", "remote.origin.url", source));
      return;
    }
    // Copying the files would race with a `git gc` there. But a partial clone cannot send what it lacks.
    const isPartial = await askGit(source, ["config", "--get-regexp", "\\.(promisor|partialclone)$"]);
    const how = [isPartial ? "--dissociate" : "--no-local", "--config", "core.hooksPath=hooks"];
    await git(draft, ["clone", ...options, ...how, "--", source, "."]);
  });
}

const REFUSAL = `#!/bin/sh
echo "A commit that is pushed here would be lost. To add yours to an item: routelock item checkout <id>" >&2
exit 1
`;

export function refusePushes({ path }: Clone): void {
  const hook = join(path, "hooks/pre-receive");
  if (!existsSync(hook)) writeWhole(hook, REFUSAL, 0o755);
}

const SETTINGS = [
  ...["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.safecrlf=false"],
  // The store names commits, so they must survive a power cut as it does.
  ...["core.fsync=committed", "core.fsyncMethod=batch"],
  // A server works on several items in one clone at once.
  ...["core.filesRefLockTimeout=10000", "core.packedRefsTimeout=10000"],
];

// Protocol 2 serves a commit by its id, so a branch that moves meanwhile changes nothing.
export const FETCH = [
  "-c",
  "protocol.version=2",
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--no-auto-gc",
];

/** Names the repository outright, which also satisfies `safe.bareRepository=explicit`. */
export function cloneArgs(...args: string[]): string[] {
  return ["--git-dir=.", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args];
}

/**
 * Puts a commit on the item's branch, for people to fetch. The store, not the branch, says which commit counts,
 * so each one also gets a ref of its own that keeps it from being collected as garbage.
 */
export async function keep({ path }: Clone, item: string, commit: string): Promise<string> {
  const refs = [`refs/heads/${branchOf(item)}`, keptRef(item, commit)];
  await git(path, cloneArgs("update-ref", "--stdin"), {
    stdin: refs.map((ref) => `update ${ref} ${commit}\n`).join(""),
  });
  return commit;
}

const keptRef = (item: string, commit: string) => `refs/kept/${item}/${commit}`;
const baseRef = (commit: string) => `refs/bases/${commit}`;

/** A ref is a file until git packs it, so a yes seldom needs git. */
const isLoose = ({ path }: Clone, ref: string) => existsSync(join(path, ref));

async function hasRef(clone: Clone, ref: string): Promise<boolean> {
  if (isLoose(clone, ref)) return true;
  return (await askGit(clone.path, cloneArgs("rev-parse", "--verify", "--quiet", ref))) !== undefined;
}

export const isKept = (clone: Clone, item: string, commit: string) => hasRef(clone, keptRef(item, commit));

const withoutLooseRef = (clone: Clone, item: string, commits: readonly string[]) =>
  commits.filter((each) => !isLoose(clone, keptRef(item, each)) && !isLoose(clone, baseRef(each)));

/** The commits need not be kept for the item, though most of those that are asked about will be. */
export async function hasCommits(clone: Clone, item: string, commits: readonly string[]): Promise<boolean> {
  const others = withoutLooseRef(clone, item, commits);
  if (others.length === 0) return true;
  return (
    (await askGit(clone.path, cloneArgs("rev-list", "--quiet", "--no-walk", ...others, "--"))) !== undefined
  );
}

/**
 * As `hasCommits`, for whoever will pack the item: some ref must lead to each. A process that was killed as it unpacked
 * a bundle leaves commits without their refs, and the next bundle from here would not name them as ours.
 */
export async function holdsCommits(clone: Clone, item: string, commits: readonly string[]): Promise<boolean> {
  const others = withoutLooseRef(clone, item, commits);
  const unreached = cloneArgs("rev-list", "--max-count=1", ...others, "--not", "--all", "--");
  return others.length === 0 || (await askGit(clone.path, unreached)) === "";
}

/** Makes sure that the clone has a tip of the base for good. `fetch` brings the commit if it does not. */
export async function keepBase(clone: Clone, tip: string, fetch: () => Promise<unknown>): Promise<string> {
  if (await hasRef(clone, baseRef(tip))) return tip;
  await fetch();
  await git(clone.path, cloneArgs("update-ref", baseRef(tip), tip));
  return tip;
}

/** The items of which the clone holds anything. */
export async function keptItems({ path }: Clone): Promise<string[]> {
  if (!existsSync(path)) return [];
  const refs = await git(path, cloneArgs("for-each-ref", "--format=%(refname:lstrip=2)", "refs/kept/"));
  return [...new Set(refs.split("\n").flatMap((ref) => ref.split("/")[0] || []))];
}

/** Lets go of all that was kept for an item. */
export async function forget({ path }: Clone, item: string): Promise<void> {
  if (!existsSync(path)) return;
  const deletions = await git(
    path,
    cloneArgs(
      "for-each-ref",
      "--format=delete %(refname)",
      `refs/heads/${branchOf(item)}`,
      `refs/kept/${item}/`,
    ),
  );
  await git(path, cloneArgs("update-ref", "--stdin"), { stdin: deletions && `${deletions}\n` });
  await tryGit(path, cloneArgs("gc", "--auto", "--quiet"));
}
