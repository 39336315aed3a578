// Whether the tests of the base are still there, and still say what they said.
import { counted } from "../core/render.ts";
import { firstCharacters } from "../core/text.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { definedIn, isFrom } from "./definitions.ts";
import { few, placeOfTest } from "./findings.ts";
import { lostAssertionsIn, lostTests } from "./losses.ts";
import type { ChangedFile } from "./patch.ts";
import {
  among,
  describeTest,
  isAmong,
  keyOf,
  passedIn,
  type Results,
  skippedIn,
  type TestResult,
  without,
} from "./results.ts";

const DECIDE = "Bring it back, or have the owner accept its loss.";

interface OldTestFacts {
  readonly files: readonly ChangedFile[];
  readonly base: Results;
  readonly head: Results;
  /** Those that do not pass when the base's version of them meets the new code, and do not fail at the head. */
  readonly broken: readonly TestResult[];
}

export function judgeOldTests({ files, base, head, broken }: OldTestFacts): Finding[] {
  const about = (check: string, test: TestResult) =>
    findingsOf(check, placeOfTest(test, files, "before")).unknown;
  const lost = lostTests(files, base, head);
  const [isBroken, isSkipped, wasGreen] = [
    isAmong(broken),
    isAmong(skippedIn(head)),
    isAmong(passedIn(base)),
  ];

  const losses = lost.map((test) =>
    about("tests-kept", test)(
      `The test ${describeTest(test)} ${isSkipped(test) ? "is now skipped" : "no longer runs"}${isBroken(test) ? ", and fails on the new code" : ""}.`,
      DECIDE,
    ),
  );
  const breaks = without(broken, lost, keyOf).map((test) =>
    wasGreen(test)
      ? about("old-tests", test)(
          `The test ${describeTest(test)}, as the base wrote and configured it, fails on the new code.`,
          "If the patch is not meant to change that, mend the code. If it is, the owner has to agree.",
        )
      : about("old-tests", test)(
          `The test ${describeTest(test)} failed on the base, and passes only as the patch rewrote or configured it.`,
          "If the test was right, mend the code. If it was wrong, the owner has to agree.",
        ),
  );
  const dropped = lostAssertionsIn(files);
  const weakened = definedIn(files, "before").flatMap((old) => {
    const assertion = old.assertions.find(({ essence }) => dropped.has(essence));
    if (!assertion) return [];
    const runs = base.tests.filter((test) => test.outcome !== "skipped" && isFrom(test, old));
    if (runs.length === 0 || among(runs, [...lost, ...broken]).length > 0) return [];
    const says = `The test "${old.title}" has lost an assertion: ${firstCharacters(assertion.text, 200)}`;
    return findingsOf("assertions-kept", `${old.file}:${assertion.line}`).unknown(says, DECIDE);
  });

  const findings = [losses, breaks, weakened].flatMap(few);
  const count = passedIn(base).length;
  if (findings.length > 0 || count === 0) return findings;
  return [
    findingsOf("old-tests").pass(
      `The new code passes the base's ${counted(count, "test")}, as the base wrote and configured ${count === 1 ? "it" : "them"}.`,
    ),
  ];
}
