// Many scanners leave out of their report what a comment or their settings silence, so the patch is read for both.
import { changedSettings, SHARED_SETTINGS, settingsOf } from "../../core/settings.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { few } from "../findings.ts";
import { type ChangedFile, isOf, type Side } from "../patch.ts";
import { programOf } from "./exit.ts";
import type { LineMap } from "./lines.ts";

interface Scanner {
  /** As its report gives it. */
  readonly name: RegExp;
  readonly comment?: RegExp;
  readonly settings: RegExp;
}

const SCANNERS: readonly Scanner[] = [
  {
    name: /eslint/i,
    comment: /eslint-disable|eslint\s.*:\s*["']?(off|warn|0|1)\b/,
    settings: /^(eslint\.config\.\w+|\.eslint(rc(\.\w+)?|ignore)|eslint-suppressions\.json)$/,
  },
  { name: /oxlint/i, comment: /(ox|es)lint-disable/, settings: /^(\.oxlintrc\.jsonc?|oxlint\.config\.\w+)$/ },
  { name: /biome/i, comment: /biome-ignore(-all|-start)? lint/, settings: /^biome\.jsonc?$/ },
  { name: /ast-grep/i, comment: /ast-grep-ignore/, settings: /^sgconfig\.ya?ml$/ },
  { name: /(sem|open)grep/i, comment: /nosem/, settings: /^\.semgrep(ignore|\.ya?ml)$/ },
  { name: /ruff/i, comment: /noqa|ruff: *(disable|ignore)/i, settings: /^\.?ruff\.toml$/ },
  { name: /bandit|gosec/i, comment: /nosec/, settings: /^(\.bandit|bandit\.ya?ml)$/ },
  { name: /golangci/i, comment: /nolint/, settings: /^\.golangci\.\w+$/ },
  { name: /gitleaks/i, comment: /gitleaks:allow/, settings: /^\.gitleaks(ignore|\.toml)$/ },
  { name: /trivy/i, comment: /trivy:ignore/, settings: /^(\.trivyignore(\.yaml)?|trivy\.yaml)$/ },
  { name: /zizmor/i, comment: /zizmor: *ignore/, settings: /^zizmor\.ya?ml$/ },
  { name: /osv-scanner/i, settings: /^osv-scanner\.toml$/ },
];

const COMMENT_START = /(\/\/|\/\*|#|<!--)/;
const LONGEST_LINE = 2000;

/** `tools` are those that reported. */
export function judgeSilencing(
  tools: readonly string[],
  files: readonly ChangedFile[],
  lines: LineMap,
): Finding[] {
  const inUse = tools.flatMap((tool) =>
    SCANNERS.filter(({ name }) => name.test(tool)).map((scanner) => ({ ...scanner, tool })),
  );
  const { unknown } = findingsOf("suppression");
  const comments = inUse.flatMap(({ tool, comment }) =>
    (comment ? addedComments(comment, files, lines) : []).map(({ place, text }) => ({
      ...unknown(`It adds a comment that silences ${tool}: ${text}`, HOW_TO_MEND),
      subject: place,
    })),
  );
  const settings = tools.flatMap((tool) =>
    files
      .filter((file) => isOwnFile(tool, file) || changesSharedSettings(tool, file))
      .map(({ path }) => ({
        ...unknown(
          `It changes what ${tool} looks for.`,
          "The owner has to agree, since that can hide a finding.",
        ),
        subject: path,
      })),
  );
  const hidden = files
    .filter(({ isNewlyIgnored }) => isNewlyIgnored && tools.length > 0)
    .map(({ path }) => ({
      ...unknown(
        "The patch has an ignore file cover it, so scanners may skip it.",
        "Undo that in .gitignore or .ignore, or have the owner accept it.",
      ),
      subject: path,
    }));
  return [...few(comments), ...few(settings), ...few(hidden)];
}

const isOwnFile = (tool: string, { path }: ChangedFile) =>
  SCANNERS.some(
    ({ name, settings }) => name.test(tool) && settings.test(path.slice(path.lastIndexOf("/") + 1)),
  );

/** Its part of a shared file is named after it, as `tool.ruff` and `eslintConfig` are, or is the script that starts it. */
function changesSharedSettings(tool: string, { path, before, after }: ChangedFile): boolean {
  if (!SHARED_SETTINGS.test(path)) return false;
  const program = programOf(tool);
  const own = new RegExp(`^(tool[.:]|(workspace\\.)?lints\\.)?${program}`, "i");
  const old = settingsOf(path, before?.text ?? "");
  const startsIt = (script = "") => script.includes(program) && /sarif/i.test(script);
  return changedSettings(path, before?.text, after?.text).some(
    (key) => own.test(key) || (key.startsWith("scripts.") && startsIt(old.get(key))),
  );
}

export const HOW_TO_MEND = "Mend the finding, or have the owner accept that it is suppressed.";

/** One whose line was only moved or edited is not added. */
function addedComments(pattern: RegExp, files: readonly ChangedFile[], lines: LineMap) {
  const changedOn = (side: Side) =>
    files
      .filter((file) => !isOf(file, "prose", "generated"))
      .flatMap(({ path, [side]: version }) =>
        (version?.text?.split("\n") ?? []).flatMap((line, index) => {
          const at = line.slice(0, LONGEST_LINE).search(pattern);
          const fate = at >= 0 && COMMENT_START.test(line.slice(0, at)) && lines(side, path, index + 1);
          if (!fate || fate.is === "kept") return [];
          const text = line.slice(at, LONGEST_LINE).trim();
          return {
            place: `${path}:${index + 1}`,
            text,
            line: fate.text,
            edit: `${path} ${fate.hunk} ${text}`,
          };
        }),
      );
  const removed = changedOn("before");
  return changedOn("after").filter(({ line, edit }) => {
    const at = removed.findIndex((old) => old.line === line || old.edit === edit);
    if (at >= 0) removed.splice(at, 1);
    return at < 0;
  });
}
