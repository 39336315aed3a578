import { posix } from "node:path";
import type { Actor, Node, Shell } from "../state.ts";
import { withPlaceholders } from "../text.ts";
import { extend, makeFolders, overwrite, remove, report } from "./changes.ts";
import { childOf, entriesOf, nodeAt, put, textIn, UNKNOWN_FILE } from "./overlay.ts";
import { isDevice, isFolder, resolve } from "./paths.ts";
import { enoughAlike, walk } from "./search.ts";

interface CopyRules {
  readonly recursive?: boolean;
  readonly keepsExisting?: boolean;
  /** A link at the destination is replaced, not written through. */
  readonly replacesLinks?: boolean;
  /** Asked about each path below a folder. */
  readonly includes?: (relative: string) => boolean;
}

/** Where `cp`, `mv` and `ln` put a source: inside the target if that is a folder, else at the target. */
export function destinationOf(shell: Shell, source: string, target: string): string {
  return target.endsWith("/") || isFolder(shell, target) ? `${target}/${posix.basename(source)}` : target;
}

function nodesBelow(shell: Shell, folder: string): [string, Node][] {
  return walk(shell, folder, enoughAlike(shell)).map(({ relative }) => [
    relative,
    nodeAt(shell, childOf(folder, relative)) ?? UNKNOWN_FILE,
  ]);
}

/** `destination` is the final name. A folder is merged into one that is there. */
export function copy(actor: Actor, source: string, destination: string, rules: CopyRules = {}): void {
  const { shell } = actor;
  const from = resolve(shell, source, rules.recursive ? "keep" : "follow");
  const node = from === "/dev/null" ? { ...UNKNOWN_FILE, text: "" } : (nodeAt(shell, from) ?? UNKNOWN_FILE);
  if (node.is === "folder" && !rules.recursive) return;
  const below = node.is === "folder" ? nodesBelow(shell, from) : [];
  place(actor, destination, node, rules);
  const to = resolve(shell, destination);
  for (const [relative, child] of below) {
    if (rules.includes?.(relative) ?? true) place(actor, childOf(to, relative), child, rules);
  }
}

function place(actor: Actor, word: string, node: Node, { keepsExisting, replacesLinks }: CopyRules): void {
  const { shell } = actor;
  const path = resolve(
    shell,
    word,
    node.is === "link" || (replacesLinks && node.is === "file") ? "keep" : "follow",
  );
  if (keepsExisting && nodeAt(shell, path)) return;
  if (isDevice(path)) extend(shell, path, textIn(shell, node));
  else if (node.is === "folder") makeFolders(shell, path);
  else if (node.is === "file") overwrite(actor, path, node);
  else symlink(actor, node.target, path);
}

export function move(actor: Actor, source: string, destination: string): void {
  const { shell } = actor;
  const [from, to] = [
    resolve(shell, source.replace(/(.)\/+$/, "$1"), "keep"),
    resolve(shell, destination, "keep"),
  ];
  if (from === to || to.startsWith(`${from}/`) || source === "") return;
  // A folder that holds anything is never replaced.
  if (!shell.stale && nodeAt(shell, to)?.is === "folder" && entriesOf(shell, to).length > 0) return;
  const details = { move: { from: withPlaceholders(from), to: withPlaceholders(to) } };
  const node = nodeAt(shell, from) ?? UNKNOWN_FILE;
  const below = node.is === "folder" ? nodesBelow(shell, from) : [];

  remove(actor, from, true, details);
  if (node.is !== "folder") report(actor, to, "write", details);
  put(shell, to, node);
  for (const [relative, child] of below) {
    if (child.is !== "folder") report(actor, childOf(to, relative), "write", details);
    put(shell, childOf(to, relative), child);
  }
}

export function symlink(actor: Actor, target: string, name: string): void {
  const path = resolve(actor.shell, name, "keep");
  if (nodeAt(actor.shell, path)?.is === "folder") remove(actor, path, true);
  report(actor, path, "write");
  put(actor.shell, path, { is: "link", target });
}

export function hardLink(actor: Actor, source: string, name: string): void {
  const { shell } = actor;
  const [from, path] = [resolve(shell, source), resolve(shell, name, "keep")];
  const node = nodeAt(shell, from) ?? UNKNOWN_FILE;
  if (node.is !== "file") return;
  const others = node.hardLinks ?? [];
  report(actor, path, "write");
  put(shell, path, { ...node, hardLinks: [...others, from] });
  put(shell, from, { ...node, hardLinks: [...others, path] });
}
