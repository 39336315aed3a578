import { MAKE_READABLE } from "../../core/approval.ts";
import type { Fact } from "../../core/fact.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { type Change, type ChangeStage, checkDesign, checkPlan, specLine } from "../../guard/change.ts";
import { ownerOfPlan } from "../../guard/layout.ts";
import { layoutAt } from "../../guard/places.ts";
import { disk } from "../../system/file-view.ts";
import { readChange } from "./changes.ts";
import { archivesOf, isActive } from "./find.ts";
import { ownersOf } from "./plans.ts";
import type { ChangeWorkspace } from "./workspace.ts";

/** Gate A: may this plan be written, with this text? */
export function checkPlanWrite(
  workspace: ChangeWorkspace,
  path: string,
  text: Fact<string>,
): Promise<Finding[]> {
  return forItsChanges(workspace, path, text, "design", (change) => [
    { ...checkDesign(change), subject: path },
  ]);
}

/** Gate B: may work on this plan start? */
export function checkPlanApproved(
  workspace: ChangeWorkspace,
  path: string,
  text: Fact<string>,
): Promise<Finding[]> {
  // A plan in one change's folder may name another change, whose approval does not cover it.
  const isCovered = ({ plans }: Change) => plans.some((plan) => plan.path === path);
  const isShared = !ownerOfPlan(layoutAt(disk, workspace, path), path);
  return forItsChanges(workspace, path, text, "plan", (change) =>
    isShared || isCovered(change) ? checkPlan(change, path) : [{ ...checkDesign(change), subject: path }],
  );
}

async function forItsChanges(
  workspace: ChangeWorkspace,
  path: string,
  text: Fact<string>,
  stage: ChangeStage,
  check: (change: Change) => Finding[],
): Promise<Finding[]> {
  const { block, unknown, skip } = findingsOf(`${stage}-approved`, path);
  const refuse = (why: string, fix: string) => block(`${stage} not approved: ${why}.`, fix);

  if (text.is === "absent")
    return [
      refuse(
        "there is no such plan",
        "Check the path. To have the plan written, write it yourself or leave its path out of the prompt.",
      ),
    ];
  if (text.is === "unreadable")
    return [unknown(`${stage} not approved: cannot read the plan, as ${text.why}.`, MAKE_READABLE)];

  const spec = ownersOf(workspace, path, text.value);
  const nameOne = `Name its change with the line: ${specLine(layoutAt(disk, workspace, path), "<id>")}`;
  const archived = (name: string) => refuse(`its change ${name} is archived`, "New work needs a new change.");
  if (spec.is === "archived") return [archived(spec.name)];
  if (spec.is !== "changes") {
    if (!workspace.rules.requireSpec) return [skip("It names no change, which gates.requireSpec allows.")];
    const why =
      spec.is === "missing"
        ? "the plan has no **Spec:** line"
        : `its **Spec:** line names no change ("${spec.value.slice(0, 80)}")`;
    return [refuse(why, nameOne)];
  }

  const findings: Finding[] = [];
  for (const place of spec.places) {
    const { id } = place;
    if (isActive(workspace, place)) findings.push(...check(await readChange(workspace, place)));
    else if (archivesOf(workspace, place).length > 0) findings.push(archived(id));
    else
      findings.push(
        refuse(`there is no change ${id}`, `Write its design first. If that is the wrong change: ${nameOne}`),
      );
  }
  return findings;
}
