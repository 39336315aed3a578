import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Context } from "hono";
import type { Child } from "hono/jsx";
import { streamSSE } from "hono/streaming";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { rulesForWork } from "../app/pipeline/preflight.ts";
import { hostedForgeOf } from "../app/pipeline/services.ts";
import { logFailure } from "../app/server/log.ts";
import type { Running } from "../app/server/work-loop.ts";
import { Problem } from "../core/problem.ts";
import type { Finding } from "../core/verdict.ts";
import { PORTAL } from "../spec/layout.ts";
import { rest } from "../system/time.ts";
import { Frame } from "./frame.tsx";
import { Findings, Forms } from "./parts.tsx";

export type Presenter = ReturnType<typeof presenterOf>;

interface View {
  readonly title: string;
  /** False for a page that has a heading of its own. */
  readonly heads?: false;
  /** Why the owner's last post was refused. */
  readonly refused?: readonly Finding[] | undefined;
  readonly status?: ContentfulStatusCode;
  /** The address that gives the live part, for when the page answers a POST. */
  readonly source?: string;
  /** Before the live part, as `body` is after it. */
  readonly lead?: Child;
  /** The part that is kept up to date. A page that approves has none, so that it stays what was read. */
  live?(): Promise<Child>;
  readonly body?: Child;
}

const LIVE_SECONDS = 1;

/**
 * What the dashboard's routes share. Only those that act or show an approval ask for `pipeline.current()`, which needs the forge,
 * so that the rest can be read while it is down.
 */
export function presenterOf(pipeline: Pipeline, keyInPage: (c: Context) => string, { signal, log }: Running) {
  const { root } = pipeline.project;
  /** That of the latest page. A stream keeps it, so that an update between two clicks does not make them differ. */
  let stamp = randomUUID();

  /** A forge is not asked, so that pages can be read while it is down. The log names a fault of its config. */
  async function withConfigFault(live: () => Promise<Child>): Promise<Child> {
    const fault = hostedForgeOf(pipeline) ? undefined : await rulesForWork(pipeline).catch((error) => error);
    return (
      <>
        {fault instanceof Problem && (
          <div class="notice" role="alert">
            <p>No step begins until this is mended.</p>
            <Findings findings={fault.findings} />
          </div>
        )}
        {await live()}
      </>
    );
  }

  function stream(c: Context, live: () => Promise<Child>): Response {
    const own = { formKey: keyInPage(c), stamp };
    return streamSSE(c, async (events) => {
      let sent: string | undefined;
      try {
        while (!events.aborted && !signal.aborted) {
          const began = performance.now();
          const data = String(
            <Forms.Provider value={own}>
              <div>{await withConfigFault(live)}</div>
            </Forms.Provider>,
          );
          if (data !== sent) await events.writeSSE({ data });
          sent = data;
          // However slow a page is to make, one reader takes only a small share of the server.
          await rest(Math.max(LIVE_SECONDS, (performance.now() - began) / 100), signal);
        }
      } catch (error) {
        logFailure(log, { path: c.req.path }, "a live page failed", error);
      }
    });
  }

  /** A live page's own URL also gives its stream. */
  async function show(
    c: Context,
    { title, heads, refused, status = refused ? 409 : 200, source, lead, live, body }: View,
  ): Promise<Response> {
    // Nobody would ever close the stream of a HEAD, and the URL of a POST has none.
    const isGet = c.req.method === "GET";
    if (live && isGet && c.req.header("accept") === "text/event-stream") return stream(c, live);
    const path = source ?? c.req.path;
    stamp = randomUUID();
    const project = { name: basename(root), path, hasPortal: existsSync(join(root, PORTAL)) };
    return c.html(
      <Forms.Provider value={{ formKey: keyInPage(c), stamp }}>
        <Frame title={title} project={project}>
          {heads ?? <h1>{title}</h1>}
          {refused && (
            <div class="notice" role="alert">
              <Findings findings={refused} />
            </div>
          )}
          {lead}
          {live && (
            <div id={isGet || source ? "live" : undefined} data-source={isGet ? undefined : source}>
              <div>{await withConfigFault(live)}</div>
            </div>
          )}
          {body}
        </Frame>
      </Forms.Provider>,
      status,
    );
  }
  return { keyInPage, show, pipeline };
}

/** A field of a posted form, with the line endings that its author typed. */
export async function field(c: Context, name: string): Promise<string> {
  const value = (await c.req.parseBody())[name];
  return typeof value === "string" ? value.replaceAll("\r\n", "\n") : "";
}
