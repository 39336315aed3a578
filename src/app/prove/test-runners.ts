// How each test runner is reached through the project's own command. Its own part is in assets/test-runners/<name>/,
// and reports through report.cjs.
import { delimiter } from "node:path";
import type { Variables } from "../../sandbox/variables.ts";
import { packagePath } from "../../system/package.ts";

/** What to put before the user's own value of each variable. */
type WayIn = Readonly<Partial<Record<keyof typeof SEPARATORS, string>>>;

const SEPARATORS = { PATH: delimiter, NODE_OPTIONS: " ", PYTHONPATH: delimiter, PYTEST_ADDOPTS: " " };

const ours = (path: string) => packagePath("assets/test-runners", path);
const quoted = (path: string) => JSON.stringify(ours(path));

const PYTEST = "--continue-on-collection-errors";

function waysIn({ pytestJunit }: RunSettings): WayIn[] {
  // Naming our reporter takes Node's usual one away, so that is named too.
  const usual = Number.parseInt(process.versions.node, 10) < 23 ? "tap" : "spec";
  const reporters = [quoted("node/reporter.cjs"), usual].map(
    (name) => `--test-reporter=${name} --test-reporter-destination=stdout`,
  );
  return [
    // vitest, jest, mocha and Playwright
    { NODE_OPTIONS: `--require=${quoted("preload.cjs")}` },
    { NODE_OPTIONS: reporters.join(" "), PATH: ours("node/bin") },
    pytestJunit
      ? { PYTEST_ADDOPTS: `${PYTEST} -o junit_family=xunit1 --junitxml=${JSON.stringify(pytestJunit)}` }
      : { PYTEST_ADDOPTS: `${PYTEST} -p routelock_pytest`, PYTHONPATH: ours("pytest") },
    { PATH: ours("go/bin") },
    { PATH: ours("cargo/bin") },
  ];
}

/** What the runners' parts are told. */
export interface RunSettings {
  /** Where they report. */
  readonly folder: string;
  /** The code is a mixture, on which linters and coverage thresholds have no say. */
  readonly isTrial: boolean;
  /** The only test files that matter. A runner may run more. */
  readonly only?: readonly string[] | undefined;
  /** Every runner is to fail at once. */
  readonly fail?: boolean | undefined;
  /** For a command that sets PYTHONPATH itself, where our plugin is not found. */
  readonly pytestJunit?: string | undefined;
}

export const lacksPlugin = (output: string): boolean => /No module named '?routelock_pytest/.test(output);

/** `own` are the variables that the command would have without us. */
export function runnerVariables(
  settings: RunSettings,
  own: Readonly<Record<string, string | undefined>>,
): Variables {
  const ways = waysIn(settings);
  const names = Object.keys(SEPARATORS) as (keyof typeof SEPARATORS)[];
  const valueFor = (name: keyof typeof SEPARATORS) =>
    [...ways.map((way) => way[name]), own[name]].filter(Boolean).join(SEPARATORS[name]);
  const original = Object.fromEntries(names.map((name) => [name, own[name] ?? ""]));
  return {
    ...Object.fromEntries(names.map((name) => [name, valueFor(name)])),
    ROUTELOCK_PROOF: JSON.stringify({ ...settings, original }),
    ROUTELOCK_NODE: process.execPath,
    // Python would take a file that changed within the second, and kept its size, for the one that it had compiled.
    PYTHONDONTWRITEBYTECODE: "1",
  };
}
