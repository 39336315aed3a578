// The runs on mixtures of old and new, each as narrow as its question allows.
import { posix } from "node:path";
import type { Observed } from "../../proof/change.ts";
import { lackAssertions, touchedTests } from "../../proof/definitions.ts";
import { nameOf, sabotaged, type Target, type Trial } from "../../proof/functions.ts";
import type { Sabotage } from "../../proof/languages/language.ts";
import {
  type ChangedFile,
  changesBehaviour,
  changesOnlyTests,
  changesTests,
  isOf,
  type Mixture,
  mixtureOf,
  type Side,
} from "../../proof/patch.ts";
import {
  among,
  failedIn,
  keyOf,
  notPassed,
  passedIn,
  type TestResult,
  without,
} from "../../proof/results.ts";
import type { Bench, TrialRun } from "./bench.ts";

export interface Trials {
  readonly files: readonly ChangedFile[];
  readonly base: Observed;
  readonly head: Observed;
  /** The tests that pass at the head, and are not flaky. */
  readonly steady: readonly TestResult[];
  readonly flaky: readonly TestResult[];
  run(doing: string, mixture: Mixture, how?: Parameters<Bench["trial"]>[1]): Promise<TrialRun>;
  isOutOfTime(): boolean;
}

// Each test file has a process of its own, so no other can change how it fares.
const ISOLATING = ["node:test", "vitest", "jest"];
const COMPILED = /\.(go|rs)$/;

const homesOf = (tests: readonly TestResult[]) => [...new Set(tests.map(({ file }) => file))];
const within = (tests: readonly TestResult[], only: readonly string[] | undefined) =>
  tests.filter(({ file }) => !only || only.includes(file));

/** The changed files that hold tests. Undefined when others changed too, such as a fixture, which any test may use. */
function changedHomes({ files, base, head }: Trials, results: Observed): string[] | undefined {
  const homes = homesOf([...base.tests, ...head.tests]);
  const changed = files.filter(changesTests).map(({ path }) => path);
  return changed.every((path) => homes.includes(path))
    ? changed.filter((path) => homesOf(results.tests).includes(path))
    : undefined;
}

const asOnBase = (files: readonly ChangedFile[]) => files.map(({ path }) => [path, "as before"] as const);

const wasRed = ({ base }: Trials, test: TestResult) =>
  failedIn(base).some(({ file, name }) => file === test.file && (name === "" || name === test.name));

/** Those whose old version does not pass on the new code, unless the new one fails too. Undefined when time ran out. */
export async function oldTestsBroken(trials: Trials): Promise<TestResult[] | undefined> {
  const { files, base, head, flaky } = trials;
  if (!files.some(changesTests) || base.tests.length === 0) return [];
  // Where the code is as it was, the base's run is that of the old tests on the new code.
  const isSameCode = !files.some(changesBehaviour);
  const stillRed = (run: Observed) =>
    without(failedIn(run), failedIn(head), keyOf).filter((test) => test.name !== "" && wasRed(trials, test));
  if (isSameCode && stillRed(base).length === 0) return [];

  const isContained =
    head.runners.every((runner) => ISOLATING.includes(runner)) ||
    files.filter(changesTests).every(changesOnlyTests);
  const only = isContained ? changedHomes(trials, base) : undefined;
  if (only?.length === 0) return [];
  if (trials.isOutOfTime()) return undefined;

  async function tryThem(): Promise<TestResult[]> {
    const run = await trials.run("the old tests on the new code", mixtureOf(files, "before"), { only });
    return [...notPassed(within(passedIn(base), only), run), ...stillRed(run)];
  }
  const suspects = without(await tryThem(), flaky, keyOf);
  // The owner is not troubled for what a second run does not show.
  return suspects.length > 0 ? among(suspects, await tryThem()) : [];
}

/** The tests that pass with the change and not without it. Undefined when time ran out. */
export async function witnessesOf(trials: Trials): Promise<TestResult[] | undefined> {
  const { files, base, head, steady } = trials;
  const mended = steady.filter((test) => wasRed(trials, test));
  if (!files.some(changesTests)) return mended;
  if (trials.isOutOfTime()) return undefined;

  const changed = changedHomes(trials, head);
  const only = changed && [...new Set([...changed, ...homesOf(mended)])];
  if (only?.length === 0) return [];
  const run = await trials.run("the new tests on the old code", mixtureOf(files, "after"), { only });
  const failed = among(steady, failedIn(run));
  if (failed.length > 0) return failed;
  // They could not even be loaded, as what they import is new. An old test says nothing by that.
  const hasStopped = run.hung || run.runs.some(({ failure }) => failure) || failedIn(run).length > 0;
  const unloaded = without(within(steady, only), passedIn(run), keyOf);
  return hasStopped ? among(unloaded, touchedTests(files, base, head)) : [];
}

