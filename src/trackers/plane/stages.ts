import type { StageMark } from "../../core/tracker.ts";
import { isApproved, RELEASE, type Stage, WORK_STAGES } from "../../pipeline/stages/stages.ts";
import { titleOfStage } from "../../pipeline/views/display.ts";
import { groupOf, isOpen, type WorkItem } from "./items.ts";
import { type Group, type PlaneProject, SOURCE } from "./project.ts";

/** The stages at which an owner is asked, and so may answer. */
const ANSWERED = [...WORK_STAGES.filter(isApproved), RELEASE as Stage].map(titleOfStage);

const GROUPS: Record<StageMark["state"], Group[]> = {
  waiting: ["unstarted", "backlog"],
  active: ["started"],
  done: ["completed"],
};

type Items = ReadonlyMap<string, WorkItem>;

/** Which item's stage a sub-item is, however it was renamed or moved. */
export function stageOf({ external_source, external_id }: WorkItem) {
  const [, of, name] = (external_source === SOURCE && /^stage\/(.+?)\/(.+)$/.exec(external_id ?? "")) || [];
  return of && name ? { of, name } : undefined;
}

const subItemsOf = (item: WorkItem, all: Items) =>
  [...all.values()].filter((each) => stageOf(each)?.of === item.id);

/** The sub-items whose comments count as the item's. */
export function answeredStages(item: WorkItem, all: Items): WorkItem[] {
  return subItemsOf(item, all).filter(
    (each) => each.parent === item.id && ANSWERED.includes(stageOf(each)?.name ?? ""),
  );
}

export async function showStages(
  project: PlaneProject,
  item: WorkItem,
  all: Items,
  stages: readonly StageMark[],
): Promise<void> {
  const { api, path } = project;
  const subItems = subItemsOf(item, all);
  const isOver = !(await isOpen(project, item));
  for (const { name, state: progress } of stages) {
    const groups: Group[] = isOver && progress !== "done" ? ["cancelled"] : GROUPS[progress];
    const state = await project.stateIn(...groups);
    const wanted = { name, parent: item.id, state: state.id };
    const found = subItems.find((each) => stageOf(each)?.name === name);
    if (found?.name === name && found.parent === item.id && (await groupOf(project, found)) === state.group)
      continue;

    const mark = { external_source: SOURCE, external_id: `stage/${item.id}/${name}` };
    const subItem = found ?? (await api.create(await path("work-items/"), { ...wanted, ...mark }));
    // One that is there, and yet not listed, was archived.
    if (!("isNew" in subItem && subItem.isNew))
      await api.patch(await path(`work-items/${subItem.id}/`), { ...wanted, archived_at: null });
  }
}

/** Stages that will never come must not stay on people's lists. */
export async function cancelStages(project: PlaneProject, item: WorkItem, all: Items): Promise<void> {
  for (const subItem of subItemsOf(item, all)) {
    if (!(await isOpen(project, subItem))) continue;
    const { id: state } = await project.stateIn("cancelled");
    await project.api.patch(await project.path(`work-items/${subItem.id}/`), { state });
  }
}
