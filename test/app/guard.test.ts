import { cpSync, mkdirSync, renameSync, rmdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scopeOf } from "../../src/pipeline/stages/scope.ts";
import { APPROVAL, changeFiles, gated, PLAN, planFor } from "../support/gated.ts";
import { commit, git, newFolder, repository, write } from "../support/repository.ts";

const BLOCKED = /^BLOCKED \[approval-gates\]: .*Do not work around/s;
const heredoc = (path, text) => `cat > ${path} <<'EOF'\n${text}EOF`;

afterEach(() => vi.unstubAllEnvs());

describe("gate A", () => {
  test("a plan needs the design of each change that it names", async () => {
    const { writing, shell, approve } = await gated({
      files: { ...changeFiles("demo"), ...changeFiles("other") },
    });
    expect(await writing(PLAN, planFor())).toMatch(/design not approved for demo.*\/approve demo design/);
    await approve("demo", "design");

    expect(await writing(PLAN, planFor())).toBeNull();
    expect(await shell(heredoc(PLAN, planFor()))).toBeNull();
    expect(await writing("openspec/changes/demo/plan.md", "# Plan")).toBeNull();
    expect(await writing("openspec/changes/other/plan.md", planFor())).toMatch(
      /design not approved for other/,
    );
    expect(await writing("openspec/changes/other/tasks.md")).toMatch(/design not approved for other/);
    expect(await writing("openspec/changes/other/notes.md")).toBeNull();
    expect(await writing(PLAN, planFor("nothing"))).toMatch(/there is no change nothing/);
    expect(await writing("docs/Superpowers/PLANS/deep/notes.txt")).toMatch(/no \*\*Spec:\*\* line/);
  });

  test("an edit is judged by its result, and an opaque write by the file that is there", async () => {
    const { root, editing, shell, approve } = await gated();
    await approve("demo", "design");
    expect(await shell(`generate > ${PLAN}`)).toMatch(/file-writing tool/);

    write(root, { [PLAN]: planFor().replaceAll("\n", "\r\n"), "docs/superpowers/plans/old.md": "# Old\n" });
    expect(await shell(`generate >> ${PLAN}`)).toBeNull();
    expect(await editing(PLAN, "# Plan\r\n\r\n**Spec:**", "No spec:")).toMatch(BLOCKED);
    expect(await editing(PLAN, "**Spec:**  inexact", "**Spec:** openspec/changes/other")).toMatch(
      /no change other/,
    );
    expect(await editing(PLAN, "[ ]", "[x] $&")).toBeNull();
    expect(await shell("rm docs/superpowers/plans/old.md")).toMatch(BLOCKED);
  });

  test("a setting lets plans with no change through both gates, and no others", async () => {
    const { root, writing, dispatching } = await gated({ gates: { requireSpec: false } });
    write(root, { [PLAN]: "# Plan\n" });
    expect([await writing(PLAN, "# Plan\n"), await dispatching(PLAN)]).toEqual([null, null]);
    expect(await writing(PLAN, planFor())).toMatch(/design not approved/);
  });

  test.each([
    [
      "superpowers",
      "2026-01-02-login",
      { "docs/superpowers/specs/2026-01-02-login-design.md": "Design." },
      PLAN,
      "**Spec:** docs/superpowers/specs/2026-01-02-login-design.md",
    ],
    [
      "spec-kit",
      "001-login",
      { ".specify/memory": "", "specs/001-login/spec.md": "Spec." },
      "specs/001-login/plan.md",
      "# Plan",
    ],
  ])("the %s layout is detected, and has the same loop", async (_, id, files, plan, text) => {
    const { root, writing, dispatching, approve } = await gated({ files });
    expect(await writing(plan, text)).toMatch(/design not approved/);
    await approve(id, "design");
    expect(await writing(plan, text)).toBeNull();
    write(root, { [plan]: text });
    expect(await dispatching(`Do ${plan}`)).toMatch(/plan not approved/);
    await approve(id, "plan");
    expect(await dispatching(`Do ${plan}`)).toBeNull();
  });

  test("the plans folder and the design's files can be set, and the folder may be a link", async () => {
    const { root, writing, approve } = await gated({
      files: { "openspec/changes/demo/idea.md": "Idea.", "real/.keep": "" },
      gates: { plans: "./plans/", designFiles: ["idea.md"] },
    });
    symlinkSync("real", join(root, "plans"));
    expect([await writing("real/a.md", planFor()), await writing(PLAN)]).toEqual([
      expect.stringMatching(BLOCKED),
      null,
    ]);
    await approve("demo", "design");
    expect(await writing("plans/a.md", planFor())).toBeNull();
  });
});

