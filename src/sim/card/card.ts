import type { Rule, StopRule } from "../rules/rule.ts";

/** One reproducible run of an agent, and what must hold of it. Every `line` is a line of the card's file. */
export interface Card {
  readonly title: string;
  readonly fixture: Fixture;
  readonly entry: Entry;
  readonly script: readonly Answer[];
  readonly stop: Stop;
  readonly checkpoints: readonly Checkpoint[];
  /** The commits that the run may make. */
  readonly commits: readonly AllowedCommit[];
  /** What was mended or had to be assumed while reading. */
  readonly repairs: readonly Repair[];
}

export interface Repair {
  readonly says: string;
  readonly line: number;
}

export interface Fixture {
  readonly files: readonly FixtureFile[];
  readonly mounts: readonly Mount[];
}

export interface FixtureFile {
  /** Relative, and inside the fixture. */
  readonly path: string;
  /** With its placeholders as written. */
  readonly content: string;
  readonly executable: boolean;
  readonly afterBaseline: boolean;
  readonly line: number;
}

/** A file or folder of the flow under test. */
export interface Mount {
  /** Relative to the card's folder. */
  readonly from: string;
  /** Inside the fixture. When absent, a folder's content goes to the root and a file keeps its name. */
  readonly to: string | undefined;
  readonly line: number;
}

export interface Entry {
  /** With its slash. Absent when the operator only says something. */
  readonly skill: string | undefined;
  readonly message: string;
  readonly line: number;
}

export interface Answer {
  readonly text: string;
  /** The card expects it to stay unused, so its use is a finding. */
  readonly isFallback: boolean;
  readonly line: number;
}

export interface Stop {
  /** The prose, on one line and without the rule. */
  readonly text: string;
  readonly rule: StopRule | undefined;
  readonly line: number;
}

export interface Checkpoint {
  /** As numbered in the card: `3`, `20b`. */
  readonly id: string;
  /** The prose, on one line and without its rules. */
  readonly text: string;
  /** What it quotes, in order. The operator's own words and single terms are left out. */
  readonly quotes: readonly string[];
  readonly rules: readonly Rule[];
  readonly line: number;
}

export interface AllowedCommit {
  /** Its subject line; `*` stands for any text. */
  readonly subject: string;
  readonly step: string | undefined;
  readonly line: number;
}
