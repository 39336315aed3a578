// Pictures of the dashboard, on the demo's project: `npm run screenshots` for those of the docs, or with a folder
// for every page there, wide and narrow, light and dark.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { startChromium } from "../test/support/browser.mjs";

const [everything] = process.argv.slice(2);
const HOME = mkdtempSync(join(tmpdir(), "routelock-pictures-"));
process.on("exit", () => rmSync(HOME, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME, TMPDIR: HOME };
const run = (file, args, options) =>
  spawnSync(process.execPath, [resolve("dist", file), ...args], { env, encoding: "utf8", ...options });

const root = JSON.parse(run("cli.js", ["demo", "--yes", "--json"]).stdout).data.project;
Object.assign(env, {
  XDG_STATE_HOME: join(dirname(root), "state"),
  XDG_CONFIG_HOME: join(dirname(root), "config"),
});
const routelock = (...args) => JSON.parse(run("cli.js", [...args, "--json"], { cwd: root }).stdout).data;

// The demo's agent knows one change. Taken back, it can be delivered once more; after that it escalates.
execFileSync("git", ["reset", "--quiet", "--hard", "HEAD^"], { cwd: root, env });
for (const request of ["Let the export quote commas", "Let the export choose its columns"]) {
  const { id } = routelock("run", request, "--priority", "high").item;
  routelock("approve", id, "analysis", "--confirm", routelock("approve", id, "analysis").code);
  routelock("run", "--item", id);
}
routelock("run", "Import contacts from a CSV file");
routelock("spec", "new", "infrastructure", "--scope", "tooling");
routelock("spec", "new", "library", "--scope", "csv", "--depends-on", "tooling");
routelock("spec", "new", "product", "--scope", "contacts", "--depends-on", "csv,tooling");
routelock("spec", "new", "interface", "--scope", "web", "--depends-on", "csv");
const change = join(root, "openspec/changes/merge-duplicates");
mkdirSync(change, { recursive: true });
for (const name of ["proposal", "design", "tasks", "builder-check"])
  writeFileSync(
    join(change, `${name}.md`),
    `# Merge duplicates: ${name}\n\nTwo contacts with **one address** become one.\n\n- [ ] Find them\n- [ ] Keep the newer \`name\`\n`,
  );
const call = {
  hook_event_name: "PreToolUse",
  cwd: root,
  tool_name: "Bash",
  tool_input: { command: `echo 'design: ok' > openspec/changes/merge-duplicates/approval.md` },
};
run("hook.cjs", ["claude"], { input: JSON.stringify(call) });

const server = spawn(process.execPath, [resolve("dist/cli.js"), "serve", "--port", "0"], {
  cwd: root,
  env,
  stdio: ["ignore", "pipe", "ignore"],
});
const browser = await startChromium();
try {
  const link = (await once(createInterface(server.stdout), "line"))[0].replace("Dashboard: ", "");
  const page = await browser.newPage();
  await page.goto(link);
  await page.waitForURL(new URL("/", link).href);
  async function take(path, file, [width, height], colorScheme, fullPage) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    await page.goto(new URL(path, link).href);
    await page.screenshot({ path: file, fullPage });
  }

  if (!everything) {
    await take("/items/RL-2", "docs/dashboard.png", [1200, 720], "light", false);
    await page.goto(new URL("/items/RL-2/approval", link).href);
    await page.locator(".patch .added button").first().click();
    await page.keyboard.type("A carriage return needs quoting too.");
    await page.locator(".patch").screenshot({ path: "docs/review.png" });
  }
  const paths = [
    "/",
    "/board",
    "/items/RL-1",
    "/items/RL-2/approval",
    "/items/RL-2/diff",
    "/items/RL-3",
    "/items/RL-4/approval",
    "/changes/merge-duplicates/design",
    "/log",
    "/scopes",
    "/items/RL-9",
  ];
  for (const path of everything ? paths : []) {
    for (const [size, scheme] of [
      [1200, 600],
      [375, 600],
    ].flatMap((each) => [
      [each, "light"],
      [each, "dark"],
    ]))
      await take(
        path,
        join(everything, `${path.replaceAll("/", "_")}-${size[0]}-${scheme}.png`),
        size,
        scheme,
        true,
      );
  }
} finally {
  await browser.close();
  await once(server.kill() && server, "exit");
}