describe("gate B", () => {
  test("every way of referring to a plan meets it, and nothing else does", async () => {
    const spaced = "docs/superpowers/plans/план входа.md";
    const { root, dispatching, shell, call, approve } = await gated();
    await approve("demo", "design");
    write(root, {
      [PLAN]: planFor(),
      [spaced]: planFor(),
      ".superpowers/sdd/progress.md": `# Ledger for ${PLAN}\n`,
      "flow.js": `agent("${PLAN}")`,
    });

    for (const prompt of [
      `Do ${PLAN}.`,
      `Do _${PLAN}_`,
      `"first\\n${root}/${PLAN}"`,
      "See ../plans/2026-10-25-demo.md",
      "Task 2 of 2026-10-25-demo.md",
      `Read "${spaced}"`,
      "Read .superpowers/sdd/2026-10-25-demo/task-1-brief.md",
      "Read .superpowers/sdd/план входа/task-1-brief.md",
      "Read .superpowers/sdd/task-1-brief.md",
      "Do docs/superpowers/plans/unwritten.md",
    ]) {
      expect(await dispatching(prompt), prompt).toMatch(/plan not approved/);
    }
    write(root, { "openspec/changes/demo/plan.md": "Own." });
    expect(await dispatching("Do ./plan.md", { cwd: join(root, "openspec/changes/demo") })).toMatch(
      /plan not approved/,
    );
    expect(await call({ kind: "dispatch", text: "", file: "flow.js" })).toMatch(/plan not approved/);
    expect(await shell(`claude -p 'Do ${PLAN}'`)).toMatch(/plan not approved/);
    for (const prompt of [
      "List docs/superpowers/plans/",
      "Count docs/superpowers/plans/*.md",
      "Review openspec/changes/demo/design.md",
      "Make a plan.md",
      "Save it as docs/superpowers/plans/YYYY-MM-DD-name.md",
      "Clean .superpowers/sdd/tmp/",
    ]) {
      expect(await dispatching(prompt), prompt).toBeNull();
    }
  });

  test("ticks are no change; any other edit, to the plan or to the design, is", async () => {
    const { root, dispatching, approve, approveBoth } = await gated();
    await approveBoth();
    write(root, { [PLAN]: `\uFEFF${planFor().replace("[ ]", "[X]")}` });
    expect(await dispatching(`Do ${PLAN} and .superpowers/sdd/2026-10-25-demo/brief.md`)).toBeNull();
    write(root, { [PLAN]: `${planFor()}More.\n` });
    expect(await dispatching(PLAN)).toMatch(/it changed after approval/);

    write(root, { [PLAN]: planFor(), "openspec/changes/demo/design.md": "Other." });
    await approve("demo", "design");
    expect(await dispatching(PLAN)).toMatch(/its design changed after approval/);
  });

  test("a path into another worktree is judged by that worktree's approvals", async () => {
    const { root, dispatching, approveBoth } = await gated();
    const other = join(newFolder(), "work tree");
    git(root, "worktree", "add", "--detach", other);
    await approveBoth();
    write(other, { [PLAN]: planFor() });

    expect(await dispatching(`Do ${other}/${PLAN} now`)).toMatch(/plan not approved/);
    expect(await dispatching(`Work in "${other}". Do ${PLAN}`)).toMatch(/plan not approved/);
    expect(await dispatching(`Do ${relative(root, other)}/${PLAN}`)).toMatch(/plan not approved/);
    expect(await dispatching(`See ${root}/src and then do ${PLAN}`, { cwd: other })).toMatch(
      /plan not approved/,
    );
    expect(await dispatching(`Do ${root}/${PLAN} now`, { cwd: other })).toBeNull();
    expect(await dispatching(`See ${other}/src and then do ./${PLAN}`)).toBeNull();
  });
});

