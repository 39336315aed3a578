import { type Line, outline } from "../markdown/outline.ts";
import { claimPerPhase, FOLDED, type RoadmapClaim, readClaims, SOURCES } from "./claims.ts";
import { inOrder, introducedVersion, leadingPhases, milestoneNamed, versionIn } from "./numbering.ts";

export type PhaseClaim = RoadmapClaim & { readonly phase: string };

export interface Roadmap {
  /** The current one. Undefined when the roadmap has no milestones. */
  readonly milestone: string | undefined;
  /** One claim for each phase of the current milestone, in order. */
  readonly phases: readonly PhaseClaim[];
  /** Phases of other milestones, which do not count. */
  readonly others: number;
  /** Lines that claim completed work, and name no phase that we can read. */
  readonly unread: readonly number[];
  /** Milestones with completed phases that are not plainly earlier: a sign that STATE.md is out of date. */
  readonly overtakenBy: readonly string[];
}

/** A line that introduces a milestone: an entry of the list of milestones, a heading or a summary. */
interface Introduction {
  readonly version: string;
  readonly text: string;
  readonly line: number;
  /** Such as "Phases 1-3", or empty. */
  readonly range: string;
}

/** `stated` and `statedName` are the `milestone` and `milestone_name` of STATE.md, or empty. */
export function readRoadmap(text: string, stated: string, statedName = ""): Roadmap {
  const lines = outline(text);
  const introductions = lines.flatMap(introductionIn);
  const own = readClaims(lines);
  const milestone = milestoneNamed(stated) ?? implied(introductions, own);
  const claims = withMilestones(own, introductions, milestone);

  const names = [undefined, milestone, ...(stated ? [statedName.toLowerCase()] : [])];
  const current = claims.filter((claim) => names.includes(claim.milestone));
  const others = claims.filter((claim) => claim.phase && !names.includes(claim.milestone));
  const listed = bestClaims(current);
  const phases = listed.length > 0 ? listed : bestClaims(shippedRanges(introductions, milestone));

  const later = others.filter(
    (claim) => claim.state === "complete" && !isEarlier(claim.milestone, milestone),
  );
  return {
    milestone,
    phases,
    others: new Set(others.map((claim) => `${claim.milestone} ${claim.phase}`)).size,
    unread: unreadAmong(current, phases),
    overtakenBy: [...new Set(later.flatMap((claim) => claim.milestone ?? []))],
  };
}

function introductionIn({ is, text, number }: Line): Introduction[] {
  const version = is !== "row" && introducedVersion(text);
  return version ? [{ version, text, line: number, range: /phases? \d.*/i.exec(text)?.[0] ?? "" }] : [];
}

/** The milestone in progress, else the table's last. */
function implied(
  introductions: readonly Introduction[],
  claims: readonly RoadmapClaim[],
): string | undefined {
  const announced = introductions.find(({ text }) =>
    /🚧|in.progress|^\W*(active|current)\b|\((active|current)\)/i.test(text),
  );
  const placed = claims.filter(
    ({ phase, milestone }) => phase && milestone && milestone !== FOLDED && !/backlog|future/.test(milestone),
  );
  const claim =
    placed.find(({ state }) => state === "under way") ??
    placed.findLast(({ source }) => source.endsWith("table")) ??
    placed.at(-1);
  return announced?.version ?? claim?.milestone;
}

/** A line that does not say which milestone it belongs to takes the word of another line about that phase. */
function withMilestones(
  claims: readonly RoadmapClaim[],
  introductions: readonly Introduction[],
  current: string | undefined,
): RoadmapClaim[] {
  const ranges = introductions.flatMap(({ version, range }) =>
    leadingPhases(range).map((phase) => ({ phase, milestone: version })),
  );
  const homes = new Map<string, string>();
  for (const { phase, milestone } of [...ranges, ...claims]) {
    // Some projects number each milestone's phases from 1.
    if (phase && milestone && (!homes.has(phase) || homes.get(phase) !== current))
      homes.set(phase, milestone);
  }
  const homeOf = (phase = "") => homes.get(phase) ?? homes.get(String(Number.parseInt(phase, 10)));
  return claims.map((claim) => ({ ...claim, milestone: claim.milestone ?? homeOf(claim.phase) }));
}

/** For each phase, the claim from the best source; of equals, one about that phase alone, and then one that says Complete. */
function bestClaims(claims: readonly RoadmapClaim[]): PhaseClaim[] {
  const doubt = ({ source, isRange, state }: RoadmapClaim) =>
    4 * SOURCES.indexOf(source) + 2 * Number(isRange) + Number(state !== "complete");
  const best = new Map<string, PhaseClaim>();
  for (const claim of claims) {
    const { phase } = claim;
    const soFar = phase && best.get(phase);
    if (phase && (!soFar || doubt(claim) < doubt(soFar))) best.set(phase, { ...claim, phase });
  }
  return [...best.values()].sort((a, b) => inOrder(a.phase, b.phase));
}

/** A shipped milestone may be folded down to its summary line. */
function shippedRanges(
  introductions: readonly Introduction[],
  milestone: string | undefined,
): RoadmapClaim[] {
  return introductions
    .filter(({ version, text }) => version === milestone && /shipped|complete|✅/i.test(text))
    .flatMap(({ range, line }) =>
      claimPerPhase({ title: range, line, milestone, state: "complete", source: "mention" }),
    );
}

/** Ticks and the like are everywhere in a roadmap. They matter only where nothing states each phase's status. */
function unreadAmong(claims: readonly RoadmapClaim[], phases: readonly PhaseClaim[]): number[] {
  const hasStatuses = phases.some(({ source, state }) => source !== "mention" || state === "complete");
  return claims
    .filter(
      ({ phase, state, source }) => !phase && state === "complete" && (source !== "mention" || !hasStatuses),
    )
    .map(({ line }) => line);
}

function isEarlier(one: string | undefined, other: string | undefined): boolean {
  const [a, b] = [one, other].map((name) => versionIn(name ?? "")?.replace(/-.*/, ""));
  return one === FOLDED || (a !== undefined && b !== undefined && inOrder(a, b) <= 0);
}
