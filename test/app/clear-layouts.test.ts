import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { clearGate } from "../../src/app/clear/clear.ts";
import { answerClear } from "../../src/hook/clear-answer.ts";
import {
  bar,
  commitAt,
  findings,
  HOUR,
  handoff,
  published,
  ROADMAP,
  report,
  roadmap,
  utf16,
  VAULT,
  writeAt,
} from "../support/gsd.ts";
import { git, newFolder, write } from "../support/repository.ts";

const PLAN = ".planning/phases/02-next/02-01-PLAN.md";
const plans = (status = "passed") => ({
  ...handoff(),
  ...roadmap("1. Start"),
  ...report("phases/01-start", `status: ${status}`),
});
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const config = (fields) => ({ ".planning/config.json": JSON.stringify(fields) });
const project = (files = {}) => published(2 * HOUR, { "app.js": "1", ...plans(), ...files });

/** All that is not well at the end of a session. */
async function faults(...folder) {
  const { verdict } = await clearGate({ cwd: join(...folder), mode: "end", health: false });
  return verdict.findings
    .filter(({ status }) => status !== "pass" && status !== "skip")
    .map(({ status, check, subject = "" }) => `${status} ${check} ${subject}`.trim());
}

function repositoryIn(root, name) {
  write(root, { [`${name}/src/main.js`]: "1" });
  return published(2 * HOUR, { "src/main.js": "1" }, join(root, name));
}

describe("a monorepo", () => {
  const monorepo = (files = {}) =>
    published(2 * HOUR, {
      ...below("apps/api", { "src/main.js": "1", ...plans() }),
      ...below("apps/[web]", { "main.js": "1", ...plans("gaps_found") }),
      "lib/shared.js": "1",
      ...files,
    });

  test("a package is judged from inside it, and all of them from above", async () => {
    const root = monorepo();
    expect(await faults(root, "apps/api/src")).toEqual([]);
    for (const folder of ["apps/[web]", "apps", "."])
      expect(await faults(root, folder)).toEqual(["block phase-verification 1"]);
  });

  test("another GSD package's work holds nothing up, and shared code is this one's work", async () => {
    const root = monorepo();
    commitAt(root, HOUR, { "apps/[web]/main.js": "2" });
    git(root, "push");
    write(root, { "apps/[web]/main.js": "3" });
    expect(await faults(root, "apps/api")).toEqual(["warn worktree"]);
    write(root, { "lib/shared.js": "2" });
    expect(await faults(root, "apps/api")).toEqual([
      "block worktree",
      "warn worktree",
      "block handoff apps/api/.planning/HANDOFF.json",
    ]);
  });

  test("one package's handoff accounts for shared code, and not for another package", async () => {
    const root = monorepo();
    commitAt(root, HOUR, { "lib/shared.js": "2", ...below("apps/api", handoff("More")) });
    expect(await bar({ root }, "handoff")).toBe("pass pass");
    commitAt(root, HOUR, { "apps/[web]/main.js": "2" });
    expect(await faults(root)).toContain("block handoff apps/[web]/.planning/HANDOFF.json");
  });

  test("a package is found where git ignores its plans, and a fixture is no package", async () => {
    expect(await faults(monorepo({ ".gitignore": ".planning\n" }))).toEqual(["block phase-verification 1"]);
    expect(await faults(published(HOUR, below("test/fixtures/app", plans("gaps_found"))))).toEqual([]);
  });

  test("the hook judges the package that the agent is in", async () => {
    const root = monorepo({ "routelock.json": "{}" });
    const answer = (folder) =>
      answerClear({ is: "clear-gate", cwd: join(root, folder), trigger: "status-line", words: [] });
    expect(await answer("apps/api/src")).toMatchObject({ text: "Safe to clear." });
    expect(await answer("lib")).toMatchObject({ text: expect.stringContaining("phase-verification") });
  });
});