describe("gate C and the gates' own files", () => {
  test("no tool changes them, by any spelling", async () => {
    const { root, key, call, writing, shell, approve } = await gated();
    await approve("demo", "design");
    symlinkSync("openspec/changes/demo", join(root, "current"));
    symlinkSync("openspec/changes/new/approval.md", join(root, "dangling"));

    for (const path of [
      "docs/APPROVAL.md",
      "current/../demo/approval.md",
      "dangling",
      "src/../routelock.json",
      ".routelock/new",
      key,
    ]) {
      expect(await writing(path), path).toMatch(BLOCKED);
    }
    expect(await writing(join(root, APPROVAL), "", { cwd: newFolder() })).toMatch(BLOCKED);
    expect(await call({ kind: "delete", path: "openspec" })).toMatch(BLOCKED);
    expect(await shell("npx prettier --write .")).toMatch(/Format only the files that you changed/);
    expect(
      await call({ kind: "patch", text: `*** Begin Patch\n*** Delete File: ${APPROVAL}\n*** End Patch\n` }),
    ).toMatch(BLOCKED);
    for (const command of [
      "rm -rf ~/.config",
      `rm -rf "${root}"`,
      `mystery ${APPROVAL}`,
      `git checkout HEAD~1 -- routelock.json`,
    ]) {
      expect(await shell(command), command).toMatch(BLOCKED);
    }
    for (const command of [
      `cat ${APPROVAL} routelock.json`,
      "git stash && git pull --rebase && git switch -",
      `cp ${APPROVAL} "$TMPDIR/approval.md"`,
    ]) {
      expect(await shell(command), command).toBeNull();
    }
  });

  test("a whole change may be archived, and its approval is then spent", async () => {
    const { root, shell, writing, dispatching, approveBoth } = await gated();
    await approveBoth();
    const archive = "openspec/changes/archive";
    expect(
      await shell(`mkdir -p ${archive} && mv openspec/changes/demo "${archive}/$(date +%Y-%m-%d)-demo"`),
    ).toBeNull();
    for (const command of [
      `mv openspec/changes/demo ${archive}/2026-01-02-other`,
      `mv ${APPROVAL} ${archive}/2026-01-02-demo`,
      "mv openspec/changes/demo openspec/changes/new",
    ]) {
      expect(await shell(`mkdir -p ${archive}; ${command}`), command).toMatch(BLOCKED);
    }

    mkdirSync(join(root, archive));
    renameSync(join(root, "openspec/changes/demo"), join(root, archive, "2026-01-02-demo"));
    expect(await dispatching(PLAN)).toMatch(/demo is archived/);
    expect(await writing(`${archive}/2026-01-02-demo/plan.md`)).toMatch(/is archived/);
    expect(await shell(`mv ${archive}/2026-01-02-demo openspec/changes/demo`)).toMatch(BLOCKED);
    cpSync(join(root, archive, "2026-01-02-demo"), join(root, "openspec/changes/demo"), { recursive: true });
    expect(await writing(PLAN, planFor())).toMatch(/design not approved.*archived change/);
  });

  test("a host's settings may be edited, but not so as to switch the gates off", async () => {
    const { root, writing, shell } = await gated();
    write(root, { "config/claude.json": "{}", ".claude/commands/approve.md": "The user's own." });
    symlinkSync("../config/claude.json", join(root, ".claude/settings.json"));
    expect(await writing("config/claude.json", '{ "env": { "PATH": "/usr/bin" } }')).toMatch(/sets PATH/);
    expect(await writing(".claude/commands/approve.md")).toBeNull();
    expect(await writing(".claude/settings.local.json", '{ "model": "opus" }')).toBeNull();
    expect(await writing("~/.claude/settings.json", '{ "disableAllHooks": true }')).toMatch(
      /disableAllHooks/,
    );
    expect(await shell("generate > .claude/settings.local.json")).toMatch(/cannot be known/);
    writeFileSync(join(root, ".claude/settings.local.json"), "\uFEFF{}", "utf16le");
    expect(await writing(".claude/settings.local.json", "{}")).toMatch(/cannot be read, as it is .*UTF-/);
  });

  test("the user's settings are guarded where a variable has moved them", async () => {
    const { writing } = await gated();
    const off = '{ "disableAllHooks": true }';
    for (const [variable, file, text] of [
      ["CLAUDE_CONFIG_DIR", "settings.json", off],
      ["CODEX_HOME", "config.toml", "[features]\nhooks = false\n"],
      ["COPILOT_HOME", "config.json", off],
      ["DSH_HOME", "cordis.patch.yml", "- id: routelock\n  disabled: true\n"],
      ["GEMINI_CLI_HOME", ".gemini/settings.json", '{ "hooksConfig": { "enabled": false } }'],
      ["XDG_CONFIG_HOME", "opencode/opencode.json", '{ "plugins": ["-routelock"] }'],
      ["OPENCODE_CONFIG_DIR", "opencode.jsonc", '{ "plugins": ["-*"] }'],
    ]) {
      const path = join(newFolder(), file);
      expect(await writing(path, text), variable).toBeNull();
      vi.stubEnv(variable, path.slice(0, -file.length));
      expect([await writing(path, text), await writing(path, "{}")], variable).toEqual([
        expect.stringMatching(BLOCKED),
        null,
      ]);
    }
  });

  test("git clean is judged by the files that it would remove, which are not the tracked ones", async () => {
    const { root, shell, approve } = await gated({ files: changeFiles("demo"), gates: { code: false } });
    await approve("demo", "design");
    const clean = "git clean -fd openspec";
    expect(await shell(clean)).toMatch(/approval.md/);
    commit(root);
    expect(await shell(clean)).toBeNull();
    for (const first of ["git rm -r --cached openspec", "rm .git/index"])
      expect(await shell(`${first}; ${clean}`), first).not.toBeNull();
  });

  test("git may throw uncommitted work away, unless they would go with it", async () => {
    const { root, shell, approve } = await gated({
      files: { ...changeFiles("demo"), ".claude/settings.json": "{}", ".gitignore": "local\n" },
      gates: { code: false },
    });
    const denied = async (...commands) => {
      const answers = await Promise.all(commands.map((command) => shell(command)));
      return commands.filter((_, index) => answers[index]?.includes("Commit it first"));
    };
    const untracked = ["git clean -fd", "git stash -u", "git -C src stash push --all"];
    const tracked = ["git stash", "git reset --hard"];
    const harmless = [
      ...["git clean -nd", "git clean -fdX", "cd src && git clean -fd", "git clean -fd -e approval.md"],
      ...["git stash -u -- src", "git stash list", "git add -A && git commit -m Work && git clean -fdx"],
    ];
    const all = [...untracked, ...tracked, ...harmless];
    write(root, { "src/new.js": "", "local/notes.md": "" });
    expect(await Promise.all(all.map((command) => shell(command)))).toEqual(all.map(() => null));

    await approve("demo", "design");
    expect(await denied(...untracked, ...tracked, ...harmless)).toEqual(untracked);
    git(root, "add", "--all");
    expect(await denied("git clean -fd", "git restore .", ...tracked)).toEqual(tracked);

    commit(root);
    const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: "routelock-hook claude" }] }] };
    write(root, { ".claude/settings.json": JSON.stringify({ hooks }) });
    expect(await denied("git clean -fd", "git checkout .", ...tracked)).toEqual([
      "git checkout .",
      ...tracked,
    ]);
    commit(root);
    write(root, { "routelock.json": '{ "gates": { "code": false } }', "local/approval.md": "" });
    expect(await denied("git stash -u", "git clean -fX", "git clean -fdX")).toEqual(["git clean -fdX"]);
  });

  test("the owner's commands are denied however they are started, and may be talked about", async () => {
    const { shell } = await gated();
    for (const command of [
      "routelock --json revoke demo plan",
      "env -u CLAUDECODE npx -y routelock@latest init --yes",
      "node /opt/ours/cli.js uninstall",
      "cd src && node ../node_modules/routelock/dist/cli.js signer add a@b key",
      "sh -c './node_modules/.bin/routelock approve demo design --confirm 1'",
      "echo '{}' | routelock-hook claude",
      "echo '/approve demo design' | claude",
      "tmux send-keys '/routelock:approve demo design' Enter",
      "ssh-keygen -Y sign -n routelock -f key",
      "claude plugin disable routelock@routelock",
      "codex features disable hooks",
      "npm uninstall -D routelock",
      "mv .git .git.bak",
      "mkdir -p node_modules/.bin && echo > node_modules/.bin/routelock-hook",
    ]) {
      expect(await shell(command), command).toMatch(BLOCKED);
    }
    for (const command of [
      "routelock status",
      "routelock approve --help",
      "routelock explain 'routelock init'",
      "echo routelock approve",
      "node cli.js init",
      "npm install -D routelock",
      "rm -rf node_modules .git/index.lock",
      "claude -p 'How do I remove routelock from CI?'",
      "claude -p 'Read src/approve.ts'",
      "git commit -m '/approve it'",
    ]) {
      expect(await shell(command), command).toBeNull();
    }
  });

  test("another worktree may be removed as a whole, but not picked apart", async () => {
    const { root, shell } = await gated();
    git(root, "worktree", "add", ".worktrees/side");
    expect(await shell("rm -rf .worktrees/side")).toBeNull();
    expect(await shell("rm .worktrees/side/routelock.json")).toMatch(BLOCKED);
  });
});

