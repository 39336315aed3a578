import type { Subject } from "../../core/webhook.ts";
import { askingOf, readAnswers } from "../../pipeline/answers.ts";
import type { Item } from "../../pipeline/item.ts";
import { canJoin } from "../../pipeline/machine/owner.ts";
import { unjoinedTip } from "../pipeline/edits.ts";
import { publish } from "../pipeline/publish.ts";
import { trackerOf } from "../pipeline/services.ts";
import { notify } from "./notify.ts";
import { itemOfPull, syncPull } from "./pull.ts";
import { showOnTracker } from "./show.ts";
import { type SyncContext, tell } from "./sync-context.ts";
import { applyTicket, openFromTicket } from "./ticket.ts";

/** A ticket or a pull request only leads to its item's sync job, so that two sync jobs never work on one item. */
export async function sync(context: SyncContext, subject: Subject): Promise<void> {
  if (subject.is === "item") return syncItem(context, subject.id);
  const id =
    subject.is === "ticket"
      ? await context.tracker?.resolve(subject.reference)
      : await itemOfPull(context, subject.number);
  if (id) await context.store.requestSync([{ is: "item", id }]);
}

/**
 * Reads the ticket and the pull request, tells the store what people did, and shows them where the item stands.
 * It ends at the first change to the item, since that makes another sync job, which starts from the item as it is then.
 */
async function syncItem(context: SyncContext, id: string): Promise<void> {
  const { store, config } = context;
  const item = await store.find(id);
  const marks = item ? await store.marks(item.id) : {};
  if (marks.finished) return;
  const tracker = trackerOf(context, id);
  const ticket = await tracker?.read(id);
  if (!item) return ticket && openFromTicket(context, ticket);

  const comments = ticket?.comments ?? [];
  const asking = askingOf(item, marks, comments);
  const answers = readAnswers(item, comments, asking?.id, config.owners);
  if (tracker && (await applyTicket(context, item, ticket, answers))) return;
  if (canJoin(item) && (await unjoinedTip(context, item)))
    return void (await tell(context, item, { type: "owner.committed", serial: item.serial }));
  await updateAll(context, item, () =>
    tracker && ticket
      ? showOnTracker(context, tracker, item, ticket, asking, answers)
      : publish(context, item),
  );
}

/** Whatever is wrong with the forge, the tracker is still updated; and the notifier is told in any case. */
async function updateAll(
  context: SyncContext,
  item: Item,
  updateTracker: () => Promise<void>,
): Promise<void> {
  const [synced] = await Promise.allSettled([syncPull(context, item)]);
  if (synced.status === "fulfilled" && synced.value) return;
  const [shown] = await Promise.allSettled([updateTracker()]);
  await notify(context, item);
  for (const each of [synced, shown]) if (each.status === "rejected") throw each.reason;

  if (item.state.is === "closed") await context.store.mark(item.id, "finished", "yes");
}
