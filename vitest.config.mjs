import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { programTags } from "./test/support/programs.mjs";

// `npm test` leaves these folders out, since each takes minutes. CONTRIBUTING.md says what they need.
// Each is a mode, and the mode "suites" runs them all.
const SUITES = ["journeys", "faults", "services", "hosts"];

// Vitest begins with the largest files. These take far longer than their size suggests, and must not come last.
const LONG = /\/(services\/(faults|set-up|team-gitea)|hosts\/web-app|\w+\/store-(promise|on-pglite))\.test/;

class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => LONG.test(moduleId);
    return (await super.sort(files)).sort((one, other) => isLong(other) - isLong(one));
  }
}

const suitesOf = (mode) => SUITES.filter((suite) => mode === suite || mode === "suites");

function filesOf(mode) {
  const suites = suitesOf(mode);
  if (suites.length > 0) return { include: suites.map((suite) => `test/${suite}/*.test.ts`) };
  return {
    include: ["test/**/*.test.ts"],
    exclude: [...configDefaults.exclude, ...SUITES.map((suite) => `test/${suite}/**`)],
  };
}

// The part of `npm test` that needs no build and starts no program.
const UNIT = {
  include: [
    "test/{artifacts,clear,config,core,guard,markdown,pipeline,sandbox,secrets,shell,sim,spec}/**/*.test.ts",
  ],
  // These run real programs, or take seconds over large or generated input.
  exclude: [
    "test/shell/{corpus,limits,projects,properties}.test.ts",
    "test/pipeline/machine-properties.test.ts",
    "test/sim/card-fences.test.ts",
    "test/artifacts/artifacts.test.ts",
  ],
  // Pure code keeps no state, so its modules are loaded once for each worker.
  isolate: false,
  globalSetup: [],
};

// Only a test that hangs should meet this, however slow the machine.
const TIMEOUT_MS = 400_000;

export default defineConfig(({ mode }) => ({
  test: {
    ...filesOf(mode),
    sequence: { sequencer: LongFirst },
    globalSetup: ["test/support/programs.mjs"],
    ...(mode === "unit" && UNIT),
    tags: programTags(),
    setupFiles: ["test/support/isolate.ts"],
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
    // A test that starts programs spends part of its time waiting, for a lease or a poll.
    maxWorkers: availableParallelism() + (mode === "unit" ? 0 : 1),
    maxConcurrency: 2,
    // In a test that mostly starts programs, V8's optimising compiler costs more than it wins back.
    execArgv: ["--expose-gc", ...(suitesOf(mode).length > 0 ? ["--no-opt"] : [])],
    // Its ES module leaves the extensions off its imports, which Node alone cannot load.
    server: { deps: { inline: ["jsonc-parser"] } },
  },
}));
