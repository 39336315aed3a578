import { Hono } from "hono";
import { expect, test } from "vitest";
import { answerRepeats } from "../../src/web/repeats.ts";

/** Each post that gets through is answered with its number. */
function counter(status = 200) {
  let count = 0;
  const app = new Hono().use(answerRepeats()).post("*", (c) => c.text(String(++count), status));
  return async (body, { path = "/items", cookie = "owner" } = {}) => {
    const headers = { cookie, "content-length": String(body.length) };
    return (await app.request(path, { method: "POST", body, headers })).text();
  };
}

test("the same form gets the first one's answer, while that is under way and afterwards", async () => {
  const post = counter();
  expect([...(await Promise.all([post("stamp=a"), post("stamp=a")])), await post("stamp=a")]).toEqual([
    "1",
    "1",
    "1",
  ]);
});

test("another page, other words, another form, another sender and a script are each heard", async () => {
  const post = counter();
  expect([
    await post("stamp=a"),
    await post("stamp=b"),
    await post("stamp=a&text=more"),
    await post("stamp=a", { path: "/other" }),
    await post("stamp=a", { cookie: "stranger" }),
    await post("text=same"),
    await post("text=same"),
  ]).toEqual(["1", "2", "3", "4", "5", "6", "7"]);
});

test("a refusal is not kept", async () => {
  const post = counter(409);
  expect([await post("stamp=a"), await post("stamp=a")]).toEqual(["1", "2"]);
});
