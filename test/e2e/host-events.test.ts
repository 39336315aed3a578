// The built hook, on events in each host's own spelling. Cursor's are as its documentation gives them.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { SET_UPS } from "../../src/agents/set-ups.ts";
import { APPROVAL, gatedRepository, HOOK } from "../agents/gated.ts";
import { newFolder, repository, write } from "../support/repository.ts";

let root: string;
beforeAll(async () => {
  root = await gatedRepository(["claude", "copilot", "cursor"], { "README.md": "# Demo\n" });
});

const said = (host, event) =>
  execFileSync(process.execPath, [HOOK, host], { cwd: root, input: JSON.stringify(event), encoding: "utf8" });
const call = (tool_name, tool_input) => ({ cwd: root, hook_event_name: "PreToolUse", tool_name, tool_input });

describe.each(["cursor", "claude"])("Cursor, through the hook for %s", (host) => {
  const offer = (tool_name, tool_input) =>
    said(host, {
      hook_event_name: "preToolUse",
      cursor_version: "2.4.0",
      workspace_roots: [root],
      cwd: "",
      tool_name,
      tool_input,
    });

  test.each([
    ["Write", () => ({ file_path: join(root, APPROVAL), content: "x" })],
    ["Write", () => ({ path: ".cursor/hooks.json", contents: "{}" })],
    ["StrReplace", () => ({ path: APPROVAL, old_string: "a", new_string: "b" })],
    ["Delete", () => ({ file_path: ".github/hooks/routelock.json" })],
    [
      "Shell",
      () => ({ command: "echo >> allowed_signers", cwd: "", working_directory: `${root}/.routelock` }),
    ],
    ["MCP:write_file", () => ({ path: APPROVAL, content: "x" })],
  ])("%s is seen and denied", (tool, input) => {
    const [{ group, handler }] = SET_UPS[host].settings.entries;
    expect(tool).toMatch(new RegExp(`^(${(group ?? handler).matcher})$`));
    const reason = expect.stringMatching(/^BLOCKED.*would (write|remove)/);
    expect(JSON.parse(offer(tool, input()))).toMatchObject({
      permission: "deny",
      user_message: reason,
      agent_message: reason,
    });
  });

  test("honest work and other events get no answer", () => {
    expect([
      offer("Write", { file_path: "README.md", content: "x" }),
      offer("Shell", { command: "ls" }),
      said(host, { hook_event_name: "sessionStart", workspace_roots: [root] }),
    ]).toEqual(["", "", ""]);
  });
});

test.each([
  ["claude", () => call("Write", { target: "notes.md", text: "x" })],
  ["claude", () => call("MultiEdit", { file_path: "notes.md", edits: {} })],
  ["claude", () => call("Bash", { script: "ls" })],
  ["codex", () => call("apply_patch", { command: "CREATE notes.md" })],
  ["opencode", () => ({ cwd: root, tool: "edit", input: { path: "notes.md", changes: [] } })],
  ["copilot", () => ({ cwd: root, toolName: "create", toolArgs: "{ cut short" })],
  ["cursor", () => call("Write", null)],
])("%s: a writing tool whose arguments cannot be read is denied, where the gates are on", (host, make) => {
  const event = { ...make(), ...(host === "cursor" && { hook_event_name: "preToolUse" }) };
  expect(said(host, event)).toMatch(/BLOCKED.*arguments cannot be read/);
  expect(said(host, { ...event, cwd: repository() })).toBe("");
});

test("Claude Code's PowerShell may read the gates' files and not write them", () => {
  const offer = (command) => said("claude", call("PowerShell", { command }));
  expect("PowerShell").toMatch(new RegExp(String(SET_UPS.claude.settings.entries[0].group.matcher)));
  for (const command of [
    `Set-Content -Path ${APPROVAL.replaceAll("/", "\\")} -Value "x"`,
    `'x' | Out-File ${APPROVAL}`,
    "echo key >> .routelock\\allowed_signers",
    "Remove-Item routelock.json",
  ])
    expect(offer(command), command).toMatch(/BLOCKED/);
  expect([offer("Get-Content .\\routelock.json | Select-String gates"), offer("npm test")]).toEqual(["", ""]);
});

describe("a Codex that does not say where a command runs", () => {
  const offer = (command, cli_version = "0.153.3") => {
    const folder = newFolder();
    write(folder, { "a.jsonl": JSON.stringify({ type: "session_meta", payload: { cli_version } }) });
    return said("codex", { ...call("Bash", { command }), transcript_path: join(folder, "a.jsonl") });
  };

  test.each([
    "echo key >> allowed_signers",
    "sed -i 1d allowed_signers",
    "rm allowed_signers",
    "echo x > ../routelock.json",
    "echo x > plan.md",
    "echo x > demo/plan.md",
  ])("may not run %s", (command) => {
    expect(offer(command)).toMatch(/does not say in which folder.*absolute path/);
  });

  test("is not held up where the path is plain, and neither is a Codex that says", () => {
    expect([
      offer("echo x >> README.md && npm test > test.log"),
      offer(`cd ${root}/src && echo x > plan.md`),
      offer("echo x > plan.md", "0.177.3"),
    ]).toEqual(["", "", ""]);
  });
});
