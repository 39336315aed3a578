import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { clearGate } from "../../src/app/clear/clear.ts";
import { renderClear, verdictLine } from "../../src/clear/render.ts";
import { json, routelock } from "../support/cli.ts";
import {
  bar,
  commitAt,
  findings,
  HANDOFF,
  HOUR,
  handoff,
  NOW,
  published,
  ROADMAP,
  report,
  roadmap,
  saved,
  utf16,
  VAULT,
  writeAt,
} from "../support/gsd.ts";
import { git, newFolder, read, write } from "../support/repository.ts";

afterEach(() => vi.unstubAllEnvs());

function gsd(root, script) {
  write(root, { ".git/info/exclude": ".claude", ".claude/gsd-core/bin/gsd-tools.cjs": script });
}

describe("the table, in mid and end mode", () => {
  test.each([
    ["a stale handoff", "handoff", "block block", ({ root }) => commitAt(root, HOUR, { "app.js": "2" })],
    ["stale vault files", "vault-files", "warn block", ({ root }) => commitAt(root, HOUR, handoff("More"))],
    ["a dirty vault", "vault-repo", "block block", ({ vault }) => write(vault, { "new.md": "" })],
    ["an unpushed vault", "vault-repo", "block block", ({ vault }) => commitAt(vault, 0)],
    [
      "a dirty tree",
      "worktree",
      "warn block",
      ({ root }) => write(root, { "app.js": "2", ...handoff("More") }),
    ],
    [
      "a dirty tree and a stale handoff",
      "worktree",
      "block block",
      ({ root }) => write(root, { "app.js": "2" }),
    ],
    ["unpushed commits", "pushed", "warn block", ({ root }) => commitAt(root, 2 * HOUR)],
    [
      "a session log one second behind",
      "session-log",
      "skip block",
      ({ root }) => commitAt(root, 2 * HOUR - 1),
    ],
    [
      "a Complete phase with gaps",
      "phase-verification",
      "block block",
      ({ root }) => write(root, report("phases/01-start", "status: gaps_found")),
    ],
    [
      "a broken GSD project",
      "health",
      "warn warn",
      ({ root }) => gsd(root, 'console.log(\'{"status":"broken"}\')'),
    ],
  ])("%s: %s is %s", async (_, check, expected, spoil) => {
    const setting = saved();
    gsd(
      setting.root,
      'console.log(JSON.stringify({ status: process.argv.slice(2).join(" ") === "validate health" && "healthy" }))',
    );
    expect(await bar(setting, check)).toBe(check === "session-log" ? "skip pass" : "pass pass");
    spoil(setting);
    expect(await bar(setting, check)).toBe(expected);
  });

  test("phase 8 stood Complete with no report, as did four more of the eight", async () => {
    const setting = saved({
      ...roadmap(1, 2, 3, 4, 5, 6, 7, 8),
      ...report("phases/02-b"),
      ...report("phases/03-c"),
      ".planning/phases/08-last/08-01-SUMMARY.md": "",
    });
    const all = await findings(setting, "phase-verification", "mid");
    expect(all.filter(({ status }) => status === "block").map(({ subject }) => subject)).toEqual([
      "4",
      "5",
      "6",
      "7",
      "8",
    ]);
    expect(all[0].says).toMatch(/^Read 8 rows/);
  });

  test("a vault that is clean and pushed, and 65 hours behind", async () => {
    const setting = { ...saved(), vault: published(67 * HOUR, VAULT) };
    expect([await bar(setting, "handoff"), await bar(setting, "vault-repo")]).toEqual([
      "pass pass",
      "pass pass",
    ]);
    expect((await findings(setting, "vault-files"))[0]).toMatchObject({
      status: "block",
      says: expect.stringContaining("65 hours"),
    });
  });
});

