import { escapeRegex, firstCharacters } from "../core/text.ts";

/** Only a plain pass counts: a test that is expected to fail is `skipped`, whatever it did. */
export type Outcome = "passed" | "failed" | "skipped";

export interface TestResult {
  /** Within the repository. Empty when the runner does not say. */
  readonly file: string;
  /** With those of its suites. Empty for a file that could not be loaded, which has then `failed`. */
  readonly name: string;
  readonly outcome: Outcome;
}

/** What one run of the checks showed. */
export interface Results {
  readonly tests: readonly TestResult[];
  /** The runners that were seen to start. */
  readonly runners: readonly string[];
}

export const keyOf = ({ file, name }: TestResult): string => `${file}\0${name}`;

export const passedIn = ({ tests }: Results): TestResult[] =>
  tests.filter(({ outcome }) => outcome === "passed");
export const failedIn = ({ tests }: Results): TestResult[] =>
  tests.filter(({ outcome }) => outcome === "failed");

export const skippedIn = ({ tests }: Results): TestResult[] =>
  tests.filter(({ outcome }) => outcome === "skipped");

/** Two tests may have one name, so each of `taken` takes only one away. */
export function without<T>(all: readonly T[], taken: readonly T[], key: (each: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const each of taken) counts.set(key(each), (counts.get(key(each)) ?? 0) + 1);
  return all.filter((each) => {
    const left = counts.get(key(each)) ?? 0;
    counts.set(key(each), left - 1);
    return left <= 0;
  });
}

/** Whether a test has a namesake in `others`. A suite may have a hundred thousand. */
export function isAmong(others: readonly TestResult[]): (test: TestResult) => boolean {
  const keys = new Set(others.map(keyOf));
  return (test) => keys.has(keyOf(test));
}

export const among = (tests: readonly TestResult[], others: readonly TestResult[]): TestResult[] =>
  tests.filter(isAmong(others));

export const describeTest = ({ file, name }: TestResult): string =>
  name ? `"${firstCharacters(name, 200)}"` : `the file ${file}`;

const patterns = new Map<string, RegExp>();

/** Whether a test, as it ran, comes from a definition with this title. Parameters may have been filled into that. */
export function isTitled({ name }: TestResult, title: string): boolean {
  if (!patterns.has(title)) {
    const fixed = title.split(/\$\{.*?\}|\$[\w.]+|%[sdifjop#]/).map(escapeRegex);
    patterns.set(title, new RegExp(`(^|> |::|[ .])${fixed.join(".*")}($|\\[|/| > | - | \\()`, "s"));
  }
  return title !== "" && patterns.get(title)?.test(name) === true;
}

const VARIES =
  /\d{4}-\d\d-\d\dT[\d:.]+Z?|\b1\d{9}(\d{3})?\b|\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|(?<= at )0x[\da-f]+/gi;

/** Without what differs from run to run: the folder that it ran in, a time, a random id, an address. */
export const steadyName = (name: string, tree: string): string =>
  name.replaceAll(tree, ".").replace(VARIES, "…");

/**
 * Those of `expected` that did not pass, in a run of the very same test files. A name may be made of random values, so
 * one that is simply gone is made up for by a newcomer in its file.
 */
export function notPassed(expected: readonly TestResult[], run: Results): TestResult[] {
  const missing = without(expected, passedIn(run), keyOf);
  const reported = among(missing, [...failedIn(run), ...skippedIn(run)]);
  const newcomers = without(passedIn(run), expected, keyOf).filter(({ file }) => file);
  return [...reported, ...without(without(missing, reported, keyOf), newcomers, ({ file }) => file)];
}
