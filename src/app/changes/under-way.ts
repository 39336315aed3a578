// Which changes are being worked on in a checkout, and whether they let its source be edited.

import { statSync } from "node:fs";
import { posix } from "node:path";
import { folded } from "../../core/text.ts";
import { isWithin } from "../../core/within.ts";
import { type Change, isFinished, isReady, isSetAside } from "../../guard/change.ts";
import { type ChangePlace, changePath, changesFolder, type Layout, undated } from "../../guard/layout.ts";
import { changesIn, hasDocuments, layoutsOver } from "../../guard/places.ts";
import { PLACEHOLDER } from "../../shell/text.ts";
import { disk } from "../../system/file-view.ts";
import { askGit } from "../../system/git.ts";
import {
  type Branch,
  type Commit,
  commitsOf,
  commitsOnBranch,
  DORMANT_DAYS,
  recentCommits,
  uncommitted,
} from "./activity.ts";
import { readChange } from "./changes.ts";
import { approvalPath } from "./documents.ts";
import { allLayouts } from "./find.ts";
import { ownersOf } from "./plans.ts";
import { isSource } from "./source.ts";
import type { ChangeWorkspace } from "./workspace.ts";

/** Whose work is asked about. */
interface Worker {
  readonly branch: Branch;
  /** Their addresses, in lower case. */
  readonly authors: readonly string[];
  /** Set when all of the branch's source is in question, and not the next edit. */
  readonly judgesBranch?: boolean;
}

interface Work {
  readonly place: ChangePlace;
  /** Whether the branch is named after it. */
  readonly isNamed: boolean;
  /** Whether it is that, or was touched on this branch or since the last commit. */
  readonly isHere: boolean;
  /** When it was last touched. */
  readonly at: number;
}

interface Standing {
  /** The changes that hold the source back. None when it is free. */
  readonly waiting: readonly (Work & { readonly change: Change })[];
  /** The approved change that the source is edited for, if there is one. */
  readonly approved?: ChangePlace;
}

export async function userOf(root: string): Promise<string> {
  return folded((await askGit(root, ["config", "user.email"])) ?? "");
}

/**
 * The workflows that have a say over a source file, in order: those of its packages, and the root's. A file that lies
 * in none that is in use, or in we know not which, answers to all packages together.
 */
export async function workflowsOver(workspace: ChangeWorkspace, path: string): Promise<Layout[][]> {
  const layouts = layoutsOver(disk, workspace, path);
  return hasWorkflow(workspace, layouts) && !path.includes(PLACEHOLDER)
    ? layouts.map((layout) => [layout])
    : [await allLayouts(workspace)];
}

export function hasWorkflow({ root, rules }: ChangeWorkspace, layouts: readonly Layout[]): boolean {
  return layouts.length > 1 || rules.layout.paperwork.some((folder) => disk.entry(`${root}/${folder}`));
}

/** The first of the workflows that has a change under way decides. */
export async function standingOf(
  workspace: ChangeWorkspace,
  workflows: readonly (readonly Layout[])[],
  worker: Worker,
): Promise<Standing> {
  for (const layouts of workflows) {
    const standing = await judgeWork(workspace, await underWay(workspace, layouts, worker), worker);
    if (standing.approved || standing.waiting.length > 0) return standing;
  }
  return { waiting: [] };
}

/** One approved change frees the source for as long as it is being built, whatever else is drafted meanwhile. */
async function judgeWork(
  workspace: ChangeWorkspace,
  works: readonly Work[],
  worker: Worker,
): Promise<Standing> {
  const waiting: (Work & { change: Change })[] = [];
  let finishedAt = 0;
  for (const work of await concerned(workspace, works)) {
    const change = await readChange(workspace, work.place);
    if (isSetAside(change)) continue;
    if (!isReady(change)) waiting.push({ ...work, change });
    else if (await isBeingBuilt(workspace, change, work, worker))
      return { waiting: [], approved: work.place };
    else if (work.isHere) finishedAt = Math.max(finishedAt, work.at);
  }
  // After the last tick there are still tests to mend, until the next change is taken up.
  return { waiting: waiting.filter(({ at, isHere }) => (worker.judgesBranch ? isHere : at >= finishedAt)) };
}

/** A branch that is named after a change is for that change alone, until it is finished or set aside. */
async function concerned(workspace: ChangeWorkspace, works: readonly Work[]): Promise<readonly Work[]> {
  const own: Work[] = [];
  for (const work of works.filter(({ isNamed }) => isNamed)) {
    const change = await readChange(workspace, work.place);
    if (!isSetAside(change) && !(isReady(change) && isFinished(change))) own.push(work);
  }
  return own.length > 0 ? own : works;
}

