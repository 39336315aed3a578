import type { ItemFolder } from "../../artifacts/artifact.ts";
import { MESSAGES } from "../../artifacts/files.ts";
import type { Ending } from "../../core/agent.ts";
import { known } from "../../core/fact.ts";
import { abridged } from "../../core/text.ts";
import { verdictOf } from "../../core/verdict.ts";
import type { WriteScope } from "../../core/write-scope.ts";
import type { RunOutcome } from "../machine/events.ts";
import { reportsCriticalFault } from "./gates.ts";
import { checkScope } from "./scope.ts";
import { STAGES, type WorkStage } from "./stages.ts";

interface RunFacts {
  readonly stage: WorkStage;
  readonly scope: WriteScope;
  readonly ending: Ending;
  readonly denied: readonly string[];
  readonly changed: readonly string[];
  /** The item's folder as the agent left it. */
  readonly folder: ItemFolder;
  /** When to try again, should the ending be a rate limit. */
  readonly until: string;
}

type Stop = Extract<RunOutcome, { is: "asked" | "failed" | "rate-limited" }>;

/** With `keeps`, the changes within the role's scope are committed, and the outcome gets their commit. */
type Settlement =
  | { readonly keeps: true; readonly outcome: Stop | { readonly is: "finished" } }
  | { readonly keeps: false; readonly outcome: RunOutcome };

const FINISHED: Settlement = { keeps: true, outcome: { is: "finished" } };

export function settleRun({ stage, scope, ending, denied, changed, folder, until }: RunFacts): Settlement {
  // A critical finding must reach its gate, which calls the owner, whatever else went wrong in the run.
  if (reportsCriticalFault(stage, folder)) return FINISHED;

  const verdict = verdictOf([checkScope(stage, scope, changed)]);
  // Half a review must never be taken for a whole one, but half an implementation is worth going on from.
  const keeps = verdict.open && changed.length > 0 && STAGES[stage].starts === "from-last-round";
  const question = messageIn(folder, MESSAGES.question);
  if (question) return { keeps, outcome: { is: "asked", question } };
  if (ending.is === "finished") {
    if (!verdict.open) return { keeps: false, outcome: { is: "breach", verdict } };
    if (changed.length > 0 || denied.length === 0) return FINISHED;
    const why = `It was denied ${denied.join(", ")} and changed nothing. The item's log gives each reason. Check the role's write scope, the agent's own permission rules and, for Claude Code, pipeline.roles.${STAGES[stage].role}.tools.`;
    return { keeps: false, outcome: { is: "failed", why } };
  }

  const outcome: Stop = ending.is === "failed" ? ending : { is: "rate-limited", why: ending.why, until };
  return { keeps, outcome };
}

const MESSAGE_LENGTH = 10_000;

/** Undefined when the role wrote none. */
export function messageIn({ files }: ItemFolder, name: string): string | undefined {
  const [, file] = [...files].find(([written]) => written.toLowerCase() === name) ?? [];
  if (file?.is === "unreadable") return `Its ${name} cannot be read: ${file.why}.`;
  return file?.is === "present" ? abridged(file.value.trim(), MESSAGE_LENGTH) : undefined;
}

/** Whether a role that was asked to reconsider its documents did no more than raise their versions. */
export function revisesNothing(before: ItemFolder, after: ItemFolder): boolean {
  const substance = ({ files }: ItemFolder) =>
    JSON.stringify([...files].map(([name, file]) => [name, known(file)?.replace(/^version:.*/m, "")]));
  return substance(before) === substance(after);
}
