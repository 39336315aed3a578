#!/usr/bin/env node
// This starts on every tool call, where compiling our code would cost more than running it. So the entry is only
// a loader: the rest of the hook is in bundles beside it, each compiled from V8's code cache, and only when needed.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

const loaded = new Map<string, unknown>();

function load(name: string): unknown {
  if (!loaded.has(name))
    loaded.set(name, name.startsWith("./") ? run(__dirname + name.slice(1)) : process.getBuiltinModule(name));
  return loaded.get(name);
}

function run(file: string): unknown {
  const module = { exports: {} };
  compile(file).runInThisContext()(module, load);
  return module.exports;
}

function compile(file: string): Script {
  const cache = `${file}.${process.versions.v8}.cache`;
  const cachedData = attempt(() => readFileSync(cache));
  const script = new Script(readFileSync(file, "utf8"), {
    filename: file,
    ...(cachedData && { cachedData }),
  });
  // Made at exit, the cache also holds the functions that were compiled as they ran.
  if (!cachedData || script.cachedDataRejected) {
    process.on("exit", () =>
      attempt(() => {
        writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
        renameSync(`${cache}.${process.pid}`, cache);
      }),
    );
  }
  return script;
}

/** The cache is only a speed-up, and an installation may be read-only. */
function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

(load("./hook-hook.respond.js") as typeof import("./respond.ts")).respond(process.argv.slice(2), __dirname);
