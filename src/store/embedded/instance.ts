// One run of PGlite, which syncs to disk and stops at the first fault of the machine.
import { existsSync, fsyncSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { Problem } from "../../core/problem.ts";
import { Damage, explained, machineFault } from "./faults.ts";

const SETTINGS = [
  // The default 128 MB of buffers would double our memory, for a database of a few megabytes.
  "shared_buffers=16MB",
  "fsync=on",
  // In PGlite the default, fdatasync, does nothing.
  "wal_sync_method=fsync",
];
// -F turns syncing off.
const startParams = [
  ...PGlite.defaultStartParams.filter((word) => word !== "-F"),
  ...SETTINGS.flatMap((each) => ["-c", each]),
];

/** What we use of Emscripten's way to Node's files. PGlite's types leave it out. */
interface NodeFiles {
  tryFSOperation<T>(operation: () => T): T;
  readonly stream_ops: { fsync?: (stream: { readonly nfd: number }) => number };
}

export interface Instance {
  readonly pglite: PGlite;
  /** Once it has, it answers every query with the cause, and closing it writes nothing. */
  hasCrashed(): boolean;
}

/**
 * Over PostgreSQL's WebAssembly, V8's optimising compiler takes half a gigabyte, and more time than it ever wins back
 * for us. And most of the functions never run.
 */
function compileSparingly(): void {
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering --wasm-lazy-validation");
  if (!process.listeners("exit").includes(restoreFlags)) process.prependListener("exit", restoreFlags);
}

/** The cache of our own code is written at exit, and the next start would refuse one made under other flags. */
function restoreFlags(): void {
  setFlagsFromString("--wasm-tier-up --wasm-dynamic-tiering --no-wasm-lazy-validation");
}

export async function startInstance(folder: string): Promise<Instance> {
  // PGlite would make a new database over what is left.
  if (!existsSync(join(folder, "PG_VERSION"))) throw new Damage(folder, "PG_VERSION is missing.");
  compileSparingly();
  let crash: Problem | undefined;
  let lastWords = "";
  const diagnose = () => crash ?? machineFault(lastWords, folder) ?? new Damage(folder, lastWords);

  function addSync(files: NodeFiles): void {
    const { tryFSOperation } = files;
    files.tryFSOperation = (operation) =>
      tryFSOperation(() => {
        try {
          return operation();
        } catch (error) {
          const known = explained(error, folder);
          if (known instanceof Problem) crash ??= known;
          throw error;
        }
      });
    files.stream_ops.fsync = ({ nfd }) => {
      files.tryFSOperation(() => fsyncSync(nfd));
      return 0;
    };
  }

  class SyncingFiles extends NodeFS {
    override async init(...args: Parameters<NodeFS["init"]>) {
      const { emscriptenOpts } = await super.init(...args);
      emscriptenOpts.preRun?.push(({ NODEFS }) => addSync(NODEFS as unknown as NodeFiles));
      emscriptenOpts.onAbort = () => {
        crash = diagnose();
      };
      return { emscriptenOpts };
    }
  }

  // PGlite swallows PostgreSQL's panic and goes on, so a commit that never reached the disk could pass for done.
  class StoppingPglite extends PGlite {
    override execProtocolRawSync(message: Uint8Array) {
      if (crash) throw crash;
      const answer = super.execProtocolRawSync(message);
      if (crash) throw crash;
      return answer;
    }
  }

  function onStderr(line: string): boolean {
    if (/\b(FATAL|PANIC): /.test(line)) lastWords = line;
    return false;
  }

  const pglite = new StoppingPglite({ fs: new SyncingFiles(folder), startParams, onStderr });
  try {
    await pglite.waitReady;
  } catch (error) {
    const known = explained(error, folder);
    lastWords ||= error instanceof Error ? error.message : JSON.stringify(error);
    throw known instanceof Problem ? known : diagnose();
  }
  return { pglite, hasCrashed: () => crash !== undefined };
}
