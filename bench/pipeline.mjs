// Routelock's own cost for one item: an instant agent, and a check that does nothing.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ITEMS = 5;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const home = mkdtempSync(join(tmpdir(), "routelock-bench-"));
const cwd = join(home, "project");
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function timed(program, ...args) {
  const began = performance.now();
  const done = spawnSync(program, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: home },
    encoding: "utf8",
    stdio: Array(4).fill("pipe"),
  });
  return { ...done, seconds: (performance.now() - began) / 1000 };
}

/** From the request to done, as a script would do it: seven processes, each of which opens the store. */
function oneItem() {
  const steps = [];
  function routelock(exit, ...args) {
    const done = timed(
      process.execPath,
      "--require",
      here("peak-memory.cjs"),
      here("../dist/cli.js"),
      ...args,
      "--json",
    );
    assert.equal(done.status, exit, done.stdout + done.stderr);
    steps.push({ command: args[0], seconds: done.seconds, megabytes: Number(done.output[3]) / 1024 });
    return JSON.parse(done.stdout).data;
  }
  const approve = (stage) =>
    routelock(0, "approve", id, stage, "--confirm", routelock(3, "approve", id, stage).code);
  const { id } = routelock(3, "run", "Add a file").item;
  approve("analysis");
  routelock(3, "run", "--item", id);
  approve("delivery");
  assert.equal(routelock(0, "run", "--item", id).item.stage, "done");

  const total = (some) => some.reduce((sum, { seconds }) => sum + seconds, 0);
  return {
    runs: total(steps.filter(({ command }) => command === "run")),
    all: total(steps),
    megabytes: Math.max(...steps.map(({ megabytes }) => megabytes)),
  };
}

try {
  mkdirSync(cwd);
  writeFileSync(join(home, ".gitconfig"), "[user]\nname = Bench\nemail = bench@example.test\n");
  const pipeline = {
    checks: ["true"],
    agent: { kind: "command", command: [process.execPath, here("instant-agent.mjs")] },
  };
  writeFileSync(join(cwd, "routelock.json"), JSON.stringify({ pipeline }));
  timed("git", "init");
  timed(process.execPath, here("../dist/cli.js"), "init", "--yes");
  timed("git", "add", "--all");
  timed("git", "commit", "--message=Start");

  const first = oneItem();
  const later = Array.from({ length: ITEMS }, oneItem);
  const bareNode = median(Array.from({ length: 21 }, () => timed(process.execPath, "-e", "0").seconds));
  const time = (seconds) => `${seconds.toFixed(1)} s, ${Math.round(seconds / bareNode)} × bare Node`;
  const row = ({ runs, all, megabytes }) => ({
    "3 `run` commands": time(runs),
    "with 4 `approve` commands": time(all),
    "peak memory": `${Math.round(megabytes)} MB`,
  });
  const typical = Object.fromEntries(
    Object.keys(first).map((key) => [key, median(later.map((item) => item[key]))]),
  );

  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; bare Node starts in ${Math.round(bareNode * 1000)} ms`,
  );
  console.table({
    "first item, new store": row(first),
    [`existing store, median of ${ITEMS}`]: row(typical),
  });
} finally {
  rmSync(home, { recursive: true, force: true });
}
