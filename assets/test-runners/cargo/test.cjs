// Runs in place of `cargo test`, with the same arguments. Stable Rust tells its results only as text.
const { spawn, spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const { dirname, join, resolve } = require("node:path");
const { createInterface } = require("node:readline");
const { leaveTestsAlone, report, started } = require("../report.cjs");

started("cargo test");
leaveTestsAlone();

// These would take the tests' names out of the output, or mix other text into their lines.
const args = process.argv
  .slice(2)
  .filter((word) => !/^(-q|--quiet|--no-?capture|--no-fail-fast)$/.test(word));
args.splice(args[0].startsWith("+") ? 2 : 1, 0, "--no-fail-fast");

const manifest = args.flatMap((word, at) =>
  word.startsWith("--manifest-path") ? args.slice(at, at + (word.includes("=") ? 1 : 2)) : [],
);
const described = spawnSync("cargo", ["metadata", "--no-deps", "--format-version=1", ...manifest], {
  encoding: "utf8",
  maxBuffer: 2 ** 28,
});
const { packages = [], workspace_root: workspace = "." } = JSON.parse(described.stdout || "{}");
const targets = packages.flatMap((each) => each.targets);
const rootOf = (crate, path = "") =>
  targets.find(({ name, src_path }) => name.replaceAll("-", "_") === crate && src_path.endsWith(path))
    ?.src_path;

/** The deepest module of a test's path that has a file of its own. */
function fileOf(root, name) {
  const modules = name.split("::").slice(0, -1);
  const files = modules.flatMap((_, index) => {
    const path = join(dirname(root), ...modules.slice(0, index + 1));
    return [`${path}.rs`, join(path, "mod.rs")];
  });
  return files.findLast(existsSync) ?? root;
}

const OUTCOMES = { ok: "passed", FAILED: "failed", ignored: "skipped" };
let root = "";

function take(line) {
  process.stdout.write(`${line}\n`);
  const [, path, crate] = /^\s+Running (?:unittests )?(.+) \(.*\/(\w+)-\w+\)$/.exec(line) ?? [];
  if (crate) root = rootOf(crate, path) ?? resolve(path);
  const [, documented] = /^\s+Doc-tests (\S+)/.exec(line) ?? [];
  if (documented) root = rootOf(documented.replaceAll("-", "_")) ?? "";
  if (/^error: could not compile/.test(line)) report(workspace, [], "failed");

  const [, name, outcome] = /^test (.+) \.\.\. (ok|FAILED|ignored)\b/.exec(line) ?? [];
  if (!name) return;
  const [, source, item] = /^(\S+\.rs) - (.*)/.exec(name) ?? [];
  const homes = source && [join(workspace, source), join(dirname(dirname(root)), source)];
  report(homes ? (homes.find(existsSync) ?? source) : fileOf(root, name), [item ?? name], OUTCOMES[outcome]);
}

// One pipe for both, since the name of a binary and the results of its tests must stay in order.
const env = { ...process.env, CARGO_TERM_COLOR: "never", CARGO_TERM_QUIET: "false" };
const cargo = spawn("/bin/sh", ["-c", 'exec cargo "$@" 2>&1', "sh", ...args], {
  env,
  stdio: ["inherit", "pipe", "inherit"],
});
createInterface(cargo.stdout).on("line", take);
cargo.on("close", (code) => {
  process.exitCode = code ?? 1;
});
