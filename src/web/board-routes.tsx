import { type Context, Hono } from "hono";
import { openItem } from "../app/pipeline/open-item.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { hasPipeline, preflight } from "../app/pipeline/preflight.ts";
import { hostedForgeOf } from "../app/pipeline/services.ts";
import { PRIORITIES } from "../core/priority.ts";
import { Problem, problem } from "../core/problem.ts";
import { blocks, type Finding } from "../core/verdict.ts";
import { checkRequest } from "../pipeline/checks.ts";
import { routeNamed, routesOf, usualRouteOf } from "../pipeline/routes.ts";
import { type BoardQuery, boardQueryIn, onList } from "./board-query.ts";
import { BoardPage, PAGE_SIZE } from "./pages/board.tsx";
import { BoardFilters } from "./pages/board-filters.tsx";
import { NewRequest } from "./pages/new-request.tsx";
import { itemPath } from "./parts.tsx";
import { field, type Presenter } from "./presenter.tsx";

/** The form for a new request as it was posted, or else blank. */
async function requestIn(c: Context, { config }: Pipeline) {
  const chosen = (await field(c, "priority")).trim().toLowerCase() || "medium";
  const route = (await field(c, "route")) || usualRouteOf(config);
  return { text: await field(c, "text"), route, priority: PRIORITIES.find((each) => each === chosen) };
}

export function boardRoutes({ show, pipeline }: Presenter): Hono {
  const { store } = pipeline;

  /** Whoever searches seldom knows whether the item is still open. */
  async function foundElsewhere(query: BoardQuery): Promise<number | undefined> {
    if (!query.search) return undefined;
    const other = { ...query, ...onList(query.list === "open" ? "closed" : "open") };
    return (await store.browse(other.list, 0, 0, other)).total;
  }

  async function board(c: Context, refused?: readonly Finding[]): Promise<Response> {
    const query = boardQueryIn(c);
    async function live() {
      const [found, tasks, elsewhere] = await Promise.all([
        store.browse(query.list, (query.page - 1) * PAGE_SIZE, PAGE_SIZE, query),
        query.list === "open" ? store.tasks() : [],
        foundElsewhere(query),
      ]);
      return <BoardPage query={query} tasks={tasks} elsewhere={elsewhere} {...found} />;
    }
    const today = hostedForgeOf(pipeline) ? pipeline : await pipeline.current().catch(() => pipeline);
    const routes = routesOf(today.config);
    const form = (
      <NewRequest hasPipeline={hasPipeline(today)} routes={routes} {...(await requestIn(c, today))} />
    );
    // A request that was refused stands beside the reason, however long the board is.
    const parts = refused
      ? { lead: form }
      : { lead: <BoardFilters query={query} routes={routes} />, body: form };
    return show(c, { title: "Board", source: "/board", refused, live, ...parts });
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
    .get("/board", (c) => board(c))
    .get("/items", (c) => c.redirect("/board"))
    .post("/items", async (c) => {
      try {
        return c.redirect(itemPath(await request(c)), 303);
      } catch (error) {
        if (error instanceof Problem) return board(c, error.findings);
        throw error;
      }
    });
}
