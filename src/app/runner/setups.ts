// What `setup` made is kept, and copied into later work trees in place of running it again.
//
// Tools write their folder's path into what they install, or name their caches after it. So each result has a slot of
// its own, and is only ever used at the path where it was made.
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CommandRun } from "../../core/command-run.ts";
import { known } from "../../core/fact.ts";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { changesBetween, listEntries, type PathChange, treeOf } from "../../system/clone/read.ts";
import type { WorkTree } from "../../system/clone/work-tree.ts";
import { treeWith } from "../../system/clone/write.ts";
import { disk } from "../../system/file-view.ts";
import { copyInto, removeTree, writeWhole } from "../../system/files.ts";
import { realPath } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { ageOf, DAY_MS } from "../../system/time.ts";
import { installerInputs } from "./installers.ts";
import { type Sandbox, surroundingsOf } from "./sandbox.ts";

export interface SetupReuse {
  /** Where results are kept. */
  readonly folder: string;
  /** The folder of the repository in which our own documents are. */
  readonly documents: string;
  /** Whether a result will do that was made beside other documents, as it does where no verdict rests on it. */
  readonly isLoose: boolean;
}

/** Ours alone, until `holder` is removed. */
export interface Slot {
  readonly holder: string;
  /** What `setup` said when it made these files. Undefined when nothing that is kept will do. */
  restore(tree: WorkTree): Promise<CommandRun | undefined>;
  /** For right after `setup` has passed, before anything else has run. */
  save(tree: WorkTree, run: CommandRun, readHistory: boolean): Promise<void>;
}

interface Saved {
  /** The files that it was made on. */
  readonly tree: string;
  /** Set if it read the history, as a build does that stamps a version. */
  readonly commit?: string | undefined;
  readonly run: CommandRun;
  readonly added: readonly string[];
  /** To tracked files. */
  readonly changes: readonly PathChange[];
}

interface Setup {
  readonly clone: Clone;
  readonly commit: string;
  readonly line: string;
  readonly sandbox: Sandbox;
}

const MOST_SLOTS = 4;

export async function takeSlot(reuse: SetupReuse, { clone, commit, line, sandbox }: Setup): Promise<Slot> {
  const entries = (await listEntries(clone, commit, ".")).filter(
    ({ name }) => !name.startsWith(`${reuse.documents}/`),
  );
  const inputs = await installerInputs(clone, commit, line, entries);
  const surroundings = surroundingsOf(sandbox.settings);
  const slot = await freeSlot(reuse.folder, sha256(JSON.stringify([line, surroundings, inputs ?? entries])));
  const [saved, record] = [join(slot, "saved"), join(slot, "saved/record.json")];

  return {
    holder: holderOf(slot),

    async restore(tree) {
      // What no lock file pins may have a newer release.
      const kept = ageOf(record) < DAY_MS && (jsonIn(known(readText(record)) ?? "") as Saved | undefined);
      const isSame = async (made: Saved) =>
        made.commit ? made.commit === commit : made.tree === (await treeOf(clone, commit));
      const isAlike = kept && (inputs || reuse.isLoose || (await isSame(kept)));
      if (!isAlike || !kept.added.every((name) => isFree(join(tree.path, name)))) return undefined;
      if (kept.changes.length > 0) await tree.reset(await treeWith(clone, commit, kept.changes), () => true);
      await copyInto(tree.path, join(saved, "tree"), kept.added);
      await copyInto(tree.scratch, saved, ["home"]);
      return kept.run;
    },

    async save(tree, run, readHistory) {
      await removeTree(saved);
      // Part of what it fetched is then in .git, which is never copied.
      if ([".gitmodules", ".git/lfs"].some((name) => existsSync(join(tree.path, name)))) return;
      const changes = (await changesBetween(clone, commit, await tree.snapshot())).filter(({ was }) =>
        /[^0]/.test(was),
      );
      if (inputs && changes.length > 0) return;
      const added = (await tree.untracked("with empty folders")).map((name) => name.replace(/\/$/, ""));
      await copyInto(join(saved, "tree"), tree.path, added);
      await copyInto(saved, tree.scratch, ["home"]);
      const madeOn = { tree: await treeOf(clone, commit), commit: readHistory ? commit : undefined };
      writeWhole(record, JSON.stringify({ ...madeOn, run, added, changes } satisfies Saved));
    },
  };
}

const holderOf = (slot: string) => join(slot, "run");

/** Nothing is there, and no link of the commit's leads the way to it elsewhere. */
const isFree = (path: string) => disk.entry(path) === undefined && realPath(dirname(path)) === dirname(path);

function hold(slot: string): boolean {
  // It answers with the first folder that it made, and with nothing for one that was there.
  return mkdirSync(holderOf(slot), { recursive: true }) !== undefined;
}

/** A slot that is in use, or whose run was killed, is passed over. */
async function freeSlot(folder: string, key: string): Promise<string> {
  for (let count = 0; ; count += 1) {
    const slot = join(folder, `${key.slice(0, 16)}-${count}`);
    if (!hold(slot)) continue;
    await prune(folder);
    return slot;
  }
}

/** Keeps those that were used last. */
async function prune(folder: string): Promise<void> {
  const slots = [...disk.list(folder).keys()].map((name) => join(folder, name));
  for (const slot of slots.sort((one, other) => ageOf(one) - ageOf(other)).slice(MOST_SLOTS)) {
    if (ageOf(slot) < DAY_MS && !hold(slot)) continue;
    // The hold goes last.
    await removeTree(join(slot, "saved"));
    await removeTree(slot).catch(() => {});
  }
}
