interface Observation {
  readonly check: string;
  /** What the check looked at, when it looks at several things: a file, a command, an id. */
  readonly subject?: string;
  readonly says: string;
  /** Evidence too long for a sentence, such as a command's output. */
  readonly detail?: string;
}

export type Finding = Observation &
  (
    | { readonly status: "pass" | "skip" }
    | { readonly status: "warn" | "block" | "unknown"; readonly fix: string }
  );

export interface Verdict {
  readonly open: boolean;
  readonly findings: readonly Finding[];
}

export function verdictOf(findings: readonly Finding[]): Verdict {
  return { open: !findings.some(blocks), findings };
}

/** Being unable to look is not proof that all is well, so `unknown` closes a gate as `block` does. */
export function blocks({ status }: Finding): boolean {
  return status === "block" || status === "unknown";
}

/** What it says, after what it is about. */
export function headlineOf({ subject, says }: Finding): string {
  return subject ? `${subject}: ${says}` : says;
}

/** The findings of one check, so that its name and subject are written once. */
export function findingsOf(check: string, subject?: string) {
  const about = subject === undefined ? { check } : { check, subject };
  const plain =
    (status: "pass" | "skip") =>
    (says: string): Finding => ({ ...about, status, says });
  const withFix =
    (status: "warn" | "block" | "unknown") =>
    (says: string, fix: string, detail?: string): Finding => ({
      ...about,
      status,
      says,
      fix,
      ...(detail && { detail }),
    });
  return {
    pass: plain("pass"),
    skip: plain("skip"),
    warn: withFix("warn"),
    block: withFix("block"),
    unknown: withFix("unknown"),
  };
}

/** Closes a gate although nothing is wrong: it is a person's turn. */
export const waiting = findingsOf("waiting").block;
