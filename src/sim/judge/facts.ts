import type { Card } from "../card/card.ts";
import type { Directive } from "../directive/directive.ts";
import type { FinalFiles } from "../rules/files.ts";
import type { Trace } from "../trace.ts";

/** All that is known of one run. */
export interface CardRunFacts {
  readonly card: Card;
  readonly directives: readonly Directive[];
  readonly trace: Trace;
  /** The absolute path of the fixture during the run. */
  readonly fixtureRoot?: string | undefined;
  readonly files?: FinalFiles | undefined;
  /** The paths in the run's diff, for a trace whose `write:` lines are only the agent's word. */
  readonly changed?: readonly string[] | undefined;
  /** Why the run was cut short, if it was. */
  readonly fault?: string | undefined;
}
