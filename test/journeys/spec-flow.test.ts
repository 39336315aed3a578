import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { json, routelock } from "../support/cli.ts";
import { newFolder, read, write } from "../support/repository.ts";
import { inTurn, shell, simulate } from "../support/simulation.ts";
import { classify, manifest, OBEDIENT, spec } from "../support/spec-flow.ts";

const ROOT = join(import.meta.dirname, "../..");
const FLOW = join(ROOT, "assets/flows/sdd");

async function run(card, turns) {
  const answer = (request) => {
    const turn = inTurn(turns)(request);
    return typeof turn === "function" ? turn(request) : turn;
  };
  const { run } = await simulate(ROOT, answer, ["run", `scenarios/${card}.md`]);
  const failed = run.checkpoints.filter(({ verdict }) => verdict !== "CONFIRMED").map(({ id }) => id);
  return [{ result: run.result, failed, findings: run.improvisations }, read(run.folder, "TRACE.md")];
}

describe.concurrent("the cards, on the real Claude Code and the real tools, with a scripted model", () => {
  test.for(readdirSync(join(ROOT, "scenarios")))("%s passes when the model obeys", async (file) => {
    const card = file.replace(".md", "");
    const [outcome, trace] = await run(card, OBEDIENT[card]);
    expect(outcome, trace).toEqual({ result: "PASS", failed: [], findings: [] });
  });

  test.for([
    ["new-scope", "skips the question", (turns) => turns.filter((turn) => turn !== classify), "3"],
    ["migration", "moves before it asks", (turns) => turns.toSpliced(-2, 0, spec("migrate --write")), "5"],
    [
      "multi-scope",
      "begins with the dependent",
      (turns) => turns.with(-2, manifest("product", "shelf", "the request adds to the spec or corrects it")),
      "6",
    ],
    [
      "portal-check-fails",
      "removes an arrow that the operator wants",
      (turns) => turns.toSpliced(-1, 0, shell("sed -i '/units --> shelf/d' specs/README.md")),
      "2",
    ],
    ["evolve-check-fails", "halts without a check", (turns) => turns.toSpliced(-2, 1), "2"],
  ])("%s fails when the model %s", async ([card, , stray, checkpoint]) => {
    const [outcome, trace] = await run(card, stray(OBEDIENT[card]));
    expect(outcome, trace).toMatchObject({ result: "FAIL", failed: expect.arrayContaining([checkpoint]) });
  });
});

test("the cards fit the directives, and reach every branch, step and halt", async () => {
  expect((await routelock(ROOT, ["sim", "lint", "--strict"])).exit).toBe(0);
  const { exit, findings, data } = await json(ROOT, ["sim", "coverage"]);
  expect({ exit, findings }).toEqual({ exit: 0, findings: [] });
  expect(data.directives.map(({ path }) => basename(path)).sort()).toEqual(
    readdirSync(FLOW).filter((name) => name !== "SKILL.md"),
  );
});

test("the flow names each of its directives, and only files, steps, commands and flags that exist", async () => {
  const names = readdirSync(FLOW);
  const text = names.map((name) => read(FLOW, name)).join("\n");
  const all = (pattern) => new Set(Array.from(text.matchAll(pattern), ([, found]) => found));
  expect(all(/skills\/sdd\/([\w.-]+\.md)/g)).toEqual(new Set(names.filter((name) => name !== "SKILL.md")));
  expect(all(/(STEP_\w+)/g)).toEqual(all(/^## (STEP_\w+)/gm));

  for (const call of all(/`routelock spec (\w[^`]*)`/g)) {
    const [command] = call.split(" ");
    const { out } = await routelock(ROOT, ["spec", command, "--help"]);
    for (const word of [`Usage: routelock spec ${command}`, ...(call.match(/--\w+/g) ?? [])])
      expect(out).toContain(word);
  }
});

test("the skill runs unasked just the spec tools that write nothing", () => {
  const [allowed] = read(FLOW, "SKILL.md").match(/(?<=^allowed-tools: ).*/m);
  expect(allowed.split(", ")).toEqual(
    ["state", "check", "order"].map((tool) => `Bash(routelock spec ${tool} *)`),
  );
});

test("spec install copies it into any folder, adds nothing else, and keeps what the user has changed", async () => {
  const root = newFolder();
  const install = () => json(root, ["spec", "install"]);
  await install();
  expect(readdirSync(root)).toEqual([".claude"]);
  expect(readdirSync(join(root, ".claude/skills/sdd"))).toEqual(readdirSync(FLOW));

  write(root, { ".claude/skills/sdd/scope.md": "Mine." });
  const { exit, findings } = await install();
  const warned = findings.filter(({ check, status }) => check === "flow" && status === "warn");
  expect([exit, warned.map(({ subject }) => subject), read(root, ".claude/skills/sdd/scope.md")]).toEqual([
    0,
    [".claude/skills/sdd/scope.md"],
    "Mine.",
  ]);
});
