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

/** Gives the function to call when the program has ended. */
function begin(program) {
  const child = { kind: program === "git" ? "git" : "others" };
  starts[child.kind] = (starts[child.kind] ?? 0) + 1;
  turn((all) => [...all, child]);
  return () => turn((all) => all.filter((each) => each !== child));
}

/** A shell of src/system/launcher.ts mostly waits. It gets each command in braces, and tells its end on its fourth stream. */
function watchLauncher({ stdin, stdio }) {
  let end;
  const { write } = stdin;
  stdin.write = (line) => {
    if (line.startsWith("{")) end = begin(line.includes(" git -C ") ? "git" : "other");
    return write.call(stdin, line);
  };
  stdio[3].on("data", () => end());
}

const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const isLauncher = options.args.at(-1) === "routelock-launcher";
  if (!isLauncher) this.once("exit", begin(options.file));
  const result = spawn.call(this, options);
  if (isLauncher) watchLauncher(this);
  return result;
};

process.on("exit", () =>
  writeSync(3, JSON.stringify({ ms, starts, megabytes: process.resourceUsage().maxRSS / 1024 })),
);