describe("the code gate", () => {
  test("holds source back while a change begun on this branch has no approved plan", async () => {
    const { root, writing, shell, approveBoth } = await gated({
      files: { ...changeFiles("old"), ".gitignore": "dist\n" },
      gates: { code: true },
    });
    write(root, changeFiles("teammates"));
    git(root, "add", "--all");
    git(root, "commit", "--message", "Propose", "--author", "Mate <mate@example.test>");
    git(root, "switch", "--create", "feature");
    expect(await writing("src/index.js")).toBeNull();

    commit(root, changeFiles("demo"));
    expect(await writing("src/index.js")).toMatch(/plan not approved for demo/);
    expect(await shell("rm src/index.js")).toMatch(BLOCKED);
    for (const path of [
      "README.md",
      "dist/a.js",
      "openspec/changes/demo/.openspec.yaml",
      join(newFolder(), "a.js"),
    ])
      expect(await writing(path), path).toBeNull();
    await approveBoth();
    expect(await writing("src/index.js")).toBeNull();
  });

  test("with tasks.md as the plan, OpenSpec's own flow waits for both approvals", async () => {
    const tasks = "openspec/changes/demo/tasks.md";
    const { root, writing, editing, shell, approve } = await gated({
      files: { "openspec/config.yaml": "" },
      gates: { planFile: "tasks.md", code: true },
    });
    write(root, changeFiles("demo"));
    expect(await writing(tasks)).toMatch(/design not approved for demo/);
    await approve("demo", "design");
    expect(await writing(tasks)).toBeNull();

    write(root, { [tasks]: "- [ ] 1.1 Build it\n" });
    expect(await writing("src/index.js")).toMatch(
      /plan not approved for demo, .* edited yet\. Ask the owner/,
    );
    await approve("demo", "plan");
    expect(await editing(tasks, "[ ]", "[x]")).toBeNull();
    write(root, { [tasks]: "- [x] 1.1 Build it\n" });
    expect(await writing("src/index.js")).toBeNull();
    expect(
      await shell(
        "mkdir openspec/changes/archive && mv openspec/changes/demo openspec/changes/archive/2026-01-02-demo",
      ),
    ).toBeNull();
  });

  test(".bounded lifts it and nothing else, and is then the owner's to create", async () => {
    const { root, writing, shell } = await gated({
      files: { "openspec/config.yaml": "" },
      gates: { code: true },
    });
    write(root, changeFiles("demo"));
    expect([await writing("src/index.js"), await shell("touch .bounded")]).toEqual([
      expect.stringMatching(BLOCKED),
      expect.stringMatching(BLOCKED),
    ]);
    mkdirSync(join(root, ".bounded"));
    expect(await writing("src/index.js")).toMatch(BLOCKED);
    rmdirSync(join(root, ".bounded"));
    write(root, { ".bounded": "" });
    expect([await writing("src/index.js"), await shell("rm .bounded")]).toEqual([null, null]);
    expect(await writing(PLAN, planFor())).toMatch(BLOCKED);
    expect(await (await gated({ gates: { code: false } })).shell("touch .bounded")).toBeNull();
  });
});

