import { posix } from "node:path";
import type { Write } from "../../core/effects.ts";
import { spend, spendOnText } from "../budget.ts";
import { type Actor, cannotKnow, containsStandIn, type FileNode, type Shell } from "../state.ts";
import { isKnown, UNKNOWN, withPlaceholders } from "../text.ts";
import { noteHiddenWrites } from "./hidden.ts";
import { childOf, nodeAt, put, textIn } from "./overlay.ts";
import { isDevice, lookUp, resolve } from "./paths.ts";
import { enoughAlike, walk } from "./search.ts";

type Details = Pick<Write, "folder" | "move">;

export function report({ name, shell }: Actor, path: string, how: Write["how"], details: Details = {}): void {
  if (isDevice(path)) return;
  spend(shell.analysis, 1);
  const shown = withPlaceholders(path);
  if (how !== "handed") noteHiddenWrites(shell, path);
  if (shown !== path && shell.analysis.isOnDisk) return;
  if (shown !== path && how !== "handed") cannotKnow(shell, `${name} changes a path that cannot be known`);
  // An unknown part of a name may well be empty, as a variable that was never set is.
  if (/\/[^/\uFFFF]+\uFFFF[^/]*$/.test(path.slice(-300)) && how !== "handed") {
    const shortest = path.replace(/\uFFFF(?=[^/]*$)/g, "");
    if (!/[-_.](\.\w+)?$/.test(shortest)) report({ name, shell }, shortest, how, details);
  }
  const key = [how, shown, details.folder, details.move?.from, details.move?.to].join("\0");
  if (shell.analysis.writes.has(key)) return;
  shell.analysis.writes.set(key, { path: shown, how, ...details, by: name });
}

/** Reports a change to a path and, if it is a folder, to each file below it. */
export function reportTree(actor: Actor, path: string, how: Write["how"], details: Details = {}): void {
  const isFolder = nodeAt(actor.shell, path)?.is === "folder";
  const below = isFolder ? walk(actor.shell, path, enoughAlike(actor.shell)) : [];
  report(actor, path, how, isFolder ? { ...details, folder: true } : details);
  for (const { relative, is } of below) {
    if (is !== "folder") report(actor, childOf(path, relative), how, details);
  }
}

/** False only when it is certain that nothing is there, so that a command on it would fail. */
const mayExist = (shell: Shell, path: string): boolean =>
  shell.stale || !isKnown(path) || nodeAt(shell, path) !== undefined;

export function fileWith(shell: Shell, text: string): FileNode {
  spendOnText(shell.analysis, text);
  const { inexact, literals } = shell.analysis;
  return { is: "file", text, inexact: !literals.has(text) && (inexact || containsStandIn(shell, text)) };
}

/** Puts a file at a resolved path, through whatever hard links the one there has. */
export function overwrite(actor: Actor, path: string, file: FileNode): void {
  const before = nodeAt(actor.shell, path);
  if (before?.is === "folder") return;
  const names = [path, ...((before?.is === "file" && before.hardLinks) || [])];
  for (const name of names) {
    report(actor, name, "write");
    put(actor.shell, name, { ...file, hardLinks: names.filter((other) => other !== name) });
  }
}

/** Adds to a file or pipe that is already open, and so already reported. */
export function extend(shell: Shell, path: string, text: string): void {
  const before = nodeAt(shell, path);
  if (before?.is !== "file") return;
  const { hardLinks = [] } = before;
  const whole = textIn(shell, before) + text;
  const file = {
    is: "file",
    text: whole,
    inexact: Boolean(before.inexact || fileWith(shell, text).inexact),
  } as const;
  put(shell, path, { ...file, hardLinks });
  for (const name of hardLinks) put(shell, name, { ...file, hardLinks: [path] });
}

export function write(actor: Actor, word: string, text = UNKNOWN): void {
  if (word === "") return;
  const path = resolve(actor.shell, word);
  if (isDevice(path)) extend(actor.shell, path, text);
  else overwrite(actor, path, fileWith(actor.shell, text));
}

export function append(actor: Actor, word: string, text = UNKNOWN): void {
  const { shell } = actor;
  const before = isDevice(resolve(shell, word)) ? undefined : lookUp(shell, word);
  write(actor, word, (before ? textIn(shell, before) : "") + text);
}

/** Changes a file that has to be there already. */
export function edit(actor: Actor, word: string, text = UNKNOWN): void {
  if (mayExist(actor.shell, resolve(actor.shell, word))) write(actor, word, text);
}

/** As `sed -i` does it: a new file takes the name, so a link there is replaced and not followed. */
export function editInPlace(actor: Actor, word: string, text = UNKNOWN, backupSuffix = ""): void {
  const { shell } = actor;
  const path = resolve(shell, word, "keep");
  const before = lookUp(shell, word);
  if (word === "" || before?.is === "folder" || !mayExist(shell, path)) return;
  if (backupSuffix !== "") write(actor, word + backupSuffix, textIn(shell, before));
  report(actor, path, "write");
  put(shell, path, fileWith(shell, text));
}

export function touch(actor: Actor, word: string): void {
  if (lookUp(actor.shell, word)) changeMetadata(actor, word);
  else write(actor, word, "");
}

export function changeMetadata(
  actor: Actor,
  word: string,
  reach: "target" | "link" | "tree" = "target",
): void {
  const path = resolve(actor.shell, word, reach === "link" ? "keep" : "follow");
  if (word === "" || !mayExist(actor.shell, path)) return;
  (reach === "tree" ? reportTree : report)(actor, path, "metadata");
}

export function remove(actor: Actor, word: string, recursive: boolean, details: Details = {}): void {
  const { shell } = actor;
  const path = resolve(shell, word, "keep");
  const was = nodeAt(shell, path);
  if (word === "" || !mayExist(shell, path) || (was?.is === "folder" && !recursive)) return;
  reportTree(actor, path, "delete", details);
  put(shell, path, { is: "gone", was });
}

/** Makes the missing folders of a resolved path. */
export function makeFolders(shell: Shell, path: string): void {
  if (path === "/" || nodeAt(shell, path)) return;
  makeFolders(shell, posix.dirname(path));
  put(shell, path, { is: "folder" });
}

/** Gives arguments to a program that may do anything with those that are paths. */
export function handArguments(actor: Actor, args: readonly string[]): void {
  const { shell } = actor;
  for (const word of shell.analysis.isOnDisk ? [] : args.map((arg) => arg.replace(/^(-[^=]*|\w+)=/, ""))) {
    if (word.length > 1000 || /^-|^$|\n|:\/\//.test(word)) continue;
    const path = resolve(shell, word);
    const node = nodeAt(shell, path);
    const looksLikePath = !/\s/.test(word) && /\/|\.[a-z]\w*$/i.test(word);
    if (looksLikePath || node?.is === "file") report(actor, path, "handed");
    if (node?.is === "file") put(shell, path, { ...node, inexact: true });
  }
  shell.stale = true;
}
