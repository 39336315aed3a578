// Which files are the product's although they lie among tests or tools, as in `src/spec/` or `scripts/`.
import { posix } from "node:path";
import { settingsOf } from "../core/settings.ts";
import { isApartPath, isProductPath, isTestPath, MANIFEST } from "./kinds.ts";

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
// Code by its path, but what it takes from the project's tools is no more the product's for that.
const RUNS_TASKS =
  /^(?!(.*\/)?(src|lib|app)\/)(.*\/)?(docs?|examples?|scripts|tools|ci)\/|^(tasks|build|make)\.\w+$|(^|\/)(gulp|grunt|danger|fab|jake)file\b/i;

export const mayImport = (path: string): boolean =>
  SCRIPT.test(path) || MANIFEST.test(path) || /\.(py|go|rs)$|\bgo\.mod$/.test(path);

/** A module's path without its extension. One that is not `isWhole` may lie below any folder, as under an alias. */
interface Imported {
  readonly stem: string;
  readonly isWhole: boolean;
}

/**
 * Those of `paths` that lie apart, and that product code or a manifest imports, directly or through others of them.
 * `texts` are of the files that `mayImport`.
 */
export function importedByProduct(paths: readonly string[], texts: ReadonlyMap<string, string>): Set<string> {
  const byName = byModuleName(paths.filter(isApartPath));
  const modules = [...texts].flatMap(([path, text]) => {
    const name = /\bgo\.mod$/.test(path) && /^module\s+(\S+)/m.exec(text)?.[1];
    return name ? { name, folder: posix.dirname(path) } : [];
  });

  const reached = new Set([...texts.keys()].filter(isProductPath));
  const mayReach = (from: string, path: string) =>
    familyOf(path) === familyOf(from) && (isTestPath(path) || isApartPath(from) || !RUNS_TASKS.test(from));
  for (const from of reached)
    for (const imported of importsIn(from, texts.get(from) ?? "", modules))
      for (const { path, stem } of byName.get(posix.basename(imported.stem)) ?? [])
        if (mayReach(from, path) && isMeant(stem, imported)) reached.add(path);
  return new Set([...reached].filter(isApartPath));
}

function byModuleName(paths: readonly string[]) {
  const byName = new Map<string, { path: string; stem: string }[]>();
  for (const path of paths)
    for (const stem of stemsOf(path)) {
      const name = posix.basename(stem);
      if (!byName.get(name)?.push({ path, stem })) byName.set(name, [{ path, stem }]);
    }
  return byName;
}

const MANIFEST_FAMILIES: Readonly<Record<string, string>> = { "pyproject.toml": "py", "Cargo.toml": "rs" };

/** A script may import any kind of file. */
const familyOf = (path: string) =>
  MANIFEST_FAMILIES[posix.basename(path)] ?? /\.(py|go|rs)$/.exec(path)?.[1] ?? "script";
const withoutExtension = (path: string) => path.replace(/\.([cm]?[jt]sx?|json|py|rs)$/, "");

/** Go imports a folder, and the others a file or the folder that it stands for. */
function stemsOf(path: string): string[] {
  if (path.endsWith(".go")) return path.endsWith("_test.go") ? [] : [posix.dirname(path)];
  const stem = withoutExtension(path);
  return /\/(index|__init__|mod)$/.test(stem) ? [stem, posix.dirname(stem)] : [stem];
}

/** `import utils` does not mean `tests/utils.py`. */
function isMeant(own: string, { stem, isWhole }: Imported): boolean {
  return own === stem || (!isWhole && own.endsWith(`/${stem}`) && !isApartPath(own.slice(0, -stem.length)));
}

function importsIn(
  path: string,
  text: string,
  modules: readonly { name: string; folder: string }[],
): Imported[] {
  const folder = posix.dirname(path);
  const whole = (...parts: string[]) => ({ stem: posix.join(...parts).replace(/\/$/, ""), isWhole: true });
  const all = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, found = ""]) => found);
  // `npm init` takes any file for `main`, even a test.
  if (MANIFEST.test(path))
    return entryPoints(path, text).flatMap((name) => (isTestPath(`${name}.js`) ? [] : whole(folder, name)));
  if (path.endsWith(".py")) return pythonImports(folder, text);
  if (path.endsWith(".go"))
    return all(/^(?:import)?[ \t]*(?:[\w.]+ )?"([^"\n]+)"/gm).flatMap((each) =>
      modules.flatMap(({ name, folder }) =>
        each.startsWith(`${name}/`) ? whole(folder, each.slice(name.length)) : [],
      ),
    );
  if (path.endsWith(".rs")) {
    const below = /\b(lib|main|mod)\.rs$/.test(path) ? folder : withoutExtension(path);
    // A module of tests may say only within itself that it is one.
    return [...text.matchAll(/^((?:#\[.*\]\s*){0,9})(?:pub\S* )?mod (\w+);/gm)].flatMap(
      ([, attributes = "", name = ""]) =>
        /\btest\b/.test(attributes) || /tests?$/.test(name) ? [] : whole(below, name),
    );
  }
  const code = text.replace(/^[ \t]*(\/\/|\/?\*).*/gm, "");
  return [...code.matchAll(/\b(?:from|import|require)[\s(]*["'`]([^"'`\n]+)["'`]/g)].flatMap(
    ([, given = ""]) => {
      const name = withoutExtension(given);
      if (name.startsWith(".")) return whole(folder, name);
      // A single word is a package.
      return /[/@#]/.test(name) ? { stem: name.replace(/^(\$lib|[@~#])\/?/, ""), isWhole: false } : [];
    },
  );
}

const ENTRY_POINT =
  /^(bin|lib\.path|main|module|exports|(project|tool\.poetry)\.((gui-)?scripts|entry-points|plugins))(\.|$)/;

/** The modules that a manifest offers to its users: a file for npm and Cargo, and `tools.cli:main` for Python. */
function entryPoints(path: string, text: string): string[] {
  return [...settingsOf(path, text)]
    .flatMap(([key, json]) => (ENTRY_POINT.test(key) ? (json.match(/[^"[\],]+/g) ?? []) : []))
    .map((name) =>
      familyOf(path) === "py" ? name.replace(/:.*/, "").replaceAll(".", "/") : withoutExtension(name),
    );
}

function pythonImports(folder: string, text: string): Imported[] {
  const statements = text.matchAll(/^[ \t]*(?:from[ \t]+(\.*)([\w.]*)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm);
  return [...statements].flatMap(([, dots = "", module = "", names = ""]) =>
    (names.replace(/#.*|\bas\s+\w+/g, "").match(/[\w.]+|\*/g) ?? []).flatMap((name) => {
      const parts = `${module}.${name}`.split(".").filter(Boolean);
      const from = dots ? posix.join(folder, "../".repeat(dots.length - 1)) : "";
      // Each package on the way is loaded too.
      return parts.map((_, at) => ({
        stem: posix.join(from, ...parts.slice(0, at + 1)),
        isWhole: dots !== "",
      }));
    }),
  );
}
