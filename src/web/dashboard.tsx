import { type Context, Hono } from "hono";
import { inboxOf } from "../app/dashboard/inbox.ts";
import { logOf } from "../app/guard/log-search.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { logFailure } from "../app/server/log.ts";
import type { Running } from "../app/server/work-loop.ts";
import { Problem } from "../core/problem.ts";
import { approvalRoutes } from "./approval-routes.tsx";
import { type Access, authOf } from "./auth.ts";
import { authRoutes } from "./auth-routes.tsx";
import { codeRoutes } from "./code-routes.tsx";
import { itemRoutes } from "./item-routes.tsx";
import { GuardLog } from "./pages/guard-log.tsx";
import { Inbox } from "./pages/inbox.tsx";
import { Empty } from "./parts.tsx";
import { presenterOf } from "./presenter.tsx";

export function createDashboard(pipeline: Pipeline, access: Access, running: Running): Hono {
  const auth = authOf(access);
  const presenter = presenterOf(pipeline, auth.keyInPage, running);
  const { show } = presenter;
  const { root } = pipeline.project;
  const notFound = (c: Context, says: string) =>
    show(c, {
      title: "Not found",
      status: 404,
      body: (
        <Empty says={says}>
          The <a href="/board">board</a> lists all work items.
        </Empty>
      ),
    });

  return (
    new Hono()
      .route("/", authRoutes(auth))
      // PostgreSQL cannot even look for an id with a NUL in it.
      .use(async (c, next) => (c.req.path.includes("\0") ? c.notFound() : next()))
      .get("/", (c) =>
        show(c, { title: "Inbox", live: async () => <Inbox {...(await inboxOf(pipeline))} /> }),
      )
      .get("/log", (c) => {
        const { answer = "", agent = "", words = "", page = "" } = c.req.query();
        const view = {
          root,
          filter: { words, answer, agent },
          page: Math.max(1, Number.parseInt(page, 10) || 1),
        };
        const live = async () => <GuardLog {...view} entries={logOf(pipeline.project)} />;
        return show(c, { title: "Guard log", live });
      })
      .get("/scopes", async (c) => {
        const [{ readState }, { openSpecWorkspace }, { withProgress }, { Scopes }] = await Promise.all([
          import("../app/spec/state.ts"),
          import("../app/spec/workspace.ts"),
          import("../app/spec/progress.ts"),
          import("./pages/scopes.tsx"),
        ]);
        const workspace = openSpecWorkspace(root);
        const { state, findings } = readState(workspace);
        const scopes = withProgress(workspace.root, state.scopes);
        return show(c, { title: "Scopes", body: <Scopes scopes={scopes} findings={findings} /> });
      })
      .route("/", approvalRoutes(presenter))
      .route("/", codeRoutes(presenter))
      .route("/", itemRoutes(presenter))

      .notFound((c) => notFound(c, "There is no such page."))
      .onError((error, c) => {
        if (error instanceof Problem && error.findings.every(({ check }) => check === "item"))
          return notFound(c, error.message);
        if (error instanceof Problem)
          return show(c, { title: "That did not work", status: 503, refused: error.findings });
        logFailure(running.log, { path: c.req.path }, "a page failed", error);
        return show(c, {
          title: "That did not work",
          status: 500,
          body: <Empty says="Routelock itself failed.">The server's log says more.</Empty>,
        });
      })
  );
}
