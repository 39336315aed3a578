import { ANALYSIS_FILES } from "../../artifacts/analysis.ts";
import { FILES } from "../../artifacts/artifact.ts";

export const GATES = {
  "QG-0": "request and base",
  "QG-1": "analysis",
  "QG-2": "architecture",
  "QG-3": "UI design",
  "QG-4": "code and checks",
  "QG-5": "review",
  "QG-6": "tests and merge",
  "QG-7": "delivery",
} as const;

export type Gate = keyof typeof GATES;

/**
 * The stages in which an agent works, in order. `writes` are globs within the item's folder; the developer,
 * who has none, writes outside it. A stage that `starts: "afresh"` has its earlier artifacts removed at the
 * start of each round, so that what an earlier round left can never count.
 */
export const WORK = {
  analysis: { role: "analyst", gate: "QG-1", writes: ANALYSIS_FILES, starts: "from-last-round" },
  architecture: { role: "architect", gate: "QG-2", writes: [`${FILES.adrs}/**`], starts: "afresh" },
  design: { role: "designer", gate: "QG-3", writes: [FILES.design, "07-ui-design/**"], starts: "afresh" },
  development: { role: "developer", gate: "QG-4", writes: [], starts: "from-last-round" },
  review: { role: "reviewer", gate: "QG-5", writes: [FILES.review], starts: "afresh" },
  testing: { role: "tester", gate: "QG-6", writes: [FILES.report], starts: "afresh" },
} as const;

export type WorkStage = keyof typeof WORK;
export type Stage = WorkStage | "release" | "done";
export type Role = (typeof WORK)[WorkStage]["role"];

export const WORK_STAGES = Object.keys(WORK) as WorkStage[];

export function isWorkStage(stage: Stage): stage is WorkStage {
  return stage in WORK;
}

/** Nothing follows testing here: only the merge leads on from it. */
export function stageAfter(
  stage: WorkStage,
  { design }: { readonly design: boolean },
): WorkStage | undefined {
  const later = WORK_STAGES.slice(WORK_STAGES.indexOf(stage) + 1);
  return later.find((next) => design || next !== "design");
}
