/** A file of instructions: a directive with steps and switches, or a plain SKILL.md or CLAUDE.md. */
export interface Directive {
  /** In the fixture. */
  readonly path: string;
  readonly text: string;
  readonly steps: readonly StepOrHalt[];
  readonly halts: readonly StepOrHalt[];
  readonly branches: readonly Branch[];
}

export interface StepOrHalt {
  readonly id: string;
  readonly line: number;
}

/** One case of a switch. */
export interface Branch {
  /** On one line: `WHEN …` up to its arrow, or `DEFAULT`. */
  readonly condition: string;
  /** On one line: all that follows the arrow. */
  readonly action: string;
  /** The step whose switch it is in, if any. */
  readonly step: string | undefined;
  readonly line: number;
  readonly lastLine: number;
}
