import { type Context, Hono } from "hono";
import { inboxOf } from "../app/dashboard/inbox.ts";
import { linksOf } from "../app/dashboard/links.ts";
import * as owner from "../app/pipeline/owner.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { openRevert } from "../app/pipeline/revert.ts";
import { Problem, problem } from "../core/problem.ts";
import { type Finding, findingsOf, verdictOf } from "../core/verdict.ts";
import type { Item } from "../pipeline/item.ts";
import { canTell } from "../pipeline/machine/owner.ts";
import { queuedBehind } from "../pipeline/views/queue.ts";
import { summaryOf } from "../pipeline/views/status.ts";
import { pageIn } from "./board-query.ts";
import { boardRoutes } from "./board-routes.tsx";
import { ActivityPage, LATEST_LINES, LINES_PER_PAGE } from "./pages/activity.tsx";
import { Inbox } from "./pages/inbox.tsx";
import { ItemPage } from "./pages/item.tsx";
import { Code, Findings, itemPath } from "./parts.tsx";
import { field, type Presenter } from "./presenter.tsx";
import { markOfQuestion } from "./words.tsx";

type Verb = "retry" | "cancel" | "tell" | "revert";

async function tell(today: Pipeline, item: Item, c: Context): Promise<owner.Answered> {
  const { state } = item;
  const answers = await field(c, "answers");
  // A script names no question.
  if (
    answers &&
    canTell(item) &&
    answers !== markOfQuestion(state.is === "asking" ? state.question : undefined)
  )
    throw problem(
      "tell",
      `${item.id} has moved on since you read it, so nothing was recorded.`,
      "See where it stands, and send your words again if they still fit.",
    );
  return owner.say(today, item, await field(c, "words"));
}

/** Each answers with the item to show next. */
const ACTIONS: Record<Verb, (today: Pipeline, item: Item, c: Context) => Promise<owner.Answered>> = {
  retry: async (today, item, c) => owner.retry(today, item, (await field(c, "base")) === "may-be-red"),
  cancel: (today, item) => owner.cancel(today, item),
  tell,
  revert: async (today, item) => ({ item: await openRevert(today, item), verdict: verdictOf([]) }),
};

const ACTION = "/items/:id/:verb{(?:retry|cancel|tell|revert)}";

export function itemRoutes(presenter: Presenter): Hono {
  const { show, pipeline } = presenter;
  const { store } = pipeline;

  async function itemPage(c: Context, given: string, refused?: readonly Finding[]): Promise<Response> {
    const shown = await store.get(given);
    const { id } = shown;
    const typed = refused ? await field(c, "words") : "";
    async function live() {
      const [item, history, logs, links, tasks] = await Promise.all([
        store.get(id),
        store.history(id),
        store.logs(id, LATEST_LINES + 1),
        linksOf(pipeline, id),
        store.tasks(),
      ]);
      const behind = queuedBehind(item, tasks);
      return <ItemPage {...{ item, history, logs, links, behind, typed }} />;
    }
    const lead = typed && !canTell(shown) && (
      <Code text={typed} label="Your words, which were not recorded" />
    );
    return show(c, { title: id, heads: false, source: itemPath(id), refused, lead, live });
  }

  /** The last page, unless another is asked for: that is where a failure is. */
  async function activityPage(c: Context, given: string): Promise<Response> {
    const item = await store.get(given);
    const { total } = await store.browseLog(item.id, 0, 0);
    const pages = Math.max(Math.ceil(total / LINES_PER_PAGE), 1);
    const page = Math.min(pageIn(c) ?? pages, pages);
    const { lines } = await store.browseLog(item.id, (page - 1) * LINES_PER_PAGE, LINES_PER_PAGE);
    const body = <ActivityPage item={item} lines={lines} page={page} pages={pages} />;
    return show(c, { title: `The log of ${item.id}`, body });
  }

  /** What is refused comes back on the item's page, with what was typed. */
  async function act(
    c: Context,
    given: string,
    verb: Verb,
    confirm: (item: Item) => Response | Promise<Response>,
  ): Promise<Response> {
    const before = await store.get(given);
    const { id } = before;
    try {
      const { item, verdict } = await ACTIONS[verb](await pipeline.current(), before, c);
      return verdict.open ? confirm(item) : itemPage(c, id, verdict.findings);
    } catch (error) {
      if (error instanceof Problem) return itemPage(c, id, error.findings);
      throw error;
    }
  }

  function inboxAfterAnswer(c: Context, { id }: Item): Promise<Response> {
    const lead = (
      <div class="panel" role="status">
        <Findings findings={[findingsOf("tell").pass(`${id} has your answer, and goes on.`)]} />
      </div>
    );
    const live = async () => <Inbox {...(await inboxOf(pipeline))} />;
    return show(c, { title: "Inbox", source: "/", lead, live });
  }

  return (
    new Hono()
      .route("/", boardRoutes(presenter))
      .get("/api/items", async (c) => c.json({ items: (await store.list()).map(summaryOf) }))
      .get("/items/:id", (c) => itemPage(c, c.req.param("id")))
      .get("/items/:id/activity", (c) => activityPage(c, c.req.param("id")))
      .post(ACTION, (c) =>
        act(c, c.req.param("id"), c.req.param("verb") as Verb, ({ id }) => c.redirect(itemPath(id), 303)),
      )
      .post("/answers/:id", (c) => act(c, c.req.param("id"), "tell", (item) => inboxAfterAnswer(c, item)))
      // A browser may be left at the address of a form.
      .get(ACTION, (c) => c.redirect(itemPath(c.req.param("id"))))
      .get("/answers/:id", (c) => c.redirect("/"))
  );
}
