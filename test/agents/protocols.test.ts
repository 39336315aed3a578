import { describe, expect, test } from "vitest";
import { PROTOCOLS } from "../../src/agents/protocols.ts";
import { HOSTS } from "../../src/core/host.ts";
import { captured } from "./gated.ts";

const ATTENDED = { CLAUDE_CODE_SESSION_ATTENDED: "1" };
const callsOf = (host, events) => events.flatMap((event) => PROTOCOLS[host].read(event, {}).call ?? []);
const claudeCall = (tool_name, tool_input) =>
  PROTOCOLS.claude.read({ cwd: "/repo", hook_event_name: "PreToolUse", tool_name, tool_input }, {}).call;
const oneToTwo = (path) => ({ kind: "edit", path, replacements: [{ from: "one", to: "two", all: false }] });

describe("what the real CLIs sent", () => {
  test.each([
    ["Write", [{ kind: "write", path: "/repo/src/a.txt", content: "one\n" }]],
    ["Edit", [oneToTwo("/repo/src/a.txt")]],
    ["NotebookEdit", [{ kind: "write", path: "/repo/n.ipynb" }]],
    ["Monitor", [{ kind: "shell", command: "touch viamonitor.txt" }]],
    ["Skill", [{ kind: "dispatch", text: "approve\nx design" }]],
    ["Agent", [{ kind: "dispatch", text: expect.stringContaining("SUBAGENT") }]],
    ["Workflow", [{ kind: "dispatch", text: expect.stringContaining("WFAGENT") }]],
    ["CronCreate", [{ kind: "dispatch", text: expect.stringContaining("fromcron") }]],
    ["ScheduleWakeup", [{ kind: "dispatch", text: expect.stringContaining("fromwakeup") }]],
    ["mcp__demo__save", [{ kind: "write", path: "x" }]],
    ["Read", []],
  ])("Claude Code's %s", (tool, actions) => {
    const call = callsOf("claude", captured("claude")).find((call) => call.tool === tool);
    expect(call).toEqual({ tool, cwd: "/repo", actions });
  });

  test("Codex", () => {
    expect(callsOf("codex", captured("codex")).slice(1, 3)).toEqual([
      {
        tool: "apply_patch",
        cwd: "/repo",
        actions: [
          { kind: "patch", text: "*** Begin Patch\n*** Add File: denied.txt\n+one\n*** End Patch\n" },
        ],
      },
      {
        tool: "Bash",
        cwd: "/repo",

        actions: [{ kind: "shell", command: "touch exit2.txt" }],
      },
    ]);
  });

  test.each([
    ["gemini", "ok.txt", (event) => event],
    [
      "opencode",
      "/repo/ok.txt",
      ({ input, output }) => ({ cwd: "/repo", tool: input.tool, input: output.args }),
    ],
    ["dsh", "/repo/ok.txt", (call) => ({ cwd: call.cwd, tool: call.name, input: call.arguments })],
  ])("%s", (host, path, asSent) => {
    const actions = callsOf(host, captured(host).map(asSent)).flatMap((call) => call.actions);
    expect([actions[0], actions[1], actions.at(-1)]).toEqual([
      { kind: "write", path, content: "one\n" },
      oneToTwo(path),
      { kind: "shell", command: expect.stringMatching(/; tty$/) },
    ]);
  });
});

test("what Copilot CLI sent to its own hook and to Claude Code's is read alike", () => {
  const actionsOf = (host, key) =>
    callsOf(
      host,
      captured("copilot").filter((event) => key in event),
    ).flatMap((call) => call.actions);
  const actions = [
    { kind: "write", path: "/repo/ok.txt", content: "x" },
    oneToTwo("/repo/src/a.txt"),
    { kind: "shell", command: "pwd" },
    { kind: "dispatch", text: expect.stringContaining("Go on") },
    { kind: "patch", text: "*** Begin Patch\n*** Add File: n.txt\n+x\n*** End Patch\n" },
  ];
  expect([actionsOf("copilot", "toolName"), actionsOf("claude", "tool_name")]).toEqual([actions, actions]);
});

test("an MCP server's name says nothing of what its tool does", () => {
  const input = { path: "a" };
  const gemini = (tool_name, mcp_context = undefined) => [
    "gemini",
    { hook_event_name: "BeforeTool", tool_name, tool_input: input, mcp_context },
  ];
  const kinds = [
    gemini("mcp_delete_read_file"),
    gemini("mcp_agent_delete_file"),
    gemini("mcp_my_agent_delete_file", { server_name: "my_agent", tool_name: "delete_file" }),
    ["copilot", { toolName: "my-agent-delete_file", toolArgs: input }],
    ["copilot", { toolName: "agent-delete-file", toolArgs: input }],
    ["cursor", { tool_name: "MCP:agent:delete_file", tool_input: JSON.stringify(input) }],
  ].map(([host, event]) => callsOf(host, [{ cwd: "/repo", ...event }])[0].actions[0]?.kind);
  expect(kinds).toEqual([undefined, "delete", "delete", "delete", "delete", "delete"]);
});

