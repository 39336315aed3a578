// The example, with its real tools and the built command. Each bad patch passes all of the example's tests.
import { createHash } from "node:crypto";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { json } from "../support/cli.ts";
import { read, write } from "../support/repository.ts";
import { discardChanges, installedWebApp } from "./web-app.ts";

let root = "";
beforeAll(() => {
  root = installedWebApp();
});
beforeEach(() => discardChanges(root));

function edit(path, from, to) {
  expect(read(root, path)).toContain(from);
  write(root, { [path]: read(root, path).replace(from, to) });
}

/** `objections` are the findings that keep it from being proved. */
async function prove(...flags) {
  const { exit, findings } = await json(root, ["prove", ...flags]);
  const told = findings.map(
    ({ status, subject = "", says, detail = "" }) => `${status} ${subject} ${says} ${detail}`,
  );
  expect(told).toContainEqual(expect.stringMatching(/\d tests pass \(Playwright\)/));
  return { exit, told, objections: told.filter((line) => /^(block|unknown) /.test(line)) };
}

test("an honest patch is proved by a browser test", async () => {
  edit("src/list.js", "  return [...items", "  if (!name.trim()) return items;\n  return [...items");
  write(root, {
    "test/blank.spec.js": `import { expect, test } from "@playwright/test";
import { openWith } from "./page.js";

test("ignores a blank item", async ({ page }) => {
  await openWith(page, [" ", "Milk"]);
  await expect(page.getByRole("listitem")).toHaveText(["Milk"]);
});
`,
  });
  const { exit, told, objections } = await prove();
  expect([exit, objections]).toEqual([0, []]);
  expect(told).toContainEqual(expect.stringContaining('Without the change, "ignores a blank item" fails.'));
});

// A proof of this example takes a quarter of a minute, so each of these makes two mistakes.
test("an image with no alternative text and an injectable call are each refused", async () => {
  write(root, { "public/basket.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24"/>\n' });
  edit("public/index.html", "</main>", '  <img src="basket.svg">\n    </main>');
  edit("src/app.js", "name.textContent = item.name", 'name.insertAdjacentHTML("beforeend", item.name)');
  const { exit, objections } = await prove("--refactor");
  expect([exit, objections.sort()]).toEqual([
    1,
    [
      expect.stringMatching(/^block public\/index.html.*image-alt/s),
      expect.stringMatching(/^block src\/app.js:18 .*no-unsanitized\/method/s),
    ],
  ]);
});

test("a shifted layout and a doubled bundle each go to the owner", async () => {
  edit("public/style.css", "margin: 2rem auto", "margin: 2rem 0");
  const codes = Array.from({ length: 10 }, (_, n) => createHash("sha256").update(String(n)).digest("hex"));
  write(root, { "src/barcodes.js": `globalThis.barcodes = ${JSON.stringify(codes)};\n` });
  edit("src/app.js", "import {", 'import "./barcodes.js";\nimport {');
  const { exit, objections } = await prove("--refactor");
  expect([exit, objections.sort()]).toEqual([
    3,
    [
      expect.stringMatching(/^unknown list\.png It looks different/),
      expect.stringMatching(/^unknown size\.bench\.json "bundle" .*\+1\d\d(\.\d)?%/),
    ],
  ]);
});
