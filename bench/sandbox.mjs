// What the sandbox adds to one command: an item's 40 checks that do nothing, with it and without, in turns.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [CHECKS, ROUNDS] = [40, 5];
const HOME = mkdtempSync(join(tmpdir(), "routelock-bench-"));
const cwd = join(HOME, "project");
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const run = (program, ...args) =>
  spawnSync(program, args, { cwd, env: { PATH: process.env.PATH, HOME }, encoding: "utf8" });
const routelock = (...args) =>
  JSON.parse(
    run(process.execPath, fileURLToPath(new URL("../dist/cli.js", import.meta.url)), ...args, "--json")
      .stdout,
  ).data;

/** From the start of one check to the start of the next, by the item's log. The last check stops the item. */
function millisecondsPerCommand(sandbox) {
  const pipeline = {
    sandbox,
    checks: [...Array(CHECKS).fill("true"), "false"],
    agent: { kind: "command", command: ["true"] },
  };
  writeFileSync(join(cwd, "routelock.json"), JSON.stringify({ pipeline }));
  const { logs } = routelock("item", "show", routelock("run", "Do nothing").item.id);
  const starts = logs.filter(({ event }) => event.type === "tool").map(({ at }) => Date.parse(at));
  assert.equal(logs.filter(({ event }) => event.failed === false).length, CHECKS);
  return (starts.at(-1) - starts[0]) / CHECKS;
}

function bareNode() {
  const began = performance.now();
  run(process.execPath, "-e", "0");
  return performance.now() - began;
}

try {
  mkdirSync(cwd);
  run("git", "init");
  run(
    "git",
    "-c",
    "user.name=Bench",
    "-c",
    "user.email=bench@example.test",
    "commit",
    "--allow-empty",
    "--message=Start",
  );
  const rounds = Array.from({ length: ROUNDS }, () => [
    millisecondsPerCommand({}),
    millisecondsPerCommand(false),
    bareNode(),
  ]);
  const [confined, bare, node] = [0, 1, 2].map((column) => median(rounds.map((round) => round[column])));
  console.log(
    `${run("bwrap", "--version").stdout.trim()}, Node ${process.version}; bare Node starts in ${node.toFixed(0)} ms`,
  );
  console.table({
    "one command": {
      without: `${bare.toFixed(1)} ms`,
      with: `${confined.toFixed(1)} ms`,
      added: `${(confined - bare).toFixed(1)} ms, ${((confined - bare) / node).toFixed(1)} × bare Node`,
    },
  });
} finally {
  rmSync(HOME, { recursive: true, force: true });
}
