import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { type Fact, known, present, unreadable } from "../../core/fact.ts";
import { Problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { PORTAL, SPECS, specPath, TASKS } from "../../spec/layout.ts";
import { type Move, planMoves } from "../../spec/migration.ts";
import { type Portal, readPortal } from "../../spec/portal.ts";
import { caseless } from "../../spec/words.ts";
import { disk } from "../../system/file-view.ts";
import { readText } from "../../system/text-file.ts";
import { readOptionalConfig } from "../config.ts";
import { nearestRoot } from "../project.ts";
import { filesIn, foldersIn } from "./listing.ts";

const MAX_DOCUMENT_BYTES = 2 * 1024 * 1024;

const START_PORTAL = "Start it with a first scope: routelock spec new product --scope <name>";

/** Where the spec tools work. They need neither a repository nor a config. */
export interface SpecWorkspace {
  readonly root: string;
  readonly portal: Fact<Portal>;
  /** The scopes that have a spec, listed or not. */
  readonly written: ReadonlySet<string>;
}

export const specRoot = (cwd: string): string => nearestRoot(cwd, [PORTAL, "package.json"]);

export function openSpecWorkspace(cwd: string): SpecWorkspace {
  const root = specRoot(cwd);
  const written = foldersIn(root, SPECS).filter((name) => existsSync(join(root, specPath(name))));
  const file = portalText(root);
  return {
    root,
    portal: file.is === "present" ? present(readPortal(file.value, written)) : file,
    written: new Set(written),
  };
}

/** The portal, a spec, a task or the session. */
export function readDocument(root: string, path: string): Fact<string> {
  return readText(join(root, path), MAX_DOCUMENT_BYTES);
}

/** One in another letter case is not absent: a second portal beside it would collide with it on most disks. */
function portalText(root: string): Fact<string> {
  const file = readDocument(root, PORTAL);
  const other = file.is === "absent" && caseless([...disk.list(join(root, SPECS)).keys()])(basename(PORTAL));
  return other ? unreadable(`it is named ${other}`) : file;
}

/** What would bring the v1 layout to v2. Undefined when there is no `tasks/`, or it is the project's own. */
export function oldTaskMoves({ root, portal, written }: SpecWorkspace): Move[] | undefined {
  if (disk.entry(join(root, TASKS))?.is !== "folder" || readOptionalConfig(root).spec.flow) return undefined;
  const files = filesIn(root, TASKS);
  const listed = known(portal)?.scopes.map(({ name }) => name) ?? [];
  const moves = planMoves(files, [...listed, ...written]);
  return files.length === 0 || moves.length > 0 ? moves : undefined;
}

export function modulesOf({ root }: SpecWorkspace, scope: string): string[] {
  return foldersIn(root, `${SPECS}/${scope}`).filter((name) => existsSync(join(root, specPath(scope, name))));
}

/** Why a file that should be there cannot be judged. */
export function unread(path: string, file: Fact<unknown>): Finding {
  const { block, unknown } = findingsOf(path === PORTAL ? "portal" : "spec", `${path}:1`);
  return file.is === "unreadable"
    ? unknown(`Cannot read it: ${file.why}.`, `Save it as ${path}, in UTF-8 and within the limit.`)
    : block("It does not exist.", path === PORTAL ? START_PORTAL : "Restore it.");
}

export function requirePortal({ portal }: SpecWorkspace): Portal {
  if (portal.is === "present") return portal.value;
  throw new Problem([unread(PORTAL, portal)]);
}
