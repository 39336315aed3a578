import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { SET_UPS } from "../../src/agents/set-ups.ts";
import { installClearGate } from "../../src/app/clear/install.ts";
import { readLog } from "../../src/app/guard/log.ts";
import { examineHosts } from "../../src/app/hosts/doctor.ts";
import { uninstallHosts } from "../../src/app/hosts/uninstall.ts";
import { findProject } from "../../src/app/project.ts";
import { HOSTS } from "../../src/core/host.ts";
import { blocks } from "../../src/core/verdict.ts";
import { barePath, gatedRepository, linkHook } from "../agents/gated.ts";
import { git, newFolder, read, repository, write } from "../support/repository.ts";

const PATH = barePath();
const { HOME } = process.env;
const examine = async (root) => (await examineHosts(await findProject(root))).findings;
const faults = async (root) => (await examine(root)).filter(blocks);
const fault = (check, says) => ({ check, says: expect.stringMatching(says), fix: expect.any(String) });

beforeEach(() => {
  process.env.PATH = PATH;
  for (const folder of [".claude", ".gemini", ".dsh", ".copilot"])
    rmSync(join(HOME, folder), { recursive: true, force: true });
});

/** Doctor asks these hosts' commands only for their versions. */
function putOnPath(host, says = "") {
  const folder = newFolder();
  write(folder, { [host]: `#!/bin/sh\necho '${says}'\n` });
  process.env.PATH = `${folder}:${PATH}`;
}

const editing = (path, edit) => (root) => {
  const settings = JSON.parse(read(root, path));
  edit(settings.hooks.PreToolUse);
  write(root, { [path]: JSON.stringify(settings) });
};
const writing = (files) => (root) => write(root, files);
const markingOrder = (path) => (root) => write(root, { [path]: `\uFEFF${read(root, path)}` });
const atHome = (files) => () => write(HOME, files);
const OFF = '{"disableAllHooks":true}';
const malformed = (groups) => groups.push({ type: "command", command: "lint" });

test("it sees each host's hook deny, and changes nothing", async () => {
  const root = await gatedRepository(HOSTS);
  const findings = await examine(root);
  expect(findings.filter(({ check }) => check.endsWith("-hook"))).toMatchObject(
    HOSTS.map((host) => ({ check: `${host}-hook`, status: "pass" })),
  );
  expect([findings.filter(blocks), git(root, "status", "--porcelain"), readLog()]).toEqual([[], "", []]);
});

test("with the clear gate alone, doctor and uninstall speak of nothing that init would have made", async () => {
  const root = repository({ "routelock.json": '{ "clear": { "handoff": ["NOTES.md"] } }' });
  installClearGate(root, ["compact"]);
  expect((await examine(root)).map(({ status }) => status)).toEqual(["pass", "skip"]);

  write(root, { ".claude/settings.json": read(root, ".claude/settings.json").replace("^gate$", "^other$") });
  expect(await faults(root)).toMatchObject([{ check: "claude-settings", fix: "routelock clear install" }]);
  expect(uninstallHosts(await findProject(root)).findings.map(({ subject }) => subject)).toEqual([
    ".claude/settings.json",
    ".claude/commands/gate.md",
  ]);
});

test("once init has run, hooks that are down to the clear gate's are a fault", async () => {
  const root = await gatedRepository(["claude"]);
  rmSync(join(root, ".claude"), { recursive: true });
  installClearGate(root);
  expect(await faults(root)).toMatchObject([
    { check: "claude-settings", fix: "routelock init --agent claude" },
  ]);
});

