import { type CheckedApproval, judgeApproval, type Question } from "../core/approval.ts";
import { type Fact, known } from "../core/fact.ts";
import { listed } from "../core/render.ts";
import { blocks, type Finding, findingsOf, headlineOf } from "../core/verdict.ts";
import { digestOf } from "../markdown/digest.ts";
import { shellWord } from "../shell/quote.ts";
import { type Layout, pathOf } from "./layout.ts";

export const CHANGE_STAGES = ["design", "plan"] as const;
export type ChangeStage = (typeof CHANGE_STAGES)[number];

export const MAKE_READABLE = "Save it as UTF-8 text within the size limit.";

interface DesignFile {
  /** Its name within the change, which the digest covers, so that archiving does not alter it. */
  readonly name: string;
  readonly path: string;
  readonly text: Fact<string>;
}

export interface Change {
  readonly id: string;
  readonly design: readonly DesignFile[];
  readonly approvals: Readonly<Record<ChangeStage, Fact<CheckedApproval>>>;
}

export interface Plan {
  readonly path: string;
  readonly text: string;
  /** Why it cannot be read. Its text is then empty. */
  readonly fault?: string | undefined;
}

export function designDocuments({ design }: Change): Map<string, string> {
  return new Map(design.map(({ name, text }) => [name, known(text) ?? ""]));
}

/** Under a fixed name, so that renaming a plan is no change. */
export function planDocuments(text: string): Map<string, string> {
  return new Map([["plan.md", text]]);
}

export function planDigest(text: string): string {
  return digestOf(planDocuments(text));
}

export function designQuestion(change: Change): Question {
  return { id: change.id, stage: "design", sha256: digestOf(designDocuments(change)) };
}

export function planQuestion(change: Change, { text }: Plan): Question {
  return { id: change.id, stage: "plan", sha256: planDigest(text), design: designQuestion(change).sha256 };
}

/** What keeps the design from being put to the owner. */
export function designFaults({ design }: Change): Finding[] {
  return design.flatMap(({ path, text }) => {
    const { block, unknown } = findingsOf("design-files", path);
    if (text.is === "unreadable") return unknown(`Cannot read it: ${text.why}.`, MAKE_READABLE);
    if (known(text)?.trim()) return [];
    return block(text.is === "absent" ? "It is missing." : "It is empty.", `Write ${toWrite([path])}.`);
  });
}

/** The design files that are missing or empty, as the object of "Write". Empty when there are none. */
export function unwrittenDesign({ design }: Change): string {
  const unwritten = design.filter(({ text }) => text.is !== "unreadable" && !known(text)?.trim());
  return toWrite(unwritten.map(({ path }) => path));
}

// No workflow's own tools know the builder check, so a newcomer has never heard of it.
function toWrite(paths: readonly string[]): string {
  const isBuilderCheck = paths.some((path) => path.endsWith("/builder-check.md"));
  const gloss =
    " (a builder check is the agent's test of the design against the code: see its routelock skill)";
  return listed(paths) + (isBuilderCheck ? gloss : "");
}

export function checkDesign(change: Change): Finding {
  const finding = judgeApproval(designQuestion(change), change.approvals.design, askFor(change.id, "design"));
  if (!("fix" in finding)) return finding;
  const unwritten = unwrittenDesign(change);
  const first = [
    ...designFaults(change)
      .filter(({ status }) => status === "unknown")
      .map(headlineOf),
    ...(unwritten ? [`First write ${unwritten}.`] : []),
  ];
  return { ...finding, fix: [...first, finding.fix].join(" ") };
}

/** A plan's approval stands on the design's, so both are listed when both are wanting. */
export function checkPlan(change: Change, plan: Plan): Finding[] {
  const design = checkDesign(change);
  const approved = judgeApproval(
    planQuestion(change, plan),
    change.approvals.plan,
    askFor(change.id, "plan"),
  );
  return [...(blocks(design) ? [design] : []), { ...approved, subject: plan.path }];
}

/** Of a change's plans, the one that its approval is for. */
export function approvedPlan({ approvals }: Change, plans: readonly Plan[]): Plan | undefined {
  const approved = known(approvals.plan)?.sha256;
  return approved === undefined ? undefined : plans.find(({ text }) => planDigest(text) === approved);
}

/** What keeps a plan from being put to the owner. `strays` are the unreadable plans, of which any may be this change's. */
export function planFault(
  id: string,
  layout: Layout,
  plans: readonly Plan[],
  strays: readonly Plan[],
): Finding | undefined {
  const { block } = findingsOf("one-plan");
  if (plans.length > 1)
    return block(
      `${id} has ${plans.length} plans: ${listed(plans.map(({ path }) => path))}.`,
      "Keep exactly one.",
    );
  const [plan] = [...plans, ...strays];
  if (!plan) return block(`${id} has no plan.`, whereToPlan(layout, id));
  const about = findingsOf("plan", plan.path);
  if (plan.fault) return about.unknown(`Cannot read it: ${plan.fault}.`, MAKE_READABLE);
  return plan.text.trim() === "" ? about.block("It is empty.", "Write the plan.") : undefined;
}

function whereToPlan(layout: Layout, id: string): string {
  const places = [
    layout.ownPlan && `as ${pathOf(layout.ownPlan, id)}`,
    layout.plans && `in ${layout.plans}/ with the line: ${specLine(layout, id)}`,
  ];
  return `Write a plan ${places.filter(Boolean).join(", or ")}`;
}

export function specLine(layout: Layout, id: string): string {
  return `**Spec:** \`${pathOf(layout.change, id)}\``;
}

export function approveCommand(id: string, stage: ChangeStage): string {
  return `routelock approve ${shellWord(id)} ${stage}`;
}

function askFor(id: string, stage: ChangeStage): string {
  return `Ask the owner to type /approve ${id} ${stage}, or to run: ${approveCommand(id, stage)}`;
}
