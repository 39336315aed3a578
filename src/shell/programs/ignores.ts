import { posix } from "node:path";
import { spend } from "../budget.ts";
import { folderContaining, resolve } from "../files/paths.ts";
import { readJson, readSettings } from "../files/settings.ts";
import type { Shell } from "../state.ts";
import { isKnown } from "../text.ts";
import { compilePattern } from "../words/pattern.ts";

/** Whether a project has told a program to leave a file alone. */
export type Ignores = (file: string) => boolean;

interface Rule {
  readonly ignores: boolean;
  readonly isForFolders: boolean;
  readonly matches: (names: readonly string[]) => boolean;
}

/** From files in the syntax of `.gitignore`. None of them can take back what another ignores. */
export function ignoredByFiles(shell: Shell, files: readonly string[]): Ignores {
  const tests = files.map((file) => {
    const text = readSettings(shell, file);
    const lines = isKnown(text) ? text.split("\n").map((line) => line.trimEnd()) : [];
    const rules = lines.filter((line) => /^[^#]/.test(line)).map((line) => gitignoreRule(shell, line));
    return ignoredBelow(shell, resolve(shell, posix.dirname(file)), rules);
  });
  return (file) => tests.some((test) => test(file));
}

function gitignoreRule(shell: Shell, line: string): Rule {
  const glob = line.replace(/^!|\/$/g, "");
  return {
    ignores: !line.startsWith("!"),
    isForFolders: line.endsWith("/"),
    matches: pathMatcher(shell, glob.includes("/") ? glob : `**/${glob}`),
  };
}

/** From the exceptions in `files.includes` of the nearest `biome.json`. */
export function ignoredByBiome(shell: Shell): Ignores {
  const folder = folderContaining(shell, "biome.json");
  if (!folder) return () => false;
  const includes = readJson(shell, `${folder}/biome.json`, "files", "includes");
  const rules = (Array.isArray(includes) ? includes.map(String) : []).map((glob) => ({
    ignores: glob.startsWith("!"),
    isForFolders: false,
    matches: pathMatcher(shell, glob.replace(/^!*(\.\/)?/, "")),
  }));
  return ignoredBelow(shell, folder, rules);
}

/** The last rule that matches decides, and nothing comes back from inside an ignored folder. */
function ignoredBelow(shell: Shell, base: string, rules: readonly Rule[]): Ignores {
  const folders = new Map<string, boolean>();
  const isIgnored = (path: string, isFolder: boolean): boolean => {
    const [parent, names] = [posix.dirname(path), path.split("/")];
    if (parent !== "." && !folders.has(parent)) folders.set(parent, isIgnored(parent, true));
    if (folders.get(parent)) return true;
    spend(shell.analysis, rules.length / 100);
    return (
      rules.findLast((rule) => (isFolder || !rule.isForFolders) && rule.matches(names))?.ignores ?? false
    );
  };
  return (file) => {
    const path = posix.relative(base, posix.resolve(shell.cwd, file));
    return isKnown(path) && !path.startsWith("../") && isIgnored(path, false);
  };
}

/** A wildcard stays within one name, and `**` stands for any number of folders. */
function pathMatcher(shell: Shell, glob: string): Rule["matches"] {
  const segments = glob
    .replace(/^\//, "")
    .replace(/\/\*\*$/, "/**/*")
    .split("/");
  const tests = segments.map((segment) => (segment === "**" ? undefined : nameMatcher(shell, segment)));
  return (names) => {
    if (tests.at(-1)?.(names.at(-1) ?? "") === false) return false;
    let reached = [0];
    for (const test of tests) {
      const [first = Number.POSITIVE_INFINITY] = reached;
      reached = test
        ? reached.filter((at) => at < names.length && test(names[at] ?? "")).map((at) => at + 1)
        : [...names.keys(), names.length].filter((at) => at >= first);
    }
    return reached.includes(names.length);
  };
}

/** Every rule meets every file, so most names must be turned away by the plain text at a pattern's ends. */
function nameMatcher({ analysis }: Shell, pattern: string): (name: string) => boolean {
  const plain = pattern.split(/[^\w.-]/);
  const [start = "", end = ""] = [plain[0], plain.at(-1)];
  // Brackets are only text here, as in the folder `(admin)`.
  const { matches } = compilePattern(analysis, pattern.replace(/(?<!\\)\(/g, "\\("));
  return (name) => name.startsWith(start) && name.endsWith(end) && matches(name);
}
