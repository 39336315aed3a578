import { homedir } from "node:os";
import { join } from "node:path";
import type { AgentSettings } from "../../config/roles.ts";
import { type Agent, type Assignment, PENDING_CALL_SECONDS } from "../../core/agent.ts";
import { type Fields, fieldsOf, itemsOf } from "../../core/json.ts";
import { parseCommentedSettings } from "../hook-settings.ts";
import { relayedAgent } from "../relay/driver.ts";
import { firstPromptOf } from "../relay/first-prompt.ts";
import { allBut, linksTo, only, picked, relayHook, settingsAt } from "../relay/private-folder.ts";
import { keepingHooksOff } from "./other-hooks.ts";
import { geminiReader } from "./stream.ts";

const SIGN_IN = only(
  "oauth_creds.json",
  "google_accounts.json",
  "gemini-credentials.json",
  "installation_id",
  ".env",
);
// It keeps records for each folder that it has run in, and every run of ours has a new one.
const ALL_BUT_RECORDS = allBut("settings.json", "tmp", "history", "projects.json", "trusted_hooks.json");
const ONE_AT_A_TIME = "Tools cannot run in parallel here: set wait_for_previous to true in every call.\n";

/**
 * No flag adds a hook, and system settings count only when root owns them. So it gets a home folder of its own, with
 * a copy of the user's settings and links to the rest.
 */
export function geminiAgent(settings: AgentSettings): Agent {
  const { command = ["gemini"], model } = settings;
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const own = settingsAt(join(home, ".gemini/settings.json"), parseCommentedSettings);

  return relayedAgent(settings, (assignment, folder) => {
    const { instructions, isolated } = assignment;
    const isInteractive = isolated?.as === "interactive";
    const places = { project: assignment.confinement?.tree ?? folder, home, standIn: join(folder, "home") };
    const given = isolated ? isolatedSettings(own, isolated) : keepingHooksOff(own, places);
    const hooked = withHooks(given, folder, isInteractive);
    return {
      host: "gemini",
      files: { "home/.gemini/settings.json": JSON.stringify(hooked) },
      links: {
        ...linksTo(home, "home", isolated ? only(".env") : only(".env", ".agents")),
        ...linksTo(join(home, ".gemini"), "home/.gemini", isolated ? SIGN_IN : ALL_BUT_RECORDS),
        ...(isolated?.as === "interactive" &&
          linksTo(join(isolated.folder, ".claude"), "home/.gemini", only("skills"))),
      },
      // Without trust it runs no hooks at all.
      env: {
        GEMINI_CLI_HOME: join(folder, "home"),
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        ...(assignment.sandbox && { GEMINI_SANDBOX: "false" }),
      },
      transcripts: { of: "gemini", folder: join(folder, "home/.gemini/tmp") },
      prompt: [
        instructions,
        ...(isInteractive ? [ONE_AT_A_TIME] : []),
        firstPromptOf(assignment).spelledOut,
      ].join("\n"),
      argv: (session) => [
        ...command,
        ...[
          "--output-format=stream-json",
          `--approval-mode=${isolated?.as === "read-only" ? "default" : "yolo"}`,
        ],
        ...(session ? [`--resume=${session}`] : []),
        ...(model ? [`--model=${model}`] : []),
      ],
      reader: geminiReader(),
      quirk: "asks-together",
    };
  });
}

function isolatedSettings(own: Fields, { as }: NonNullable<Assignment["isolated"]>): Fields {
  return {
    ...picked(own, /^(model|modelConfigs|privacy|telemetry)$/),
    security: picked(fieldsOf(own.security), /^auth$/),
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    // The flow under test is hidden from git, and must be readable all the same.
    context: {
      fileName: ["GEMINI.md", "AGENTS.md", "CLAUDE.md"],
      fileFiltering: { respectGitIgnore: false },
    },
    ...(as === "read-only" && { tools: { core: ["read_file"] } }),
  };
}

function withHooks(settings: Fields, folder: string, isInteractive: boolean): Fields {
  const hooks = fieldsOf(settings.hooks);
  const adding = (event: string, manner: "tell" | "wait") => {
    const ours = {
      type: "command",
      command: relayHook(folder, manner),
      timeout: PENDING_CALL_SECONDS * 1000,
    };
    return { [event]: [...itemsOf(hooks[event]), { hooks: [ours] }] };
  };
  return {
    ...settings,
    hooksConfig: { ...fieldsOf(settings.hooksConfig), enabled: true },
    hooks: {
      ...hooks,
      ...adding("SessionStart", "tell"),
      ...adding("BeforeTool", "wait"),
      ...(isInteractive && adding("AfterTool", "tell")),
    },
  };
}
