// What a patch did to each line of a file.
import { diffArrays } from "diff";
import type { ChangedFile, Side } from "../patch.ts";

export type Fate =
  /** `line` is its number after the patch. */
  | { readonly is: "kept"; readonly line: number | undefined }
  /** Lines that were taken out and those put in their place have the same `hunk`. One `isInserted` in place of none. */
  | { readonly is: "changed"; readonly hunk: number; readonly text: string; readonly isInserted: boolean };

/** With no line, it answers for the file as a whole. */
export type LineMap = (side: Side, path: string, line: number | undefined) => Fate;

/** A file that differs by more is taken as rewritten, since the time to compare grows with its square. */
const MOST_EDITS = 4000;

export function lineMapOf(files: readonly ChangedFile[]): LineMap {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const compared = new Map<string, Record<Side, Fate[]>>();
  return (side, path, line) => {
    const file = byPath.get(path);
    if (!file) return { is: "kept", line };
    if (line === undefined)
      return file.before && file.after
        ? { is: "kept", line }
        : { is: "changed", hunk: 0, text: "", isInserted: !file.before };
    const fates = compared.get(path) ?? fatesIn(file);
    compared.set(path, fates);
    return fates[side][line - 1] ?? { is: "kept", line };
  };
}

/** A line that was only indented is kept. */
function fatesIn({ before, after }: ChangedFile): Record<Side, Fate[]> {
  const [old = [], now = []] = [before, after].map((side) =>
    side?.text?.split("\n").map((line) => line.trim()),
  );
  const parts = diffArrays(old, now, { maxEditLength: MOST_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  const fates: Record<Side, Fate[]> = { before: [], after: [] };
  let hunk = 0;
  for (const [index, { value, added, removed }] of parts.entries()) {
    const isInserted = added && !parts[index - 1]?.removed;
    for (const text of value) {
      if (added || removed) fates[added ? "after" : "before"].push({ is: "changed", hunk, text, isInserted });
      else {
        const kept = { is: "kept", line: fates.after.length + 1 } as const;
        fates.before.push(kept);
        fates.after.push(kept);
        hunk += 1;
      }
    }
  }
  return fates;
}
