import { dirname, join } from "node:path";
import { known } from "../../core/fact.ts";
import { fieldsOf } from "../../core/json.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { absolute } from "../../system/real-path.ts";
import { readText } from "../../system/text-file.ts";
import { parseCommentedSettings } from "../hook-settings.ts";
import { movedPaths, SHARED_SKILL } from "../host-files.ts";
import { HOOK_TIMEOUT_SECONDS, launcher } from "../launcher.ts";
import { type HostSetUp, skill } from "../set-up.ts";
import { stopEntries } from "../stop-entries.ts";
import { GEMINI_SETTINGS, GEMINI_TRUST, GEMINI_USER_SETTINGS, geminiSwitches } from "./files.ts";
import { GEMINI_TOOLS } from "./protocol.ts";

const SYSTEM_SETTINGS = [
  "/etc/gemini-cli/settings.json",
  "/Library/Application Support/GeminiCli/settings.json",
];

const command = launcher("gemini");
const handler = { name: "routelock", type: "command", command, timeout: HOOK_TIMEOUT_SECONDS * 1000 };
const matcher = `^(${Object.keys(GEMINI_TOOLS).join("|")}|mcp_.*|discovered_tool_.*)$`;

export const gemini: HostSetUp = {
  title: "Gemini CLI",
  tested: ["0.72.0"],
  markers: [".gemini", "GEMINI.md"],
  firstStep: "Start it at the repository's root and trust the folder: otherwise it reads no project hooks.",
  settings: {
    path: GEMINI_SETTINGS,
    parse: parseCommentedSettings,
    entries: [
      { event: "BeforeTool", group: { matcher }, handler },
      { event: "SessionStart", group: {}, handler },
    ],
  },
  stopEntries: stopEntries("gemini", { start: "BeforeAgent", stop: "AfterAgent" }, (line, seconds) => ({
    ...handler,
    command: line,
    timeout: seconds * 1000,
  })),
  files: () => ({ [SHARED_SKILL]: skill() }),
  rehearsal: (file_path) => ({
    line: command,
    event: {
      hook_event_name: "BeforeTool",
      tool_name: "write_file",
      tool_input: { file_path, content: "" },
    },
  }),
  obstacles: async ({ root, hasProgram }) => [
    ...disablingSettings(root),
    ...trustObstacles(root, hasProgram),
  ],
};

const inUse = (path: string) => movedPaths(path).at(-1) ?? path;

const settingsAt = (root: string, path: string) =>
  parseCommentedSettings(known(readText(absolute(path, root)))) ?? {};

function disablingSettings(root: string): Finding[] {
  return [GEMINI_SETTINGS, inUse(GEMINI_USER_SETTINGS), ...SYSTEM_SETTINGS].flatMap((path) =>
    geminiSwitches(settingsAt(root, path)).map((phrase) =>
      findingsOf("gemini-switch", path).block(
        `It ${phrase}, which switches the gates off.`,
        "Remove that setting.",
      ),
    ),
  );
}

function trustObstacles(root: string, hasProgram: boolean): Finding[] {
  if (isTrusted(root)) return [];
  // A teammate who does not use this host has never been asked.
  const report = findingsOf("gemini-trust", GEMINI_TRUST)[hasProgram ? "block" : "warn"];
  const says = "Gemini CLI does not trust this folder, so it reads none of its hooks.";
  return [
    report(
      says,
      "Start gemini at the repository's root and choose to trust the folder, or type /permissions.",
    ),
  ];
}

function isTrusted(root: string): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced } = process.env;
  if (forced === "true" || forced === "false") return forced === "true";
  const { folderTrust } = fieldsOf(settingsAt(root, inUse(GEMINI_USER_SETTINGS)).security);
  if (fieldsOf(folderTrust).enabled === false) return true;

  const covers = (folder: string) => join(root, "/").startsWith(join(folder, "/"));
  const [closest] = Object.entries(settingsAt(root, inUse(GEMINI_TRUST)))
    .filter(([path, level]) => covers(level === "TRUST_PARENT" ? dirname(path) : path))
    .sort(([one], [other]) => other.length - one.length);
  return closest !== undefined && closest[1] !== "DO_NOT_TRUST";
}
