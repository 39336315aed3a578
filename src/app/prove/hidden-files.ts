// Ruff, Biome, ast-grep and others skip what an ignore file names, even when git tracks it.
import { writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { type ChangedFile, isOf } from "../../proof/patch.ts";
import { inScratch } from "../../system/files.ts";
import { git, ignoredOf } from "../../system/git.ts";

const IGNORE_FILES = [".gitignore", ".ignore"];

/** For an ignore file: the patch's other files that it covers now, and did not on the base. */
export async function hiddenBy(file: ChangedFile, patch: readonly ChangedFile[]): Promise<string[]> {
  const name = posix.basename(file.path);
  if (!IGNORE_FILES.includes(name)) return [];
  const folder = file.path.slice(0, -name.length);
  const below = patch
    .filter((each) => each !== file && each.after && !isOf(each, "prose", "generated"))
    .flatMap(({ path }) => (path.startsWith(folder) ? `./${path.slice(folder.length)}` : []));
  const [before, after] = await Promise.all([
    coveredBy(file.before?.text, below),
    coveredBy(file.after?.text, below),
  ]);
  return [...after].filter((path) => !before.has(path)).map((path) => posix.join(folder, path));
}

async function coveredBy(rules: string | undefined, paths: readonly string[]): Promise<Set<string>> {
  if (!rules || paths.length === 0) return new Set();
  return inScratch(join(tmpdir(), "routelock-ignores-"), async (root) => {
    await git(root, ["init", "--quiet", "--template="]);
    writeFileSync(join(root, ".gitignore"), rules);
    return ignoredOf(root, paths);
  });
}