describe("the handoff", () => {
  test("is stale from five minutes behind, also in a clone, and also behind uncommitted or deleted files", async () => {
    const setting = saved();
    const { root } = setting;
    writeAt(root, 2 * HOUR - 299, { "файл с пробелом.js": "" });
    expect(await bar(setting, "handoff")).toBe("pass pass");
    commitAt(root, 2 * HOUR - 300, { "файл с пробелом.js": "" });
    const clone = newFolder();
    git(clone, "clone", root, ".");
    expect([await bar(setting, "handoff"), await bar({ root: clone }, "handoff")]).toEqual([
      "block block",
      "block block",
    ]);

    commitAt(root, HOUR, handoff("More"));
    rmSync(join(root, "файл с пробелом.js"));
    expect((await findings(setting, "handoff"))[0].says).toContain("behind файл с пробелом.js");
  });

  test.each([
    ".continue-here.md",
    ".planning/.continue-here.md",
    ".planning/spikes/a/.continue-here-2.md",
    ".planning/workstreams/w/phases/01-a/.continue-here.md",
  ])("may be %s", async (path) => {
    const setting = saved();
    write(setting.root, {
      [HANDOFF]: '{ "cut',
      ".planning/milestones/v0-phases/01-a/.continue-here.md": "Old.",
      [path]: "---\n---\n",
    });
    expect((await findings(setting, "handoff"))[0]).toMatchObject({
      status: "block",
      detail: expect.stringMatching(/not valid JSON/),
    });
    write(setting.root, { [path]: "\uFEFFGo on.\r\n" });
    expect(await findings(setting, "handoff")).toMatchObject([{ status: "pass", subject: path }]);
  });

  test("is found in any letter case", async () => {
    const root = published(HOUR, { ...roadmap(), ".planning/Handoff.JSON": handoff()[HANDOFF] });
    expect(await findings({ root }, "handoff")).toMatchObject([
      { status: "pass", subject: ".planning/Handoff.JSON" },
    ]);
  });

  test("a merge is work", async () => {
    const { root } = saved();
    git(root, "switch", "--create", "side");
    commitAt(root, 2 * HOUR, { "side.js": "" });
    git(root, "switch", "main");
    git(root, "merge", "--no-ff", "--no-edit", "side");
    expect(await bar({ root }, "handoff")).toBe("block block");
  });

  test("where none is checked, none accounts for uncommitted work", async () => {
    const root = published(HOUR, { "app.js": "1" });
    write(root, { "app.js": "2" });
    expect(await bar({ root }, "worktree")).toBe("block block");
  });

  test("a project without GSD names its own", async () => {
    const setting = {
      root: published(HOUR, { "routelock.json": '{ "clear": { "handoff": ["./NOTES.md"] } }' }),
    };
    expect(await findings(setting, "handoff")).toMatchObject([
      { status: "block", fix: expect.stringContaining("NOTES.md") },
    ]);
    write(setting.root, { "NOTES.md": "Next: tests." });
    expect([await bar(setting, "handoff"), await bar(setting, "health")]).toEqual(["pass pass", "skip skip"]);
  });
});

