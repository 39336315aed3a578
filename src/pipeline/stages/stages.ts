// The one table of stages and gates. All else reads it, and names none of them.
import { ANALYSIS_FILES, FILES } from "../../artifacts/files.ts";

export interface Gate {
  readonly id: string;
  readonly title: string;
}

export type BuiltInRoute = "full" | "quick" | "staged";

interface StageRecord<Name> {
  /** Who works in it. Its prompt is `assets/roles/<role>.md`. */
  readonly role: string;
  readonly gate: Gate;
  /** The built-in routes that have it. */
  readonly routes: readonly BuiltInRoute[];
  /** They have it only when this setting is on. */
  readonly setting?: "design";
  /** The stages whose work it reads, and which a route must therefore have too. */
  readonly needs: readonly Name[];
  /** Globs within the item's folder. */
  readonly documents: readonly string[];
  /** `afresh` removes its documents before each round, so that what an earlier round left can never count. */
  readonly starts: "afresh" | "from-last-round";
  /** Its role runs the project's code. For the others, which read, `setup` is not run. */
  readonly runsCode?: true;
  /** Where the work goes when this role says no. */
  readonly returnsTo?: Name;
  /** The owner approves its documents, which must be plain names. `means` is what they are told is at stake. */
  readonly approval?: { readonly means: string };
  /** On the ticket, while its role works on what came back. */
  readonly returnLabel?: string;
  /** A team sees its verdict as a review of the pull request, or each "no" as a bug in the tracker. */
  readonly reports?: "pull-review" | "tracker-bug";
}

/** In the order that every route keeps. */
const RECORDS = {
  analysis: {
    role: "analyst",
    gate: { id: "QG-1", title: "analysis" },
    routes: ["full", "staged"],
    needs: [],
    documents: ANALYSIS_FILES,
    starts: "from-last-round",
    approval: { means: "No code is written before you approve it." },
    returnLabel: "back-to:analysis",
  },
  architecture: {
    role: "architect",
    gate: { id: "QG-2", title: "architecture" },
    routes: ["full", "staged"],
    needs: ["analysis"],
    documents: [`${FILES.adrs}/**`],
    starts: "afresh",
    returnsTo: "analysis",
  },
  design: {
    role: "designer",
    gate: { id: "QG-3", title: "UI design" },
    routes: ["full", "staged"],
    setting: "design",
    needs: ["analysis"],
    documents: [FILES.design, "07-ui-design/**"],
    starts: "afresh",
  },
  development: {
    role: "developer",
    gate: { id: "QG-4", title: "code and checks" },
    routes: ["full", "quick", "staged"],
    needs: [],
    documents: [],
    starts: "from-last-round",
    runsCode: true,
    returnLabel: "back-to:dev",
  },
  review: {
    role: "reviewer",
    gate: { id: "QG-5", title: "review" },
    routes: ["full", "quick", "staged"],
    needs: ["development"],
    documents: [FILES.review],
    starts: "afresh",
    returnsTo: "development",
    reports: "pull-review",
  },
  testing: {
    role: "tester",
    gate: { id: "QG-6", title: "tests" },
    routes: ["full", "staged"],
    needs: ["analysis", "development"],
    documents: [FILES.report],
    runsCode: true,
    starts: "afresh",
    returnsTo: "development",
    reports: "tracker-bug",
  },
} as const satisfies Record<string, StageRecord<string>>;

/** A stage in which an agent works. */
export type WorkStage = keyof typeof RECORDS;
export type Role = (typeof RECORDS)[WorkStage]["role"];

export const STAGES: Readonly<Record<WorkStage, StageRecord<WorkStage> & { readonly role: Role }>> = RECORDS;
export const WORK_STAGES = Object.keys(STAGES) as WorkStage[];

/** Every route has it. Its role alone writes outside the item's folder, and the stages after it judge that patch. */
export const CODE_STAGE = "development" satisfies WorkStage;

/** An item is here once it waits for its delivery approval or has landed, whichever comes first. */
export const RELEASE = "release";
export type Stage = WorkStage | typeof RELEASE | "done";

// The gates that every route has, around those of its stages.
export const INTAKE_GATE: Gate = { id: "QG-0", title: "request and base" };
export const LANDING_GATE: Gate = { id: "Landing", title: "merge and checks" };
export const DELIVERY_GATE: Gate = { id: "QG-7", title: "delivery" };

export type ApprovalStage = WorkStage | "merge" | "delivery";
export const APPROVAL_STAGES: readonly ApprovalStage[] = [
  ...WORK_STAGES.filter(isApproved),
  "merge",
  "delivery",
];

export function isWorkStage(stage: string): stage is WorkStage {
  return Object.hasOwn(STAGES, stage);
}

/** Whether the owner approves its documents. */
export function isApproved(stage: WorkStage): boolean {
  return STAGES[stage].approval !== undefined;
}

export function isBefore(stage: WorkStage, other: WorkStage): boolean {
  return WORK_STAGES.indexOf(stage) < WORK_STAGES.indexOf(other);
}

export const nameOfGate = ({ id, title }: Gate): string => `${id} ${title}`;
