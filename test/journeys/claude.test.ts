// The real Claude Code CLI, on a scripted model.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { analysis, firstRun, writes } from "../support/claude-run.ts";
import { approve, json } from "../support/cli.ts";
import { claudeEnvironment, isFirstTurn, scriptedModel } from "../support/model.ts";
import { commit, git, read, repository } from "../support/repository.ts";

const roleOf = (request) => /you are the (\w+)/.exec(JSON.stringify(request.messages))?.[1];

// .ci/run picks the first of these by its name, for Node 24.
test.for(["full", "quick"])(
  "%s, from init to landed code, on a project with a dependency to install",
  async (route) => {
    const root = repository({
      ".gitignore": "node_modules\n",
      "vendor/twice/package.json": '{ "name": "twice", "version": "1.0.0" }',
      "vendor/twice/index.js": "module.exports = (n) => n * 2;\n",
      "package.json": JSON.stringify({
        scripts: { test: "node --test" },
        dependencies: { twice: "file:vendor/twice" },
      }),
    });
    execFileSync("npm", ["install", "--package-lock-only", "--offline", "--no-update-notifier"], {
      cwd: root,
    });
    commit(root);

    const folder = "docs/work-items/RL-1/";
    const code = writes({
      "double.js": 'exports.double = require("twice");\n',
      "double.test.js": 'require("node:assert").equal(require("./double.js").double(21), 42);\n',
    });
    const work = {
      analyst: analysis,
      architect: writes(valid.adr("RL-1"), folder),
      developer: {
        tools: [
          ...code.tools,
          { name: "Bash", input: { command: `node -p 'require("./double.js").double(4321)'` } },
        ],
      },
      reviewer: writes(valid.review("RL-1"), folder),
      tester: writes(valid.report("RL-1"), folder),
    };
    const model = await scriptedModel((request) =>
      isFirstTurn(request) ? work[roleOf(request)] : { text: "Done." },
    );
    const env = {
      ...claudeEnvironment(model),
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
    };

    expect((await json(root, ["init", "--yes"], env)).data).toMatchObject({
      setup: "npm ci",
      checks: ["npm test"],
    });
    const untracked = git(root, "status", "--porcelain");
    const carryOn = () => json(root, ["run", "--item", "RL-1"], env);
    let stop = await json(root, ["run", "Add double(n)", "--route", route], env);
    if (route === "full") {
      expect(stop).toMatchObject({ exit: 3, data: { item: { waitingFor: "analysis" } } });
      stop = await approve(root, "RL-1", "analysis").then(carryOn);
    }
    expect(stop).toMatchObject({ exit: 3, data: { item: { route, waitingFor: "delivery" } } });
    expect(read(root, "double.js")).toBeUndefined();
    const { data } = await approve(root, "RL-1", "delivery").then(carryOn);

    expect(data.item).toMatchObject({ stage: "done", status: "delivered" });
    expect(data.item.costUsd).toBeGreaterThan(0);
    expect(read(root, "double.js")).toContain("twice");
    expect(read(root, folder, "12-review.md") !== undefined).toBe(route === "full");
    expect(git(root, "status", "--porcelain")).toBe(untracked);

    const developer = model.requests.findLast((request) => roleOf(request) === "developer");
    expect(JSON.stringify(developer.system)).toContain("You are the developer.");
    expect(JSON.stringify(developer.messages)).toContain("8642");
    const { logs } = (await json(root, ["item", "show", "RL-1"])).data;
    expect(logs).toContainEqual(
      expect.objectContaining({
        source: "developer",
        event: { type: "output", text: "8642", failed: false },
      }),
    );
  },
);

test("the hook holds a role to its scope as it works, although the project switches hooks off", async () => {
  const stray = [
    ...writes({ "stray.js": "" }).tools,
    { name: "Bash", input: { command: "echo x >> README.md" } },
  ];
  const answer = (request) =>
    isFirstTurn(request) ? { tools: [...stray, ...analysis.tools] } : { text: "Done." };
  const off = '{ "disableAllHooks": true }';
  const { data, model } = await firstRun(answer, {
    files: { "README.md": "", ".claude/settings.json": off, ".claude/settings.local.json": off },
  });

  expect(data.item.waitingFor).toBe("analysis");
  expect(JSON.stringify(model.requests.at(-1).messages)).toMatch(
    /stray.js, which is outside the analyst's write scope.*README.md, which is outside/,
  );
});
