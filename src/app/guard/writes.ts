import { basename, dirname } from "node:path";
import { guardedHostFiles } from "../../agents/host-files.ts";
import type { Write } from "../../core/effects.ts";
import type { HostFile } from "../../core/host.ts";
import type { Finding } from "../../core/verdict.ts";
import { isWithin } from "../../core/within.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { isPlan, publishedSpecAt } from "../../guard/layout.ts";
import { changeAt, layoutAt } from "../../guard/places.ts";
import { checkHostFile, checkOutside, checkProtected, isArchiving } from "../../guard/protected.ts";
import { disk } from "../../system/file-view.ts";
import { absolute, realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { userFolders } from "../../system/user-folders.ts";
import { isSource } from "../changes/source.ts";
import type { Origin } from "./repositories.ts";

/** A write within a gated repository. `path` is relative to its root. */
export interface RepositoryWrite {
  readonly repository: GatedRepository;
  readonly path: string;
  readonly write: Write;
}

interface Sorted {
  /** What can be denied at sight. */
  readonly findings: Finding[];
  /** For gate A, which needs a look at the approvals. */
  readonly plans: RepositoryWrite[];
  /** For the archive gate: writes to published specs. */
  readonly specs: RepositoryWrite[];
  /** For the code gate, where that is on. */
  readonly sources: RepositoryWrite[];
}

export function sortWrites(writes: readonly Write[], { home, repositoryAt }: Origin): Sorted {
  const sorted: Sorted = { findings: [], plans: [], specs: [], sources: [] };
  const removed = writes.filter(({ folder, how }) => folder && how === "delete");
  const hostFiles = guardedHostFiles();
  let ownFolders: string[] | undefined;
  const note = (finding: Finding | undefined) => finding && sorted.findings.push(finding);
  // A worktree or a scratch clone may be removed as a whole.
  const gatesApply = (repository: GatedRepository | undefined): repository is GatedRepository =>
    repository?.rules.enabled === true &&
    (repository === home || !removed.some(({ path }) => isWithin(path, repository.root)));

  for (const write of writes) {
    const nearest = repositoryAt(dirname(write.path));
    const repository = gatesApply(nearest) ? nearest : undefined;
    if (home && repository !== home) {
      ownFolders ??= Object.values(userFolders()).map((folder) => realPath(folder));
      note(checkOutside(write, ownFolders, home.root));
    }
    note(hostFileFault(write, hostFiles, repository, home));
    if (repository && !archives(write, repository))
      sortWithin({ repository, path: relativeTo(repository, write.path), write }, sorted);
  }
  return sorted;
}

function sortWithin(placed: RepositoryWrite, { findings, plans, specs, sources }: Sorted): void {
  const { repository, path, write } = placed;
  const fault = checkProtected(write, path, repository.rules);
  if (fault) findings.push(fault);
  if (fault || write.folder) return;
  const layout = layoutAt(disk, repository, path);
  const changesText = write.how === "write" || write.how === "delete";
  if (isPlan(layout, path)) plans.push(placed);
  else if (changesText && publishedSpecAt(layout, path)) specs.push(placed);
  else if (changesText && repository.rules.code && isSource(repository, path)) sources.push(placed);
}

export function relativeTo({ root, aliases }: GatedRepository, path: string): string {
  const alias = aliases.find(({ real }) => isWithin(real, path));
  return alias ? alias.folder + path.slice(alias.real.length) : path.slice(root.length + 1);
}

function archives({ move }: Write, repository: GatedRepository): boolean {
  if (
    !move ||
    !isWithin(repository.root, move.from) ||
    !isWithin(repository.root, move.to) ||
    disk.entry(move.to)
  )
    return false;
  const from = relativeTo(repository, move.from);
  const change = changeAt(disk, repository, from);
  return change !== undefined && isArchiving(change.layout, from, relativeTo(repository, move.to));
}

function hostFileFault(
  write: Write,
  hostFiles: readonly HostFile[],
  repository: GatedRepository | undefined,
  home: GatedRepository | undefined,
): Finding | undefined {
  const name = basename(write.path).toLowerCase();
  // Settings may be a link to a file of another name.
  const kind = [".json", ".toml"].find((ending) => name.endsWith(ending));
  const roots = [...new Set([repository, home].flatMap((each) => each?.root ?? []))];
  const file = hostFiles.find(
    ({ path }) =>
      (basename(path).toLowerCase() === name || (kind && path.endsWith(kind))) &&
      roots.some((root) =>
        [absolute(path, root), realPath(absolute(path, root))].some(
          (place) => place.toLowerCase() === write.path.toLowerCase(),
        ),
      ),
  );
  return file && checkHostFile(write, file, readText(write.path));
}
