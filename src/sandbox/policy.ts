// What a run can reach. All of the machine can be read, less what is hidden here, and nothing written but what is named.
import type { FileView } from "../core/file-view.ts";
import { followLinks, type Link } from "./links.ts";

export type Purpose = "setup" | "check" | "agent";

/** The rule for a path and all below it, down to the next such rule. */
export type Place =
  /** `source` is where it really is. */
  | { readonly is: "read" | "write"; readonly path: string; readonly source: string }
  /** A folder is empty, and what is written there is gone when the command ends. */
  | { readonly is: "hidden"; readonly path: string; readonly isFolder: boolean }
  /** The run finds a folder of its own, `source`, in the place of the user's. */
  | { readonly is: "replaced"; readonly path: string; readonly source: string };

export interface Policy {
  /** Each comes after those that it lies in. */
  readonly places: readonly Place[];
  /** The user's links that lie where the run sees nothing of theirs, and that lead to what it may read. */
  readonly links: readonly Link[];
  readonly network: boolean;
}

/** Absolute paths, which may lead through links and need not exist. */
export interface Wishes {
  readonly hidden: readonly string[];
  /** Hidden too, and nothing in them is shown for `read`, `write` or `granted`: the key, the store, other runs. */
  readonly sealed: readonly string[];
  /** The run's own folder for each of the user's. */
  readonly replaced: ReadonlyMap<string, string>;
  /** Where files are put for the run. Like a replaced folder, that leaves no room for a link of the user's. */
  readonly furnished: readonly string[];
  /** What the run's programs are thought to need. That never undoes a rule for the very same path. */
  readonly read: readonly string[];
  /** A folder of the user's to read, for each path within a replaced one. */
  readonly lent: ReadonlyMap<string, string>;
  /** The owner's word, which also takes the place of a cache. */
  readonly granted: { readonly read: readonly string[]; readonly write: readonly string[] };
  /** The work tree and what it stands on, wherever they are. */
  readonly own: { readonly read: readonly string[]; readonly write: readonly string[] };
  readonly network: boolean;
}

export const liesIn = (folder: string, path: string): boolean => `${path}/`.startsWith(`${folder}/`);

export const withTilde = (home: string, path: string): string =>
  liesIn(home, path) ? `~${path.slice(home.length)}` : path;

/** The rule that holds for a path. Undefined where the machine is seen as it is. */
export function placeOf(places: readonly Place[], path: string): Place | undefined {
  return places.findLast((place) => liesIn(place.path, path));
}

export const isShown = (place: Place | undefined): boolean =>
  !place || place.is === "read" || place.is === "write";

export function policyOf(wishes: Wishes, view: FileView): Policy {
  const links = new Map<string, Link>();
  const real = (path: string) => followLinks(path, view).path;
  const occupied = [...wishes.replaced.keys(), ...wishes.furnished];
  const sealed = wishes.sealed.map(real);

  function shown(is: "read" | "write", paths: readonly string[], barred: readonly string[]): Place[] {
    return [...new Set(paths)].flatMap((given) => {
      const found = followLinks(given, view);
      if (!view.entry(found.path) || barred.some((folder) => liesIn(folder, found.path))) return [];
      const inTheWay = found.links.filter((link) => occupied.some((path) => liesIn(link.path, path)));
      for (const link of found.links) if (!inTheWay.includes(link)) links.set(link.path, link);
      return [found.path, ...inTheWay.map(({ onTheWayTo }) => onTheWayTo)].map((path) => ({
        is,
        path,
        source: found.path,
      }));
    });
  }
  const hidden = (paths: readonly string[]) =>
    paths.map(real).flatMap((path): Place[] => {
      const entry = view.entry(path);
      return entry ? [{ is: "hidden", path, isFolder: entry.is === "folder" }] : [];
    });

  // Seen at another path, a folder would show whatever is sealed within it.
  const lent = Array.from(
    wishes.lent,
    ([path, source]) => ({ is: "read", path, source: real(source) }) as const,
  ).filter(({ source }) => !sealed.some((folder) => liesIn(folder, source) || liesIn(source, folder)));

  // Of two rules for one path, the later holds.
  const wanted: Place[] = [
    ...shown("read", wishes.read, sealed),
    ...hidden([...wishes.hidden, ...sealed]),
    ...Array.from(wishes.replaced, ([path, source]) => ({ is: "replaced", path, source }) as const),
    ...lent,
    ...shown("read", wishes.granted.read, sealed),
    ...shown("write", wishes.granted.write, sealed),
    ...shown("read", wishes.own.read, []),
    ...shown("write", wishes.own.write, []),
  ];
  const places: Place[] = [];
  for (const place of [...new Map(wanted.map((each) => [each.path, each])).values()].sort(byDepth))
    if (place.path !== "/" && isNeeded(place, placeOf(places, place.path), view)) places.push(place);

  return {
    places,
    links: [...links.values()].filter(({ path }) => {
      const place = placeOf(places, path);
      return !isShown(place) && place?.path !== path;
    }),
    network: wishes.network,
  };
}

const byDepth = (one: Place, other: Place) => one.path.length - other.path.length;

function isNeeded(place: Place, around: Place | undefined, view: FileView): boolean {
  if (place.is === "read") return !isShown(around);
  // Nothing can be put where the user has no such folder, in one that cannot be written.
  if (place.is === "replaced") return !isShown(around) || view.entry(place.path)?.is === "folder";
  return place.is === "write" || isShown(around);
}
