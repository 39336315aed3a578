import { existsSync } from "node:fs";
import { join } from "node:path";
import { newest } from "../../clear/dated.ts";
import type { CheckoutStatus, Sync } from "../../clear/facts.ts";
import { known } from "../../core/fact.ts";
import { nulSeparated } from "../../system/git.ts";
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
  const { root, gitFolder, prefix } = repository;
  const within = prefix ? ["--", literal(prefix)] : [];
  const options = [
    "--porcelain=v2",
    "--branch",
    "--ahead-behind",
    "-z",
    "--untracked-files=all",
    "--no-renames",
  ];
  const [status, remotes] = await Promise.all([
    readOnlyGit(root, "status", ...options, ...within),
    readOnlyGit(root, "remote"),
  ]);
  const entries = nulSeparated(status);
  const header = (key: string) =>
    entries.find((entry) => entry.startsWith(`# branch.${key} `))?.slice(`# branch.${key} `.length);

  // The number of fields before the path depends on the kind of entry.
  const paths = entries.flatMap(
    (entry) => /^(?:\? |1(?: \S+){7} |u(?: \S+){9} )(.*)/s.exec(entry)?.[1] ?? [],
  );
  const [changes, sync] = await Promise.all([
    Promise.all(paths.map(async (path) => ({ path, at: await changedAt(join(root, path)) }))),
    syncOf(root, header, remotes.split("\n").filter(Boolean), within),
  ]);
  const operation = Object.entries(OPERATIONS).find(([file]) => existsSync(join(gitFolder, file)))?.[1];
  return { changes, operation, sync };
}

async function syncOf(
  root: string,
  header: (key: string) => string | undefined,
  remotes: readonly string[],
  within: readonly string[],
): Promise<Sync> {
  const count = async (...range: string[]) =>
    Number(await readOnlyGit(root, "rev-list", "--count", ...range, ...within));
  const [head = "", upstream, distance] = ["head", "upstream", "ab"].map(header);
  if (header("oid") === "(initial)") return { is: "no commits" };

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

/** A submodule has changed when something in it last did. */
async function changedAt(path: string): Promise<number> {
  const inner = existsSync(`${path}/.git`) && known(await repositoryAt(path));
  if (!inner) return mtimeOf(path);
  const [{ changes }, commit] = await Promise.all([readCheckoutStatus(inner), lastCommit(inner, [])]);
  return newest([...changes, ...(commit ? [commit] : [])])?.at ?? mtimeOf(path);
}
