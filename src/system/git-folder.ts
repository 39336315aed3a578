import { dirname, resolve } from "node:path";
import { disk, isFolder } from "./file-view.ts";
import { realPath } from "./real-path.ts";

/** The .git that all worktrees of the repository at or above `folder` share, with links resolved. It starts no git. */
export function gitFolderAround(folder: string): string | undefined {
  const dotGit = resolve(folder, ".git");
  const own = isFolder(dotGit) ? dotGit : /^gitdir: (.+)/.exec(disk.read(dotGit) ?? "")?.[1];
  if (own) return realPath(resolve(folder, own, disk.read(resolve(folder, own, "commondir"))?.trim() ?? "."));
  return dirname(folder) === folder ? undefined : gitFolderAround(dirname(folder));
}