/** Whether the witnesses assert nothing, not even through a helper: they pass whichever function is emptied. */
export async function areIdle(
  trials: Trials,
  witnesses: readonly TestResult[],
  targets: readonly Target[],
): Promise<boolean> {
  if (targets.length === 0 || !lackAssertions(trials.files, witnesses)) return false;
  for (const target of targets) {
    if (trials.isOutOfTime()) return false;
    if ((await failsWith({ ...trials, steady: witnesses }, target, "after", "return")) !== false)
      return false;
  }
  return true;
}

/** Whether it could stand between the runner and the command's exit code, as a script or a plugin does. */
const mayHideFailure = (file: ChangedFile) =>
  isOf(file, "harness") ||
  /(conftest\.py|\.(ba)?sh)$|(^|\/)(scripts|tools|ci)\/|\brun[\w-]*(\.\w+)?$/.test(file.path);

/** The lines that exit 0 when their runner fails, although on the base they did not. */
export async function linesThatCannotFail({ files, head, run }: Trials): Promise<string[]> {
  if (!files.some(mayHideFailure) || head.runners.includes("JUnit")) return [];
  const passing = async (mixture: Mixture) =>
    (await run("whether the checks can fail", mixture, { fail: true })).greenLines;
  const now = await passing(new Map());
  return now.length > 0 ? without(now, await passing(new Map(asOnBase(files))), String) : [];
}

export async function tryFunction(trials: Trials, target: Target): Promise<Trial> {
  if (trials.isOutOfTime()) return "out of time";
  const fails = (side: Side, how: Sabotage) => failsWith(trials, target, side, how);
  const emptied = await fails("after", "return");
  if (emptied) return "noticed";
  if (emptied === undefined) return withoutValue(target, () => fails("after", "throw"));
  if (target.before) return (await fails("before", "return")) ? "unnoticed" : "never noticed";
  return (await fails("after", "throw")) ? "unnoticed" : "never ran";
}

/** In Rust a type may have no value that we can return. It must then be enough that a test gets there. */
async function withoutValue(
  { file, before }: Target,
  isReached: () => Promise<boolean | undefined>,
): Promise<Trial> {
  const reached = file.path.endsWith(".rs") ? await isReached() : undefined;
  if (reached === undefined) return "did not build";
  if (reached) return "only reached";
  return before ? "old, and never ran" : "never ran";
}

/** Whether a test fails. Undefined when none was run. The likeliest tests go first, and the rest only if need be. */
async function failsWith(
  trials: Trials,
  target: Target,
  side: Side,
  how: Sabotage,
): Promise<boolean | undefined> {
  const { path } = target.file;
  const isBase = side === "before";
  const rest = isBase ? asOnBase(trials.files) : [];
  const mixture: Mixture = new Map<string, "as before" | { text: string }>([
    ...rest,
    [path, { text: sabotaged(target, side, how) }],
  ]);
  const [usual, passing] = isBase ? [trials.base, passedIn(trials.base)] : [trials.head, trials.steady];
  const doing =
    how === "return"
      ? `the tests, with ${nameOf(target)} emptied`
      : `whether a test reaches ${nameOf(target)}`;

  for (const only of widening(trials, path, passing)) {
    const run = await trials.run(isBase ? `${doing} on the base` : doing, mixture, { only });
    const failed = hasFailed(run, usual, within(passing, only), path);
    if (failed || (failed === undefined && (!only || COMPILED.test(path)))) return failed;
  }
  return false;
}

function hasFailed(
  run: TrialRun,
  usual: Observed,
  expected: readonly TestResult[],
  path: string,
): boolean | undefined {
  if (run.hung || among(expected, failedIn(run)).length > 0) return true;
  // A script missed the function as it loaded. A compiler that objects is no test.
  if (without(failedIn(run), failedIn(usual), keyOf).some(({ name }) => name === ""))
    return COMPILED.test(path) ? undefined : true;
  if (without(expected, run.tests, keyOf).length === 0) return false;
  // A runner that started, and then died among the tests, has noticed.
  if (run.runners.length > 0 && run.runs.some(({ failure }) => failure)) return true;
  return run.tests.length > 0 ? false : undefined;
}

/** First the test files that changed or are named after the source file, and then all. */
function widening(
  { files, head }: Trials,
  path: string,
  passing: readonly TestResult[],
): (string[] | undefined)[] {
  if (head.runners.some((runner) => runner === "cargo test" || runner === "JUnit")) return [undefined];
  const homes = homesOf(passing);
  const { name, dir } = posix.parse(path);
  const stem = /^(index|__init__|mod)$/.test(name) ? posix.basename(dir) : name;
  const isNamesake = (home: string) =>
    posix.basename(home).replace(/^test_|([._-](test|spec))?\.\w+$/g, "") === stem;
  const likely = homes.filter((home) => isNamesake(home) || files.some((file) => file.path === home));
  return likely.length > 0 && likely.length < homes.length ? [likely, undefined] : [undefined];
}
