import * as z from "zod";
import { groupOf, type WorkItem } from "./items.ts";
import { isSame, type PlaneProject, SOURCE } from "./project.ts";

export const MEMBER_ROLE = 15;

const activity = z.object({
  field: z.string().nullable(),
  actor: z.string().nullable(),
  old_identifier: z.string().nullable(),
  new_identifier: z.string().nullable(),
});

/** Tells whether an item is marked as work for Routelock, by someone who is more than a guest. */
export function requestJudge(project: PlaneProject): (item: WorkItem) => Promise<boolean> {
  const vouched = new Map<string, string>();
  return async (item) => {
    const mark = item.parent || isOurReport(item) ? undefined : await markOn(project, item);
    if (!mark || (await groupOf(project, item)) === "triage") return false;
    if (vouched.get(item.id) === item.updated_at) return true;
    // A no is never kept: Plane writes the history a moment after the change.
    const marker = await project.members.get(await whoMarked(project, item, mark));
    if (!marker || marker.role < MEMBER_ROLE) return false;
    vouched.set(item.id, item.updated_at);
    return true;
  };
}

/** A stage or a bug. A task that we filed is for a person to mark. */
const isOurReport = ({ external_source, external_id }: WorkItem) =>
  external_source === SOURCE && !external_id?.startsWith("task/");

/** The id of the type or the label that marks the item. */
async function markOn(
  { settings, types, labels }: PlaneProject,
  item: WorkItem,
): Promise<string | undefined> {
  const [catalogue, ids] = settings.type ? [types, [item.type_id]] : [labels, item.labels];
  for (const id of ids) {
    const entry = await catalogue.get(id);
    if (entry && isSame(entry.name, settings.type ?? settings.label)) return entry.id;
  }
  return undefined;
}

async function whoMarked({ api, path }: PlaneProject, item: WorkItem, mark: string) {
  const history = await api.list(
    await path(`work-items/${item.id}/activities/?order_by=created_at`),
    activity,
  );
  const last = history.findLast((each) => each.new_identifier === mark || each.old_identifier === mark);
  if (last && last.new_identifier !== mark) return undefined;
  // What an item is made with leaves no history. Only a member can make one in another's name.
  const marker = last ? last.actor : item.external_source !== SOURCE && item.created_by;
  // The API does not give roles in the project. Its guests can change only what they sent to the intake.
  const admitters = history.filter(({ field }) => field === "intake").map(({ actor }) => actor);
  const isSender = (who: string | null) =>
    admitters.length > 0 && who === item.created_by && !admitters.includes(who);
  // Whoever marked it must have read this very text.
  const isRewritten = history
    .slice(last ? history.indexOf(last) : 0)
    .some(({ field, actor }) => (field === "name" || field === "description") && isSender(actor));
  return marker && !isSender(marker) && !isRewritten ? marker : undefined;
}
