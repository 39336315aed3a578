// Loaded into a measured command. Writes to its fourth stream its peak memory, and how long it spent on what.
const { ChildProcess } = require("node:child_process");
const { writeSync } = require("node:fs");

const ms = {};
const starts = {};
let [running, since] = [[], 0];

/** Time in which several programs run goes to the one that started first. */
function turn(change) {
  const now = performance.now();
  if (running.length > 0) ms[running[0].kind] = (ms[running[0].kind] ?? 0) + now - since;
  [running, since] = [change(running), now];
}

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const child = { kind: options.file === "git" ? "git" : "others" };
  starts[child.kind] = (starts[child.kind] ?? 0) + 1;
  turn((all) => [...all, child]);
  this.once("exit", () => turn((all) => all.filter((each) => each !== child)));
  return spawn.call(this, options);
};

process.on("exit", () =>
  writeSync(3, JSON.stringify({ ms, starts, megabytes: process.resourceUsage().maxRSS / 1024 })),
);