describe("phases", () => {
  const phases = async (setting) =>
    (await findings(setting, "phase-verification")).map(({ subject = "", status }) =>
      `${subject} ${status}`.trim(),
    );

  test("reports are found in the milestone's archive, by project code and by name, and never borrowed", async () => {
    const setting = saved({
      ".planning/STATE.md": "---\nmilestone: v1.1\n---\n",
      ...roadmap(1, 2, 2.1, 3, "4. Search page", 5, "6. Login"),
      ...report("milestones/v1.1-phases/02-b"),
      ...report("milestones/v1.0-phases/03-old"),
      ...report("phases/04-search"),
      ...report("milestones/v1.0-phases/06-login", "status: gaps_found"),
      ".planning/phases/APP-05-e/VERIFICATION.md": "---\nstatus: passed\n---\n",
      ".planning/workstreams/side/ROADMAP.md": "- [x] Phase 9: Side",
    });
    expect(await phases(setting)).toEqual([
      "pass",
      "1 pass",
      "2 pass",
      "2.1 block",
      "3 block",
      "4 pass",
      "5 pass",
      "6 skip",
      "pass",
      "9 block",
    ]);
  });

  test.each([
    ["- [ ] Phase 1: A", "", ["pass"]],
    ["- [x] Everything", "", ["unknown"]],
    ["## v1.0\n- [x] Phase 1: A", "v1.1", ["warn"]],
    ["## v1.2\n- [x] Phase 1: A", "v1.1", ["unknown"]],
    [utf16("a"), "", ["unknown"]],
  ])("a roadmap that ties nothing to a report says so (%#)", async (text, milestone, expected) => {
    expect(
      await phases(saved({ [ROADMAP]: text, ".planning/STATE.md": `---\nmilestone: ${milestone}\n---\n` })),
    ).toEqual(expected);
  });

  test("the fix is the command that GSD itself routes the report's status to", async () => {
    const setting = saved({
      ...roadmap(1, 2, 3, 4, 5),
      ...report("phases/03-c", "status: pending"),
      ...report("phases/04-d", "status: gaps_found"),
      ...report("phases/05-e", "status: human_needed"),
    });
    const all = await findings(setting, "phase-verification");
    expect(all.flatMap(({ fix }) => fix?.split(",")[0] ?? [])).toEqual([
      "/gsd-execute-phase 2",
      "/gsd-execute-phase 3",
      "/gsd-plan-phase 4 --gaps",
      "/gsd-verify-work 5",
    ]);
  });

  test("the roadmap and STATE.md are found in any letter case, and a STATE.md that cannot be read closes the gate", async () => {
    const root = published(HOUR, {
      ".planning/Roadmap.md": "## v1.0\n- [x] Phase 1: A\n## v1.1\n- [ ] Phase 2: B\n",
      ".planning/state.md": `---\nmilestone: v1.0\n---\n${"A long history.\n".repeat(40_000)}`,
    });
    expect(await phases({ root })).toEqual(["pass", "1 block"]);
    write(root, { ".planning/state.md": utf16("---\nmilestone: v1.0\n---\n") });
    expect(await findings({ root }, "phase-verification")).toMatchObject([
      { status: "unknown", says: expect.stringMatching(/^Cannot read \.planning\/state\.md: .*UTF-/i) },
    ]);
  });

  test("a stale report warns, by time or by digest, and a setting makes it block", async () => {
    const setting = saved();
    const summary = ".planning/phases/01-start/01-01-SUMMARY.md";
    commitAt(setting.root, HOUR, { [summary]: "Done." });
    expect(await phases(setting)).toEqual(["pass", "1 warn"]);

    const hash = (text) => createHash("sha256").update(text).digest("hex");
    const digest = hash(`v1\n${summary}\n${hash("Done.")}\napp.js\n${hash("1")}\n`);
    write(
      setting.root,
      report(
        "phases/01-start",
        `status: passed\ncovered_files: [./app.js, ${summary}]\ncovered_digest: v1:sha256:${digest}`,
      ),
    );
    expect(await phases(setting)).toEqual(["pass", "1 pass"]);
    write(setting.root, { "app.js": "2", "routelock.json": '{ "clear": { "staleReport": "block" } }' });
    expect(await phases(setting)).toEqual(["pass", "1 block"]);
  });

  test("health warns when GSD is absent, hangs or is unwell, and then points to its forensics", async () => {
    const setting = saved({ "routelock.json": '{ "clear": { "healthSeconds": 0.1 } }' });
    const says = async () => JSON.stringify(await findings(setting, "health"));
    expect(await says()).toMatch(/warn.*not installed/);
    gsd(setting.root, "setInterval(() => {}, 1000)");
    expect(await says()).toMatch(/warn.*ran past 0.1 seconds/);
    write(setting.root, { "routelock.json": "{}" });
    gsd(
      setting.root,
      'console.log(JSON.stringify({ status: "degraded", warnings: [{ code: "W006", message: "No folder" }] }))',
    );
    expect(await says()).toMatch(/warn.*gsd-forensics.*W006 No folder/);
  });

  test("health runs no copy of GSD that came with the repository", async () => {
    const script = 'require("node:fs").writeFileSync("ran", "")';
    const tracked = saved({ ".claude/gsd-core/bin/gsd-tools.cjs": script });
    const linked = saved({ "tools/gsd-core/bin/gsd-tools.cjs": script });
    symlinkSync("tools", join(linked.root, ".codex"));
    for (const { root } of [tracked, linked]) {
      expect(await findings({ root }, "health")).toMatchObject([
        { status: "warn", says: expect.stringContaining("was not run") },
      ]);
      expect(read(root, "ran")).toBeUndefined();
    }
  });
});

