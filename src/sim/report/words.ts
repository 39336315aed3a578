// What the terminal, JUnit and the page say alike.

import { counted, dollars, duration, tokenCount } from "../../core/render.ts";
import { oneLine } from "../../core/text.ts";
import type { Citation, Evidence, Judgement, Result, Ruling, RunRecord } from "../result.ts";
import type { Fork, Way } from "./routes.ts";
import { type Rate, type Summary, WORST_FIRST } from "./summary.ts";

export type Grade = Result | Judgement["verdict"];

export const MARKS = {
  PASS: { colour: "green", mark: "✓" },
  PASS_WITH_FINDINGS: { colour: "yellow", mark: "!" },
  FAIL: { colour: "red", mark: "✗" },
  INCONCLUSIVE: { colour: "yellow", mark: "?" },
  CONFIRMED: { colour: "green", mark: "✓" },
  VIOLATED: { colour: "red", mark: "✗" },
  UNJUDGED: { colour: "yellow", mark: "?" },
} as const;

export const JUDGES = { rules: "by rules", verifier: "by the Verifier" } as const;

export const REMEDIES: Readonly<Record<Ruling["cause"], string>> = {
  "directive defect": "Mend the directive, so that an agent which follows it to the letter cannot go astray.",
  "executor weakness":
    "Simplify the directive: it is right, but too long or involved for a cheap model. Do not patch it as if it were wrong.",
};

/** On one line, of at most so many characters. */
export function clipped(text: string, most: number): string {
  const characters = [...oneLine(text)];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

export function describeRepeats(runs: readonly { readonly repeat: number }[]): string {
  return `${runs.length === 1 ? "run" : "runs"} ${runs.map(({ repeat }) => repeat).join(", ")}`;
}

export function describeRun({ checkpoints, improvisations, seconds, costUsd, tokens }: RunRecord): string {
  const confirmed = checkpoints.filter(({ verdict }) => verdict === "CONFIRMED").length;
  return [
    `${confirmed}/${checkpoints.length} confirmed`,
    ...(improvisations.length > 0 ? [counted(improvisations.length, "improvisation")] : []),
    duration(seconds),
    dollars(costUsd),
    ...(tokens > 0 ? [tokenCount(tokens)] : []),
  ].join(" · ");
}

export function describeRate({ confirmed, violated, unjudged, rate }: Rate): string {
  const apart = unjudged > 0 ? `, ${unjudged} unjudged` : "";
  // Rounded down, so that only a checkpoint which always held shows 100%.
  const percent = Math.floor(Number((100 * rate).toFixed(6)));
  return `${confirmed}/${confirmed + violated + unjudged} (${percent}%)${apart}`;
}

export function describePlace({ path, file = path, line }: Citation): string {
  return `${file}:${line}`;
}

export function describeSearch({ searched = [] }: Evidence): string | undefined {
  const spans = searched.map(([first, last]) => (first === last ? first : `${first}–${last}`));
  return spans.length === 0 ? undefined : `searched TRACE.md:${spans.join(", ")}`;
}

export function describeFork({ after }: Fork): string {
  return `The runs part ${after === undefined ? "at their first turn" : `after "${after}"`}.`;
}

export function describeTurn({ turn }: Way): string {
  return turn ?? "(no further directive, branch or halt)";
}

/** Each status that occurs, in the order given, with its count. */
function tally<S extends Grade>(order: readonly S[], statuses: readonly S[]): [S, number][] {
  return order
    .map((status): [S, number] => [status, statuses.filter((each) => each === status).length])
    .filter(([, count]) => count > 0);
}

export function talliesOf({ cards }: Summary): [name: string, counts: [Grade, number][]][] {
  const runs = cards.flatMap((card) => card.runs);
  const results = (of: readonly { result: Result }[]) =>
    tally(
      WORST_FIRST,
      of.map(({ result }) => result),
    );
  const verdicts = runs.flatMap(({ checkpoints }) => checkpoints.map(({ verdict }) => verdict));
  const tallies: [string, [Grade, number][]][] = [
    ["Cards", results(cards)],
    ["Runs", runs.length > cards.length ? results(runs) : []],
    ["Checkpoints", tally(["VIOLATED", "UNJUDGED", "CONFIRMED"], verdicts)],
  ];
  return tallies.filter(([, counts]) => counts.length > 0);
}
