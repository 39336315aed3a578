// Finding entries in the log, which all repositories of this user share. The hook loads none of this.
import { existsSync } from "node:fs";
import { folded } from "../../core/text.ts";
import { gitFolderAround } from "../../system/git-folder.ts";
import type { Project } from "../project.ts";
import { type LogEntry, readLog } from "./log.ts";

/** An empty member lets every entry through. */
export interface LogFilter {
  readonly answer: string;
  readonly agent: string;
  /** Each must occur somewhere in the entry, in any letter case. */
  readonly words: string;
}

/** The entries from all worktrees of the project's repository, oldest first. */
export function logOf({ root, gitFolder }: Project): LogEntry[] {
  const entries = readLog();
  const unnamed = new Set(entries.flatMap((entry) => (entry.gitFolder ? [] : entry.root)));
  const ours = new Set([root, ...[...unnamed].filter((folder) => likelyGitFolder(folder) === gitFolder)]);
  return entries.filter((entry) => entry.gitFolder === gitFolder || ours.has(entry.root));
}

/** For an entry that names none. A folder that is gone may have been a repository of its own, unless it lay among worktrees. */
function likelyGitFolder(folder: string): string | undefined {
  return existsSync(folder) || /\/\.?worktrees\//.test(folder) ? gitFolderAround(folder) : undefined;
}

export function matching(entries: readonly LogEntry[], filter: LogFilter): LogEntry[] {
  const words = folded(filter.words).match(/\S+/g) ?? [];
  return entries.filter(({ answer, host, tool, input, why, root }) => {
    if ((filter.answer && answer !== filter.answer) || (filter.agent && host !== filter.agent)) return false;
    const text = folded([host, tool, input, why, root].join("\n"));
    return words.every((word) => text.includes(word));
  });
}
