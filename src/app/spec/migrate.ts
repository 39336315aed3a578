import { mkdirSync, renameSync, rmdirSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { Problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { PORTAL, TASKS } from "../../spec/layout.ts";
import type { Move } from "../../spec/migration.ts";
import { disk, isFolder } from "../../system/file-view.ts";
import { oldTaskMoves, type SpecWorkspace, unread } from "./workspace.ts";

interface TaskMoves {
  readonly moves: readonly Move[];
  readonly moved: boolean;
  readonly findings: readonly Finding[];
}

/** All the files move, or none. */
export function migrate(workspace: SpecWorkspace, write: boolean): TaskMoves {
  const { root, portal } = workspace;
  const moves = oldTaskMoves(workspace);
  if (!moves) {
    return {
      moves: [],
      moved: false,
      findings: [
        findingsOf("migration").skip(`There is no ${TASKS}/ folder of Markdown tasks: the flow is v2.`),
      ],
    };
  }
  if (portal.is === "unreadable") throw new Problem([unread(PORTAL, portal)]);

  const claimed = new Set<string>();
  const findings = moves.flatMap(({ from, to }) => {
    const taken = claimed.has(to) ? to : inTheWay(root, to);
    claimed.add(to);
    const fix = "Rename or remove one of them. Until then nothing moves.";
    return taken
      ? findingsOf("migration", from).block(`It cannot move to ${to}: ${taken} is taken.`, fix)
      : [];
  });
  if (!write || findings.length > 0) return { moves, moved: false, findings };

  moveAll(root, moves);
  removeEmptied(join(root, TASKS));
  return { moves, moved: true, findings };
}

/** The path itself if it exists, or a file where it needs a folder. */
function inTheWay(root: string, path: string): string | undefined {
  if (disk.entry(join(root, path))) return path;
  let folder = posix.dirname(path);
  while (!disk.entry(join(root, folder))) folder = posix.dirname(folder);
  return isFolder(join(root, folder)) ? undefined : folder;
}

function moveAll(root: string, moves: readonly Move[]): void {
  const done: Move[] = [];
  try {
    for (const move of moves) {
      mkdirSync(dirname(join(root, move.to)), { recursive: true });
      renameSync(join(root, move.from), join(root, move.to));
      done.push(move);
    }
  } catch (error) {
    for (const { from, to } of done) renameSync(join(root, to), join(root, from));
    throw error;
  }
}

function removeEmptied(folder: string): void {
  for (const [name, is] of disk.list(folder)) if (is === "folder") removeEmptied(join(folder, name));
  if (disk.list(folder).size === 0) rmdirSync(folder);
}
