// Fills the folders that a run has in place of the user's, before each command.
import { copyFileSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { AgentNeeds } from "../../agents/needs.ts";
import { liesIn, type Policy, type Purpose, placeOf } from "../../sandbox/policy.ts";
import { miseTools, pnpmStore, registryFilesOf, withoutCredentials } from "../../sandbox/user-files.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { disk } from "../../system/file-view.ts";
import { realPath } from "../../system/real-path.ts";
import { asSeenIn, type Reach } from "./reach.ts";

// Tests that make repositories of their own need an author, and the user's git settings may hold a token.
const GIT_SETTINGS =
  "[user]\n\tname = Routelock\n\temail = bot@routelock.invalid\n[init]\n\tdefaultBranch = main\n";
// Records of other sessions, beside the settings.
const RECORD = /history|\.(jsonl|log|lock)$|\.(sqlite|db)\b|\.(backup|bak)\b/;

/** Answers with the way to take the copies out again, so that none is there for the next command. */
export function furnish(policy: Policy, { home, needs }: Reach, purpose: Purpose): () => void {
  /** Where a path of the run's is on the disk, if it is in a folder of its own. */
  function onDisk(path: string, within = path): string | undefined {
    const place = placeOf(policy.places, within);
    if (place?.is !== "replaced") return undefined;
    // An earlier command may have left a link there, which we and the sandbox would follow with all of our rights.
    let found = place.source;
    for (const name of path
      .slice(place.path.length + 1)
      .split("/")
      .filter(Boolean)) {
      found = join(found, name);
      if (disk.entry(found)?.is === "link") rmSync(found);
    }
    return found;
  }
  const asSeen = (path: string) =>
    liesIn(home, asSeenIn(home, path)) ? asSeenIn(home, path) : join(realPath(dirname(path)), basename(path));
  const placed: string[] = [];
  function put(path: string, write: (target: string) => void): void {
    const target = onDisk(asSeen(path));
    if (!target) return;
    rmSync(target, { force: true, recursive: true });
    mkdirSync(dirname(target), { recursive: true });
    write(target);
    placed.push(path);
  }

  for (const { path } of [...policy.places, ...policy.links]) onDisk(path, dirname(path));
  for (const place of policy.places)
    if (place.is === "replaced") mkdirSync(place.source, { recursive: true, mode: 0o700 });
  for (const [path, text] of settingsFor(home, purpose))
    put(path, (target) => writeFileSync(target, text, { mode: 0o600 }));
  for (const path of needs ? agentFiles(needs) : []) put(path, (target) => copyFileSync(path, target));
  for (const { path } of needs?.folders ?? []) {
    const target = onDisk(asSeen(path));
    if (target) mkdirSync(target, { recursive: true });
  }

  return () => {
    for (const target of placed.map((path) => onDisk(asSeen(path))))
      if (target) rmSync(target, { force: true, recursive: true });
  };
}

function settingsFor(home: string, purpose: Purpose): [path: string, text: string][] {
  const own = ownerEnvironment();
  const registries = registryFilesOf(home, own).flatMap(({ from, to, hasSettings }): [string, string][] => {
    const text = disk.read(from);
    if (text === undefined) return [];
    if (purpose === "setup") return [[to, text]];
    return hasSettings ? [[to, withoutCredentials(text)]] : [];
  });
  const { XDG_CONFIG_HOME: config = `${home}/.config` } = own;
  const mise = disk.read(`${config}/mise/config.toml`);
  return [
    ...(mise === undefined ? [] : [[`${config}/mise/config.toml`, miseTools(mise)] as [string, string]]),
    [`${home}/.gitconfig`, GIT_SETTINGS],
    [`${config}/pnpm/rc`, `store-dir=${pnpmStore(home)}\n`],
    ...registries,
  ];
}

function agentFiles({ folders, files, signIns }: AgentNeeds): string[] {
  const inFolders = folders.flatMap(({ path }) =>
    [...disk.list(path).keys()].flatMap((name) => (RECORD.test(name) ? [] : join(path, name))),
  );
  return [...files, ...inFolders].filter(
    (path) => !signIns.includes(path) && statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
}
