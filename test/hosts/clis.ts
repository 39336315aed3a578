// Starts the real agent CLIs: each with an environment of its own, a new home, a made-up key and a scripted model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { claudeEnvironment } from "../support/model.ts";
import { newFolder, read, write } from "../support/repository.ts";

/** Answers with all that the program printed. */
export async function run(cwd, [program, ...args], env) {
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], timeout: 100_000 });
  const [out, err, [exit]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (exit !== 0) throw new Error(`${program} exited ${exit}:\n${err}\n${out}`);
  return out + err;
}

function user(files, variables) {
  const HOME = newFolder("home");
  write(HOME, { ...files, ".gitconfig": read(process.env.HOME, ".gitconfig") });
  const PATH = [join(import.meta.dirname, "node_modules/.bin"), process.env.PATH].join(delimiter);
  return { HOME, PATH, TMPDIR: process.env.TMPDIR, LANG: process.env.LANG, ...variables };
}

export function claudeUser(model) {
  const { HOME, LANG } = user({}, {});
  return { ...claudeEnvironment(model), HOME, LANG };
}

export const CLAUDE = [
  "claude",
  "-p",
  "go",
  "--permission-mode",
  "acceptEdits",
  "--allowedTools",
  "Write,Bash",
];

export function codexUser(model) {
  const config = `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
# Stopped in the middle of a command, it would leave its mount points there.
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.scripted]
name = "scripted"
base_url = "${model.url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;
  return user({ ".codex/config.toml": config }, { SCRIPTED_KEY: "made-up" });
}

export const CODEX = ["codex", "exec", "--sandbox", "workspace-write", "go"];

export function geminiUser(model) {
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  };
  return user(
    { ".gemini/settings.json": JSON.stringify(settings) },
    {
      GEMINI_API_KEY: "made-up",
      GOOGLE_GEMINI_BASE_URL: model.url,
      // Or it starts itself a second time, for a larger heap.
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
  );
}

export const GEMINI = ["gemini", "--model", "gemini-2.5-pro", "--prompt", "go", "--approval-mode", "yolo"];

/** Only this machine's build of each version is installed. Their usual packages would fetch several, of 200 MB each. */
export function opencodeUser(model, builds = "opencode") {
  const bin = newFolder("bin");
  const build = `${builds}-${process.platform}-${process.arch}`;
  symlinkSync(join(import.meta.dirname, "node_modules", build, "bin/opencode"), join(bin, "opencode"));
  const scripted = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${model.url}/v1`, apiKey: "made-up" },
    models: { any: { tool_call: true }, "gpt-5": { tool_call: true } },
  };
  const config = {
    model: "scripted/any",
    share: "disabled",
    enabled_providers: ["scripted"],
    provider: { scripted },
  };
  return user(
    { ".config/opencode/opencode.json": JSON.stringify(config) },
    {
      PATH: [bin, process.env.PATH].join(delimiter),
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      // It tries to install a package at every start. This makes that fail at once.
      npm_config_registry: model.url,
      npm_config_fetch_retries: "0",
    },
  );
}

export const OPENCODE = ["opencode", "run", "go"];

export function copilotUser(model, variables = {}) {
  return user(
    {},
    {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_PROVIDER_API_KEY: "made-up",
      COPILOT_MODEL: "any",
      // It unpacks itself there, which takes seconds.
      XDG_CACHE_HOME: join(process.env.TMPDIR, "copilot-cache"),
      ...variables,
    },
  );
}

export const COPILOT = ["copilot", "--prompt", "go", "--allow-all-tools", "--allow-all-paths"];

export function dshUser(model) {
  return user(
    {},
    {
      DEEPSEEK_API_KEY: "made-up",
      DEEPSEEK_BASE_URL: model.url,
      DSH_TELEMETRY_DISABLED: "1",
      // Adding our bundle to a profile needs no registry, and must reach none.
      npm_config_registry: model.url,
      npm_config_update_notifier: "false",
    },
  );
}

export const DSH = ["dsh", "--profile", "headless"];
