// Lends a fresh tree the dependencies that are installed in the user's checkout, so that `prove` installs nothing.
import { cpSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, posix, resolve } from "node:path";
import { liesIn } from "../../sandbox/policy.ts";
import type { Variables } from "../../sandbox/variables.ts";
import { disk } from "../../system/file-view.ts";
import { git, nulSeparated } from "../../system/git.ts";

/** Paths within the checkout, all ignored by git. */
export interface Installed {
  readonly packages: readonly string[];
  /** Virtual environments, vendored code and submodules, which are used where they are. */
  readonly linked: readonly string[];
  /** Single files that a build left among the sources, such as _version.py or a compiled extension. */
  readonly copied: readonly string[];
  readonly hasBuildOutput: boolean;
  /** The folders from which Python packages are imported. */
  readonly pythonRoots: readonly string[];
}

export async function installedIn(root: string): Promise<Installed> {
  const list = async (...args: string[]) => nulSeparated(await git(root, ["ls-files", "-z", ...args]));
  const [entries, tracked] = await Promise.all([
    list("--others", "--ignored", "--exclude-standard", "--directory"),
    list("--stage"),
  ]);
  const ignored = [
    ...new Set([
      ...entries.map((path) => path.replace(/\/$/, "")),
      ...["node_modules", ".venv"].filter((name) => disk.entry(join(root, name))),
    ]),
  ];
  const isEnvironment = (path: string) => disk.entry(join(root, path, "pyvenv.cfg")) !== undefined;
  const submodules = tracked.flatMap((entry) => /^160000 .*?\t(.*)/s.exec(entry)?.[1] ?? []);
  const projects = tracked.flatMap(
    (entry) => /\t((?:.*\/)?)(?:pyproject\.toml|setup\.py)$/s.exec(entry)?.[1] ?? [],
  );
  return {
    packages: ignored.filter((path) => posix.basename(path) === "node_modules"),
    linked: [
      ...ignored.filter((path) => isEnvironment(path) || posix.basename(path) === "vendor"),
      ...submodules.filter((path) => disk.list(join(root, path)).size > 0),
    ],
    copied: ignored.filter((path) => /(^|\/)_version\.py$|\.(so|node|egg-info)$/.test(path)),
    hasBuildOutput: ignored.some((path) => /(^|\/)(dist|build|lib|out)$/.test(path)),
    pythonRoots: [...new Set(projects)].map((folder) =>
      disk.entry(join(root, folder, "src")) ? join(folder, "src") : folder,
    ),
  };
}

export const lends = ({ packages, linked }: Installed): boolean => packages.length + linked.length > 0;

/** An installer adds or removes entries there, or renews its own record. */
export function stampOf(root: string, { packages, linked }: Installed): string {
  const sites = linked.flatMap((path) =>
    [...disk.list(join(root, path, "lib")).keys()].map((name) => join(path, "lib", name, "site-packages")),
  );
  const records = packages.flatMap((path) =>
    [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"].map((name) =>
      join(path, name),
    ),
  );
  return [...sites, ...records]
    .map((path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs)
    .join();
}

export function lend(
  root: string,
  { packages, linked, copied, pythonRoots }: Installed,
  tree: string,
): Variables {
  // The patch may have put a link on the way.
  const isFree = (path: string) =>
    !disk.list(join(tree, path)).size &&
    path
      .split("/")
      .every((_, index, names) => disk.entry(join(tree, ...names.slice(0, index + 1)))?.is !== "link");
  for (const path of packages.filter(isFree)) linkPackages(root, path, tree);
  for (const path of linked.filter(isFree))
    linkEach(
      join(root, path),
      join(tree, path),
      [...disk.list(join(root, path)).keys()].filter((name) => name !== ".git"),
    );
  for (const path of copied.filter(isFree)) cpSync(join(root, path), join(tree, path), { recursive: true });
  // An editable install points at the checkout, and would run that code in place of the copy's.
  const PYTHONPATH = [...pythonRoots.map((folder) => join(tree, folder)), process.env.PYTHONPATH]
    .filter(Boolean)
    .join(delimiter);
  return { ...(PYTHONPATH && { PYTHONPATH }), ...(linked.length > 0 && { UV_NO_SYNC: "1" }) };
}

function linkEach(from: string, to: string, names: readonly string[]): void {
  mkdirSync(to, { recursive: true });
  for (const name of names) symlinkSync(join(from, name), join(to, name));
}

/** A link for each package. Tools' caches are left behind, so that nothing is written through a link. */
function linkPackages(root: string, path: string, tree: string): void {
  mkdirSync(join(tree, path), { recursive: true });
  for (const [name, is] of disk.list(`${join(root, path)}/`)) {
    const inner = join(path, name);
    if (is === "folder" && /^(@|\.bin$)/.test(name)) linkPackages(root, inner, tree);
    else if (!/^\.(cache|vite.*|tmp)$/.test(name))
      symlinkSync(targetOf(root, inner, tree), join(tree, inner));
  }
}

/** A package of the workspace, and any program, must lead to the copy. */
function targetOf(root: string, path: string, tree: string): string {
  const entry = disk.entry(join(root, path));
  if (entry?.is !== "link") return join(root, path);
  const target = resolve(root, dirname(path), entry.target);
  const within = target.slice(root.length);
  const isOwn = liesIn(root, target) && (path.includes("/.bin/") || !within.includes("/node_modules/"));
  return isOwn ? join(tree, within) : target;
}
