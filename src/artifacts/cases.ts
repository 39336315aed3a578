// Ties the cases of the test plan to tests that were seen to pass.
import { counted, listed } from "../core/render.ts";
import { sha256 } from "../core/sha256.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { asFields } from "../markdown/fields.ts";
import { type ItemFolder, readArtifact } from "./artifact.ts";
import { FILES } from "./files.ts";
import { readTestPlan } from "./test-plan.ts";

interface Test {
  /** Empty when the runner does not say. */
  readonly file: string;
  readonly name: string;
}

/** What a proof saw. */
export interface RunTests {
  readonly passed: readonly Test[];
  /** Those of them that the patch added or changed. */
  readonly touched: readonly Test[];
  /** Skipped, failed or flaky. */
  readonly others: readonly Test[];
  /** All of the base's. */
  readonly before: readonly Test[];
}

/** Tests are held as their `markOf`, since the names of a large suite would fill the store. */
export interface SeenTests {
  /** The cases after which the patch named a passing test. */
  readonly named: readonly string[];
  readonly passed: readonly string[];
  readonly touched: readonly string[];
  /** With their parameters, since one variant that is skipped does not undo the rest. */
  readonly others: readonly string[];
}

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|go|rs|rb|php|java|kt|cs)(:\d+)*$/;
const withoutParameters = (name: string) => name.replace(/(?<!^|\/)\[(?!.* [>›] ).*\]$/s, "");

/** Digests of a test's title, its file's name and its suites, apart, since people write its full name in many ways. */
function markOf({ file, name }: Test): string {
  const parts = name.toLowerCase().split(/ [>›] |::/);
  const title = parts.pop() ?? "";
  const path = [file, ...parts].findLast((part) => SOURCE_FILE.test(part));
  const digest = (text: string, length: number) => sha256(text.trim()).slice(0, length);
  const suites = parts
    .filter((part) => !SOURCE_FILE.test(part))
    .map((suite) => digest(suite.replace(/^.*[./\\](?=.)|^\[|\]$/g, ""), 4));
  const fileName = path?.toLowerCase().replace(/^.*\/|(:\d+)+$/g, "");
  return [digest(title, 10), fileName ? digest(fileName, 4) : "", ...suites].join(" ");
}

const plainMarkOf = ({ file, name }: Test) => markOf({ file, name: withoutParameters(name) });

/** Whether one of the tests has the title that was written, and any file and suites that were written with it. */
function hasTest(marks: readonly string[], written: string): boolean {
  const [title = "", file, ...suites] = markOf({ file: "", name: written }).split(" ");
  return marks.some((mark) => {
    if (!mark.startsWith(title)) return false;
    const [, ownFile, ...ownSuites] = mark.split(" ");
    return (!file || !ownFile || file === ownFile) && suites.every((suite) => ownSuites.includes(suite));
  });
}

/** All that `checkCasesSeen` will ask about, which is nothing for an item without a test plan. */
export function seenTests(folder: ItemFolder, { passed, touched, others, before }: RunTests): SeenTests {
  const { cases = [] } = readTestPlan(folder);
  const marksOf = (tests: readonly Test[], mark = plainMarkOf) =>
    cases.length > 0 ? [...new Set(tests.map(mark))] : [];
  // Every item has a TC-1, so an earlier one's test does not count for being edited, renamed or moved.
  function isNamed(id: string): boolean {
    const marksWith = (tests: readonly Test[]) => marksOf(tests.filter(({ name }) => mentions(name, id)));
    const old = marksWith(before);
    return (
      marksWith([...passed, ...others]).length > old.length &&
      marksWith(touched).some((mark) => !old.includes(mark))
    );
  }
  return {
    named: cases.map(({ id }) => id).filter(isNamed),
    passed: marksOf(passed),
    touched: marksOf(touched),
    others: marksOf(others, markOf),
  };
}

/** TC-1 is `test_tc_1` in Python and `TestTC1` in Go, and is not TC-12. */
function mentions(name: string, id: string): boolean {
  const parts = id.match(/\p{L}+|\d+/gu) ?? [];
  const words = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ");
  return (
    parts.length > 0 &&
    new RegExp(`(?<![\\p{L}\\d])${parts.join("[^\\p{L}\\d]?")}(?!\\d|\\.\\d)`, "iu").test(words)
  );
}

/** What stands behind a case: a test of the patch, old tests that the tester picked, or nothing that was seen. */
export type Backing = "patch" | "old tests" | "word";

const readReportOf = (folder: ItemFolder) => readArtifact(folder, FILES.report, "test-report");

/** For each case of the plan, by its id. */
export function backingOf(
  folder: ItemFolder,
  { named, passed, touched, others }: SeenTests,
  { artifact } = readReportOf(folder),
): Map<string, Backing> {
  const ties = asFields(artifact?.fields.get("tests")) ?? new Map<string, unknown>();
  // A name that also fits a test that did not pass may mean that one.
  const hasPassed = (name: string) => hasTest(passed, withoutParameters(name)) && !hasTest(others, name);
  function backing(id: string): Backing {
    if (named.includes(id)) return "patch";
    const tied = [ties.get(id.toLowerCase()) ?? []].flat().map(String);
    if (tied.length === 0 || !tied.every(hasPassed)) return "word";
    return tied.some((name) => hasTest(touched, withoutParameters(name))) ? "patch" : "old tests";
  }
  return new Map((readTestPlan(folder).cases ?? []).map(({ id }) => [id, backing(id)]));
}

/** None without a report. A case that nobody saw is `unknown`, which is for the owner. */
export function checkCasesSeen(folder: ItemFolder, seen: SeenTests): Finding[] {
  const report = readReportOf(folder);
  const cases = [...backingOf(folder, seen, report)];
  if (!report.artifact || cases.length === 0) return [];
  const those = (backing: Backing) => cases.flatMap(([id, its]) => (its === backing ? id : []));
  const [unseen, old] = [those("word"), those("old tests")];
  const { pass, warn, unknown } = findingsOf("cases-observed");
  const says = `${listed(unseen, 200)} ${unseen.length === 1 ? "rests" : "rest"} on the tester's word: no test for it was seen to pass.`;
  const tied = `Only tests that the patch left alone are named for ${listed(old, 200)}. They pass, but that they test ${old.length === 1 ? "it" : "them"} is the tester's word.`;
  return [
    unseen.length > 0
      ? unknown(says, "The owner has to judge the report.")
      : pass(`Tests were seen to pass for ${counted(cases.length, "case")}, the whole plan.`),
    ...(old.length > 0 ? [warn(tied, "The report names them.")] : []),
  ];
}
