import { posix } from "node:path";
import { nearest } from "../../core/nearest.ts";
import { listed } from "../../core/render.ts";
import { folded } from "../../core/text.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { type ChangePlace, changePath, formerIds, type Layout, placeOf } from "../../guard/layout.ts";
import { type Checkout, changesIn, PACKAGE_MARKS, packageAt } from "../../guard/places.ts";
import { disk } from "../../system/file-view.ts";
import { git, nulSeparated } from "../../system/git.ts";

/** The root's layout, and then that of each package with a workflow that git does not ignore. */
export async function allLayouts(checkout: Checkout): Promise<Layout[]> {
  const marks = PACKAGE_MARKS.map(([, mark]) => mark);
  const patterns = marks.flatMap((mark) => [`*/${mark}`, `*/${mark}/*`]);
  const files = await git(checkout.root, [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    "--",
    ...patterns,
  ]);
  const bases = nulSeparated(files).flatMap((path) =>
    marks.flatMap((mark) => path.slice(0, `${path}/`.indexOf(`/${mark}/`) + 1) || []),
  );
  const layouts = ["", ...new Set(bases.sort())].map((base) => packageAt(disk, checkout, base));
  return [...new Map(layouts.map((layout) => [layout.base, layout])).values()];
}

export async function activeChanges(checkout: Checkout): Promise<ChangePlace[]> {
  return (await allLayouts(checkout)).flatMap((layout) => changesIn(disk, checkout.root, layout));
}

export function isActive({ root }: Checkout, place: ChangePlace): boolean {
  return disk.entry(`${root}/${changePath(place)}`) !== undefined;
}

/** The archived changes that had this one's name, with at most a date in front. */
export function archivesOf({ root }: Checkout, place: ChangePlace): ChangePlace[] {
  const { layout, name } = place;
  const folders = layout.archive ? [...disk.list(`${root}/${layout.archive}`).keys()] : [];
  return folders
    .filter(
      (folder) => formerIds(folder).includes(name) && /^[\d._TZ-]*$/.test(folder.slice(0, -name.length)),
    )
    .map((folder) => ({ ...place, archivedAt: `${layout.archive}/${folder}` }));
}

/**
 * The active change that a person named by its id, its path or its name, or the finding that there is none.
 * `from` is the folder that they are in, relative to the root.
 */
export async function findChange(
  checkout: Checkout,
  typed: string,
  from = "",
): Promise<ChangePlace | Finding> {
  const home = packageAt(disk, checkout, `${from}/`);
  const active = await activeChanges(checkout);
  const ids = active.map(({ id }) => id);
  const path = posix.relative(checkout.root, posix.resolve(checkout.root, from, typed));
  const isSame = (one: string, other: string) => folded(one) === folded(other);
  const ways: ((place: ChangePlace) => boolean)[] = [
    ({ id }) => id === home.base + typed,
    ({ id }) => isSame(id, home.base + typed),
    ({ id }) => isSame(id, typed),
    (place) => [path, typed.replace(/\/$/, "")].some((each) => isSame(changePath(place), each)),
    ({ id }) => folded(id).endsWith(folded(`/${typed}`)),
  ];
  const [found, ...others] = ways.map((way) => active.filter(way)).find((some) => some.length > 0) ?? [];
  const { block } = findingsOf("change");
  if (found && others.length === 0) return found;
  if (found)
    return block(
      `Several changes are called ${typed}.`,
      `Name one of ${listed([found, ...others].map(({ id }) => id))}.`,
    );

  const place = placeOf(home, typed);
  if (archivesOf(checkout, place).length > 0)
    return block(`${typed} is archived.`, "New work needs a new change.");
  const fix =
    ids.length > 0
      ? `Did you mean ${nearest(typed, ids)}? \`routelock status\` lists them all.`
      : "Have the agent write its design first.";
  return block(`There is no change ${typed} at ${changePath(place)}.`, fix);
}
