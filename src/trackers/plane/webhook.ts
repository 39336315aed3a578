import * as z from "zod";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { WebhookFormat } from "../../core/webhook.ts";

const lenient = <T>(shape: z.ZodType<T>) => shape.optional().catch(undefined);

// Anything else, such as the "None" that stands for null in Plane's examples, is no id.
const id = lenient(z.guid());

const envelope = z.object({
  event: z.string(),
  event_id: id,
  entity_id: id,
  data: lenient(
    z.object({
      id,
      issue: id,
      issue_id: id,
      project: id,
      project_id: id,
      comment: lenient(z.object({ issue_id: id })),
    }),
  ),
});

// `issue` and `issue_comment` in the first format; `workitem.updated` or `….WORK_ITEM_UPDATED` in the second.
const ABOUT_ITEM = /^issue(_comment)?$|(^|\.)work_?item[._]/i;

/**
 * A webhook covers a whole workspace and names projects by an id that the settings lack. So a reference is
 * `item` or `item@project`, and the tracker tells whether that is ours.
 */
export const planeWebhook: WebhookFormat = {
  signature: (header) => header("x-plane-signature"),
  read(body) {
    const { data: sent } = envelope.safeParse(jsonIn(body));
    if (!sent) return undefined;
    const { event, event_id, entity_id, data } = sent;
    // The delivery's id is new on each retry, and the first format has no other.
    const key = event_id ?? sha256(body);
    const item = data?.comment?.issue_id ?? data?.issue ?? data?.issue_id ?? entity_id ?? data?.id;
    if (!item || !ABOUT_ITEM.test(event)) return { key, subjects: [] };
    const project = data?.project ?? data?.project_id;
    return { key, subjects: [{ is: "ticket", reference: project ? `${item}@${project}` : item }] };
  },
};
