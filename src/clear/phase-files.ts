import type { FileView } from "../core/file-view.ts";
import { folded } from "../core/text.ts";
import { milestoneNamed } from "./numbering.ts";
import { milestoneNumberOf, phasesOfName } from "./phase-ids.ts";
import type { PhaseClaim, Roadmap } from "./roadmap.ts";

/** One folder of a phase. Paths are absolute. */
export interface PhaseFolder {
  readonly path: string;
  readonly reports: readonly string[];
  readonly summaries: readonly string[];
  readonly plans: readonly string[];
}

interface PhaseFiles {
  /** Every folder that has the phase's number, and holds a plan, a summary or a report. */
  readonly folders: readonly PhaseFolder[];
  /** Titles of further rows with the phase's number, which no folder is named for. */
  readonly withoutFolder: readonly string[];
  /** The roadmap does not say so, but the phase is archived with an earlier milestone. */
  readonly isEarlier: boolean;
}

/** Answers for each phase of the current milestone, having listed each parent of phase folders once. */
export function phaseFinder(
  view: FileView,
  planning: string,
  { milestone, phases, elsewhere }: Roadmap,
): (claim: PhaseClaim) => PhaseFiles {
  const listed = new Set([...phases, ...elsewhere].map(({ phase }) => phase));
  const archives = [...view.list(`${planning}/milestones`).keys()]
    .filter((name) => name.endsWith("-phases"))
    .sort()
    .reverse();
  const isOwn = (name: string) => milestoneNamed(name.replace(/-phases$/, "")) === milestone;
  const archived = (names: readonly string[]) => names.map((name) => `${planning}/milestones/${name}`);
  const current = foldersByPhase(view, [...archived(archives.filter(isOwn)), `${planning}/phases`], listed);
  const earlier = foldersByPhase(view, archived(archives.filter((name) => !isOwn(name))), listed);

  return ({ phase, title, titles, milestone: label }) => {
    const fit = (folder: string) => Math.max(...[title, ...titles].map((each) => likeness(folder, each)));
    const read = (paths: readonly string[]) =>
      paths
        .map((path) => filesIn(view, path, phase, listed))
        .filter(({ reports, summaries, plans }) => reports.length + summaries.length + plans.length > 0);
    // Some projects number each milestone's phases from 1, and leave the old folders where they are.
    const own = (current.get(phase) ?? []).filter(
      (folder) =>
        !elsewhere.some((other) => other.phase === phase && likeness(folder, other.title) > fit(folder)),
    );
    if (own.length > 0 || label) {
      const folders = read(own);
      const unmatched = titles.filter((each) => !folders.some(({ path }) => likeness(path, each) > 0));
      const isShort = folders.length > 0 && folders.length < titles.length;
      return { folders, withoutFolder: isShort ? unmatched : [], isEarlier: false };
    }
    // Another milestone may have had an unrelated phase of the same number, so there the name must fit too.
    const alike = (earlier.get(phase) ?? []).filter((folder) => fit(folder) > 0);
    return {
      folders: read(alike.toSorted((a, b) => fit(b) - fit(a)).slice(0, 1)),
      withoutFolder: [],
      isEarlier: alike.length > 0 && milestone !== undefined,
    };
  };
}

function foldersByPhase(
  view: FileView,
  parents: readonly string[],
  listed: ReadonlySet<string>,
): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const parent of parents) {
    for (const name of [...view.list(parent).keys()].sort()) {
      for (const phase of listedFor(name, listed)) {
        folders.set(phase, [...(folders.get(phase) ?? []), `${parent}/${name}`]);
      }
    }
  }
  return folders;
}

/** The most exact of the roadmap's phases that a name fits. One line may write it with a code, and another without. */
function listedFor(name: string, listed: ReadonlySet<string>): string[] {
  const fitting = phasesOfName(name).filter((phase) => listed.has(phase));
  const number = fitting.find((phase) => /^\d/.test(phase));
  const coded = fitting.filter((phase) => !/^\d/.test(phase));
  if (number || coded.length > 0 || !/^\d/.test(name)) return [...coded, ...(number ? [number] : [])];
  const [bare] = phasesOfName(name).slice(-1);
  return [...listed].filter((phase) => phase.replace(/^[A-Z]\w*-/, "") === bare);
}

function filesIn(view: FileView, path: string, phase: string, listed: ReadonlySet<string>): PhaseFolder {
  const isOfPhase = (name: string) => {
    const owners = listedFor(name, listed);
    // When GSD renumbers phases by milestone, it renames the folders and not the files in them.
    const isRenumbered = milestoneNumberOf(phase) !== undefined && !owners.some((each) => each.includes("-"));
    return owners.includes(phase) || isRenumbered || !phasesOfName(name).some((each) => /^\d/.test(each));
  };
  const names = [...view.list(path).keys()].filter(isOfPhase).sort();
  const ending = (end: RegExp) => names.filter((name) => end.test(name)).map((name) => `${path}/${name}`);
  return {
    path,
    reports: ending(/(^|-)VERIFICATION\.md$/i),
    summaries: ending(/SUMMARY\.md$/),
    plans: ending(/PLAN\.md$/),
  };
}

/** How many words of the roadmap's title are in the folder's name. */
function likeness(folder: string, title: string): number {
  const wordsIn = (text: string): string[] => folded(text).match(/[a-zа-яё]{2,}/g) ?? [];
  const words = wordsIn(title);
  return wordsIn(folder.slice(folder.lastIndexOf("/"))).filter((word) => words.includes(word)).length;
}
