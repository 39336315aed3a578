// One prepared work tree, in which the checks are run on the head and on each mixture in turn.
import { existsSync, mkdtempSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { CommandRun } from "../../core/command-run.ts";
import { known } from "../../core/fact.ts";
import type { Observed } from "../../proof/change.ts";
import { explainExit, hiddenCommand, type Scripts } from "../../proof/evidence/exit.ts";
import { liesIn } from "../../sandbox/policy.ts";
import type { Variables } from "../../sandbox/variables.ts";
import { readText } from "../../system/text-file.ts";
import { readManifest } from "../package-manifest.ts";
import type { PreparedTree } from "../runner/runner.ts";
import type { Pictures } from "./pictures.ts";
import { readEvidence } from "./read-evidence.ts";
import { readResults } from "./read-results.ts";
import { lacksPlugin, type RunSettings, runnerVariables } from "./test-runners.ts";

export interface TrialRun extends Observed {
  /** It took many times as long as the head did, as an emptied function can make a loop endless. */
  readonly hung: boolean;
  /** The lines that started a runner, and exited 0. */
  readonly greenLines: readonly string[];
}

export interface Bench {
  /** All of the checks, on the files as they are. */
  check(): Promise<Observed>;
  /** All of the checks on another tree, or `only` those at these places and those that build. */
  checkTree(tree: string, only?: readonly number[]): Promise<Observed>;
  /** Only the checks that build or test, on another tree. `check` must have run. */
  trial(tree: string, how?: Pick<RunSettings, "only" | "fail">): Promise<TrialRun>;
}

// What is there only so that the next run is quick, and is never out of date.
const CACHE = /(^|\/)(target|node_modules|\.?venv|vendor|[\w.-]+\.egg-info)\/$/;
// What no test reads.
const NOT_BUILT =
  /(^|\/)(\.[^/]+\/?|__pycache__\/|coverage\/|htmlcov\/|[\w.-]*(lock[\w.]*|\.sum|\.log|\.xml|\.tsbuildinfo))$|\.husky\//;
const LEAST_PATIENCE_MINUTES = 0.5;
const PATIENCE = 5;

export async function openBench(
  tree: PreparedTree,
  lines: readonly string[],
  pictures: Pictures,
  variables: Variables = {},
): Promise<Bench> {
  const prepared = new Set(await tree.untracked());
  const isBuilt = (path: string) => !CACHE.test(path) && !NOT_BUILT.test(path);
  // Its output would otherwise be that of the head, whatever the sources say.
  const setupBuilds = tree.setup !== undefined && [...prepared].some(isBuilt);
  // By their places among the lines, as `check` has found them.
  const [building, testing] = [new Set<number>(), new Set<number>()];
  let [minutes, hasPlugin] = [LEAST_PATIENCE_MINUTES, true];

  async function observe(from: number, how: Omit<RunSettings, "folder">, limit?: number): Promise<Observed> {
    const line = lines[from] ?? "";
    const [folder = "", evidence = ""] = ["reports-", "evidence-"].map((name) =>
      mkdtempSync(join(tree.exchange, name)),
    );
    const only = how.only?.map((file) => join(tree.path, file));
    const settings = {
      ...how,
      only,
      folder,
      pytestJunit: hasPlugin ? undefined : join(evidence, "pytest.xml"),
    };
    const ours = {
      ...variables,
      ...runnerVariables(settings, { ...process.env, ...variables }),
      ROUTELOCK_EVIDENCE_DIR: evidence,
    };
    const wasHistoryRead = tree.watchHistory();
    const ended = await tree.run("checks", line, { variables: ours, minutes: limit, isLogged: !how.isTrial });
    const run: CommandRun = wasHistoryRead() ? { ...ended, readsHistory: true } : ended;
    if (hasPlugin && run.failure && lacksPlugin(run.output)) {
      hasPlugin = false;
      return observe(from, how, limit);
    }
    const results = readResults(tree.path, folder, evidence);
    const left = how.isTrial ? [] : readEvidence({ tree: tree.path, folder: evidence, from, pictures });
    const isExcused = run.failure === "exited 1" && results.runners.length === 0 && explainExit(left, line);
    if (!isExcused) return { ...results, evidence: left, runs: [run] };
    const mayHide = hiddenCommand(left, line, scriptsIn(tree.path));
    const excused = { ...run, failure: undefined, isExcused, ...(mayHide && { mayHide }) };
    return { ...results, evidence: left, runs: [excused] };
  }

  async function switchTo(other: string): Promise<CommandRun[]> {
    await tree.reset(other, (path) => prepared.has(path) || CACHE.test(path));
    return setupBuilds && tree.setup ? [await tree.run("setup", tree.setup.line, { isLogged: false })] : [];
  }

  return {
    async check() {
      if (tree.setup?.failure) return together([], [tree.setup]);
      const began = Date.now();
      const all: Observed[] = [];
      let earlier = new Set(await tree.untracked());
      for (const [from, line] of lines.entries()) {
        const observed = await observe(from, { isTrial: false });
        const now = await tree.untracked();
        const builds =
          now.some((path) => isBuilt(path) && !earlier.has(path)) ||
          /\b(build|compile|generate)\b/.test(line);
        if (builds) building.add(from);
        if (observed.runners.length > 0) testing.add(from);
        earlier = new Set(now);
        all.push(observed);
      }
      minutes = Math.max((PATIENCE * (Date.now() - began)) / 60_000, minutes);
      return together(all, tree.setup ? [tree.setup] : []);
    },

    async checkTree(other, only) {
      const setup = await switchTo(other);
      const all: Observed[] = [];
      for (const from of lines.keys())
        if (!only || only.includes(from) || building.has(from))
          all.push(await observe(from, { isTrial: false }));
      return together(all, setup);
    },

    async trial(other, how) {
      const setup = await switchTo(other);
      const all: Observed[] = [];
      const needed = [...lines.keys()].filter((from) => building.has(from) || testing.has(from));
      for (const from of needed) all.push(await observe(from, { ...how, isTrial: true }, minutes));
      const observed = together(all, setup);
      return {
        ...observed,
        hung: observed.runs.some(({ failure }) => failure?.startsWith("ran past")),
        greenLines: all
          .flatMap(({ runners, runs }) => (runners.length > 0 ? runs : []))
          .flatMap(({ line, failure }) => (failure ? [] : line)),
      };
    },
  };
}

/** The project's code has run in the tree, so nothing is read through a link that leads out of it. */
function scriptsIn(tree: string): Scripts {
  function file(name: string): string | undefined {
    const path = join(tree, name);
    return existsSync(path) && liesIn(tree, realpathSync(path)) ? known(readText(path)) : undefined;
  }
  const scripts = new Map(Object.entries(readManifest(file("package.json") ?? "").scripts));
  return { file, named: (name) => scripts.get(name) };
}

function together(all: readonly Observed[], before: readonly CommandRun[]): Observed {
  return {
    tests: all.flatMap(({ tests }) => tests),
    runners: [...new Set(all.flatMap(({ runners }) => runners))],
    faults: all.flatMap(({ faults }) => faults),
    evidence: all.flatMap(({ evidence }) => evidence),
    runs: [...before, ...all.flatMap(({ runs }) => runs)],
  };
}
