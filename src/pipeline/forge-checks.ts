import { type CommitStatus, worstByName } from "../core/pulls.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { isOurStatus } from "./views/display.ts";

type CiReading = { readonly findings: readonly Finding[] } | { readonly awaited: readonly string[] };

/** With no `names`, every check that has reported counts, and there must be one. The first failure decides. */
export function readChecks(statuses: readonly CommitStatus[], names: readonly string[]): CiReading {
  const theirs = worstByName(statuses.filter(({ name }) => !isOurStatus(name)));
  const wanted = names.length > 0 ? names : [...theirs.keys()];
  const failed = wanted.flatMap((name) => {
    const { state, says, link } = theirs.get(name) ?? {};
    const detail = [says, link].filter(Boolean).join("\n");
    return state === "failure"
      ? findingsOf("ci", name).block("It failed on the forge.", "Make it pass.", detail)
      : [];
  });
  if (failed.length > 0) return { findings: failed };
  const awaited =
    wanted.length > 0 ? wanted.filter((name) => theirs.get(name)?.state !== "success") : ["any check"];
  return awaited.length > 0
    ? { awaited }
    : { findings: wanted.map((name) => findingsOf("ci", name).pass("Passes on the forge.")) };
}

const QUIET_SECONDS = 30;
const LATE_SECONDS = 180;

interface Waited {
  readonly sinceStart: number;
  /** Since a check last appeared or changed. */
  readonly sinceNews: number;
}

/**
 * Whether a check that nobody named may still appear. A job that follows another does so within seconds. One that the
 * base commit has gets longer, but not for ever, since it may run on the base alone.
 */
export function mayReportLater(
  statuses: readonly CommitStatus[],
  ofBase: readonly CommitStatus[],
  seconds: Waited,
): boolean {
  // Gitea's Actions end a name with the event.
  const jobOf = ({ name }: CommitStatus) => name.replace(/ \((push|pull_request)\)$/, "");
  const reported = new Set(statuses.map(jobOf));
  const isMissing = ofBase.some((status) => !isOurStatus(status.name) && !reported.has(jobOf(status)));
  return seconds.sinceNews < QUIET_SECONDS || (isMissing && seconds.sinceStart < LATE_SECONDS);
}
