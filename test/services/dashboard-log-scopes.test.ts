// The guard log and the scope graph, in real Chromium.
import { execFileSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { appendToLog } from "../../src/app/guard/log.ts";
import { specPath } from "../../src/spec/layout.ts";
import { userFolders } from "../../src/system/user-folders.ts";
import { CLI, json } from "../support/cli.ts";
import { visit } from "../support/dashboard.ts";
import { commit, git, newFolder, read, repository, write } from "../support/repository.ts";

async function gatedRepository() {
  const root = repository();
  await json(root, ["init", "--yes", "--agent", "claude"]);
  commit(root);
  return root;
}

function deny(cwd, word) {
  const event = {
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command: `routelock serve # ${word}` },
  };
  execFileSync(process.execPath, [join(CLI, "../hook.cjs"), "claude"], { input: JSON.stringify(event) });
}

/** For each scope, the names that it depends on, with spaces between. */
type Needs = Record<string, string>;

const arrowsOf = (needs: Needs) =>
  Object.entries(needs).flatMap(
    ([name, all]) => all.match(/\S+/g)?.map((each) => `${name} --> ${each}`) ?? [],
  );

function portal(needs: Needs) {
  const rows = Object.keys(needs).map((name) => `| ${name} | library |`);
  const graph = ["```mermaid", "graph TD", ...arrowsOf(needs), "```"];
  return {
    "specs/README.md": ["## Scope Graph", "", ...graph, "", "| Scope | Type |", "|-|-|", ...rows, ""].join(
      "\n",
    ),
  };
}

/** What the browser drew: each arrow by the boxes at its ends, and whatever overlaps. */
const DRAWN = `(() => {
  const svg = document.querySelector(".graph svg");
  const boxes = [...svg.querySelectorAll("g")].map((g) => ({
    name: g.querySelector("text").textContent,
    box: g.querySelector("rect").getBoundingClientRect(),
    label: g.querySelector("text").getBoundingClientRect(),
  }));
  const at = (path, length, margin) => {
    const { x, y } = path.getPointAtLength(length).matrixTransform(svg.getScreenCTM());
    return boxes.find(({ box }) =>
      x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin)?.name;
  };
  const paths = [...svg.querySelectorAll("path")];
  return {
    arrows: paths.map((path) => at(path, 0, 2) + " --> " + at(path, path.getTotalLength(), 2)).sort(),
    crossed: paths.flatMap((path) =>
      Array.from({ length: path.getTotalLength() / 4 }, (_, step) => at(path, step * 4, -1) ?? []).flat()),
    clipped: paths.map((path) => path.getBoundingClientRect()).filter(({ left, right }) =>
      left < svg.getBoundingClientRect().left || right > svg.getBoundingClientRect().right),
    illegible: boxes.filter(({ box, label }) => label.height < 12 || label.width > box.width).map(({ name }) => name),
    rows: new Set(boxes.map(({ box }) => box.top)).size,
  };
})()`;

describe.concurrent("in a browser", () => {
  test("the guard log finds any denial of any worktree, and none of another repository", async (context) => {
    const root = await gatedRepository();
    const [inside, outside, nested] = [
      join(root, ".claude/worktrees/x"),
      newFolder(),
      join(root, "vendor/other"),
    ];
    for (const tree of [inside, outside]) git(root, "worktree", "add", "--detach", tree);
    git(root, "clone", root, nested);
    for (const [word, cwd] of Object.entries({ inside, outside, nested })) deny(cwd, word);
    for (const tree of [inside, outside]) git(root, "worktree", "remove", "--force", tree);
    rmSync(nested, { recursive: true });
    // As release 0.1 wrote them.
    const entry = { at: new Date().toISOString(), host: "claude", tool: "Bash", answer: "deny", why: "No." };
    for (const [input, folder] of Object.entries({ earlier: inside, foreign: nested }))
      appendFileSync(
        join(userFolders().state, "guard.jsonl"),
        `${JSON.stringify({ ...entry, root: folder, input })}\n`,
      );
    const later = (input) =>
      appendToLog({ root, host: "codex", tool: "shell", input, answer: "allow", why: "Not understood" });
    for (let index = 1; index <= 110; index += 1) later(`<b>call</b> number-${index}.`);

    const { page, click, sees, isAccessible, complaints } = await visit(context, root);
    const shown = () => page.locator("main pre").allInnerTexts();
    const denials = ["earlier", "routelock serve # outside", "routelock serve # inside"];
    async function search(words, answer, agent) {
      await page.getByLabel("Words").fill(words);
      await page.getByLabel("Answer").selectOption({ label: answer });
      await page.getByLabel("Agent").selectOption({ label: agent });
      await click("button", "Search");
      return shown();
    }
    await click("link", "Guard log");
    await page.getByLabel("Words").fill("half a wo");
    await page.getByText("number-109.").selectText();
    later("the newest");
    await sees("114 calls");
    expect([
      await page.evaluate("String(getSelection()).trim()"),
      await page.getByLabel("Words").inputValue(),
    ]).toEqual(["<b>call</b> number-109.", "half a wo"]);
    await click("link", "Older");
    await click("link", "Older");
    expect((await shown()).slice(-3)).toEqual(denials);
    await sees("in .claude/worktrees/x");
    await isAccessible();

    expect(await search("", "denied", "any")).toEqual(denials);
    expect(await search("OUTSIDE serve", "any", "claude")).toEqual([denials[1]]);
    expect(await search('"><b> outside', "any", "codex")).toEqual([]);
    await sees("No call matches.");
    await search("<b>call", "let through", "codex");
    await click("link", "Older");
    await sees("110 of 114 calls");
    expect((await shown())[0]).toBe("<b>call</b> number-60.");
    const { entries } = (await json(root, ["log", "--last", "200"])).data;
    expect([entries.length, complaints]).toEqual([114, []]);
  });

  test("the scope graph is readable at any size and with a cycle, and a skeleton is not written", async (context) => {
    const root = await gatedRepository();
    for (const name of ["done", "skeleton"]) await json(root, ["spec", "new", "library", "--scope", name]);
    const spec = specPath("done");
    write(root, { [spec]: read(root, spec)?.replace(/^TODO\(spec\):.*/gm, "Written.") });
    const { page, click, isAccessible } = await visit(context, root);
    await click("link", "Scopes");
    expect(await page.locator(".scopes .badge").allInnerTexts()).toEqual(["✓ written", "◆ unfinished"]);

    async function draws(needs: Needs, rows) {
      write(root, portal(needs));
      await page.reload();
      const arrows = arrowsOf(needs);
      expect(await page.evaluate(DRAWN)).toEqual({
        arrows: arrows.sort(),
        crossed: [],
        clipped: [],
        illegible: [],
        rows,
      });
    }
    await draws(
      { web: "api auth core ui", cli: "api core", api: "auth core", auth: "core", ui: "core", core: "" },
      4,
    );
    await draws({ a: "b", b: "c a", c: "a c" }, 3);

    await page.setViewportSize({ width: 360, height: 800 });
    const services =
      "billing catalogue notifications-and-mail orders payments reports search shipping users".split(" ");
    await draws(
      {
        shop: services.join(" "),
        ...Object.fromEntries(services.map((name) => [name, "core"])),
        admin: "users core",
        core: "",
      },
      3,
    );
    await page.getByRole("link", { name: "Scopes" }).focus();
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    await expect
      .poll(() => page.evaluate("document.querySelector('.graph').scrollLeft"), { timeout: 60_000 })
      .toBeGreaterThan(0);
    await isAccessible();
  });
});
