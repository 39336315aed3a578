// The tests that the patch's files define, and the results that come from each.
import type { TestOutline } from "./outline.ts";
import type { ChangedFile, Side } from "./patch.ts";
import { isTitled, keyOf, passedIn, type Results, type TestResult, without } from "./results.ts";

export interface Defined extends TestOutline {
  readonly file: string;
}

export const definedIn = (files: readonly ChangedFile[], side: Side): Defined[] =>
  files.flatMap((file) => file[side]?.outline?.tests.map((test) => ({ ...test, file: file.path })) ?? []);

export const isFrom = (test: TestResult, { file, title }: Defined): boolean =>
  (test.file === file || !test.file) && isTitled(test, title);

/** The passing tests that the patch added or changed. */
export function touchedTests(files: readonly ChangedFile[], base: Results, head: Results): TestResult[] {
  const changed = without(definedIn(files, "after"), definedIn(files, "before"), ({ essence }) => essence);
  const added = new Set(without(passedIn(head), passedIn(base), keyOf));
  return passedIn(head).filter(
    (test) => added.has(test) || changed.some((definition) => isFrom(test, definition)),
  );
}

/** Whether each is defined in the patch, with no assertion of its own. It may still call a helper that has one. */
export function lackAssertions(files: readonly ChangedFile[], tests: readonly TestResult[]): boolean {
  const defined = definedIn(files, "after");
  return tests.every((test) => defined.find((each) => isFrom(test, each))?.assertions.length === 0);
}
