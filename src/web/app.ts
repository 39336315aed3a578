import { Hono } from "hono";
import { type Log, logFailure } from "../app/server/log.ts";
import type { Receiver } from "../app/server/webhooks.ts";
import { answerRepeats } from "./repeats.ts";
import { webhookRoutes } from "./webhook-routes.ts";

interface Backend {
  readonly receive: Receiver;
  readonly log: Log;
  /** Gets every other request. */
  readonly dashboard: Hono;
  isStoreUp(): Promise<boolean>;
}

export function createApp({ receive, log, dashboard, isStoreUp }: Backend): Hono {
  // Not strict, since people end a webhook's address with a slash.
  return new Hono({ strict: false })
    .get("/healthz", async (c) => ((await isStoreUp()) ? c.json({ ok: true }) : c.json({ ok: false }, 503)))
    .route("/webhooks", webhookRoutes(receive, log))
    .use(answerRepeats())
    .mount("/", dashboard.fetch)
    .onError((error, c) => {
      logFailure(log, { path: c.req.path }, "a request failed", error);
      return c.json({ ok: false }, 503);
    });
}
