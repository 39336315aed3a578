import { configDefaults, defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { programTags } from "./test/support/programs.mjs";

// `npm test` leaves these folders out, since each takes minutes. CONTRIBUTING.md says what they need.
// Each is a mode, and the mode "suites" runs them all.
const SUITES = ["journeys", "faults", "services", "hosts"];

const PURE =
  "test/{artifacts,clear,config,core,guard,markdown,pipeline,sandbox,secrets,shell,sim,spec}/**/*.test.ts";
// Of those, these run real programs, or take seconds over large or generated input.
const HEAVY = [
  "test/shell/{corpus,limits,projects,properties}.test.ts",
  "test/pipeline/machine-properties.test.ts",
  "test/sim/card-fences.test.ts",
  "test/artifacts/artifacts.test.ts",
];

const excluding = (...globs) => [...configDefaults.exclude, ...globs];
const folderOf = (suite) => `test/${suite}/*.test.ts`;

function projectsOf(mode) {
  // It needs no build and starts no program. Pure code keeps no state, so its modules are loaded once for each worker.
  const unit = { name: "unit", include: [PURE], exclude: excluding(...HEAVY), isolate: false };
  if (mode === "unit") return [unit];
  // In a test that mostly starts programs, V8's optimising compiler costs more than it wins back.
  const execArgv = ["--no-opt"];
  const suites = SUITES.filter((suite) => mode === suite || mode === "suites");
  if (suites.length > 0) return [{ name: mode, include: suites.map(folderOf), execArgv }];
  return [
    {
      name: "app",
      include: ["test/**/*.test.ts"],
      exclude: excluding(PURE, ...SUITES.map(folderOf)),
      execArgv,
    },
    { name: "heavy", include: HEAVY },
    unit,
  ];
}

// Vitest begins with the largest files. These take far longer than their size suggests, and must not come last.
const LONG = /\/(services\/(faults|team-gitea)|hosts\/web-app|\w+\/store-promise)\.test/;

class LongFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => LONG.test(moduleId);
    return (await super.sort(files)).sort((one, other) => isLong(other) - isLong(one));
  }
}

// Only a test that hangs should meet this, however slow the machine.
const TIMEOUT_MS = 400_000;

export default defineConfig(({ mode }) => ({
  test: {
    projects: projectsOf(mode).map((project) => ({
      test: {
        ...project,
        tags: programTags(),
        setupFiles: ["test/support/isolate.ts"],
        testTimeout: TIMEOUT_MS,
        hookTimeout: TIMEOUT_MS,
        maxConcurrency: 2,
        // Its ES module leaves the extensions off its imports, which Node alone cannot load.
        server: { deps: { inline: ["jsonc-parser"] } },
      },
    })),
    globalSetup: mode === "unit" ? [] : ["test/support/programs.mjs"],
    sequence: { sequencer: LongFirst },
    maxWorkers: "100%",
  },
}));
