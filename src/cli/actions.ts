// What the runners of GitHub Actions and Gitea Actions read: commands in a step's output, and the job's summary.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { printable, renderFindings } from "../core/render.ts";
import { abridged } from "../core/text.ts";
import { type Finding, headlineOf } from "../core/verdict.ts";
import { disk } from "../system/file-view.ts";

const LEVELS = { block: "error", unknown: "warning", warn: "notice" } as const;
/** GitHub drops a summary of over 1 MiB. */
const MOST_SUMMARY_CHARACTERS = 200_000;

export const isInActions = (): boolean => process.env.GITHUB_ACTIONS === "true";

/** A runner takes a line that starts with "::" for a command, and in its older syntax "##[" anywhere in a line. */
export function inertText(text: string): string {
  return isInActions() ? text.replace(/^(\s*):(?=:)/gm, "$1: ").replaceAll("##[", "## [") : text;
}

/** The same value. No line of JSON starts with a colon, and "#" stands only within strings. */
export function inertJson(json: string): string {
  return isInActions() ? json.replaceAll("##[", "#\\u0023[") : json;
}

/** A line for each finding that asks something of someone. */
export function annotations(findings: readonly Finding[], root: string): string[] {
  return findings.flatMap((finding) => {
    if (!("fix" in finding)) return [];
    const properties = Object.entries({ ...placeOf(finding, root), title: `Routelock: ${finding.check}` });
    const named = properties.map(([key, value]) => `${key}=${escaped(value, /[%\n:,]/g)}`).join(",");
    const message = [headlineOf(finding), finding.detail?.trimEnd(), finding.fix].filter(Boolean).join("\n");
    return `::${LEVELS[finding.status]} ${named}::${escaped(message, /[%\n]/g)}`;
  });
}

const escaped = (text: string, special: RegExp) =>
  inertText(printable(text)).replace(special, encodeURIComponent);

/** A subject may also be a command, or a file that the patch deletes. */
function placeOf({ subject = "" }: Finding, root: string): Record<string, string> {
  const [, file = subject, line] = /^(.*):(\d+)$/s.exec(subject) ?? [];
  return disk.entry(join(root, file))?.is === "file" ? { file, ...(line && { line }) } : {};
}

/** The findings are in a code block that nothing in them can close, so none of their text is read as Markdown. */
export function summary(heading: string, findings: readonly Finding[]): string {
  const text = abridged(renderFindings(findings), MOST_SUMMARY_CHARACTERS);
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `\n### ${heading}\n\n${fence}text\n${text}\n${fence}\n`;
}

/** A summary that cannot be written changes no verdict. */
export function addToSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  try {
    if (file) appendFileSync(file, markdown);
  } catch (error) {
    process.stderr.write(`The job's summary was not written: ${(error as Error).message}\n`);
  }
}
