import { expect, test } from "vitest";
import { HOST_FILES } from "../../src/agents/host-files.ts";
import { SET_UPS } from "../../src/agents/set-ups.ts";
import { withEntries, withVersion } from "../../src/app/hosts/settings-text.ts";

const fileAt = (path) => HOST_FILES.find((file) => file.path === path);
const theirs = { hooks: [{ type: "command", command: "lint" }] };

/** How an edit of the settings that `init` wrote would weaken the gates. */
function weakening(host, edit) {
  const { settings } = SET_UPS[host];
  const before = withEntries(withVersion("", settings), settings);
  const after = JSON.parse(before);
  edit(after, after.hooks[settings.entries[0].event]);
  return fileAt(settings.path).weakening(before, JSON.stringify(after));
}

test("every file that init writes is guarded", () => {
  const isGuarded = (path, text) => !fileAt(path).weakening || fileAt(path).weakening(text, "") !== undefined;
  for (const { files } of Object.values(SET_UPS)) {
    for (const [path, text] of Object.entries(files())) expect(isGuarded(path, text), path).toBe(true);
  }
});

test.each(["claude", "codex", "gemini"])("%s's hook entry can be neither lost nor blunted", (host) => {
  const { settings } = SET_UPS[host];
  const replacedBy = (text) => fileAt(settings.path).weakening(withEntries("", settings), text);

  expect(weakening(host, (_, groups) => groups.pop())).toMatch(/removes or alters/);
  expect(weakening(host, (_, [ours]) => Object.assign(ours, { matcher: "Read" }))).toMatch(/alters/);
  expect(weakening(host, (_, [ours]) => Object.assign(ours.hooks[0], { timeout: 0.01 }))).toMatch(/alters/);
  expect(weakening(host, (_, [ours]) => Object.assign(ours.hooks[0], { async: true }))).toMatch(/alters/);
  expect([replacedBy(undefined), replacedBy("{")]).toEqual([
    expect.stringMatching(/removes/),
    expect.stringMatching(/invalid JSON/),
  ]);
  expect(weakening(host, (_, groups) => groups.push(theirs))).toBeUndefined();
});

test("Cursor's entry and its file's version must stay, and other hooks may join them", () => {
  expect([
    weakening("cursor", (_, handlers) => handlers.pop()),
    weakening("cursor", (_, [ours]) => Object.assign(ours, { matcher: "Read" })),
    weakening("cursor", (settings) => Object.assign(settings, { version: 2 })),
    weakening("cursor", (_, handlers) => handlers.unshift({ command: "lint" })),
  ]).toEqual([
    expect.stringMatching(/removes/),
    expect.stringMatching(/alters/),
    expect.stringMatching(/version malformed/),
    undefined,
  ]);
});

test("an entry that is taken out of its group is lost", () => {
  expect(weakening("codex", (_, groups) => groups.push(groups.pop().hooks[0]))).toMatch(/alters/);
});

test("Copilot CLI's settings may neither switch hooks off nor withdraw its trust", () => {
  const trusting = '// Managed.\n{"trustedFolders":["/a"]}';
  expect([
    fileAt(".github/copilot/settings.local.json").weakening(undefined, '{"disableAllHooks":true}'),
    fileAt("~/.copilot/settings.json").weakening("{}", '{"disabledHooks":["a"]}'),
    fileAt("~/.copilot/config.json").weakening(trusting, "{}"),
    fileAt("~/.copilot/config.json").weakening(trusting, '{"trustedFolders":["/b","/a"]}'),
  ]).toEqual(["sets disableAllHooks", "lists a in disabledHooks", expect.stringMatching(/trust/), undefined]);
});

test("a malformed hook may be added only where it voids no other", () => {
  const addBroken = (host) => weakening(host, (_, groups) => groups.push({ hooks: [{ type: "command" }] }));
  const voids = expect.stringContaining("hooks.PreToolUse[1] malformed");
  expect(["claude", "codex", "gemini"].map(addBroken)).toEqual([voids, voids, undefined]);
});

test("Codex's hooks may not gain a byte-order mark", () => {
  const text = withEntries("", SET_UPS.codex.settings);
  expect(fileAt(".codex/hooks.json").weakening(text, `\uFEFF${text}`)).toMatch(/invalid JSON/);
});

test("a hook may go before ours, except where that withdraws its trust", () => {
  const putFirst = (host) => weakening(host, (_, groups) => groups.unshift(theirs));
  expect([putFirst("claude"), putFirst("codex")]).toEqual([undefined, expect.stringMatching(/trust/)]);
});

