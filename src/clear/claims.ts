import type { Line } from "../markdown/outline.ts";
import { plain } from "../markdown/plain.ts";
import { introducedVersion, leadingPhases, milestoneNamed, undecorated, versionIn } from "./numbering.ts";

type PhaseState = "complete" | "under way" | "other";

const COMPLETE =
  /^(100 ?% )?(complete|completed|completo|shipped|done|verified|passed|готов[оа]?|заверш[её]н[оа]?)(?![a-zа-я])/i;
const UNDER_WAY = /^(in.progress|executing|active)|进行中/i;
const NOT_COMPLETE =
  /^(not|un|plan|pending|ready|defer|block|skip|cancel|execut|partial|todo|next|discuss|research|context|gap)/i;
const TICK = /[✅✓✔☑]|\[x\]|:(white|heavy)_check_mark:/i;

/** When lines disagree about a phase, the earlier of these is believed. A mention says little or nothing. */
export const SOURCES = ["progress table", "table", "checklist", "heading", "mention"] as const;

/** What one line of a roadmap says of a phase. */
export interface RoadmapClaim {
  /** Undefined for a line that claims completed work and names no phase that we can read. */
  readonly phase: string | undefined;
  readonly title: string;
  readonly state: PhaseState;
  readonly milestone: string | undefined;
  readonly source: (typeof SOURCES)[number];
  readonly isRange: boolean;
  readonly line: number;
}

