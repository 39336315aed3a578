import { posix } from "node:path";
import type { FileView } from "../core/file-view.ts";

export interface Link {
  readonly path: string;
  readonly target: string;
  /** The path that was being followed, as it read when this link was met. */
  readonly onTheWayTo: string;
}

const MOST_LINKS = 40;

/** Where a path really is, and the links on the way there. A sandbox must show each of those too. */
export function followLinks(given: string, view: FileView): { path: string; links: Link[] } {
  const links: Link[] = [];
  const ahead = given.split("/");
  let path = "/";
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const next = stepFrom(path, name);
    const entry = name && links.length < MOST_LINKS ? view.entry(next) : undefined;
    if (entry?.is === "link") {
      links.push({ path: next, target: entry.target, onTheWayTo: posix.join(next, ...ahead) });
      ahead.unshift(...entry.target.split("/"));
      if (entry.target.startsWith("/")) path = "/";
    } else path = next;
  }
  return { path, links };
}

/** As `posix.join`, which would go through all of the folder's path again at every step. */
function stepFrom(folder: string, name: string): string {
  if (name === "" || name === ".") return folder;
  if (name === "..") return posix.dirname(folder);
  return folder === "/" ? `/${name}` : `${folder}/${name}`;
}