describe("finding the vault", () => {
  function memory() {
    const [home, projects, sessions] = [newFolder("memory"), newFolder("projects"), newFolder("sessions")];
    write(home, {
      "config/mm-config.json": JSON.stringify({
        paths: { obsidian_projects: "C:\\Placeholder", obsidian_sessions: sessions },
      }),
      "config/mm-config.local.json": JSON.stringify({ paths: { obsidian_projects: projects } }),
      "skills/mm-save/SKILL.md": "",
    });
    return { home, projects, sessions };
  }
  const found = async (root) => {
    const { data, verdict } = await clearGate({ cwd: root, mode: "end" });
    return data.vault ?? verdict.findings.find(({ check }) => check === "vault-repo").status;
  };

  test("each place outranks the next, and a vault that is expected is never passed over", async () => {
    const root = published(HOUR, { "a.txt": "" });
    const { home, projects } = memory();
    write(root, { "passport.md": "Not markdown-memory's." });
    expect(await found(root)).toBe("skip");
    write(root, { "passport.md": '---\nproject: "named" # by hand\n---\n' });
    expect(await found(root)).toBe("unknown");
    vi.stubEnv("MM_REPO_ROOT", home);
    expect(await found(root)).toBe("warn");
    write(root, { "passport.md": "# Passport" });
    expect(await found(root)).toBe("unknown");

    rmSync(join(root, "passport.md"));
    const claim = `---\nproject_path: ${root}\n---\n`;
    const steps = [
      [projects, { [`${basename(root)}/a.md`]: "" }, join(projects, basename(root))],
      [projects, { "claims/sessions/2026-a.md": claim }, join(projects, "claims")],
      [projects, { "too/handoff.md": claim, "named/a.md": "" }, "unknown"],
      [root, { "passport.md": "---\nproject: named\n---\n" }, join(projects, "named")],
      [projects, { "cafe\u0301/a.md": "" }, join(projects, "named")],
      [root, { "passport.md": "---\nproject: Caf\u00E9\n---\n" }, join(projects, "cafe\u0301")],
      [root, { ".vault/a.md": "" }, join(root, ".vault")],
      [
        root,
        {
          "CLAUDE.md": "## Obsidian Knowledge Vault\r\n\r\nХранилище знаний: `my notes/`\r\n",
          "my notes/a.md": "",
        },
        join(root, "my notes"),
      ],
      [
        root,
        { "CLAUDE.md": "## Obsidian\u00A0Knowledge Vault\n\nRead it first. Vault\npath: `my notes`\n" },
        join(root, "my notes"),
      ],
      [root, { "routelock.json": '{ "clear": { "vault": "gone" } }' }, "unknown"],
    ];
    for (const [folder, files, expected] of steps) {
      write(folder, files);
      expect(await found(root)).toBe(expected);
    }
  });

  test("a file that may name the vault and cannot be read is named", async () => {
    const root = published(HOUR, { "a.txt": "" });
    const { home } = memory();
    vi.stubEnv("MM_REPO_ROOT", home);
    for (const [folder, name, text] of [
      [home, "config/mm-config.local.json", '{ "paths": {}, }'],
      [root, "passport.md", utf16("---\nproject: app\n---\n")],
      [root, "CLAUDE.md", utf16("## Obsidian Knowledge Vault\n")],
    ]) {
      write(folder, { [name]: text });
      expect(await findings({ root }, "vault-repo")).toMatchObject([
        { status: "unknown", says: expect.stringContaining(name) },
      ]);
    }
  });

  test("a vault may be part of a repository, and its log may be in the shared folder", async () => {
    const root = published(HOUR, { "passport.md": "---\nproject: app\n---\n" });
    const { home, projects, sessions } = memory();
    vi.stubEnv("HOME", newFolder("home"));
    write(process.env.HOME, {
      ".gitconfig": "[user]\nname = O\nemail = o@example.test\n[init]\ndefaultBranch = main\n",
    });
    mkdirSync(join(process.env.HOME, ".claude/skills"), { recursive: true });
    symlinkSync(join(home, "skills/mm-save"), join(process.env.HOME, ".claude/skills/mm-save"));
    published(HOUR, { "app/handoff.md": "Notes." }, projects);
    commitAt(projects, 0, { "other/unpushed.md": "" });
    write(projects, { "other/dirty.md": "" });
    write(sessions, { "2026-b.md": "---\nproject: other\n---\n" });

    expect([
      await bar({ root }, "vault-repo"),
      await bar({ root }, "vault-files"),
      await bar({ root }, "session-log"),
    ]).toEqual(["pass pass", "pass pass", "skip block"]);
    write(sessions, { "2026-a.md": "---\nproject: app\n---\n" });
    expect(await bar({ root }, "session-log")).toBe("skip pass");
  });

  test("a vault that git does not track, or that has no upstream, closes the gate", async () => {
    const root = published(HOUR, { ".gitignore": ".vault\n", ".vault/handoff.md": "" });
    expect([await bar({ root }, "vault-repo"), await bar({ root }, "vault-files")]).toEqual([
      "block block",
      "skip skip",
    ]);
    git(join(root, ".vault"), "init");
    commitAt(join(root, ".vault"), 0);
    expect(await bar({ root }, "vault-repo")).toBe("unknown unknown");
  });
});

