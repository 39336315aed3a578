// To copy a change's specs into the published ones by hand does what archiving does, and needs the same approvals.
import { spelledIn } from "../../core/file-view.ts";
import { type Change, isReady } from "../../guard/change.ts";
import { carriedOutBy } from "../../guard/deltas.ts";
import { type ChangePlace, changePath, publishedSpecAt } from "../../guard/layout.ts";
import { changesIn, packageAt } from "../../guard/places.ts";
import { disk } from "../../system/file-view.ts";
import { readChange } from "./changes.ts";
import type { ChangeWorkspace } from "./workspace.ts";

interface SpecEdit {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/**
 * The unapproved changes whose specs this edit would publish. A line that an approved change also has, or one of
 * those just `archived`, is that one's.
 */
export async function publishedEarly(
  workspace: ChangeWorkspace,
  { path, before, after }: SpecEdit,
  archived: readonly ChangePlace[] = [],
): Promise<Change[]> {
  const { root } = workspace;
  const layout = packageAt(disk, workspace, path);
  const spec = publishedSpecAt(layout, path);
  if (!spec) return [];
  const carriedOut = carriedOutBy(before, after);
  const linesFrom = (place: ChangePlace) =>
    carriedOut(disk.read(`${root}/${spelledIn(disk, root, `${changePath(place)}/${spec}`)}`) ?? "");

  const sources = await Promise.all(
    changesIn(disk, root, layout)
      .map((place) => ({ place, lines: linesFrom(place) }))
      .filter(({ lines }) => lines.length > 0)
      .map(async ({ place, lines }) => ({ change: await readChange(workspace, place), lines })),
  );
  const approved = new Set([
    ...archived.filter((place) => place.layout.base === layout.base).flatMap(linesFrom),
    ...sources.filter(({ change }) => isReady(change)).flatMap(({ lines }) => lines),
  ]);
  return sources.filter(({ lines }) => lines.some((line) => !approved.has(line))).map(({ change }) => change);
}
