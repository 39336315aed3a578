// The wall time of a `quick` item on a real project, with an instant agent:
//   node bench/quick.mjs <repository> <source file> <test file>
// The agent adds a function to that source file and a vitest test of it beside that test file.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

const WARM_ITEMS = 3;
const [source, sourceFile, testFile] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "routelock-bench-"));
const cwd = join(scratch, "project");
const env = {
  ...process.env,
  CI: "true",
  XDG_STATE_HOME: join(scratch, "state"),
  XDG_CONFIG_HOME: join(scratch, "config"),
};
const git = (...args) => execFileSync("git", args, { cwd });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const AGENT = `name="add$(echo "$ROUTELOCK_ITEM" | tr -dc 0-9)"
if [ "$ROUTELOCK_ROLE" = developer ]; then
  printf '\\nexport function %s(n: number) {\\n  return n + 1;\\n}\\n' "$name" >> "${sourceFile}"
  printf 'import { expect, test } from "vitest";\\nimport { %s } from "%s";\\n\\ntest("adds", () => expect(%s(1)).toBe(2));\\n' \\
    "$name" "./${relative(dirname(testFile), sourceFile).replace(/\.ts$/, ".js")}" "$name" > "${dirname(testFile)}/$name.spec.ts"
else
  printf -- '---\\ntype: review\\nitem: %s\\nstatus: ready\\nversion: 1\\nverdict: approved\\n---\\n\\nGood.\\n' "$ROUTELOCK_ITEM" > "$ROUTELOCK_ITEM_DIR/12-review.md"
fi`;

function secondsOf(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

function routelock(exit, ...args) {
  const cli = join(import.meta.dirname, "../dist/cli.js");
  const done = spawnSync(process.execPath, [cli, ...args, "--json"], { cwd, env, encoding: "utf8" });
  assert.equal(done.status, exit, done.stdout + done.stderr);
  return JSON.parse(done.stdout).data;
}

function oneItem() {
  const { id } = routelock(3, "run", "Add a function", "--route", "quick").item;
  routelock(0, "approve", id, "delivery", "--confirm", routelock(3, "approve", id, "delivery").code);
  routelock(0, "run", "--item", id);
}

try {
  execFileSync("git", ["clone", "--quiet", source, cwd]);
  git("config", "user.name", "Bench");
  git("config", "user.email", "bench@example.test");
  routelock(0, "init", "--yes");
  const config = JSON.parse(readFileSync(join(cwd, "routelock.json"), "utf8"));
  const { setup, checks } = config.pipeline;
  config.pipeline.agent = { kind: "command", command: ["/bin/sh", "-ec", AGENT] };
  writeFileSync(join(cwd, "routelock.json"), `${JSON.stringify(config, null, 2)}\n`);
  git("add", "--all");
  git("commit", "--quiet", "--no-verify", "--message=Set up Routelock");

  const [cold, ...warm] = Array.from({ length: 1 + WARM_ITEMS }, () => secondsOf(oneItem));
  const shell = (line) => execFileSync("sh", ["-c", line], { cwd, env, stdio: "ignore" });
  const install = secondsOf(() => shell(setup));
  const plain = median(Array.from({ length: 3 }, () => secondsOf(() => checks.forEach(shell))));
  const time = (seconds) => `${seconds.toFixed(1)} s, ${(seconds / plain).toFixed(1)} × the checks`;
  console.table({
    [setup]: time(install),
    [checks.join("; ")]: time(plain),
    "first item": time(cold),
    [`later items, median of ${WARM_ITEMS}`]: time(median(warm)),
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
