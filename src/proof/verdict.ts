import type { Evidence } from "../core/evidence.ts";
import type { Verdict } from "../core/verdict.ts";

export interface ProofVerdict extends Verdict {
  /** `refused` is for the author to mend, and `undecided` for the owner. */
  readonly result: "proved" | "refused" | "undecided";
  /** The commit that the checkout was compared with. */
  readonly base: string;
  readonly checks: readonly string[];
  readonly evidence: Evidence;
  /** The folder that holds each picture of `evidence` for a week, as `<sha256>.png`. */
  readonly pictures: string;
}
