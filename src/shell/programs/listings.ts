import { posix } from "node:path";
import { escapeRegex } from "../../core/text.ts";
import { isRunningLow, spend } from "../budget.ts";
import { entriesOf } from "../files/overlay.ts";
import { isFolder, lookUp, resolve } from "../files/paths.ts";
import { filesAt } from "../files/search.ts";
import { print, readFile } from "../files/streams.ts";
import type { Call, Program, Shell } from "../state.ts";
import { fromLines, isKnown, linesOf, UNKNOWN } from "../text.ts";
import { compilePattern } from "../words/pattern.ts";
import { posixRegex } from "../words/regex.ts";
import { type Options, parseOptions } from "./options.ts";

/** Paths that are good enough to follow into `xargs` or a loop, though the real list may differ. */
export function listing(shell: Shell, paths: readonly string[], separator = "\n"): string {
  shell.analysis.inexact = true;
  return fromLines(paths, separator);
}

const ls: Program = (call) => {
  const { shell } = call;
  const { operands, has, hasOnly } = parseOptions(call.args);
  const namesAt = (word: string) => {
    if (!lookUp(shell, word)) return shell.stale || !isKnown(word) ? [UNKNOWN] : [];
    if (has("d") || !isFolder(shell, word)) return [word];
    const names = entriesOf(shell, resolve(shell, word)).map(([name]) => name);
    return names.filter((name) => has("a A") || !name.startsWith("."));
  };
  // Sorted by time or size, any name may come first.
  const shuffled = (names: string[]) =>
    names.length > 1 ? names.map((name) => name.replace(/[^/]+\/?$/, UNKNOWN)) : names;
  if (!hasOnly("1 a A d r t S")) return;
  print(call, () => {
    const names = (operands.length > 0 ? operands : ["."]).flatMap(namesAt);
    return listing(shell, has("r t S") ? shuffled(names) : names);
  });
};

const GREP_VALUED = "e f m A B C g t regexp file include exclude exclude-dir glob type";
const GREP_UNDERSTOOD = [
  "e E F P i v w x l L r R s h q Z 0 I regexp include exclude exclude-dir g glob null recursive quiet",
  "files-with-matches files-without-match fixed-strings ignore-case invert-match files hidden",
].join(" ");
const MAX_SEARCHED = 300;

/** `grep` and `rg` */
export const grep: Program = (call) => {
  const { shell } = call;
  const options = parseOptions(call.args, GREP_VALUED);
  const { has, hasOnly } = options;
  if (!hasOnly(GREP_UNDERSTOOD)) return;
  const search = () => {
    const files = searchedFiles(call, options);
    if (files.length > MAX_SEARCHED) return undefined;
    const found = files.map((file) => ({ file, lines: matchingLines(call, options, file) }));
    return found.some(({ lines }) => lines.includes(UNKNOWN) && files.length === 1) ? undefined : found;
  };
  if (has("q quiet")) {
    const found = shell.stale ? undefined : search()?.flatMap(({ lines }) => lines);
    shell.status = found?.every(isKnown) ? found.length > 0 : undefined;
    return print(call, () => "");
  }
  print(call, () => {
    const found = search();
    const listsMisses = has("L files-without-match");
    if (!found) return UNKNOWN;
    if (!listsMisses && !has("l files-with-matches files"))
      return found.length === 1 && !has("r R recursive")
        ? fromLines(found.flatMap(({ lines }) => lines))
        : UNKNOWN;
    const listed = found.filter(({ lines }) => (lines.length === 0) === listsMisses).map(({ file }) => file);
    return listing(shell, listed, has("Z 0 null") ? "\0" : "\n");
  });
};

function searchedFiles({ name, shell }: Call, { operands, has, values }: Options): string[] {
  const words = operands.slice(has("e regexp files") ? 0 : 1);
  const isRecursive =
    has("r R recursive") || (name === "rg" && (words.length > 0 || !shell.descriptors.has(0)));
  if (!isRecursive) return words.length > 0 ? words : ["-"];
  const matcherOf = (patterns: string[]) =>
    compilePattern(shell.analysis, `@(${patterns.join("|")})`).matches;
  const globs = values("include g glob").filter((glob) => !glob.startsWith("!"));
  const [isIncluded, isExcluded] = [matcherOf(globs), matcherOf(values("exclude exclude-dir"))];
  return (words.length > 0 ? words : ["."])
    .flatMap((word) => filesAt(shell, word))
    .filter(
      (file) => (globs.length === 0 || isIncluded(posix.basename(file))) && !file.split("/").some(isExcluded),
    );
}

function matchingLines({ name, shell }: Call, { operands, has, values }: Options, file: string): string[] {
  if (has("files")) return [file];
  const text = isRunningLow(shell.analysis) ? UNKNOWN : readFile(shell, file);
  const isFixed = name === "fgrep" || has("F fixed-strings");
  const isExtended = isFixed || name !== "grep" || has("E P");
  const flags = (isExtended ? "E" : "") + (has("i ignore-case") ? "i" : "");
  const regexes = (has("e regexp") ? values("e regexp") : operands.slice(0, 1)).map((pattern) =>
    posixRegex(shell.analysis, isFixed ? escapeRegex(pattern) : pattern, flags, text),
  );
  if (!isKnown(text) || !regexes.every((regex) => regex !== undefined)) return [UNKNOWN];
  const [before, after] = has("x") ? ["^", "$"] : has("w") ? ["(?<!\\w)", "(?!\\w)"] : ["", ""];
  const whole = regexes.map((regex) => new RegExp(`${before}(?:${regex.source})${after}`, regex.flags));
  const lines = linesOf(text);
  spend(shell.analysis, lines.length / 50);
  return lines.filter((line) => whole.some((regex) => regex.test(line)) !== has("v invert-match"));
}

export const LISTERS: Readonly<Record<string, Program>> = { ls, "grep egrep fgrep rg": grep };
