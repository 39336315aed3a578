// Whether the tests pass, and whether one of them needs the change.
import type { CommandRun } from "../core/command-run.ts";
import type { Declaration } from "../core/declaration.ts";
import { counted, listed } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import type { EvidenceFile } from "./evidence/files.ts";
import { few, placeOfTest } from "./findings.ts";
import { type ChangedFile, changesCode, changesTests, isOf } from "./patch.ts";
import {
  among,
  describeTest,
  failedIn,
  keyOf,
  passedIn,
  type Results,
  skippedIn,
  type TestResult,
  without,
} from "./results.ts";

/** A run of all the checks. */
export interface Observed extends Results {
  readonly runs: readonly CommandRun[];
  /** Of results that could not be read. */
  readonly faults: readonly Finding[];
  readonly evidence: readonly EvidenceFile[];
}

interface HeadFacts {
  readonly files: readonly ChangedFile[];
  readonly head: Observed;
  readonly base: Observed;
  readonly flaky: readonly TestResult[];
}

const pathsOf = (files: readonly ChangedFile[]) =>
  listed(
    files.map(({ path }) => path),
    5,
  );

export function judgeHead({ files, head, base, flaky }: HeadFacts): Finding[] {
  const at = (test: TestResult) => findingsOf("tests-pass", placeOfTest(test, files, "after"));
  const failing = without(failedIn(head), failedIn(base), keyOf);
  const inherited = among(failedIn(head), failedIn(base));
  const output = head.runs.findLast(({ failure }) => failure)?.output;
  const count = passedIn(head).length;
  return [
    ...head.faults,
    ...few(
      failing.map((test, index) =>
        at(test).block(
          test.name ? `The test ${describeTest(test)} fails.` : "Its tests cannot be loaded or built.",
          "Make it pass.",
          index === 0 ? output : undefined,
        ),
      ),
    ),
    ...(failing.length > 0
      ? []
      : head.runs.flatMap((run) => judgeLine(run, base, inherited.length > 0 && count > 0))),
    ...few(
      inherited.map((test) =>
        at(test).warn(
          `${describeTest(test)} fails, as it does on the base.`,
          "That is not this patch's fault.",
        ),
      ),
    ),
    ...judgeFlaky(files, flaky),
    ...few(
      without(skippedIn(head), base.tests, keyOf).map((test) =>
        at(test).warn(
          `The new test ${describeTest(test)} is skipped, or expected to fail.`,
          "It proves nothing.",
        ),
      ),
    ),
    ...(count > 0 && failing.length === 0
      ? [
          findingsOf("tests-pass").pass(
            `${counted(count, "test passes", "tests pass")} (${head.runners.join(", ")}).`,
          ),
        ]
      : []),
  ];
}

export function judgeFlaky(files: readonly ChangedFile[], flaky: readonly TestResult[]): Finding[] {
  return few(
    flaky.map((test) =>
      findingsOf("flaky", placeOfTest(test, files, "after")).warn(
        `The test ${describeTest(test)} is flaky: it both failed and passed on the same code.`,
        "It proves nothing until it is steady.",
      ),
    ),
  );
}

function judgeLine(
  { key, line, failure, output, hint }: CommandRun,
  base: Observed,
  isExplained: boolean,
): Finding[] {
  if (!failure) return [];
  const { block, unknown } = findingsOf(key, line);
  const withHint = (fix: string) => [fix, hint].filter(Boolean).join("\n");
  if (!base.runs.some((run) => run.line === line && run.failure))
    return [block(`It ${failure}, and passes on the base.`, withHint("Make it pass."), output)];
  if (isExplained) return [];
  return [
    unknown(
      `It ${failure}, and fails on the base too.`,
      withHint("Mend it, or name a command that works in a fresh copy, with --check."),
      output,
    ),
  ];
}

/** For a patch whose scans show no new error: a check may have exited 1 for another reason. */
export function judgeExcuses(head: Observed, base: Observed): Finding[] {
  const passedOnBase = (line: string) =>
    base.runs.some((run) => run.line === line && !run.failure && !run.isExcused);
  return head.runs
    .filter(({ isExcused }) => isExcused)
    .map(({ key, line, output, mayHide }) => {
      const { block, unknown, skip } = findingsOf(key, line);
      if (passedOnBase(line)) return block("It exited 1, and passes on the base.", "Make it pass.", output);
      if (!mayHide) return skip("It exits 1 on the base too, and is judged by its report.");
      return unknown(
        `It exits 1 for a scanner's old findings, so it is not known whether \`${mayHide}\` passes.`,
        "Give the scanner a check of its own.",
        output,
      );
    });
}

