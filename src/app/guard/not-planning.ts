// Writes to a plan that plan nothing, and so need no approved design.
import type { Write } from "../../core/effects.ts";
import { present } from "../../core/fact.ts";
import { MAX_TEXT_BYTES } from "../../core/text.ts";
import { isWithin } from "../../core/within.ts";
import { contentOf } from "../../guard/documents.ts";
import { changePath, designPaths } from "../../guard/layout.ts";
import { changeAt, changesIn } from "../../guard/places.ts";
import { disk } from "../../system/file-view.ts";
import { isActive } from "../changes/find.ts";
import type { RepositoryWrite } from "./writes.ts";

/** `all` are the writes of the same call. */
export function plansNothing(plan: RepositoryWrite, all: readonly Write[]): boolean {
  return marksOrFormats(plan) || goesWithItsChange(plan, all);
}

function marksOrFormats({ path, write }: RepositoryWrite): boolean {
  const [before, after] = [disk.read(write.path), write.content];
  if (before === undefined || after === undefined || after === before || after.length > MAX_TEXT_BYTES)
    return false;
  const meaning = (text: string) => contentOf({ name: path, text: present(text) });
  return meaning(before) === meaning(after);
}

/** A draft may be dropped, renamed or copied as a whole. One with an approval.md meets gate C instead. */
function goesWithItsChange({ repository, path, write }: RepositoryWrite, all: readonly Write[]): boolean {
  const { root } = repository;
  const place = changeAt(disk, repository, path);
  if (!place) return false;
  const design = `${root}/${designPaths(place.layout, place.name)[0]}`;
  if (!all.some((other) => other.how === write.how && isWithin(other.path, design))) return false;
  if (write.how === "delete") return true;

  if (isActive(repository, place)) return false;
  const inner = path.slice(changePath(place).length);
  return changesIn(disk, root, place.layout)
    .map((other) => `${root}/${changePath(other)}`)
    .some(
      (folder) =>
        write.move?.from === folder ||
        (write.content !== undefined && write.content === disk.read(folder + inner)),
    );
}
