import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { known } from "../../core/fact.ts";
import { problem } from "../../core/problem.ts";
import { isWithin } from "../../core/within.ts";
import { isFolder } from "../../system/file-view.ts";
import { nulSeparated } from "../../system/git.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import { realPath } from "../../system/real-path.ts";
import { readGsdConfig, takesAllBelow } from "./gsd-config.ts";
import { PLANNING } from "./notes.ts";
import { readOnlyGit, repositoryAt, type TrackedFolder } from "./repository.ts";

/** A `.planning/` below one of these is somebody's material, and no project that is worked on. */
const NO_PACKAGE =
  /(^|\/)(\.[^/]+|node_modules|vendor|third.party|(__)?(tests?|fixtures?)(__)?|testdata|examples?|samples?|templates?)(\/|$)/i;

export interface GsdProject {
  /** It holds `.planning/`. */
  readonly folder: string;
  /** Where its code is worked on. That is `folder`, but for a linked worktree that uses the main one's plans. */
  readonly place: string;
}

/** Paths are absolute, with links resolved. */
export interface Project {
  /** The checkout's root, or the workspace around it. Findings give paths from here. */
  readonly root: string;
  /** The checkout that the gate was asked in. A workspace's own folder may be in none. */
  readonly here: TrackedFolder | undefined;
  /** One, or every package when the gate is asked above them. Empty without GSD. */
  readonly judged: readonly GsdProject[];
  /** The places of a monorepo's GSD projects, judged or not. */
  readonly packages: readonly string[];
}

const hasPlanning = (folder: string) => isFolder(join(folder, PLANNING));

/** Finds `.planning/` as GSD does, and also looks below. Throws a Problem where there is neither it nor a checkout. */
export async function locateProject(cwd: string): Promise<Project> {
  const found = await repositoryAt(cwd);
  const start = realPath(cwd);
  if (found.is !== "present") {
    const folder = existsSync(cwd) && !gitFolderAround(start) && planningAround(start, undefined);
    if (!folder) throw noCheckout(cwd, found.is === "unreadable" ? found.why : undefined);
    return { root: folder, here: undefined, judged: [{ folder, place: folder }], packages: [] };
  }

  const here = { ...found.value, prefix: "" };
  const main = mainWorktreeOf(here);
  const project =
    (await projectIn(here.root, start, here)) ??
    (main ? await projectIn(main, join(main, relative(here.root, start)), here) : undefined);
  return project ?? { root: here.root, here, judged: [], packages: [] };
}

export function noCheckout(cwd: string, why?: string): Error {
  return problem(
    "repository",
    `${cwd} ${existsSync(cwd) ? "is not in a git checkout" : "does not exist"}.`,
    "Go to your project's folder, or name it with --project.",
    why,
  );
}

/** The nearest folder with `.planning/`, from `start` up to `top`. */
export function nearestPlanning(start: string, top: string): string | undefined {
  return foldersUp(start).find((folder) => isWithin(top, folder) && hasPlanning(folder));
}

/** `top` is the root of `here`, or of its main worktree. */
async function projectIn(top: string, start: string, here: TrackedFolder): Promise<Project | undefined> {
  const around = planningAround(start, top);
  if (around && !isWithin(top, around))
    return { root: around, here, judged: [{ folder: around, place: around }], packages: [] };

  const below = around === top ? [] : await packagesIn(top);
  const folders = around ? [around] : below.filter((folder) => isWithin(start, folder));
  if (folders.length === 0) return undefined;
  const placeOf = (folder: string) => join(here.root, relative(top, folder));
  return {
    root: here.root,
    here,
    judged: folders.map((folder) => ({ folder, place: placeOf(folder) })),
    packages: [...new Set([...folders, ...below])].filter((folder) => folder !== top).map(placeOf),
  };
}

/** `top` is the root of the checkout that `start` is in. Only a workspace that claims it is found beyond that. */
function planningAround(start: string, top: string | undefined): string | undefined {
  if (hasPlanning(start)) return start;
  const home = realPath(homedir());
  const above = foldersUp(start).filter((folder) => !isWithin(folder, home) && hasPlanning(folder));
  if (!top) return above[0];
  return above.find((folder) => !isWithin(top, folder) && claims(folder, top)) ?? nearestPlanning(start, top);
}

function claims(workspace: string, checkout: string): boolean {
  const config = readGsdConfig(workspace);
  const { subRepositories = [] } = known(config) ?? {};
  if ([...subRepositories, join(workspace, PLANNING)].some((path) => isWithin(path, checkout))) return true;
  // A config that cannot be read may well claim it, and the gate then says so.
  const takesAll = config.is === "unreadable" || takesAllBelow(workspace, config);
  return takesAll && dirname(checkout) === workspace;
}

/** By the folders that git knows, so that `.planning/` itself may be ignored and build output is never walked. */
async function packagesIn(root: string): Promise<string[]> {
  const files = await readOnlyGit(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  const folders = new Set<string>();
  for (const file of nulSeparated(files)) {
    for (let folder = dirname(file); folder !== "." && !folders.has(folder); folder = dirname(folder))
      folders.add(folder);
  }
  return [...folders]
    .filter((folder) => !NO_PACKAGE.test(folder))
    .map((folder) => join(root, folder))
    .filter(hasPlanning)
    .sort();
}

function mainWorktreeOf({ root, gitFolder }: TrackedFolder): string | undefined {
  const shared = gitFolderAround(root);
  return shared && shared !== realPath(gitFolder) && basename(shared) === ".git"
    ? dirname(shared)
    : undefined;
}

function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}
