import { known } from "../../core/fact.ts";
import type { ClearGuard } from "../../core/host.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { asset } from "../../system/package.ts";
import { supervise } from "../../system/process.ts";
import { absolute } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { CURSOR_MATCHES } from "../cursor/protocol.ts";
import { parseSettings, statusLineOwner } from "../hook-settings.ts";
import { HOOK_TIMEOUT_SECONDS, launcher } from "../launcher.ts";
import { type HookSettings, type HostSetUp, skill } from "../set-up.ts";
import { stopEntries } from "../stop-entries.ts";
import { GATE_ENTRY, GUARD_ENTRIES, inProject, STATUS_LINE } from "./clear-entries.ts";
import {
  CLAUDE_CLEAR_COMMAND,
  CLAUDE_COMMAND,
  CLAUDE_GATE_COMMAND,
  CLAUDE_LOCAL_SETTINGS,
  CLAUDE_SETTINGS,
  CLAUDE_SKILL,
  CLAUDE_USER_SETTINGS,
  claudeSwitches,
  invalidSetting,
} from "./files.ts";
import { CLAUDE_TOOLS } from "./protocol.ts";

const MANAGED_SETTINGS = [
  "/etc/claude-code/managed-settings.json",
  "/Library/Application Support/ClaudeCode/managed-settings.json",
];
const ASKING_MS = 20_000;

const command = inProject(launcher("claude"));
const handler = { type: "command", command, timeout: HOOK_TIMEOUT_SECONDS };
// Tools that only read start no process. Cursor runs this entry too.
const tools = new Set([...Object.keys(CLAUDE_TOOLS), ...CURSOR_MATCHES, "mcp__.*"]);
const matcher = `^(${[...tools].join("|")})$`;

const SETTINGS: HookSettings = {
  path: CLAUDE_SETTINGS,
  parse: parseSettings,
  entries: [
    { event: "PreToolUse", group: { matcher }, handler },
    { event: "UserPromptExpansion", group: { matcher: "^approve$" }, handler, needs: CLAUDE_COMMAND },
    GATE_ENTRY,
    { event: "SessionStart", group: {}, handler },
  ],
};

const gateCommand = () => ({ [CLAUDE_GATE_COMMAND]: asset("hosts/claude-plugin/commands/gate.md") });

export const claude: HostSetUp = {
  title: "Claude Code",
  tested: ["2.1.358"],
  markers: [".claude", "CLAUDE.md"],
  firstStep: "Start it at the repository's root: in a subfolder it reads no project hooks.",
  settings: SETTINGS,
  stopEntries: stopEntries("claude", { start: "UserPromptSubmit", stop: "Stop" }, (line, timeout) => ({
    ...handler,
    command: inProject(line),
    timeout,
  })),
  files: () => ({
    [CLAUDE_COMMAND]: asset("hosts/claude-plugin/commands/approve.md"),
    ...gateCommand(),
    [CLAUDE_SKILL]: skill(),
  }),
  rehearsal: (file_path) => ({
    line: command,
    event: {
      hook_event_name: "PreToolUse",
      tool_name: "Write",
      tool_input: { file_path, content: "" },
    },
  }),
  async obstacles({ root, hasProgram }) {
    const invalid = invalidSetting(settingsAt(absolute(CLAUDE_SETTINGS, root)));
    const voided = findingsOf("claude-settings", CLAUDE_SETTINGS).block(
      `${invalid} is malformed, and Claude Code can drop all of a file's hooks for that.`,
      `Correct or remove ${invalid}.`,
    );
    return [
      ...disablingSettings(root),
      ...(invalid ? [voided] : hasProgram ? await invalidSettings(root) : []),
    ];
  },
};

export function guardedClaude(guards: readonly ClearGuard[]): HostSetUp {
  return withGuards(guards, SETTINGS.entries, claude.files);
}

/** `/gate` and its guards, without the approval gates. */
export function clearGateAlone(guards: readonly ClearGuard[]): HostSetUp {
  return withGuards(guards, [GATE_ENTRY], gateCommand);
}

function withGuards(
  guards: readonly ClearGuard[],
  entries: HookSettings["entries"],
  files: HostSetUp["files"],
): HostSetUp {
  return {
    ...claude,
    settings: {
      ...SETTINGS,
      entries: [...entries, ...guards.flatMap((guard) => GUARD_ENTRIES[guard])],
      statusLine: guards.includes("status-line") ? STATUS_LINE : undefined,
    },
    files: () => ({
      ...files(),
      ...(guards.includes("shadow") && { [CLAUDE_CLEAR_COMMAND]: asset("hosts/claude-clear.md") }),
    }),
  };
}

/** The settings file with a status line of the user's, which ours would replace, hide or be hidden by. */
export function rivalStatusLine(root: string): string | undefined {
  return settingsFiles().find((path) => statusLineOwner(settingsAt(absolute(path, root))) === "user");
}

const settingsAt = (path: string) => parseSettings(known(readText(path))) ?? {};

function settingsFiles(): string[] {
  const { CLAUDE_CONFIG_DIR } = process.env;
  const user = CLAUDE_CONFIG_DIR ? `${CLAUDE_CONFIG_DIR}/settings.json` : CLAUDE_USER_SETTINGS;
  return [CLAUDE_SETTINGS, CLAUDE_LOCAL_SETTINGS, user, ...MANAGED_SETTINGS];
}

function disablingSettings(root: string): Finding[] {
  return settingsFiles().flatMap((path) => {
    const settings = settingsAt(absolute(path, root));
    const onlyManaged = MANAGED_SETTINGS.includes(path) && settings.allowManagedHooksOnly;
    return [...claudeSwitches(settings), ...(onlyManaged ? ["sets allowManagedHooksOnly"] : [])].map(
      (phrase) =>
        findingsOf("claude-switch", path).block(
          `It ${phrase}, which can switch the gates off.`,
          "Remove that setting.",
        ),
    );
  });
}

/** Only Claude Code knows the whole of its schema. */
async function invalidSettings(root: string): Promise<Finding[]> {
  const faults: string[] = [];
  const exit = await supervise(["claude", "doctor"], {
    cwd: root,
    env: { ...ownerEnvironment(), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    signal: AbortSignal.timeout(ASKING_MS),
    onLine: (line) => line.includes(`${root}/${CLAUDE_SETTINGS} ›`) && faults.push(line),
  });
  const { block, warn } = findingsOf("claude-settings", CLAUDE_SETTINGS);
  if (faults.length > 0) {
    const says = "Claude Code finds it invalid, and can drop all of its hooks for that.";
    return [block(says, "Correct these settings.", faults.join("\n"))];
  }
  return exit === 0
    ? []
    : [warn("`claude doctor` did not say whether it is valid.", "Run `claude doctor` yourself.")];
}
