import { type Fact, present, unreadable } from "../core/fact.ts";
import { type Line, outline } from "../markdown/outline.ts";
import { claimPerPhase, FOLDED, type RoadmapClaim, readClaims, SOURCES } from "./claims.ts";
import { inOrder, introducedVersion, milestoneNamed, versionIn } from "./numbering.ts";
import { milestoneNumberOf, type PhaseReader, phaseReader, TooManyPhases } from "./phase-ids.ts";

export type PhaseClaim = RoadmapClaim & {
  readonly phase: string;
  /** Several mean that two Complete phases have one number. */
  readonly titles: readonly string[];
};

// Markdown knows only a Latin x in a box.
const TICKED_BOX = /^([^\S\n]*[-*+][^\S\n]+)\[[✅✓✔☑√vх]\uFE0F?\]/gim;

// Time goes by the number of lines, cells and tags, which a limit on bytes does not bound closely enough.
const PART = /[\n|<]/;
const MOST_PARTS = 250_000;
// On a far longer one, a regular expression can run out of stack.
const LONGEST_PART = 100_000;

export interface Roadmap {
  /** The current one. Undefined when the roadmap has no milestones. */
  readonly milestone: string | undefined;
  /** One claim for each phase of the current milestone, in order. */
  readonly phases: readonly PhaseClaim[];
  /** Phases of other milestones, which do not count. */
  readonly others: number;
  /** The lines about those phases. */
  readonly elsewhere: readonly { readonly phase: string; readonly title: string }[];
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

/**
 * `stated` and `statedName` are the `milestone` and `milestone_name` of STATE.md, or empty.
 * `isByMilestone` is set where something besides the roadmap shows that phases are numbered as `2-01`.
 */
export function readRoadmap(
  text: string,
  stated: string,
  statedName = "",
  isByMilestone = false,
): Fact<Roadmap> {
  const parts = text.split(PART, MOST_PARTS + 1);
  if (parts.length > MOST_PARTS) return unreadable(`it has more than ${MOST_PARTS} lines, cells and tags`);
  if (parts.some(({ length }) => length > LONGEST_PART))
    return unreadable(`it has a line or cell of more than ${LONGEST_PART} characters`);
  try {
    return present(roadmapIn(text, stated, statedName, isByMilestone));
  } catch (error) {
    if (error instanceof TooManyPhases) return unreadable(error.message);
    throw error;
  }
}

function roadmapIn(text: string, stated: string, statedName: string, isByMilestone: boolean): Roadmap {
  const lines = outline(text.replace(TICKED_BOX, "$1[x]"));
  const introductions = lines.flatMap(introductionIn);
  const first = readClaims(lines, phaseReader(isByMilestone));
  const byMilestone = isByMilestone || first.some(({ phase }) => milestoneNumberOf(phase) !== undefined);
  const own = byMilestone === isByMilestone ? first : readClaims(lines, phaseReader(byMilestone));
  const milestone = milestoneNamed(stated) ?? implied(introductions, own);
  const claims = withMilestones(own, introductions, milestone, phaseReader(byMilestone));

  const names = [undefined, milestone, ...(stated ? [statedName.toLowerCase()] : [])];
  const current = claims.filter((claim) => names.includes(claim.milestone));
  const others = claims.filter((claim) => claim.phase && !names.includes(claim.milestone));
  const listed = bestClaims(current);
  const phases =
    listed.length > 0
      ? listed
      : bestClaims(shippedRanges(introductions, milestone, phaseReader(byMilestone)));

  const later = others.filter((claim) => mayBeComplete(claim) && !isEarlier(claim.milestone, milestone));
  return {
    milestone,
    phases,
    others: new Set(others.map((claim) => `${claim.milestone} ${claim.phase}`)).size,
    elsewhere: others.flatMap(({ phase, title }) => (phase ? { phase, title } : [])),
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
    placed.findLast(
      ({ source, status }) => source.endsWith("table") || (source === "mark" && status !== undefined),
    ) ??
    placed.at(-1);
  return announced?.version ?? claim?.milestone;
}

/** A line that does not say which milestone it belongs to takes the word of another line about that phase. */
function withMilestones(
  claims: readonly RoadmapClaim[],
  introductions: readonly Introduction[],
  current: string | undefined,
  phasesIn: PhaseReader,
): RoadmapClaim[] {
  const ranges = introductions.flatMap(({ version, range }) =>
    (range ? phasesIn(range) : []).map((phase) => ({ phase, milestone: version })),
  );
  const homes = new Map<string, string>();
  for (const { phase, milestone } of [...ranges, ...claims]) {
    // Some projects number each milestone's phases from 1.
    if (phase && milestone && (!homes.has(phase) || homes.get(phase) !== current))
      homes.set(phase, milestone);
  }
  const homeOf = (phase: string) =>
    homes.get(phase) ?? homes.get(phase.replace(/[a-z]?(\..*)?$/, "")) ?? earlierByNumber(phase, current);
  return claims.map((claim) =>
    claim.phase && claim.milestone === undefined ? { ...claim, milestone: homeOf(claim.phase) } : claim,
  );
}

/** Phase `1-03` belongs to a milestone before v2.0. */
function earlierByNumber(phase: string, current: string | undefined): string | undefined {
  const number = milestoneNumberOf(phase);
  const major = Number.parseInt(versionIn(current ?? "")?.slice(1) ?? "", 10);
  return number !== undefined && number < major ? `v${number}.0` : undefined;
}

const mayBeComplete = ({ state }: RoadmapClaim) => state === "complete" || state === "unknown";

/**
 * For each phase, a line that plainly calls it Complete, whatever the others say, or else a status below its heading
 * that may mean so. Without either, the claim from the surest source; of equals, one about that phase alone, and then
 * one that may mean Complete.
 */
function bestClaims(claims: readonly RoadmapClaim[]): PhaseClaim[] {
  const isPlain = ({ source, isRange, state }: RoadmapClaim) =>
    state === "complete" && !isRange && source !== "mark" && source !== "mention";
  const isUnclear = ({ source, isRange, state }: RoadmapClaim) =>
    state === "unknown" && !isRange && source === "heading";
  const doubt = (claim: RoadmapClaim) =>
    200 * Number(!isPlain(claim)) +
    100 * Number(!isUnclear(claim)) +
    6 * SOURCES.indexOf(claim.source) +
    3 * Number(claim.isRange) +
    Number(claim.state !== "complete") +
    Number(!mayBeComplete(claim));
  const byPhase = new Map<string, RoadmapClaim[]>();
  for (const claim of claims) {
    if (claim.phase)
      byPhase
        .set(claim.phase, byPhase.get(claim.phase) ?? [])
        .get(claim.phase)
        ?.push(claim);
  }
  return [...byPhase]
    .map(([phase, all]) => {
      const best = all.reduce((soFar, claim) => (doubt(claim) < doubt(soFar) ? claim : soFar));
      return { ...best, phase, titles: titlesBeside(best, all) };
    })
    .sort((a, b) => inOrder(a.phase, b.phase));
}

/** Only the progress table has each phase once, so only there does a second row mean a second phase. */
function titlesBeside(best: RoadmapClaim, all: readonly RoadmapClaim[]): string[] {
  const rows = all.filter(
    (claim) => claim.source === "progress table" && mayBeComplete(claim) && !claim.isRange,
  );
  return rows.includes(best) ? [...new Set(rows.map(({ title }) => title))] : [best.title];
}

/** A shipped milestone may be folded down to its summary line. */
function shippedRanges(
  introductions: readonly Introduction[],
  milestone: string | undefined,
  phasesIn: PhaseReader,
): RoadmapClaim[] {
  return introductions
    .filter(({ version, text }) => version === milestone && /shipped|complete|✅/i.test(text))
    .flatMap(({ range, line }) =>
      claimPerPhase({ title: range, line, milestone, state: "complete", source: "mention" }, phasesIn),
    );
}

/** Ticks and the like are everywhere in a roadmap. They matter only where nothing states each phase's status. */
function unreadAmong(claims: readonly RoadmapClaim[], phases: readonly PhaseClaim[]): number[] {
  const hasStatuses = phases.some(({ source, state }) => source !== "mention" || state === "complete");
  return claims
    .filter(
      ({ phase, state, source }) =>
        !phase &&
        (state === "complete"
          ? source !== "mention" || !hasStatuses
          : state === "unknown" && source === "progress table"),
    )
    .map(({ line }) => line);
}

function isEarlier(one: string | undefined, other: string | undefined): boolean {
  const [a, b] = [one, other].map((name) => versionIn(name ?? "")?.replace(/-.*/, ""));
  return one === FOLDED || (a !== undefined && b !== undefined && inOrder(a, b) <= 0);
}
