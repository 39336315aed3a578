import { posix } from "node:path";
import { folderOf } from "../../artifacts/files.ts";
import { titleOf } from "../../artifacts/request.ts";
import type { Ticket, Tracker } from "../../core/tracker.ts";
import type { Answers, Asking } from "../../pipeline/answers.ts";
import type { Item } from "../../pipeline/item.ts";
import { isWorkStage, STAGES } from "../../pipeline/stages/stages.ts";
import { isOurLabel, labelsOf, needsPerson, stagesOf } from "../../pipeline/views/display.ts";
import { questionText, quoted, statusText, type TicketLinks } from "../../pipeline/views/messages.ts";
import { hasCommits } from "../../system/clone/clone.ts";
import { listEntries } from "../../system/clone/read.ts";
import { viewItemApproval } from "../pipeline/approval-view.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { hostedForgeOf } from "../pipeline/services.ts";
import type { SyncContext } from "./sync-context.ts";

/** The question is posted and recorded before the label that says so. */
export async function showOnTracker(
  context: SyncContext,
  tracker: Tracker,
  item: Item,
  { labels }: Ticket,
  asking: Asking | undefined,
  { ignored }: Answers,
): Promise<void> {
  const { store, config, log } = context;
  const { id, state } = item;
  // Read anew, since the pull request may have been opened within this sync job.
  const marks = await store.marks(id);
  const links = await linksOf(context, item, marks);
  await fileBugs(context, tracker, item, marks);
  if (needsPerson(item) && asking && !asking.id) {
    const key = `${asking.mark}-${Date.parse(item.createdAt)}`;
    const view = await viewItemApproval(context, item);
    const exhibits = view && !isWorkStage(view.question.stage) ? view.exhibits : [];
    const question = questionText(item, links, config.owners, exhibits);
    await store.mark(id, asking.mark, await tracker.say(id, key, question));
    log.info({ item: id, says: `An owner is asked: ${tracker.link(id)}` }, "asked");
    // An earlier try may have posted it, and an answer that came since then has not been read.
    await store.requestSync([{ is: "item", id }]);
  }

  const status = statusText(item, links, ignored, labels);
  await tracker.show(id, { status, stages: stagesOf(item), labels: labelsOf(item), isOurs: isOurLabel });
  if (state.is === "closed") await tracker.close(id, state.outcome === "cancelled" ? "cancelled" : "done");
}

async function linksOf(
  pipeline: Pipeline,
  { id, head, merged }: Item,
  marks: Record<string, string>,
): Promise<TicketLinks> {
  const pulls = hostedForgeOf(pipeline)?.pulls;
  if (!pulls || !head) return { pull: undefined, documents: new Map() };
  const folder = folderOf(id);
  const commit = merged ?? head;
  const { clone } = pipeline;
  const files = (await hasCommits(clone, id, [commit])) ? await listEntries(clone, commit, `${folder}/`) : [];
  return {
    pull: marks["pull-link"],
    documents: new Map(files.map(({ name }) => [posix.relative(folder, name), pulls.fileLink(commit, name)])),
  };
}

/** One for each time that a stage which reports bugs sent the work back. */
async function fileBugs(
  { store }: Pipeline,
  tracker: Tracker,
  item: Item,
  marks: Record<string, string>,
): Promise<void> {
  const { id, text, priority, createdAt } = item;
  for (const { event } of await store.history(id)) {
    if (
      event.type !== "gate.judged" ||
      event.ruling.is !== "returned" ||
      STAGES[event.stage].reports !== "tracker-bug"
    )
      continue;
    const mark = `bug-${event.serial}`;
    if (marks[mark]) continue;
    const bug = await tracker.file({
      key: `${id}-${mark}-${Date.parse(createdAt)}`,
      kind: "bug",
      title: `Tests fail: ${titleOf(text).slice(0, 200)}`,
      text: `The ${STAGES[event.stage].role} sent ${id} back to the ${STAGES[event.ruling.to].role} with this report:\n\n${quoted(event.ruling.feedback.text)}`,
      priority,
      about: id,
    });
    await store.mark(id, mark, bug);
  }
}
