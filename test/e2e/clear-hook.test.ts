import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GATE_ENTRY, GUARD_ENTRIES, STATUS_LINE } from "../../src/agents/claude/clear-entries.ts";
import { userFolders } from "../../src/system/user-folders.ts";
import { barePath, gatedRepository } from "../agents/gated.ts";
import { HANDOFF, UNSAVED } from "../agents/unsaved.ts";
import { routelock } from "../support/cli.ts";
import { commit, git, repository, write } from "../support/repository.ts";

process.env.PATH = barePath();

const typed = (command_name) => ({ hook_event_name: "UserPromptExpansion", command_name, command_args: "" });
const TRIGGERS = {
  gate: [GATE_ENTRY.handler, typed("gate")],
  statusLine: [STATUS_LINE, {}],
  notice: [GUARD_ENTRIES.notice[0].handler, { hook_event_name: "SessionStart", source: "clear" }],
  compact: [GUARD_ENTRIES.compact[0].handler, { hook_event_name: "PreCompact", trigger: "manual" }],
  shadow: [GUARD_ENTRIES.shadow[0].handler, typed("clear")],
};

/** Runs the registered line as Claude Code would. */
function answer(root, trigger, fields = {}, env = {}) {
  const [{ command }, event] = TRIGGERS[trigger];
  const out = execFileSync("sh", ["-c", command], {
    input: JSON.stringify({ cwd: root, ...event, ...fields }),
    encoding: "utf8",
    env: { ...process.env, CLAUDE_PROJECT_DIR: root, ...env },
  });
  return out.startsWith("{") ? JSON.parse(out) : out;
}

const answers = (root, fields = {}, env = {}) =>
  Object.fromEntries(Object.keys(TRIGGERS).map((trigger) => [trigger, answer(root, trigger, fields, env)]));
const blocked = (reason) => ({ decision: "block", reason: expect.stringMatching(reason) });
const noticed = (text) => ({ systemMessage: expect.stringMatching(text) });
const report = async (root, ...args) => (await routelock(root, ["clear", ...args])).out.trim();
const unsaved = () => gatedRepository(["claude"], UNSAVED);

test("a closed gate stops what can be stopped, and changes nothing", async () => {
  const root = await unsaved();
  const whole = await report(root);
  expect(answers(root)).toEqual({
    gate: { decision: "block", reason: whole },
    statusLine: whole.split("\n").at(-1),
    notice: noticed(/gate was closed.*handoff.*\/resume/is),
    compact: blocked(/^Nothing was compacted.*handoff/is),
    shadow: blocked(/handoff.*Mend the blockers/is),
  });
  expect(answer(root, "compact", { trigger: "auto" })).toBe("");
  expect(git(root, "status", "--porcelain")).toBe("");
});

test("an open gate is silent unless it is asked", async () => {
  const root = await unsaved();
  commit(root, HANDOFF);
  const whole = await report(root);
  expect(answers(root)).toEqual({
    gate: { decision: "block", reason: whole },
    statusLine: expect.stringMatching(/^Safe to clear/),
    notice: "",
    compact: "",
    shadow: blocked(/To clear, type \/reset\.$/),
  });
});

test("/gate takes a mode, and judges the project wherever the agent's shell has gone", async () => {
  const root = await unsaved();
  write(root, { "src/new.js": "\n" });
  const { reason } = answer(root, "gate", { command_args: " End ", cwd: repository() });
  expect(reason).toBe(await report(root, "--mode", "end"));
  expect(answer(root, "gate", { command_args: "soon" })).toEqual(blocked(/^Usage/));
});

test("a gate that cannot run says why, and leaves a way on", async () => {
  const root = await unsaved();
  write(root, { "routelock.json": "{" });
  expect(answers(root)).toEqual({
    gate: blocked(/could not run.*routelock\.json.*→/s),
    statusLine: expect.stringMatching(/could not run/),
    notice: noticed(/could not run.*routelock\.json/s),
    compact: noticed(/could not run.*routelock\.json/s),
    shadow: blocked(/could not run.*\/reset/s),
  });
});

test("without the hook each entry says so, and stops nothing", async () => {
  const root = await unsaved();
  rmSync(join(root, "node_modules"), { recursive: true });
  const missing = /^Routelock is not installed here, so the clear gate did not run/;
  expect(answer(root, "statusLine")).toMatch(missing);
  expect(answer(root, "compact")).toEqual(noticed(missing));
});

test("in a pipeline's work tree they do nothing", async () => {
  const root = await unsaved();
  const cwd = join(userFolders().state, "tree");
  git(root, "worktree", "add", "--detach", cwd);
  expect(Object.values(answers(root, { cwd }, { ROUTELOCK_ROLE: "developer" }))).toEqual([
    "",
    "",
    "",
    "",
    "",
  ]);
});
