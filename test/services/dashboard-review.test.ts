// Reviewing in real Chromium, with a scripted agent.
import { describe, expect, test } from "vitest";
import * as valid from "../support/artifacts.mjs";
import { json } from "../support/cli.ts";
import { visit } from "../support/dashboard.ts";
import { png } from "../support/evidence.ts";
import { scriptedProject } from "../support/project.ts";
import { nodeTests, sample } from "../support/proof.ts";
import { commit, read, repository, write } from "../support/repository.ts";

const headings = (page, level = 2) => page.locator(`main h${level}`).allTextContents();
const panel = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });

describe.concurrent("in a browser", () => {
  test("a delivery starts with its proof, takes comments on lines, and says at its second look what changed", async (context) => {
    const first = { ...sample.fix, "test/old.test.js": nodeTests(sample.SIGN), "yarn.lock": "locked\n" };
    const { root, runs } = await scriptedProject({
      files: sample.base,
      pipeline: { route: "quick", checks: ["node --test", "echo first check"] },
      script: {
        developer: [
          { files: first, shell: `echo ${png().toString("base64")} | base64 -d > logo.png` },
          { files: { "lib.js": `// Nine is the top.\n${sample.fix["lib.js"]}` } },
        ],
      },
    });
    await json(root, ["run", "Give clamp a top"]);
    const { page, click, sees, isAccessible, complaints } = await visit(context, root);
    await click("link", "Give clamp a top");

    expect((await headings(page)).slice(0, 2)).toEqual(["For you to decide", "What was proved"]);
    expect(await page.locator(".patch h3").allTextContents()).toEqual([
      "Tests that were changed or removed",
      "Source and other files",
      "New tests",
      "Generated and binary files",
    ]);
    expect(await page.locator(".files li").allInnerTexts()).toEqual(
      expect.arrayContaining(["lib.js +1 −1", "logo.png new, binary"]),
    );
    const lib = page.locator('[data-path="lib.js"]');
    expect((await lib.locator(".added mark").allTextContents()).join("")).toBe("min(Math., 9)");
    expect(await lib.locator(".added .is-number").allTextContents()).toEqual(["0", "9"]);
    expect(await page.getByText("+locked").isVisible()).toBe(false);
    await page.getByRole("link", { name: "yarn.lock" }).click();
    await sees("+locked");
    await page.getByRole("button", { name: "Fold all", exact: true }).click();
    expect(await page.locator(".file[open]").count()).toBe(0);
    await page.getByRole("button", { name: "Unfold all" }).click();

    await lib.getByRole("button", { name: "Comment on removed line 1" }).focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.keyboard.type("Why <b>nine</b>?");
    await page.getByRole("button", { name: "Comment on removed line 3" }).click();
    await page.keyboard.type("Keep this one.");
    await page.getByLabel("Or say what is wrong").fill("Two things.");
    await page.reload();
    await sees("2 comments go with a rejection.");
    await isAccessible();
    await click("button", "Approve the delivery");
    expect(await page.getByRole("alert").innerText()).toContain("an approval would drop that");
    await click("button", "Reject");

    const config = JSON.parse(read(root, "routelock.json"));
    await page.getByRole("link", { name: "Read and decide" }).waitFor();
    expect(runs("developer")[1].prompt).toMatch(
      /Two things.\n\ntest\/old.test.js:3, as it was.*\n> assert.equal\(lib.clamp\(5\), 5\);\nKeep this one.\n\nlib.js:1\n> exports.clamp = .*9\);\nWhy <b>nine<\/b>\?/,
    );
    config.pipeline.checks = ["node --test", "echo second check"];
    commit(root, { "routelock.json": JSON.stringify(config) });
    await click("link", "Read and decide");
    expect(await panel(page, "Why it came back").innerText()).toContain("Why <b>nine</b>?");
    expect(
      await panel(page, "Changes since you were last asked").locator(".added").allTextContents(),
    ).toEqual(["1+// Nine is the top."]);
    expect(await page.locator(".comment").count()).toBe(0);
    expect((await panel(page, "What the checks said").innerText()).match(/^(passed|not run).*/gm)).toEqual([
      "passed: node --test",
      "passed: echo first check",
      "not run yet, and must pass before it lands: echo second check",
    ]);
    await isAccessible();

    // Those that were not sent before the item moved on are kept.
    await lib.getByRole("button", { name: "Comment on line 1" }).click();
    await page.keyboard.type("Still open.");
    await json(root, ["item", "tell", "RL-1", "Also this."]);
    await page.goto(page.url().replace("/approval", ""));
    await click("link", "Read and decide");
    expect(await page.getByLabel("Or say what is wrong").inputValue()).toBe(
      "lib.js:1, in an earlier version\nStill open.",
    );

    // Comments on a page that is out of date are handed back.
    await lib.getByRole("button", { name: "Comment on line 1" }).click();
    await page.keyboard.type("Too late.");
    await json(root, ["item", "cancel", "RL-1"]);
    await click("button", "Reject");
    await sees(/lib.js:1\s+> .. Nine is the top.\s+Too late./);
    expect(complaints).toEqual([]);
  });

  test("a requirement is shown whole in whatever form, a wide table scrolls, and the tester's word is called that", async (context) => {
    const columns = [
      "Authorisation",
      "Reconciliation",
      "Idempotency",
      "Localisation",
      "Observability",
      "Accessibility",
    ];
    const row = (cells) => `| ${cells.join(" | ")} |\n`;
    const wide =
      row(columns) + row(columns.map(() => "-")) + row(columns.map((each) => `${each}_requirements_list`));
    const artifacts = {
      ...valid.analysis("RL-1"),
      "01-brd.md": valid.artifact("RL-1", "brd", wide),
      "02-trz.md": valid.artifact(
        "RL-1",
        "trz",
        "REQ-1: Every user may export all orders\nonly if they hold the finance role, and:\n\n- are ~~not~~ on duty\n\nExcept List<Order>.\n\n## REQ-2\n\nExports are logged.\n\n```\nwho, when\n```",
      ),
      "03-acceptance-criteria.md": valid.artifact(
        "RL-1",
        "acceptance-criteria",
        "| Id | For | Says |\n|-|-|-|\n| AC-1 | REQ-1, REQ-2 | A clerk is refused |",
      ),
    };
    const { root } = await scriptedProject({
      script: {
        analyst: [{ artifacts }, { shell: 'echo "\nFor clerks." >> "$ROUTELOCK_ITEM_DIR/01-brd.md"' }],
      },
    });
    await json(root, ["run", "Export orders"]);
    const { page, click, sees, isAccessible } = await visit(context, root);
    await click("link", "Export orders");
    expect(await page.locator(".threads").innerText()).toMatch(
      /all orders only if they hold the finance role.*on duty.*Except List<Order>.*A clerk is refused.*Exports are logged.*who, when/s,
    );
    for (const width of [360, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const linesOfCells = await panel(page, "01-brd.md")
        .locator("th, td")
        .evaluateAll((cells) =>
          cells.map((cell) => {
            const range = document.createRange();
            range.selectNodeContents(cell);
            return range.getClientRects().length;
          }),
        );
      expect(linesOfCells).toEqual(Array(12).fill(1));
    }
    await isAccessible();

    await json(root, ["item", "tell", "RL-1", "Say for whom."]);
    await page.goto(page.url().replace("/approval", ""));
    await click("link", "Read and decide");
    expect((await headings(page)).slice(0, 2)).toEqual([
      "Why it came back",
      "Changes since you were last asked",
    ]);
    for (const text of ["The owner said: Say for whom.", "+For clerks."]) await sees(text);
    await click("button", "Approve the analysis");
    await click("link", "Read and decide on the delivery");
    expect(await page.locator(".threads .badge").first().innerText()).toContain("pass, says the tester");
  });

  test("typed answers outlive other posts and their own form, and never go to another question", async (context) => {
    const asks = (question) => ({ artifacts: { "question.md": question } });
    const { root, runs } = await scriptedProject({
      pipeline: { route: "quick" },
      script: { developer: ["Drop the table?", "Delete the backups?"].map(asks) },
    });
    for (const request of ["First", "Second"]) await json(root, ["run", request]);
    const { page, sees } = await visit(context, root);
    const field = (on, id) => on.getByLabel(`Your answer to ${id}`);
    const send = (on, id) => on.locator(`form[action$=${id}] button`).click();
    await field(page, "RL-1").fill("No.");
    await field(page, "RL-2").fill("Yes.");
    await send(page, "RL-1");
    await sees("Delete the backups?");
    expect([await field(page, "RL-1").inputValue(), await field(page, "RL-2").inputValue()]).toEqual([
      "",
      "Yes.",
    ]);

    const stale = await page.context().newPage();
    await stale.addInitScript("EventSource = class { close() {} }");
    await stale.goto(new URL("/", page.url()).href);
    await page.bringToFront();
    await json(root, ["item", "tell", "RL-2", "Keep it."]);
    await page.getByText("Delete the backups?").nth(1).waitFor();
    expect(await page.getByRole("alert").innerText()).toMatch(/Your words were not sent:\s+Yes./);
    await field(stale, "RL-2").fill("Yes, do.");
    await send(stale, "RL-2");
    expect(await stale.getByRole("alert").innerText()).toContain("nothing was recorded");
    expect([await stale.getByLabel("Your answer").inputValue(), runs().length]).toEqual(["Yes, do.", 4]);
  });

  test("a design and a plan that come back say why, and what changed", async (context) => {
    const [design, plan] = ["design", "tasks"].map((name) => `openspec/changes/add-login/${name}.md`);
    const root = repository({
      "openspec/changes/add-login/proposal.md": "# Why\n\nTo sign in.\n",
      "openspec/changes/add-login/builder-check.md": "Checked.\n",
      [design]: "# Design\n\nA form.\n",
    });
    await json(root, ["init", "--yes", "--agent", "claude"]);
    commit(root);
    const { page, click, sees, isAccessible } = await visit(context, root);
    async function decide(reason) {
      if (reason) await page.getByLabel("Or say what is wrong").fill(reason);
      await click("button", reason ? "Reject" : "Approve");
      await click("link", "Back to the inbox");
    }
    async function open(files, ...texts) {
      write(root, files);
      await click("link", "add-login");
      for (const text of texts) await sees(text);
    }

    await open({});
    await decide("No passwords.");
    await open(
      { [design]: "# Design\n\nA link by mail.\n" },
      "rejected it: No passwords.",
      "-A form.",
      "+A link by mail.",
    );
    await isAccessible();
    await decide();
    await open({ [plan]: "- [ ] Send it\n" });
    await decide("And check it.");
    await open({ [plan]: "- [ ] Send it\n- [ ] Check it\n" }, "rejected it: And check it.", /^\+.*Check it/);
    await decide();
    await open({ [design]: "# Design\n\nA code by mail.\n" });
    expect(await headings(page)).not.toContain("Why it came back");
    await decide();
    await open({}, "The design has changed", "+A code by mail.");
  });
});
