import { lstatSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { filesBelow } from "../../core/file-view.ts";
import type { FinalFiles } from "../../sim/rules/files.ts";
import type { Changes } from "../../sim/run/recorder.ts";
import { disk } from "../../system/file-view.ts";
import { git } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Each call gives what changed since the last. A file that is written and later put back is seen both times. */
export function watchFixture(fixtureRoot: string): () => Changes {
  let [stamps, logged] = [stampsOf(fixtureRoot), reflogOf(fixtureRoot).length];
  return () => {
    const [now, log] = [stampsOf(fixtureRoot), reflogOf(fixtureRoot)];
    const paths = [...new Set([...stamps.keys(), ...now.keys()])].filter(
      (path) => stamps.get(path) !== now.get(path),
    );
    const commits = log.slice(logged).flatMap((entry) => MADE_COMMIT.exec(entry)?.[1] ?? []);
    [stamps, logged] = [now, log.length];
    return { paths: paths.sort(), commits };
  };
}

const MADE_COMMIT = /\t(?:commit|cherry-pick|revert|am|merge(?=.*: Merge made))\b[^:]*: ?(.*)/;

const reflogOf = (fixtureRoot: string) =>
  known(readText(join(fixtureRoot, ".git/logs/HEAD")))
    ?.trimEnd()
    .split("\n") ?? [];

function stampsOf(fixtureRoot: string): Map<string, string> {
  const stamps = new Map<string, string>();
  for (const path of fixtureFiles(fixtureRoot)) {
    const stats = lstatSync(join(fixtureRoot, path), { bigint: true, throwIfNoEntry: false });
    if (stats) stamps.set(path, `${stats.ctimeNs} ${stats.size} ${stats.ino}`);
  }
  return stamps;
}

/**
 * Gives the way to get the diff from now on, untracked and ignored files included. It keeps a repository
 * of its own, since the agent may do anything to the fixture's.
 */
export async function beginDiff(fixtureRoot: string, scratch: string): Promise<() => Promise<string>> {
  const env = {
    GIT_DIR: join(scratch, "diff.git"),
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const run = (...args: string[]) =>
    git(fixtureRoot, ["--work-tree=.", "-c", "core.quotePath=false", ...args], { env });
  // A repository that the agent started inside, with no commit yet, is one such error.
  const addAll = () => run("add", "--all", "--force", "--ignore-errors").catch(() => {});
  await git(scratch, ["init", "--quiet", "--bare", "--template="], { env });
  await addAll();
  const before = await run("write-tree");
  return async () => {
    await addAll();
    const diff = await run("diff", "--cached", "--no-ext-diff", before);
    return diff && `${diff}\n`;
  };
}

const fixtureFiles = (fixtureRoot: string): string[] => [...filesBelow(disk, fixtureRoot, ".git")];

export function finalFiles(fixtureRoot: string): FinalFiles {
  return {
    paths: fixtureFiles(fixtureRoot),
    read: (path) => readText(join(fixtureRoot, path), MAX_FILE_BYTES),
  };
}
