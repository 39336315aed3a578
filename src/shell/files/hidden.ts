import { posix } from "node:path";
import { isRunningLow } from "../budget.ts";
import { pastLimit, type Shell } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";

/** A list that was cut short does no harm until something is changed. Then it may hide a protected file. */
export function noteHiddenWrites(shell: Shell, path: string): void {
  const { analysis } = shell;
  for (const limit of analysis.unfinished.splice(0)) pastLimit(shell, limit);
  if (isKnown(path)) return;
  const isTired = isRunningLow(analysis) && !analysis.isOnDisk;
  const why = analysis.cut ?? (isTired ? "the command is too large to work out each path" : undefined);
  if (why === undefined || !mayBeProtected(shell, posix.basename(path).toLowerCase())) return;
  // Most long scripts write paths that would be unknown however far they were followed.
  if (analysis.script !== undefined && !analysis.protection?.mentionIn(analysis.script)) {
    noteTooLong(shell, analysis.script);
    return;
  }
  const folder = posix.dirname(path.slice(0, path.indexOf(UNKNOWN) + 1));
  // A value that begins a word may be an absolute path, and so lead anywhere.
  const isAnywhere = folder === shell.cwd;
  pastLimit(shell, {
    why,
    fix: "Work on fewer files in each call, or give their folder to one command.",
    ...(!isAnywhere && { folders: [folder] }),
  });
}

function mayBeProtected({ analysis: { protection } }: Shell, name: string): boolean {
  // A name that is known is judged like any other.
  if (isKnown(name)) return false;
  const [start, end] = [name.slice(0, name.indexOf(UNKNOWN)), name.slice(name.lastIndexOf(UNKNOWN) + 1)];
  return protection?.names.some((each) => each.startsWith(start) && each.endsWith(end)) ?? true;
}

/** For a script or patch that cannot be known, and so may be a text that was too long to read. */
export function noteLongTexts(shell: Shell): void {
  const { unread, protection } = shell.analysis;
  for (const path of unread) if (protection?.isLongText(path)) noteTooLong(shell, path);
  unread.clear();
}

/** A file that is too long to follow counts as an unknown program, unless it names what is protected. */
export function noteTooLong(shell: Shell, path: string): void {
  const why = `${path} is too long to follow to its end`;
  const mention = shell.analysis.protection?.mentionIn(path);
  if (mention) {
    pastLimit(shell, {
      why: `${why}, and it names ${mention}`,
      fix: "Split it, so that the part which names that is a short file of its own.",
    });
  } else shell.analysis.unknown.add(why);
}
