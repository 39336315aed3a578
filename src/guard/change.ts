import { type CheckedApproval, judgeApproval, MAKE_READABLE, type Question } from "../core/approval.ts";
import { type Fact, known } from "../core/fact.ts";
import { listed } from "../core/render.ts";
import { blocks, type Finding, findingsOf, headlineOf } from "../core/verdict.ts";
import { ticksIn } from "../markdown/meaning.ts";
import { shellWord } from "../shell/quote.ts";
import { type ChangeDocument, coveredBy, digestOfAll } from "./documents.ts";
import { isPattern } from "./file-patterns.ts";
import { type ChangePlace, changePath, designPaths, type Layout, pathOf } from "./layout.ts";

export const CHANGE_STAGES = ["design", "plan"] as const;
export type ChangeStage = (typeof CHANGE_STAGES)[number];

/** What the owner signs: the two stages, and that a change is set aside. */
export type Decision = ChangeStage | "aside";

export interface Change extends ChangePlace {
  readonly design: readonly ChangeDocument[];
  readonly plans: readonly ChangeDocument[];
  /** The plans in the plans folder that cannot be read. Any of them may be this change's. */
  readonly strays: readonly ChangeDocument[];
  readonly approvals: Readonly<Record<Decision, Fact<CheckedApproval>>>;
}

export function documentsOf(change: Change, stage: ChangeStage): readonly ChangeDocument[] {
  return stage === "design" ? change.design : change.plans;
}

export function questionOf({ id, design, plans }: Change, stage: Decision): Question {
  if (stage === "design") return { id, stage, sha256: digestOfAll(design) };
  if (stage === "plan") return { id, stage, sha256: digestOfAll(plans), design: digestOfAll(design) };
  return { id, stage, sha256: digestOfAll([...design, ...plans]) };
}

/** The question, with the approval's own digests where those still stand for today's documents. */
function questionAnswered(change: Change, stage: ChangeStage): Question {
  const [asked, approval] = [questionOf(change, stage), known(change.approvals[stage])];
  if (!approval || (approval.sha256 === asked.sha256 && approval.design === asked.design)) return asked;
  return {
    ...asked,
    ...(coveredBy(approval.sha256, stage, documentsOf(change, stage)) && { sha256: approval.sha256 }),
    ...(coveredBy(approval.design, "design", change.design) && { design: approval.design }),
  };
}

/** The files that an approval which holds does not cover. Only one from release 0.1 leaves any. */
export function uncovered(change: Change, stage: ChangeStage): ChangeDocument[] {
  const [approval, documents] = [known(change.approvals[stage]), documentsOf(change, stage)];
  const covered = approval?.signed && coveredBy(approval.sha256, stage, documents);
  return covered ? documents.filter((document) => !covered.includes(document)) : [];
}

/** Editing a change takes it up again. */
export function isSetAside(change: Change): boolean {
  const approval = known(change.approvals.aside);
  return approval?.signed === true && approval.sha256 === questionOf(change, "aside").sha256;
}

export function isReady(change: Change): boolean {
  return known(change.approvals.plan)?.signed === true && !checkPlan(change).some(blocks);
}

/** Whether it has tasks and all are ticked. Where there is a tasks.md, the other plans' boxes are only checklists. */
export function isFinished({ plans }: Change): boolean {
  const tasks = plans.filter(({ name }) => name === "tasks.md");
  const ticks = (tasks.length > 0 ? tasks : plans).flatMap(({ text }) => ticksIn(known(text) ?? ""));
  return ticks.length > 0 && ticks.every(Boolean);
}

/** What keeps the design from being put to the owner. */
export function designFaults(change: Change): Finding[] {
  const { design, layout, name } = change;
  if (design.length === 0)
    return [
      findingsOf("design-files").block(
        "No file of its design exists.",
        `Write ${listed(designPaths(layout, name))}.`,
      ),
    ];
  return design.flatMap(({ path, text, needed }) => {
    const { block, unknown } = findingsOf("design-files", path);
    if (text.is === "unreadable") return unknown(`Cannot read it: ${text.why}.`, MAKE_READABLE);
    if (!needed || known(text)?.trim()) return [];
    return block(text.is === "absent" ? "It is missing." : "It is empty.", `Write ${toWrite([path])}.`);
  });
}

