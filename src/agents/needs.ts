// What each CLI needs of the user's variables and files to start signed in, with their settings.
import type { AgentSettings } from "../config/roles.ts";
import type { FileView } from "../core/file-view.ts";
import type { Variables } from "../sandbox/variables.ts";

/** The run gets copies of its files, and none of its subfolders but those named: the rest record other work. */
interface SettingsFolder {
  readonly path: string;
  readonly subfolders: readonly string[];
}

export interface AgentNeeds {
  readonly variables: RegExp;
  readonly folders: readonly SettingsFolder[];
  readonly files: readonly string[];
  /** These are shared, and not copied: a refresh token works once, so renewing a copy would sign the user out. */
  readonly signIns: readonly string[];
  readonly read: readonly string[];
}

const NONE: AgentNeeds = { variables: /^$/, folders: [], files: [], signIns: [], read: [] };

const PROVIDERS: Readonly<Record<string, string>> = {
  anthropic: "ANTHROPIC_\\w+",
  openai: "OPENAI_\\w+",
  google: "(GEMINI|GOOGLE_GENERATIVE_AI|GOOGLE)_API_KEY",
  "amazon-bedrock": "AWS_\\w+",
};

const anyOf = (...patterns: (string | false | undefined)[]) =>
  new RegExp(`^(${patterns.filter(Boolean).join("|")})$`);
const folder = (path: string, subfolders = ""): SettingsFolder => ({
  path,
  subfolders: subfolders.split(" ").filter(Boolean),
});
const namesIn = (text: string | undefined, pattern: RegExp) =>
  Array.from(text?.matchAll(pattern) ?? [], ([, name]) => name);

export function needsOf(
  { kind, model }: AgentSettings,
  home: string,
  own: Variables,
  view: FileView,
): AgentNeeds {
  const skills = `${home}/.agents`;
  switch (kind) {
    case "claude": {
      const settings = own.CLAUDE_CONFIG_DIR ?? `${home}/.claude`;
      return {
        variables: anyOf(
          "ANTHROPIC_\\w+|CLAUDE_(?!CODE_(ENTRYPOINT|SSE_PORT|SESSION|TMPDIR))\\w+|DISABLE_\\w+|MAX_\\w+_TOKENS|(BASH|MCP|API)_\\w*TIMEOUT\\w*",
          own.CLAUDE_CODE_USE_BEDROCK && "AWS_\\w+",
          own.CLAUDE_CODE_USE_VERTEX && "GOOGLE_\\w+|CLOUD_ML_REGION|VERTEX_\\w+",
        ),
        folders: [folder(settings, "agents commands skills rules hooks scripts plugins output-styles local")],
        files: [`${home}/.claude.json`],
        signIns: [`${settings}/.credentials.json`],
        read: [`${home}/Library/Keychains`],
      };
    }
    case "codex": {
      const settings = own.CODEX_HOME ?? `${home}/.codex`;
      const ownKeys = namesIn(view.read(`${settings}/config.toml`), /\benv_(?:key|var)\s*=\s*["'](\w+)/g);
      return {
        ...NONE,
        variables: anyOf("OPENAI_\\w+|CODEX_(?!THREAD_ID|SANDBOX)\\w+", ...ownKeys),
        folders: [folder(settings, "prompts rules hooks agents"), folder(`${settings}/skills`, "*")],
        signIns: [`${settings}/auth.json`],
        read: [skills],
      };
    }
    case "gemini": {
      const settings = `${own.GEMINI_CLI_HOME ?? home}/.gemini`;
      return {
        ...NONE,
        variables: anyOf(
          "GEMINI_(?!CLI$)\\w+|GOOGLE_(API_KEY|GENAI_\\w+|GEMINI_\\w+|VERTEX_\\w+|CLOUD_(PROJECT\\w*|LOCATION))",
        ),
        folders: [folder(settings, "commands skills agents extensions policies hooks")],
        signIns: [`${settings}/oauth_creds.json`, `${settings}/gemini-credentials.json`],
        read: [skills],
      };
    }
    case "opencode":
      return opencodeNeeds(model, home, own, view);
    case "command":
      return NONE;
  }
}

/** It speaks to any provider. The key is that of the role's model, or of the one in its settings. */
function opencodeNeeds(model: string | undefined, home: string, own: Variables, view: FileView): AgentNeeds {
  const { XDG_CONFIG_HOME = `${home}/.config`, XDG_DATA_HOME = `${home}/.local/share` } = own;
  const [settings, data] = [`${XDG_CONFIG_HOME}/opencode`, `${XDG_DATA_HOME}/opencode`];
  const named = [own.OPENCODE_CONFIG, own.OPENCODE_CONFIG_DIR].filter((path) => path !== undefined);
  const files = [
    ...["opencode.json", "opencode.jsonc", "config.json"].map((name) => `${settings}/${name}`),
    ...named,
  ];
  const config = [own.OPENCODE_CONFIG_CONTENT, ...files.map(view.read)].join("\n");
  const chosen = model ? namesIn(model, /^([\w-]+)\//g) : namesIn(config, /model"\s*:\s*"([\w-]+)\//g);
  const keys = (chosen.length > 0 ? chosen : ["anthropic", "openai", "google", "openrouter"]).map(
    (provider = "") => PROVIDERS[provider] ?? `${provider.toUpperCase().replaceAll("-", "_")}_API_KEY`,
  );
  return {
    variables: anyOf("OPENCODE_\\w+", ...keys, ...namesIn(config, /\{env:(\w+)\}/g)),
    folders: [folder(settings, "*"), folder(data)],
    files: [],
    signIns: [`${data}/auth.json`],
    read: [...named, `${home}/.agents`, `${home}/.claude/skills`],
  };
}
