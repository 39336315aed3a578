// Which folder holds a repository's items. A note in its .git names the folder, and a note there names the .git, so the
// items follow a repository that is moved, and stay away from a copy and from another that takes its place.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "../core/sha256.ts";
import { cloneArgs } from "../system/clone/clone.ts";
import { disk } from "../system/file-view.ts";
import { writeWhole } from "../system/files.ts";
import { askGit, git } from "../system/git.ts";

const nameNote = (gitFolder: string) => join(gitFolder, "routelock-state");
const ownerNote = (state: string) => join(state, "repository");
const noted = (path: string) => disk.read(path)?.replace(/\r?\n$/, "");

export const clonePath = ({ state }: { readonly state: string }): string => join(state, "clone.git");

/** A folder's name that people can recognise, and that two projects of one name do not share. */
export function stateName(name: string, path: string): string {
  return `${name.replace(/[^\w-]/g, "_").slice(0, 40)}-${sha256(path).slice(0, 12)}`;
}

/** It writes nothing. `projects` holds every repository's folder. */
export async function findState(projects: string, gitFolder: string): Promise<string> {
  const name = noted(nameNote(gitFolder));
  if (name && /^[\w-]+$/.test(name)) {
    const owner = noted(ownerNote(join(projects, name))) ?? gitFolder;
    const isCopy = owner !== gitFolder && noted(nameNote(owner)) === name;
    if (!isCopy) return join(projects, name);
  }
  const title = basename(basename(gitFolder) === ".git" ? dirname(gitFolder) : gitFolder);
  for (let count = 0; ; count += 1) {
    const state = join(projects, stateName(title, count ? `${gitFolder} ${count}` : gitFolder));
    if (!existsSync(ownerNote(state)) && (await mayBeOf(state, gitFolder))) return state;
  }
}

/** A folder without a note is known by its commits, if it has any. */
async function mayBeOf(state: string, gitFolder: string): Promise<boolean> {
  const clone = clonePath({ state });
  const list = cloneArgs("for-each-ref", "--format=%(objectname)", "refs/heads", "refs/bases");
  const tips = existsSync(clone) && (await askGit(clone, list));
  if (!tips) return true;
  const found = await git(gitFolder, ["--git-dir=.", "cat-file", "--batch-check"], { stdin: `${tips}\n` });
  return found.includes(" commit ");
}

/** For before an item is stored or worked on. */
export async function claimState(project: { root: string; gitFolder: string; state: string }): Promise<void> {
  const { root, gitFolder, state } = project;
  // In this order, so that a kill between the two leaves no folder that nobody can find.
  if (noted(nameNote(gitFolder)) !== basename(state)) writeWhole(nameNote(gitFolder), `${basename(state)}\n`);
  if (noted(ownerNote(state)) === gitFolder) return;
  const clone = clonePath(project);
  const source = existsSync(clone)
    ? await askGit(clone, cloneArgs("config", "remote.origin.url"))
    : undefined;
  if (source?.startsWith("/")) await git(clone, cloneArgs("config", "remote.origin.url", root));
  writeWhole(ownerNote(state), `${gitFolder}\n`);
}
