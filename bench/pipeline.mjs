// Routelock's own cost for one item: an instant agent, and a check that does nothing.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { env, HOME, here, measure, median, times, write } from "./measure.mjs";

const ITEMS = 5;
const cwd = join(HOME, "project");
const sum = (all, of) => all.reduce((total, each) => total + (of(each) ?? 0), 0);

function timed(program, ...args) {
  const began = performance.now();
  const done = spawnSync(program, args, { cwd, env, encoding: "utf8", stdio: Array(4).fill("pipe") });
  return { ...done, ms: performance.now() - began };
}

/** From the request to done, as a script would do it. Times are in empty Node processes, timed between the commands. */
function oneItem(route, approvals) {
  const [steps, bare] = [[], []];
  function routelock(exit, ...args) {
    const done = timed(
      process.execPath,
      "-r",
      here("profile.cjs"),
      here("../dist/cli.js"),
      ...args,
      "--json",
    );
    assert.equal(done.status, exit, done.stdout + done.stderr);
    steps.push({ command: args[0], whole: done.ms, ...JSON.parse(done.output[3]) });
    bare.push(...times(5, () => timed(process.execPath, "-e", "0").ms));
    return JSON.parse(done.stdout).data;
  }
  const { id } = routelock(3, "run", "Add a file", "--route", route).item;
  for (const stage of approvals) {
    routelock(0, "approve", id, stage, "--confirm", routelock(3, "approve", id, stage).code);
    routelock(stage === "delivery" ? 0 : 3, "run", "--item", id);
  }

  const inNodes = (ms) => Math.round(ms / median(bare));
  const runs = steps.filter(({ command }) => command === "run");
  return {
    runs: inNodes(sum(runs, ({ whole }) => whole)),
    "with approvals": inNodes(sum(steps, ({ whole }) => whole)),
    "in git": inNodes(sum(steps, ({ ms }) => ms.git)),
    "git starts": sum(steps, ({ starts }) => starts.git),
    "in agents, checks, signing": inNodes(sum(steps, ({ ms }) => ms.others)),
    "Node, ms": Math.round(median(bare)),
    "peak MB": Math.round(Math.max(...steps.map(({ megabytes }) => megabytes))),
  };
}

function typical(item) {
  const all = times(ITEMS, item);
  return Object.fromEntries(Object.keys(all[0]).map((key) => [key, median(all.map((each) => each[key]))]));
}

const agent = { kind: "command", command: [process.execPath, here("instant-agent.mjs")] };
write(HOME, [[".gitconfig", "[user]\nname = Bench\nemail = bench@example.test\n"]]);
write(cwd, [["routelock.json", JSON.stringify({ pipeline: { checks: ["true"], agent } })]]);
timed("git", "init");
timed(process.execPath, here("../dist/cli.js"), "init", "--yes");
timed("git", "add", "--all");
timed("git", "commit", "--message=Start");

const full = () => oneItem("full", ["analysis", "delivery"]);
console.table({
  "full, in a new store": full(),
  full: typical(full),
  quick: typical(() => oneItem("quick", ["delivery"])),
});
console.table({
  "--help": measure(cwd, ["--help"], /Usage/),
  status: measure(cwd, ["status"], /No active change/),
  "item list": measure(cwd, ["item", "list"], /RL-11/),
  "item show, which starts the database": measure(cwd, ["item", "show", "RL-1"], /RL-1 is done/),
});
