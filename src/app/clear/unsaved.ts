import { join, relative } from "node:path";
import type { Checkout } from "../../clear/facts.ts";
import { filesBelow } from "../../core/file-view.ts";
import { isWithin } from "../../core/within.ts";
import { disk } from "../../system/file-view.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import type { FoundCheckout } from "./checkouts.ts";
import type { Project } from "./project.ts";
import { readOnlyGit } from "./repository.ts";

/** What is not committed or not pushed in each checkout. What belongs to another GSD package is set apart. */
export async function readUnsaved(project: Project, found: readonly FoundCheckout[]): Promise<Checkout[]> {
  const roots = new Set(found.map(({ repository }) => `${repository.root}/`));
  const isOthers = (path: string) => {
    const owner = packageOf(project, path);
    return owner !== undefined && !project.judged.some(({ place }) => place === owner);
  };
  const all = found.map(
    async ({ repository: { root, prefix }, kind, origin, status }): Promise<Checkout[]> => {
      const [state, branches] = await Promise.all([
        status,
        kind === "own" && !prefix ? branchesLeft(root) : [],
      ]);
      // Git lists a checkout within another as an untracked folder, though it has findings of its own.
      const changes = state.changes.filter(({ path }) => !roots.has(join(root, path)));
      const others = kind === "other work" ? [] : changes.filter(({ path }) => isOthers(join(origin, path)));
      const apart =
        root === project.here?.root ? undefined : { name: relative(project.root, root) || ".", path: root };
      const checkout = { ...state, apart, branches };
      const own = changes.filter(({ path }) => others.length === 0 || !isOthers(join(origin, path)));
      return [
        { ...checkout, kind, changes: own },
        ...(others.length > 0
          ? [{ ...checkout, kind: "other work" as const, changes: others, operation: undefined }]
          : []),
      ];
    },
  );
  return (await Promise.all(all)).flat();
}

/** The innermost GSD package around a path. */
function packageOf({ packages }: Project, path: string): string | undefined {
  return packages.filter((place) => isWithin(place, path)).sort((a, b) => b.length - a.length)[0];
}

/** Only those of the last day, since a branch that was squashed and merged keeps such commits for ever. */
async function branchesLeft(root: string): Promise<string[]> {
  if (hasOneBranch(root)) return [];
  const range = ["--ignore-missing", "--branches", "--not", "HEAD", "--remotes"];
  const names = await readOnlyGit(root, "log", "--since=1.day", "--format=%S", ...range, "--");
  return [...new Set(names.split("\n").filter(Boolean))];
}

/** True only where the disk shows it plainly, which saves starting git. */
function hasOneBranch(root: string): boolean {
  const refs = `${gitFolderAround(root)}/refs/heads`;
  const packed = join(refs, "../../packed-refs");
  const hasPacked = disk.entry(packed) && (disk.read(packed)?.includes(" refs/heads/") ?? true);
  return !hasPacked && [...filesBelow(disk, refs)].length === 1;
}
