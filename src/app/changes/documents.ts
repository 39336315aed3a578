import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { type Fact, present } from "../../core/fact.ts";
import { spelledIn } from "../../core/file-view.ts";
import { folded } from "../../core/text.ts";
import type { ChangeDocument } from "../../guard/documents.ts";
import { filesMatching, isPattern } from "../../guard/file-patterns.ts";
import { type ChangePlace, changePath, pathOf } from "../../guard/layout.ts";
import { disk } from "../../system/file-view.ts";
import { readText } from "../../system/text-file.ts";

/** Relative to the root. */
export function approvalPath(root: string, { layout, name, archivedAt }: ChangePlace): string {
  return spelledIn(disk, root, archivedAt ? `${archivedAt}/approval.md` : pathOf(layout.approval, name));
}

/** The files that the design needs, there or not, and then the others that it covers. */
export function designOf(root: string, place: ChangePlace): ChangeDocument[] {
  const { layout, name, archivedAt } = place;
  const folder = archivedAt ?? pathOf(layout.designFolder, name);
  const needed = layout.designFiles
    .filter((file) => !isPattern(file))
    .map((file) => {
      const path = spelledIn(disk, root, `${folder}/${pathOf(file, name)}`);
      return { name: pathOf(file, name).normalize(), path, text: readText(`${root}/${path}`), needed: true };
    });
  const patterns = [...layout.designFiles.filter(isPattern), ...layout.specFiles].map((file) =>
    pathOf(file, name),
  );
  const taken = [...needed, ...ownPlansOf(root, place)].map(({ path }) => path);
  return [...needed, ...matching(root, folder, patterns).filter(({ path }) => !taken.includes(path))];
}

/** The plans in the change's own folder. */
export function ownPlansOf(root: string, place: ChangePlace): ChangeDocument[] {
  return matching(root, changePath(place), place.layout.planFiles);
}

function matching(root: string, folder: string, patterns: readonly string[]): ChangeDocument[] {
  return filesMatching(disk, root, folder, patterns)
    .filter((path) => folded(posix.basename(path)) !== "approval.md")
    .map((path) => ({
      name: folded(path.slice(folder.length + 1)),
      path,
      text: readDocument(`${root}/${path}`),
    }));
}

/** A picture among the specs cannot be shown, but it is covered all the same. */
function readDocument(path: string): Fact<string> {
  const text = readText(path);
  if (text.is !== "unreadable" || /\.md$/i.test(path) || !statSync(path).isFile()) return text;
  const digest = createHash("sha256").update(readFileSync(path)).digest("hex");
  return present(`Not shown, as ${text.why}. Its SHA-256 is ${digest}.\n`);
}
