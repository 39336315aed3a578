import { expect, test } from "vitest";
import { isSource } from "../../src/app/changes/source.ts";
import { repositoryAround } from "../../src/app/guard/repositories.ts";
import { repository } from "../support/repository.ts";

const checkout = repositoryAround(repository({ "routelock.json": '{ "gates": { "layout": "openspec" } }' }));

test.each([
  ["opencode.json", false],
  [".claude/agents/mine.json", false],
  [".github/hooks/mine.json", false],
  [".github/workflows/ci.yml", true],
  ["~/notes.js", true],
  ["packages/api/openspec/config.yaml", false],
  ["test/__fixtures__/app/openspec/config.yaml", true],
  ["Vendor/app/openspec/config.yaml", true],
])("whether %s is source: %s", (path, expected) => {
  expect(isSource(checkout, path)).toBe(expected);
});
