import { expect, test } from "vitest";
import { planMoves } from "../../src/spec/migration.ts";

test.for([
  ["README.md", ""],
  ["README.md build.js", ""],
  ["deploy.md deploy.yml app/README.md app/build.js", ""],
  ["README.md misc/1.md misc/1.png", "README.md misc/1.md misc/1.png"],
  ["app/README.md", "app/README.md"],
  ["README.md build.js app/README.md app/1.md app/1.png app/seed.js", "app/README.md app/1.md app/1.png"],
  ["build.js old/core.task-01.md", "old/core.task-01.md"],
])("of %j in tasks/, these move: %j", ([files, moved]) => {
  const moves = planMoves(files.split(" "), ["app"]);
  expect(moves.map(({ from }) => from.replace("tasks/", "")).join(" ")).toBe(moved);
});
