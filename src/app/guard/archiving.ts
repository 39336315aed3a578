// Finds the changes that a call would archive. Whether they may be is asked in approval-gates.ts.

import { posix } from "node:path";
import type { Effects, Run, Write } from "../../core/effects.ts";
import { isWithin } from "../../core/within.ts";
import type { GatedRepository } from "../../guard/gated-repository.ts";
import { type ChangePlace, changePath, formerIds, idMeant } from "../../guard/layout.ts";
import { archiveArguments } from "../../guard/owner-commands.ts";
import { changeAt, changesIn, layoutsOver, packageAt } from "../../guard/places.ts";
import { PLACEHOLDER } from "../../shell/text.ts";
import { disk } from "../../system/file-view.ts";
import type { Origin } from "./repositories.ts";
import { relativeTo } from "./writes.ts";

export interface Archiving {
  readonly repository: GatedRepository;
  readonly place: ChangePlace;
  /** False when the command does not show which change it means, so that it may be this one. */
  readonly isNamed: boolean;
}

export async function archivingsIn(
  { runs, writes }: Pick<Effects, "runs" | "writes">,
  origin: Origin,
): Promise<Archiving[]> {
  const seen = new Set<string>();
  const all = [
    ...(await Promise.all(runs.map((run) => byCommand(run, origin)))).flat(),
    ...writes.flatMap((write) => byWrite(write, origin, seen)),
  ];
  return [...new Map(all.map((each) => [`${each.repository.root}/${each.place.id}`, each])).values()];
}

/** From a folder that we do not know, as that of a workspace chosen by its name, it may be any package's. */
async function changesWithinReach(repository: GatedRepository, cwd: string): Promise<ChangePlace[]> {
  const { root, rules } = repository;
  if (cwd.includes(PLACEHOLDER)) {
    const { activeChanges } = await import("../changes/find.ts");
    return (await activeChanges(repository)).filter(({ layout }) => layout.archive);
  }
  const layouts = layoutsOver(disk, repository, `${posix.relative(root, cwd)}/`);
  return changesIn(disk, root, layouts.find(({ archive }) => archive) ?? rules.packageLayouts.openspec);
}

async function byCommand(run: Run, { repositoryAt, home }: Origin): Promise<Archiving[]> {
  const words = archiveArguments(run);
  const repository = words && (repositoryAt(run.cwd) ?? (run.cwd.includes(PLACEHOLDER) ? home : undefined));
  if (!words || !repository?.rules.enabled) return [];
  const active = await changesWithinReach(repository, run.cwd);
  const names = active.map(({ name }) => name);
  const named = words.flatMap((word) => idMeant(posix.basename(word), names) ?? []);
  // A plain word that names no change makes OpenSpec fail.
  const isNamed =
    named.length > 0 || (words.length > 0 && words.every((word) => /^(?!.*__unknown__)[\w.-]+$/.test(word)));
  return active
    .filter(
      ({ name, layout }) =>
        !isNamed || named.includes(name) || words.some((word) => isWithin(word, layout.group)),
    )
    .map((place) => ({ repository, place, isNamed }));
}

/** A new folder in the archive that takes a change's files, or its name. `seen` are the folders met so far. */
function byWrite({ path, how, move }: Write, { repositoryAt }: Origin, seen: Set<string>): Archiving[] {
  const repository =
    how === "write" && /\/archive\//i.test(path) ? repositoryAt(posix.dirname(path)) : undefined;
  if (!repository?.rules.enabled) return [];
  const { root } = repository;
  const inner = relativeTo(repository, path);
  const layout = packageAt(disk, repository, inner);
  if (!layout.archive || !isWithin(layout.archive, inner)) return [];
  const [name = ""] = inner.slice(layout.archive.length + 1).split("/");
  const key = `${root}/${layout.archive}/${name}\n${move?.from}`;
  if (seen.has(key)) return [];
  seen.add(key);

  const from =
    move && isWithin(root, move.from) && changeAt(disk, repository, relativeTo(repository, move.from));
  if (from) {
    const members = changesIn(disk, root, layout).filter((each) =>
      isWithin(changePath(from), changePath(each)),
    );
    return (members.length > 0 ? members : [from]).map((place) => ({ repository, place, isNamed: true }));
  }
  const active = disk.entry(`${root}/${layout.archive}/${name}`) ? [] : changesIn(disk, root, layout);
  const [place] = formerIds(name).flatMap((former) => active.filter((each) => each.name === former));
  return place ? [{ repository, place, isNamed: true }] : [];
}
