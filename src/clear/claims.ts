import type { Line } from "../markdown/outline.ts";
import { plain } from "../markdown/plain.ts";
import { introducedVersion, milestoneNamed, versionIn } from "./numbering.ts";
import { namesPhase, type PhaseReader } from "./phase-ids.ts";
import { type PhaseState, saysComplete, stateIn, TICK } from "./statuses.ts";

/** The surer come first. A mark is a tick in a list or a table that may be about something else. A mention says little. */
export const SOURCES = ["progress table", "table", "mark", "checklist", "heading", "mention"] as const;

/** What one line of a roadmap says of a phase. */
export interface RoadmapClaim {
  /** Undefined for a line that claims completed work and names no phase that we can read. */
  readonly phase: string | undefined;
  readonly title: string;
  readonly state: PhaseState;
  /** As it is written, where the state comes from words. */
  readonly status?: string;
  readonly milestone: string | undefined;
  readonly source: (typeof SOURCES)[number];
  readonly isRange: boolean;
  readonly line: number;
}

const MARKED_COMPLETE =
  /[([] ?(complete(?! (?!on |in |with )[a-z])|completed|shipped|done)\b|[—–-] ?(complete|completed|shipped|done)\b[^a-z]*$/i;
const TELLS_OF_COMPLETION = /\bstatus\s*:\W*(complete|done|shipped)|^(- )?completed\s*:\s*\d/i;

export function readClaims(lines: readonly Line[], phasesIn: PhaseReader): RoadmapClaim[] {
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
    return claimsOf(line, lines, index, folds.at(-1)?.milestone ?? nearestHeading(), phasesIn);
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
  phasesIn: PhaseReader,
): RoadmapClaim[] {
  const { text: title, number } = line;
  const rows = line.is === "row" ? rowClaims(line, milestone, phasesIn) : undefined;
  if (rows) return rows;

  const isMarked = TICK.test(line.text) || MARKED_COMPLETE.test(line.text);
  const status = namesPhase(line.text) ? phaseStatus(line, lines, index, isMarked) : undefined;
  if (status) return claimPerPhase({ title, milestone, line: number, ...status }, phasesIn);
  if (!tellsOfCompletion(line, isMarked)) return [];
  const about = introducedVersion(line.text) ?? milestone;
  return [
    {
      title,
      line: number,
      milestone: about,
      phase: undefined,
      state: "complete",
      source: "mention",
      isRange: false,
    },
  ];
}

type Status = Pick<RoadmapClaim, "state" | "source" | "status">;

/** For a line that begins with a phase. Undefined when it is only a sentence about it. */
function phaseStatus(
  line: Line,
  lines: readonly Line[],
  index: number,
  isMarked: boolean,
): Status | undefined {
  if (line.is === "task") return { source: "checklist", state: line.ticked ? "complete" : "other" };
  if (line.is === "heading") return headingStatus(lines, index, isMarked);
  return isMarked && line.text.startsWith("- ") ? { source: "mark", state: "complete" } : undefined;
}

function tellsOfCompletion(line: Line, isMarked: boolean): boolean {
  if (line.is === "task") return line.ticked;
  if (line.is === "row") return line.cells.some((cell) => stateIn(cell) === "complete");
  return (isMarked || TELLS_OF_COMPLETION.test(line.text)) && !/^\W*(legend|key)\b/i.test(line.text);
}

/** A claim for each phase that the title begins with. */
export function claimPerPhase(
  claim: Omit<RoadmapClaim, "phase" | "isRange">,
  phasesIn: PhaseReader,
): RoadmapClaim[] {
  const phases = phasesIn(claim.title);
  const isRange = phases.length > 1;
  // "1–9, in progress" says nothing of any one of them.
  const source =
    isRange && claim.state !== "complete" && claim.state !== "unknown" ? "mention" : claim.source;
  return (phases.length > 0 ? phases : [undefined]).map((phase) => ({ ...claim, phase, source, isRange }));
}

function headingStatus(lines: readonly Line[], index: number, isMarked: boolean): Status {
  let wrapped: string | undefined;
  for (let next = index + 1; next < lines.length; next += 1) {
    // A status line with a rule right below it reads as a heading, so it is looked for first.
    const status = /^(?:- )?status\s*:(.*)/i.exec(lines[next]?.text ?? "")?.[1];
    if (status) return { source: "heading", state: stateIn(status) ?? "other", status: status.trim() };
    if (lines[next]?.is === "heading") break;
    wrapped ??= wrappedStatus(lines[next], lines[next + 1]);
  }
  const state = stateIn(wrapped ?? "") ?? (isMarked ? "complete" : undefined);
  return state ? { source: "heading", state, status: wrapped ?? "" } : { source: "mention", state: "other" };
}

/**
 * A formatter that wraps prose joins the labelled lines below a heading, and may part a label from its value.
 * Within a line, only its bold type tells the label from a sentence about some other status.
 */
function wrappedStatus(line: Line | undefined, below: Line | undefined): string | undefined {
  const rest =
    line?.is === "text" ? /(?<!`)\*\*Status(?::\*\*|\*\*:)(.*)/.exec(line.written)?.[1] : undefined;
  return rest === undefined ? undefined : plain(rest) || below?.text;
}

interface Columns {
  readonly phaseAt: number;
  readonly statusAt: number;
  readonly milestoneAt: number;
  readonly isOfPhases: boolean;
  readonly isProgress: boolean;
}

// The rows of a table share one header, which is read once however many they are.
const columnsByHeader = new WeakMap<readonly string[], Columns>();

function columnsOf(header: readonly string[]): Columns {
  const known = columnsByHeader.get(header);
  if (known) return known;
  const column = (name: RegExp) => header.findIndex((cell) => name.test(cell));
  const phaseAt = column(/^(phases?|фаз[аы])( ?#| name)?$/i);
  const statusAt = column(/^(status|state|статус)$/i);
  // A table of requirements also has Phase and Status, but its rows are not phases.
  const leadsWithPhase = header
    .slice(0, phaseAt)
    .every((cell) => /^(#|no\.?|name|title|milestone|веха|)$/i.test(cell));
  const columns = {
    phaseAt,
    statusAt,
    milestoneAt: column(/^(milestone|веха)$/i),
    isOfPhases: phaseAt >= 0 && statusAt >= 0 && leadsWithPhase,
    isProgress: column(/^(plans complete|completed)/i) >= 0,
  };
  columnsByHeader.set(header, columns);
  return columns;
}

/** Undefined for a row of some other kind of table. */
function rowClaims(
  { header, cells, number }: Extract<Line, { is: "row" }>,
  around: string | undefined,
  phasesIn: PhaseReader,
): RoadmapClaim[] | undefined {
  const { phaseAt, statusAt, milestoneAt, isOfPhases, isProgress } = columnsOf(header);
  if (!isOfPhases) return undefined;

  const [name = "", status = "", left = ""] = [cells[phaseAt], cells[statusAt], cells[statusAt - 1]];
  const isNumberedApart = /^(#|no\.?)$/i.test(header[0] ?? "") && phasesIn(name).length === 0;
  const title = isNumberedApart ? `${cells[0]}. ${name}` : name;
  if (/^(totals?|итого|)$/i.test(title)) return [];

  const milestone = milestoneNamed(cells[milestoneAt] ?? "") ?? around;
  const found = rowStatus(status, statusAt - 1 === phaseAt ? "" : left, isProgress);
  return claimPerPhase({ title, line: number, milestone, ...found }, phasesIn);
}

/** `left` is the cell before the status. */
function rowStatus(status: string, left: string, isProgress: boolean): Status {
  // GSD's own tool shifts a five-column row, leaving a date under Status.
  const isShifted = (stateIn(status) ?? "unknown") === "unknown" && /^(complete|in.progress)/i.test(left);
  const written = isShifted ? left : status;
  const state = stateIn(written) ?? "other";
  if (!written) return { state, source: "mention" };
  const table = state === "complete" && !saysComplete(written) ? "mark" : "table";
  return { state, status: written, source: isProgress ? "progress table" : table };
}
