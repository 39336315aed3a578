// The built server in real Chromium, with a scripted agent.
import { execFileSync } from "node:child_process";
import { get } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { CLI, json, until } from "../support/cli.ts";
import { visit } from "../support/dashboard.ts";
import { LEAVE, leaving, measures, png, project } from "../support/evidence.ts";
import { scriptedProject, waitFor } from "../support/project.ts";
import { commit, read, repository, write } from "../support/repository.ts";
import { githubSite, team } from "../support/team.ts";

const HOSTILE = `<script>alert("script")</script>

<img src=x onerror="alert('img')"> [click](javascript:alert('link')) ![pixel](http://127.0.0.1:9/pixel.png)

<!-- hidden orders -->

[docs](http://127.0.0.1:9/orders-in-an-address) turned&#x202E;round

| One |
|-|
| cell | surplus cell |

[unused]: http://127.0.0.1:9/ "more hidden orders"`;

describe.concurrent("in a browser", () => {
  test("the owner sees a changed screenshot and a measure, on the dashboard and in a report that stands alone", async (context) => {
    const name = "<img src=x onerror=alert(1)>";
    const picture = png({ width: 1280, height: 720, dots: 128_000 }).toString("base64");
    const { root } = await scriptedProject({
      files: project({
        "home.png": png({ width: 1280, height: 720 }),
        "size.bench.json": measures(100, name),
      }),
      script: {
        developer: [
          {
            files: leaving({ "size.bench.json": measures(200, name) }),
            shell: `echo ${picture} | base64 -d > .left/home.png`,
          },
        ],
      },
      pipeline: { route: "quick", checks: [LEAVE] },
    });
    await json(root, ["run", "Darken the top"]);
    const { page, click, sees, isAccessible, complaints, requested } = await visit(context, root);
    async function seesEvidence() {
      await sees(name);
      await sees("+100.0%, worse");
      await page.getByAltText("Difference, in red: home.png").scrollIntoViewIfNeeded();
      await until(
        async () =>
          (await page.evaluate("[...document.images].map((i) => i.naturalWidth).join()")) ===
          "1280,1280,1280",
      );
      await isAccessible();
    }
    await click("link", "Darken the top");
    await seesEvidence();
    await page.goto(page.url().replace("/approval", ""));
    await seesEvidence();
    expect((await fetch(requested.find((url) => url.includes("/pictures/")))).status).toBe(401);

    write(
      root,
      leaving({ "size.bench.json": measures(200, name), "home.png": Buffer.from(picture, "base64") }),
    );
    for (const command of [["item", "evidence", "RL-1"], ["prove"]]) {
      const address = pathToFileURL((await json(root, command)).data.report).href;
      requested.length = 0;
      await page.goto(address);
      await seesEvidence();
      expect(requested.filter((url) => !url.startsWith("data:"))).toEqual([address]);
    }
    expect(complaints).toEqual([]);
  });

  test("the owner answers, tells while the page changes, reads the code, is told of a broken config, and reverts", async (context) => {
    const developer = [{ artifacts: { "question.md": "Tabs <b>or</b> spaces?" } }, { shell: waitFor("go") }];
    const { root, control, runs } = await scriptedProject({
      script: { developer },
      pipeline: { route: "quick" },
    });
    await json(root, ["run", "Indent"]);
    const { page, click, sees, stands, isAccessible, complaints } = await visit(context, root);
    await click("link", "Indent");
    await sees("Tabs <b>or</b> spaces?");
    await isAccessible();
    await page.getByLabel("Your answer").fill("Spaces.");
    await click("button", "Answer");

    await page.getByText("Tell it something").click();
    await page.getByLabel("This joins the request").fill("Two of them.");
    const config = read(root, "routelock.json");
    await until(() => runs().length === 2);
    write(root, { "routelock.json": "{" });
    await sees("No step begins until this is mended.");
    write(root, { "routelock.json": config });
    await click("button", "Tell");
    write(control, { go: "" });
    await stands("waits for approval");
    expect(runs("developer").at(-1).prompt).toContain("Two of them.");

    await click("link", "See the code");
    await sees("+round 3");
    await click("link", "Back to the item");
    for (const next of ["revert", "end"]) {
      await click("link", "Read and decide");
      await click("button", "Approve the delivery");
      await stands("delivered");
      if (next === "end") break;
      await page.getByText("Revert this item").click();
      await click("button", "Prepare the revert");
    }
    expect([read(root, "src/RL-1.txt"), complaints]).toEqual([undefined, []]);
  });

  test("an item goes from the form through a rejection and both approvals, and pages update live", async (context) => {
    const hostile = { ...valid.analysis("RL-1"), "01-brd.md": valid.artifact("RL-1", "brd", HOSTILE) };
    const changes = valid.review("RL-1", "verdict: changes-requested\n", "Name it better.");
    const { root, runs, control } = await scriptedProject({
      script: { analyst: [{ artifacts: hostile, shell: waitFor("go") }], reviewer: [{ artifacts: changes }] },
      pipeline: { checks: ["echo 3 tests pass"] },
    });
    const { server, page, requested, complaints, click, sees, stands, isAccessible } = await visit(
      context,
      root,
    );
    await sees("Nothing waits for you.");
    await isAccessible();

    await click("link", "Board");
    await page.getByLabel("What do you want?").fill(" ");
    await page.getByLabel("Priority").selectOption("high");
    await click("button", "Start");
    await page.getByRole("alert").waitFor();
    await page.getByLabel("What do you want?").fill("Double <b>numbers</b>\nAll of them.");
    await click("button", "Start");
    await sees("The analyst is at work.");
    await click("link", "Board");
    await sees("RL-1 · full · high");
    await isAccessible();
    await click("link", "Inbox");
    await sees("Nothing waits for you.");
    write(control, { go: "" });
    await click("link", "Double <b>numbers</b>");

    for (const text of [
      '<script>alert("script")</script>',
      "onerror=",
      "[click](javascript:",
      "![pixel]",
      "<!-- hidden orders -->",
      "more hidden orders",
      "docs (http://127.0.0.1:9/orders-in-an-address)",
      "turned\uFFFDround",
      "surplus cell",
    ])
      await sees(text);
    expect(await page.locator("main img, main script, main a:not([href^=http])").count()).toBe(0);
    expect(await page.locator(".threads tr").last().innerText()).toMatch(/REQ-1.*AC-1.*TC-1/s);
    await isAccessible();

    // A second tab still shows the first analysis when the second is written.
    const stale = await page.context().newPage();
    await stale.goto(page.url());
    await page.bringToFront();
    await page.getByLabel("Or say what is wrong").fill("Say who needs it.");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await click("link", "Read and decide on the analysis");
    expect(runs("analyst")[1].prompt).toContain("Say who needs it.");
    await stale.getByRole("button", { name: "Approve the analysis" }).click();
    expect(await stale.getByRole("alert").innerText()).toContain("It changed while you were reading");
    expect(runs("architect")).toEqual([]);
    await stale.close();

    await click("button", "Approve the analysis");
    await sees("↩ 1× to the developer");
    await page.getByRole("link", { name: "Read and decide on the delivery" }).waitFor();
    await page.getByText("QG-5 review: closed").click();
    await sees("Its verdict is changes-requested.");
    expect(await page.getByRole("row", { name: /^development/ }).innerText()).toMatch(/^development\s+2\s/);
    await isAccessible();
    await click("link", "Read and decide on the delivery");
    for (const text of ["+round 2", "3 tests pass", /TC-1.*pass/]) await sees(text);
    expect(await page.locator(".patch .removed").count()).toBe(0);
    const diff = await page.locator(".patch").textContent();
    expect([diff.includes("/06-adr/"), diff.includes("/01-brd.md")]).toEqual([false, false]);
    await sees("06-adr/001-one-function.md");
    await isAccessible();
    await click("button", "Approve the delivery");
    await stands("delivered");

    expect((await json(root, ["item", "show", "RL-1"])).data.item).toMatchObject({
      status: "delivered",
      title: "Double <b>numbers</b>",
    });
    expect([complaints, requested.filter((url) => !url.startsWith(server.url))]).toEqual([[], []]);
    expect((await server.stop()).exit).toBe(0);
    await sees("The server does not answer");
  });

  test("an escalation is retried or cancelled, and no agent gets the token", async (context) => {
    const { root, runs } = await scriptedProject({ script: { analyst: [{ exit: 1 }, { exit: 1 }] } });
    await json(root, ["run", "Add double(n)"]);
    const { page, click, sees, stands, isAccessible } = await visit(context, root, {
      ROUTELOCK_DASHBOARD_TOKEN: "made-up-dashboard-token",
    });
    await sees("escalation");
    await isAccessible();
    await click("link", "Add double(n)");
    await isAccessible();
    await click("button", "Retry");
    await until(() => runs().length === 2);
    await stands("escalated");
    await page.getByText("Cancel this item").click();
    await click("button", "Yes, cancel it");
    await stands("cancelled");
    await click("link", "Board");
    await click("link", "Closed");
    await sees("cancelled");
    expect(JSON.stringify(runs())).not.toContain("made-up-dashboard-token");
  });

  test("a merge's page shows its sensitive part and leads to the ticket and the pull request", async (context) => {
    const { github, root, env, file, push } = await team(context, await githubSite(context), {
      pipeline: { sensitive: { paths: ["src/**"] } },
    });
    const { server, page, click, sees, stands, isAccessible } = await visit(context, root, env);
    const issue = await file();
    await issue.answer(":approved:");
    await issue.asked();
    const links = () =>
      Promise.all(
        ["Ticket", "Pull request"].map((name) => page.getByRole("link", { name }).getAttribute("href")),
      );

    await page.goto(`${server.url}/items/issue-1`);
    expect(await links()).toEqual([github.link("/issues/1"), github.link("/pull/2")]);
    await click("link", "Read and decide on the merge");
    expect(await links()).toEqual([github.link("/issues/1"), github.link("/pull/2")]);
    expect(await page.locator("h3:text('Sensitive files') + .file").textContent()).toContain("+round 1");
    await isAccessible();
    expect(github.pulls.get(2).mergedAs).toBeUndefined();
    await click("button", "Approve the merge");
    await issue.merged();
    await sees(`Merged as ${github.pulls.get(2).mergedAs.slice(0, 10)}`);

    // The pages that only read go on while the server cannot read its settings.
    await push("main", { "routelock.json": "{" });
    await until(() => server.log().some(({ msg }) => msg === "polling failed"));
    await click("link", "Board");
    await click("link", "Add double(n)");
    await stands("waits for approval");
  });

  test("a live page waits with its update while a button is held down", async (context) => {
    const { root } = await scriptedProject();
    const { server, page, sees } = await visit(context, root);
    await page.addInitScript(`EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        this.addEventListener("message", ({ data }) => { window.latest = data; });
      }
    }`);
    await page.reload();
    await page.getByRole("link", { name: "board", exact: true }).hover();
    await page.mouse.down();
    await json(root, ["run", "Add double(n)"]);
    await until(() => page.evaluate("window.latest?.includes('Add double(n)')"));
    await page.mouse.up();
    await page.waitForURL(`${server.url}/board`);
    await sees("Add double(n)");
  });

  test("with only the approval gates: designs, plans, the guard's log and the scopes", async (context) => {
    const [proposal, plan] = ["openspec/changes/add-login/proposal.md", "docs/superpowers/plans/login.md"];
    const root = repository({
      [proposal]: "# Why\n\nPeople want to sign in.\n",
      "openspec/changes/add-login/design.md": "# Design\n\nA form.\n",
      "openspec/changes/add-login/builder-check.md": "Checked.\n",
      "specs/README.md":
        "## Scope Graph\n\n```mermaid\ngraph TD\n  app --> core\n```\n\n| Scope | Type |\n|-|-|\n| app | product |\n| core | library |\n",
    });
    await json(root, ["init", "--yes", "--agent", "claude"]);
    commit(root);
    const { page, click, sees, isAccessible } = await visit(context, root);

    await click("link", "add-login");
    await page.getByLabel("Or say what is wrong").fill("Who are these people?");
    await click("button", "Reject");
    await click("link", "Back to the inbox");
    await sees("Nothing waits for you.");
    expect((await json(root, ["status"])).data.changes[0].says).toContain("Who are these people?");

    write(root, { [proposal]: "# Why\n\nCustomers want to sign in.\n" });
    await click("link", "add-login");
    await click("button", "Approve the design");
    await click("link", "Back to the inbox");
    write(root, { [proposal]: "# Why\n\nStaff want to sign in.\n" });
    await click("link", "add-login");
    for (const text of ["-Customers want", "+Staff want", "A form."]) await sees(text);
    await isAccessible();
    await click("button", "Approve the design");
    await click("link", "Back to the inbox");
    write(root, { [plan]: "# Plan\n\n**Spec:** openspec/changes/add-login/\n\n- [ ] Build it\n" });
    await click("link", "add-login");
    await page.getByRole("button", { name: "Approve the plan" }).waitFor();
    const stale = await page.context().newPage();
    await stale.goto(page.url());
    await page.bringToFront();
    await click("button", "Approve the plan");
    await sees("approved the plan");
    await stale.getByLabel("Or say what is wrong").fill("Second thoughts.");
    await stale.getByRole("button", { name: "Reject" }).click();
    expect(await stale.getByRole("alert").innerText()).toContain("is approved already");
    expect(await stale.locator("pre").innerText()).toContain("Second thoughts.");
    await stale.close();
    expect((await json(root, ["verify"])).open).toBe(true);

    await click("link", "Guard log");
    await sees("Nothing has been denied.");
    const event = {
      hook_event_name: "PreToolUse",
      cwd: root,
      tool_name: "Bash",
      tool_input: { command: "routelock serve" },
    };
    execFileSync(process.execPath, [join(CLI, "../hook.cjs"), "claude"], { input: JSON.stringify(event) });
    await sees("`routelock serve` is for the owner");
    await isAccessible();
    await click("link", "Scopes");
    expect(await page.locator("svg path").count()).toBe(1);
    await isAccessible();
    await click("link", "Board");
    await sees("This repository uses only the approval gates.");
  });

  test("the door: token, cookie, host, origin and the forms' key", async (context) => {
    const { root } = await scriptedProject();
    await json(root, ["run", "A secret title"]);
    const { server, page, context: browsing, link } = await visit(context, root, { CLAUDECODE: "1" });
    const token = new URL(link).searchParams.get("token");
    const [{ name, value, httpOnly, sameSite }] = await browsing.cookies();
    expect([httpOnly, sameSite, value === token]).toEqual([true, "Strict", false]);

    const statusOf = async (path, init) =>
      (await fetch(server.url + path, { redirect: "manual", ...init })).status;
    const paths = [
      "/",
      "/board",
      "/log",
      "/scopes",
      "/api/items",
      "/items/RL-1",
      "/items/RL-1/approval",
      "/login?token=wrong",
      "/nothing",
    ];
    for (const headers of [
      {},
      { authorization: "Bearer wrong" },
      { accept: "text/event-stream", cookie: `${name}=wrong` },
    ])
      expect(await Promise.all(paths.map((path) => statusOf(path, { headers })))).toEqual(
        paths.map(() => 401),
      );
    const bearer = { authorization: `Bearer ${token}` };
    expect(
      await Promise.all(
        ["/healthz", "/items/RL-9", "/items/RL%001", "/nothing"].map((path) =>
          statusOf(path, { headers: bearer }),
        ),
      ),
    ).toEqual([200, 404, 404, 404]);
    const rebound = await new Promise((resolve) =>
      get(server.url, { headers: { ...bearer, host: "elsewhere.test" } }, resolve),
    );
    expect([rebound.resume().statusCode, rebound.headers["content-security-policy"]]).toEqual([
      403,
      expect.stringContaining("default-src 'none'"),
    ]);

    await page.goto(`${server.url}/items/RL-1/approval`);
    const seal = await page.locator("[name=seal]").first().inputValue();
    const key = await page.evaluate('localStorage.getItem("form key")');
    // Any other port of this host is sent the cookie.
    for (const path of ["/login", "/board", "/items/RL-1/approval"]) {
      const answer = await fetch(server.url + path, { headers: { cookie: `${name}=${value}` } });
      expect([answer.status, (await answer.text()).includes(key)]).toEqual([200, false]);
    }
    const post = (path, fields, origin) =>
      statusOf(path, {
        method: "POST",
        body: new URLSearchParams(fields),
        headers: { cookie: `${name}=${value}`, ...(origin && { origin }) },
      });
    for (const path of [
      "/items",
      "/items/RL-1/cancel",
      "/items/RL-1/retry",
      "/items/RL-1/approval",
      "/changes/a/design",
    ])
      expect([
        await post(path, {}, server.url),
        await post(path, { key }, "http://127.0.0.1:9"),
        await post(path, { key }, "null"),
      ]).toEqual([403, 403, 403]);
    const broken = { ...bearer, "content-type": "multipart/form-data; boundary=x" };
    expect(await statusOf("/items", { method: "POST", headers: broken, body: "No part." })).toBe(400);
    expect(await post("/items", { key, text: "x".repeat(100_001) })).toBe(409);
    expect(await post("/items", { key, text: "Soon", priority: "soon" })).toBe(409);
    expect(seal).toMatch(/[0-9a-f]{64}/);
    // This server was started in an agent's shell.
    expect(await post("/items/RL-1/approval", { key, seal, decision: "approve" }, server.url)).toBe(409);
    expect((await json(root, ["item", "list"])).data.items).toMatchObject([{ waitingFor: "analysis" }]);
  });
});
