// In a proof, `block` is for the author to mend, and `unknown` for the owner to decide.
import { counted } from "../core/render.ts";
import type { Finding } from "../core/verdict.ts";
import type { ChangedFile, Side } from "./patch.ts";
import { isTitled, type TestResult } from "./results.ts";

export const isRefused = (findings: readonly Finding[]): boolean =>
  findings.some(({ status }) => status === "block");

const MOST_OF_A_KIND = 15;

/** A patch that breaks a thousand tests is understood from a few. */
export function few(findings: readonly Finding[]): Finding[] {
  const [first] = findings;
  if (!first || findings.length <= MOST_OF_A_KIND) return [...findings];
  const rest = findings.slice(MOST_OF_A_KIND);
  const { subject: _subject, detail: _detail, ...like } = first;
  return [
    ...findings.slice(0, MOST_OF_A_KIND),
    { ...like, says: `The same goes for ${counted(rest.length, "more", "more")}.` },
  ];
}

/** Its file, with its line where the patch has that file. */
export function placeOfTest(test: TestResult, files: readonly ChangedFile[], side: Side): string | undefined {
  const outline = files.find(({ path }) => path === test.file)?.[side]?.outline;
  const line = outline?.tests.find(({ title }) => isTitled(test, title))?.line;
  return line ? `${test.file}:${line}` : test.file || undefined;
}
