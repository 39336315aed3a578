// A scanner that runs in a subfolder may give its paths from there, and its report does not say which that was.
import { posix } from "node:path";
import { foldersOf } from "../../core/within.ts";
import type { ChangedFile } from "../patch.ts";
import { type EvidenceFile, filesOf, type Sides, twinOf } from "./files.ts";

/** What tells where a scanner ran. */
interface Clues {
  /** The paths of the head. */
  readonly tracked: readonly string[];
  readonly files: readonly ChangedFile[];
  readonly checks: readonly string[];
}

/** The same evidence, with each scan's paths from the repository's root. A scan that cannot be placed is unreadable. */
export function fromRoot(sides: Sides, { tracked, files, checks }: Clues): Sides {
  const changed = new Set(files.map(({ path }) => path));
  const paths = new Set([...tracked, ...changed]);
  // One folder for both sides, or no old finding would be known again.
  const placed = filesOf("scan", sides.head).map((report) => {
    const both = [report, twinOf(report, filesOf("scan", sides.base))].map((each) => each?.scan.alerts ?? []);
    const [now, old] = both.map((alerts) => String(alerts.map(({ file, line, key }) => [file, line, key])));
    const reported = new Set(both.flat().flatMap(({ file }) => (isRelative(file) ? file : [])));
    const [first, second] = likeliest(
      holdersOf(reported, paths, changed),
      checks[report.from] ?? "",
      now !== old,
    );
    // Any will do to compare by among unchanged files, or when no finding can be new.
    const matters = first?.isChanged && now !== old && report.scan.alerts.length > 0;
    return { ...report, folder: first?.folder, rival: matters ? second?.folder : undefined };
  });
  function moved(each: EvidenceFile): EvidenceFile {
    const { folder, rival } = twinOf(each, placed) ?? {};
    if (each.is !== "scan" || !folder) return each;
    if (rival) {
      const why = `its paths fit both ${folder} and ${rival}, and its check enters neither with \`cd\``;
      return { is: "unreadable", why, from: each.from, file: each.file };
    }
    const alerts = each.scan.alerts.map((alert) =>
      isRelative(alert.file) ? { ...alert, file: posix.join(folder, alert.file) } : alert,
    );
    return { ...each, scan: { ...each.scan, alerts } };
  }
  return { base: sides.base.map(moved), head: sides.head.map(moved) };
}

const isRelative = (file: string) => file !== "" && !/^(\/|[\w+.-]+:)/.test(file);

interface Holder {
  readonly folder: string;
  /** How many of the reported files it has, and whether the patch changes one of those. */
  readonly count: number;
  readonly isChanged: boolean;
}

/** Shortest first. */
function holdersOf(
  reported: ReadonlySet<string>,
  paths: ReadonlySet<string>,
  changed: ReadonlySet<string>,
): Holder[] {
  const held = new Map<string, string[]>();
  for (const path of paths)
    for (const folder of ["", ...foldersOf(path).map((name) => `${name}/`)])
      if (reported.has(path.slice(folder.length)) && !held.get(folder)?.push(path)) held.set(folder, [path]);
  return [...held]
    .map(([folder, own]) => ({ folder, count: own.length, isChanged: own.some((path) => changed.has(path)) }))
    .sort((one, other) => one.folder.length - other.folder.length);
}

// As in `cd web`, `make -C web` and `npm run lint --workspace=web`.
const ENTERED =
  /(?:^|[\s(;&])(?:cd|-[Cw]|--(?:workspace|prefix|filter|cwd|dir|directory))[ =]+["']?([\w@./-]+)/g;

/**
 * Those that hold most of the reported files. Packages may have files of the same names. Then it is one that the check's
 * `line` enters, or else one that the patch changed if the findings differ and left alone if they do not, or else the root.
 */
function likeliest(holders: readonly Holder[], line: string, findingsDiffer: boolean): readonly Holder[] {
  const sinceReturning = line.split(/\bcd (?:\.\.|-)|\) *(?:&&|;)/).at(-1) ?? "";
  const entered = [...sinceReturning.matchAll(ENTERED)].map(([, name = ""]) => posix.join(name, "/"));
  const most = holders.reduce((best, { count }) => Math.max(best, count), 0);
  const signs: ((holder: Holder) => boolean)[] = [
    ({ count }) => count === most,
    ({ folder }) => entered.includes(folder),
    ({ folder }) => entered.some((name) => posix.basename(name) === posix.basename(folder)),
    ({ isChanged }) => isChanged === findingsDiffer,
    ({ folder }) => folder === "",
  ];
  return signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), holders);
}
