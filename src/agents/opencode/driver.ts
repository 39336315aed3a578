import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "jsonc-parser/lib/esm/main.js";
import type { AgentSettings } from "../../config/roles.ts";
import type { Agent } from "../../core/agent.ts";
import { type Fields, fieldsOf, itemsOf } from "../../core/json.ts";
import { packagePath } from "../../system/package.ts";
import { relayedAgent } from "../relay/driver.ts";
import { firstPromptOf } from "../relay/first-prompt.ts";
import { allBut, linksTo, NO_SET_UP, only, picked, settingsAt } from "../relay/private-folder.ts";
import { type CliSetUp, socketIn } from "../relay/wire.ts";
import { opencodeReader } from "./stream.ts";

const SIGN_IN = /^(provider|model|small_model|(en|dis)abled_providers)$/;
const CONFIG_FILES = ["config.json", "opencode.json", "opencode.jsonc"];
const READ_ONLY = { "*": "deny", read: "allow" };

export function opencodeAgent(settings: AgentSettings): Agent {
  const { command = ["opencode"], model } = settings;
  return relayedAgent(settings, (assignment, folder) => {
    const { instructions, isolated } = assignment;
    const { listed, request, spelledOut } = firstPromptOf(assignment);
    const { files, links, env } = isolated ? isolatedHome(folder) : NO_SET_UP;
    const given = fieldsOf(parse(process.env.OPENCODE_CONFIG_CONTENT ?? ""));
    const own = isolated ? picked(given, SIGN_IN) : given;
    const plugin = [
      pathToFileURL(packagePath("assets/hosts/opencode-relay.mjs")).href,
      { socket: socketIn(folder), interactive: isolated?.as === "interactive" },
    ];
    const config = {
      ...own,
      plugin: [...itemsOf(own.plugin), plugin],
      instructions: [...itemsOf(own.instructions), join(folder, "instructions.md")],
      autoupdate: false,
      // Otherwise it keeps a copy of every work tree among the user's data.
      snapshot: false,
      ...(isolated?.as === "read-only" && { permission: READ_ONLY }),
    };
    return {
      host: "opencode",
      files: { ...files, "instructions.md": instructions },
      links,
      env: { ...env, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
      prompt: listed ? request : spelledOut,
      argv: (session) => [
        ...command,
        // A request for permission that nobody grants ends the run. A title spares a call of the model.
        ...["run", "--format=json", "--auto", "--title=Routelock"],
        ...(session ? [`--session=${session}`] : listed ? [`--command=${listed}`] : []),
        ...(model ? [`--model=${model}`] : []),
      ],
      reader: opencodeReader(),
    };
  });
}

/** Its sign-in is among its data, which stays. Without its installed packages it would fetch them at every start. */
function isolatedHome(folder: string): CliSetUp {
  const { XDG_CONFIG_HOME, OPENCODE_CONFIG } = process.env;
  const configs = XDG_CONFIG_HOME || join(homedir(), ".config");
  const own = join(configs, "opencode");
  const signIn = (path: string): Fields =>
    picked(
      settingsAt(path, (text) => parse(text) ?? {}),
      SIGN_IN,
    );
  const copies = CONFIG_FILES.map((name) => [
    `config/opencode/${name}`,
    JSON.stringify(signIn(join(own, name))),
  ]);
  return {
    files: {
      ...Object.fromEntries(copies),
      "named.json": JSON.stringify(OPENCODE_CONFIG ? signIn(OPENCODE_CONFIG) : {}),
    },
    links: {
      ...linksTo(homedir(), "home", allBut(".claude", ".agents", ".opencode")),
      ...linksTo(configs, "config", allBut("opencode")),
      ...linksTo(own, "config/opencode", only("node_modules", "package.json", "package-lock.json")),
    },
    env: {
      HOME: join(folder, "home"),
      XDG_CONFIG_HOME: join(folder, "config"),
      OPENCODE_CONFIG: join(folder, "named.json"),
      OPENCODE_CONFIG_DIR: join(folder, "config/opencode"),
    },
  };
}
