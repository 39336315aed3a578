import { join, relative } from "node:path";
import { type Dated, newest } from "../../clear/dated.ts";
import type { Handoff, HandoffFacts } from "../../clear/facts.ts";
import { isWithin } from "../../core/within.ts";
import { disk } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { checkoutAround, type FoundCheckout } from "./checkouts.ts";
import { PLANNING, readNote } from "./notes.ts";
import type { GsdProject, Project } from "./project.ts";
import { literal } from "./repository.ts";
import { commitTimes, dated } from "./times.ts";
import { CONTINUE_HERE, isGsdHandoff, newestIgnoredPlan, newestWork } from "./work.ts";

// Down to a phase folder within a workstream of a named project.
const DEPTH = 5;

/** Paths are absolute. */
interface HandoffPlaces {
  readonly named: readonly string[];
  /** The vault, if it lies within the project. Writing to it is no work either. */
  readonly vault: readonly string[];
}

/** One entry for each GSD project, or one for the files that the config names. Empty when there is neither. */
export async function readHandoffs(
  { root, judged, packages }: Project,
  checkouts: readonly FoundCheckout[],
  { named, vault }: HandoffPlaces,
): Promise<HandoffFacts[]> {
  if (judged.length === 0 && named.length === 0) return [];
  const projects = (judged.length > 0 ? judged : [undefined]).map((gsd) => ({
    gsd,
    paths: [...named.filter((path) => disk.entry(path)), ...(gsd ? gsdHandoffs(gsd) : [])],
  }));
  const except = [
    ...named,
    ...vault,
    ...projects.flatMap(({ paths }) => paths.map((path) => realPath(path))),
  ];

  const ownWork = ({ folder, place }: GsdProject) => {
    const inner = packages.filter((other) => other !== place && isWithin(place, other));
    return Promise.all([
      newestIgnoredPlan(root, checkouts, folder, except),
      packages.includes(place)
        ? newestWork(root, checkouts, { only: place, except: [...except, ...inner] })
        : undefined,
    ]);
  };
  const [shared, read] = await Promise.all([
    newestWork(root, checkouts, { except: [...except, ...packages] }),
    Promise.all(
      projects.map(async ({ gsd, paths }) => {
        const [handoffs, work] = await Promise.all([
          readFiles(root, checkouts, paths),
          gsd ? ownWork(gsd) : [],
        ]);
        return { handoffs, work, project: gsd && relative(root, gsd.place) };
      }),
    ),
  ]);

  // Work outside every package needs one handoff that accounts for it, not one in each.
  const latest = newest(read.flatMap(({ handoffs }) => handoffs));
  return read.map(({ handoffs, work, project }) => ({
    handoffs,
    project: project || undefined,
    named: named.map((path) => relative(root, path)),
    newestWork: newest(
      [...work, !latest || handoffs.includes(latest) ? shared : undefined].flatMap(
        (each): Dated | [] => each ?? [],
      ),
    ),
  }));
}

async function readFiles(
  root: string,
  checkouts: readonly FoundCheckout[],
  paths: readonly string[],
): Promise<Handoff[]> {
  const files = paths.map((path) => ({ path, real: realPath(path) }));
  const histories = new Map<FoundCheckout, Promise<Map<string, number>>>();
  const read = files.map(async ({ path, real }) => {
    const checkout = checkoutAround(checkouts, real);
    const top = checkout?.repository.root ?? "/";
    if (checkout && !histories.has(checkout)) {
      const within = files
        .filter((file) => isWithin(top, file.real))
        .map((file) => literal(relative(top, file.real)));
      histories.set(checkout, commitTimes(checkout.repository, within, checkout.status));
    }
    const { at } = dated(
      top,
      relative(top, real),
      (checkout && (await histories.get(checkout))) ?? new Map(),
    );
    return { path: relative(root, path), at, text: readNote(path) };
  });
  return Promise.all(read);
}

function gsdHandoffs({ folder, place }: GsdProject): string[] {
  const beside = [...new Set([folder, place])].flatMap((each) =>
    [...disk.list(each).keys()]
      .filter((name) => name.startsWith(".") && CONTINUE_HERE.test(name))
      .map((name) => join(each, name)),
  );
  return [...beside, ...handoffsBelow(join(folder, PLANNING), DEPTH)];
}

function handoffsBelow(folder: string, depth: number): string[] {
  return [...disk.list(folder)].flatMap(([name, is]) => {
    const path = `${folder}/${name}`;
    // What lies in an archived milestone is a leftover, however lately it was moved there.
    if (is === "folder")
      return depth > 0 && name !== "milestones" && name !== ".git" ? handoffsBelow(path, depth - 1) : [];
    return isGsdHandoff(path) ? path : [];
  });
}
