import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { appendToLog, readLog } from "../../src/app/guard/log.ts";
import { userFolders } from "../../src/system/user-folders.ts";
import { CLI, json, routelock } from "../support/cli.ts";
import { APPROVAL, changeFiles, gated, PLAN, planFor } from "../support/gated.ts";
import { git, newFolder, read, repository, write } from "../support/repository.ts";
import { terminal } from "../support/terminal.ts";

function hook(cwd, event, { env = {}, folder = dirname(CLI) } = {}) {
  const input = typeof event === "string" ? event : JSON.stringify({ cwd, ...event });
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(folder, "hook.cjs"), "claude"], {
    cwd,
    input,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
  expect(status, stderr).toBe(0);
  return stdout && JSON.parse(stdout);
}

const tool = (tool_name, tool_input) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });
const forbidden = tool("Bash", { command: `touch ${APPROVAL}` });
const decision = (permissionDecision) => ({ hookSpecificOutput: { permissionDecision } });

test("denials and what was not understood are logged, outside the repository, and the rest is silent", async () => {
  const { root } = await gated();
  expect(hook(root, tool("Write", { file_path: "src/a.js", content: "" }))).toBe("");
  expect(hook(root, forbidden)).toMatchObject(decision("deny"));
  expect(hook(root, tool("Bash", { command: "echo 'unclosed" }))).toBe("");
  expect(hook(root, "{ not json")).toBe("");
  expect(hook(repository(), forbidden)).toBe("");

  expect((await json(root, ["log"])).data.entries).toMatchObject([
    { host: "claude", tool: "Bash", input: `touch ${APPROVAL}`, answer: "deny" },
    { input: "echo 'unclosed", answer: "allow" },
    { answer: "allow", why: expect.stringContaining("could not be handled") },
  ]);
  expect(git(root, "status", "--porcelain")).toBe("");
});

test("an event is judged up to 16 MiB, with a byte-order mark too; a larger one is denied", async () => {
  const { root } = await gated();
  const writing = (mebibytes) =>
    tool("Write", { file_path: APPROVAL, content: "x".repeat(mebibytes * 2 ** 20) });
  const reason = (event) => hook(root, event).hookSpecificOutput.permissionDecisionReason;

  expect(reason(`\uFEFF${JSON.stringify({ cwd: root, ...writing(15.5) })}\r\n`)).toMatch(/Only the owner/);
  expect(reason(writing(17))).toMatch(/larger than the limit of 16 MiB/);
});

test("the log's reader skips what is no entry, and refuses a file past its limit", () => {
  const entry = { at: "now", root: "/", host: "h", tool: "t", input: "вход", answer: "deny", why: "w" };
  const line = JSON.stringify(entry);
  const { state } = userFolders();
  write(state, { "guard.jsonl": `\uFEFF${line}\r\nnull\r\n{"at":1}\r\n${line}\r\n${line.slice(0, 20)}` });
  expect(readLog()).toEqual([entry, entry]);
  truncateSync(join(state, "guard.jsonl"), 17 * 2 ** 20);
  expect(readLog).toThrow(/larger than the limit of 16 MiB/);
  rmSync(join(state, "guard.jsonl"));
});

test("the log is bounded, and keeps the newest", () => {
  for (let index = 0; index < 2500; index += 1)
    appendToLog({
      root: "/",
      host: "h",
      tool: String(index),
      input: "x".repeat(5000),
      answer: "deny",
      why: "y".repeat(5000),
    });
  const { state } = userFolders();
  expect(
    statSync(join(state, "guard.jsonl")).size + statSync(join(state, "guard.1.jsonl")).size,
  ).toBeLessThan(2.1 * 1024 * 1024);
  expect(readLog().at(-1).tool).toBe("2499");
});

test("a gate that cannot look is closed; a broken code cache or config changes no answer", async () => {
  const { root, approve } = await gated();
  await approve("demo", "design");
  const plan = tool("Write", { file_path: PLAN, content: planFor() });
  expect(hook(root, plan)).toBe("");
  expect(
    hook(root, plan, { env: { PATH: newFolder() } }).hookSpecificOutput.permissionDecisionReason,
  ).toMatch(/could not look: Cannot start (git|ssh-keygen)/);

  const folder = newFolder();
  cpSync(dirname(CLI), folder, {
    recursive: true,
    filter: (path) => path === dirname(CLI) || /\/hook[^/]*$/.test(path),
  });
  const caches = readdirSync(folder).filter((name) => name.endsWith(".cache"));
  expect(caches).not.toEqual([]);
  for (const name of caches) writeFileSync(join(folder, name), "junk");
  write(root, { "routelock.json": "{" });
  expect(hook(root, forbidden, { folder })).toMatchObject(decision("deny"));
  expect(hook(root, { hook_event_name: "SessionStart" }).systemMessage).toMatch(/routelock\.json is broken/);
});

