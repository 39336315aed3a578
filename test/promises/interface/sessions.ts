// Each session uses a capability as a script would. `call` runs a command, and keeps its answer under a name.
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { CLI } from "../../support/cli.ts";
import { APPROVAL, changeFiles, PLAN, planFor } from "../../support/gated.ts";
import { claudeEnvironment, scriptedModel } from "../../support/model.ts";
import { lacks } from "../../support/programs.mjs";
import { scriptedProject } from "../../support/project.ts";
import { commit, newFolder, read, repository, write } from "../../support/repository.ts";
import { exampleProject, inTurn, shell } from "../../support/simulation.ts";

const HOOK = join(dirname(CLI), "hook.cjs");

async function approve(call, root, id, stage) {
  const { code } = await call(`approve: ${stage} shown`, root, [id, stage]);
  await call(`approve: ${stage} signed`, root, [id, stage, "--confirm", code]);
}

async function gates(call) {
  const root = repository(changeFiles("demo"));
  await call("init: unconfirmed", root);
  await call("init", root, ["--yes", "--agent", "claude"]);
  commit(root);
  write(root, { "node_modules/.bin/routelock-hook": `#!/bin/sh\nexec node "${HOOK}" "$@"\n` });
  await call("doctor", root);
  await call("explain", root, [`touch ${APPROVAL}`]);
  await approve(call, root, "demo", "design");
  write(root, { [PLAN]: planFor() });
  await call("status", root);
  await approve(call, root, "demo", "plan");
  await call("verify", root);
  await call("revoke", root, ["demo", "plan"]);
  await call("set-aside", root, ["demo"]);
  await call("set-aside: undone", root, ["demo", "--undo"]);
  await call("verify: closed", root, ["--base", "main"]);

  const key = read(root, ".routelock/allowed_signers").match(/ssh-ed25519 \S+/)[0];
  await call("signer add", root, ["mate@example.test", key]);
  await call("signer list", root);

  const event = { cwd: root, hook_event_name: "PreToolUse", tool_name: "Bash" };
  const input = JSON.stringify({ ...event, tool_input: { command: `rm ${APPROVAL}` } });
  spawnSync(process.execPath, [HOOK, "claude"], { input });
  await call("log", root);
  await call("uninstall", root);
}

async function clear(call) {
  const root = repository({ "routelock.json": '{ "clear": { "handoff": ["NOTES.md"] } }' });
  await call("clear: closed", root, ["--mode", "end"]);
  write(root, { "NOTES.md": "# Next\n\nThe export.\n" });
  await call("clear", root);
  await call("clear: wrong usage", root, ["--mode", "late"]);
  await call("clear install", root);
}

async function spec(call) {
  const root = newFolder();
  await call("spec new: manifest", root, ["library", "--manifest"]);
  await call("spec new", root, ["library", "--scope", "core"]);
  await call("spec new: dependent", root, ["product", "--scope", "notes", "--depends-on", "core"]);
  write(root, { "tasks/notes/first.md": "# First\n" });
  await call("spec state", root);
  await call("spec order", root, ["core"]);
  await call("spec check", root);
  await call("spec migrate", root);
  await call("spec install", root);
}

async function sim(call) {
  const root = exampleProject({ "trace.md": "step: STEP_1_SURVEY\nwrite: CHANGELOG.md\n" });
  if (lacks("bwrap")) write(root, { "routelock.json": '{ "pipeline": { "sandbox": false } }' });
  await call("sim show", root, ["patch-release"]);
  await call("sim show: executor", root, ["patch-release", "--executor"]);
  await call("sim lint", root);
  await call("sim coverage", root);
  await call("sim fixture", root, ["patch-release", join(newFolder(), "fixture")]);
  await call("sim verify", root, ["patch-release", "--trace", "trace.md"]);

  const model = await scriptedModel(inTurn([shell("echo x > CHANGELOG.md", "@step STEP_1_SURVEY")]));
  const { runs } = await call("sim run", root, ["--no-verifier"], claudeEnvironment(model));
  const { id } = runs[0].checkpoints.find(({ verdict }) => verdict === "VIOLATED");
  await call("sim arbitrate", root, ["--checkpoint", id, "--cause", "weakness", "--note", "It hurried"]);

  const skill = newFolder();
  write(skill, {
    "SKILL.md": "---\nname: notes\ndescription: Notes\n---\n\nNever write a note before you ask.\n",
  });
  await call("sim new", skill);
}

async function pipeline(call) {
  const { root } = await scriptedProject({ script: { architect: [{ shell: "exit 1" }] } });
  await call("run", root, ["Add double(n)"]);
  await approve(call, root, "RL-1", "analysis");
  await call("run: escalated", root, ["--item", "RL-1"]);
  await call("item show", root, ["RL-1", "--logs"]);
  await call("item retry", root, ["RL-1"]);
  await call("item cancel", root, ["RL-1"]);
  await call("run: second", root, ["Add half(n)"]);
  await call("item reject", root, ["RL-2", "Say who needs it"]);
  await call("item tell", root, ["RL-2", "Keep it short"]);
  await call("item list", root);
  await call("store restore", root);
}

async function prove(call) {
  const testOf = (sum) => `require("node:test")("adds", () => require("node:assert").equal(${sum}, 3));\n`;
  const root = repository({ "sum.test.js": testOf("1 + 2") });
  const check = ["--check", "node --test"];
  write(root, { "add.js": "exports.add = (a, b) => a + b;\n" });
  await call("prove: refused", root, check);
  write(root, { "add.test.js": testOf('require("./add.js").add(1, 2)') });
  await call("prove", root, check);
}

export const SESSIONS = { prove, gates, clear, spec, sim, pipeline };
