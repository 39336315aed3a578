import { isRunningLow, LIMITS } from "../budget.ts";
import { entriesOf } from "../files/overlay.ts";
import { isFolder, lookUp, resolve } from "../files/paths.ts";
import { narrowed, walk } from "../files/search.ts";
import { cannotKnow, type Shell } from "../state.ts";
import { compilePattern, hasWildcard, unescapePattern } from "./pattern.ts";

/** The paths that match, written as the pattern writes them. `options` are those of `shopt`. */
export function glob(shell: Shell, pattern: string, options = shell.options): string[] {
  const segments = pattern.split("/");
  let found = [""];
  for (const [index, segment] of segments.entries()) {
    const isLast = index === segments.length - 1;
    found = descend(shell, found, matcherOf(shell, segment, isLast, options));
  }
  const endsInName = !hasWildcard(segments.at(-1) ?? "");
  const exists = (path: string) => (path.endsWith("/") ? isFolder(shell, path) : lookUp(shell, path, "keep"));
  return [...narrowed(shell, (endsInName ? found.filter(exists) : found).sort())];
}

function descend(shell: Shell, prefixes: readonly string[], match: (prefix: string) => string[]): string[] {
  if (shell.analysis.protection) {
    const listed = isRunningLow(shell.analysis) ? LIMITS.alike / 5 : LIMITS.words;
    return narrowed(shell, prefixes, listed).flatMap(match);
  }
  const found: string[] = [];
  for (const prefix of prefixes) {
    if (found.length > 0 && isRunningLow(shell.analysis)) return cutShort(shell, found);
    for (const path of match(prefix)) found.push(path);
    if (found.length > LIMITS.words) return cutShort(shell, found);
  }
  return found;
}

/** For a caller who has not said what is protected, so that there is nothing to search the rest for. */
function cutShort(shell: Shell, found: readonly string[]): string[] {
  const why = "a glob matches too many paths to look at them all";
  cannotKnow(shell, why);
  shell.analysis.unfinished.push({ why, fix: "Use a narrower pattern in each call." });
  shell.analysis.inexact = true;
  return found.slice(0, LIMITS.words);
}

function matcherOf(shell: Shell, segment: string, isLast: boolean, options: ReadonlySet<string>) {
  const ending = isLast ? "" : "/";
  if (!hasWildcard(segment)) return (prefix: string) => [prefix + unescapePattern(segment) + ending];

  const showsHidden = options.has("dotglob") || /^\\?\./.test(segment);
  if (segment === "**" && options.has("globstar")) {
    return (prefix: string) => [
      ...(isLast ? [] : [prefix]),
      ...walk(shell, resolve(shell, prefix))
        .filter(
          ({ relative, is }) => (isLast || is === "folder") && (showsHidden || !/(^|\/)\./.test(relative)),
        )
        .map(({ relative }) => prefix + relative + ending),
    ];
  }
  const fold = (text: string) => (options.has("nocaseglob") ? text.toLowerCase() : text);
  const { matches } = compilePattern(shell.analysis, fold(segment));
  // Matching costs steps, and a folder may hold any number of names.
  const ownEnding = /^\*([\w.-]*)$/.exec(fold(segment))?.[1];
  const isMatch = (name: string) => (ownEnding === undefined ? matches(name) : name.endsWith(ownEnding));
  return (prefix: string) =>
    entriesOf(shell, resolve(shell, prefix))
      .filter(([name, is]) => (isLast || is !== "file") && (showsHidden || !name.startsWith(".")))
      .filter(([name]) => isMatch(fold(name)))
      .map(([name]) => prefix + name + ending);
}

/** For programs that expand the globs in their own arguments. */
export function globOrWord(shell: Shell, word: string): string[] {
  return hasWildcard(word) ? glob(shell, word, new Set(["globstar"])) : [word];
}
