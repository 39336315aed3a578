// Runs in place of `go test`, with the same arguments.
const { spawn, spawnSync } = require("node:child_process");
const { readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { leaveTestsAlone, report, settings, started } = require("../report.cjs");

started("go test");
leaveTestsAlone();

const testsIn = (file) => readFileSync(file, "utf8").match(/(?<=^func )(Test|Example|Fuzz)\w*/gm) ?? [];
const listed = spawnSync("go", ["list", "-m", "-f", "{{.Path}} {{.Dir}}"], { encoding: "utf8" }).stdout ?? "";
const modules = Array.from(listed.matchAll(/^(\S+) (.+)$/gm), ([, path, folder]) => ({ path, folder })).sort(
  (a, b) => b.path.length - a.path.length,
);
const homes = new Map();

/** Go names only the package. */
function fileOf(name, test) {
  const module = modules.find(({ path }) => `${name}/`.startsWith(`${path}/`));
  const folder = module ? join(module.folder, name.slice(module.path.length)) : process.cwd();
  if (!homes.has(folder)) {
    const files = readdirSync(folder)
      .filter((file) => file.endsWith("_test.go"))
      .map((file) => join(folder, file));
    homes.set(folder, new Map(files.flatMap((file) => testsIn(file).map((each) => [each, file]))));
  }
  return homes.get(folder).get(test?.split("/")[0]) ?? folder;
}

const args = process.argv.slice(3);
const wanted = settings.only?.filter((file) => file.endsWith("_test.go")).flatMap(testsIn);
const narrowing =
  wanted && !args.some((word) => /^--?run\b/.test(word)) ? [`-run=^(${wanted.join("|")})$`] : [];
// A cached result would be that of another run. Vet would object to emptied code.
const ours = ["-json", "-count=1", ...(settings.isTrial ? ["-vet=off"] : []), ...narrowing];
const go = spawn("go", ["test", ...ours, ...args], { stdio: ["inherit", "pipe", "inherit"] });

const OUTCOMES = { pass: "passed", fail: "failed", skip: "skipped" };
const running = new Map();

function take({ Action, Package, Test, Output, FailedBuild }) {
  if (Output !== undefined && !/^\s*(=== |--- PASS)/.test(Output)) process.stdout.write(Output);
  const open = running.get(Package) ?? new Set();
  running.set(Package, open);
  if (Action === "run") open.add(Test);
  if (Test && Action in OUTCOMES && open.delete(Test))
    report(fileOf(Package, Test), [Test], OUTCOMES[Action]);
  if (Test || Action !== "fail") return;
  // The package ended within these, by a panic or an exit.
  for (const test of open) report(fileOf(Package, test), [test], "failed");
  if (FailedBuild) report(fileOf(Package), [], "failed");
}

createInterface(go.stdout).on("line", (line) => {
  if (line.startsWith("{")) return take(JSON.parse(line));
  // How Go before 1.24 tells of a package that does not build.
  const [, broken] = /^FAIL\s+(\S+) \[(build|setup) failed\]/.exec(line) ?? [];
  take({ Output: `${line}\n`, ...(broken && { Action: "fail", Package: broken, FailedBuild: broken }) });
});
go.on("close", (code) => {
  process.exitCode = code ?? 1;
});
