import { posix } from "node:path";
import { spend } from "../budget.ts";
import type { Node, Shell } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { childOf, nodeAt } from "./overlay.ts";

const MAX_LINKS = 40;
const MAX_PATH = 4096;
const STANDARD_STREAMS = ["/dev/stdin", "/dev/stdout", "/dev/stderr"];

export const isDevice = (path: string): boolean => /^\/dev\/(?!shm\/)/.test(path);

/** The path that opening `word` reaches. Links are followed name by name, as `..` after one needs. */
export function resolve(shell: Shell, word: string, last: "follow" | "keep" = "follow"): string {
  const given = word.length > MAX_PATH ? UNKNOWN : word;
  const absolute = within(shell.cwd, given.replace(/^\/proc\/self\/cwd(?=\/|$)/, "."));
  const device = deviceAt(shell, absolute);
  if (device) return device;

  const names = absolute.split("/").reverse();
  spend(shell.analysis, names.length / 8);
  let [path, links] = ["/", 0];
  for (let name = names.pop(); name !== undefined; name = names.pop()) {
    const next = step(path, name);
    const node = next === path || (last === "keep" && names.length === 0) ? undefined : nodeAt(shell, next);
    if (node?.is === "link" && links++ < MAX_LINKS) {
      names.push(...node.target.split("/").reverse());
      if (node.target.startsWith("/")) path = "/";
    } else path = next;
  }
  return path;
}

function step(path: string, name: string): string {
  if (name === "" || name === ".") return path;
  return name === ".." && isKnown(path)
    ? posix.dirname(path)
    : childOf(path, name.replace(/^\.\.$/, UNKNOWN));
}

// These must not reach the disk, where they would lead to the descriptors of the process that asks.
function deviceAt(shell: Shell, path: string): string | undefined {
  const numbered = /^\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(path);
  const descriptor = numbered ? Number(numbered[1]) : STANDARD_STREAMS.indexOf(path);
  if (descriptor >= 0) return shell.descriptors.get(descriptor) ?? "/dev/tty";
  return isDevice(path) && !path.includes("..") ? path : undefined;
}

export const lookUp = (shell: Shell, word: string, last?: "follow" | "keep"): Node | undefined =>
  word === "" ? undefined : nodeAt(shell, resolve(shell, word, last));

export const isFolder = (shell: Shell, word: string): boolean => lookUp(shell, word)?.is === "folder";

/** A word as it would be read from inside `folder`. */
export const within = (folder: string, word: string): string =>
  word.startsWith("/") ? word : `${folder}/${word}`;

/** The nearest folder, from the current one upwards, that holds `name`. */
export function folderContaining(shell: Shell, name: string): string | undefined {
  for (let folder = resolve(shell, "."); isKnown(folder); folder = posix.dirname(folder)) {
    if (nodeAt(shell, childOf(folder, name))) return folder;
    if (folder === "/") break;
  }
  return undefined;
}