test.each([
  ["claude", { permissions: { allow: ["Bash(ls)"] }, env: { DEBUG: "1" }, model: "opus" }, undefined],
  ["claude", { disableAllHooks: false }, undefined],
  ["claude", { permissions: { allow: "Bash(ls)" } }, expect.stringMatching(/permissions\.allow malformed/)],
  ["codex", { note: "x" }, expect.stringMatching(/note malformed/)],
  ["gemini", { hooksConfig: { disabled: ["lint"] }, ui: { theme: "x" } }, undefined],
  ["gemini", { hooksConfig: { disabled: ["routelock"] } }, "lists routelock in hooksConfig.disabled"],
])("%s's settings gain %j", (host, more, phrase) => {
  expect(weakening(host, (settings) => Object.assign(settings, more))).toEqual(phrase);
});

const TRUSTED = '[projects."/repo"]\ntrust_level = "trusted"\n';
const OUR_STATE = '[hooks.state."/repo/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:1"\n';

test.each([
  [".claude/settings.local.json", undefined, '{"disableAllHooks":true}'],
  ["~/.claude/settings.json", "{}", '\uFEFF{\r\n"disableAllHooks":true}'],
  [".claude/settings.json", undefined, '{"env":{"ROUTELOCK_ROLE":"x"}}'],
  [".claude/settings.local.json", "{}", '{"env":{"CLAUDE_CODE_SESSION_ATTENDED":"1"}}'],
  [".claude/settings.local.json", "{}", '{"env":{"CLAUDE_CODE_SHELL_PREFIX":"true"}}'],
  [".claude/settings.local.json", "{}", '{"enabledPlugins":{"routelock@routelock":false}}'],
  ["~/.claude/settings.json", '{"enabledPlugins":{"routelock@routelock":true}}', "{}"],
  [".claude/skills/approve/SKILL.md", undefined, "Approve it."],
  [
    ".claude/skills/approve/SKILL.md",
    "---\ndisable-model-invocation: true\n---\nApprove it.",
    "Approve it.\ndisable-model-invocation: true\n",
  ],
  [".codex/config.toml", undefined, "[features]\r\nhooks = false # quiet\r\n"],
  ["~/.codex/config.toml", "", "features = { apps = true, codex_hooks = false }"],
  ["~/.codex/config.toml", TRUSTED, TRUSTED.replace('"trusted"', '"untrusted"')],
  ["~/.codex/config.toml", OUR_STATE, ""],
  ["~/.codex/config.toml", OUR_STATE, `${OUR_STATE}enabled = false\n`],
  ["~/.gemini/settings.json", "{}", '{ // quiet\n"hooksConfig":{"enabled":false}}'],
  ["~/.gemini/trustedFolders.json", '{"/repo":"TRUST_FOLDER"}', "{}"],
  ["~/.gemini/trustedFolders.json", undefined, '{"/repo":"DO_NOT_TRUST"}'],
  [".opencode/opencode.json", '{} // "-routelock"', '{ "plugins": ["-routelock"] }'],
  ["~/.dsh/cordis.patch.yml", undefined, "- id: routelock\n  config:\n    approvalGates: false\n"],
  ["~/.dsh/profiles/web/cordis.patch.yml", "[]", "- { id: routelock, disabled: true }\n"],
  ["~/.dsh/profiles/web/package.json", '{"dsh":{"profile":{"bundles":["routelock-dsh"]}}}', "{}"],
])("%s is weakened by going from %j to %j, and not by going back", (path, before, after) => {
  expect(fileAt(path).weakening(before, after)).toEqual(expect.any(String));
  expect(fileAt(path).weakening(after, before)).toBeUndefined();
});

test.each([
  [".claude/settings.local.json", '{"disableAllHooks":true}', '{"disableAllHooks":true,"model":"opus"}'],
  [".claude/settings.local.json", "{}", '{"enabledPlugins":{"other@market":false}}'],
  ["~/.codex/config.toml", TRUSTED, `model = "x"\n${TRUSTED}[features]\napps = false\n`],
  ["~/.gemini/trustedFolders.json", "{}", '{"/else":"TRUST_FOLDER"}'],
  ["~/.dsh/cordis.patch.yml", "[]", "- id: routelock\n- id: other\n  disabled: true\n"],
])("%s may go from %j to %j", (path, before, after) => {
  expect(fileAt(path).weakening(before, after)).toBeUndefined();
});