async function isBeingBuilt(
  workspace: ChangeWorkspace,
  change: Change,
  { isHere }: Work,
  worker: Worker,
): Promise<boolean> {
  if (isHere) return worker.judgesBranch === true || !isFinished(change);
  return !isFinished(change) && !(await hasLanded(workspace, change, worker));
}

/** Whether it was built before this branch began. Many plans are never ticked, or keep a task for a person. */
async function hasLanded(
  workspace: ChangeWorkspace,
  place: ChangePlace,
  { branch, authors }: Worker,
): Promise<boolean> {
  const { root } = workspace;
  if (branch.bases.length === 0) return false;
  const [approving] = await commitsOf(root, ["--max-count=1", "HEAD"], [approvalPath(root, place)]);
  const since = approving ? await commitsOf(root, [...branch.bases, "--not", `${approving.id}^@`]) : [];
  return since.some(
    ({ author, paths }) => authors.includes(author) && paths.some((path) => isSource(workspace, path)),
  );
}

/** Last touched first. */
async function underWay(
  workspace: ChangeWorkspace,
  layouts: readonly Layout[],
  worker: Worker,
): Promise<Work[]> {
  const { root } = workspace;
  // A folder called specs may also hold tests.
  const active = layouts
    .flatMap((layout) => changesIn(disk, root, layout))
    .filter(({ layout, name }) => layout.archive || hasDocuments(disk, root, layout, name));
  if (active.length === 0) return [];
  const branch = folded(posix.basename(worker.branch.name ?? ""));
  const isNamed = ({ name }: ChangePlace) => [name, undated(name)].map(folded).includes(branch);

  const folders = paperworkOf([...layouts, workspace.rules.layout]);
  const [edited, onBranch, recent] = await Promise.all([
    uncommitted(root, folders),
    commitsOnBranch(root, worker.branch, folders),
    recentCommits(root, folders),
  ]);
  const awake = Date.now() - DORMANT_DAYS * 24 * 60 * 60 * 1000;
  const edits = edited
    .map((path) => ({
      paths: [path],
      at: statSync(`${root}/${path}`, { throwIfNoEntry: false })?.mtimeMs ?? Date.now(),
    }))
    .filter(({ at }) => at > awake);
  const own = recent.filter(({ author }) => worker.authors.includes(author));

  const [here, earlier] = [
    touches(workspace, active, [...edits, ...onBranch]),
    touches(workspace, active, own),
  ];
  return active
    .filter((place) => isNamed(place) || here.has(place.id) || earlier.has(place.id))
    .map((place) => ({
      place,
      isNamed: isNamed(place),
      isHere: isNamed(place) || here.has(place.id),
      at: here.get(place.id) ?? earlier.get(place.id) ?? 0,
    }))
    .sort((a, b) => b.at - a.at);
}

/** The folders that hold the documents and approvals of changes. */
export function paperworkOf(layouts: readonly Layout[]): string[] {
  const folders = layouts.flatMap((layout) => [
    changesFolder(layout),
    layout.approval.slice(0, layout.approval.indexOf("/{id}")),
    ...(layout.plans ? [layout.plans] : []),
  ]);
  return [...new Set(folders)];
}

/** When each change was last touched, by its id. */
function touches(
  workspace: ChangeWorkspace,
  active: readonly ChangePlace[],
  events: readonly Pick<Commit, "paths" | "at">[],
): Map<string, number> {
  const { root, rules } = workspace;
  const byPath = new Map<string, number>();
  for (const { paths, at } of events)
    for (const path of paths) byPath.set(path, Math.max(at, byPath.get(path) ?? 0));

  const idAt = new Map(
    active.flatMap((place) =>
      [changePath(place), approvalPath(root, place)].map((path) => [folded(path), place.id]),
    ),
  );
  const plansFolders = [...new Set([rules.layout.plans, ...active.map(({ layout }) => layout.plans)])];
  function idsOf(path: string): string[] {
    if (plansFolders.some((folder) => isWithin(folder, path))) {
      const owners = ownersOf(workspace, path, disk.read(`${root}/${path}`) ?? "");
      return owners.is === "changes" ? owners.places.map(({ id }) => id) : [];
    }
    const id = idAt.get(folded(path));
    return id ? [id] : path.includes("/") ? idsOf(posix.dirname(path)) : [];
  }
  const times = new Map<string, number>();
  for (const [path, at] of byPath)
    for (const id of idsOf(path)) times.set(id, Math.max(at, times.get(id) ?? 0));
  return times;
}