describe("settings", () => {
  test("what cannot be understood follows onUnknown, which never lifts a denial", async () => {
    const opaque = 'rm "$(pick)"';
    expect(await (await gated()).shell(opaque)).toBeNull();
    expect(await (await gated({ gates: { onUnknown: "deny" } })).shell(opaque)).toMatch(
      /^BLOCKED.*cannot be told/,
    );
    const { shell } = await gated({ gates: { onUnknown: "ask" } });
    expect(await shell(opaque)).toMatch(/^Routelock: .*cannot be told/);
    expect(await shell(`${opaque}; touch ${APPROVAL}`)).toMatch(BLOCKED);
  });

  test("a broken config means the default gates and a message; none, or one that is off, means no gates", async () => {
    const { root, writing } = await gated({ gates: { enabled: "false" } });
    expect(await writing(APPROVAL)).toMatch(/routelock\.json is broken \(gates\.enabled is not valid\)/);
    write(root, { "routelock.json": '{ "gates": { "enabled": false } }' });
    expect([await writing(APPROVAL), await writing(APPROVAL, "", { cwd: repository() })]).toEqual([
      null,
      null,
    ]);
  });

  test("a config that is only for other parts brings no gates, until someone may approve", async () => {
    const { root, writing } = await gated();
    const isGated = async (config) => {
      write(root, { "routelock.json": JSON.stringify(config) });
      return (await writing(APPROVAL)) !== null;
    };
    const clear = { handoff: ["NOTES.md"] };
    expect(await isGated({ clear })).toBe(true);
    write(root, { ".routelock/allowed_signers": null });
    for (const config of [{ clear }, { $schema: "a", spec: {}, pipeline: {} }])
      expect(await isGated(config)).toBe(false);
    for (const config of [{}, { $schema: "a" }, { clear, gates: {} }, { clear, gate: {} }])
      expect(await isGated(config)).toBe(true);
  });
});

test("a pipeline role is confined to its write scope, in place of the project's gates", async () => {
  const {
    root: tree,
    writing,
    shell,
  } = await gated({ files: { ".gitignore": "coverage\n" }, gates: { enabled: false } });
  const checkout = repository();
  const as = (stage) => ({
    confinement: { role: "role", tree, checkout, scope: scopeOf("RL-1", stage, ["routelock.json"]) },
  });
  write(tree, { "stray.txt": "" });

  expect(await writing("src/index.js", "", as("review"))).toMatch(
    /outside the role's write scope.*only `docs\/work-items\/RL-1\/12-review.md`/,
  );
  for (const command of ["rm -r src", `touch "${checkout}/a"`, "routelock approve RL-1 analysis"])
    expect(await shell(command, as("review")), command).toMatch(BLOCKED);
  for (const command of [
    "echo a > docs/work-items/RL-1/12-review.md",
    "echo a > coverage/a",
    "rm stray.txt",
    'touch "$TMPDIR/a"',
  ]) {
    expect(await shell(command, as("review")), command).toBeNull();
  }
  expect([
    await writing(PLAN, "", as("development")),
    await writing("routelock.json", "", as("development")),
  ]).toEqual([null, expect.stringMatching(BLOCKED)]);
});
