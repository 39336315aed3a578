// Whether the tests of the base are still there, and still say what they said.
import { counted } from "../core/render.ts";
import { firstCharacters } from "../core/text.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { few, placeOfTest } from "./findings.ts";
import type { Assertion, TestOutline } from "./outline.ts";
import type { ChangedFile, Side } from "./patch.ts";
import {
  among,
  describeTest,
  isAmong,
  isTitled,
  keyOf,
  passedIn,
  type Results,
  type TestResult,
  without,
} from "./results.ts";

const DECIDE = "Bring it back, or have the owner accept its loss.";

interface Defined extends TestOutline {
  readonly file: string;
}

const definedIn = (files: readonly ChangedFile[], side: Side): Defined[] =>
  files.flatMap((file) => file[side]?.outline?.tests.map((test) => ({ ...test, file: file.path })) ?? []);

const isFrom = (test: TestResult, { file, title }: Defined) =>
  (test.file === file || !test.file) && isTitled(test, title);

/** The passing tests that the patch added or changed. */
export function touchedTests(files: readonly ChangedFile[], base: Results, head: Results): TestResult[] {
  const changed = without(definedIn(files, "after"), definedIn(files, "before"), ({ essence }) => essence);
  const added = new Set(without(passedIn(head), passedIn(base), keyOf));
  return passedIn(head).filter(
    (test) => added.has(test) || changed.some((definition) => isFrom(test, definition)),
  );
}

/** Those that passed on the base, and that the head does not run under any name. A failure is another question's. */
export function lostTests(files: readonly ChangedFile[], base: Results, head: Results): TestResult[] {
  const ran = head.tests.filter(({ outcome }) => outcome !== "skipped");
  const [gone, come] = [without(passedIn(base), ran, keyOf), without(ran, passedIn(base), keyOf)];
  const skipped = new Set(head.tests.filter(({ outcome }) => outcome === "skipped").map(keyOf));
  const changed = new Set(files.map(({ path }) => path));
  // A doctest's name holds its line.
  const bare = ({ name }: TestResult) => name.replace(/ \(line \d+\)/, "");
  const movable = gone.filter((test) => !skipped.has(keyOf(test)) && (!test.file || changed.has(test.file)));
  const [unmoved, newcomers] = [without(movable, come, bare), without(come, movable, bare)];

  const [before, after] = [definedIn(files, "before"), definedIn(files, "after")];
  const lostAssertions = lostAssertionsIn(files);
  const ownNames = new Set(newcomers.map(ownName));
  const heirsOf = memoised((old: Defined) => {
    if (old.assertions.some(({ essence }) => lostAssertions.has(essence))) return [];
    const runs = (heir: Defined) =>
      (heir.title === old.title ? newcomers : passedIn(head)).some((each) => isFrom(each, heir));
    return after.filter((heir) => (heir.title === old.title || takesOver(heir, old)) && runs(heir));
  });
  function isRenamed(test: TestResult): boolean {
    const old = before.find((definition) => isFrom(test, definition));
    // A definition that is as it was has lost a row of its table, unless only a suite around it has a new name.
    const isSame = (heir: Defined) => heir.essence === old?.essence && heir.file === old.file;
    return old !== undefined && heirsOf(old).some((heir) => !isSame(heir) || ownNames.has(ownName(test)));
  }
  const kept = new Set([...without(movable, unmoved, keyOf), ...unmoved.filter(isRenamed)]);
  // In a file that the patch leaves alone, a name can only have changed by itself.
  const isUntouched = ({ file }: TestResult) => file !== "" && !changed.has(file);
  const vanished = gone.filter((test) => isUntouched(test) && !skipped.has(keyOf(test)));
  for (const test of without(
    vanished,
    without(vanished, come, ({ file }) => file),
    keyOf,
  ))
    kept.add(test);
  return gone.filter((test) => !kept.has(test));
}

const ownName = ({ name }: TestResult) => name.split(/ > |::/).at(-1);

function memoised<From, To>(compute: (from: From) => To): (from: From) => To {
  const known = new Map<From, To>();
  return (from) => known.get(from) ?? (known.set(from, compute(from)).get(from) as To);
}

function takesOver(heir: Defined, old: Defined): boolean {
  const says = ({ essence, literals }: Assertion) =>
    heir.assertions.some(
      (each) =>
        each.essence === essence ||
        (literals.length > 0 && literals.every((literal) => each.literals.includes(literal))),
    );
  const withoutTitle = ({ essence, title }: Defined) => essence.replace(title, "");
  return (
    withoutTitle(heir) === withoutTitle(old) || (old.assertions.length > 0 && old.assertions.every(says))
  );
}

/**
 * The essences of assertions that the patch drops. One that is worded anew, or moved into a table or a helper, is
 * kept, as long as its values are all still there.
 */
function lostAssertionsIn(files: readonly ChangedFile[]): Set<string> {
  const all = <T>(side: Side, part: "assertions" | "literals") =>
    files.flatMap((file) => (file[side]?.outline?.[part] ?? []) as readonly T[]);
  const [before, after] = [all<Assertion>("before", "assertions"), all<Assertion>("after", "assertions")];
  const present = new Set(after.map(({ essence }) => essence));
  const missing = before.filter(({ essence }) => !present.has(essence));
  const added = without(after, before, ({ essence }) => essence);

  const elsewhere = without(
    all<string>("before", "literals"),
    missing.flatMap(({ literals }) => literals),
    String,
  );
  const spare = new Set(without(all<string>("after", "literals"), elsewhere, String));
  const valueless = missing.filter(({ literals }) => literals.length === 0);
  const hasSuccessor = ({ literals }: Assertion) =>
    literals.length > 0
      ? added.length > 0 && literals.every((literal) => spare.has(literal))
      : added.length >= valueless.length;
  return new Set(missing.filter((assertion) => !hasSuccessor(assertion)).map(({ essence }) => essence));
}

interface OldTestFacts {
  readonly files: readonly ChangedFile[];
  readonly base: Results;
  readonly head: Results;
  /** Those that pass on the base, and not when the base's version of them meets the new code. */
  readonly broken: readonly TestResult[];
}

export function judgeOldTests({ files, base, head, broken }: OldTestFacts): Finding[] {
  const about = (check: string, test: TestResult) =>
    findingsOf(check, placeOfTest(test, files, "before")).unknown;
  const lost = lostTests(files, base, head);
  const [isBroken, isSkipped] = [
    isAmong(broken),
    isAmong(head.tests.filter(({ outcome }) => outcome === "skipped")),
  ];

  const losses = lost.map((test) =>
    about("tests-kept", test)(
      `The test ${describeTest(test)} ${isSkipped(test) ? "is now skipped" : "no longer runs"}${isBroken(test) ? ", and fails on the new code" : ""}.`,
      DECIDE,
    ),
  );
  const breaks = without(broken, lost, keyOf).map((test) =>
    about("old-tests", test)(
      `The test ${describeTest(test)}, as the base wrote and configured it, fails on the new code.`,
      "If the patch is not meant to change that, mend the code. If it is, the owner has to agree.",
    ),
  );
  const dropped = lostAssertionsIn(files);
  const weakened = definedIn(files, "before").flatMap((old) => {
    const assertion = old.assertions.find(({ essence }) => dropped.has(essence));
    if (!assertion) return [];
    const runs = passedIn(base).filter((test) => isFrom(test, old));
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
