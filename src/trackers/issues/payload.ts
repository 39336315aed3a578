import * as z from "zod";
import type { Hosted } from "../../config/services.ts";
import { itemOfBranch } from "../../core/branches.ts";
import { jsonIn } from "../../core/json.ts";
import { sha256 } from "../../core/sha256.ts";
import type { Delivery, Subject } from "../../core/webhook.ts";
import { idOf } from "./issues.ts";

export interface Watched {
  readonly issues?: Hosted;
  readonly pulls?: Hosted;
}

// Other events use these names for other things.
const ifFitting = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const repository = ifFitting(z.object({ full_name: z.string() }));
const payloadSchema = z.object({
  repository,
  issue: ifFitting(z.object({ number: z.int().positive().lt(1e15), pull_request: z.unknown().optional() })),
  pull_request: ifFitting(z.object({ head: z.object({ ref: z.string(), repo: repository }) })),
  ref: ifFitting(z.string()),
});
type Payload = z.infer<typeof payloadSchema>;

/**
 * Gitea's payloads follow GitHub's. The body alone says what happened, since no signature covers the event's
 * name. Without an `id`, repeats are known by their body.
 */
export function readDelivery(watched: Watched, body: string, id?: string): Delivery | undefined {
  const payload = payloadSchema.safeParse(jsonIn(body)).data;
  if (!payload) return undefined;
  const subject = subjectOf(watched, payload);
  return { key: id || sha256(body), subjects: subject ? [subject] : [] };
}

function subjectOf(
  { issues, pulls }: Watched,
  { repository, issue, pull_request, ref }: Payload,
): Subject | undefined {
  if (issue && !issue.pull_request)
    return isSame(issues, repository) ? { is: "item", id: idOf(issue.number) } : undefined;
  if (!isSame(pulls, repository)) return undefined;
  if (issue) return { is: "pull", number: issue.number };
  if (!pull_request) return itemOf(ref ?? "");
  // A fork can name its branch as ours are named.
  return isSame(pulls, pull_request.head.repo) ? itemOf(`refs/heads/${pull_request.head.ref}`) : undefined;
}

function isSame(hosted: Hosted | undefined, named: Payload["repository"]): boolean {
  return !!hosted && named?.full_name.toLowerCase() === `${hosted.owner}/${hosted.repo}`.toLowerCase();
}

function itemOf(ref: string): Subject | undefined {
  const id = itemOfBranch(/^refs\/heads\/(.*)/s.exec(ref)?.[1] ?? "");
  return id && /^\w[\w-]{0,99}$/.test(id) ? { is: "item", id } : undefined;
}
