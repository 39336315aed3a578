import { execSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { json, routelock } from "../support/cli.ts";
import { blocksOf } from "../support/manual.ts";
import { scriptedProject } from "../support/project.ts";
import { git, newFolder, read, repository, write } from "../support/repository.ts";

describe.concurrent("the command line", () => {
  test("the demo shows every gate, the false claim and the return, and leaves its project", async () => {
    const HOME = newFolder("bare-home");
    const { exit, out, err } = await routelock(HOME, ["demo", "--yes", "--json"], { HOME, CLAUDECODE: "1" });
    expect(exit).toBe(0);
    expect(err).toContain("a script, not a model");
    expect(err).not.toContain("\x1b");
    const inManual = blocksOf("docs/pipeline.md", null).find((block) => block.includes("QG-4"));
    // The manual quotes Node 20's test runner. Later ones mark a failure with a cross.
    const asOnNode20 = err.replace(/✖ (TC-2.*) \(.*ms\)/, "not ok 3 - $1");
    expect(asOnNode20.split("\n")).toEqual(expect.arrayContaining(inManual.split("\n")));
    expect(err).toMatch(/TC-2.*a quote in a name breaks the row/s);
    expect(
      Array.from(err.matchAll(/^. (QG-\d).*: (open|closed)/gm), ([, gate, state]) => `${gate} ${state}`).join(
        ", ",
      ),
    ).toBe(
      "QG-0 open, QG-1 open, QG-2 open, QG-4 closed, QG-4 open, QG-5 closed, QG-4 open, QG-5 open, QG-6 open",
    );
    expect(err).toMatch(/QG-6.*To land on main.*diff --git.*the delivery \(QG-7\).*Landing.*: open.*Merged/s);
    expect(read(JSON.parse(out).data.project, "src/csv.js")).toContain("replaceAll");
    expect(read(HOME, ".config")).toBeUndefined();
  });

  test("wrong usage, config or input exits 2 with the cause, as one JSON document", {
    tags: ["bwrap"],
  }, async () => {
    const root = repository();
    const says = async (cwd, ...args) => {
      const { exit, open, findings } = await json(cwd, args);
      expect([exit, open]).toEqual([2, false]);
      return `${findings[0].says} ${findings[0].fix}`;
    };
    expect(await says(root, "rnu")).toMatch(/Did you mean run\?/);
    expect(await says(root, "run", "Add", "export")).toMatch(/Too many.*: routelock run "Add CSV export"/);
    expect(await says(root, "clear", "end")).toMatch(/Too many.*: routelock clear --mode end/);
    expect(await says(root, "item", "show")).toMatch(/Missing.*: routelock item show RL-1/);
    expect(await says(root, "run")).toMatch(/either a request or --item/);
    expect(await says(newFolder(), "run", "x")).toMatch(/not in a git checkout/);
    expect(await says(root, "run", "x")).toMatch(/no routelock.json.*routelock init/);
    write(root, { "routelock.json": "{}" });
    expect(await says(root, "run", "x")).toMatch(/pipeline.checks/);
    expect(await says(root, "run", "x", "--retry")).toMatch(/--retry needs --item/);
    const agent = '"agent": { "kind": "command", "command": ["true"] }';
    write(root, { "routelock.json": `\uFEFF{ "pipeline": { "checks": ["true"], ${agent} } }\r\n` });
    git(root, "switch", "--detach");
    expect(await says(root, "run", "x")).toMatch(/No branch is checked out/);
    git(root, "switch", "--orphan", "empty");
    expect(await says(root, "run", "x")).toMatch(/empty has no commits/);
    expect(await says(root, "item", "show", "RL-9")).toMatch(/no work item RL-9/);
    expect(await json(root, ["run", " \n"])).toMatchObject({
      exit: 1,
      findings: [{ says: "The request is empty." }],
    });
  });

  test("an agent that is not installed is named before there is an item, with one that is", {
    tags: ["bwrap"],
  }, async () => {
    const root = repository({ "routelock.json": '{ "pipeline": { "checks": ["true"] } }' });
    const PATH = newFolder("bin");
    for (const name of ["git", "bwrap", "true"])
      symlinkSync(execSync(`which ${name}`, { encoding: "utf8" }).trim(), join(PATH, name));
    const refusal = async () => {
      const { exit, findings } = await json(root, ["run", "Add double(n)"], { PATH });
      return [exit, `${findings[0].says} ${findings[0].fix}`];
    };
    expect(await refusal()).toEqual([
      2,
      expect.stringMatching(/`claude`, which is not on PATH.*routelock demo/),
    ]);
    write(PATH, { codex: "#!/bin/sh\n" });
    expect(await refusal()).toEqual([2, expect.stringContaining('pipeline.agent to { "kind": "codex" }')]);
    expect((await json(root, ["item", "list"])).data.items).toEqual([]);
  });

  test("without a terminal, init waits for --yes; and it never loads the database", async () => {
    const root = repository();
    expect((await routelock(root, ["init"])).exit).toBe(3);
    expect(git(root, "status", "--porcelain")).toBe("");

    const loadsDatabase = async (...args) =>
      (await routelock(root, args, { NODE_DEBUG: "module" })).err.includes("@electric-sql/pglite/dist");
    expect([
      await loadsDatabase("init", "--yes"),
      await loadsDatabase("--help"),
      await loadsDatabase("item", "show", "RL-1"),
    ]).toEqual([false, false, true]);
  });

  test("an approval takes the code of what was shown, from a person who is an allowed signer", async () => {
    const { root, runs } = await scriptedProject({
      pipeline: {
        passEnv: ["GH_TOKEN", "ROUTELOCK_FORGE_TOKEN"],
        checks: ['env > "$CONTROL/env"; ! grep -i secret "$CONTROL/env"'],
      },
    });
    const below = join(root, "sub folder");
    mkdirSync(below);
    const secrets = {
      ROUTELOCK_FORGE_TOKEN: "secret",
      GITHUB_TOKEN: "secret",
      SSH_AUTH_SOCK: "secret",
      GH_TOKEN: "passed",
    };
    expect((await json(below, ["run", "Add double(n)\n\nWith details."], secrets)).data.item).toMatchObject({
      id: "RL-1",
      title: "Add double(n)",
      waitingFor: "analysis",
      escalation: null,
    });
    expect(Object.keys(secrets).filter((name) => name in runs()[0].env)).toEqual(["GH_TOKEN"]);

    expect(await json(below, ["run", "rl-1"])).toMatchObject({
      exit: 2,
      findings: [{ fix: "routelock run --item RL-1" }],
    });

    expect((await routelock(below, ["approve", "RL-1", "design"])).out).toMatch(
      /stage is analysis, merge or/,
    );

    const asked = await json(below, ["approve", "RL-1", "analysis"]);
    expect(asked).toMatchObject({ exit: 3, data: { code: expect.stringMatching(/^[a-z\d]+$/) } });
    expect(read(asked.data.link, "02-trz.md")).toBe(asked.data.exhibits[1].text);
    const confirm = async (stage, code, env) =>
      (await json(below, ["approve", "RL-1", stage, "--confirm", code], env)).exit;
    expect(await confirm("analysis", "wrong")).toBe(1);
    expect(await confirm("delivery", asked.data.code)).toBe(1);
    expect(await confirm("analysis", asked.data.code, { CLAUDECODE: "1" })).toBe(1);
    expect(await confirm("analysis", asked.data.code, runs()[0].env)).toBe(1);
    git(root, "config", "user.email", "stranger@example.test");
    expect(await confirm("analysis", asked.data.code)).toBe(1);
    git(root, "config", "--unset", "user.email");
    expect(await confirm("analysis", asked.data.code)).toBe(0);

    expect((await routelock(below, ["item", "list"])).out).toMatch(
      /RL-1 +analysis +working +medium +\$0.00 +full +Add double\(n\)/,
    );
    expect((await routelock(below, ["item", "show", "RL-1", "--logs"])).out).toMatch(
      /QG-0.*analyst │ The analyst is at work.*QG-1.*owner@example.test approved the analysis.*routelock run --item RL-1/s,
    );
  });
});
