import { counted, listed } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { frontMatterText } from "../markdown/front-matter.ts";
import type { Health, RoadmapFacts, Verification } from "./facts.ts";
import type { Roadmap } from "./roadmap.ts";

const CHECK = "phase-verification";

const UNREADABLE_FIX = "Make it a readable file of UTF-8 text, within the limit.";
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
      ...verifications.map((each) => checkVerification(path, each, onStale)),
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

function checkVerification(
  roadmap: string,
  { phase, report, stale, isEarlier }: Verification,
  onStale: OnStale,
): Finding {
  const findings = findingsOf(CHECK, phase);
  const fixFor = (status: string) => `${nextCommand(phase, status)}, or take Complete back in ${roadmap}`;
  if (isEarlier) return findings.skip("The phase is archived with an earlier milestone.");
  if (!report) return findings.block("The phase is Complete, and has no VERIFICATION.md.", fixFor(""));
  if (report.text.is !== "present") {
    return findings.unknown(
      `Cannot read ${report.path}: ${report.text.is === "absent" ? "it is a broken link" : report.text.why}.`,
      UNREADABLE_FIX,
    );
  }
  // As in GSD, only this very word passes.
  const status = frontMatterText(report.text.value, "status");
  if (status !== "passed") {
    const has = status ? `\`status: ${status}\`, not \`passed\`` : "no `status` in its front matter";
    return findings.block(`The phase is Complete, and ${report.path} has ${has}.`, fixFor(status));
  }
  return stale
    ? findings[onStale](`The phase passed, but ${report.path} is stale: ${stale}.`, fixFor("stale"))
    : findings.pass("The phase is Complete, and its verification passed.");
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
