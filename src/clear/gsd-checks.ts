import { counted, listed } from "../core/render.ts";
import { blocks, type Finding, findingsOf } from "../core/verdict.ts";
import { findFrontMatter, frontMatterText } from "../markdown/front-matter.ts";
import type { Health, Report, RoadmapFacts, Verification } from "./facts.ts";
import type { Roadmap } from "./roadmap.ts";

const CHECK = "phase-verification";

const UNREADABLE_FIX = "Make it a readable file of UTF-8 text, within the limits.";
const NO_GSD = "This is not a GSD project: it has no .planning/ folder.";

export type OnStale = "warn" | "block";

/** `roadmaps` is undefined in a project without GSD. */
export function checkPhases(roadmaps: readonly RoadmapFacts[] | undefined, onStale: OnStale): Finding[] {
  const { skip, unknown } = findingsOf(CHECK);
  if (!roadmaps) return [skip(NO_GSD)];
  const findings = roadmaps.flatMap(({ path, roadmap, verifications }) => {
    if (roadmap.is === "absent") return [];
    if (roadmap.is === "unreadable") return unknown(`Cannot read ${path}: ${roadmap.why}.`, UNREADABLE_FIX);
    return [
      ...checkReading(path, roadmap.value),
      ...verifications.flatMap((each) => checkVerification(path, each, onStale)),
    ];
  });
  return findings.length > 0 ? findings : [skip("There is no .planning/ROADMAP.md.")];
}

/** Says how much was read, since a check that read nothing has proved nothing. */
function checkReading(path: string, { milestone, phases, others, unread, overtakenBy }: Roadmap): Finding[] {
  const { pass, warn, unknown } = findingsOf(CHECK);
  const complete = phases.filter(({ state }) => state === "complete").length;
  const rows = `Read ${counted(phases.length, "row")}${milestone ? ` of ${milestone}` : ""} in ${path}`;
  const read = `${rows}, ${complete} Complete${others > 0 ? `; ${others} more belong to other milestones` : ""}.`;
  const setMilestone = "Set `milestone` in STATE.md to the one that you work on.";

  if (unread.length > 0) {
    const says = `${read} It also claims completed work that names no phase, on line ${listed(unread.map(String), 10)}.`;
    return [
      unknown(
        says,
        "List the phases in a table with the columns Phase and Status, in rows like `| 3. Name | Complete |`.",
      ),
    ];
  }
  if (overtakenBy.length > 0) {
    return [
      (phases.length > 0 ? warn : unknown)(
        `${read} Completed phases of ${listed(overtakenBy)} were not checked.`,
        setMilestone,
      ),
    ];
  }
  return [
    phases.length > 0
      ? pass(read)
      : warn(`${read} So nothing was checked.`, `Add the phases to the roadmap. ${setMilestone}`),
  ];
}

function checkVerification(roadmap: string, verification: Verification, onStale: OnStale): Finding[] {
  const { phase, unknownStatus, isEarlier } = verification;
  const { skip, pass, unknown } = findingsOf(CHECK, phase);
  if (isEarlier) return [skip("The phase is archived with an earlier milestone.")];
  const faults = faultsOf(roadmap, verification, onStale);
  if (!unknownStatus)
    return faults.length > 0 ? faults : [pass("The phase is Complete, and its verification passed.")];

  const status = `The status "${unknownStatus.written}" (${roadmap}, from line ${unknownStatus.line}) is not understood`;
  // With a report that passed, it makes no difference what the status means.
  if (!faults.some(blocks)) return [pass(`${status}, but the phase's verification passed.`), ...faults];
  return [
    unknown(
      `${status}, and the phase has no verification that passed.`,
      "Write Complete, In progress, Not started or Deferred there.",
    ),
  ];
}

