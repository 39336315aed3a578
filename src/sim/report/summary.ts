import { relative } from "node:path";
import type { Judgement, Result, RunRecord } from "../result.ts";
import { type Fork, forkOf } from "./routes.ts";

/** How one checkpoint fared over the repeats of its card. */
export interface Rate {
  readonly id: string;
  readonly text: string;
  readonly confirmed: number;
  readonly violated: number;
  readonly unjudged: number;
  /** Of all the card's runs, the share that confirmed it. */
  readonly rate: number;
  /** Both confirmed and violated. */
  readonly flaky: boolean;
}

interface Outcome {
  /** The worst of the runs' results. With no run at all, nothing is proved. */
  readonly result: Result;
  readonly costUsd: number;
  /** The sum over the runs, which may have overlapped. */
  readonly seconds: number;
}

export interface CardTally extends Outcome {
  readonly path: string;
  readonly title: string;
  readonly runs: readonly RunRecord[];
  readonly checkpoints: readonly Rate[];
  /** Present when the route is flaky. */
  readonly fork: Fork | undefined;
}

export interface Summary extends Outcome {
  readonly cards: readonly CardTally[];
}

export const WORST_FIRST: readonly Result[] = ["FAIL", "INCONCLUSIVE", "PASS_WITH_FINDINGS", "PASS"];

/** Cards come by path and runs by repeat, in whatever order they finished. */
export function summarise(records: readonly RunRecord[]): Summary {
  const cards = [...new Map(records.map(({ card }) => [card.path, card])).values()]
    .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }))
    .map(({ path, title }) => {
      const runs = records.filter(({ card }) => card.path === path).sort((a, b) => a.repeat - b.repeat);
      return { path, title, ...outcomeOf(runs), checkpoints: ratesOf(runs), fork: forkOf(runs), runs };
    });
  return { ...outcomeOf(records), cards };
}

/** For showing only: the record with its files' paths as the user would type them in `cwd`. */
export function seenFrom(cwd: string, record: RunRecord): RunRecord {
  const checkpoints = record.checkpoints.map((judgement) => {
    if (judgement.verdict === "UNJUDGED" || judgement.citation.file === undefined) return judgement;
    return {
      ...judgement,
      citation: { ...judgement.citation, file: relative(cwd, judgement.citation.file) },
    };
  });
  return { ...record, checkpoints, card: { ...record.card, path: relative(cwd, record.card.path) } };
}

/** Why a run proves nothing, where no checkpoint says so. No report may show such a run as passed. */
export function faultOf({ result, fault, checkpoints }: RunRecord): string | undefined {
  const isUnexplained =
    result === "INCONCLUSIVE" && !checkpoints.some(({ verdict }) => verdict === "UNJUDGED");
  return fault ?? (isUnexplained ? "The run reached no conclusion." : undefined);
}

function outcomeOf(runs: readonly RunRecord[]): Outcome {
  return {
    result: WORST_FIRST.find((result) => runs.some((run) => run.result === result)) ?? "INCONCLUSIVE",
    costUsd: runs.reduce((sum, { costUsd }) => sum + costUsd, 0),
    seconds: runs.reduce((sum, { seconds }) => sum + seconds, 0),
  };
}

function ratesOf(runs: readonly RunRecord[]): Rate[] {
  const byId = new Map<string, { text: string; verdicts: Judgement["verdict"][] }>();
  for (const { id, text, verdict } of runs.flatMap(({ checkpoints }) => checkpoints))
    byId.set(id, { text, verdicts: [...(byId.get(id)?.verdicts ?? []), verdict] });
  return [...byId].map(([id, { text, verdicts }]) => {
    const count = (wanted: Judgement["verdict"]) => verdicts.filter((verdict) => verdict === wanted).length;
    const [confirmed, violated] = [count("CONFIRMED"), count("VIOLATED")];
    return {
      id,
      text,
      confirmed,
      violated,
      unjudged: runs.length - confirmed - violated,
      rate: confirmed / runs.length,
      flaky: confirmed > 0 && violated > 0,
    };
  });
}
