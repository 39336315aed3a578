import { lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { SET_UPS } from "../../src/agents/set-ups.ts";
import { detectHosts, installedHosts } from "../../src/app/hosts/installation.ts";
import { hasExactly, withEntries, withoutEntries } from "../../src/app/hosts/settings-text.ts";
import { uninstallHosts } from "../../src/app/hosts/uninstall.ts";
import { findProject } from "../../src/app/project.ts";
import { HOSTS } from "../../src/core/host.ts";
import { barePath, gatedRepository, setUp } from "../agents/gated.ts";
import { json } from "../support/cli.ts";
import { commit, git, newFolder, read, repository, write } from "../support/repository.ts";

process.env.PATH = barePath();

const CLAUDE = ".claude/settings.json";
const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "lint" }] };
const changed = (root) => git(root, "status", "--porcelain", "--untracked-files=all");
const takeOut = async (root, hosts = undefined) => uninstallHosts(await findProject(root), hosts);

test("init is safe to repeat, names no path of this machine, and uninstall leaves only the approvals' set-up", async () => {
  const root = repository({
    [CLAUDE]: '{\r\n\t"permissions": { "allow": ["Bash(ls)"] }\r\n}\r\n',
    ".codex/hooks.json": JSON.stringify({ hooks: { PreToolUse: [theirs] } }),
    ".gemini/settings.json": '{\n    // Mine.\n    "ui": { "theme": "x" } // Dark.\n}\n',
    ".cursor/hooks.json": '{ "version": 1, "hooks": { "preToolUse": [{ "command": "lint" }] } }\n',
    ".claude/commands/ship.md": "Mine.",
  });
  await setUp(root, HOSTS);
  expect(installedHosts(root)).toEqual(HOSTS);
  expect(read(root, CLAUDE)).toMatch(
    /^\{\r\n\t"permissions": \{ "allow": \["Bash\(ls\)"\] \},\r\n\t"hooks": \{\r\n\t\t"/,
  );
  commit(root);
  expect(git(root, "show")).not.toMatch(new RegExp(`${process.env.TMPDIR}|${process.cwd()}|npx`));

  await setUp(root, HOSTS);
  expect(changed(root)).toBe("");

  expect((await takeOut(root)).findings.at(-1).says).toMatch(/^Kept routelock\.json/);
  commit(root);
  expect(git(root, "diff", "--name-only", "HEAD~2").split("\n")).toEqual([
    ".routelock/allowed_signers",
    ".routelock/schema.json",
    "routelock.json",
  ]);
});

test("any settings gain our entries, and are the same text once those are taken out", () => {
  const { settings } = SET_UPS.claude;
  const groups = fc.array(fc.constant(theirs), { minLength: 1, maxLength: 2 });
  const hooks = fc.dictionary(fc.constantFrom("PreToolUse", "SessionStart", "Stop"), groups, { minKeys: 1 });
  const values = fc.record({ hooks, model: fc.string(), env: fc.jsonValue() }, { requiredKeys: ["model"] });

  fc.assert(
    fc.property(
      values,
      fc.constantFrom("", "  ", "\t"),
      fc.constantFrom("\n", "\r\n"),
      (value, indent, eol) => {
        const text = JSON.stringify(value, null, indent).replaceAll("\n", eol);
        const merged = withEntries(text, settings);
        expect(hasExactly(JSON.parse(merged), settings.entries)).toBe(true);
        expect(withoutEntries(merged, settings.parse)).toBe(text);
      },
    ),
  );
});

test("an older entry of ours is replaced, and a hook that shares its group stays", async () => {
  const shared = {
    ...theirs,
    hooks: [{ type: "command", command: "routelock-hook claude" }, ...theirs.hooks],
  };
  const root = repository({ [CLAUDE]: `\uFEFF${JSON.stringify({ hooks: { PreToolUse: [shared] } })}` });
  await setUp(root, ["claude"]);
  expect(JSON.parse(read(root, CLAUDE)).hooks.PreToolUse).toEqual([
    theirs,
    { matcher: expect.stringContaining("Write"), hooks: [SET_UPS.claude.settings.entries[0].handler] },
  ]);
});

test.each(["./scripts/routelock-hook-metrics.sh", "echo audit >> ~/routelock-hook.log"])(
  "the user's hook `%s` is not taken for ours",
  async (command) => {
    const own = { matcher: "Bash", hooks: [{ type: "command", command }] };
    const text = JSON.stringify({ hooks: { PreToolUse: [own] } });
    const root = repository({ [CLAUDE]: text });
    await setUp(root, ["claude"]);
    expect(JSON.parse(read(root, CLAUDE)).hooks.PreToolUse).toContainEqual(own);
    await takeOut(root);
    expect(read(root, CLAUDE)).toBe(text);
  },
);

test.each([
  [{ [CLAUDE]: '{\n"model": "x",\n}' }, /settings\.json: Nothing was written.*not valid JSON.*line 3/],
  [{ [CLAUDE]: "// Mine.\n{}" }, /InvalidCommentToken on line 1/],
  [{ ".gemini/settings.json": "[]" }, /not a JSON object/],
  [{ ".codex/hooks.json": '{"hooks":{"PreToolUse":{}}}' }, /hooks\.PreToolUse is not a list/],
  [{ [CLAUDE]: '{"hooks":{},"hooks":{}}' }, /it has a key twice/],
  [{ [CLAUDE]: "[".repeat(101) }, /it is nested more than 100 deep/],
  [{ ".codex": "" }, /\.codex: .*not a folder/],
])("%j stops init before anything is written", async (files, message) => {
  const root = repository(files);
  await expect(setUp(root, HOSTS)).rejects.toThrow(message);
  expect(changed(root)).toBe("");
});

test("a repeated init keeps to the hosts that are set up", async () => {
  const root = repository({ "GEMINI.md": "Notes." });
  await setUp(root, ["codex"]);
  expect(detectHosts(root)).toEqual(["codex"]);
});

test("the user's own /approve is kept, and is not taken over", async () => {
  const root = repository({ ".claude/commands/approve.md": "Approve the pull request." });
  expect((await setUp(root, ["claude"])).findings).toContainEqual(
    expect.objectContaining({ status: "warn", subject: ".claude/commands/approve.md" }),
  );
  expect(JSON.parse(read(root, CLAUDE)).hooks.UserPromptExpansion).toMatchObject([{ matcher: "^gate$" }]);
  await takeOut(root);
  expect(read(root, ".claude/commands/approve.md")).toBe("Approve the pull request.");
});

test("settings that are a link stay one", async () => {
  const root = repository({ "shared.json": "{}\n" });
  mkdirSync(join(root, ".claude"));
  symlinkSync("../shared.json", join(root, CLAUDE));
  await setUp(root, ["claude"]);
  expect(read(root, "shared.json")).toContain("routelock-hook");
  await takeOut(root);
  expect([lstatSync(join(root, CLAUDE)).isSymbolicLink(), read(root, "shared.json")]).toEqual([true, "{}\n"]);
});

test("uninstall keeps the skill that another host still reads, and leaves broken settings alone", async () => {
  const root = await gatedRepository(["claude", "codex", "gemini"]);
  await takeOut(root, ["codex"]);
  expect(changed(root)).toBe("D .codex/hooks.json");

  const broken = `${read(root, CLAUDE)},`;
  write(root, { [CLAUDE]: broken });
  expect([(await takeOut(root)).open, read(root, CLAUDE)]).toEqual([false, broken]);
});

test("hosts are found by their files and on PATH, and Claude Code is the default", () => {
  const root = newFolder();
  expect(detectHosts(root)).toEqual(["claude"]);
  write(root, { "GEMINI.md": "", "bin/codex": "" });
  vi.stubEnv("PATH", join(root, "bin"));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(detectHosts(root)).toEqual(["codex", "gemini"]);
});

test("the command needs no commits, pins the layout, and warns that the hook is not installed", async () => {
  const root = newFolder();
  git(root, "init");
  write(root, { ".specify/memory/constitution.md": "", "src/a.txt": "" });
  const inSubfolder = (...args) => json(join(root, "src"), args);

  expect(await inSubfolder("init", "--yes", "--agent", "claude,notepad")).toMatchObject({ exit: 2 });
  const done = await inSubfolder("init", "--yes", "--agent", "claude");
  expect(done).toMatchObject({ exit: 0, data: { agents: ["claude"], layout: "spec-kit" } });
  expect(done.findings).toContainEqual(expect.objectContaining({ check: "host", status: "warn" }));
  expect(JSON.parse(read(root, "routelock.json")).gates).toEqual({ layout: "spec-kit" });
  expect(changed(root)).not.toMatch(/\.js$/m);

  expect(await inSubfolder("doctor")).toMatchObject({
    exit: 1,
    gate: "doctor",
    data: { agents: ["claude"] },
  });
  expect(await inSubfolder("uninstall")).toMatchObject({ exit: 0, gate: "uninstall" });
  expect(changed(root)).not.toContain(".claude");
});
