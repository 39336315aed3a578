import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { Outage } from "../../src/core/problem.ts";
import { patientFetch } from "../../src/system/http.ts";

/** Answers with these statuses and headers in turn, and then with 200. Gives the outcome and the number of requests. */
async function after(answers, init) {
  let requests = 0;
  const server = createServer((request, response) => {
    const [status = 200, headers] = answers[requests++] ?? [];
    if (status === 0) request.socket.destroy();
    else response.writeHead(status, headers).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const outcome = await patientFetch(`http://127.0.0.1:${server.address().port}/?key=secret`, init).catch(
    (error) => error,
  );
  return [outcome.status ?? outcome, requests];
}

describe("patientFetch", () => {
  const post = { method: "POST", body: "{}" };

  test("backs off on a 5xx, a broken connection and both kinds of rate limit", async () => {
    const soon = { "retry-after": "0.01" };
    expect(await after([[502], [0], [429, soon], [403, soon]])).toEqual([200, 5]);
  });

  test("hands a refusal on at once", async () => expect(await after([[403]])).toEqual([403, 1]));

  test("repeats a POST after a rate limit, but not when it may have taken effect", async () => {
    expect(await after([[429, { "retry-after": "0.01" }]], post)).toEqual([200, 2]);
    expect(await after([[500]], post)).toEqual([expect.any(Outage), 1]);
  });

  test("reads a time to come back that is given as a date", async () => {
    const [outage] = await after([[429, { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() }]]);
    expect(outage.retryAfterSeconds).toBeGreaterThan(3000);
  });

  test("does not sit out a long limit, and says when to come back without naming the URL's secrets", async () => {
    const reset = String(Math.round(Date.now() / 1000) + 3600);
    const [outage] = await after([[403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset }]]);
    expect(outage.retryAfterSeconds).toBeGreaterThan(3000);
    expect(outage.message).not.toContain("secret");
  });
});
