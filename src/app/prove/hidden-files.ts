// Ruff, Biome and other scanners skip what an ignore file names, even when git tracks it.
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { known, present } from "../../core/fact.ts";
import { type ChangedFile, isOf } from "../../proof/patch.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { readFiles } from "../../system/clone/read.ts";
import { inScratch } from "../../system/files.ts";
import { git, ignoredOf } from "../../system/git.ts";

const IGNORE_FILES = [".gitignore", ".ignore"];

/** The text of the ignore file in each folder that has one. */
type Rules = readonly (readonly [folder: string, text: string])[];

/** Those of the patch's files that its changes to ignore files hide. */
export async function hiddenFiles(
  clone: Clone,
  [base, head]: readonly [string, string],
  files: readonly ChangedFile[],
): Promise<Set<string>> {
  const changed = files.map(({ path }) => path).filter(isIgnoreFile);
  const scanned = files.filter(isWorthScanning).map(({ path }) => path);
  const hidden = new Set<string>();
  for (const name of new Set(changed.map((path) => posix.basename(path)))) {
    const sides = [await rulesIn(clone, base, name, []), await rulesIn(clone, head, name, changed)];
    const hasBraces = sides.flat().some(([, text]) => text.includes("{"));
    for (const reading of hasBraces ? [sides, sides.map(withAlternatives)] : [sides]) {
      const [before, after = []] = await Promise.all(reading.map((rules) => coveredBy(rules, scanned)));
      for (const path of after) if (!before?.has(path)) hidden.add(path);
    }
  }
  return hidden;
}

const isIgnoreFile = (path: string) => IGNORE_FILES.includes(posix.basename(path));

const isWorthScanning = (file: ChangedFile) =>
  Boolean(file.after?.text?.trim()) && !isOf(file, "prose", "generated") && !isIgnoreFile(file.path);

/** One of the `distrusted` that cannot be read, such as a link, may cover anything. */
async function rulesIn(
  clone: Clone,
  commit: string,
  name: string,
  distrusted: readonly string[],
): Promise<Rules> {
  // A commit that git did not make itself can hold a path that leads out.
  const isWanted = (path: string) => posix.basename(path) === name && !path.split("/").includes("..");
  const found = await readFiles(clone, commit, ".", isWanted, (bytes) =>
    present(new TextDecoder().decode(bytes)),
  );
  return [...found].map(([path, text]) => [
    posix.dirname(path),
    known(text) ?? (distrusted.includes(path) ? "*" : ""),
  ]);
}

const MOST_ALTERNATIVES = 256;

/** To git a brace is a letter, but some scanners read `*.{js,ts}` as two rules. */
const withAlternatives = (rules: Rules): Rules =>
  rules.map(([folder, text]) => [folder, text.replace(/^(?!#).+/gm, alternativesOf)]);

/** A rule with too many may cover anything. */
function alternativesOf(line: string): string {
  const rules = [line];
  for (const rule of rules) {
    const [group = "", choices] = /\{([^{}]*)\}/.exec(rule) ?? [];
    for (const choice of choices?.split(",", MOST_ALTERNATIVES) ?? [])
      rules.push(rule.replace(group, () => choice));
    if (rules.length > MOST_ALTERNATIVES) return "*";
  }
  return rules.join("\n");
}

function coveredBy(rules: Rules, paths: readonly string[]): Promise<Set<string>> {
  return inScratch(join(tmpdir(), "routelock-ignores-"), async (root) => {
    await git(root, ["init", "--quiet", "--template="]);
    await git(root, ["config", "core.excludesFile", "/dev/null"]);
    for (const [folder, text] of rules) {
      mkdirSync(join(root, folder), { recursive: true });
      writeFileSync(join(root, folder, ".gitignore"), text);
    }
    // Without the "./", git would read a leading ":" as a pathspec's magic.
    const ignored = await ignoredOf(
      root,
      paths.map((path) => `./${path}`),
    );
    return new Set([...ignored].map(posix.normalize));
  });
}