test.each([
  ["claude", "claude-settings", /PreToolUse\[1\] is malformed/, editing(".claude/settings.json", malformed)],
  ["codex", "codex-settings", /PreToolUse\[1\] is malformed/, editing(".codex/hooks.json", malformed)],
  [
    "claude",
    "claude-settings",
    /missing, altered/,
    editing(".claude/settings.json", (groups) => groups.pop()),
  ],
  ["claude", "claude-settings", /not valid JSON/, writing({ ".claude/settings.json": "{" })],
  ["claude", "claude-switch", /disableAllHooks/, writing({ ".claude/settings.local.json": OFF })],
  ["claude", "claude-switch", /disableAllHooks/, atHome({ ".claude/settings.json": OFF })],
  [
    "gemini",
    "gemini-switch",
    /hooksConfig/,
    atHome({ ".gemini/settings.json": '{"hooksConfig":{"enabled":false}}' }),
  ],
  [
    "opencode",
    "opencode-files",
    /altered/,
    writing({ ".opencode/plugins/routelock.js": "// Managed by Routelock" }),
  ],
  ["opencode", "opencode-switch", /plugin off/, writing({ "opencode.jsonc": '{"plugins":["-routelock",]}' })],
  ["copilot", "copilot-switch", /disableAllHooks/, writing({ ".github/copilot/settings.json": OFF })],
  [
    "cursor",
    "cursor-settings",
    /missing, altered/,
    (root) => write(root, { ".cursor/hooks.json": read(root, ".cursor/hooks.json").replace("Write|", "") }),
  ],
  [
    "cursor",
    "cursor-settings",
    /version is malformed/,
    (root) =>
      write(root, { ".cursor/hooks.json": read(root, ".cursor/hooks.json").replace('"version": 1,', "") }),
  ],
  ["dsh", "dsh-profile", /does not load/, atHome({ ".dsh/profiles/web/package.json": "{}" })],
  ["codex", "codex-settings", /byte-order mark/, markingOrder(".codex/hooks.json")],
  ["claude", "config", /not valid JSON/, writing({ "routelock.json": "{" })],
  ["claude", "signers", /does not list owner@/, writing({ ".routelock/allowed_signers": "" })],
])("%s: %s finds %s", async (host, check, says, damage) => {
  const root = await gatedRepository([host]);
  damage(root);
  expect(await faults(root)).toMatchObject([fault(check, says)]);
});

test("a hook that only npx has put on PATH is missing", async () => {
  const root = await gatedRepository(["claude"]);
  rmSync(join(root, "node_modules"), { recursive: true });
  process.env.PATH = `${linkHook(join(newFolder(), "_npx/1/node_modules/.bin"))}:${PATH}`;
  expect(await faults(root)).toMatchObject([fault("claude-hook", /neither in node_modules/)]);
});

test("gates that are switched off show in the config and in the rehearsal", async () => {
  const root = await gatedRepository(["claude"]);
  write(root, { "routelock.json": '{"gates":{"enabled":false}}' });
  expect(await faults(root)).toMatchObject([
    fault("config", /enabled is false/),
    fault("claude-hook", /through/),
  ]);
});

test("a version beyond those tested is a warning, and one that cannot load the plugin a fault", async () => {
  const root = await gatedRepository(["opencode"]);
  const expected = {
    "1.18.28": "block",
    "1.18.29": undefined,
    "1.19.5": undefined,
    "1.19.10": "warn",
    "opencode v2.2.5": undefined,
    "2.10.0": "warn",
    "3.0.0-beta.1": "warn",
    "no number": "warn",
  };
  for (const [says, status] of Object.entries(expected)) {
    putOnPath("opencode", says);
    expect((await examine(root)).find(({ check }) => check === "opencode-version")?.status, says).toBe(
      status,
    );
  }
});

test("the versions that doctor calls tested are those that the host tests install", () => {
  const [own, hosts] = ["../..", "../hosts"].map((folder) =>
    JSON.parse(read(import.meta.dirname, `${folder}/package.json`)),
  );
  const versions = { ...own.devDependencies, ...hosts.devDependencies, ...hosts.optionalDependencies };
  const packages = {
    claude: ["@anthropic-ai/claude-code"],
    codex: ["@openai/codex"],
    gemini: ["@google/gemini-cli"],
    opencode: ["opencode-linux-x64", "@opencode/cli-linux-x64"],
    copilot: ["@github/copilot"],
  };
  for (const [host, names] of Object.entries(packages))
    expect(SET_UPS[host].tested).toEqual(names.map((name) => versions[name]));
});

test("Gemini CLI's closest rule of trust decides", async () => {
  const root = await gatedRepository(["gemini"]);
  putOnPath("gemini");
  const under = (rules) => {
    write(HOME, { ".gemini/trustedFolders.json": JSON.stringify(rules) });
    return faults(root);
  };
  const distrust = [fault("gemini-trust", /does not trust/)];
  expect(await under({ [root.slice(0, -1)]: "TRUST_FOLDER" })).toMatchObject(distrust);
  expect(await under({ [`${root}-sibling`]: "TRUST_PARENT" })).toEqual([]);
  expect(await under({ "/": "TRUST_FOLDER", [root]: "DO_NOT_TRUST" })).toMatchObject(distrust);
});

test("a repository with no host is not gated", async () => {
  expect(await faults(await gatedRepository([]))).toMatchObject([fault("host", /No agent/)]);
});
