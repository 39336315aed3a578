// The tests and assertions of the base that the patch drops. One that is moved, renamed or worded anew is kept.
import type { Assertion } from "./assertions.ts";
import { type Defined, definedIn, isFrom } from "./definitions.ts";
import type { ChangedFile, Side } from "./patch.ts";
import { isAmong, keyOf, passedIn, type Results, skippedIn, type TestResult, without } from "./results.ts";

const ranIn = ({ tests }: Results) => tests.filter(({ outcome }) => outcome !== "skipped");
const essenceKey = ({ essence }: { essence: string }) => essence;
const ownName = ({ name }: TestResult) => name.split(/ > |::/).at(-1);
// A doctest's name holds its line.
const bareName = ({ name }: TestResult) => name.replace(/ \(line \d+\)/, "");

/** Those that ran on the base, green or red, and that the head does not run under any name. */
export function lostTests(files: readonly ChangedFile[], base: Results, head: Results): TestResult[] {
  const homes = new Set(ranIn(head).map(({ file }) => file));
  const loadsNow = ({ file, name }: TestResult) => name === "" && homes.has(file);
  const gone = without(ranIn(base), ranIn(head), keyOf).filter((test) => !loadsNow(test));
  const come = without(ranIn(head), ranIn(base), keyOf);

  const [isSkipped, changed] = [isAmong(skippedIn(head)), new Set(files.map(({ path }) => path))];
  const absent = gone.filter((test) => !isSkipped(test));
  const isEdited = ({ file }: TestResult) => !file || changed.has(file);
  const unmoved = without(absent.filter(isEdited), come, bareName);
  const isRenamed = renamings(files, without(come, absent.filter(isEdited), bareName), passedIn(head));
  // In a file that the patch leaves alone, a name can only have changed by itself, and then another has come.
  const vanished = without(
    absent.filter((test) => !isEdited(test)),
    come,
    ({ file }) => file,
  );
  const lost = new Set([...unmoved.filter((test) => !isRenamed(test)), ...vanished]);
  return gone.filter((test) => isSkipped(test) || lost.has(test));
}

/** Whether an old test's definition has an heir that runs. */
function renamings(
  files: readonly ChangedFile[],
  newcomers: readonly TestResult[],
  passed: readonly TestResult[],
): (test: TestResult) => boolean {
  const [before, after] = [definedIn(files, "before"), definedIn(files, "after")];
  const lostAssertions = lostAssertionsIn(files);
  const ownNames = new Set(newcomers.map(ownName));
  const known = new Map<Defined, Defined[]>();
  function heirsOf(old: Defined): Defined[] {
    if (old.assertions.some(({ essence }) => lostAssertions.has(essence))) return [];
    const runs = (heir: Defined) =>
      (heir.title === old.title ? newcomers : passed).some((each) => isFrom(each, heir));
    return after.filter((heir) => (heir.title === old.title || takesOver(heir, old)) && runs(heir));
  }
  return (test) => {
    const old = before.find((definition) => isFrom(test, definition));
    if (!old) return false;
    const heirs = known.get(old) ?? heirsOf(old);
    known.set(old, heirs);
    // A definition that is as it was has lost a row of its table, unless only a suite around it has a new name.
    const isSame = (heir: Defined) => heir.essence === old.essence && heir.file === old.file;
    return heirs.some((heir) => !isSame(heir) || ownNames.has(ownName(test)));
  };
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

/** Their essences. One that has gone into a table or a helper is kept, as long as its values are all still there. */
export function lostAssertionsIn(files: readonly ChangedFile[]): Set<string> {
  const outlines = (side: Side) => files.flatMap((file) => file[side]?.outline ?? []);
  const assertionsOn = (side: Side) => outlines(side).flatMap(({ assertions }) => assertions);
  const literalsIn = (all: readonly Pick<Assertion, "literals">[]) => all.flatMap(({ literals }) => literals);
  const present = new Set(assertionsOn("after").map(essenceKey));
  const missing = assertionsOn("before").filter(({ essence }) => !present.has(essence));
  const added = without(assertionsOn("after"), assertionsOn("before"), essenceKey);

  const elsewhere = without(literalsIn(outlines("before")), literalsIn(missing), String);
  const spare = without(literalsIn(outlines("after")), elsewhere, String);
  const [anywhere, exactly] = [
    new Set(spare),
    new Set(without(spare, literalsIn(added.filter(({ isLoose }) => isLoose)), String)),
  ];
  const keepsValues = ({ literals, isLoose }: Assertion) =>
    added.length > 0 && literals.every((literal) => (isLoose ? anywhere : exactly).has(literal));

  // With no values to be known by, each needs a successor of its own that says as much.
  const successors = without(added, inWhollyNewTests(files), essenceKey);
  function takesSuccessor(old: Assertion): boolean {
    const index = successors.findIndex(
      ({ names, literals, isLoose }) => names + literals.length >= old.names && (old.isLoose || !isLoose),
    );
    return index >= 0 && successors.splice(index, 1).length > 0;
  }
  const isKept = (old: Assertion) => (old.literals.length > 0 ? keepsValues(old) : takesSuccessor(old));
  return new Set(missing.filter((old) => !isKept(old)).map(essenceKey));
}

/** None once a title is gone, since a new one may then be an old test's. */
function inWhollyNewTests(files: readonly ChangedFile[]): Assertion[] {
  const [before, after] = [definedIn(files, "before"), definedIn(files, "after")];
  const byTitle = ({ title }: Defined) => title;
  if (without(before, after, byTitle).length > 0) return [];
  return without(after, before, byTitle).flatMap(({ assertions }) => assertions);
}
