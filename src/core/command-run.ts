/** One of the project's own command lines, as it ran. */
export interface CommandRun {
  /** The config key that the command comes from. */
  readonly key: "setup" | "checks" | "deploy";
  readonly line: string;
  /** Undefined when it succeeded; otherwise the end of a sentence, such as "exited 1". */
  readonly failure: string | undefined;
  /** It exited 1, as a scanner does that finds something. That is no failure, since its report is what is judged. */
  readonly isExcused?: true;
  /** Another command of an excused line, whose own result that exit code does not show. */
  readonly mayHide?: string;
  /** It may have read the history, so its result holds for this commit and not for every one with these files. */
  readonly readsHistory?: true;
  readonly output: string;
  /** What it may have lacked in the sandbox, and the line that allows it. */
  readonly hint?: string;
}
