import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { STATUS_LINE } from "../../src/agents/claude/clear-entries.ts";
import { CLAUDE_FILES } from "../../src/agents/claude/files.ts";
import { installClearGate } from "../../src/app/clear/install.ts";
import { installedGuards } from "../../src/app/hosts/clear-guards.ts";
import { examineHosts } from "../../src/app/hosts/doctor.ts";
import { uninstallHosts } from "../../src/app/hosts/uninstall.ts";
import { findProject } from "../../src/app/project.ts";
import { CLEAR_GUARDS } from "../../src/core/host.ts";
import { barePath, gatedRepository, setUp } from "../agents/gated.ts";
import { json } from "../support/cli.ts";
import { commit, git, read, repository, write } from "../support/repository.ts";

process.env.PATH = barePath();

const SETTINGS = ".claude/settings.json";
const CLEAR = ".claude/commands/clear.md";
const THEIRS = '{\r\n\t"statusLine": { "type": "command", "command": "date" }\r\n}\r\n';
const changed = (root) => git(root, "status", "--porcelain", "--untracked-files=all");
const warning = (subject) => expect.objectContaining({ status: "warn", subject });

test.each(CLEAR_GUARDS)(
  "%s is opt-in, outlasts a plain init, satisfies doctor and can be switched off",
  async (guard) => {
    const root = await gatedRepository(["claude"]);
    expect(installedGuards(root)).toEqual([]);
    installClearGate(root, [guard]);
    await setUp(root, ["claude"]);
    expect(installedGuards(root)).toEqual([guard]);
    const { findings } = await examineHosts(await findProject(root));
    // Whether `claude` is on PATH is up to the machine.
    const isUnasked = ({ check, status }) => check === "claude-version" && status === "skip";
    expect(findings.filter((finding) => finding.status !== "pass" && !isUnasked(finding))).toEqual([]);

    installClearGate(root, []);
    expect(changed(root)).toBe("");
  },
);

test("uninstall takes every guard out, and leaves the user's settings as they were", async () => {
  const before = '{\r\n\t"model": "x"\r\n}\r\n';
  const root = repository({ [SETTINGS]: before });
  installClearGate(root, CLEAR_GUARDS);
  expect(installedGuards(root)).toEqual(CLEAR_GUARDS);
  uninstallHosts(await findProject(root));
  expect(read(root, SETTINGS)).toBe(before);
  expect(changed(root)).not.toContain(".claude");
});

test("the user's own status line, /clear and /gate are neither replaced, taken over nor removed", async () => {
  const theirs = { [SETTINGS]: THEIRS, [CLEAR]: "Mine.", ".claude/commands/gate.md": "Mine." };
  const root = repository(theirs);
  await setUp(root, ["claude"]);
  const { findings } = installClearGate(root, CLEAR_GUARDS);
  expect(findings).toEqual(expect.arrayContaining(Object.keys(theirs).map(warning)));
  expect(installedGuards(root)).toEqual(["notice", "compact"]);
  expect(JSON.parse(read(root, SETTINGS)).hooks.UserPromptExpansion).toMatchObject([
    { matcher: "^approve$" },
  ]);
  uninstallHosts(await findProject(root));
  expect(changed(root)).not.toContain(".claude");
});

test("a status line in the user's home is not hidden", async () => {
  write(process.env.HOME, { [SETTINGS]: THEIRS });
  onTestFinished(() => rmSync(join(process.env.HOME, SETTINGS)));
  const root = repository();
  expect(installClearGate(root, ["status-line"]).findings).toContainEqual(warning(`~/${SETTINGS}`));
  expect(installedGuards(root)).toEqual([]);
});

test("init renews an older status line of ours, and keeps what the user added to it", async () => {
  const statusLine = { type: "command", command: "older # Managed by Routelock", padding: 2 };
  const root = repository({ [SETTINGS]: JSON.stringify({ statusLine }) });
  await setUp(root, ["claude"]);
  expect(JSON.parse(read(root, SETTINGS)).statusLine).toEqual({ ...STATUS_LINE, padding: 2 });
});

test("a lost /clear command is noticed by doctor, and restored by init", async () => {
  const root = await gatedRepository(["claude"]);
  installClearGate(root, ["shadow"]);
  commit(root);
  rmSync(join(root, CLEAR));
  expect((await examineHosts(await findProject(root))).findings).toContainEqual(warning(CLEAR));
  await setUp(root, ["claude"]);
  expect(changed(root)).toBe("");
});

test("an agent may change the user's /clear command, but not ours", () => {
  const { weakening } = CLAUDE_FILES.find(({ path }) => path === CLEAR);
  expect(weakening("Mine.", "Still mine.")).toBeUndefined();
  expect(weakening("# Managed by Routelock", undefined)).toMatch(/removes or alters/);
});

test("clear install adds /gate alone: no config, no key, and no hook on the agent's tools", async () => {
  const root = repository();
  expect(await json(root, ["clear", "install"])).toMatchObject({ exit: 0, data: { guards: [] } });
  expect(changed(root).split("\n")).toEqual(["?? .claude/commands/gate.md", `?? ${SETTINGS}`]);
  expect(JSON.parse(read(root, SETTINGS)).hooks).toEqual({
    UserPromptExpansion: [expect.objectContaining({ matcher: "^gate$" })],
  });

  installClearGate(root, ["notice"]);
  await setUp(root, ["claude"]);
  expect(JSON.parse(read(root, SETTINGS)).hooks).toHaveProperty("PreToolUse");
  expect(installedGuards(root)).toEqual(["notice"]);
});

test("--guard takes all, none or names", async () => {
  const root = repository();
  const install = (guards) => json(root, ["clear", "install", "--guard", guards]);
  expect(await install("notice,bell")).toMatchObject({ exit: 2 });
  expect(changed(root)).toBe("");
  expect((await install("all")).data.guards).toEqual(CLEAR_GUARDS);
  expect((await install("shadow, notice")).data.guards).toEqual(["notice", "shadow"]);
  expect((await install("none")).data.guards).toEqual([]);
});
