import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CONFIG_FILE } from "../config/files.ts";
import { problem } from "../core/problem.ts";
import { tryGit } from "../system/git.ts";
import { type UserFolders, userFolders } from "../system/user-folders.ts";
import { findState } from "./state-folder.ts";

export interface Project {
  /** The top of the user's checkout. */
  readonly root: string;
  /** The repository's .git, which all of its worktrees share. */
  readonly gitFolder: string;
  /** Our folder for this repository, outside it. */
  readonly state: string;
  readonly folders: UserFolders;
}

export async function findProject(cwd: string, folders = userFolders()): Promise<Project> {
  const { code, stdout, stderr } = await tryGit(cwd, ["rev-parse", "--show-toplevel", "--git-common-dir"]);
  const [root, gitFolder] = stdout.toString().split("\n");
  if (code !== 0 || !root || !gitFolder) {
    throw problem(
      "repository",
      `${cwd} is not in a git checkout.`,
      "Go to your project's folder, or run `git init`.",
      stderr,
    );
  }
  const shared = realpathSync(resolve(cwd, gitFolder));
  return {
    root,
    gitFolder: shared,
    folders,
    state: await findState(join(folders.state, "projects"), shared),
  };
}

/**
 * For commands that also work outside a repository: the nearest folder with a config or a .git, else the nearest
 * with one of `signs`, else `cwd`.
 */
export function nearestRoot(cwd: string, signs: readonly string[] = []): string {
  const start = realpathSync(cwd);
  return nearestWith(start, [CONFIG_FILE, ".git"]) ?? nearestWith(start, signs) ?? start;
}

function nearestWith(start: string, names: readonly string[]): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (names.some((name) => existsSync(join(folder, name)))) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}
