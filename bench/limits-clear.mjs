// The CPU time of one run, git's included, on inputs that fill their limits. The goal is 3 s for each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { env, HOME, here, times, write } from "./measure.mjs";

const NOTE = 8 * 2 ** 20;
const NOTE_LINES = 249_000;
const DOCUMENT = 512 * 2 ** 10;
const TABLE = "| Phase | Plans Complete | Status | Completed |\n|-|-|-|-|\n";
const REPORT = ".planning/phases/1-work/1-VERIFICATION.md";

const filled = (bytes, piece, head = "", tail = "") =>
  head + piece.repeat(Math.floor((bytes - head.length - tail.length) / piece.length)) + tail;

const lines = (piece, head, tail = "") => head + piece.repeat(NOTE_LINES) + tail;

function run(cwd, command, expected) {
  const script = `"$0" "$1" ${command}; times`;
  const options = { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28 };
  const output = execFileSync("sh", ["-c", script, process.execPath, here("../dist/cli.js")], options);
  assert.match(output.slice(0, 2000) + output.slice(-2000), expected);
  const used = [...output.slice(-100).matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const seconds = used.reduce((sum, [, minutes, rest]) => sum + minutes * 60 + Number(rest), 0);
  return { output, seconds: Number(seconds.toFixed(1)) };
}

function repository(files) {
  const root = write(mkdtempSync(join(HOME, "repository-")), Object.entries(files));
  execFileSync("sh", ["-c", "git init && git add -A && git commit -m Start"], {
    cwd: root,
    env,
    stdio: "ignore",
  });
  return root;
}

function clearGate(input, files, expected = /Read \d+ rows?/) {
  const root = repository({
    ".planning/HANDOFF.json": '{ "next_action": "Go on" }',
    ".planning/ROADMAP.md": `${TABLE}| 1. Work | 1/1 | Complete | - |\n`,
    [REPORT]: "---\nstatus: passed\n---\n",
    ...files,
  });
  return { input, "CPU seconds": run(root, "clear --mode end", expected).seconds };
}

function change(input, piece) {
  const names = ["proposal", "design", "builder-check", "tasks"];
  const root = repository(
    Object.fromEntries(names.map((name) => [`openspec/changes/a/${name}.md`, filled(DOCUMENT, piece)])),
  );
  run(root, "init --yes --agent claude", /Written/);
  const approvals = ["design", "plan"].flatMap((stage) => {
    const shown = run(root, `approve a ${stage}`, /--confirm/);
    const [, code] = /--confirm (\w+)/.exec(shown.output.slice(-2000));
    return [shown, run(root, `approve a ${stage} --confirm ${code}`, /approved the/)];
  });
  const all = [...approvals, run(root, "status", /ready/), run(root, "verify", /Looked at 1 active/)];
  return { input, "CPU seconds": Math.max(...all.map(({ seconds }) => seconds)) };
}

const roadmap = (text) => ({ ".planning/ROADMAP.md": text });
const rows = times(19_999, (n) => `| ${n}. ${"Work ".repeat(75)}| 1/1 | Complete | - |\n`).join("");

writeFileSync(join(HOME, ".gitconfig"), "[user]\nname = Bench\nemail = bench@example.test\n");
console.table([
  clearGate("Roadmap: 20,000 Complete phases", roadmap(TABLE + rows), /Phase 1\d*: The phase is Complete/),
  clearGate("Roadmap: prose", roadmap(filled(NOTE, "Some ordinary words about the work.\n"))),
  clearGate("Roadmap: ticked tasks", roadmap(filled(NOTE, "- [x] A task that names no phase at all\n"))),
  clearGate("Roadmap: milestones", roadmap(filled(NOTE, "## v1.0 The name of some milestone\n"))),
  clearGate("Roadmap: too many lines", roadmap(filled(NOTE, "\n")), /more than 250000 lines/),
  clearGate("STATE.md", { ".planning/STATE.md": lines("a: b\n", "---\n", "---\n") }),
  clearGate("Report: statuses", { [REPORT]: lines("status: passed\n", "---\n", "---\n") }),
  clearGate("Report: covered files", {
    [REPORT]: lines("  - a.js\n", "---\nstatus: passed\ncovered_digest: a\ncovered_files:\n", "---\n"),
  }),
  clearGate("HANDOFF.json", { ".planning/HANDOFF.json": filled(NOTE, "{},", "[", "1]") }),
  clearGate("config.json", { ".planning/config.json": JSON.stringify({ sub_repos: times(60_000, String) }) }),
  clearGate("CLAUDE.md", { "CLAUDE.md": lines("# a\n", "", "## Obsidian Knowledge Vault\n") }),
  clearGate("CLAUDE.md: blank", { "CLAUDE.md": lines("\n", "## Obsidian Knowledge Vault\n") }),
  change("Four documents of a change: tasks", "- [ ] A task with **bold** and `code`\n"),
  change("Four documents of a change: one-letter lines", "a\n"),
  change("Four documents of a change: open emphasis", " __a"),
]);
