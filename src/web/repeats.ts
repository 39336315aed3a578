import { createHash } from "node:crypto";
import type { MiddlewareHandler } from "hono";

/** Far longer than a double click takes. */
const REMEMBERED_MS = 10_000;
/** The dashboard refuses a larger form, so one is never read here. */
const MOST_BYTES = 1024 * 1024;

/**
 * A form that is sent twice acts once, and both get its answer: a browser shows only that of the second. The stamp of
 * its page tells a double click from the same words sent again from a new page. A script sends none, and is taken at
 * its word.
 */
export function answerRepeats(): MiddlewareHandler {
  const answers = new Map<string, Promise<Response | undefined>>();

  /** A refusal did nothing, so it is not kept. Nor does anyone who is not let in leave anything here. */
  function settle(key: string, answer: Response): Response | undefined {
    if (answer.status >= 400) return void answers.delete(key);
    setTimeout(() => answers.delete(key), REMEMBERED_MS).unref();
    return answer.clone();
  }

  return async (c, next) => {
    const key = await keyOf(c.req.raw);
    if (key === undefined) return next();
    // Nothing is awaited between finding no answer and promising one.
    for (let earlier = answers.get(key); earlier; earlier = answers.get(key)) {
      const answer = await earlier;
      if (answer) return answer.clone();
    }

    const answered = next().then(() => settle(key, c.res));
    answers.set(key, answered);
    await answered;
  };
}

/** It covers all that lets a request in, so an answer goes only to one who could have had it anyway. */
async function keyOf(request: Request): Promise<string | undefined> {
  const { method, url, headers } = request;
  const isSmall = Number(headers.get("content-length") ?? Number.POSITIVE_INFINITY) <= MOST_BYTES;
  if (method !== "POST" || !isSmall) return undefined;
  const body = await request.clone().text();
  if (!new URLSearchParams(body).get("stamp")) return undefined;
  const sender = ["cookie", "authorization", "origin"].map((name) => headers.get(name));
  return createHash("sha256")
    .update(JSON.stringify([url, sender, body]))
    .digest("hex");
}
