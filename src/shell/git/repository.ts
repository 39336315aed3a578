import { posix } from "node:path";
import { put, UNKNOWN_FILE } from "../files/overlay.ts";
import { folderContaining, isFolder, lookUp, resolve } from "../files/paths.ts";
import { readSettings } from "../files/settings.ts";
import type { Shell } from "../state.ts";

export const rootOf = (shell: Shell): string | undefined => folderContaining(shell, ".git");

export function isBranch(shell: Shell, name: string): boolean {
  const store = storeOf(shell);
  if (!store || !isBranchName(name)) return false;
  const isLoose = lookUp(shell, `${store}/refs/heads/${name}`)?.is === "file";
  return isLoose || readSettings(shell, `${store}/packed-refs`).includes(` refs/heads/${name}\n`);
}

/** Lets the later commands of the line see a new branch. */
export function addBranch(shell: Shell, name: string): void {
  const store = storeOf(shell);
  if (store && isBranchName(name)) put(shell, resolve(shell, `${store}/refs/heads/${name}`), UNKNOWN_FILE);
}

const isBranchName = (name: string) => name.split("/").every((part) => /^[^.]/.test(part));

/** In a linked work tree `.git` is a file, which leads into the folder that all work trees share. */
function storeOf(shell: Shell): string | undefined {
  const root = rootOf(shell);
  if (!root) return undefined;
  if (isFolder(shell, `${root}/.git`)) return `${root}/.git`;
  const pointer = readSettings(shell, `${root}/.git`).trim();
  return posix.resolve(root, pointer.replace(/^gitdir: |\/worktrees\/[^/]+$/g, ""));
}