const NAMES_PHASE = /^[^a-zа-я\d]*(phases?|фаз[аы])\s*\d/i;
const MARKED_COMPLETE =
  /[([] ?(complete|completed|shipped|done)\b|[—–-] ?(complete|completed|shipped|done)\b[^a-z]*$/i;
const TELLS_OF_COMPLETION = /\bstatus\s*:\W*(complete|done|shipped)|^(- )?completed\s*:\s*\d/i;

export function readClaims(lines: readonly Line[]): RoadmapClaim[] {
  let headings: { depth: number; version: string | undefined }[] = [];
  const folds: { milestone: string | undefined; outside: typeof headings }[] = [];
  const nearestHeading = () => headings.findLast(({ version }) => version)?.version;

  return lines.flatMap((line, index) => {
    if (line.is === "fold") {
      folds.push({
        milestone: versionIn(line.text) ?? nearestHeading() ?? unnamedFold(line) ?? folds.at(-1)?.milestone,
        outside: headings,
      });
    }
    if (line.is === "unfold") headings = folds.pop()?.outside ?? headings;
    if (line.is === "heading") {
      // A version in the title does not say which milestone follows.
      const version = line.depth === 1 ? undefined : introducedVersion(line.text);
      headings = [...headings.filter(({ depth }) => depth < line.depth), { depth: line.depth, version }];
    }
    return claimsOf(line, lines, index, folds.at(-1)?.milestone ?? nearestHeading());
  });
}

function unnamedFold({ text }: Line): string | undefined {
  return /shipped|archived/i.test(text) ? FOLDED : undefined;
}

/** A block that says that it is shipped, and not which milestone it is. */
export const FOLDED = "a folded milestone";

function claimsOf(
  line: Line,
  lines: readonly Line[],
  index: number,
  milestone: string | undefined,
): RoadmapClaim[] {
  const claim = { title: line.text, milestone, line: line.number };
  const rows = line.is === "row" ? rowClaims(line, milestone) : undefined;
  if (rows) return rows;

  const isMarked = TICK.test(line.text) || MARKED_COMPLETE.test(line.text);
  const status = NAMES_PHASE.test(line.text) ? phaseStatus(line, lines, index, isMarked) : undefined;
  if (status) return claimPerPhase({ ...claim, ...status });
  if (!tellsOfCompletion(line, isMarked)) return [];
  const about = introducedVersion(line.text) ?? milestone;
  return [
    { ...claim, milestone: about, phase: undefined, state: "complete", source: "mention", isRange: false },
  ];
}

type Status = Pick<RoadmapClaim, "state" | "source">;

/** For a line that begins with a phase. Undefined when it is only a sentence about it. */
function phaseStatus(
  line: Line,
  lines: readonly Line[],
  index: number,
  isMarked: boolean,
): Status | undefined {
  if (line.is === "task") return { source: "checklist", state: line.ticked ? "complete" : "other" };
  if (line.is === "heading") return headingStatus(lines, index, isMarked);
  return isMarked && line.text.startsWith("- ") ? { source: "checklist", state: "complete" } : undefined;
}

function tellsOfCompletion(line: Line, isMarked: boolean): boolean {
  if (line.is === "task") return line.ticked;
  if (line.is === "row") return line.cells.some((cell) => stateIn(cell) === "complete");
  return (isMarked || TELLS_OF_COMPLETION.test(line.text)) && !/^\W*(legend|key)\b/i.test(line.text);
}

/** A claim for each phase that the title begins with. */
export function claimPerPhase(claim: Omit<RoadmapClaim, "phase" | "isRange">): RoadmapClaim[] {
  const phases = leadingPhases(claim.title);
  const isRange = phases.length > 1;
  // "1–9, in progress" says nothing of any one of them.
  const source = isRange && claim.state !== "complete" ? "mention" : claim.source;
  return (phases.length > 0 ? phases : [undefined]).map((phase) => ({ ...claim, phase, source, isRange }));
}

function headingStatus(lines: readonly Line[], index: number, isMarked: boolean): Status {
  let wrapped: PhaseState | undefined;
  for (let next = index + 1; next < lines.length; next += 1) {
    // A status line with a rule right below it reads as a heading, so it is looked for first.
    const status = /^(?:- )?status\s*:(.*)/i.exec(lines[next]?.text ?? "")?.[1];
    if (status) return { source: "heading", state: stateIn(status) ?? "other" };
    if (lines[next]?.is === "heading") break;
    wrapped ??= wrappedState(lines[next], lines[next + 1]);
  }
  const state = wrapped ?? (isMarked ? "complete" : undefined);
  return state ? { source: "heading", state } : { source: "mention", state: "other" };
}

/**
 * A formatter that wraps prose joins the labelled lines below a heading, and may part a label from its value.
 * Within a line, only its bold type tells the label from a sentence about some other status.
 */
function wrappedState(line: Line | undefined, below: Line | undefined): PhaseState | undefined {
  const rest =
    line?.is === "text" ? /(?<!`)\*\*Status(?::\*\*|\*\*:)(.*)/.exec(line.written)?.[1] : undefined;
  return rest === undefined ? undefined : stateIn(plain(rest) || (below?.text ?? ""));
}

/** Undefined for a row of some other kind of table. */
function rowClaims(
  { header, cells, number }: Extract<Line, { is: "row" }>,
  around: string | undefined,
): RoadmapClaim[] | undefined {
  const column = (name: RegExp) => header.findIndex((cell) => name.test(cell));
  const phaseAt = column(/^(phases?|фаз[аы])( ?#| name)?$/i);
  const statusAt = column(/^(status|state|статус)$/i);
  // A table of requirements also has Phase and Status, but its rows are not phases.
  const isOfPhases = header
    .slice(0, phaseAt)
    .every((cell) => /^(#|no\.?|name|title|milestone|веха|)$/i.test(cell));
  if (phaseAt < 0 || statusAt < 0 || !isOfPhases) return undefined;

  const [name = "", status = "", left = ""] = [cells[phaseAt], cells[statusAt], cells[statusAt - 1]];
  const isNumberedApart = leadingPhases(name).length === 0 && /^(#|no\.?)$/i.test(header[0] ?? "");
  const title = isNumberedApart ? `${cells[0]}. ${name}` : name;
  if (/^(totals?|итого|)$/i.test(title)) return [];

  // GSD's own tool shifts a five-column row, leaving a date under Status.
  const state =
    stateIn(status) ??
    (/^(complete|in.progress)/i.test(left) && statusAt - 1 !== phaseAt ? stateIn(left) : undefined);
  const table = column(/^(plans complete|completed)/i) < 0 ? "table" : "progress table";
  return claimPerPhase({
    title,
    line: number,
    state: state ?? "other",
    milestone: milestoneNamed(cells[column(/^(milestone|веха)$/i)] ?? "") ?? around,
    source: state || status ? table : "mention",
  });
}

/** Undefined for what is no status at all, such as a date. */
function stateIn(status: string): PhaseState | undefined {
  const words = undecorated(status.replace(TICK, ""));
  if (UNDER_WAY.test(words) || UNDER_WAY.test(status)) return "under way";
  if (NOT_COMPLETE.test(words)) return "other";
  return COMPLETE.test(words) || TICK.test(status) ? "complete" : undefined;
}
