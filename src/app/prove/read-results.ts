import { isAbsolute, join, relative } from "node:path";
import * as z from "zod";
import { jsonIn } from "../../core/json.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { readJunit } from "../../proof/junit.ts";
import { type Results, steadyName, type TestResult } from "../../proof/results.ts";
import { filesIn, leftText } from "./read-evidence.ts";

const MAX_REPORT_BYTES = 64 * 2 ** 20;

const record = z.union([
  z.object({ runner: z.string() }),
  z.object({ file: z.string(), name: z.string(), outcome: z.enum(["passed", "failed", "skipped"]) }),
]);

/** Of one line. JUnit files count only where no runner that we know has reported, since they would repeat it. */
export function readResults(
  tree: string,
  reports: string,
  evidence: string,
): Results & { faults: Finding[] } {
  const inTree = (test: TestResult) => ({
    ...test,
    name: steadyName(test.name, tree),
    file: isAbsolute(test.file) ? relative(tree, test.file) || "." : test.file,
  });
  const records = filesIn(reports, /\.jsonl$/).flatMap((name) => {
    const file = leftText(join(reports, name), MAX_REPORT_BYTES);
    return (file.is === "present" ? file.value.split("\n") : []).flatMap(
      (line) => record.safeParse(jsonIn(line)).data ?? [],
    );
  });
  const runners = records.flatMap((each) => ("runner" in each ? each.runner : []));
  const tests = records.flatMap((each) => ("file" in each ? inTree(each) : []));
  if (tests.length > 0) return { runners, tests, faults: [] };

  const read = filesIn(evidence, /\.xml$/i).map((name) => {
    const file = leftText(join(evidence, name), MAX_REPORT_BYTES);
    return { name, junit: file.is === "present" ? readJunit(file.value) : file };
  });
  const reported = read.flatMap(({ junit }) => (junit.is === "present" ? junit.value.map(inTree) : []));
  return {
    runners: [...runners, ...(reported.length > 0 ? ["JUnit"] : [])],
    tests: reported,
    faults: read.flatMap(({ name, junit }) =>
      junit.is === "unreadable"
        ? findingsOf("junit", name).unknown(
            `Its results cannot be read: ${junit.why}.`,
            "Have the check write the whole file.",
          )
        : [],
    ),
  };
}
