// Decides which runs a patch needs, the cheapest first, and stops once it is refused.
import type { RunTests } from "../../artifacts/cases.ts";
import type { CommandRun } from "../../core/command-run.ts";
import type { Declaration } from "../../core/declaration.ts";
import { type Evidence, NO_EVIDENCE } from "../../core/evidence.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import {
  judgeDeclaration,
  judgeExcuses,
  judgeFlaky,
  judgeHead,
  judgeIdleWitness,
  judgeNeed,
  judgeUntested,
  judgeWithoutTests,
  type Observed,
} from "../../proof/change.ts";
import { touchedTests } from "../../proof/definitions.ts";
import { filesOf, type Sides } from "../../proof/evidence/files.ts";
import { fromRoot } from "../../proof/evidence/folders.ts";
import { judgeScans } from "../../proof/evidence/scans.ts";
import { isRefused } from "../../proof/findings.ts";
import { changesOnly, judgeFunctions, type Target, type Trial, targetsIn } from "../../proof/functions.ts";
import { judgeOldTests } from "../../proof/old-tests.ts";
import { type ChangedFile, changesCode, isOf, type Mixture } from "../../proof/patch.ts";
import { among, failedIn, isAmong, keyOf, passedIn, type TestResult, without } from "../../proof/results.ts";
import type { Variables } from "../../sandbox/variables.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { changesBetween, namesIn, treeOf, wordsIn } from "../../system/clone/read.ts";
import { storeText, treeWith } from "../../system/clone/write.ts";
import { masked } from "../../system/masking.ts";
import { inPreparedTree, type PreparedTree, type Runner } from "../runner/runner.ts";
import { type Bench, openBench } from "./bench.ts";
import { compareEvidence, type Tolerances } from "./compare.ts";
import { findSecrets, type Range, readPatch } from "./read-patch.ts";
import type { Records } from "./records.ts";
import {
  areIdle,
  linesThatCannotFail,
  oldTestsBroken,
  type Trials,
  tryFunction,
  witnessesOf,
} from "./trials.ts";

export interface ProofJob extends Range {
  readonly runner: Runner;
  readonly checks: readonly string[];
  readonly declaration: Declaration | undefined;
  /** How an author declares something, as the end of a sentence. */
  readonly howToDeclare: string;
  /** No trial begins later than this after the checks have run. */
  readonly minutes: number;
  readonly tolerances: Tolerances;
  readonly records: Records;
  /** Whether the commits between the two land as well. */
  readonly withHistory: boolean;
  /** The checks are run even for a patch of docs alone, and one that fails ends the proof. */
  readonly checksMustPass: boolean;
  isInPatch(path: string): boolean;
  /** Gives a fresh tree its dependencies where no `setup` does, and answers with the variables that they need. */
  furnish?(tree: PreparedTree): Variables;
  onProgress(doing: string): void;
}

export interface Proof {
  readonly findings: readonly Finding[];
  /** Of `setup` and the checks, at the head. None when nothing had to run. */
  readonly runs: readonly CommandRun[];
  readonly tests: RunTests;
  readonly evidence: Evidence;
}

const NOTHING_RUN = {
  runs: [],
  tests: { passed: [], others: [], touched: [], before: [] },
  evidence: NO_EVIDENCE,
};

/** Rejects when the runner's signal aborts. */
export async function prove(job: ProofJob): Promise<Proof> {
  const { runner, checks } = job;
  const secrets = await findSecrets(runner.clone, job, job.withHistory);
  if (isRefused(secrets)) return { ...NOTHING_RUN, findings: secrets };
  const files = await readPatch(runner.clone, job, checks, job.isInPatch);

  const tested =
    needsRuns(files) || job.checksMustPass || (await mayLeaveEvidence(job))
      ? await inBench(job, job.head, (bench, tree) => test(job, files, bench, tree))
      : { ...NOTHING_RUN, findings: [] };
  const findings = [
    ...judgeUntested(files),
    ...tested.findings,
    ...judgeDeclaration(job.declaration),
    ...secrets,
  ];
  return { ...tested, findings: masked(findings), evidence: masked(tested.evidence) };
}

const needsRuns = (files: readonly ChangedFile[]) => files.some((file) => !isOf(file, "prose"));

