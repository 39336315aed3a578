// The board, the inbox and an item's page in real Chromium.
import { afterAll, describe, expect, test } from "vitest";
import { openPostgresStore } from "../../src/store/postgres/open.ts";
import { admitted, hasValidSignature, line, request, worker } from "../store/behaviour.ts";
import * as valid from "../support/artifacts.mjs";
import { approve, json, until } from "../support/cli.ts";
import { visit } from "../support/dashboard.ts";
import { builtIn, ran } from "../support/machine.ts";
import { claudeEnvironment, isFirstTurn, scriptedModel } from "../support/model.ts";
import { startPostgres } from "../support/postgres.mjs";
import { scriptedProject, waitFor } from "../support/project.ts";
import { read, write } from "../support/repository.ts";

const postgres = await startPostgres();
afterAll(postgres.stop);

const onPostgres = async () => ({ ROUTELOCK_DATABASE_URL: await postgres.newDatabase() });
const itemsIn = async (root, env) => (await json(root, ["item", "list"], env)).data.items;
const timelineOf = async (root, env) =>
  (await json(root, ["item", "show", "RL-1"], env)).data.timeline.map(({ says }) => says);
const textsOf = async (locator) => (await locator.allTextContents()).map((text) => text.trim());

/** The worst double click: the first post has done its work before the second is sent, and its answer is never shown. */
async function clickTwice(page, name) {
  const answered = page.waitForEvent("load");
  await page.getByRole("button", { name, exact: true }).evaluate(async (button) => {
    const { form } = button;
    const body = new URLSearchParams(new FormData(form, button));
    await fetch(form.action, { method: "POST", body, redirect: "manual" });
    // An update may have taken the form away meanwhile.
    document.body.append(form);
    button.click();
  });
  await answered;
}

/** An item whose first role has asked a question, so that no server works on it. */
async function asking(store, id, { route = "full", logs = [], ...more } = {}) {
  const createdAt = new Date().toISOString();
  await store.create({ ...request(id), text: `Request ${id}`, createdAt, route: builtIn(route), ...more });
  await store.finish((await store.claim(worker(), id, 1)).claim, admitted);
  const { claim } = await store.claim(worker(), id, 1);
  await store.heartbeat(claim, logs);
  await store.finish(claim, ran(claim.task.stage, { is: "asked", question: "Which?" }));
}

