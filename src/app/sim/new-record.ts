import { sha256 } from "../../core/sha256.ts";
import type { Directive } from "../../sim/directive/directive.ts";
import { givenDirectives } from "../../sim/directive/given.ts";
import type { Assessment, Judgement, RunRecord } from "../../sim/result.ts";
import { type Flow, sourceOf } from "./flow.ts";
import type { FlowCard } from "./flow-cards.ts";

export interface PlannedRun extends FlowCard {
  readonly repeat: number;
  /** Where the run's files go. */
  readonly folder: string;
}

type Measured = Assessment & Pick<RunRecord, "model" | "costUsd" | "tokens" | "seconds" | "trace">;

export function recordOf({ loaded, flow, repeat, folder }: PlannedRun, measured: Measured): RunRecord {
  const { card, path } = loaded;
  const lines = new Set(measured.trace.map(({ text }) => text));
  const cited = measured.checkpoints.flatMap((each) => ("citation" in each ? each.citation.path : []));
  const used = flow.directives.filter(
    (each) => lines.has(`directive: ${each.path} loaded`) || cited.includes(each.path),
  );
  return {
    ...measured,
    checkpoints: measured.checkpoints.map((judgement) => withSource(judgement, flow)),
    card: { path, title: card.title, sha256: loaded.sha256 },
    directives: digestsOf([...givenDirectives(card.entry.skill, flow.directives), ...used]),
    repeat,
    folder,
    rulings: [],
  };
}

function withSource(judgement: Judgement, flow: Flow): Judgement {
  if (judgement.verdict === "UNJUDGED") return judgement;
  const file = sourceOf(judgement.citation.path, flow);
  return file ? { ...judgement, citation: { ...judgement.citation, file } } : judgement;
}

export function digestsOf(directives: readonly Directive[]): Record<string, string> {
  return Object.fromEntries(directives.map(({ path, text }) => [path, sha256(text)]));
}