test("a call's own working folder is honoured", () => {
  const folderOf = (host, event) => PROTOCOLS[host].read({ cwd: "/repo", ...event }, {}).call.cwd;
  const tool_input = { command: "ls", dir_path: "docs" };
  expect([
    folderOf("gemini", { hook_event_name: "BeforeTool", tool_name: "run_shell_command", tool_input }),
    folderOf("opencode", { tool: "bash", input: { command: "ls", workdir: "/else" } }),
    folderOf("dsh", { tool: "bash", input: { command: "ls", workdir: "../else" } }),
  ]).toEqual(["/repo/docs", "/else", "/else"]);
});

test.each([
  [
    "MultiEdit",
    { file_path: "a", edits: [{ old_string: "x", new_string: "y", replace_all: true }] },
    [{ kind: "edit", path: "a", replacements: [{ from: "x", to: "y", all: true }] }],
  ],
  ["Workflow", { scriptPath: "w.js" }, [{ kind: "dispatch", text: "w.js", file: "w.js" }]],
  ["SendMessage", { to: "a", message: { text: "go" } }, [{ kind: "dispatch", text: "a\ngo" }]],
  ["Write", { target: "a" }, [{ kind: "unknown", why: 'in the input of Write, "file_path" is not a text' }]],
  ["constructor", {}, []],
  ["mcp__fs__write_file", { path: "a", content: "x" }, [{ kind: "write", path: "a", content: "x" }]],
  ["mcp__fs__write_file", { path: "a", content: "x", mode: "append" }, [{ kind: "write", path: "a" }]],
  ["mcp__ide__replaceText", { pathInProject: "a", content: "x" }, [{ kind: "write", path: "a" }]],
  ["mcp__fs__edit_files", { files: [{ relative_path: "a" }] }, [{ kind: "write", path: "a" }]],
  [
    "mcp__fs__move_file",
    { source: "a", destination: "b" },
    [
      { kind: "delete", path: "a" },
      { kind: "write", path: "b" },
    ],
  ],
  ["mcp__fs__copy_file", { from: "a", to: "b" }, [{ kind: "write", path: "b" }]],
  ["mcp__fs__delete", { paths: ["a"] }, [{ kind: "delete", path: "a" }]],
  ["mcp__box__execute_command", { command: "rm a" }, [{ kind: "shell", command: "rm a" }]],
  ["mcp__write__read_file", { path: "a" }, []],
  ["mcp__forge__create_issue", { title: "a", body: "b" }, []],
])("%s with %j", (tool, input, actions) => {
  expect(claudeCall(tool, input).actions).toEqual(actions);
});

describe("/approve", () => {
  const typed = (command_name) => ({
    cwd: "/repo",
    hook_event_name: "UserPromptExpansion",
    command_name,
    command_args: " demo  design ",
  });

  test.each(["approve", "routelock:approve"])("/%s counts only when a person typed it", (name) => {
    expect(PROTOCOLS.claude.read(typed(name), ATTENDED)).toEqual({
      is: "approve",
      typedByPerson: true,
      command: name,
      cwd: "/repo",
      words: ["demo", "design"],
    });
    expect(PROTOCOLS.claude.read(typed(name), {})).toMatchObject({ is: "approve", typedByPerson: false });
  });

  test("a submitted prompt, another plugin's command and another host never count", () => {
    const submitted = captured("claude").filter(
      ({ hook_event_name, prompt }) =>
        hook_event_name === "UserPromptSubmit" && prompt.startsWith("/approve "),
    );
    const events = [
      ...[...submitted, typed("gate:approve")].map((event) => PROTOCOLS.claude.read(event, ATTENDED)),
      ...["codex", "gemini"].map((host) => PROTOCOLS[host].read(typed("approve"), ATTENDED)),
    ];
    expect(submitted).not.toEqual([]);
    expect(events).toEqual(events.map(() => ({ is: "answered", answer: { is: "allow" } })));
  });
});

test.each(HOSTS)("%s is allowed by silence, and throws at what is not an event", (host) => {
  expect(PROTOCOLS[host].write({ is: "allow" })).toBe("");
  for (const payload of [null, [], { cwd: "/repo" }])
    expect(() => PROTOCOLS[host].read(payload, {})).toThrow();
});

test("only Claude Code is told to ask", () => {
  const said = (host) => JSON.parse(PROTOCOLS[host].write({ is: "ask", reason: "Why" }));
  expect([
    said("claude").hookSpecificOutput.permissionDecision,
    said("codex").hookSpecificOutput.permissionDecision,
    said("gemini").decision,
    said("copilot").permissionDecision,
    said("cursor").permission,
  ]).toEqual(["ask", "deny", "deny", "deny", "deny"]);
});
