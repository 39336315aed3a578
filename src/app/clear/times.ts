import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Dated } from "../../clear/dated.ts";
import type { CheckoutStatus } from "../../clear/facts.ts";
import { disk } from "../../system/file-view.ts";
import { literal, readOnlyGit, type TrackedFolder } from "./repository.ts";

export function mtimeOf(path: string): number {
  // A deletion leaves its time on the folder.
  return disk.entry(path) ? Math.floor(lstatSync(path).mtimeMs / 1000) : mtimeOf(dirname(path));
}

/** The last commit in the folder; with `except`, the last that touches anything besides those pathspecs. */
export async function lastCommit(
  { root, prefix }: TrackedFolder,
  except: readonly string[],
): Promise<Dated | undefined> {
  const pathspecs =
    except.length > 0 || prefix
      ? [prefix ? literal(prefix) : ".", ...except.map((pathspec) => pathspec.replace(":(", ":(exclude,"))]
      : [];
  const options = ["-1", "--first-parent", "--format=%ct %h", "--ignore-missing"];
  const [at, id] = (await readOnlyGit(root, "log", ...options, "HEAD", "--", ...pathspecs)).split(" ");
  return id ? { at: Number(at), path: `commit ${id}` } : undefined;
}

/** The time of the last commit of each clean, tracked file that the pathspecs match, in one walk of the history. */
export async function commitTimes(
  { root }: TrackedFolder,
  pathspecs: readonly string[],
  checkout: Promise<CheckoutStatus>,
): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  if (pathspecs.length === 0) return times;
  const options = ["--format=/%ct", "--name-status", "-z", "--no-renames", "-c", "--ignore-missing"];
  const log = await readOnlyGit(root, "log", ...options, "HEAD", "--", ...pathspecs);
  const gone = new Set((await checkout).changes.map(({ path }) => path));

  let at = 0;
  for (const [, time, status, path = ""] of log.matchAll(/\/(\d+)\0|([A-Z]+)\0([^\0]+)\0/g)) {
    if (time) at = Number(time);
    // A file whose last commit deleted it is there only because git now ignores it.
    else if (status === "D") gone.add(path);
    else if (!gone.has(path) && !times.has(path)) times.set(path, at);
  }
  return times;
}

/** A clone or a checkout gives every file a new mtime, so a clean tracked file is no newer than its commit. */
export function dated(root: string, path: string, commits: ReadonlyMap<string, number>): Dated {
  return { path, at: Math.min(mtimeOf(join(root, path)), commits.get(path) ?? Number.POSITIVE_INFINITY) };
}
