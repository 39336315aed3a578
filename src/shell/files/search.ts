import { posix } from "node:path";
import type { DiskEntry } from "../../core/file-view.ts";
import { isRunningLow, LIMITS, spend } from "../budget.ts";
import { cannotKnow, type Shell } from "../state.ts";
import { isKnown } from "../text.ts";
import { childOf, entriesOf, unchargedEntriesOf } from "./overlay.ts";
import { isFolder, resolve } from "./paths.ts";

/** Folders that are too large to walk, and that nobody means when they speak of a project's files. */
export const isNeverWalked = (name: string): boolean => name === "node_modules" || name === ".git";

interface Below {
  /** From the folder that was walked. */
  readonly relative: string;
  readonly is: DiskEntry["is"];
}

/** How many entries to list for a command that treats all files alike. Only a search can stand in for the rest. */
export const enoughAlike = ({ analysis }: Shell): number =>
  analysis.protection ? LIMITS.alike : LIMITS.entries;

/**
 * What lies below a folder, nearest first. Links are listed and not followed. After `listed` entries come only the
 * protected files, one file of each kind in each folder, and the folders that lead to them. Entries whose name
 * `isWanted` are sampled apart from the others.
 */
export function walk(
  shell: Shell,
  folder: string,
  listed: number = LIMITS.entries,
  isWanted: (name: string) => boolean = () => false,
): Below[] {
  const found = new Map<string, DiskEntry["is"]>();
  const queue = isNeverWalked(posix.basename(folder)) ? [] : [""];
  const [isNewKind, isNewWanted] = [kindsSeen(), kindsSeen()];
  let isSearching = false;
  const matters = (prefix: string, name: string, is: DiskEntry["is"]) =>
    (isWanted(name) && isNewWanted(prefix, name)) ||
    (is !== "folder" && (isProtected(shell, childOf(folder, prefix + name)) || isNewKind(prefix, name)));
  const take = (prefix: string, name: string, is: DiskEntry["is"]) => {
    isSearching ||= found.size >= (isRunningLow(shell.analysis) ? LIMITS.entries / 50 : listed);
    if (is === "folder" && !isNeverWalked(name)) queue.push(`${prefix}${name}/`);
    if (!isSearching || matters(prefix, name, is)) addWithFolders(found, prefix + name, is);
  };
  for (const [index, prefix] of queue.entries()) {
    if (isSearching && !maySearch(shell)) {
      giveUp(shell, folder, queue.slice(index));
      break;
    }
    const list = isSearching ? searchIn : entriesOf;
    for (const [name, is] of list(shell, posix.resolve(folder, prefix))) take(prefix, name, is);
  }
  if (isSearching) leftOut(shell, `${folder} holds too many files to look at them all`);
  return [...found].map(([relative, is]) => ({ relative, is }));
}

/** The files that a word names: itself, or those below it if it is a folder. */
export function filesAt(shell: Shell, word: string, listed = enoughAlike(shell)): string[] {
  if (!isFolder(shell, word)) return [word];
  return walk(shell, resolve(shell, word), listed)
    .filter(({ is }) => is === "file")
    .map(({ relative }) => `${word.replace(/\/$/, "")}/${relative}`);
}

/**
 * Shortens a long list of words that a command treats alike. After the first ones, a path that is there stays only if
 * it is protected, holds what is, or is the first of its kind.
 */
export function narrowed(
  shell: Shell,
  words: readonly string[],
  listed: number = LIMITS.alike,
): readonly string[] {
  if (words.length <= listed || !shell.analysis.protection) return words;
  const isNewKind = kindsSeen();
  const parents = new Map<string, { path: string; entries: Map<string, DiskEntry["is"]> }>();
  const verdicts = new Map<string, boolean>();
  const matters = (word: string) => {
    const { dir, base } = posix.parse(word);
    let parent = parents.get(dir);
    if (!parent) {
      const path = resolve(shell, dir || ".");
      parent = { path, entries: new Map(searchIn(shell, path)) };
      parents.set(dir, parent);
    }
    const [is, path] = [parent.entries.get(base), childOf(parent.path, base)];
    if (is === "folder") return holdsProtected(shell, path, verdicts) || isNewKind(dir, "/");
    return is !== "file" || isProtected(shell, path) || isNewKind(dir, base);
  };
  spend(shell.analysis, words.length / 100);
  const kept = words.filter((word, index) => index < listed || !isKnown(word) || matters(word));
  if (kept.length < words.length) leftOut(shell, "a list has too many paths to look at them all");
  return kept;
}

const isProtected = ({ analysis }: Shell, path: string) => analysis.protection?.covers(path) === true;

const maySearch = ({ analysis }: Shell) => analysis.protection && analysis.searched < LIMITS.searched;

function searchIn(shell: Shell, folder: string): [string, DiskEntry["is"]][] {
  const entries = unchargedEntriesOf(shell, folder);
  shell.analysis.searched += 10 + entries.length;
  return entries;
}

function holdsProtected(shell: Shell, folder: string, verdicts: Map<string, boolean>): boolean {
  if (isNeverWalked(posix.basename(folder))) return false;
  if (!maySearch(shell)) return true;
  const holds =
    verdicts.get(folder) ??
    searchIn(shell, folder).some(([name, is]) =>
      is === "folder"
        ? holdsProtected(shell, childOf(folder, name), verdicts)
        : isProtected(shell, childOf(folder, name)),
    );
  verdicts.set(folder, holds);
  return holds;
}

/** Whether a file is source goes by its folder and its ending. Once many are seen, only the top folder counts. */
function kindsSeen(): (folder: string, name: string) => boolean {
  const seen = new Set<string>();
  return (folder, name) => {
    const place = seen.size < LIMITS.alike / 2 ? folder : folder.split("/", 1)[0];
    const kind = `${place}\0${/\.[a-z]\w{0,9}$|^\/$/i.exec(name)?.[0] ?? ""}`;
    return seen.size < LIMITS.alike && !seen.has(kind) && Boolean(seen.add(kind));
  };
}

function addWithFolders(found: Map<string, DiskEntry["is"]>, relative: string, is: DiskEntry["is"]): void {
  const folder = posix.dirname(relative);
  if (folder !== "." && !found.has(folder)) addWithFolders(found, folder, "folder");
  found.set(relative, is);
}

/** Later commands of the line may meet the files that were left out. */
function leftOut(shell: Shell, why: string): void {
  shell.stale = true;
  shell.analysis.inexact = true;
  if (!shell.analysis.protection) cannotKnow(shell, why);
}

function giveUp({ analysis }: Shell, folder: string, prefixes: readonly string[]): void {
  const tops = new Set(prefixes.map((prefix) => prefix.split("/", 3).join("/")));
  analysis.unfinished.push({
    why: `${folder} holds too many files to look at them all`,
    fix: "Name the folders within it, a few in each call.",
    folders: [...tops].map((top) => posix.resolve(folder, top)),
  });
}