/** The design files that are missing or empty, as the object of "Write". Empty when there are none. */
export function unwrittenDesign({ design }: Change): string {
  const unwritten = design.filter(
    ({ text, needed }) => needed && text.is !== "unreadable" && !known(text)?.trim(),
  );
  return toWrite(unwritten.map(({ path }) => path));
}

// No workflow's own tools know the builder check, so a newcomer has never heard of it.
function toWrite(paths: readonly string[]): string {
  const isBuilderCheck = paths.some((path) => path.endsWith("/builder-check.md"));
  const gloss =
    " (a builder check is the agent's test of the design against the code: see its routelock skill)";
  return listed(paths) + (isBuilderCheck ? gloss : "");
}

/** Where the approval does not fit, a file that cannot be read is the cause to name. One that fits may leave such a file out. */
function judgeStage(change: Change, stage: ChangeStage, question: Question, fix: string): Finding {
  const approval = change.approvals[stage];
  const finding = judgeApproval(question, approval, fix);
  if (!blocks(finding)) return finding;
  const isPlanAmiss = stage === "plan" && known(approval)?.sha256 !== question.sha256;
  const named = judgeApproval(question, approval, fix, isPlanAmiss ? change.plans : change.design);
  if (!isPlanAmiss || named.status === "unknown") return named;
  const ofStray = judgeApproval(question, approval, fix, change.strays);
  return ofStray.status === "unknown"
    ? { ...ofStray, fix: `${MAKE_READABLE} If it is no plan of ${change.id}: ${fix}` }
    : named;
}

export function checkDesign(change: Change): Finding {
  const finding = judgeStage(
    change,
    "design",
    questionAnswered(change, "design"),
    askFor(change.id, "design"),
  );
  if (!("fix" in finding) || finding.fix === MAKE_READABLE) return finding;
  const unwritten = unwrittenDesign(change);
  const first = [
    ...designFaults(change)
      .filter(({ status }) => status === "unknown")
      .map(headlineOf),
    ...(unwritten ? [`First write ${unwritten}.`] : []),
  ];
  return { ...finding, fix: [...first, finding.fix].join(" ") };
}

/**
 * A plan's approval stands on the design's, so both are listed when both are wanting. With a `path`, the question is
 * whether that plan may be carried out.
 */
export function checkPlan(change: Change, path?: string): Finding[] {
  const design = checkDesign(change);
  const fault = planFault(change);
  const ask = askFor(change.id, "plan");
  const fix = fault && "fix" in fault ? `${headlineOf(fault)} ${fault.fix} Then: ${ask}` : ask;
  // An approval from release 0.1 holds for what lies in its change's folder, but for one plan at most outside it.
  const isLeftOut =
    path !== undefined &&
    (!change.plans.some((plan) => plan.path === path) ||
      uncovered(change, "plan").some((plan) => plan.path === path && plan.name === ""));
  const question = isLeftOut
    ? { ...questionOf(change, "plan"), sha256: "" }
    : questionAnswered(change, "plan");
  const subject = path ?? change.plans[0]?.path ?? changePath(change);
  return [...(blocks(design) ? [design] : []), { ...judgeStage(change, "plan", question, fix), subject }];
}

/** What keeps the plans from being put to the owner. */
export function planFault(change: Change): Finding | undefined {
  const plans = change.plans.length > 0 ? change.plans : change.strays;
  const [first] = plans;
  if (!first) return findingsOf("one-plan").block(`${change.id} has no plan.`, whereToPlan(change));
  for (const { path, text } of plans) {
    if (text.is === "unreadable")
      return findingsOf("plan", path).unknown(`Cannot read it: ${text.why}.`, MAKE_READABLE);
  }
  return plans.some(({ text }) => known(text)?.trim())
    ? undefined
    : findingsOf("plan", first.path).block("It is empty.", "Write the plan.");
}

function whereToPlan(change: Change): string {
  const { layout, name } = change;
  const file = layout.planFiles.find((each) => !isPattern(each)) ?? layout.planFiles[0];
  const places = [
    file && `as ${changePath(change)}/${file}`,
    layout.plans && `in ${layout.plans}/ with the line: ${specLine(layout, name)}`,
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
