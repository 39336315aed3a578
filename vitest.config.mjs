import { configDefaults, defineConfig } from "vitest/config";
import { programTags } from "./test/support/programs.mjs";

// Each has a command of its own: `hosts` needs the agent CLIs, `services` needs Gitea and PostgreSQL, and `faults`
// takes minutes to kill runs, fail agents, move the base and wait for leases to run out.
const SUITES = ["hosts", "services", "faults"];

// The part of `npm test` that needs no build and starts no program.
const UNIT = {
  include: [
    "test/{artifacts,clear,config,core,guard,markdown,pipeline,sandbox,secrets,shell,sim,spec}/**/*.test.ts",
  ],
  // These run real programs, or take seconds over large or generated input.
  exclude: [
    "test/shell/{corpus,limits,projects,properties}.test.ts",
    "test/sim/card-fences.test.ts",
    "test/artifacts/artifacts.test.ts",
  ],
  // Pure code keeps no state, so its modules are loaded once for each worker.
  isolate: false,
};

export default defineConfig(({ mode }) => ({
  test: {
    include: [SUITES.includes(mode) ? `test/${mode}/*.test.ts` : "test/**/*.test.ts"],
    exclude: [
      ...configDefaults.exclude,
      ...SUITES.filter((suite) => suite !== mode).map((suite) => `test/${suite}/**`),
    ],
    ...(mode === "unit" && UNIT),
    globalSetup: mode === "unit" ? [] : ["test/support/programs.mjs"],
    tags: programTags(),
    setupFiles: ["test/support/isolate.ts"],
    testTimeout: mode === "services" ? 400_000 : 120_000,
    // Each of those files runs servers and workers that would starve another's.
    fileParallelism: mode !== "services",
    // Removing the repositories and databases of a whole file can take as long as a test, on a slow disk.
    hookTimeout: 120_000,
    maxWorkers: "100%",
    maxConcurrency: 2,
    execArgv: ["--expose-gc"],
    // Its ES module leaves the extensions off its imports, which Node alone cannot load.
    server: { deps: { inline: ["jsonc-parser"] } },
  },
}));
