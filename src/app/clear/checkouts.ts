// Every checkout in which an agent may have left a project's work.

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { CheckoutKind, CheckoutStatus, Unseen } from "../../clear/facts.ts";
import { known } from "../../core/fact.ts";
import { isWithin } from "../../core/within.ts";
import { disk, isFolder } from "../../system/file-view.ts";
import { askGit, nulSeparated } from "../../system/git.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import { realPath } from "../../system/real-path.ts";
import { readCheckoutStatus, readSideStatus } from "./checkout.ts";
import { GSD_CONFIG, readGsdConfig, takesAllBelow } from "./gsd-config.ts";
import { PLANNING } from "./notes.ts";
import type { Project } from "./project.ts";
import { readOnlyGit, repositoryAt, type TrackedFolder, trackedAt } from "./repository.ts";

// The branches on which GSD's executors work.
const AGENT_BRANCH = /^branch refs\/heads\/((worktree-)?agent-|worktree-wf_)/;

export interface FoundCheckout {
  readonly repository: TrackedFolder;
  readonly kind: CheckoutKind;
  /** The root of the checkout whose files these are: its own, but for a further worktree. */
  readonly origin: string;
  readonly status: Promise<CheckoutStatus>;
}

interface Found {
  readonly checkouts: readonly FoundCheckout[];
  readonly unseen: readonly Unseen[];
}

/** A repository that is the vault is left to the vault's checks. */
export async function findCheckouts(project: Project, vault: string | undefined): Promise<Found> {
  const { root, here, judged } = project;
  const parts = await Promise.all(judged.map(({ folder }) => partsOf(folder, project)));
  const isVault = (each: TrackedFolder) => each.root === vault && !each.prefix && each.root !== here?.root;
  // Of the worktrees of one repository, the one that the gate was asked in comes first, and is the project's own.
  const own = firstOfEach(
    [...(here ? [here] : []), ...parts.flatMap(({ repositories }) => repositories)],
    (repository) => gitFolderAround(repository.root),
  ).filter((repository) => !isVault(repository));

  const further = await Promise.all(
    own.map(async (repository) => [...(await worktreesOf(repository)), ...(await submodulesOf(repository))]),
  );
  const checkouts = firstOfEach(
    [
      ...own.map((repository) => ({ repository, kind: "own" as const, origin: repository.root })),
      ...further.flat(),
    ],
    ({ repository }) => repository.root,
  )
    .filter(({ repository }) => !isVault(repository))
    .map((each) => ({
      ...each,
      status:
        each.kind === "own"
          ? readCheckoutStatus(each.repository)
          : readSideStatus(each.repository, each.kind, each.origin),
    }));
  const unseen = parts
    .flatMap((part) => part.unseen)
    .map((each) => ({ ...each, path: relative(root, each.path) }));
  return { checkouts, unseen };
}

/** The innermost checkout around a path whose links are resolved. */
export function checkoutAround(checkouts: readonly FoundCheckout[], path: string): FoundCheckout | undefined {
  return checkouts
    .filter(({ repository }) => isWithin(repository.root, path))
    .sort((a, b) => b.repository.root.length - a.repository.root.length)[0];
}

function firstOfEach<T>(all: readonly T[], keyOf: (each: T) => string | undefined): T[] {
  const keys = all.map(keyOf);
  return all.filter((_, index) => keys.indexOf(keys[index]) === index);
}

/** The repositories of a GSD project: the one around it, one that holds its plans, and its sub-repositories. */
async function partsOf(folder: string, { root, here }: Project) {
  const config = readGsdConfig(folder);
  const { subRepositories = [] } = known(config) ?? {};
  const unseen: Unseen[] =
    config.is === "unreadable" ? [{ is: "config", path: join(folder, GSD_CONFIG), why: config.why }] : [];

  const planning = join(folder, PLANNING);
  const isApart = disk.entry(planning)?.is === "link" || existsSync(join(planning, ".git"));
  const around = [...(here && root !== here.root ? [root] : []), ...(isApart ? [planning] : [])];
  const repositories = (await Promise.all(around.map(trackedAt))).flatMap((each) => each ?? []);

  const takesAll = !here || takesAllBelow(folder, config);
  const below = (takesAll ? [...disk.list(folder).keys()] : [])
    .filter((name) => !name.startsWith(".") && existsSync(join(folder, name, ".git")))
    .map((name) => join(folder, name));
  // One that is listed and was never cloned here holds no work.
  const paths = [...new Set([...subRepositories, ...below])].filter((path) => disk.list(path).size > 0);
  const found = await Promise.all(paths.map(async (path) => ({ path, repository: await trackedAt(path) })));
  for (const { path, repository } of found) {
    if (repository) repositories.push(repository);
    else unseen.push({ is: "sub-repository", path });
  }
  return { repositories, unseen };
}

type Further = Omit<FoundCheckout, "status">;

async function worktreesOf({ root, prefix }: TrackedFolder): Promise<Further[]> {
  if (prefix || !isFolder(`${gitFolderAround(root)}/worktrees`)) return [];
  const list = await readOnlyGit(root, "worktree", "list", "--porcelain", "-z");
  const found = list.split("\0\0").map(async (record): Promise<Further[]> => {
    const [first = "", ...fields] = nulSeparated(record);
    const path = first.slice("worktree ".length);
    const repository = path && realPath(path) !== root && (await checkoutAt(path));
    if (!repository) return [];
    const isAgents = isWithin(root, repository.root) || fields.some((field) => AGENT_BRANCH.test(field));
    return [{ repository, kind: isAgents ? "agent's worktree" : "other work", origin: root }];
  });
  return (await Promise.all(found)).flat();
}

async function submodulesOf({ root, prefix }: TrackedFolder): Promise<Further[]> {
  if (prefix || !existsSync(join(root, ".gitmodules"))) return [];
  const list = await askGit(root, ["config", "--file", ".gitmodules", "-z", "--get-regexp", "\\.path$"]);
  const found = nulSeparated(list ?? "").map(async (entry): Promise<Further[]> => {
    const repository = await checkoutAt(join(root, entry.slice(entry.indexOf("\n") + 1)));
    if (!repository || repository.root === root || !isWithin(root, repository.root)) return [];
    return [{ repository, kind: "submodule", origin: repository.root }, ...(await submodulesOf(repository))];
  });
  return (await Promise.all(found)).flat();
}

/** Undefined for a worktree that was deleted, and for a submodule that was never checked out. */
async function checkoutAt(path: string): Promise<TrackedFolder | undefined> {
  return existsSync(join(path, ".git")) ? known(await repositoryAt(path)) : undefined;
}
