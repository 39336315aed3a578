// Whether a patch gives a scanner something new to report.

import { CRITICAL_CHECK } from "../../core/evidence.ts";
import { counted } from "../../core/render.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { few } from "../findings.ts";
import type { ChangedFile } from "../patch.ts";
import { type FileOf, filesOf, type Sides, twinOf } from "./files.ts";
import { type LineMap, lineMapOf } from "./lines.ts";
import { matchAlerts } from "./match.ts";
import { type Alert, isGrave } from "./sarif.ts";
import { HOW_TO_MEND, judgeSilencing } from "./silencing.ts";

export function judgeScans(files: readonly ChangedFile[], { base, head }: Sides): Finding[] {
  const lines = lineMapOf(files);
  const reports = filesOf("scan", head);
  const reported = reports.flatMap((report) => {
    const earlier = twinOf(report, filesOf("scan", base));
    return earlier ? judgeReport(report, earlier, lines) : judgeFirstReport(report, lines);
  });
  const fileOf = ({ subject }: Finding) => subject?.replace(/:\d+$/, "");
  const alreadyNamed = reported.filter(({ check }) => check === "suppression").map(fileOf);
  const tools = new Set(filesOf("scan", base).flatMap(({ scan }) => scan.tools));
  const silenced = judgeSilencing([...tools], files, lines);
  return [...reported, ...silenced.filter((finding) => !alreadyNamed.includes(fileOf(finding)))];
}

function judgeReport({ file, scan }: FileOf<"scan">, earlier: FileOf<"scan">, lines: LineMap): Finding[] {
  const old = matchAlerts(earlier.scan.alerts, scan.alerts, lines);
  const isNew = (alert: Alert) => (alert.isSuppressed ? !old.get(alert)?.isSuppressed : !old.has(alert));
  const graver = [...old].flatMap(([now, before]) => (gravityOf(now) > gravityOf(before) ? now : []));
  const isOwn = (alert: Alert) => alert.isCritical || isOnChangedLine(alert, lines);
  const findings = [
    ...earlier.scan.tools
      .filter((tool) => !scan.tools.includes(tool))
      .map((tool) =>
        findingsOf("evidence", file).unknown(
          `On the base it holds a report of ${tool}, and no longer does.`,
          "Bring it back, or have the owner accept its loss.",
        ),
      ),
    ...judgeAlerts([...scan.alerts.filter(isNew), ...graver.filter(isOwn)], file),
    ...few(
      graver
        .filter((alert) => !isOwn(alert))
        .map((alert) =>
          findingsOf("scan", placeOf(alert) ?? file).unknown(
            `An old finding is now an error of ${describe(alert)}`,
            "Mend it. If only the scanner has become stricter, the owner has to agree.",
          ),
        ),
    ),
  ];
  const inherited = old.size > 0 ? `, beside ${counted(old.size, "finding")} that the base has too` : "";
  return findings.length > 0
    ? findings
    : [findingsOf("scan").pass(`Nothing new is found by ${scan.tools.join(", ")}${inherited}.`)];
}

/** The patch may bring in the scanner itself, and then what it finds on other lines was there before. */
function judgeFirstReport({ file, scan }: FileOf<"scan">, lines: LineMap): Finding[] {
  const own = scan.alerts.filter((alert) => isOnChangedLine(alert, lines));
  const others = scan.alerts
    .filter((alert) => !isOnChangedLine(alert, lines) && gravityOf(alert) > 0)
    .sort((one, other) => gravityOf(other) - gravityOf(one));
  const { pass, unknown } = findingsOf("scan", file);
  const doubt = unknown(
    `The base has no report to compare with, so it is not known which of its ${counted(others.length, "error")} on lines that the patch left alone are new.`,
    "The owner has to accept them as old.",
    others
      .slice(0, MOST_LISTED)
      .map((alert) => `${placeOf(alert) ?? file}: ${alert.isCritical ? "CRITICAL: " : ""}${describe(alert)}`)
      .join("\n"),
  );
  const findings = [...judgeAlerts(own, file), ...(others.length > 0 ? [doubt] : [])];
  return findings.length > 0 ? findings : [pass(`No error is found by ${scan.tools.join(", ")}.`)];
}

const MOST_LISTED = 15;

const gravityOf = (alert: Alert) =>
  alert.isSuppressed ? 0 : Number(isGrave(alert)) + Number(alert.isCritical);
const isOnChangedLine = ({ file, line }: Alert, lines: LineMap) =>
  lines("after", file, line).is === "changed";
const placeOf = ({ file, line }: Alert) => (file && line ? `${file}:${line}` : file || undefined);

function describe({ tool, rule, name, line, message }: Alert): string {
  const about = name && !line ? ` at ${name}` : "";
  return `${[tool, rule].filter(Boolean).join(" ")}${about}: ${message}`;
}

/** The gravest first. */
function judgeAlerts(alerts: readonly Alert[], report: string): Finding[] {
  const findings = alerts.map((alert) => judgeAlert(alert, placeOf(alert) ?? report));
  const of = (check: string, status: Finding["status"]) =>
    few(findings.filter((each) => each.check === check && each.status === status));
  return [
    ...of(CRITICAL_CHECK, "block"),
    ...of("scan", "block"),
    ...of("suppression", "unknown"),
    ...of("scan", "warn"),
  ];
}

function judgeAlert(alert: Alert, place: string): Finding {
  const what = describe(alert);
  if (alert.isSuppressed)
    return findingsOf("suppression", place).unknown(`It suppresses ${what}`, HOW_TO_MEND);
  const fix = "Mend it. If the scanner is wrong, suppress it there, and the owner decides.";
  if (alert.isCritical)
    return findingsOf(CRITICAL_CHECK, place).block(`A new critical security finding of ${what}`, fix);
  const { block, warn } = findingsOf("scan", place);
  return alert.level === "error"
    ? block(`A new error of ${what}`, fix)
    : warn(`A new ${alert.level === "warning" ? "warning" : "note"} of ${what}`, "It is worth a look.");
}
