import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { parse, stringify } from "smol-toml";
import type { AgentSettings } from "../../config/roles.ts";
import type { Agent, Assignment } from "../../core/agent.ts";
import type { Fields } from "../../core/json.ts";
import { realPath } from "../../system/real-path.ts";
import { relayedAgent } from "../relay/driver.ts";
import { firstPromptOf } from "../relay/first-prompt.ts";
import { allBut, linksTo, only, picked, settingsAt } from "../relay/private-folder.ts";
import type { CliSetUp } from "../relay/wire.ts";
import { hookOverrides, movedRecords } from "./hooks.ts";
import { codexReader } from "./stream.ts";

const NO_SANDBOX = "danger-full-access";
// Its own sandbox keeps .git from being written, and a flow under test may commit.
const SANDBOX = { interactive: NO_SANDBOX, "read-only": "read-only", role: "workspace-write" };
const SIGN_IN =
  /^(model|model_(providers?|reasoning_effort)|\w+_base_url|forced_\w+|cli_auth_\w+|analytics|check_for_update_on_startup)$/;
// What it keeps of its sessions, and the sockets and locks of those that run now.
const RECORDS =
  /^((archived_)?sessions|memories.*|log|\.?tmp|shell_snapshots|app-server-.*|.*-locks|.*\.jsonl|.*\.sqlite(-\w+)?)$/;
const CODEX_HOME = "home/.codex";

/** Only its transcripts tell its usage in mid-run. So that they are not left with the user, it gets a CODEX_HOME of its own. */
export function codexAgent(settings: AgentSettings): Agent {
  const { command = ["codex"], model } = settings;
  return relayedAgent(settings, (assignment, folder) => {
    const { instructions, isolated } = assignment;
    const { listed, request, spelledOut } = firstPromptOf(assignment);
    const isInteractive = isolated?.as === "interactive";
    const own = resolve(process.env.CODEX_HOME || join(homedir(), ".codex"));
    const config = settingsAt(join(own, "config.toml"), parse);
    // Codex names a hook by the real path of its home.
    const home = join(realPath(dirname(folder)), basename(folder), CODEX_HOME);
    const { files, links, env } = isolated ? isolatedHome(isolated, own, config, folder) : linkedHome(own);
    const overrides = [
      ...hookOverrides(
        ["SessionStart", "PreToolUse", ...(isInteractive ? (["PostToolUse"] as const) : [])],
        folder,
        isolated ? {} : movedRecords(config, [own, realPath(own)], home),
      ),
      `sqlite_home=${JSON.stringify(home)}`,
      // Otherwise it spends tokens on making memories of a session that is thrown away.
      "features.memories=false",
      'approval_policy="never"',
      `sandbox_mode="${assignment.sandbox ? NO_SANDBOX : SANDBOX[isolated?.as ?? "role"]}"`,
    ];
    return {
      host: "codex",
      files,
      links,
      env: { ...env, CODEX_HOME: home },
      transcripts: { of: "codex", folder: join(home, "sessions") },
      prompt: `${instructions}\n${listed ? `$${listed} ${request}` : spelledOut}`,
      argv: (session) => [
        ...command,
        ...(session ? ["exec", "resume", session] : ["exec"]),
        ...["--json", "--skip-git-repo-check"],
        ...overrides.flatMap((override) => ["--config", override]),
        ...(model ? [`--model=${model}`] : []),
        "-",
      ],
      reader: codexReader(),
      quirk: "ends-unseen",
    };
  });
}

function linkedHome(own: string): CliSetUp {
  return { files: {}, links: linksTo(own, CODEX_HOME, (name) => !RECORDS.test(name)), env: {} };
}

/** Personal skills are in ~/.agents, whatever CODEX_HOME says, so the home folder is replaced too. */
function isolatedHome(
  { folder: project, as }: NonNullable<Assignment["isolated"]>,
  own: string,
  ownConfig: Fields,
  folder: string,
): CliSetUp {
  const config = {
    ...picked(ownConfig, SIGN_IN),
    features: { plugins: false, apps: false, shell_snapshot: false },
    // A subagent works in the background, and could not be put in order.
    agents: { enabled: false },
    // A login shell would reset PATH, which has our `routelock` on it.
    allow_login_shell: false,
    web_search: "disabled",
    project_doc_fallback_filenames: ["CLAUDE.md"],
    projects: { [project]: { trust_level: "trusted" } },
  };
  return {
    files: { [join(CODEX_HOME, "config.toml")]: stringify(config) },
    links: {
      ...linksTo(homedir(), "home", allBut(".codex", ".agents")),
      ...linksTo(own, CODEX_HOME, only("auth.json", ".env")),
      ...(as === "interactive" && linksTo(join(project, ".claude"), "home/.agents", only("skills"))),
    },
    env: { HOME: join(folder, "home") },
  };
}
