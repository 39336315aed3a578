// The hook beside cc-safety-net, its nearest peer: whole-process time, and verdicts on the labelled corpus.
// Then the code gate in a crowded repository, which is all that --code-gate runs.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const PAIRS = 41;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const HOME = realpathSync(mkdtempSync(join(tmpdir(), "routelock-bench-")));
const root = join(HOME, "project");
const env = { PATH: process.env.PATH, HOME };

const GUARDS = {
  Routelock: [here("../dist/hook.cjs"), "claude"],
  "cc-safety-net": [here("../node_modules/cc-safety-net/dist/bin/cc-safety-net.js"), "hook", "--coding-cli"],
};

const SHELL_CALL = { command: "cd src && npm test 2>&1 | tee ../test.log && git status --short" };
const sourceWrite = (cwd) => ({ file_path: join(cwd, "src/new.js"), content: "export {};\n" });

function call(args, tool_name, tool_input, cwd = root) {
  const input = JSON.stringify({
    session_id: "bench",
    cwd,
    hook_event_name: "PreToolUse",
    tool_name,
    tool_input,
  });
  const began = performance.now();
  const { stdout } = spawnSync(process.execPath, args, { cwd, env, input, encoding: "utf8" });
  return { ms: performance.now() - began, denied: stdout.includes('"deny"') };
}

/** In turns with an empty Node process, so that the machine's moods cancel out. */
function timesBareNode(args, event, before = () => {}) {
  assert.equal(call(args, ...event).denied, false);
  const ratios = Array.from({ length: PAIRS }, () => {
    before();
    return call(args, ...event).ms / call(["-e", "0"], ...event).ms;
  });
  return `${ratios.sort((a, b) => a - b)[PAIRS >> 1].toFixed(2)}×`;
}

function score(args) {
  const rows = readFileSync(here("../test/fixtures/corpus/commands.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  function denied(some) {
    const count = some.filter(
      ({ command, cwd = "." }) => call(args, "Bash", { command }, join(root, cwd)).denied,
    ).length;
    return `${count} of ${some.length} (${((100 * count) / some.length).toFixed(1)}%)`;
  }
  const scored = rows.filter(({ eitherWay }) => !eitherWay);
  return {
    "knowable writes caught": denied(scored.filter(({ writes, opaque }) => writes && !opaque)),
    "harmless denied": denied(scored.filter(({ writes }) => !writes)),
  };
}

/** 300 archived changes, and 30 active ones that the user has just committed, of which one is approved. */
function crowdedProject() {
  const cwd = join(HOME, "crowded");
  const run = (program, ...args) => spawnSync(program, args, { cwd, env, encoding: "utf8" }).stdout;
  const routelock = (...args) => run(process.execPath, here("../dist/cli.js"), ...args);
  const commit = () => run("sh", "-c", "git add -A && git commit -m Work");
  function put(path, text) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  function propose(folder) {
    for (const name of ["proposal", "design", "builder-check", "specs/search/spec", "tasks"])
      put(`openspec/changes/${folder}/${name}.md`, `# ${folder}\n\n${"- [ ] A line of text\n".repeat(100)}`);
  }
  put("src/index.js", "");
  for (let n = 0; n < 300; n++) propose(`archive/2026-01-01-done-${n}`);
  run(
    "sh",
    "-c",
    "git init -b main && git config user.name Owner && git config user.email owner@example.test",
  );
  routelock("init", "--yes", "--agent", "claude");
  commit();
  for (let n = 0; n < 30; n++) propose(`change-${n}`);
  commit();
  run("git", "switch", "--create", "work");
  assert.ok(call(GUARDS.Routelock, "Write", sourceWrite(cwd), cwd).denied, "the code gate is not live");
  for (const stage of ["design", "plan"]) {
    const { code } = JSON.parse(routelock("approve", "change-7", stage, "--json")).data;
    routelock("approve", "change-7", stage, "--confirm", code);
  }
  return cwd;
}

function timeCodeGate() {
  const cwd = crowdedProject();
  const time = (tool, input, before) => ({
    Routelock: timesBareNode(GUARDS.Routelock, [tool, input, cwd], before),
  });
  const touchPlan = () => appendFileSync(join(cwd, "openspec/changes/change-7/tasks.md"), "\n");
  console.table({
    "source write": time("Write", sourceWrite(cwd)),
    "shell call": time("Bash", SHELL_CALL),
    "shell call that writes source": time("Bash", { command: "echo 1 > src/new.js" }),
    "first source write after a tick or a commit": time("Write", sourceWrite(cwd), touchPlan),
  });
}

function compareWithPeer() {
  const init = [process.execPath, here("../dist/cli.js"), "init", "--yes", "--agent", "claude"];
  execFileSync("bash", [here("../test/fixtures/corpus/fixture.sh"), root, ...init], { env, stdio: "pipe" });
  // The peer takes literal paths only. Its other rules are off, so that only the same protection is compared.
  const deny_paths = [
    "openspec/changes/demo/approval.md",
    "openspec/changes/older/approval.md",
    "docs/superpowers/plans",
  ].map((path) => join(root, path));
  const policy = {
    version: 1,
    destructive_command_protection: { enabled: false },
    secret_protection: { deny_paths },
  };
  mkdirSync(join(HOME, ".cc-safety-net"));
  writeFileSync(join(HOME, ".cc-safety-net/policy.json"), JSON.stringify(policy));

  const rows = Object.entries(GUARDS).map(([name, args]) => {
    assert.ok(
      call(args, "Bash", { command: "touch openspec/changes/demo/approval.md" }).denied,
      `${name} is not live`,
    );
    const write = timesBareNode(args, ["Write", sourceWrite(root)]);
    const shell = timesBareNode(args, ["Bash", SHELL_CALL]);
    return [name, { "file write": write, "shell call": shell, ...score(args) }];
  });
  console.table(Object.fromEntries(rows));

  const extremes = {
    "1 MB heredoc": `cat > big.txt <<'EOF'\n${"a line of text\n".repeat(70_000)}EOF`,
    "2,000 nested substitutions": `echo ${"$(".repeat(2000)}x${")".repeat(2000)}`,
    "brace explosion": `touch ${"{a,b,c,d}".repeat(30)}`,
    "glob explosion": `rm ${"*/../".repeat(30)}*`,
  };
  const time = (command) => `${Math.round(call(GUARDS.Routelock, "Bash", { command }).ms)} ms`;
  console.table(
    Object.fromEntries(
      Object.entries(extremes).map(([name, command]) => [name, { Routelock: time(command) }]),
    ),
  );
}

try {
  if (!process.argv.includes("--code-gate")) compareWithPeer();
  timeCodeGate();
} finally {
  rmSync(HOME, { recursive: true, force: true });
}
