import { posix } from "node:path";
import { LIMITS } from "../budget.ts";
import { lookUp, resolve } from "../files/paths.ts";
import { filesAt, narrowed } from "../files/search.ts";
import type { Shell } from "../state.ts";
import { compilePattern, hasWildcard } from "../words/pattern.ts";
import { rootOf } from "./repository.ts";

/** The paths that pathspecs select. Their wildcards, unlike the shell's, reach across folders. */
export function pathsOf(shell: Shell, specs: readonly string[]): string[] {
  const isExclusion = (spec: string) => /^:([!^]|\(.*exclude)/.test(spec);
  const bare = (spec: string) =>
    spec.replace(/^:(\/|\(top\))/, `${rootOf(shell)}/`).replace(/^:(\(.*?\)|[!^])/, "");
  const expand = (spec: string) => {
    if (!hasWildcard(spec) || lookUp(shell, spec)) return [spec];
    const { matches } = compilePattern(
      shell.analysis,
      `${posix.normalize(spec).replaceAll("**/", "*")}?(/*)`,
    );
    const base = posix.dirname(spec.replace(/[*?[].*/s, "x"));
    return narrowed(shell, filesAt(shell, base, LIMITS.entries).map(posix.normalize).filter(matches));
  };
  const selected = (some: readonly string[]) => some.map(bare).flatMap(expand);
  const included = selected(specs.filter((spec) => !isExclusion(spec)));
  const excluded = selected(specs.filter(isExclusion));
  if (excluded.length === 0 || included.some((word) => isWholeTree(shell, word))) return included;
  const files = (words: string[]) => words.flatMap((word) => filesAt(shell, word)).map(posix.normalize);
  const skipped = new Set(files(excluded));
  return files(included).filter((file) => !skipped.has(file));
}

export const isWholeTree = (shell: Shell, word: string) =>
  resolve(shell, word) === (rootOf(shell) ?? resolve(shell, "."));

/** The files on disk that pathspecs select. They stand in for those that git has stored. */
export const filesOf = (shell: Shell, specs: readonly string[]): string[] =>
  pathsOf(shell, specs)
    .flatMap((word) => (lookUp(shell, word) ? filesAt(shell, word) : []))
    .map(posix.normalize);