describe("a workspace", () => {
  test.each([
    [{ sub_repos: ["server"] }, "server"],
    [{ planning: { sub_repos: ["./parts/server/"] } }, "parts/server"],
    [{ multiRepo: true }, "server"],
    [{ sub_repos: ["client"] }, "server"],
  ])("with %j, a sub-repository's work counts from either side", async (fields, name) => {
    const root = project({ ".gitignore": "server/\n", ...config(fields) });
    const server = repositoryIn(root, name);
    expect([await faults(root), await faults(server, "src")]).toEqual([[], []]);

    write(server, { "src/main.js": "2" });
    expect(await faults(root)).toEqual([`block worktree ${name}`, "block handoff .planning/HANDOFF.json"]);
    expect((await findings({ root }, "worktree"))[0].fix).toMatch(/^git -C .*server' add -A/);
    commitAt(server, 0);
    expect(await faults(root)).toEqual(["block handoff .planning/HANDOFF.json", `block pushed ${name}`]);
    expect(await faults(server)).toEqual(["block handoff .planning/HANDOFF.json", "block pushed"]);
  });

  test("its own folder need not be in git", async () => {
    const root = newFolder("workspace");
    writeAt(root, 2 * HOUR, { ...plans(), "WORKSPACE.md": "# Workspace" });
    const server = repositoryIn(root, "server");
    expect([await faults(root), await faults(server)]).toEqual([[], []]);
    write(root, { [PLAN]: "Next." });
    expect(await faults(server)).toEqual(["block handoff .planning/HANDOFF.json"]);
  });

  test("a repository that it does not claim is another project", async () => {
    const root = project({ ".gitignore": "clone/\n", ...plans("gaps_found") });
    const clone = repositoryIn(root, "clone");
    expect(await faults(clone)).toEqual([]);
    write(clone, { "src/main.js": "2" });
    expect(await faults(root)).toEqual(["block phase-verification 1"]);
  });

  test("a sub-repository may be missing, but not outside git, and the config must be readable", async () => {
    const root = project({ ".gitignore": "server/\nconfig.json\n", ...config({ sub_repos: ["server"] }) });
    expect(await faults(root)).toEqual([]);
    write(root, { "server/main.js": "1" });
    expect(await faults(root)).toEqual(["unknown worktree"]);
    for (const text of ['{ "sub_repos": [', '{ "sub_repos": [1] }', utf16("{}"), "\0\0"]) {
      write(root, { ".planning/config.json": text });
      expect(await findings({ root }, "worktree")).toMatchObject([
        { status: "unknown", says: expect.stringContaining(".planning/config.json") },
      ]);
    }
  });
});

describe("other places with work", () => {
  test("an agent's worktree must be committed, and merged or pushed", async () => {
    const root = project();
    const name = ".claude/worktrees/one";
    git(root, "worktree", "add", "-b", "one", name);
    expect(await faults(root)).toEqual([]);
    writeAt(join(root, name), 2 * HOUR, { "app.js": "2" });
    expect(await faults(root)).toEqual([`block worktree ${name}`]);
    commitAt(join(root, name), 2 * HOUR);
    expect(await faults(root)).toContain(`block pushed ${name}`);
    git(root, "merge", "one");
    expect(await faults(root)).toEqual(["block pushed"]);
  });

  test.each([
    ["worktree-agent-1", "block block"],
    ["feature", "warn warn"],
  ])("edits in a worktree elsewhere, on %s, are %s until it is deleted", async (branch, expected) => {
    const [root, tree] = [project(), newFolder()];
    git(root, "worktree", "add", "-b", branch, tree);
    write(tree, { "app.js": "2" });
    expect(await bar({ root }, "worktree")).toBe(expected);
    rmSync(tree, { recursive: true });
    expect(await faults(root)).toEqual([]);
  });

  test("a worktree without plans is judged by the main one's", async () => {
    const [root, tree] = [project({ ".gitignore": ".planning\n", ...plans("gaps_found") }), newFolder()];
    git(root, "worktree", "add", "--detach", tree);
    expect(await faults(tree)).toEqual(["block phase-verification 1"]);
    write(tree, { "app.js": "2" });
    expect(await bar({ root: tree }, "handoff")).toBe("block block");
  });

  test("a submodule's edits and commits count, though git is told not to show them", async () => {
    const root = project();
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", published(3 * HOUR, { a: "1" }), "lib");
    git(root, "config", "submodule.lib.ignore", "all");
    commitAt(root, 2 * HOUR);
    git(root, "push");
    write(root, { "lib/build.log": "" });
    expect(await faults(root)).toEqual([]);
    writeAt(root, 2 * HOUR, { "lib/a": "2" });
    expect(await faults(root)).toEqual(["block worktree lib"]);
    commitAt(join(root, "lib"), 2 * HOUR);
    expect(await faults(root)).toEqual(["block pushed lib"]);
  });

  test("a branch that was left warns, and a new stash is work", async () => {
    const root = project();
    git(root, "switch", "--create", "side");
    commitAt(root, HOUR, { "app.js": "2" });
    git(root, "switch", "main");
    expect(await faults(root)).toEqual(["warn pushed"]);
    write(root, { "app.js": "3" });
    git(root, "stash");
    expect(await faults(root)).toEqual([
      "warn worktree",
      "block handoff .planning/HANDOFF.json",
      "warn pushed",
    ]);
  });
});

describe("plans that git does not see", () => {
  test.each([".planning/", ".planning/phases/"])("with %s ignored, a new plan is work", async (ignored) => {
    const root = project({ ".gitignore": `${ignored}\n` });
    write(root, { ".planning/phases/.DS_Store": "", ".planning/phases/STATE.md.lock": "" });
    expect(await faults(root)).toEqual([]);
    write(root, { [PLAN]: "Next." });
    expect(await findings({ root }, "handoff")).toMatchObject([
      { status: "block", says: `The handoff is 2 hours behind ${PLAN}.` },
    ]);
    write(root, handoff("Carry out the plan"));
    expect(await bar({ root }, "handoff")).toBe("pass pass");
  });

  test("a new plan is work where the older ones were committed before git ignored them", async () => {
    const root = project();
    write(root, { ".git/info/exclude": ".planning/\n" });
    writeAt(root, 0, roadmap("1. Start"));
    expect(await faults(root)).toEqual([]);
    write(root, { [PLAN]: "Next." });
    expect(await bar({ root }, "handoff")).toBe("block block");
  });

  test("plans may be linked from a repository of their own", async () => {
    const root = published(2 * HOUR, { ".gitignore": ".planning\n" });
    const notes = project();
    symlinkSync(join(notes, ".planning"), join(root, ".planning"));
    write(notes, { "app.js": "another project's" });
    expect(await faults(root)).toEqual([]);
    write(root, { [PLAN]: "Next." });
    expect([await bar({ root }, "worktree"), await bar({ root }, "handoff")]).toEqual([
      "block block",
      "block block",
    ]);
  });
});

describe("phases and their reports", () => {
  const file = (path, keys) => ({ [`.planning/phases/${path}.md`]: `---\n${keys}\n---\n` });
  const [passed, gaps] = ["status: passed", "status: gaps_found"];
  const status = (word) => ({
    ".planning/ROADMAP.md": `| Phase | Status |\n|-|-|\n| 1. Start | ${word} |\n`,
  });

  test.each([
    ["PASSED in capitals", file("01-start/01-VERIFICATION", "status: PASSED"), []],
    ["a status written twice", file("01-start/01-VERIFICATION", `${passed}\n${gaps}`), ["block 1"]],
    ["a second report with gaps", file("01-start/01-02-VERIFICATION", gaps), ["block 1"]],
    ["notes beside a report", file("01-start/01-PLAN-VERIFICATION", "by: checker"), []],
    ["a second folder with gaps", report("phases/01-other", gaps), ["block 1"]],
    ["a second folder with no report", file("01-other/01-01-SUMMARY", ""), ["block 1"]],
    ["a second folder with no work", file("01-other/01-CONTEXT", ""), []],
    ["a second row with no folder", roadmap("1. Start", "1. Search"), ["block 1"]],
    [
      "a second row with a strange status and no folder",
      { [ROADMAP]: `${roadmap("1. Start")[ROADMAP]}| 1. Search | 1/1 | Compelte | - |\n` },
      ["block 1"],
    ],
    [
      "a second folder whose report is stale",
      {
        ...report("phases/01-other", `${passed}\ncovered_digest: v1:sha256:0`),
        ...file("01-other/01-01-SUMMARY", ""),
      },
      ["warn 1"],
    ],
    [
      "an earlier milestone's folder",
      {
        ".planning/ROADMAP.md": "## v1.0\n- [x] Phase 1: Old shop\n## v2.0\n- [x] Phase 1: Start\n",
        ...report("phases/01-old-shop", gaps),
      },
      [],
    ],
    [
      "numbering by milestone",
      {
        ...roadmap("2-01. Cart", "2-02. Pay", "2-03. Ship", "2-10. Mail"),
        ...file("02-01-cart/02-01-VERIFICATION", passed),
        ...file("02-02-pay/02-02-VERIFICATION", gaps),
        ...file("APP-02-10-mail/07-VERIFICATION", passed),
      },
      ["block 2-02", "block 2-03"],
    ],
    [
      "a name that begins with a number",
      { ...roadmap("2. 10 levels"), ...report("phases/02-10-levels") },
      [],
    ],
    [
      "phases with codes",
      {
        ...roadmap("AUTH-01. Log in", "PAY-01. Cards", "UI. Pages"),
        ...file("AUTH-01-log-in/AUTH-01-VERIFICATION", passed),
        ...file("PAY-01-cards/01-VERIFICATION", gaps),
        ...file("UI-pages/UI-VERIFICATION", passed),
      },
      ["block PAY-1"],
    ],
    ["a strange status and a report that passed", status("Fertig"), []],
    ["a strange status and gaps", { ...status("Fertig"), ...report("phases/01-start", gaps) }, ["unknown 1"]],
    [
      "a named project",
      { ".planning/shop/ROADMAP.md": "- [x] Phase 7: A", ".planning/shop/STATE.md": "" },
      ["block 7"],
    ],
  ])("%s", async (_, files, expected) => {
    const found = await faults(project(files));
    expect(found.map((fault) => fault.replace(" phase-verification", ""))).toEqual(expected);
  });
});

test("a vault's file that is not text is named, however new it is", async () => {
  const vault = published(HOUR, {
    ...VAULT,
    "handoff.md": utf16("Notes."),
    "sessions/2026-01-01-1200-work.md": utf16("Log."),
  });
  const setting = { root: project(), vault };
  expect([await bar(setting, "vault-files"), await bar(setting, "session-log")]).toEqual([
    "unknown unknown",
    "skip unknown",
  ]);
});