test("/approve shows the content and takes only its own code", async () => {
  const { root } = await gated();
  const typed = (command_args) =>
    hook(
      join(root, "src"),
      { hook_event_name: "UserPromptExpansion", command_name: "approve", command_args },
      { env: { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ATTENDED: "1" } },
    ).reason;

  const unattended = {
    hook_event_name: "UserPromptExpansion",
    command_name: "approve",
    command_args: "demo design",
  };
  expect([hook(root, unattended).reason, hook(repository(), unattended)]).toEqual([
    expect.stringMatching(/nobody attends/),
    "",
  ]);
  expect(typed("")).toMatch(/Usage/);
  expect(typed("demo plan")).toMatch(/design not approved/);
  const [, confirm] = /^To confirm, type: \/approve ([^\n]*)\n.*# builder-check/s.exec(typed("demo design"));
  expect(typed("demo design 0000")).toMatch(/Nothing was approved/);
  expect(read(root, APPROVAL)).toBeUndefined();
  expect(typed(confirm)).toMatch(/owner@example.test approved the design of demo.*Next: Write a plan/s);

  const long = "openspec/changes/long";
  write(root, { ...changeFiles("long"), [`${long}/design.md`]: "A long design.\n".repeat(1000) });
  const shown = typed("long design");
  expect(shown).toContain(`read them before you confirm:\n  ${long}/design.md\nOr see`);
  expect([shown.includes("│ # proposal"), shown.includes("A long design")]).toEqual([true, false]);
  expect(typed(/long design \w+$/.exec(shown)[0])).toMatch(/approved the design of long/);
});

test("on a terminal, approve shows the content and asks, and Enter alone approves nothing", {
  tags: ["tmux"],
}, async () => {
  const { root } = await gated();
  const { shows, press } = terminal(root, [
    "sh",
    "-c",
    '"$@"; "$@"',
    "sh",
    process.execPath,
    CLI,
    "approve",
    "demo",
    "design",
  ]);
  await shows(/│ # proposal.*Approve the design of demo\?/s);
  press("Enter");
  await shows(/Nothing was approved.*Approve the design of demo\?/s);
  expect(read(root, APPROVAL)).toBeUndefined();
  press("y");
  await shows(/approved the design of demo.*\[exit 0\]/s);
});

test("explain, status and signer work from a subfolder", async () => {
  const { root, key } = await gated();
  const cwd = join(root, "src");
  expect(await routelock(cwd, ["explain", `echo a > a.js; echo b > ../${APPROVAL}`])).toMatchObject({
    exit: 1,
    out: expect.stringMatching(/write +a\.js.*Only the owner/s),
  });
  expect(await json(cwd, ["explain", "ls"])).toMatchObject({
    exit: 0,
    data: { answer: "allow", writes: [] },
  });
  expect((await routelock(cwd, ["status"])).out).toMatch(
    /demo +design, waiting for approval.*routelock approve demo design/s,
  );

  expect((await json(cwd, ["signer", "add", "mate@example.test", key])).exit).toBe(2);
  write(cwd, { "mate.pub": Buffer.from("\uFEFFssh-ed25519 AAAA", "utf16le") });
  expect((await json(cwd, ["signer", "add", "mate@example.test", "mate.pub"])).findings[0].says).toBe(
    "Cannot read mate.pub: it is not UTF-8 text.",
  );
  expect((await json(cwd, ["signer", "add", "*", `${key}.pub`])).exit).toBe(2);
  expect(
    (await json(cwd, ["signer", "add", "mate@example.test", `${key}.pub`], { GEMINI_CLI: "1" })).exit,
  ).toBe(1);
  expect((await json(cwd, ["signer", "add", "mate@example.test", `${key}.pub`])).exit).toBe(0);
  expect((await json(cwd, ["signer", "list"])).data.signers.flatMap(({ principals }) => principals)).toEqual([
    "owner@example.test",
    "mate@example.test",
  ]);
});
