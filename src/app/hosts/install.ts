import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { HOW_TO_INSTALL, PROJECT_HOOK } from "../../agents/launcher.ts";
import type { HookSettings, HostSetUp } from "../../agents/set-up.ts";
import { SET_UPS, setUpWith } from "../../agents/set-ups.ts";
import { known } from "../../core/fact.ts";
import { CLEAR_GUARDS, type Host } from "../../core/host.ts";
import { isFields } from "../../core/json.ts";
import { Problem } from "../../core/problem.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { disk, isFolder } from "../../system/file-view.ts";
import { isOnPath } from "../../system/programs.ts";
import { readText } from "../../system/text-file.ts";
import { ownerOf, readSettings, settingsFor } from "./installation.ts";
import { hasExactly, withEntries, withStatusLine, withVersion } from "./settings-text.ts";

export interface Installation {
  readonly host: Host;
  /** Only the files that would change, with their new texts. */
  readonly writes: ReadonlyMap<string, string>;
  /** Files of ours that belong to a guard which is being switched off. */
  readonly removals: readonly string[];
  /** Files of the user's that stand where ours would. */
  readonly kept: readonly string[];
}

/** Looks and writes nothing. Throws a Problem for a file that cannot be merged into. */
export function planInstallation(root: string, host: Host, setUp: HostSetUp): Installation {
  const files = Object.entries(setUp.files());
  const removals = Object.keys(setUpWith(CLEAR_GUARDS, host).files()).filter(
    (path) => !files.some(([wanted]) => wanted === path) && ownerOf(root, path) === "us",
  );
  const kept = files.map(([path]) => path).filter((path) => ownerOf(root, path) === "user");
  const writes = new Map(
    files.filter(([path, text]) => !kept.includes(path) && known(readText(join(root, path))) !== text),
  );
  const settings = settingsFor(root, setUp);
  if (settings) {
    const before = mergeable(root, settings);
    const after = withStatusLine(withEntries(withVersion(before, settings), settings), settings);
    if (!hasExactly(settings.parse(after), settings.entries))
      throw obstructed(settings.path, "it has a key twice");
    if (after !== before) writes.set(settings.path, after);
  }
  for (const path of writes.keys()) requireFolder(root, dirname(path));
  return { host, writes, removals, kept };
}

function mergeable(root: string, settings: HookSettings): string {
  const file = readSettings(root, settings);
  if (file.is === "unreadable") throw obstructed(settings.path, file.why);
  const { hooks = {} } = settings.parse(known(file)) ?? {};
  if (!isFields(hooks)) throw obstructed(settings.path, "its hooks are not an object");
  const odd = settings.entries.find(({ event }) => event in hooks && !Array.isArray(hooks[event]));
  if (odd) throw obstructed(settings.path, `hooks.${odd.event} is not a list`);
  return known(file) ?? "";
}

function requireFolder(root: string, folder: string): void {
  if (folder === ".") return;
  requireFolder(root, dirname(folder));
  const path = join(root, folder);
  if (disk.entry(path) && !isFolder(path)) throw obstructed(folder, "it is not a folder");
}

function obstructed(path: string, why: string): Problem {
  const fix = "Correct it and run `routelock init` again, or leave this host out with --agent.";
  return new Problem([findingsOf("host", path).block(`Nothing was written, because ${why}.`, fix)]);
}

export function installHosts(root: string, installations: readonly Installation[]): Finding[] {
  const findings = installations.flatMap((installation) => installHost(root, installation));
  if (installations.length === 0 || existsSync(join(root, PROJECT_HOOK)) || isOnPath("routelock-hook"))
    return findings;
  const says =
    "routelock-hook is neither in node_modules/.bin nor on PATH, and the gates are off without it.";
  return [...findings, findingsOf("host").warn(says, HOW_TO_INSTALL)];
}

function installHost(root: string, { host, writes, removals, kept }: Installation): Finding[] {
  for (const [path, text] of writes) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    // In place, so that a settings file which is a link or has its own permissions stays so.
    writeFileSync(join(root, path), text);
  }
  for (const path of removals) rmSync(join(root, path));
  const { title, firstStep } = SET_UPS[host];
  const done = writes.size > 0 ? `Wrote ${[...writes.keys()].join(", ")}.` : "Already set up.";
  return [
    findingsOf("host", title).pass(firstStep ? `${done}\n${firstStep}` : done),
    ...removals.map((path) => findingsOf("host", path).pass("Removed.")),
    ...kept.map(notOurs),
  ];
}

export function notOurs(path: string): Finding {
  return findingsOf("host", path).warn(
    "It is your own file, so Routelock's is not installed.",
    "Rename it and run `routelock init` again.",
  );
}
