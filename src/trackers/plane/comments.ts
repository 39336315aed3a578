import { randomUUID } from "node:crypto";
import * as z from "zod";
import { sha256 } from "../../core/sha256.ts";
import type { Comment } from "../../core/tracker.ts";
import { htmlOf, markdownOf } from "./html.ts";
import type { WorkItem } from "./items.ts";
import { kept, type PlaneProject, SOURCE } from "./project.ts";

const stored = z.object({
  id: z.string(),
  issue: z.string(),
  // Not `created_by`, which a caller of the API may choose, nor the display name, which anyone may take.
  actor: z.object({ id: z.string().nullish(), email: z.string().nullish() }).nullable(),
  comment_html: z.string().nullable(),
  created_at: z.string(),
  updated_at: z.string(),
  updated_by: z.string().nullish(),
  edited_at: z.string().nullish(),
  external_id: z.string().nullish(),
});

type Stored = z.infer<typeof stored>;

const ONE_SAVE_MS = 1;
const ONE_REQUEST_MS = 2000;
const THREADS_KEPT = 1000;

export function planeComments({ api, path, me }: PlaneProject) {
  const threads = new Map<string, { readonly version: string; load(): Promise<Stored[]> }>();
  const pathOf = ({ id }: WorkItem, rest = "") => path(`work-items/${id}/comments/${rest}`);
  const forget = (id: string) => void threads.delete(id);

  /** Plane touches an item a moment after any change to its comments. Until then, the last reading serves. */
  function on(item: WorkItem, how?: "afresh"): Promise<Stored[]> {
    const known = threads.get(item.id);
    if (known?.version === item.updated_at && !how) return known.load();
    const load = kept(async () => api.list(await pathOf(item, "?expand=actor"), stored));
    if (!known && threads.size >= THREADS_KEPT) threads.clear();
    threads.set(item.id, { version: item.updated_at, load });
    return load();
  }

  /** Makes our comment of this name, unless there is one that `serves`. */
  async function ensure(item: WorkItem, name: string, text: string, serves: (ours: Stored) => boolean) {
    const mark = `${item.id}/${name}`;
    const { id: bot } = await me();
    const find = async (how?: "afresh") =>
      inOrder(await on(item, how)).find(
        (each) => each.actor?.id === bot && each.external_id?.startsWith(mark) && serves(each),
      );
    const post = async (external_id: string) => {
      const body = { comment_html: htmlOf(text), external_source: SOURCE, external_id };
      return api.create(await pathOf(item), body).finally(() => forget(item.id));
    };

    const found = await find();
    if (found) return found;
    const posted = await post(mark);
    // The mark is taken: by another of our processes, by a comment that no longer serves, or by anybody at all.
    return posted.isNew ? posted : ((await find("afresh")) ?? post(`${mark}/${randomUUID()}`));
  }

  return {
    on,
    forget,
    async say(item: WorkItem, key: string, text: string): Promise<string> {
      forget(item.id);
      return (await ensure(item, sha256(key), text, (ours) => !isEdited(ours))).id;
    },
    async showStatus(item: WorkItem, text: string): Promise<void> {
      const status = await ensure(item, "status", text, () => true);
      const comment_html = htmlOf(text);
      // Plane rewrites the HTML that it is given.
      if ("isNew" in status || markdownOf(status.comment_html ?? "") === markdownOf(comment_html)) return;
      await api.patch(await pathOf(item, `${status.id}/`), { comment_html }).finally(() => forget(item.id));
    },
  };
}

export function commentOf(comment: Stored, itemLink: string): Comment {
  const { id, actor, comment_html } = comment;
  return {
    id,
    actor: [actor?.email, actor?.id].flatMap((name) => name || []),
    text: markdownOf(comment_html ?? ""),
    isEdited: isEdited(comment),
    link: `${itemLink}#comment-${id}`,
  };
}

/**
 * Through the API anyone in the project can rewrite any comment, and that sets no `edited_at`. Older versions
 * name the author as `updated_by` from the start; then only the times tell.
 */
function wasRewritten(comment: Stored): boolean {
  const { actor, edited_at, updated_by } = comment;
  if (edited_at) return true;
  return updated_by !== null && (updated_by !== actor?.id || savedAfterMs(comment) > ONE_SAVE_MS);
}

/** Times that lie apart are a change that left no other trace, or a date that the author chose. */
function isEdited(comment: Stored): boolean {
  return wasRewritten(comment) || !(Math.abs(savedAfterMs(comment)) < ONE_REQUEST_MS);
}

const savedAfterMs = ({ created_at, updated_at }: Stored) =>
  (microseconds(updated_at) - microseconds(created_at)) / 1000;

/**
 * An author can choose `created_at`, but only Plane sets `updated_at`. A comment that was rewritten answers
 * nothing, so it may keep the earlier place that it claims.
 */
export function inOrder(comments: readonly Stored[]): Stored[] {
  const takenAt = (comment: Stored) =>
    Math.min(
      microseconds(comment.updated_at),
      wasRewritten(comment) ? microseconds(comment.created_at) : Infinity,
    );
  // A comment that arrives between two pages pushes another onto both.
  const distinct = new Map(comments.map((comment) => [comment.id, comment]));
  return [...distinct.values()].sort((one, other) => takenAt(one) - takenAt(other));
}

function microseconds(time: string): number {
  return Date.parse(time) * 1000 + Number(/\.\d{3}(\d{3})/.exec(time)?.[1] ?? 0);
}
