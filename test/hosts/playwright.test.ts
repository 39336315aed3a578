// The real Playwright Test. Most cases ask a server and open no page, which is quicker.
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { readResults } from "../../src/app/prove/read-results.ts";
import { runnerVariables } from "../../src/app/prove/test-runners.ts";
import * as valid from "../support/artifacts.mjs";
import { findChromium } from "../support/browser.mjs";
import { proveIn } from "../support/proof.ts";
import { newFolder, read, repository, write } from "../support/repository.ts";
import { scenario } from "../support/scenario.ts";
import { installedWebApp } from "./web-app.ts";

let modules = "";
beforeAll(() => {
  modules = join(installedWebApp(), "node_modules");
});

const config = (settings) => ({
  "playwright.config.js": `module.exports = ${JSON.stringify({ testDir: "e2e", ...settings })};\n`,
});
const spec = (...lines) => `const { test, expect } = require("@playwright/test");\n${lines.join("\n")}\n`;
const passes = (title) => `test("${title}", () => expect(1).toBe(1));`;

function project(files) {
  const root = repository({
    ".gitignore": "node_modules\ntest-results\n",
    "package.json": '{ "scripts": { "test": "playwright test" } }',
    ...config({}),
    ...files,
  });
  execFileSync("cp", ["-al", modules, join(root, "node_modules")]);
  return root;
}

/** What the reporter tells of one line, each test as "outcome file: name". */
async function observe(root, line, only = undefined) {
  const folder = newFolder();
  const settings = { folder, isTrial: only !== undefined, only: only?.map((file) => join(root, file)) };
  const env = { ...process.env, ...runnerVariables(settings, process.env) };
  const [error, output] = await new Promise((resolve) =>
    execFile("sh", ["-c", `node_modules/.bin/${line}`], { cwd: root, env }, (failure, out, err) =>
      resolve([failure, out + err]),
    ),
  );
  const { runners, tests } = readResults(root, folder, newFolder());
  const told = tests.map(({ outcome, file, name }) => `${outcome} ${file}: ${name}`);
  return { exit: error?.code ?? 0, output, runners, tests: told };
}

describe.concurrent("the reporter", () => {
  test("tells each outcome once, and leaves the project's own reporters on", async () => {
    const root = project({
      ...config({ retries: 1, reporter: [["json", { outputFile: "own.json" }]] }),
      "e2e/shared.js": spec(`module.exports = () => { ${passes("is defined elsewhere")} };`),
      "e2e/a.spec.js": spec(
        `test.describe("cart", () => test.describe(() => { ${passes("adds")} }));`,
        'require("./shared.js")();',
        'test("fails", () => expect(1).toBe(2));',
        'test("passes when retried", () => expect(test.info().retry).toBe(1));',
        'test.fail("is expected to fail", () => expect(1).toBe(2));',
        'test.fixme("is to be mended", () => {});',
        'test("skips itself", () => test.skip());',
      ),
    });
    expect(await observe(root, "playwright test")).toMatchObject({
      exit: 1,
      runners: ["Playwright"],
      tests: [
        "passed e2e/a.spec.js: cart > adds",
        "passed e2e/a.spec.js: is defined elsewhere",
        "failed e2e/a.spec.js: fails",
        "passed e2e/a.spec.js: passes when retried",
        "skipped e2e/a.spec.js: is expected to fail",
        "skipped e2e/a.spec.js: is to be mended",
        "skipped e2e/a.spec.js: skips itself",
      ],
    });
    expect(JSON.parse(read(root, "own.json")).stats).toMatchObject({ unexpected: 1, flaky: 1 });
  });

  test("tells projects apart, and runs only the files that are asked for", async () => {
    const root = project({
      ...config({ projects: [{ name: "wide" }, { name: "narrow" }] }),
      "e2e/[id].spec.js": spec(passes("opens")),
      "e2e/other.spec.js": spec(passes("closes")),
    });
    const line = "playwright test --project wide narrow";
    expect((await observe(root, line, ["e2e/[id].spec.js", "unit/a.test.js"])).tests).toEqual([
      "passed e2e/[id].spec.js: wide > opens",
      "passed e2e/[id].spec.js: narrow > opens",
    ]);
    expect(await observe(root, line, ["unit/a.test.js"])).toMatchObject({ exit: 0, tests: [] });
  });

  test("is left out of commands that run no test", async () => {
    const root = project({ "e2e/a.spec.js": spec(passes("opens")) });
    for (const line of ["playwright install --dry-run chromium", "playwright test --list"])
      expect(await observe(root, line)).toMatchObject({ exit: 0, runners: [], tests: [] });
  });
});

