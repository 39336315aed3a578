// A scripted `command` agent: node agent.mjs <folder>. <folder>/script.json lists, by role, what to do in each
// run; a run that is not listed does honest work. Every run is appended to <folder>/runs.jsonl.
import * as valid from "./artifacts.mjs";

// It starts very often, and importing one of Node's modules loads all that the module could export.
const { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } = process.getBuiltinModule("fs");
const { dirname, join } = process.getBuiltinModule("path");

const [control] = process.argv.slice(2);
const { ROUTELOCK_ROLE: role, ROUTELOCK_ITEM: item, ROUTELOCK_ITEM_DIR: folder } = process.env;
const log = join(control, "runs.jsonl");
const prompt = readFileSync(0, "utf8");

const earlier = existsSync(log)
  ? readFileSync(log, "utf8")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line))
  : [];
const round = earlier.filter((run) => run.role === role && run.item === item).length;
// Its id means nothing outside the sandbox.
process.title = `agent-${Math.random().toString(36).slice(2)}`;
appendFileSync(
  log,
  `${JSON.stringify({ role, item, prompt, title: process.title, cwd: process.cwd(), env: process.env })}\n`,
);
const step = JSON.parse(readFileSync(join(control, "script.json"), "utf8"))[role]?.[round] ?? {};

function write(root, files = {}) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

const honest = {
  analyst: valid.analysis,
  architect: valid.adr,
  designer: valid.uiDesign,
  reviewer: valid.review,
  tester: valid.report,
};
if (step.artifacts || role !== "developer") write(folder, step.artifacts ?? honest[role](item));
if (step.files || role === "developer")
  write(".", step.files ?? { [`src/${item}.txt`]: `round ${round + 1}\n` });
// No test could need that file.
if (role === "developer" && !step.files) writeFileSync(process.env.ROUTELOCK_DECLARATION, "refactor");
process.stdout.write(`The ${role} is at work.\n`);
if (step.shell) process.getBuiltinModule("child_process").execSync(step.shell, { stdio: "inherit" });
process.exitCode = step.exit ?? 0;
