// When a project was last worked on.

import { basename, join, relative, resolve } from "node:path";
import { type Dated, newest } from "../../clear/dated.ts";
import { isWithin } from "../../core/within.ts";
import { disk } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { checkoutAround, type FoundCheckout } from "./checkouts.ts";
import { PLANNING } from "./notes.ts";
import { literal } from "./repository.ts";
import { lastCommit, mtimeOf } from "./times.ts";

export const CONTINUE_HERE = /^\.?continue-here.*\.md$/i;
// Also those that are gone, since resuming deletes a handoff and that commit is no work.
const GSD_PATHSPECS = [`:(glob,icase)**/${PLANNING}/**/HANDOFF.json`, ":(glob,icase)**/.continue-here*.md"];
// What GSD, an editor or the system writes without anybody's working.
const WRITTEN_BY_TOOLS =
  /^\.|^(config\.json|active-workstream|graphs|intel|node_modules|Thumbs\.db)$|\.(lock|log|jsonl|tmp|swp)$|~$/;

export function isGsdHandoff(path: string): boolean {
  const name = basename(path);
  return (
    CONTINUE_HERE.test(name) || (name.toLowerCase() === "handoff.json" && path.includes(`/${PLANNING}/`))
  );
}

/** Paths are absolute. */
interface Scope {
  /** Everything, when left out. */
  readonly only?: string;
  readonly except: readonly string[];
}

/** The newest changed file, commit or stash. Its path is given from `root`. */
export async function newestWork(
  root: string,
  checkouts: readonly FoundCheckout[],
  { only, except }: Scope,
): Promise<Dated | undefined> {
  const counts = (path: string) =>
    (!only || isWithin(only, path)) && !except.some((each) => isWithin(each, path));
  const nested = new Set(checkouts.map(({ repository }) => `${repository.root}/`));
  const found = checkouts.map(async ({ repository, kind, origin, status }) => {
    const part = only && isWithin(origin, only) ? relative(origin, only) : undefined;
    if (kind === "other work" || (part === undefined && !counts(origin))) return [];
    const leftOut = except.filter((path) => path !== origin && isWithin(origin, path));
    const [commit, { changes, stashedAt }] = await Promise.all([
      lastCommit(part ? { ...repository, prefix: `${part}/` } : repository, [
        ...GSD_PATHSPECS,
        ...leftOut.map((path) => literal(relative(origin, path))),
      ]),
      status,
    ]);
    const name = relative(root, repository.root);
    const inGit = [
      commit,
      stashedAt === undefined || only ? undefined : { path: "the stash", at: stashedAt },
    ];
    const isWork = ({ path }: Dated) =>
      counts(join(origin, path)) &&
      !isGsdHandoff(join(origin, path)) &&
      !nested.has(join(repository.root, path));
    return [
      ...changes.filter(isWork).map(({ path, at }) => ({ path: join(name, path), at })),
      ...inGit.flatMap((each) =>
        each ? { ...each, path: name ? `${each.path} in ${name}` : each.path } : [],
      ),
    ];
  });
  return newest((await Promise.all(found)).flat());
}

/** The newest file in the `.planning/` of `folder` that git ignores, or that is in no checkout at all. */
export async function newestIgnoredPlan(
  root: string,
  checkouts: readonly FoundCheckout[],
  folder: string,
  except: readonly string[],
): Promise<Dated | undefined> {
  const planning = join(folder, PLANNING);
  const real = realPath(planning);
  const checkout = checkoutAround(checkouts, real);
  const ignored = checkout
    ? (await checkout.status).ignored.map((path) => resolve(checkout.repository.root, path))
    : [real];
  const near = ignored.filter((path) => isWithin(path, real) || isWithin(real, path));
  const files = (near.length > 0 ? plansBelow(real) : [])
    .filter(
      (path) => near.some((each) => isWithin(each, path)) && !except.some((each) => isWithin(each, path)),
    )
    .map((path) => planning + path.slice(real.length))
    .filter((path) => !isGsdHandoff(path));
  return newest(files.map((path) => ({ path: relative(root, path), at: mtimeOf(path) })));
}

function plansBelow(folder: string): string[] {
  return [...disk.list(folder)]
    .filter(([name]) => !WRITTEN_BY_TOOLS.test(name))
    .flatMap(([name, is]) => (is === "folder" ? plansBelow(`${folder}/${name}`) : `${folder}/${name}`));
}
