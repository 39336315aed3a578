import type { HookAnswer, HookEvent, HookProtocol } from "../../core/host.ts";
import { type Fields, fieldsOf, textAt, textsIn } from "../../core/json.ts";
import { cursor, cursorDecision, isFromCursor } from "../cursor/protocol.ts";
import { editFile, textEditor, writeFile } from "../file-tools.ts";
import { dispatch, harmless, hookEvent, IGNORED, powerShell, shell, type Tools } from "../tools.ts";

const APPROVE_COMMANDS = ["approve", "routelock:approve"];

export const CLAUDE_TOOLS: Tools = {
  Write: writeFile,
  // Copilot CLI gives this name to its str_replace_editor too.
  Edit: (input) => ("command" in input && !("file_path" in input) ? textEditor : editFile)(input),
  MultiEdit: editFile,
  NotebookEdit: (input) => [{ kind: "write", path: textAt(input, "notebook_path") }],
  Bash: shell,
  PowerShell: powerShell,
  // It can also watch a WebSocket, which takes no command.
  Monitor: (input) => ("command" in input ? shell : harmless)(input),
  Agent: dispatch,
  Task: dispatch,
  Skill: dispatch,
  SendMessage: dispatch,
  CronCreate: dispatch,
  ScheduleWakeup: dispatch,
  Workflow: (input) => {
    const file = input.scriptPath;
    return [{ kind: "dispatch", text: textsIn(input).join("\n"), ...(typeof file === "string" && { file }) }];
  },
};

export const claude: HookProtocol = {
  read(payload, env, trigger) {
    if (isFromCursor(payload)) return cursor.read(payload, env);
    const event = fieldsOf(payload);
    const cwd = textAt(event, "cwd");
    if (trigger) return clearEvent(event, cwd, trigger);
    // Never UserPromptSubmit, which also fires for prompts that the model schedules.
    return event.hook_event_name === "UserPromptExpansion"
      ? typedCommand(event, cwd, env.CLAUDE_CODE_SESSION_ATTENDED === "1")
      : hookEvent(CLAUDE_TOOLS, "PreToolUse", event);
  },
  write(answer, payload) {
    if (!isFromCursor(payload) || (answer.is !== "deny" && answer.is !== "ask")) return writeAnswer(answer);
    // Cursor documents both forms for a hook of Claude Code's, and not every version of it reads both.
    return JSON.stringify({ ...cursorDecision(answer.reason), ...decision("deny", answer.reason) });
  },
};

function typedCommand(event: Fields, cwd: string, typedByPerson: boolean): HookEvent {
  const command = textAt(event, "command_name");
  if (!APPROVE_COMMANDS.includes(command)) return IGNORED;
  return { is: "approve", cwd, typedByPerson, command, words: typedWords(event) };
}

function clearEvent(event: Fields, cwd: string, trigger: string): HookEvent {
  switch (trigger) {
    case "gate":
      return { is: "clear-gate", cwd, trigger, words: typedWords(event) };
    // A session whose automatic compaction is blocked runs out of context, so this does not rest on the matcher alone.
    case "compact":
      return event.trigger === "manual" ? { is: "clear-gate", cwd, trigger, words: [] } : IGNORED;
    case "status-line":
    case "notice":
    case "shadow":
      return { is: "clear-gate", cwd, trigger, words: [] };
    default:
      return IGNORED;
  }
}

const typedWords = (event: Fields) => textAt(event, "command_args").match(/\S+/g) ?? [];

export function writeAnswer(answer: HookAnswer): string {
  switch (answer.is) {
    // Saying "allow" would skip the user's own permission rules.
    case "allow":
      return "";
    case "reply":
      return JSON.stringify({ decision: "block", reason: answer.text });
    case "go on":
      return JSON.stringify({ decision: "block", reason: answer.reason });
    case "notice":
      return JSON.stringify({ systemMessage: answer.text });
    case "status-line":
      return answer.text;
    default:
      return JSON.stringify(decision(answer.is, answer.reason));
  }
}

export function decision(permissionDecision: "deny" | "ask", permissionDecisionReason: string): Fields {
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
  };
}