function faultsOf(
  roadmap: string,
  { phase, reports, unreported }: Verification,
  onStale: OnStale,
): Finding[] {
  const findings = findingsOf(CHECK, phase);
  const fixFor = (status: string) => `${nextCommand(phase, status)}, or take Complete back in ${roadmap}`;
  if (reports.length === 0)
    return [findings.block("The phase is Complete, and has no VERIFICATION.md.", fixFor(""))];

  // Notes such as 01-PLAN-VERIFICATION.md have no status, and claim nothing beside a report that has one.
  const claiming = reports.filter(
    (report) => isMain(report) || report.text.is !== "present" || statusOf(report),
  );
  const counting = claiming.length > 0 ? claiming : reports;
  const faults = counting.flatMap((report) => {
    const { path, text } = report;
    if (text.is !== "present")
      return findings.unknown(
        `Cannot read ${path}: ${text.is === "absent" ? "it is gone" : text.why}.`,
        UNREADABLE_FIX,
      );
    const status = statusOf(report);
    if (status === "passed") return [];
    const has = status ? `\`status: ${status}\`, not \`passed\`` : "no `status` in its front matter";
    const aside = counting.length > 1 ? ". If a later report replaces this one, delete it." : "";
    return findings.block(`The phase is Complete, and ${path} has ${has}.`, fixFor(status) + aside);
  });
  if (unreported.length > 0) {
    const says = `The phase is Complete, and its number is also that of ${listed(unreported)}, with no VERIFICATION.md.`;
    faults.push(findings.block(says, `Give each phase a number of its own. Then: ${fixFor("")}`));
  }
  // A report on one plan is older than the next plan's summary, so one fresh report in each folder is enough.
  const fresh = new Set(counting.filter(({ stale }) => !stale).map(folderOf));
  const first = counting.find((report) => !fresh.has(folderOf(report)));
  if (faults.length > 0 || !first) return faults;
  return [
    findings[onStale](`The phase passed, but ${first.path} is stale: ${first.stale}.`, fixFor("stale")),
  ];
}

const folderOf = ({ path }: Report) => path.slice(0, path.lastIndexOf("/"));

const isMain = ({ path }: Report) => /(\/|\d[a-z]?-)VERIFICATION\.md$/i.test(path);

/** In lower case. Where the key is written twice, a value that does not pass is the one that counts. */
function statusOf({ text }: Report): string {
  const lines =
    findFrontMatter(text.is === "present" ? text.value : "")?.yaml.match(/^status[ \t]*:.*/gim) ?? [];
  const statuses = lines.map((line) => frontMatterText(`---\n${line}\n---`, "status").toLowerCase());
  return statuses.find((status) => status !== "passed") ?? statuses[0] ?? "";
}

/** As GSD routes it. Only execute-phase writes a report, and it runs no finished plan again. */
function nextCommand(phase: string, status: string): string {
  if (status === "gaps_found") return `/gsd-plan-phase ${phase} --gaps`;
  if (status === "human_needed" || status === "stale") return `/gsd-verify-work ${phase}`;
  return `/gsd-execute-phase ${phase}`;
}

/** Only ever warns. */
export function checkHealth(health: Health): Finding {
  const { pass, skip, warn } = findingsOf("health");
  if (health.is === "no GSD") return skip(NO_GSD);
  if (health.is === "left out") return skip("GSD's health check was left out.");
  if (health.is === "not installed")
    return warn(
      "GSD is not installed here, so its health check did not run.",
      "Install GSD, or put gsd-tools on PATH.",
    );
  if (health.is === "not yours")
    return warn(
      "The only GSD here is tracked by git or behind a link, so it may be someone else's code, and was not run.",
      "Install GSD for your own user, or put gsd-tools on PATH.",
    );

  const report = health.is === "answered" ? parseHealth(health.output) : undefined;
  if (!report)
    return warn(
      `GSD's health check gave no answer: ${health.is === "failed" ? health.why : "its output has no status"}.`,
      "/gsd-health",
    );
  return report.status === "healthy"
    ? pass("GSD reports a healthy project.")
    : warn(
        `GSD reports the project as ${report.status}.`,
        "/gsd-health for repairs, and /gsd-forensics for how it came about",
        report.faults,
      );
}

/** What `gsd-tools validate health` prints. */
interface HealthOutput {
  readonly status?: unknown;
  readonly errors?: readonly { readonly code: string; readonly message: string }[];
  readonly warnings?: HealthOutput["errors"];
}

// GSD exits 0 even for a broken project, so only its output tells.
function parseHealth(output: string): { status: string; faults: string } | undefined {
  try {
    const { status, errors = [], warnings = [] }: HealthOutput = JSON.parse(output);
    const faults = [...errors, ...warnings].map(({ code, message }) => `${code} ${message}`).join("\n");
    return typeof status === "string" ? { status, faults } : undefined;
  } catch {
    return undefined;
  }
}
