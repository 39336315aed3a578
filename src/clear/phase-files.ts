import type { FileView } from "../core/file-view.ts";
import { milestoneNamed, phaseOfName } from "./numbering.ts";
import type { PhaseClaim } from "./roadmap.ts";

/** Where a phase's files are. Paths are absolute. */
export interface PhaseFiles {
  readonly report: string | undefined;
  readonly summaries: readonly string[];
  readonly plans: readonly string[];
  /** The roadmap does not say so, but the phase is archived with an earlier milestone. */
  readonly isEarlier: boolean;
}

/** Answers for each phase of the current milestone, having listed each parent of phase folders once. */
export function phaseFinder(
  view: FileView,
  planning: string,
  milestone: string | undefined,
): (claim: PhaseClaim) => PhaseFiles {
  const archives = [...view.list(`${planning}/milestones`).keys()]
    .filter((name) => name.endsWith("-phases"))
    .sort()
    .reverse();
  const isOwn = (name: string) => milestoneNamed(name.replace(/-phases$/, "")) === milestone;
  const listAll = (folders: readonly string[]) =>
    folders.map((folder) => foldersByPhase(view, `${planning}/${folder}`));
  const current = listAll([...archives.filter(isOwn).map((name) => `milestones/${name}`), "phases"]);
  const earlier = listAll(archives.filter((name) => !isOwn(name)).map((name) => `milestones/${name}`));

  return ({ phase, title, milestone: label }) => {
    const alike = (folders: readonly string[]) =>
      folders.toSorted((a, b) => likeness(b, title) - likeness(a, title))[0];
    const own = alike(current.find((folders) => folders.has(phase))?.get(phase) ?? []);
    if (own || label) return { ...filesIn(view, own, phase), isEarlier: false };
    // Another milestone may have had an unrelated phase of the same number, so there the name must fit too.
    const archived = alike(
      earlier.flatMap((folders) => folders.get(phase) ?? []).filter((folder) => likeness(folder, title) > 0),
    );
    return {
      ...filesIn(view, archived, phase),
      isEarlier: archived !== undefined && milestone !== undefined,
    };
  };
}

function foldersByPhase(view: FileView, path: string): Map<string | undefined, string[]> {
  const folders = new Map<string | undefined, string[]>();
  for (const name of [...view.list(path).keys()].sort()) {
    const phase = phaseOfName(name);
    folders.set(phase, [...(folders.get(phase) ?? []), `${path}/${name}`]);
  }
  return folders;
}

function filesIn(view: FileView, folder: string | undefined, phase: string): Omit<PhaseFiles, "isEarlier"> {
  const names = (folder ? [...view.list(folder).keys()] : [])
    .filter((name) => (phaseOfName(name) ?? phase) === phase)
    .sort();
  const ending = (end: RegExp) => names.filter((name) => end.test(name)).map((name) => `${folder}/${name}`);
  // As GSD prefers them: the phase's own, then any other, and the bare name last.
  const [report] = [
    /^([a-z]\w*-)?[\d.]+[a-z]?-VERIFICATION\.md$/i,
    /-VERIFICATION\.md$/,
    /^VERIFICATION\.md$/,
  ].flatMap(ending);
  return { report, summaries: ending(/SUMMARY\.md$/), plans: ending(/PLAN\.md$/) };
}

/** How many words of the roadmap's title are in the folder's name. */
function likeness(folder: string, title: string): number {
  const wordsIn = (text: string): string[] =>
    text
      .normalize()
      .toLowerCase()
      .match(/[a-zа-яё]{2,}/g) ?? [];
  return wordsIn(folder.slice(folder.lastIndexOf("/"))).filter((word) => wordsIn(title).includes(word))
    .length;
}