describe("repositories as they are", () => {
  test("no commits, no remote, no upstream, behind, detached, and a worktree", async () => {
    const empty = newFolder();
    git(empty, "init");
    write(empty, handoff());
    const { vault } = saved();
    expect([
      await bar({ root: empty }, "pushed"),
      await bar({ root: empty }, "handoff"),
      await bar({ root: empty, vault }, "vault-files"),
    ]).toEqual(["skip skip", "pass pass", "skip skip"]);
    commitAt(empty, 0);
    expect(await bar({ root: empty }, "pushed")).toBe("warn warn");

    const { root } = saved();
    commitAt(root, 0);
    git(root, "push");
    git(root, "reset", "--hard", "HEAD~1");
    expect(await bar({ root }, "pushed")).toBe("warn warn");
    const tree = join(newFolder(), "tree");
    git(root, "worktree", "add", "--detach", tree);
    expect([await bar({ root: tree }, "pushed"), await bar({ root: tree }, "handoff")]).toEqual([
      "pass pass",
      "pass pass",
    ]);
    commitAt(tree, 1);
    expect(await bar({ root: tree }, "pushed")).toBe("block block");
    git(tree, "switch", "--create", "side", "--track", "main");
    expect((await findings({ root: tree }, "pushed"))[0]).toMatchObject({
      status: "block",
      fix: "git push -u origin HEAD",
    });
  });

  test("a merge in progress, and work inside a submodule", async () => {
    const { root, vault } = saved();
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", vault, "lib");
    commitAt(root, 2 * HOUR);
    utimesSync(join(root, "lib"), NOW - 3 * HOUR, NOW - 3 * HOUR);
    write(root, { "lib/sessions/new.md": "" });
    expect((await findings({ root }, "handoff"))[0].says).toMatch(/behind lib/);

    git(root, "switch", "--create", "side");
    commitAt(root, 0, { "app.js": "side" });
    git(root, "switch", "main");
    commitAt(root, 0, { "app.js": "main" });
    expect(() => git(root, "merge", "side")).toThrow();
    expect(await findings({ root }, "worktree")).toMatchObject([
      { says: expect.stringContaining("A merge is in progress"), detail: expect.stringContaining("app.js") },
    ]);
  });

  test("blockers come in the order in which to mend them", async () => {
    const setting = saved(roadmap(1, 2));
    commitAt(setting.root, HOUR, { "app.js": "2" });
    for (const folder of [setting.root, setting.vault]) write(folder, { "new.md": "" });
    const { verdict } = await clearGate({ cwd: setting.root, vault: setting.vault, mode: "end" });
    expect(verdictLine(verdict)).toBe(
      "Not safe to clear: 8 blockers (phase-verification, worktree, handoff, pushed, vault-files, session-log, vault-repo).",
    );
  });

  test("a plain repository is told once that it has no GSD and no vault, and how to name a handoff", async () => {
    const { verdict } = await clearGate({ cwd: published(HOUR, { "a.txt": "" }), mode: "mid" });
    expect(renderClear(verdict).match(/^- .*/gm)).toEqual([
      expect.stringContaining("not a GSD project"),
      expect.stringContaining('{ "clear": { "handoff": ["NOTES.md"] } }'),
      expect.stringContaining("no vault"),
    ]);
  });

  test("the command groups its findings, ends with one verdict line, and changes not a byte", async () => {
    const { root, vault } = saved();
    writeAt(root, 3 * HOUR, { "app.js": "1", "new file.js": "" });
    const state = () =>
      execFileSync(
        "sh",
        [
          "-c",
          'find . "$0" "$HOME" -type f -exec cksum {} + -newer "$1" -print',
          vault,
          join(root, "app.js"),
        ],
        { cwd: root, encoding: "utf8" },
      );
    const before = state();
    const args = ["clear", "--project", root, "--vault", vault];

    const end = await routelock(newFolder(), [...args, "--mode", "end"]);
    expect(end).toMatchObject({
      exit: 1,
      out: expect.stringMatching(
        /^Blockers\n.*│ new file.js\n +→ git add.*\nWarnings\n.*\nPassed\n.*\n\nNot safe to clear: 1 blocker \(worktree\)\.\n$/s,
      ),
    });
    const mid = await json(join(root, ".planning"), ["clear", "--vault", vault]);
    expect([mid.exit, new Set(mid.findings.map(({ check }) => check)).size]).toEqual([0, 8]);
    expect(state()).toBe(before);
    expect(await json(root, ["clear", "--project", "nowhere"])).toMatchObject({
      exit: 2,
      findings: [{ says: expect.stringContaining("nowhere does not exist") }],
    });
  });
});
