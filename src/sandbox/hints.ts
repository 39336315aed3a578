// A command that fails for want of something never says that a sandbox took it. So its words are compared with the policy.
import type { FileView } from "../core/file-view.ts";
import { listed } from "../core/render.ts";
import { followLinks } from "./links.ts";
import { isShown, liesIn, type Policy, placeOf, withTilde } from "./policy.ts";
import { pathsNamedIn } from "./programs.ts";

export interface Withheld {
  /** Undefined when only variables were withheld. */
  readonly policy: Policy | undefined;
  readonly home: string;
  /** What no setting shows. */
  readonly sealed: readonly string[];
  readonly variables: readonly string[];
  /** The user's checkout, and the virtual environment that they have activated. */
  readonly root: string;
  readonly environment: string | undefined;
}

const READ_ONLY = /read-only file system|EROFS/i;
const NO_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|ECONNREFUSED|network is unreachable|connection refused|resol(ve|ution)/i;
const OWN_ENVIRONMENT = `Your virtual environment can only be read, and an editable install in it leads to your checkout, which is hidden. Give runs their own, with "setup": "python3 -m venv .venv && .venv/bin/pip install -e . pytest".`;
const MOST_NAMED = 3;

/** `text` is the command and what it printed. Each hint is a sentence that ends in the line to add. */
export function hintsFor(text: string, withheld: Withheld, view: FileView): string[] {
  const { policy } = withheld;
  const isOffline = policy && !policy.network && NO_NETWORK.test(text);
  const { root, environment = "" } = withheld;
  const needsOwnEnvironment =
    policy && liesIn(root, environment) && /ModuleNotFoundError|site-packages/.test(text);
  return [
    ...(needsOwnEnvironment ? [OWN_ENVIRONMENT] : []),
    ...(policy ? pathHints(text, policy, withheld, view) : []),
    ...variableHints(text.match(/\w+/g) ?? [], withheld.variables),
    ...(isOffline ? ['Checks have no network. To open it, set "network": true in pipeline.sandbox.'] : []),
  ];
}

export function variableHints(words: readonly string[], withheld: readonly string[]): string[] {
  const named = withheld.filter((name) => words.includes(name)).slice(0, MOST_NAMED);
  if (named.length === 0) return [];
  return [
    `It was not given ${listed(named)}. If it needs that, add to pipeline: "passEnv": ${JSON.stringify(named)}`,
  ];
}

function pathHints(text: string, { places }: Policy, { home, sealed }: Withheld, view: FileView): string[] {
  const pathsIn = (lines: readonly string[]) =>
    pathsNamedIn(
      lines.map((line) => line.replaceAll("file://", " ").replace(/\.(?=\s|$)/g, "")),
      home,
      view,
    )
      .map((path) => followLinks(path, view).path)
      .filter(
        (path) =>
          ![...places.map((place) => place.path), home].includes(path) ||
          placeOf(places, path)?.is === "read",
      )
      .filter((path) => !sealed.some((folder) => liesIn(folder, path)));
  const lines = text.split("\n");
  const hidden = pathsIn(lines).filter((path) => {
    const place = placeOf(places, path);
    const isItsOwn = place?.is === "replaced" && view.entry(place.source + path.slice(place.path.length));
    return !isShown(place) && !isItsOwn && view.entry(path);
  });
  const readOnly = pathsIn(
    lines.filter((line) => READ_ONLY.test(line)).map((line) => line.replace(/^\S+: (?!read-only)/i, "")),
  )
    // The owner runs the programs that a run can read, so nobody is advised to let it write them.
    .filter((path) => !placeOf(places, path) && !/^\/(usr|etc|s?bin|lib\w*)\//.test(path))
    .map((path) => nearestExisting(path, view));

  function hint(paths: readonly string[], key: string, says: string): string[] {
    const named = [...new Set(paths)].slice(0, MOST_NAMED).map((path) => withTilde(home, path));
    const line = `"sandbox": { "${key}": ${JSON.stringify(named)} }`;
    return named.length > 0
      ? [`The sandbox ${says} ${listed(named)}. If it needs that, add to pipeline: ${line}`]
      : [];
  }
  return [...hint(hidden, "read", "hides"), ...hint(readOnly, "write", "lets it write nothing to")];
}

function nearestExisting(path: string, view: FileView): string {
  const above = path.slice(0, path.lastIndexOf("/"));
  return view.entry(path) || !above ? path : nearestExisting(above, view);
}
