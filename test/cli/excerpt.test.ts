import { expect, test } from "vitest";
import { withExcerpt } from "../../src/cli/excerpt.ts";

const excerpt = (detail) => withExcerpt({ detail }).detail;

const lines = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);

test.each([
  "not ok 3 - a comma is quoted",
  " FAIL  test/csv.test.ts > quotes",
  "--- FAIL: TestQuote (0.00s)",
  "E   assert 63 == 42",
  "TypeError: field is not a function",
  "src/csv.ts(3,1): error TS2304: Cannot find name 'row'.",
])("a long output is shown from its first failure: %s", (failure) => {
  const output = [...lines("ok - reports an error", 20), failure, ...lines("at", 30)].join("\n");
  expect(excerpt(output).split("\n")).toEqual([
    "[… 20 lines …]",
    failure,
    ...lines("at", 9),
    "[… 17 lines …]",
    ...lines("at", 30).slice(-4),
  ]);
});

test("a short output is shown whole, and one with no sign of a failure from both ends", () => {
  expect(excerpt(`${lines("step", 16).join("\n")}\n`)).toBe(lines("step", 16).join("\n"));
  const all = lines("step", 40);
  expect(excerpt(all.join("\n")).split("\n")).toEqual([
    ...all.slice(0, 10),
    "[… 26 lines …]",
    ...all.slice(-4),
  ]);
});

test("a failure on the last line repeats nothing", () => {
  const all = [...lines("step", 29), "Error: no"];
  expect(excerpt(all.join("\n")).split("\n")).toEqual(["[… 16 lines …]", ...all.slice(16)]);
});
