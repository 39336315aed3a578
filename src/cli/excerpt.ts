import { counted } from "../core/render.ts";
import type { Finding } from "../core/verdict.ts";

const LINES_FROM_FAILURE = 10;
const LAST_LINES = 4;
const LINE_LENGTH = 200;

// How test runners and compilers begin to report one. The name of a passing test may hold such words too.
const FAILURE = /^\W*(not ok|fail(ed|ure)?\b|\w*error\b|panic|E {3})|^\s*[✖✗×]|: error\b/i;

/** A few whole lines of a long output: from its first failure, and its end, where the summary is. */
function excerpt(output: string): string {
  const lines = output
    .trim()
    .split("\n")
    .map((line) => (line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line));
  if (lines.length <= LINES_FROM_FAILURE + LAST_LINES + 2) return lines.join("\n");

  const tail = lines.length - LAST_LINES;
  const failure = lines.findIndex((line) => FAILURE.test(line));
  const start = Math.min(Math.max(failure, 0), tail - LINES_FROM_FAILURE);
  const end = start + LINES_FROM_FAILURE;
  const gap = (count: number) => (count > 0 ? [`[… ${counted(count, "line")} …]`] : []);
  return [...gap(start), ...lines.slice(start, end), ...gap(tail - end), ...lines.slice(tail)].join("\n");
}

export const withExcerpt = (finding: Finding): Finding =>
  finding.detail ? { ...finding, detail: excerpt(finding.detail) } : finding;