async function listening(answer) {
  const server = createServer((_request, response) => response.end(answer()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

describe("a proof", () => {
  const server = (port, answer) => ({
    "server.js": `require("node:http").createServer((_, response) => response.end("${answer}")).listen(${port}, "127.0.0.1");\n`,
  });
  const asks = (title, answer) =>
    `test("${title}", async ({ request }) => expect(await (await request.get("/")).text()).toContain("${answer}"));`;
  function served(port, pipeline = {}, wrap = (webServer) => webServer) {
    const url = `http://127.0.0.1:${port}`;
    return {
      ...config({
        use: { baseURL: url },
        webServer: wrap({ command: "node server.js", url, reuseExistingServer: true }),
      }),
      ...server(port, "hello"),
      "routelock.json": JSON.stringify({ pipeline }),
      "e2e/old.spec.js": spec(asks("greets", "hello"), asks("is polite", "h")),
    };
  }
  const grown = (port) => ({ ...server(port, "hello you"), "e2e/new.spec.js": spec(asks("names", "you")) });
  const CLOSED = { sandbox: { network: false } };

  test.for([
    ["one server", (webServer) => webServer],
    ["a list of servers", (webServer) => [webServer]],
  ])("never tests a server that is already running (%s)", async ([, wrap]) => {
    const owners = await listening(() => "hello you");
    onTestFinished(() => owners.close());
    const { port } = owners.address();
    const root = project(served(port, {}, wrap));
    write(root, grown(port));

    const { result, told } = await proveIn(root);
    expect(result, told).toBe("undecided");
    expect(told).toContain("is already used");
    expect(told).toContain("whatever reuseExistingServer says");
  });

  test("without a network has the port to itself, and names a test that was deleted", async () => {
    const answer = vi.fn(() => "hello you");
    const owners = await listening(answer);
    onTestFinished(() => owners.close());
    const { port } = owners.address();
    const root = project(served(port, CLOSED));
    write(root, { ...grown(port), "e2e/old.spec.js": spec(asks("greets", "hello")) });

    const { result, told } = await proveIn(root);
    expect(result, told).toBe("undecided");
    expect(told).toContain('Without the change, "names" fails.');
    expect(told).toContain('e2e/old.spec.js:3: The test "is polite" no longer runs.');
    expect(answer).not.toHaveBeenCalled();
  });

  test("refuses a test file that cannot be loaded, and a server that no longer starts", async () => {
    const root = project(served(3000, CLOSED));
    write(root, { ...grown(3000), "e2e/new.spec.js": spec('require("./gone.js");') });
    expect((await proveIn(root)).told).toMatch(/✗ e2e\/new.spec.js\S* Its tests cannot be loaded/);

    write(root, { ...grown(3000), "server.js": 'throw new Error("no database");\n' });
    expect((await proveIn(root)).told).toMatch(/✗ npm test: .*passes on the base.*was not able to start/s);
  });

  test("drives Chromium with the network open, and names a new function of the page that no test notices", async () => {
    const page = (script) => ({ "app.js": script });
    const opens = (title, assertion) =>
      spec(
        `test("${title}", async ({ page }) => {`,
        "await page.goto(process.env.APP_URL);",
        `${assertion} });`,
      );
    const root = project({
      "playwright.config.js": `module.exports = {
        testDir: "e2e",
        expect: { timeout: 1000 },
        webServer: { command: "node server.js", wait: { stdout: /(?<app_url>http:\\S+)\\n/ } },
        use: { launchOptions: { executablePath: "${findChromium()}" } },
      };\n`,
      "server.js": `const server = require("node:http")
        .createServer((_, response) => response.end("<!doctype html><body><script>" + require("node:fs").readFileSync("app.js") + "</script>"))
        .listen(0, "127.0.0.1", () => console.log("http://127.0.0.1:" + server.address().port));\n`,
      ...page('document.title = "Shop";\n'),
    });
    write(root, {
      ...page('document.title = "My shop";\nfunction greet() { document.body.append("Hello"); }\ngreet();\n'),
      "e2e/title.spec.js": opens("has a title", 'await expect(page).toHaveTitle("My shop");'),
    });
    const { told } = await proveIn(root);
    expect(told).toContain('Without the change, "has a title" fails.');
    expect(told).toMatch(/\? app.js:2: .*`greet`/);
  });
});

test("in the pipeline, a test whose title holds a case's id observes that case", () => {
  const cases = [1, 2].map((n) => `{ id: TC-${n}, level: e2e, covers: [AC-1] }`);
  const plan = { ...valid.analysis("RL-1"), "04-test-plan.yaml": valid.testPlan("RL-1", cases) };
  const work = {
    "price.js": "exports.price = 2;\n",
    "e2e/price.spec.js": spec(
      'test.describe("the shop", () => {',
      '  test("TC-1 has a price", { tag: "@fast" }, () => expect(require("../price.js").price).toBe(2));',
      "});",
    ),
  };
  return scenario(
    {
      files: {
        ".gitignore": "node_modules\ntest-results\n",
        "price.js": "exports.price = 1;\n",
        "e2e/old.spec.js": spec(passes("opens")),
        ...config({ projects: [{ name: "wide" }] }),
      },
      pipeline: {
        route: "staged",
        setup: `ln -s "${modules}" node_modules`,
        checks: ["node_modules/.bin/playwright test"],
        sandbox: { read: [modules, join(import.meta.dirname, "../support")], write: ["$CONTROL"] },
      },
      script: {
        analyst: [{ artifacts: plan }],
        developer: [{ files: work }],
        tester: [{ artifacts: valid.report("RL-1", "verdict: pass\nresults: { TC-1: pass, TC-2: pass }\n") }],
      },
    },
    async ({ pastAnalysis, view }) => {
      expect((await pastAnalysis()).waitingFor).toBe("merge");
      const { exhibits } = await view();
      expect(exhibits.find(({ title }) => title === "For you to decide").text).toMatch(
        /^\? TC-2 rests on the tester's word/,
      );
    },
  );
});
