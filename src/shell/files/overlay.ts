import { posix } from "node:path";
import type { DiskEntry } from "../../core/file-view.ts";
import { LIMITS, spend, spendOnText } from "../budget.ts";
import type { Change, FileNode, Node, Shell } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";

export const UNKNOWN_FILE: FileNode = { is: "file", text: UNKNOWN };

export function nodeAt(shell: Shell, path: string): Node | undefined {
  const change = shell.overlay.changes.get(path);
  if (change?.is === "file" && change.maybe) return { ...change, inexact: true };
  if (change) return change.is === "gone" ? undefined : change;
  if (!showsDisk(shell, path)) return undefined;
  spend(shell.analysis, 1);
  const entry = shell.analysis.view.entry(path);
  if (entry?.is === "link") return entry;
  return (
    entry &&
    (entry.is === "file" ? { is: "file", text: { copyOf: path }, inexact: shell.stale } : { is: "folder" })
  );
}

// A folder is in the overlay only if it was made, replaced or deleted, so nothing on disk shows below it.
function showsDisk({ overlay, analysis }: Shell, path: string): boolean {
  for (let end = path.length; end > 0 && overlay.changes.size > 0; end = path.lastIndexOf("/", end - 1)) {
    spend(analysis, end / 2000);
    if (overlay.changes.has(path.slice(0, end))) return false;
  }
  return isKnown(path);
}

export const childOf = (folder: string, name: string): string => `${folder === "/" ? "" : folder}/${name}`;

/** In the order of their names. */
export function entriesOf(shell: Shell, folder: string): [string, DiskEntry["is"]][] {
  const entries = unchargedEntriesOf(shell, folder);
  spend(shell.analysis, 3 + Math.min(entries.length, LIMITS.entries) / 8);
  shell.analysis.searched += Math.max(entries.length - LIMITS.entries, 0);
  // A folder of any size may be listed, but not over and over.
  if (shell.analysis.searched > LIMITS.searched) spend(shell.analysis, entries.length / 8);
  return entries;
}

/** For a search, which counts its work apart from the steps. */
export function unchargedEntriesOf(shell: Shell, folder: string): [string, DiskEntry["is"]][] {
  const entries = new Map(showsDisk(shell, folder) ? shell.analysis.view.list(folder) : []);
  for (const name of shell.analysis.touched.get(folder) ?? []) {
    const change = shell.overlay.changes.get(childOf(folder, name));
    if (change?.is === "gone") entries.delete(name);
    else if (change) entries.set(name, change.is);
  }
  return [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function textIn(shell: Shell, node: Node | undefined): string {
  if (node?.is !== "file" || node.maybe) return UNKNOWN;
  if (node.inexact) shell.analysis.inexact = true;
  if (typeof node.text === "string") return node.text;

  const text = shell.analysis.view.read(node.text.copyOf) ?? UNKNOWN;
  if (text === UNKNOWN) shell.analysis.unread.add(node.text.copyOf);
  spend(shell.analysis, 5);
  spendOnText(shell.analysis, text);
  return text;
}

/** The text that the line leaves at a path if its writes happen, or that was there before it was deleted. */
export function finalText(shell: Shell, path: string): string | undefined {
  const change = shell.overlay.changes.get(path);
  const node = change?.is === "gone" ? change.was : change;
  if (node?.is !== "file" || node.inexact) return undefined;
  const text = typeof node.text === "string" ? node.text : shell.analysis.view.read(node.text.copyOf);
  return text !== undefined && isKnown(text) ? text : undefined;
}

export function put(shell: Shell, path: string, change: Change): void {
  const { touched } = shell.analysis;
  const folder = posix.dirname(path);
  touched.set(folder, (touched.get(folder) ?? new Set<string>()).add(posix.basename(path)));
  forget(shell, path);
  shell.overlay.changes.set(path, change);
}

/** Takes a path and all below it out of the overlay. */
export function forget(shell: Shell, path: string): void {
  if (shell.overlay.shared) {
    spend(shell.analysis, shell.overlay.changes.size / 32);
    shell.overlay = { changes: new Map(shell.overlay.changes), shared: false };
  }
  shell.overlay.changes.delete(path);
  for (const name of shell.analysis.touched.get(path) ?? []) {
    spend(shell.analysis, 0.1);
    if (name !== "") forget(shell, childOf(path, name));
  }
}

export function shareOverlay(shell: Shell): void {
  shell.overlay.shared = true;
}

/** Leaves `shell` with every file that either has, so that a later command on any of them is seen. */
export function joinOverlays(shell: Shell, other: Shell): void {
  shell.stale ||= other.stale;
  const [ours, theirs] = [shell.overlay.changes, other.overlay.changes];
  if (ours === theirs) return;
  spend(shell.analysis, (ours.size + theirs.size) / 16);
  const changes = new Map<string, Change>();
  for (const path of new Set([...ours.keys(), ...theirs.keys()])) {
    const [a, b] = [ours.get(path), theirs.get(path)];
    const joined = a === b ? a : either(a, b);
    if (joined) changes.set(path, joined);
    if (a?.is !== b?.is) shell.stale = true;
  }
  shell.overlay = { changes, shared: false };
}

function either(a: Change | undefined, b: Change | undefined): Change | undefined {
  if (a?.is === "file" && b?.is === "file") {
    if (a.text !== b.text) return { ...a, ...UNKNOWN_FILE };
    return a.maybe || a.inexact ? a : b;
  }
  const present = [a, b].find((change) => change && change.is !== "gone");
  if (present) return present.is === "file" ? { ...present, maybe: true } : present;
  return a && b;
}
