// A scanner that runs in a subfolder may give its paths from there, and its report does not say which that was.
import { posix } from "node:path";
import type { ChangedFile } from "../patch.ts";
import { type EvidenceFile, filesOf, type Sides, twinOf } from "./files.ts";

/** The same evidence, with each scan's paths from the repository's root. `tracked` are the paths of the head. */
export function fromRoot(sides: Sides, tracked: readonly string[], files: readonly ChangedFile[]): Sides {
  const changed = new Set(files.map(({ path }) => path));
  const paths = new Set([...tracked, ...changed]);
  // One folder for both sides, or no old finding would be known again.
  const folders = filesOf("scan", sides.head).map((report) => {
    const both = [report, twinOf(report, filesOf("scan", sides.base))].map((each) => each?.scan.alerts ?? []);
    const [now, old] = both.map((alerts) => String(alerts.map(({ file, line, key }) => [file, line, key])));
    const reported = new Set(both.flat().flatMap(({ file }) => (isRelative(file) ? file : [])));
    return { ...report, folder: folderOf([...reported], paths, changed, now !== old) };
  });
  function moved(each: EvidenceFile): EvidenceFile {
    const folder = twinOf(each, folders)?.folder;
    if (each.is !== "scan" || !folder) return each;
    const alerts = each.scan.alerts.map((alert) =>
      isRelative(alert.file) ? { ...alert, file: posix.join(folder, alert.file) } : alert,
    );
    return { ...each, scan: { ...each.scan, alerts } };
  }
  return { base: sides.base.map(moved), head: sides.head.map(moved) };
}

const isRelative = (file: string) => file !== "" && !/^(\/|[\w+.-]+:)/.test(file);

/**
 * The one that holds most of the reported files. Packages may have files of the same names, and then it is one that the
 * patch changed if the findings differ, and one that it left alone if they do not.
 */
function folderOf(
  reported: readonly string[],
  paths: ReadonlySet<string>,
  changed: ReadonlySet<string>,
  findingsDiffer: boolean,
): string {
  const wanted = new Set(reported);
  const held = new Map<string, string[]>();
  for (const path of paths)
    for (const at of [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)])
      if (wanted.has(path.slice(at)) && !held.get(path.slice(0, at))?.push(path))
        held.set(path.slice(0, at), [path]);
  const ranked = [...held].map(([folder, own]) => ({
    folder,
    rank: 2 * own.length + Number(own.some((path) => changed.has(path)) === findingsDiffer),
  }));
  return (
    ranked.sort((one, other) => other.rank - one.rank || one.folder.length - other.folder.length)[0]
      ?.folder ?? ""
  );
}
