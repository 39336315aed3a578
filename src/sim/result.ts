export const RESULTS = ["PASS", "PASS_WITH_FINDINGS", "FAIL", "INCONCLUSIVE"] as const;
export type Result = (typeof RESULTS)[number];

/** Where a checkpoint's quote stands in a directive. */
export interface Citation {
  /** The directive's path in the fixture. */
  readonly path: string;
  /** Where its author keeps it. Absent for a file that the card itself declares. */
  readonly file?: string;
  readonly line: number;
  /** The directive's own words. */
  readonly text: string;
}

/** What one rule, or the Verifier, saw. Numbers are lines of TRACE.md. */
export interface Evidence {
  /** As written in the card. Absent for the Verifier. */
  readonly rule?: string;
  readonly holds: boolean;
  readonly says: string;
  readonly lines: readonly number[];
  /** For an absence: the first and the last line of each stretch that was searched. */
  readonly searched?: readonly (readonly [number, number])[];
}

export type Judgement = {
  readonly id: string;
  readonly text: string;
  readonly evidence: readonly Evidence[];
} & (
  | {
      readonly verdict: "CONFIRMED" | "VIOLATED";
      readonly by: "rules" | "verifier";
      readonly citation: Citation;
    }
  | { readonly verdict: "UNJUDGED"; readonly why: string; readonly fix: string }
);

/** What the agent did beyond the card and its directives, or left out. */
export interface Improvisation {
  readonly says: string;
  readonly line?: number;
}

export interface Assessment {
  readonly result: Result;
  /** Why the run proves nothing: an empty trace, a spent budget, a fault of the harness. */
  readonly fault?: string;
  readonly checkpoints: readonly Judgement[];
  readonly improvisations: readonly Improvisation[];
}

/** A line of TRACE.md, and who vouches for it. */
export interface RecordedLine {
  readonly number: number;
  readonly text: string;
  /** `declared` is the agent's own word. In a trace written by hand, every line is. */
  readonly source: "observed" | "declared";
}

export const CAUSES = ["directive defect", "executor weakness"] as const;

/** A person's decision on a violated checkpoint. */
export interface Ruling {
  readonly checkpoint: string;
  readonly cause: (typeof CAUSES)[number];
  readonly note: string;
  readonly at: string;
}

/** One run of one card: the content of its result.json. */
export interface RunRecord extends Assessment {
  readonly card: { readonly path: string; readonly title: string; readonly sha256: string };
  /** Counts from 1 under `--repeat`. */
  readonly repeat: number;
  /** The SHA-256 of each directive that the run used, by its path in the fixture. */
  readonly directives: Readonly<Record<string, string>>;
  readonly model: string | undefined;
  readonly costUsd: number;
  /** Those for which no cost was reported. */
  readonly tokens: number;
  readonly seconds: number;
  /** Absolute. It holds result.json, TRACE.md and, after a real run, DIFF.txt and stream.jsonl. */
  readonly folder: string;
  readonly trace: readonly RecordedLine[];
  readonly rulings: readonly Ruling[];
}

export function passes(result: Result): boolean {
  return result === "PASS" || result === "PASS_WITH_FINDINGS";
}

export function rulingOn(checkpoint: string, { rulings }: RunRecord): Ruling | undefined {
  return rulings.find((ruling) => ruling.checkpoint === checkpoint);
}
