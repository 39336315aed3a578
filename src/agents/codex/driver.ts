import { homedir } from "node:os";
import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import type { AgentSettings } from "../../config/roles.ts";
import { type Agent, type Assignment, PENDING_CALL_SECONDS } from "../../core/agent.ts";
import { shellWord } from "../../shell/quote.ts";
import { relayedAgent } from "../relay/driver.ts";
import { firstPromptOf } from "../relay/first-prompt.ts";
import { allBut, linksTo, NO_SET_UP, only, picked, relayHook, settingsAt } from "../relay/private-folder.ts";
import type { CliSetUp } from "../relay/wire.ts";
import { codexReader } from "./stream.ts";

const NO_SANDBOX = "danger-full-access";
// Its own sandbox keeps .git from being written, and a flow under test may commit.
const SANDBOX = { interactive: NO_SANDBOX, "read-only": "read-only", role: "workspace-write" };
const SIGN_IN =
  /^(model|model_(providers?|reasoning_effort)|\w+_base_url|forced_\w+|cli_auth_\w+|analytics|check_for_update_on_startup)$/;

export function codexAgent(settings: AgentSettings): Agent {
  const { command = ["codex"], model } = settings;
  return relayedAgent(settings, (assignment, folder) => {
    const { instructions, isolated } = assignment;
    const { listed, request, spelledOut } = firstPromptOf(assignment);
    const isInteractive = isolated?.as === "interactive";
    const overrides = [
      hook("SessionStart", folder, "tell"),
      hook("PreToolUse", folder, "wait"),
      ...(isInteractive ? [hook("PostToolUse", folder, "tell")] : []),
      "features.hooks=true",
      'approval_policy="never"',
      `sandbox_mode="${assignment.sandbox ? NO_SANDBOX : SANDBOX[isolated?.as ?? "role"]}"`,
    ];
    return {
      host: "codex",
      ...(isolated ? isolatedHome(isolated, folder) : NO_SET_UP),
      prompt: `${instructions}\n${listed ? `$${listed} ${request}` : spelledOut}`,
      argv: (session) => [
        ...command,
        ...(session ? ["exec", "resume", session] : ["exec"]),
        // It skips a hook that is not on record as trusted, and the record is in the user's own config.
        ...["--json", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"],
        ...overrides.flatMap((override) => ["--config", override]),
        ...(isInteractive ? [] : ["--ephemeral"]),
        ...(model ? [`--model=${model}`] : []),
        "-",
      ],
      reader: codexReader(),
      quirk: "ends-unseen",
    };
  });
}

function hook(event: string, folder: string, manner: "tell" | "wait"): string {
  // Codex hands the line to the user's own shell, which need not be a POSIX one.
  const command = JSON.stringify(`sh -c ${shellWord(relayHook(folder, manner))}`);
  return `hooks.${event}=[{hooks=[{type="command",command=${command},timeout=${PENDING_CALL_SECONDS}}]}]`;
}

/** Personal skills are in ~/.agents, whatever CODEX_HOME says, so the home folder is replaced too. */
function isolatedHome(
  { folder: project, as }: NonNullable<Assignment["isolated"]>,
  folder: string,
): CliSetUp {
  const own = process.env.CODEX_HOME || join(homedir(), ".codex");
  const config = {
    ...picked(settingsAt(join(own, "config.toml"), parse), SIGN_IN),
    features: { plugins: false, apps: false, memories: false, shell_snapshot: false },
    // A subagent works in the background, and could not be put in order.
    agents: { enabled: false },
    // A login shell would reset PATH, which has our `routelock` on it.
    allow_login_shell: false,
    web_search: "disabled",
    project_doc_fallback_filenames: ["CLAUDE.md"],
    projects: { [project]: { trust_level: "trusted" } },
  };
  return {
    files: { "home/.codex/config.toml": stringify(config) },
    links: {
      ...linksTo(homedir(), "home", allBut(".codex", ".agents")),
      ...linksTo(own, "home/.codex", only("auth.json", ".env")),
      ...(as === "interactive" && linksTo(join(project, ".claude"), "home/.agents", only("skills"))),
    },
    env: { HOME: join(folder, "home"), CODEX_HOME: join(folder, "home/.codex") },
  };
}
