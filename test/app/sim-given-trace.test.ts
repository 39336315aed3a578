import { expect, test } from "vitest";
import { factsOfTrace } from "../../src/app/sim/given-trace.ts";
import { git, repository, write } from "../support/repository.ts";

const factsOf = (given) => factsOfTrace({}, { directives: [] }, { trace: "", ...given });

test("a trace that a formatter wrapped anew proves nothing, but one that an agent printed is no fault", () => {
  const lines = ["directive: a.md loaded", "tool: ls → exit=0", "write: b.md"];
  expect(factsOf({ trace: lines.join(" ") }).fault).toMatch(/run together/);
  for (const next of ["output: clean", "note: fine", "show: a plan", "operator: Yes? ← Yes"])
    expect(factsOf({ trace: `tool: ls → exit=0 ${next} tool: git push\n→ exit=0` }).fault).toMatch(
      /run together/,
    );
  expect(factsOf({ trace: `tool: cat t → exit=0\n  output: ${lines.join(" ")}` }).fault).toBeUndefined();
});

test("a diff gives its paths as they are on the disk, and a text that is no diff is refused", () => {
  const root = repository();
  write(root, { "café x.md": "1\n", empty: "", "picture.png": "\0" });
  git(root, "add", "--all");
  const diff = `${git(root, "diff", "--cached")}\n`;
  expect(factsOf({ diff }).changed).toEqual(["café x.md", "empty", "picture.png"]);
  expect(() => factsOf({ diff: git(root, "status", "--short") })).toThrow("it names no file");
});

test("a trace may have 20,000 lines, and no more", () => {
  expect(factsOf({ trace: "note: a\n".repeat(20_000) }).fault).toBeUndefined();
  expect(() => factsOf({ trace: "note: a\n".repeat(20_001) })).toThrow("more than 20000 lines");
});
