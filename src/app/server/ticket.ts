import { Problem } from "../../core/problem.ts";
import { renderFindings } from "../../core/render.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Ticket } from "../../core/tracker.ts";
import type { Answers } from "../../pipeline/answers.ts";
import { type Item, questionOf, taskOf } from "../../pipeline/item.ts";
import { type Route, routeLabelled } from "../../pipeline/routes.ts";
import { quoted } from "../../pipeline/views/messages.ts";
import { signApproval } from "../approvals/signer.ts";
import { requestOf } from "../pipeline/open-item.ts";
import { type SyncContext, tell } from "./sync-context.ts";

/** Makes a work item of a ticket that asks for one. */
export async function openFromTicket(
  context: SyncContext,
  { id, title, text, priority, labels, isOpen, isRequest }: Ticket,
): Promise<void> {
  if (!isOpen || !isRequest) return;
  const route = await routeOrComplaint(context, id, labels);
  if (!route) return;
  const asked = { text: `${title}\n\n${text}`.trim(), priority, route, allowRedBase: false };
  await context.store.create(await requestOf(context, id, asked));
  context.log.info({ item: id, says: `Taken from the tracker: ${title}` }, "opened");
}

/** A route is never guessed: a wrong one costs a whole run, or skips stages that were wanted. */
async function routeOrComplaint(
  { config, tracker }: SyncContext,
  id: string,
  labels: readonly string[],
): Promise<Route | undefined> {
  try {
    return routeLabelled(config, labels);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const text = `**Routelock:** this has not begun, and will once its route is clear.\n\n${quoted(renderFindings(error.findings))}`;
    await tracker?.say(id, `route-${sha256(text).slice(0, 12)}`, text);
    return undefined;
  }
}

/** Acts on a ticket that was closed, given another priority or answered. True when that changed the item. */
export async function applyTicket(
  context: SyncContext,
  item: Item,
  ticket: Ticket | undefined,
  { answer }: Answers,
): Promise<boolean> {
  if (item.state.is === "closed") return false;
  // An owner may answer about the delivery and close the ticket in one go.
  const isConcluding = item.merged !== null && (answer !== undefined || taskOf(item)?.kind === "accept");
  if (!ticket || !(ticket.isOpen || isConcluding)) return tell(context, item, { type: "owner.cancelled" });
  if (ticket.priority !== item.priority) await context.store.prioritise(item.id, ticket.priority);
  if (!answer) return false;

  const { word, comment, by } = answer;
  const key = `comment ${comment.id}`;
  if (word.is === "retry") return tell(context, item, { type: "owner.retried" }, key);
  if (word.is === "tell")
    return tell(context, item, { type: "owner.told", words: { id: comment.id, text: word.text } }, key);
  if (word.is === "rejected")
    return tell(context, item, { type: "owner.rejected", reason: word.reason, serial: item.serial }, key);
  const question = questionOf(item);
  if (!question) return false;
  const approval = await signApproval(context.project, question, { by, where: comment.link });
  return tell(context, item, { type: "owner.approved", stage: question.stage, approval }, key);
}
