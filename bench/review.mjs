// How long Chromium takes to open the delivery of a large patch, beside that of a patch of one file.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startChromium } from "../test/support/browser.mjs";
import { env, HOME, here, median, times } from "./measure.mjs";

const CLI = here("../dist/cli.js");
const [FILES, LINES, PAIRS] = [200, 50, 9];
const cwd = join(HOME, "project");
const git = (...args) => execFileSync("git", args, { cwd, env });
const routelock = (...args) =>
  spawnSync(process.execPath, [CLI, ...args, "--json"], { cwd, env, encoding: "utf8" });

// Our own source stands for real code. The agent edits every line, so each of them is coloured and compared by words.
const source = readdirSync(here("../src"), { recursive: true })
  .filter((name) => name.endsWith(".ts") && !name.startsWith("secrets"))
  .flatMap((name) => readFileSync(join(here("../src"), name), "utf8").split("\n"));
const AGENT = `if [ "$ROUTELOCK_ROLE" = developer ]; then
  if [ "$ROUTELOCK_ITEM" = RL-1 ]; then set examples/0.ts; else set examples/*.ts; fi
  for file; do sed 's|$| // edited|' "$file" > edited && mv edited "$file"; done
else
  printf -- '---\\ntype: review\\nitem: %s\\nstatus: ready\\nversion: 1\\nverdict: approved\\n---\\n\\nGood.\\n' "$ROUTELOCK_ITEM" > "$ROUTELOCK_ITEM_DIR/12-review.md"
fi`;

mkdirSync(join(cwd, "examples"), { recursive: true });
for (const nth of times(FILES, (nth) => nth - 1))
  writeFileSync(
    join(cwd, `examples/${nth}.ts`),
    `${source.slice((nth * LINES) / 2, ((nth + 1) * LINES) / 2).join("\n")}\n`,
  );
const pipeline = {
  route: "quick",
  checks: ["true"],
  agent: { kind: "command", command: ["/bin/sh", "-ec", AGENT] },
};
writeFileSync(join(cwd, "routelock.json"), JSON.stringify({ pipeline }));
git("init", "--quiet", "--initial-branch=main");
git("config", "user.name", "Bench");
git("config", "user.email", "bench@example.test");
routelock("init", "--yes");
git("add", "--all");
git("commit", "--quiet", "--message=Begin");
for (const request of ["Edit one file", "Edit them all"]) {
  const { status, stdout } = routelock("run", request);
  assert.equal(status, 3, stdout);
}

const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
  cwd,
  env,
  stdio: ["ignore", "pipe", "ignore"],
});
const browser = await startChromium();
try {
  const link = (await once(createInterface(server.stdout), "line"))[0].split(" ")[1];
  const page = await browser.newPage();
  await page.goto(link);
  await page.waitForURL(new URL("/", link).href);
  /** Until it is loaded and painted. */
  async function open(id, lines) {
    await page.goto("about:blank");
    const began = performance.now();
    await page.goto(new URL(`/items/${id}/approval`, link).href);
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    const ms = performance.now() - began;
    assert.equal(await page.evaluate("document.querySelectorAll('.added, .removed').length"), lines);
    return ms;
  }
  const pairs = [];
  for (const _ of times(PAIRS, String))
    pairs.push([await open("RL-1", LINES), await open("RL-2", FILES * LINES)]);
  console.table({
    "one file, ms": Math.round(median(pairs.map(([small]) => small))),
    [`${FILES} files and ${FILES * LINES} lines, ms`]: Math.round(median(pairs.map(([, large]) => large))),
    "ratio, median of pairs": Number(median(pairs.map(([small, large]) => large / small)).toFixed(1)),
    "ratio, at the first opening": Number((pairs[0][1] / pairs[0][0]).toFixed(1)),
  });
} finally {
  await browser.close();
  await once(server.kill() && server, "exit");
}