const EVIDENCE_DIR = "ROUTELOCK_EVIDENCE_DIR";

/** A scanner may read the docs too, and something has to tell it where its report goes. */
async function mayLeaveEvidence({ runner, checks, base }: ProofJob): Promise<boolean> {
  return (
    checks.some((line) => line.includes(EVIDENCE_DIR)) ||
    (await wordsIn(runner.clone, base, [EVIDENCE_DIR])).length > 0
  );
}

function inBench<T>(
  { runner, checks, records, furnish, onProgress }: ProofJob,
  commit: string,
  use: (bench: Bench, tree: PreparedTree) => Promise<T>,
): Promise<T> {
  onProgress(runner.settings.setup ?? "a copy of the files");
  return inPreparedTree(runner, commit, async (tree) =>
    use(await openBench(tree, checks, records.pictures, furnish?.(tree)), tree),
  );
}

async function test(
  job: ProofJob,
  files: readonly ChangedFile[],
  bench: Bench,
  tree: PreparedTree,
): Promise<Proof> {
  const { runner, records, declaration, tolerances } = job;
  const { clone, signal } = runner;
  // As `setup` left them, which may have renewed tracked files.
  const prepared = await tree.snapshot();
  const { head, flaky } = await steadyResults(job, bench, prepared);
  records.keep(await treeOf(clone, job.head), head);
  const steady = without(passedIn(head), flaky, keyOf);
  const tests = { ...NOTHING_RUN.tests, passed: steady, others: without(head.tests, steady, keyOf) };
  const outcome = { ...NOTHING_RUN, runs: head.runs, tests };
  const isCompared = needsRuns(files) || (files.length > 0 && head.evidence.length > 0);
  if (!isCompared || (job.checksMustPass && head.runs.some(({ failure }) => failure)))
    return { ...outcome, findings: judgeFlaky(files, flaky) };

  const trees = await mixedTrees(clone, job, prepared);
  const needsOwnSetup =
    tree.setup && (tree.setup.failure || files.some((file) => isOf(file, "dependencies")));
  // In this tree git would still tell of the head, so a check such as `git diff --exit-code` would fail on any base.
  const needsOwnHistory = head.runs.some(({ failure, readsHistory }) => failure && readsHistory);
  async function onBase(only?: readonly number[]): Promise<Observed> {
    job.onProgress("the checks on the base");
    return needsOwnSetup || needsOwnHistory
      ? inBench(job, job.base, (own) => own.check())
      : bench.checkTree(await trees.base(), only);
  }
  const baseTree = await treeOf(clone, job.base);
  const base = records.of(baseTree) ?? (await onBase());
  signal.throwIfAborted();
  records.keep(baseTree, base);

  const isScanned = filesOf("scan", head.evidence).length > 0;
  const tracked = isScanned ? await namesIn(clone, job.head, "", "recursively") : [];
  const sides = fromRoot(
    { base: base.evidence, head: head.evidence },
    { tracked, files, checks: job.checks },
  );
  const scans = judgeScans(files, sides);
  const comparing = { tolerances, pictures: records.pictures };
  const ran = [...judgeHead({ files, head, base, flaky }), ...scans];
  if (!isRefused(scans)) ran.push(...judgeExcuses(head, base));
  if (isRefused(ran)) {
    // The pictures may help to mend it, but nothing is taken again or held against it yet.
    const { evidence } = await compareEvidence(sides, { ...comparing, takeAgain: async () => undefined });
    return { ...outcome, evidence, findings: ran };
  }

  const deadline = Date.now() + job.minutes * 60_000;
  const isOutOfTime = () => Date.now() >= deadline;
  async function takeAgain(only: readonly number[]): Promise<Sides | undefined> {
    if (isOutOfTime()) return undefined;
    job.onProgress("the checks again, as a screenshot or a measure may waver");
    const [now, old] = [await bench.checkTree(prepared, only), await onBase(only)];
    signal.throwIfAborted();
    return { base: old.evidence, head: now.evidence };
  }
  const { evidence, findings } = await compareEvidence(sides, { ...comparing, takeAgain });

  const run: Trials["run"] = async (doing, mixture, how) => {
    job.onProgress(doing);
    const trial = await bench.trial(await trees.of(mixture), how);
    signal.throwIfAborted();
    return trial;
  };
  const tried =
    passedIn(head).length === 0
      ? judgeWithoutTests(files, head, base, declaration)
      : await tryPatch(job, { files, base, head, flaky, steady, isOutOfTime, run });
  const touched = among(touchedTests(files, base, head), steady);
  return {
    ...outcome,
    evidence,
    tests: { ...tests, touched, before: base.tests },
    findings: [...ran, ...findings, ...tried],
  };
}

