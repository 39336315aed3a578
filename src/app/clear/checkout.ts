import { existsSync } from "node:fs";
import { join } from "node:path";
import { newest } from "../../clear/dated.ts";
import type { CheckoutKind, CheckoutStatus, Sync } from "../../clear/facts.ts";
import { known } from "../../core/fact.ts";
import { nulSeparated } from "../../system/git.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import { literal, readOnlyGit, repositoryAt, type TrackedFolder } from "./repository.ts";
import { lastCommit, mtimeOf } from "./times.ts";

const OPERATIONS = {
  MERGE_HEAD: "merge",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
};

export async function readCheckoutStatus(repository: TrackedFolder): Promise<CheckoutStatus> {
  const { root, prefix } = repository;
  const { header, ...status } = await readChanges(repository, "all");
  const [sync, stashedAt] = await Promise.all([
    syncOf(root, header, pathspecOf(prefix)),
    header("stash") && !prefix
      ? readOnlyGit(root, "log", "-1", "--format=%ct", "refs/stash", "--").then(Number)
      : undefined,
  ]);
  return { ...status, sync, stashedAt };
}

/** For a submodule, or a further worktree of the checkout at `origin`. */
export async function readSideStatus(
  repository: TrackedFolder,
  kind: CheckoutKind,
  origin: string,
): Promise<CheckoutStatus> {
  // Whether a submodule's untracked files count is a setting of the repository around it, whose status applies it.
  const [{ changes, ignored, operation }, ahead] = await Promise.all([
    readChanges(repository, kind === "submodule" ? "no" : "all"),
    kind === "other work" ? 0 : commitsOnlyIn(repository, kind, origin),
  ]);
  return { changes, ignored, operation, stashedAt: undefined, sync: { is: "side", ahead } };
}

async function commitsOnlyIn(
  { root, gitFolder }: TrackedFolder,
  kind: CheckoutKind,
  origin: string,
): Promise<number> {
  // A submodule is often pinned to a tag, and a shallow one is fetched by its commit and has no branch to compare with.
  if (kind === "submodule" && existsSync(join(gitFolder, "shallow"))) return 0;
  const kept =
    kind === "submodule"
      ? "--tags"
      : await readOnlyGit(origin, "rev-list", "-1", "--ignore-missing", "HEAD", "--");
  const range = ["--ignore-missing", "HEAD", "--not", "--remotes", ...(kept ? [kept] : [])];
  return Number(await readOnlyGit(root, "rev-list", "--count", ...range, "--"));
}

const pathspecOf = (prefix: string) => (prefix ? ["--", literal(prefix)] : []);

async function readChanges({ root, gitFolder, prefix }: TrackedFolder, untracked: "all" | "no") {
  const options = ["--porcelain=v2", "--branch", "--ahead-behind", "--show-stash", "-z", "--no-renames"];
  const listing =
    untracked === "all" ? ["--untracked-files=all", "--ignored=matching"] : ["--untracked-files=no"];
  const entries = nulSeparated(
    await readOnlyGit(root, "status", ...options, ...listing, ...pathspecOf(prefix)),
  );
  const header = (key: string) =>
    entries.find((entry) => entry.startsWith(`# ${key} `))?.slice(`# ${key} `.length);

  // The number of fields before the path depends on the kind of entry.
  const paths = entries.flatMap(
    (entry) => /^(?:\? |1(?: \S+){7} |u(?: \S+){9} )(.*)/s.exec(entry)?.[1] ?? [],
  );
  const changes = await Promise.all(
    paths.map(async (path) => ({ path, at: await changedAt(join(root, path)) })),
  );
  const operation = Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitFolder, file)))?.[1];
  const ignored = entries.filter((entry) => entry.startsWith("! ")).map((entry) => entry.slice(2));
  return { changes, ignored, operation, header };
}

async function syncOf(
  root: string,
  header: (key: string) => string | undefined,
  within: readonly string[],
): Promise<Sync> {
  const count = async (...range: string[]) =>
    Number(await readOnlyGit(root, "rev-list", "--count", ...range, ...within));
  const [head = "", upstream, distance] = ["branch.head", "branch.upstream", "branch.ab"].map(header);
  if (header("branch.oid") === "(initial)") return { is: "no commits" };

  const remotes = await remotesOf(root, distance && upstream);
  const remote = remotes.includes("origin") ? "origin" : remotes[0];
  if (!remote) return { is: "no remote" };
  if (head === "(detached)")
    return { is: "detached", remote, ahead: await count("HEAD", "--not", "--remotes") };
  // An upstream that is gone has no distance, and one that is a local branch proves no push.
  if (!upstream || !distance || !remotes.some((name) => upstream.startsWith(`${name}/`))) {
    return { is: "no upstream", branch: head, remote };
  }
  const [ahead = 0, behind = 0] = distance.split(" ").map((signed) => Math.abs(Number(signed)));
  return {
    is: "tracking",
    upstream,
    behind,
    ahead: ahead > 0 && within.length > 0 ? await count("@{upstream}..HEAD") : ahead,
  };
}

/** Where the disk plainly shows the upstream to be a remote's branch, only that remote matters, which saves starting git. */
async function remotesOf(root: string, upstream: string | undefined): Promise<string[]> {
  if (upstream && existsSync(`${gitFolderAround(root)}/refs/remotes/${upstream}`))
    return upstream.split("/", 1);
  return (await readOnlyGit(root, "remote")).split("\n").filter(Boolean);
}

/** A submodule has changed when something in it last did. */
async function changedAt(path: string): Promise<number> {
  const inner = existsSync(`${path}/.git`) && known(await repositoryAt(path));
  if (!inner) return mtimeOf(path);
  const [{ changes }, commit] = await Promise.all([readChanges(inner, "all"), lastCommit(inner, [])]);
  return newest([...changes, ...(commit ? [commit] : [])])?.at ?? mtimeOf(path);
}
