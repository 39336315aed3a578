/** Work is counted and never timed, so that a command gets the same answer on any machine. */
export interface Budget {
  spent: number;
}

export const LIMITS = {
  /** A step is about the work of expanding one word. */
  steps: 100_000,
  /** Functions, scripts and wrappers inside one another. */
  depth: 32,
  /** Words from one brace expansion or glob. */
  words: 2_000,
  /** Rounds of one loop that are followed one by one. */
  rounds: 1_000,
  /** Entries below one folder. */
  entries: 5_000,
  /** Paths that a command treats alike, after which only the protected ones and one of each kind are followed. */
  alike: 500,
  /** Entries that are searched for protected files, in all. A folder counts for ten. */
  searched: 200_000,
  /** Steps that long scripts on disk get on top, in all. */
  spare: 100_000,
  /** Outcomes of earlier conditions that are kept apart. */
  outcomes: 8,
  /** Characters from which a script on disk counts as long. */
  script: 32_768,
  /** Characters of a command that is parsed however deep it nests. */
  nested: 32_768,
  /** Writes that get their content. Each copied file has to be read for it, and a folder may hold thousands. */
  contents: 500,
} as const;

export class OutOfSteps extends Error {}

export function spend(budget: Budget, steps: number): void {
  budget.spent += steps;
  if (budget.spent > LIMITS.steps) throw new OutOfSteps();
}

export const spendOnText = (budget: Budget, text: string): void => spend(budget, text.length / 256);

/** Loops and walks give up here, which leaves steps for the commands that follow them. */
export const isRunningLow = (budget: Budget): boolean => budget.spent > LIMITS.steps / 2;