/** The head's `prepared` tree, with all of the patch undone or only some of it. */
async function mixedTrees(clone: Clone, { base, head }: Range, prepared: string) {
  const undoing = await changesBetween(clone, head, base);
  return {
    base: () => treeWith(clone, prepared, undoing),
    async of(mixture: Mixture): Promise<string> {
      const changes = undoing.filter(({ path }) => mixture.get(path) === "as before");
      for (const [path, given] of mixture)
        if (given !== "as before")
          changes.push({ path, mode: "100644", object: await storeText(clone, given.text), was: "" });
      return treeWith(clone, prepared, changes);
    },
  };
}

const ATTEMPTS = 3;

/**
 * All of the checks are run again, on clean files: a test that fails only beside others, or that passes only on what
 * its last run left behind, is not flaky.
 */
async function steadyResults(
  { runner, onProgress }: ProofJob,
  bench: Bench,
  prepared: string,
): Promise<{ head: Observed; flaky: TestResult[] }> {
  onProgress("the checks");
  let head = await bench.check();
  let flaky: TestResult[] = [];
  const mayPassNextTime = () => failedIn(head).some(({ name }) => name !== "") && !runner.signal.aborted;
  for (let attempt = 1; attempt < ATTEMPTS && mayPassNextTime(); attempt += 1) {
    onProgress("the checks again, as a test may be flaky");
    const again = await bench.checkTree(prepared);
    // Of two tests with one name, one may pass and one fail every time.
    const hasTwin = isAmong(among(failedIn(again), passedIn(again)));
    const wavering = [
      ...among(failedIn(head), passedIn(again)),
      ...among(failedIn(again), passedIn(head)),
    ].filter((test) => !hasTwin(test));
    flaky = [...flaky, ...without(wavering, flaky, keyOf)];
    const isFlaky = isAmong(flaky);
    head = {
      ...again,
      tests: again.tests.map((test) => (isFlaky(test) ? { ...test, outcome: "passed" } : test)),
    };
  }
  runner.signal.throwIfAborted();
  return { head, flaky };
}

async function tryPatch({ declaration, howToDeclare }: ProofJob, trials: Trials): Promise<Finding[]> {
  const { files, base, head } = trials;
  const cannotFail = (await linesThatCannotFail(trials)).map((line) =>
    findingsOf("checks", line).block(
      "It now exits 0 when its tests fail.",
      "Let it pass on its runner's exit code.",
    ),
  );
  if (cannotFail.length > 0) return cannotFail;

  const needsWitness =
    declaration?.is !== "refactor" &&
    files.some((file) => changesCode(file) || isOf(file, "data", "dependencies"));
  const witnesses = needsWitness ? await witnessesOf(trials) : [];
  const need = judgeNeed({ files, witnesses, declaration, howToDeclare });
  // What was done to the old tests is told in any case, since it may be why there is no new one.
  const broken = await oldTestsBroken(trials);
  const old = broken
    ? judgeOldTests({ files, base, head, broken })
    : [
        findingsOf("old-tests").unknown(
          "The time was up before the old tests could be run on the new code.",
          "Allow more minutes.",
        ),
      ];
  if (isRefused(need)) return [...old, ...need];

  const tried = new Map<Target, Trial>();
  const targets = targetsIn(files);
  // A test fails when this one function is as it was, so emptying it would tell no more.
  const isSettled =
    targets.length === 1 && targets[0]?.before && witnesses?.length && changesOnly(files, targets[0]);
  for (const target of isSettled ? [] : targets) tried.set(target, await tryFunction(trials, target));
  const noticed = judgeFunctions(tried, declaration);
  const [witness] = witnesses ?? [];
  const isIdle = witness && !isRefused(noticed) && (await areIdle(trials, witnesses ?? [], targets));
  return [...old, ...need, ...noticed, ...(isIdle ? [judgeIdleWitness(files, witness)] : [])];
}
