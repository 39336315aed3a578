// files/<release>/ is a project as that release left it: a config with every key that it added, and approvals signed
// with a key that is gone.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { present } from "../../src/core/fact.ts";
import { judgeToolCall } from "../../src/index.ts";
import { json } from "../support/cli.ts";
import { commit, read, repository, write } from "../support/repository.ts";

const FILES = join(import.meta.dirname, "files");
const PLAN = "docs/superpowers/plans/2026-10-25-demo.md";

function project(release) {
  const root = repository({ "routelock.json": read(FILES, release, "routelock.json") });
  cpSync(join(FILES, release), root, { recursive: true });
  commit(root);
  return root;
}

test.each(readdirSync(FILES))("every setting of %s is still read, with its value", (release) => {
  const text = read(FILES, release, "routelock.json");
  expect(parseConfig(present(text))).toMatchObject(JSON.parse(text));
});

test("the approvals of a design, a plan and two analyses still hold, one of them given in a tracker", async () => {
  const { exit, findings } = await json(project("0.1.0"), ["verify"]);
  expect(exit).toBe(0);
  expect(findings.filter(({ check }) => check.endsWith("-approved"))).toMatchObject(
    ["design", "plan", "analysis", "analysis"].map((stage) => ({
      check: `${stage}-approved`,
      status: "pass",
    })),
  );
});

test("they still open the gates, and for that content alone", async () => {
  const cwd = project("0.1.0");
  const opens = async () =>
    (await judgeToolCall({ tool: "Agent", cwd, actions: [{ kind: "dispatch", text: `Carry out ${PLAN}` }] }))
      .open;
  expect(await opens()).toBe(true);
  write(cwd, { [PLAN]: `${read(cwd, PLAN)}- [ ] And more\n` });
  expect(await opens()).toBe(false);
});

test("approvals of specs and of two plans, a revocation and a change set aside all still count", async () => {
  const cwd = project("0.2.0");
  const changes = async () => (await json(cwd, ["status"])).data.changes;
  expect(await changes()).toMatchObject([
    { id: "export", stage: "ready", uncovered: [] },
    { id: "search", waitingFor: "design", says: expect.stringContaining("revoked") },
    { id: "themes", setAside: true },
  ]);
  write(cwd, { "openspec/changes/export/specs/export/spec.md": "It SHALL NOT work.\n" });
  expect((await changes())[0]).toMatchObject({ waitingFor: "design" });
});
