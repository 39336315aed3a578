import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { watchBursts } from "../../src/app/server/bursts.ts";

function withUnanswered(count) {
  const answers = [];
  const { receive, untilIdle } = watchBursts(() => new Promise((answer) => answers.push(answer)));
  const receipts = Promise.all(Array.from({ length: count }, () => receive()));
  const answerAll = () => answers.map((answer) => answer("stored"));
  return { untilIdle, receipts, answerAll };
}

const isWaiting = (untilIdle) => Promise.race([untilIdle.then(() => false), sleep(0, true)]);

test("sync jobs wait for a burst of webhooks to be stored, and not for a lone one", async () => {
  expect(await isWaiting(withUnanswered(1).untilIdle())).toBe(false);

  const { untilIdle, receipts, answerAll } = withUnanswered(2);
  const waiting = untilIdle();
  expect(await isWaiting(waiting)).toBe(true);
  answerAll();
  await waiting;
  expect(await receipts).toEqual(["stored", "stored"]);
});

test("a burst that goes on holds sync jobs up only once", async () => {
  const { untilIdle } = withUnanswered(2);
  await untilIdle();
  expect(await isWaiting(untilIdle())).toBe(false);
});
