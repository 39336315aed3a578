// Which plans belong to which change.
import { readApproval } from "../../artifacts/approval-file.ts";
import { known } from "../../core/fact.ts";
import { folded } from "../../core/text.ts";
import { type ChangeDocument, coveredBy } from "../../guard/documents.ts";
import { type ChangePlace, formerIds, type Layout, ownerOfPlan, placeOf } from "../../guard/layout.ts";
import { type Checkout, changeAt, changesIn, layoutAt } from "../../guard/places.ts";
import { plansInFolder } from "../../guard/references.ts";
import { specOf, specPaths } from "../../guard/spec-line.ts";
import { disk } from "../../system/file-view.ts";
import { askGit } from "../../system/git.ts";
import { readText } from "../../system/text-file.ts";
import { approvalPath, ownPlansOf } from "./documents.ts";
import { archivesOf, isActive } from "./find.ts";
import { commitOf, plansSince } from "./history.ts";

type Owners =
  | Exclude<ReturnType<typeof specOf>, { is: "changes" }>
  | { readonly is: "changes"; readonly places: readonly ChangePlace[] };

/** The changes that a plan lies in or names, which need not exist. */
export function ownersOf(checkout: Checkout, path: string, text: string): Owners {
  const { root } = checkout;
  const layout = layoutAt(disk, checkout, path);
  const exists = (place: ChangePlace | undefined) =>
    place && (isActive(checkout, place) || archivesOf(checkout, place).length > 0);
  const byPath = specPaths(path, text).flatMap((written) => {
    const paths = [layout.base + written, written.replace(`${root}/`, "")];
    return paths.map((each) => changeAt(disk, checkout, each)).find(exists) ?? [];
  });
  if (byPath.some((place) => place.layout.change !== layout.change)) {
    const own = ownerOfPlan(layout, path);
    return { is: "changes", places: [...(own ? [placeOf(layout, own)] : []), ...byPath] };
  }

  const active = changesIn(disk, root, layout);
  const names = active.map(({ name }) => name);
  const first = specOf(path, text, layout, names);
  // A bare name may be that of a change which has been archived since.
  const archived =
    first.is === "legacy" && layout.archive ? [...disk.list(`${root}/${layout.archive}`).keys()] : [];
  const spec = archived.length > 0 ? specOf(path, text, layout, archived.flatMap(formerIds)) : first;
  if (spec.is !== "changes") return spec;
  const placed = (name: string) =>
    isActive(checkout, placeOf(layout, name)) ? undefined : active.find((place) => place.name === name);
  return { is: "changes", places: spec.ids.map((name) => placed(name) ?? placeOf(layout, name)) };
}

/** The plans in the plans folders of a package and of the root. */
export function sharedPlans({ root, rules }: Checkout, layout: Layout): ChangeDocument[] {
  const paths = new Set([layout, rules.layout].flatMap((each) => plansInFolder(disk, root, each)));
  return [...paths].map((path) => ({ name: "", path, text: readText(`${root}/${path}`) }));
}

function plansNaming(
  checkout: Checkout,
  place: ChangePlace,
  inFolder: readonly ChangeDocument[],
): ChangeDocument[] {
  const word = folded(place.name).split(/[^\p{L}\p{N}]/u)[0] ?? "";
  return inFolder.filter(({ path, text }) => {
    const written = known(text) ?? "";
    if (!folded(written).includes(word)) return false;
    const owners = ownersOf(checkout, path, written);
    if (owners.is === "archived") return place.archivedAt?.endsWith(`/${owners.name}`);
    return owners.is === "changes" && owners.places.some(({ id }) => folded(id) === folded(place.id));
  });
}

/** All plans of a change. Under a name that was used before, those of the archived change are left out. */
export async function plansOf(
  checkout: Checkout,
  place: ChangePlace,
  inFolder: readonly ChangeDocument[],
): Promise<ChangeDocument[]> {
  const { root } = checkout;
  if (place.archivedAt) return archivedPlans(checkout, place, inFolder);
  const [own, shared] = [ownPlansOf(root, place), plansNaming(checkout, place, inFolder)];
  const archives = shared.length > 0 ? archivesOf(checkout, place) : [];
  if (archives.length === 0) return [...own, ...shared];

  const spent = archives
    .flatMap((archive) => archivedPlans(checkout, archive, inFolder))
    .map(({ path }) => path);
  const folders = archives.flatMap(({ archivedAt }) => archivedAt ?? []);
  const archiving = await askGit(root, [
    "--literal-pathspecs",
    "rev-list",
    "--max-count=1",
    "HEAD",
    "--",
    ...folders,
  ]);
  const before = archiving ? await commitOf(root, `${archiving}^`) : undefined;
  const left = shared.filter(({ path }) => !spent.includes(path));
  return [...own, ...(await plansSince(checkout, before, left))];
}

/**
 * Plans in the plans folder stay behind when their change is archived, and a later change may take its name. They are
 * named by date, so the archived change's own are the run of them that its approval fits.
 */
function archivedPlans(
  checkout: Checkout,
  place: ChangePlace,
  inFolder: readonly ChangeDocument[],
): ChangeDocument[] {
  const { root } = checkout;
  const [own, shared] = [ownPlansOf(root, place), plansNaming(checkout, place, inFolder)];
  const digest = known(readApproval(readText(`${root}/${approvalPath(root, place)}`), "plan"))?.sha256;
  for (let length = 0; length <= shared.length; length++) {
    for (let start = 0; start + length <= shared.length; start++) {
      const plans = [...own, ...shared.slice(start, start + length)];
      if (coveredBy(digest, "plan", plans)) return plans;
    }
  }
  return own;
}