/** For a head at which no test was seen to pass. */
export function judgeWithoutTests(
  files: readonly ChangedFile[],
  head: Observed,
  base: Observed,
  declaration: Declaration | undefined,
): Finding[] {
  const { block, unknown } = findingsOf("tests-ran");
  const before = passedIn(base);
  if (before.length > 0) {
    const says = `No test passes any more. On the base ${counted(before.length, "did", "did")}: ${listed(before.map(describeTest), 5)}.`;
    return [block(says, "Let the checks run the tests again.")];
  }
  const changed = files.filter((file) => changesCode(file) || isOf(file, "data", "dependencies"));
  if (changed.length === 0 || head.runs.some(({ failure }) => failure)) return [];
  if (head.runners.length > 0 && changed.some(changesCode))
    return [
      (declaration ? unknown : block)(
        `No test ran, so none needs the change to ${pathsOf(changed)}.`,
        "Add a test that fails without it.",
      ),
    ];
  return [
    unknown(
      `${head.runs.length > 0 ? "The checks start no test runner that Routelock knows" : "No test command was found"}, so the change to ${pathsOf(changed)} is not proved.`,
      "Name the command with --check or in pipeline.checks. Any runner can leave JUnit files in $ROUTELOCK_EVIDENCE_DIR.",
    ),
  ];
}

interface NeedFacts {
  readonly files: readonly ChangedFile[];
  /** Tests that pass with the change and not without. Undefined when there was no time to look. */
  readonly witnesses: readonly TestResult[] | undefined;
  readonly declaration: Declaration | undefined;
  /** How an author declares something, as the end of a sentence. */
  readonly howToDeclare: string;
}

export function judgeNeed({ files, witnesses, declaration, howToDeclare }: NeedFacts): Finding[] {
  const [code = [], data = [], dependencies = []] = [
    files.filter(changesCode),
    ...(["data", "dependencies"] as const).map((kind) => files.filter((file) => isOf(file, kind))),
  ];
  const { pass, block, unknown } = findingsOf("fails-without");
  const bumped = (dependencies.length > 0 ? [pathsOf(dependencies)] : []).map((paths) =>
    findingsOf("dependencies").unknown(
      `It changes dependencies, in ${paths}.`,
      "The tests were run. What else they bring is for the owner to judge.",
    ),
  );
  const [witness, ...others] = witnesses ?? [];
  if (witness) {
    const fail = others.length > 0 ? `and ${counted(others.length, "more", "more")} fail` : "fails";
    return [pass(`Without the change, ${describeTest(witness)} ${fail}.`), ...bumped];
  }
  if (code.length + data.length === 0 || declaration?.is === "untestable") return bumped;
  if (declaration) return [pass("It is declared a refactor, so it needs no new test."), ...bumped];
  if (!witnesses)
    return [
      unknown("The time was up before the new tests could be run on the old code.", "Allow more minutes."),
      ...bumped,
    ];

  const fix = `Add a test that fails without it. If it changes no behaviour, or cannot be tested, ${howToDeclare}.`;
  const [first] = code;
  if (!first) return [unknown(`No test fails without the change to ${pathsOf(data)}.`, fix), ...bumped];
  return [
    {
      ...block(`No test fails without the change to ${pathsOf(code)}.`, fix),
      subject: `${first.path}:${firstChangedLine(first)}`,
    },
  ];
}

function firstChangedLine({ before, after }: ChangedFile): number {
  const old = before?.text?.split("\n") ?? [];
  return (after?.text?.split("\n").findIndex((line, index) => line !== old[index]) ?? 0) + 1 || 1;
}

/** For a test that fails without the change only because the old code threw, which may be all that was wrong. */
export function judgeIdleWitness(files: readonly ChangedFile[], witness: TestResult): Finding {
  return findingsOf("fails-without", placeOfTest(witness, files, "after")).unknown(
    `The test ${describeTest(witness)} asserts nothing, and passes when the changed code is emptied.`,
    "Have it assert on the result. If it only has to run, the owner has to agree.",
  );
}

export function judgeDeclaration(declaration: Declaration | undefined): Finding[] {
  if (declaration?.is !== "untestable") return [];
  return [
    findingsOf("untestable").unknown(
      "Its author says that it cannot be tested.",
      "The owner has to weigh the reason.",
      declaration.reason,
    ),
  ];
}

/** So that no file is passed over in silence. */
export function judgeUntested(files: readonly ChangedFile[]): Finding[] {
  const { skip, unknown } = findingsOf("needs-no-test");
  const claimed = files.filter((file) => file.claimsToBeGenerated);
  const generated = files.filter((file) => isOf(file, "generated") && !file.claimsToBeGenerated);
  const helpers = files.filter(
    (file) => isOf(file, "test") && changesTests(file) && file.after?.outline?.tests.length === 0,
  );
  const others = files.filter(
    (file) => isOf(file, "aside", "prose") || (isOf(file, "code") && !changesCode(file)),
  );
  return [
    ...(others.length > 0 ? [skip(`No test is needed for ${pathsOf(others)}.`)] : []),
    ...(generated.length > 0
      ? [skip(`Taken as generated, and needing no test: ${pathsOf(generated)}.`)]
      : []),
    ...(helpers.length > 0
      ? [skip(`Taken as part of the tests, and needing none: ${pathsOf(helpers)}.`)]
      : []),
    ...(claimed.length > 0
      ? [
          unknown(
            `No test is asked of this new code, as its name or header says that it is generated: ${pathsOf(claimed)}.`,
            "If no tool made it, take that mark off and test it. If one did, the owner has to agree.",
          ),
        ]
      : []),
  ];
}
