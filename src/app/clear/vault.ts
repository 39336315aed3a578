import { basename, join } from "node:path";
import { type Dated, newest } from "../../clear/dated.ts";
import type { Vault, VaultSearch } from "../../clear/facts.ts";
import { known } from "../../core/fact.ts";
import { spelledIn } from "../../core/file-view.ts";
import { frontMatterText } from "../../markdown/front-matter.ts";
import { disk } from "../../system/file-view.ts";
import { readCheckoutStatus } from "./checkout.ts";
import { memoryFolder } from "./memory-config.ts";
import { readNote } from "./notes.ts";
import { literal, trackedAt } from "./repository.ts";
import { commitTimes, dated } from "./times.ts";
import { declaresPath } from "./vault-search.ts";

const SHARED_LOGS_READ = 200;

const logsIn = (folder: string) => [...disk.list(folder).keys()].filter((name) => /\.md$/i.test(name)).sort();

/** `root` is the project's. Logs are looked for only when they count. */
export async function readVault(search: VaultSearch, root: string, withLogs: boolean): Promise<Vault> {
  if (search.is !== "found") return search;
  const { path } = search;
  const files = ["handoff.md", "dashboard.md"]
    .map((name) => spelledIn(disk, path, name))
    .filter((name) => disk.entry(join(path, name)));
  const logs = withLogs ? logsIn(join(path, "sessions")).map((name) => `sessions/${name}`) : [];
  const [own, shared] = await Promise.all([
    readFolder(path, [...files, ...logs]),
    withLogs ? sharedLogs(root, basename(path)) : [],
  ]);
  const [notes, ownLogs] = [own.dates.slice(0, files.length), own.dates.slice(files.length)];
  const faults = [...notes, newest(ownLogs) ?? []].flat().flatMap(({ path: name }): [string, string][] => {
    const text = readNote(join(path, name));
    return text.is === "unreadable" ? [[name, text.why]] : [];
  });
  return {
    ...search,
    checkout: own.checkout,
    files: notes,
    logs: [...ownLogs, ...shared],
    faults: new Map(faults),
  };
}

/** The saving skill sometimes writes the log to a folder that all projects share. */
async function sharedLogs(root: string, project: string): Promise<Dated[]> {
  const folder = known(memoryFolder("obsidian_sessions"));
  if (!folder) return [];
  const ours = logsIn(folder)
    .slice(-SHARED_LOGS_READ)
    .filter((name) => {
      const text = known(readNote(join(folder, name)));
      return declaresPath(text, root) || [project, basename(root)].includes(frontMatterText(text, "project"));
    });
  return ours.length > 0 ? (await readFolder(folder, ours)).dates : [];
}

async function readFolder(folder: string, names: readonly string[]) {
  const repository = await trackedAt(folder);
  if (!repository) return { checkout: undefined, dates: names.map((name) => dated(folder, name, new Map())) };

  const { root, prefix } = repository;
  const checkout = readCheckoutStatus(repository);
  // By folder, since there may be thousands of logs.
  const pathspecs = [...new Set(names.map((name) => literal(prefix + name.replace(/\/.*/, ""))))];
  const [commits, state] = await Promise.all([commitTimes(repository, pathspecs, checkout), checkout]);
  return {
    checkout: state,
    dates: names.map((name) => ({ ...dated(root, prefix + name, commits), path: name })),
  };
}
