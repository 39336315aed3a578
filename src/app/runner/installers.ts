// What the result of a `setup` line depends on, when it is one of the installers that `init` proposes.
import { known } from "../../core/fact.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { readFiles } from "../../system/clone/read.ts";

const INSTALLER =
  /^(npm (ci|install)|(pnpm|yarn) install|cargo fetch|go mod download|uv sync|poetry install|python3 -m venv \.venv|\.venv\/bin\/pip install( (-r )?\w[\w.-]*)+)( --(frozen(-lockfile)?|immutable|locked|no-package-lock|no-audit|no-fund|ignore-scripts))*$/;

const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|[\w-]*(requirements|constraints)[\w./-]*\.(txt|in))$/;
const INCLUDE = /^\s*(?:-[rc]|--requirement|--constraint)[ =]*(\S+)/gm;
const OTHER_INPUT = new RegExp(
  [
    "(^|/)([\\w.-]+\\.lock|package-lock\\.json|npm-shrinkwrap\\.json|pnpm-(lock|workspace)\\.yaml|Cargo\\.toml|go\\.(mod|sum|work))$",
    "(^|/)(\\.(npmrc|yarnrc|pnpmfile|nvmrc|python-version|tool-versions)[\\w.]*|(uv|poetry|rust-toolchain)\\.toml)$",
    "(^|/)(\\.yarn|\\.cargo|patches)/|\\.(prisma|patch|tgz|whl)$",
  ].join("|"),
);
// An install that builds, runs or copies the project's own code depends on all of it.
const BUILD_FILE = /(^|\/)(binding\.gyp|setup\.py|hatch_build\.py|meson\.build)$/;
const USES_SOURCES =
  /"((pre|post)?(install|prepare)|prepublish)"\s*:\s*"(?!(husky( install)?|simple-git-hooks)")|"file:|"injected"|^\s*(-e|--editable|\.\.?(\/|\[|\s*$))|\bfile:\/|\bpath\s*=|^dynamic\b|maturin|scikit.build|\.hooks?\b/m;

interface Entry {
  readonly name: string;
  readonly object: string;
}

/** Undefined for any other line, and for a project whose install may read more. */
export async function installerInputs(
  clone: Clone,
  commit: string,
  line: string,
  entries: readonly Entry[],
): Promise<string[] | undefined> {
  const isInstaller = line.split("&&").every((part) => INSTALLER.test(part.trim()));
  if (!isInstaller || entries.some(({ name }) => BUILD_FILE.test(name))) return undefined;
  const named = line.split(/\s+/);
  const isManifest = (name: string) => MANIFEST.test(name) || named.includes(name);
  const manifests = [...(await readFiles(clone, commit, ".", isManifest)).values()].map(known);
  if (manifests.some((text) => text === undefined || USES_SOURCES.test(text))) return undefined;
  const included = manifests.flatMap((text) =>
    [...(text ?? "").matchAll(INCLUDE)].map(([, name = ""]) => name),
  );
  if (!included.every(isManifest)) return undefined;
  return entries.flatMap(({ name, object }) => {
    if (isManifest(name) || OTHER_INPUT.test(name)) return `${object} ${name}`;
    // An editable install notes which packages there are.
    return name.endsWith("__init__.py") ? name : [];
  });
}
