import { dirname, join } from "node:path";
import type { AgentSettings } from "../../config/roles.ts";
import type { Agent, Assignment } from "../../core/agent.ts";
import { problem } from "../../core/problem.ts";
import type { Confinement } from "../../core/write-scope.ts";
import { shellWord } from "../../shell/quote.ts";
import { confiningHook } from "../confining-hook.ts";
import { conversation } from "./conversation.ts";
import { streamReader } from "./stream.ts";

const DEFAULT_TOOLS = ["Read", "Write", "Edit", "NotebookEdit", "Glob", "Grep", "Bash"];
const OTHER_TOOLS = ["Agent", "Task", "Monitor", "Skill", "WebFetch", "WebSearch", "Workflow"];

export function claudeAgent({ command = ["claude"], model, tools }: AgentSettings): Agent {
  for (const rule of tools ?? []) refuseWrongCase(rule);

  return ({ instructions, prompt, limits, confinement, isolated, sandbox }) => ({
    argv: [
      ...command,
      ...["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
      // Appended, so that the role keeps Claude Code's own guidance on its tools.
      `--append-system-prompt=${instructions}`,
      ...["--max-turns", String(limits.turns), "--max-budget-usd", String(limits.costUsd)],
      ...(isolated
        ? isolationFlags(isolated, tools ?? [...DEFAULT_TOOLS, "Skill", "Agent"])
        : unattendedFlags(tools ?? DEFAULT_TOOLS)),
      ...(confinement ? [`--settings=${settingsFor(confinement, sandbox !== undefined)}`] : []),
      ...(model ? [`--model=${model}`] : []),
    ],
    // It answers this with a result, and so with the cost so far. SIGTERM ends it without one.
    stopSignal: "SIGINT",
    ...(isolated?.as === "interactive" ? conversation(prompt) : { stdin: prompt, ...streamReader() }),
  });
}

// Nobody is there to ask, and `acceptEdits` would grant writes that `tools` leaves out.
function unattendedFlags(tools: readonly string[]): string[] {
  return ["--permission-mode", "dontAsk", `--allowedTools=${tools.join(",")}`];
}

function isolationFlags(
  { folder, as }: NonNullable<Assignment["isolated"]>,
  tools: readonly string[],
): string[] {
  const settings = {
    autoMemoryEnabled: false,
    claudeMdExcludes: ancestorsOf(folder).flatMap((above) => [
      join(above, "CLAUDE*.md"),
      join(above, ".claude/**"),
    ]),
    // Work in the background would outlive the turn, and could not be put in order.
    env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" },
  };
  const flags = ["--strict-mcp-config", `--settings=${JSON.stringify(settings)}`];
  // Reading within its folder needs no grant, and without one it can read nothing else.
  if (as === "read-only")
    return [...flags, "--setting-sources=", "--tools=Read", "--permission-mode=dontAsk"];
  return [
    ...flags,
    "--setting-sources=project",
    `--tools=${[...tools.map(nameOf), "AskUserQuestion"].join(",")}`,
    `--allowedTools=${tools.join(",")}`,
    ...["--input-format=stream-json", "--permission-prompt-tool=stdio", "--permission-mode=default"],
  ];
}

function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [] : [parent, ...ancestorsOf(parent)];
}

const nameOf = (rule: string) => rule.replace(/\(.*/s, "");

// Settings given on the command line outrank the project's, so no file in the work tree can switch this off.
function settingsFor(confinement: Confinement, isSandboxed: boolean): string {
  const hook = {
    type: "command",
    command: confiningHook("claude", confinement).map(shellWord).join(" "),
    timeout: 30,
  };
  return JSON.stringify({
    disableAllHooks: false,
    hooks: { PreToolUse: [{ hooks: [hook] }] },
    ...(isSandboxed && { sandbox: { enabled: false } }),
  });
}

// Claude Code accepts "write", grants nothing for it, and still exits 0.
function refuseWrongCase(rule: string): void {
  const name = nameOf(rule);
  const meant = [...DEFAULT_TOOLS, ...OTHER_TOOLS].find((tool) => tool.toLowerCase() === name.toLowerCase());
  if (meant && meant !== name) {
    throw problem(
      "config",
      `"${name}" in an agent's tools grants nothing: Claude Code's names are case-sensitive.`,
      `Did you mean "${meant}"?`,
    );
  }
}
