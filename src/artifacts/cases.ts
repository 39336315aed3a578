// Ties the cases of the test plan to tests that were seen to pass.
import { counted, listed } from "../core/render.ts";
import { sha256 } from "../core/sha256.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { asFields } from "../markdown/fields.ts";
import { type ItemFolder, readArtifact } from "./artifact.ts";
import { FILES } from "./files.ts";
import { readTestPlan } from "./test-plan.ts";

export interface SeenTests {
  /** Names of passing tests that the patch added or changed. */
  readonly touched: readonly string[];
  /** The `markOf` each passing test. The names of a large suite would fill the store. */
  readonly marks: readonly string[];
}

/** Of a test's own title, without its file, its suites and its parameters, which people write in many ways. */
export function markOf(name: string): string {
  const title =
    name
      .replace(/\[.*\]$/s, "")
      .split(/ [>›] |::/)
      .at(-1) ?? "";
  return sha256(title.trim().toLowerCase()).slice(0, 10);
}

/** All that `checkCasesSeen` will ask about, which is nothing for an item without a test plan. */
export function seenTests(
  folder: ItemFolder,
  passed: readonly string[],
  touched: readonly string[],
): SeenTests {
  const { cases = [] } = readTestPlan(folder);
  return {
    touched: cases.flatMap(({ id }) => touched.find((name) => mentions(name, id)) ?? []),
    marks: cases.length > 0 ? [...new Set(passed.map(markOf))] : [],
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

/** The plan's cases for which no test was seen to pass. */
export function unseenCases(folder: ItemFolder, { touched, marks }: SeenTests): string[] {
  const { artifact } = readArtifact(folder, FILES.report, "test-report");
  const ties = asFields(artifact?.fields.get("tests")) ?? new Map<string, unknown>();
  const isSeen = (id: string) => {
    const named = [ties.get(id.toLowerCase()) ?? []].flat();
    return (
      touched.some((name) => mentions(name, id)) ||
      (named.length > 0 && named.every((name) => marks.includes(markOf(String(name)))))
    );
  };
  return (readTestPlan(folder).cases ?? []).map(({ id }) => id).filter((id) => !isSeen(id));
}

/** None without a report. A case that nobody saw is `unknown`, which is for the owner. */
export function checkCasesSeen(folder: ItemFolder, seen: SeenTests): Finding[] {
  const { artifact } = readArtifact(folder, FILES.report, "test-report");
  const { cases } = readTestPlan(folder);
  if (!artifact || !cases) return [];
  const unseen = unseenCases(folder, seen);
  const { pass, unknown } = findingsOf("cases-observed");
  if (unseen.length === 0)
    return [pass(`Tests were seen to pass for ${counted(cases.length, "case")}, the whole plan.`)];
  const says = `${listed(unseen, 200)} ${unseen.length === 1 ? "rests" : "rest"} on the tester's word: no test for it was seen to pass.`;
  return [unknown(says, "The owner has to judge the report.")];
}
