import { join, posix } from "node:path";
import { newest } from "../../clear/dated.ts";
import type { CheckoutStatus, HandoffFacts } from "../../clear/facts.ts";
import { disk } from "../../system/file-view.ts";
import { PLANNING, readNote } from "./notes.ts";
import { literal, type TrackedFolder } from "./repository.ts";
import { commitTimes, dated, lastCommit } from "./times.ts";

const CONTINUE_HERE = /^\.?continue-here.*\.md$/i;
// Also those that are gone, since resuming deletes a handoff and that commit is no work.
const GSD_PATHSPECS = [`:(glob,icase)${PLANNING}/**/HANDOFF.json`, ":(glob,icase)**/.continue-here*.md"];
// Down to a phase folder within a workstream.
const DEPTH = 4;

interface HandoffPlaces {
  readonly isGsd: boolean;
  readonly named: readonly string[];
  /** The vault's path within the checkout, if it lies there. Writing to it is no work either. */
  readonly vault: readonly string[];
}

export async function readHandoffs(
  repository: TrackedFolder,
  checkout: Promise<CheckoutStatus>,
  { isGsd, named, vault }: HandoffPlaces,
): Promise<HandoffFacts> {
  const { root } = repository;
  const own = named.map((path) => posix.normalize(path));
  if (!isGsd && own.length === 0) return { handoffs: undefined, named: own, newestWork: undefined };

  const atRoot = [...disk.list(root).keys()].filter(
    (name) => name.startsWith(".") && CONTINUE_HERE.test(name),
  );
  const paths = [
    ...own.filter((path) => disk.entry(join(root, path))),
    ...(isGsd ? [...atRoot, ...handoffsBelow(root, PLANNING, DEPTH)] : []),
  ];
  const [commits, commit, { changes }] = await Promise.all([
    commitTimes(repository, paths.map(literal), checkout),
    lastCommit(repository, [...GSD_PATHSPECS, ...[...own, ...vault].map(literal)]),
    checkout,
  ]);
  const isWork = (path: string) =>
    !own.includes(path) &&
    !isGsdHandoff(path) &&
    !vault.some((folder) => path.startsWith(`${folder}/`) || path === folder);
  return {
    named: own,
    handoffs: paths.map((path) => ({ ...dated(root, path, commits), text: readNote(join(root, path)) })),
    newestWork: newest([...changes.filter(({ path }) => isWork(path)), ...(commit ? [commit] : [])]),
  };
}

function isGsdHandoff(path: string): boolean {
  const name = posix.basename(path);
  return (
    CONTINUE_HERE.test(name) || (name.toLowerCase() === "handoff.json" && path.startsWith(`${PLANNING}/`))
  );
}

function handoffsBelow(root: string, folder: string, depth: number): string[] {
  return [...disk.list(join(root, folder))].flatMap(([name, is]) => {
    const path = `${folder}/${name}`;
    // What lies in an archived milestone is a leftover, however lately it was moved there.
    if (is === "folder")
      return depth > 0 && name !== "milestones" ? handoffsBelow(root, path, depth - 1) : [];
    return isGsdHandoff(path) ? path : [];
  });
}
