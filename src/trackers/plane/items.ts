import * as z from "zod";
import { PAGE_SIZE, type RowPage } from "./api.ts";
import type { PlaneProject } from "./project.ts";

export const workItem = z.object({
  id: z.string(),
  sequence_id: z.int(),
  name: z.string(),
  description_html: z.string().nullable(),
  priority: z.string().nullable(),
  state: z.string().nullable(),
  labels: z.array(z.string()),
  type_id: z.string().nullish(),
  parent: z.string().nullable(),
  created_by: z.string().nullable(),
  updated_at: z.string(),
  external_source: z.string().nullable(),
  external_id: z.string().nullable(),
});

export type WorkItem = z.infer<typeof workItem>;

/** Plane's API shows no item that is a draft, in intake, archived or deleted. */
interface Mirror {
  /** By id, with no request. */
  known(): ReadonlyMap<string, WorkItem>;
  /** By id, as they are now. That takes one request while little changes. */
  current(): Promise<ReadonlyMap<string, WorkItem>>;
}

const GLANCE = 10;
const LATEST_FIRST = `work-items/?order_by=-updated_at&fields=${Object.keys(workItem.shape)}`;

/**
 * Plane lists items neither by parent, nor by label, nor since a time. So we keep a copy of the list, and read
 * from its latest change back to one that we know.
 */
export function mirrorOf({ api, path }: PlaneProject): Mirror {
  let items: ReadonlyMap<string, WorkItem> = new Map();
  let uncounted = 0;
  let running: Promise<unknown> = Promise.resolve();
  let queued: ReturnType<Mirror["current"]> | undefined;

  async function readOver(base: typeof items, size: number) {
    const read = new Map(base);
    let page: RowPage<WorkItem> | undefined;
    let isCaughtUp: boolean;
    do {
      page = await api.page(await path(LATEST_FIRST), workItem, size, page?.next);
      for (const item of page.rows) read.set(item.id, item);
      const oldest = page.rows.at(-1);
      isCaughtUp = !oldest || !page.next || base.get(oldest.id)?.updated_at === oldest.updated_at;
    } while (!isCaughtUp && size === PAGE_SIZE);
    // A first page that is also the last is the whole list.
    const whole = page.rows.length === page.total ? new Map(page.rows.map((row) => [row.id, row])) : read;
    return { items: whole, isCaughtUp, uncounted: page.total - whole.size };
  }

  async function refresh(): Promise<typeof items> {
    let read = items.size > 0 ? await readOver(items, GLANCE) : undefined;
    if (read && !read.isCaughtUp) read = await readOver(items, PAGE_SIZE);
    // An item that was deleted or archived leaves no trace but in the count.
    if (read?.uncounted !== uncounted) read = await readOver(new Map(), PAGE_SIZE);
    ({ items, uncounted } = read);
    return items;
  }

  return {
    known: () => items,
    current() {
      // A refresh that has begun may have missed what the caller was told of. Callers share the next one.
      queued ??= running.then(() => {
        queued = undefined;
        return refresh();
      });
      running = queued.catch(() => {});
      return queued;
    },
  };
}

export async function groupOf({ states }: PlaneProject, { state }: WorkItem): Promise<string | undefined> {
  return (await states.get(state))?.group;
}

export async function isOpen(project: PlaneProject, item: WorkItem): Promise<boolean> {
  const group = await groupOf(project, item);
  return group !== "completed" && group !== "cancelled";
}
