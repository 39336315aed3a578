import { configDefaults, defineConfig } from "vitest/config";
import { programTags } from "./test/support/programs.mjs";

// `npm test` leaves these folders out, since each takes minutes. CONTRIBUTING.md says what they need.
const SUITES = ["journeys", "faults", "services", "hosts"];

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
    include: [SUITES.includes(mode) ? `test/${mode}/*.test.ts` : "test/**/*.test.ts"],
    exclude: [
      ...configDefaults.exclude,
      ...SUITES.filter((suite) => suite !== mode).map((suite) => `test/${suite}/**`),
    ],
    globalSetup: ["test/support/programs.mjs"],
    ...(mode === "unit" && UNIT),
    tags: programTags(),
    setupFiles: ["test/support/isolate.ts"],
    testTimeout: TIMEOUT_MS,
    hookTimeout: TIMEOUT_MS,
    // Each of those files runs servers and workers that would starve another's.
    fileParallelism: mode !== "services",
    maxWorkers: "100%",
    maxConcurrency: 2,
    execArgv: ["--expose-gc"],
    // Its ES module leaves the extensions off its imports, which Node alone cannot load.
    server: { deps: { inline: ["jsonc-parser"] } },
  },
}));