describe.concurrent("in a browser", () => {
  test("on PostgreSQL, the board counts, orders, searches and filters all its pages, and nothing long is cut unsaid", async (context) => {
    const [{ root }, env] = [await scriptedProject(), await onPostgres()];
    const store = openPostgresStore(env.ROUTELOCK_DATABASE_URL, hasValidSignature);
    context.onTestFinished(store.close);
    const logs = Array.from({ length: 520 }, (_, index) => line(`Step ${index + 1}.`));
    await asking(store, "RL-1", { text: "Very long indeed. ".repeat(300), logs });
    await asking(store, "RL-2", { text: `Prices\n100%_off "<b>'; --`, route: "quick" });
    for (let number = 3; number < 64; number += 1) await asking(store, `RL-${number}`);
    await asking(store, "RL-64", { priority: "urgent" });
    const { server, page, click, sees, complaints, isAccessible } = await visit(context, root, env);
    const [columns, cards] = [page.locator(".stages section:not(.vacant) h2"), page.locator(".cards li > a")];
    async function search(words) {
      await page.getByRole("searchbox").fill(words);
      await click("button", "Search");
      await page.waitForURL((url) => url.searchParams.get("search") === words);
    }

    await click("link", "Board");
    await sees("4 on other pages");
    expect(await textsOf(columns)).toEqual(["analysis 63", "development 1"]);
    expect((await textsOf(cards))[0]).toBe("Request RL-64");
    await sees("development, review, your approval, land, deploy");

    await search("request");
    await click("link", "medium");
    await click("link", "Next");
    await sees("Page 2 of 2");
    expect(await textsOf(cards)).toEqual(["Request RL-63"]);
    await store.prioritise("RL-64", "medium");
    await sees("Open (62)");
    expect(await textsOf(cards)).toEqual(["Request RL-63", "Request RL-64"]);
    await isAccessible();

    await search(`%_OFF "<b>';`);
    expect(await textsOf(cards)).toEqual(["Prices"]);
    await click("link", "full");
    await sees("No open work items match.");
    await click("link", "Show all");
    await click("link", /^development$/);
    await sees("Open (1)");

    await page.goto(`${server.url}/items/RL-1`);
    expect(await page.locator("h1").innerText()).toMatch(/^Very long.{70,90}…$/);
    await sees("Older lines are left out here.");
    await isAccessible();
    await click("link", "Read the whole log");
    await sees("Step 520.");
    await isAccessible();
    await click("link", "Previous");
    await sees("Step 1.");
    expect(complaints).toEqual([]);
  });

  test("a double click acts once, a later request acts again, and the second item is queued behind the first", async (context) => {
    const developer = [{ shell: waitFor("go"), exit: 1 }];
    const { root, control } = await scriptedProject({ script: { developer }, pipeline: { route: "quick" } });
    const env = await onPostgres();
    const { server, page, click, sees, stands, complaints, isAccessible } = await visit(context, root, env);
    async function start(press) {
      await click("link", "Board");
      await page.getByLabel("What do you want?").fill("Add double(n)");
      await press();
    }
    await start(() => clickTwice(page, "Start"));
    await sees("The developer is at work.");
    expect([page.url(), (await itemsIn(root, env)).length]).toEqual([`${server.url}/items/RL-1`, 1]);

    await start(() => page.getByRole("button", { name: "Start" }).dblclick({ delay: 30 }));
    await sees("Queued behind RL-1. Next: the developer.");
    await stands("queued");
    await isAccessible();
    await click("link", "Board");
    await sees(/queued behind RL-1/);
    expect(await textsOf(page.locator(".cards .badge"))).toEqual(["▸ working", "– queued"]);
    await isAccessible();
    await json(root, ["item", "cancel", "RL-2"], env);

    write(control, { go: "" });
    await click("link", "Add double(n)");
    await stands("escalated");
    const stale = await page.context().newPage();
    let hasPosted = false;
    await stale.route("**", (route) => {
      hasPosted ||= route.request().method() === "POST";
      return hasPosted || route.request().isNavigationRequest() ? route.continue() : route.abort();
    });
    await stale.goto(page.url());
    await page.bringToFront();
    await clickTwice(page, "Retry");
    await stands("waits for approval");
    expect(await page.getByRole("alert").count()).toBe(0);

    // A tab that was not kept up to date is refused, and its page is then live again.
    await stale.getByRole("button", { name: "Retry" }).click();
    await stale.getByText("There is nothing to retry now.").waitFor();
    await click("link", "Read and decide");
    await clickTwice(page, "Approve the delivery");
    await stands("delivered");
    expect(await page.getByRole("alert").count()).toBe(0);
    await stale.getByRole("heading", { name: "Now delivered" }).waitFor();
    expect((await timelineOf(root, env)).filter((says) => /retry|approved/.test(says))).toHaveLength(2);
    expect(complaints).toEqual([]);
  });

  test("a red base is allowed, a question is answered in the inbox, and the third return closes the reviewer's gate", async (context) => {
    const no = { artifacts: valid.review("RL-1", "verdict: changes-requested\n", "Name it better.") };
    const question = { artifacts: { "question.md": "Tabs <b>or</b> spaces?\n\nBoth are in use." } };
    const { root, runs } = await scriptedProject({
      script: { developer: [question], reviewer: [no, no, no] },
      pipeline: { route: "quick", checks: ["test -e src/RL-1.txt"] },
    });
    const env = await onPostgres();
    await json(root, ["run", "Indent"], env);
    const { page, click, sees, stands, complaints, isAccessible } = await visit(context, root, env);
    await click("link", "Indent");
    await page.getByRole("link", { name: "Read the log" }).waitFor();
    await isAccessible();
    await click("button", "Allow a red base");

    await click("link", "Inbox");
    await sees("Both are in use.");
    await isAccessible();
    await page.getByLabel("Your answer to RL-1").fill("Spaces.");
    await clickTwice(page, "Answer");
    await sees("RL-1 has your answer");
    await sees("This is return 3");
    expect(runs("developer")[1].prompt).toContain("Spaces.");

    await click("link", "Indent");
    await stands("escalated");
    expect(await textsOf(page.locator(".route .bad strong"))).toEqual(["QG-5"]);
    expect(await textsOf(page.locator(".route .good strong"))).toEqual(["QG-0", "QG-4"]);
    await isAccessible();
    await page.getByLabel("Or advise the developer").fill("Call it indent.");
    await click("button", "Advise");
    await stands("waits for approval");
    expect(runs("developer").at(-1).prompt).toContain("Call it indent.");
    expect((await timelineOf(root, env)).filter((says) => says.includes("Spaces."))).toHaveLength(1);
    expect(complaints).toEqual([]);
  });

  test("a cancel warns of a running deploy, lets it end, and records both", async (context) => {
    const deploy = `echo Half way; ${waitFor("go")}; echo whole > "$CONTROL/deployed"`;
    const { root, control } = await scriptedProject({ pipeline: { route: "quick", deploy } });
    await json(root, ["run", "Ship"]);
    await approve(root, "RL-1", "delivery");
    const { server, page, click, sees, stands, isAccessible } = await visit(context, root);
    await page.goto(`${server.url}/items/RL-1`);
    await sees("At work: deploying.");
    await page.getByText("Cancel this item").click();
    await sees("A deploy that is running is not stopped");
    await click("button", "Yes, cancel it");
    await stands("cancelling");
    await sees("The deploy of RL-1 is running, and is not stopped half way.");
    await isAccessible();

    write(control, { go: "" });
    await stands("cancelled");
    await sees("stays on main");
    expect(read(control, "deployed")).toBe("whole\n");
    expect((await timelineOf(root)).slice(-3)).toEqual(["The owner cancelled it", "Deployed", "Cleaned up"]);
  });

  test("Claude Code's usage limit pauses an item, and a cancelled run's time and cost are counted", async (context) => {
    const resets = Math.floor(Date.now() / 1000) + 3600;
    const headers = {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": resets,
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    };
    let [isLimited, isThinking] = [true, false];
    const model = await scriptedModel((asked) => {
      if (isLimited) return { status: 429, headers, error: { type: "rate_limit_error", message: "limit" } };
      if (isFirstTurn(asked)) return { tools: [{ name: "Bash", input: { command: "true" } }] };
      isThinking = true;
      return new Promise(() => {});
    });
    const agent = { kind: "claude", command: undefined };
    const { root } = await scriptedProject({ pipeline: { route: "quick", agent } });
    const env = {
      ...(await onPostgres()),
      ...claudeEnvironment(model, { CLAUDE_CODE_OAUTH_TOKEN: "made-up" }),
    };
    const { page, click, sees, stands, isAccessible } = await visit(context, root, env);
    await click("link", "Board");
    await page.getByLabel("What do you want?").fill("Add double(n)");
    await click("button", "Start");
    await stands("paused");
    await sees(`It goes on by itself at ${new Date(resets * 1000).toISOString()}.`);
    expect(await page.locator(".route .bad").count()).toBe(0);
    await isAccessible();

    isLimited = false;
    await click("button", "Retry");
    await until(() => isThinking);
    await page.getByText("Cancel this item").click();
    await click("button", "Yes, cancel it");
    await sees(/The developer was stopped \(.*s, \$0\.\d+\)/);
    const [{ status, costUsd }] = await itemsIn(root, env);
    expect([status, costUsd > 0]).toEqual(["cancelled", true]);
    expect(await textsOf(page.getByRole("row", { name: /^development/ }).getByRole("cell"))).toEqual([
      "development",
      "2",
      expect.stringMatching(/[1-9]\d* s|min/),
      `$${costUsd.toFixed(4)}`,
    ]);
  });
});
