// Compiling our code costs a short command more than running it does, and Node 20 keeps no cache of that. So the hook
// and the command line are built as parts that are each one function, and are compiled here from V8's code cache.
// Node's modules are not imported, since an ES module's import of one loads all that it could export.
const { readFileSync, renameSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { Script } = process.getBuiltinModule("node:vm");

const FINGERPRINT_LENGTH = 12;

type Require = (name: string) => unknown;

/** A `require` for the parts in `folder`, whose names begin with "./". Any other name goes to `requireOther`. */
export function partLoader(folder: string, requireOther: Require): Require {
  const loaded = new Map<string, { exports: unknown }>();
  const atExit: (() => void)[] = [];
  process.on("exit", () => {
    for (const act of atExit) attempt(act);
  });

  function compile(file: string) {
    const source = readFileSync(file).toString();
    // V8 compares only the source's length, and would run an older part's code. So the name has the part's fingerprint.
    const cache = `${file}.${source.slice(-FINGERPRINT_LENGTH)}.${process.versions.v8}.cache`;
    const cachedData = attempt(() => readFileSync(cache));
    const script = new Script(source, { filename: file, ...(cachedData && { cachedData }) });
    // Made at exit, the cache also holds the functions that were compiled as they ran.
    if (!cachedData || script.cachedDataRejected)
      atExit.push(() => {
        writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
        renameSync(`${cache}.${process.pid}`, cache);
      });
    return script;
  }

  return function load(name) {
    if (!name.startsWith("./")) return requireOther(name);
    const known = loaded.get(name);
    if (known) return known.exports;
    const [part, file] = [{ exports: {} }, folder + name.slice(1)];
    compile(file).runInThisContext()(part, load, file, folder);
    loaded.set(name, part);
    return part.exports;
  };
}

/** The cache is only a speed-up, and an installation may be read-only. */
function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
