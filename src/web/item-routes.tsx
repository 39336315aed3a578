import { type Context, Hono } from "hono";
import { linksOf } from "../app/dashboard/links.ts";
import { openItem } from "../app/pipeline/open-item.ts";
import * as owner from "../app/pipeline/owner.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { hasPipeline, preflight } from "../app/pipeline/preflight.ts";
import { openRevert } from "../app/pipeline/revert.ts";
import { hostedForgeOf } from "../app/pipeline/services.ts";
import { PRIORITIES } from "../core/priority.ts";
import { Problem, problem } from "../core/problem.ts";
import { blocks, type Finding, verdictOf } from "../core/verdict.ts";
import { checkRequest } from "../pipeline/checks.ts";
import type { Item } from "../pipeline/item.ts";
import { routeNamed, routesOf, usualRouteOf } from "../pipeline/routes.ts";
import { summaryOf } from "../pipeline/views/status.ts";
import { BoardPage, NewRequest, PAGE_SIZE } from "./pages/board.tsx";
import { ItemPage } from "./pages/item.tsx";
import { itemPath } from "./parts.tsx";
import { field, type Presenter } from "./presenter.tsx";

const ACTIVITY_LINES = 40;

/** The form for a new request as it was posted, or else blank. */
async function requestIn(c: Context, { config }: Pipeline) {
  const chosen = (await field(c, "priority")).trim().toLowerCase() || "medium";
  const route = (await field(c, "route")) || usualRouteOf(config);
  return { text: await field(c, "text"), route, priority: PRIORITIES.find((each) => each === chosen) };
}

/** Each answers with the item to show next. */
const ACTIONS: Record<
  "retry" | "cancel" | "tell" | "revert",
  (today: Pipeline, item: Item, c: Context) => Promise<owner.Answered>
> = {
  retry: (today, item) => owner.retry(today, item),
  cancel: (today, item) => owner.cancel(today, item),
  tell: async (today, item, c) => owner.say(today, item, await field(c, "words")),
  revert: async (today, item) => ({ item: await openRevert(today, item), verdict: verdictOf([]) }),
};

export function itemRoutes({ show, formKey, pipeline }: Presenter): Hono {
  const { store } = pipeline;

  async function board(c: Context, refused?: readonly Finding[]): Promise<Response> {
    const list = c.req.query("list") === "closed" ? "closed" : "open";
    const page = Number(/^[1-9]\d{0,6}$/.exec(c.req.query("page") ?? "")?.[0] ?? 1);
    const live = async () => (
      <BoardPage list={list} page={page} {...(await store.browse(list, (page - 1) * PAGE_SIZE, PAGE_SIZE))} />
    );
    const today = hostedForgeOf(pipeline) ? pipeline : await pipeline.current().catch(() => pipeline);
    const body = (
      <NewRequest
        formKey={hasPipeline(today) ? formKey : undefined}
        routes={routesOf(today.config)}
        {...(await requestIn(c, today))}
      />
    );
    return show(c, { title: "Board", refused, live, body });
  }

  async function itemPage(c: Context, given: string, refused?: readonly Finding[]): Promise<Response> {
    const { id } = await store.get(given);
    const typed = refused ? await field(c, "words") : "";
    async function live() {
      const [item, history, logs, links] = await Promise.all([
        store.get(id),
        store.history(id),
        store.logs(id, ACTIVITY_LINES),
        linksOf(pipeline, id),
      ]);
      return (
        <ItemPage item={item} history={history} logs={logs} links={links} formKey={formKey} typed={typed} />
      );
    }
    return show(c, { title: id, heads: false, refused, live });
  }

  async function request(c: Context): Promise<string> {
    const today = await pipeline.current();
    const { text, route, priority } = await requestIn(c, today);
    const asked = checkRequest(text);
    if (blocks(asked)) throw new Problem([asked]);
    if (!priority)
      throw problem("request", "That is no priority.", `Choose one of ${PRIORITIES.join(", ")}.`);
    await preflight(today);
    return (
      await openItem(today, { text, priority, route: routeNamed(today.config, route), allowRedBase: false })
    ).id;
  }

  return new Hono()
    .get("/api/items", async (c) => c.json({ items: (await store.list()).map(summaryOf) }))
    .get("/board", (c) => board(c))
    .post("/items", async (c) => {
      try {
        return c.redirect(itemPath(await request(c)), 303);
      } catch (error) {
        // The form comes back with what was typed.
        if (error instanceof Problem) return board(c, error.findings);
        throw error;
      }
    })
    .get("/items/:id", (c) => itemPage(c, c.req.param("id")))
    .post("/items/:id/:verb{(?:retry|cancel|tell|revert)}", async (c) => {
      const item = await store.get(c.req.param("id"));
      try {
        const answered = await ACTIONS[c.req.param("verb") as keyof typeof ACTIONS](
          await pipeline.current(),
          item,
          c,
        );
        if (!answered.verdict.open) throw new Problem(answered.verdict.findings);
        return c.redirect(itemPath(answered.item.id), 303);
      } catch (error) {
        if (error instanceof Problem) return itemPage(c, item.id, error.findings);
        throw error;
      }
    });
}
