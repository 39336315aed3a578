// Globs for the files of a change. The hook matches them on every write, so it loads no library for it.
import { type FileView, filesBelow } from "../core/file-view.ts";
import { escapeRegex, folded } from "../core/text.ts";

// What editors and systems leave in a folder is not worth a person's approval.
const LITTER = /(\/\.(gitkeep|keep|gitignore|DS_Store)|\/Thumbs\.db|~|\.(sw[op]|orig|bak))$/;
const TOKEN = /\*\*\/|\*\*|[*?]|\{[^{}]*\}|\[[^\][]+\]|[^\w]/gu;
const WILDCARDS: Readonly<Record<string, string>> = {
  "**/": "(?:.*/)?",
  "**": ".*",
  "*": "[^/]*",
  "?": "[^/]",
};

export function isPattern(file: string): boolean {
  return /[*?]|\{[^{}]*,|\[.+\]/.test(file);
}

/** In any letter case. */
export function matchesAny(patterns: readonly string[], path: string): boolean {
  return patterns.some((pattern) =>
    isPattern(pattern)
      ? new RegExp(`^${regexOf(folded(pattern))}$`, "s").test(folded(path))
      : folded(pattern) === folded(path),
  );
}

function regexOf(pattern: string): string {
  return pattern.replace(TOKEN, (token) => {
    if (/^\{.*\}$/.test(token)) return `(?:${token.slice(1, -1).split(",").map(regexOf).join("|")})`;
    if (/^\[!?(\w-\w|\w)+\]$/.test(token)) return token.replace("!", "^");
    return WILDCARDS[token] ?? escapeRegex(token);
  });
}

/** The files in `folder` that match, by their paths from the root. */
export function filesMatching(
  view: FileView,
  root: string,
  folder: string,
  patterns: readonly string[],
): string[] {
  if (patterns.length === 0) return [];
  return [...filesBelow(view, `${root}/${folder}`)]
    .filter((path) => matchesAny(patterns, path) && !LITTER.test(`/${path}`))
    .map((path) => `${folder}/${path}`)
    .sort();
}
