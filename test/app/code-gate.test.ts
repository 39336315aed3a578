// The gates under default settings, through the ordinary steps of each workflow.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { signApproval } from "../../src/app/approvals/signer.ts";
import { findChange } from "../../src/app/changes/find.ts";
import { revokeChange } from "../../src/app/changes/revoke.ts";
import { setAside } from "../../src/app/changes/set-aside.ts";
import { statusOf, statusOfAll } from "../../src/app/changes/status.ts";
import { verifyApprovals } from "../../src/app/changes/verify.ts";
import { openChangeWorkspace } from "../../src/app/changes/workspace.ts";
import { withApproval } from "../../src/artifacts/approval-file.ts";
import { renderFindings } from "../../src/core/render.ts";
import { blocks } from "../../src/core/verdict.ts";
import { digestOf } from "../../src/markdown/digest.ts";
import { changeFiles, gated } from "../support/gated.ts";
import { commit, git, newFolder, read, write } from "../support/repository.ts";

const TASKS = "## Build\n\n- [ ] 1.1 Index\n- [ ] 1.2 Try it by hand\n";
const at = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));

const openspec = (base = "") => ({
  base,
  marks: { [`${base}openspec/config.yaml`]: "" },
  id: (name) => base + name,
  design: (name) =>
    at(base, { ...changeFiles(name), [`openspec/changes/${name}/specs/a/spec.md`]: "It SHALL.\n" }),
  plans: (name) => at(`${base}openspec/changes/${name}/`, { "tasks.md": TASKS, "plan.md": "Steps.\n" }),
});
const specKit = (base = "", group = "") => ({
  base,
  marks: { [`${base}.specify/memory`]: "" },
  id: (name) => base + group + name,
  design: (name) => ({ [`${base}specs/${group}${name}/spec.md`]: "It SHALL.\n" }),
  plans: (name) => at(`${base}specs/${group}${name}/`, { "tasks.md": TASKS, "plan.md": "Steps.\n" }),
});
function superpowers(base = "", group = "") {
  const spec = (name) => `docs/superpowers/specs/${group}${name}-design.md`;
  const line = (name) => `**Spec:** \`${spec(name)}\`\n\n`;
  return {
    base,
    marks: { [`${base}docs/superpowers/README.md`]: "" },
    id: (name) => base + group + name,
    design: (name) => ({ [base + spec(name)]: "It SHALL.\n" }),
    plans: (name) =>
      at(`${base}docs/superpowers/plans/${name}-`, {
        "1.md": line(name) + TASKS,
        "2.md": `${line(name)}Steps.\n`,
      }),
  };
}

const faults = async (root, base = "main") =>
  renderFindings((await verifyApprovals(root, base)).findings.filter(blocks));

async function project(flow = openspec(), more = {}) {
  const tools = await gated({ files: { ...flow.marks, ...more } });
  const { root, approve, writing } = tools;
  return {
    ...tools,
    source: () => writing(`${flow.base}src/app.js`),
    place: (name) => findChange(openChangeWorkspace(root), name),
    async ready(name) {
      write(root, { ...flow.design(name), ...flow.plans(name) });
      await approve(flow.id(name), "design");
      await approve(flow.id(name), "plan");
    },
  };
}

function commitAs(root, files, variables) {
  write(root, files);
  git(root, "add", "--all");
  execFileSync("git", ["commit", "--quiet", "--message", "Work"], {
    cwd: root,
    env: { ...process.env, ...variables },
  });
}

test.each([
  ["OpenSpec", openspec()],
  ["OpenSpec in a package", openspec("packages/web/")],
  ["spec-kit", specKit()],
  ["spec-kit in a package, with groups", specKit("apps/api/", "billing/")],
  ["superpowers", superpowers()],
  ["superpowers in a package, with groups", superpowers("web/", "billing/")],
])("%s: the plans wait for the design, and the source for all plans", async (_, flow) => {
  const { root, writing, dispatching, approve, brief, source } = await project(flow);
  const [[first, tasks], [second, steps]] = Object.entries(flow.plans("search"));
  expect(await source()).toBeNull();
  commit(root, flow.design("search"));
  git(root, "switch", "--create", "work");
  expect(await source()).toContain(`/approve ${flow.id("search")} design`);
  expect(await writing(first, tasks)).toMatch(/design not approved/);
  expect(await writing(second, steps)).toMatch(/design not approved/);

  await approve("search", "design");
  expect(await writing(first, tasks)).toBeNull();
  write(root, { [first]: tasks });
  expect(await dispatching(`Do ${first}`)).toMatch(/plan not approved for \S*search\./);
  await approve("search", "plan");
  write(root, { [first]: tasks.replace("- [ ]", "*  [~]"), ...flow.design("later") });
  expect([await source(), await dispatching(`Do ${first}`)]).toEqual([null, null]);
  commit(root, { [`${flow.base}src/app.js`]: "2" });
  expect(await faults(root)).toBe("");

  write(root, { [second]: steps });
  expect(await source()).toMatch(/plan not approved for \S*search/);
  const [{ text: diff }] = (await brief("search", "plan")).exhibits;
  expect([diff.includes("+Steps."), diff.includes("Index")]).toEqual([true, false]);
  await approve("search", "plan");
  expect([await source(), await faults(root)]).toEqual([null, ""]);

  write(root, { [Object.keys(flow.design("search")).at(-1)]: "It SHALL NOT.\n" });
  expect(await faults(root)).toMatch(/design not approved/);
});

test("a draft may be ticked, and dropped, renamed or copied as a whole, but not planned", async () => {
  const { root, shell } = await project();
  write(root, { ...openspec().design("a"), ...openspec().plans("a"), ...openspec().design("b") });
  const within = (command) => shell(`cd openspec/changes && ${command}`);
  for (const command of ["sed -i 's/\\[ \\]/[x]/' a/tasks.md", "rm -r a", "rm a/*.md", "mv a c", "cp -r a c"])
    expect(await within(command), command).toBeNull();
  for (const command of [
    "echo '- [ ] More' >> a/tasks.md",
    "rm a/tasks.md",
    "cp a/*.md b/",
    "mkdir c && echo Why > c/proposal.md && echo '- [ ] New' > c/tasks.md",
  ])
    expect(await within(command), command).toMatch(/design not approved/);
});

describe("what an approval covers", () => {
  test("specs that are added or removed, and a picture among them", async () => {
    const { root, ready, approve, brief, source } = await project();
    await ready("search");
    const specs = join(root, "openspec/changes/search/specs");
    for (const [edit, shown] of [
      [() => write(specs, { "b/spec.md": "More.\n" }), "+More."],
      [() => rmSync(join(specs, "a"), { recursive: true }), "-It SHALL."],
      [() => writeFileSync(join(specs, "flow.png"), Buffer.from([0x89, 0xff])), "SHA-256"],
    ]) {
      edit();
      expect(await source()).toMatch(/design not approved/);
      expect((await brief("search", "design")).exhibits[0].text).toContain(shown);
      await approve("search", "design");
      await approve("search", "plan");
    }
  });

  test("a plan that grows by a task shows only that, under its heading", async () => {
    const { root, ready, brief } = await project();
    await ready("search");
    const path = "openspec/changes/search/tasks.md";
    write(root, { [path]: `${TASKS.replaceAll("- [ ]", "* [x]")}* [ ] 1.3 Rank\n` });
    expect((await brief("search", "plan")).exhibits).toMatchObject([
      { text: `--- ${path}\n+++ ${path}\n@@ ## Build\n+- [ ] 1.3 Rank\n` },
    ]);
  });

  test("planFile and designFiles take lists and globs", async () => {
    const gates = { planFile: ["steps/*.md", "todo.{md,txt}"], designFiles: ["idea.md", "notes/**"] };
    const { root, writing, brief } = await gated({ files: { "openspec/changes/a/idea.md": "Idea." }, gates });
    for (const file of ["steps/1.md", "TODO.txt"])
      expect(await writing(`openspec/changes/a/${file}`), file).toMatch(/design not approved for a/);
    expect(await writing("openspec/changes/a/tasks.md")).toBeNull();
    write(root, {
      "openspec/changes/a/notes/x/y.md": "Note.",
      "openspec/changes/a/specs/s/spec.md": "Spec.",
    });
    expect((await brief("a", "design")).documents.map(({ name }) => name)).toEqual([
      "idea.md",
      "notes/x/y.md",
      "specs/s/spec.md",
    ]);
  });

  test("one from release 0.1 holds, and status names what it leaves out", async () => {
    const { root, project: owner, source, shell, brief } = await project();
    const folder = "openspec/changes/search";
    write(root, { ...openspec().design("search"), ...openspec().plans("search") });
    const exact = (...names) =>
      digestOf(new Map(names.map((name) => [name, read(root, `${folder}/${name}`)])));
    const design = exact("proposal.md", "design.md", "builder-check.md");
    let text = "";
    for (const question of [
      { stage: "design", sha256: design },
      { stage: "plan", sha256: exact("plan.md"), design },
    ])
      text = withApproval(text, question.stage, await signApproval(owner, { id: "search", ...question }));
    write(root, { [`${folder}/approval.md`]: text });

    expect([await source(), await shell("openspec archive search"), await faults(root)]).toEqual([
      null,
      null,
      "",
    ]);
    expect(await statusOf(openChangeWorkspace(root), "search")).toMatchObject({
      stage: "ready",
      says: expect.stringContaining(`does not cover ${folder}/tasks.md`),
      uncovered: [`${folder}/specs/a/spec.md`, `${folder}/tasks.md`],
    });
    expect((await brief("search", "design")).exhibits[0].text).toMatch(
      /^--- \/dev\/null\n.*\n@@\n\+It SHALL\.\n$/,
    );
    write(root, { [`${folder}/plan.md`]: "Other steps.\n" });
    expect(await source()).toMatch(/plan not approved/);
  });
});

describe("the change that is being worked on", () => {
  test("is neither a teammate's nor a dormant one, until the branch is named after it or it is edited", async () => {
    const { root, source } = await project();
    const longAgo = new Date(Date.now() - 30 * 86_400_000).toISOString();
    commitAs(root, openspec().design("dormant"), { GIT_AUTHOR_DATE: longAgo, GIT_COMMITTER_DATE: longAgo });
    commitAs(root, openspec().design("theirs"), { GIT_AUTHOR_EMAIL: "mate@example.test" });
    expect(await source()).toBeNull();
    git(root, "switch", "--create", "feature/theirs");
    expect(await source()).toMatch(/plan not approved for theirs/);
    git(root, "switch", "main");
    write(root, { "openspec/changes/dormant/design.md": "Awake." });
    expect(await source()).toMatch(/plan not approved for dormant/);
  });

  test("is still that once it is pushed", async () => {
    const { root, source } = await project();
    commit(root, openspec().design("search"));
    git(root, "update-ref", "refs/remotes/origin/main", "HEAD");
    expect(await source()).toMatch(/plan not approved for search/);
  });

  test("one that is finished, or was built on an earlier branch, frees no source for the next", async () => {
    const { root, ready, source } = await project(specKit());
    await ready("001-a");
    write(root, specKit().design("002-b"));
    await sleep(20);
    write(root, { "specs/001-a/tasks.md": TASKS.replaceAll("[ ]", "[x]") });
    expect(await source()).toBeNull();
    await sleep(20);
    write(root, { "specs/002-b/spec.md": "Taken up." });
    expect(await source()).toMatch(/plan not approved for 002-b/);

    await ready("002-b");
    commit(root, { "src/app.js": "2" });
    git(root, "switch", "--create", "next");
    write(root, specKit().design("003-c"));
    expect(await source()).toMatch(/plan not approved for 003-c/);
  });

  test("is another once the branch's own is finished, is found in an outer group, and is no folder of tests", async () => {
    const flow = specKit("", "a/b/");
    const { root, ready, source } = await project(flow);
    git(root, "switch", "--create", "001-a");
    await ready("001-a");
    write(root, { "specs/a/b/001-a/tasks.md": TASKS.replaceAll("[ ]", "[x]") });
    await sleep(20);
    write(root, { "specs/e2e/login.spec.js": "" });
    await sleep(50);
    expect(await source()).toBeNull();
    write(root, specKit("", "a/").design("002-b"));
    expect(await source()).toMatch(/plan not approved for a\/002-b/);
  });

  test("may be that of any package, for a command that names its workspace", async () => {
    const web = openspec("packages/web/");
    const { root, shell, writing } = await project(web, openspec().marks);
    write(root, web.design("search"));
    expect(await writing("tool.js")).toBeNull();
    expect(await shell("pnpm --filter web add x")).toMatch(/plan not approved for packages\/web\/search/);
    expect(await shell("pnpm --filter web exec openspec archive search")).toMatch(/Only an approved change/);
  });

  test("the owner can set one aside, here and for verify, until it is edited", async () => {
    const { root, project: owner, place, source, shell } = await project();
    git(root, "switch", "--create", "work");
    commit(root, openspec().design("search"));
    expect(await faults(root)).toBe("");
    commit(root, { "src/app.js": "2" });
    expect(await faults(root)).toMatch(/plan not approved for search, and source such as src\/app.js/);
    expect(await shell("routelock set-aside search")).toMatch(/for the owner/);

    await setAside(owner, openChangeWorkspace(root), await place("search"));
    expect([await source(), await faults(root)]).toEqual([null, ""]);
    expect(await shell("openspec archive search")).toMatch(/Only an approved change/);
    write(root, { "openspec/changes/search/design.md": "Taken up." });
    expect(await source()).toMatch(/routelock set-aside search/);
  });

  test("each package has its own, and an approval counts for no other package's", async () => {
    const [web, api] = [openspec("web/"), openspec("api/")];
    const { root, ready, approve, writing, source } = await project(web, {
      ...api.marks,
      ...openspec("cli/").marks,
    });
    await ready("search");
    write(root, { ...api.design("search"), ...api.plans("search") });
    write(root, {
      "api/openspec/changes/search/approval.md": read(root, "web/openspec/changes/search/approval.md"),
    });
    expect([await source(), await writing("cli/a.js")]).toEqual([null, null]);
    expect(await writing("api/a.js")).toMatch(/api\/search: its approval has no valid signature/);
    await expect(approve("search", "design")).rejects.toThrow(/Name one of api\/search, web\/search/);
    expect((await statusOfAll(openChangeWorkspace(root))).map(({ id, stage }) => [id, stage])).toEqual([
      ["api/search", "design"],
      ["web/search", "ready"],
    ]);
  });

  test("an open gate is remembered, and closes on every change of what it rests on", async () => {
    const { root, project: owner, ready, source } = await project();
    await ready("search");
    const folder = "openspec/changes/search";
    for (const files of [
      { [`${folder}/tasks.md`]: TASKS.replace("Index", "Erase") },
      { [`${folder}/specs/a/more.md`]: "More." },
      { "docs/superpowers/plans/new.md": `**Spec:** ${folder}` },
      { ".routelock/allowed_signers": "" },
    ]) {
      commit(root);
      await sleep(50);
      expect([await source(), await source()]).toEqual([null, null]);
      expect(readdirSync(join(owner.folders.state, "open-gates"))).not.toEqual([]);
      write(root, files);
      expect(await source(), Object.keys(files)[0]).toMatch(/not approved/);
      git(root, "add", "--all");
      git(root, "reset", "--hard");
    }
  });
});

describe("archiving", () => {
  const from = "openspec/changes/search";
  const to = "openspec/changes/archive/2026-01-02-search";

  test("needs both approvals, however it is spelled", async () => {
    const { root, shell, ready } = await project();
    const spellings = [
      "openspec archive search --yes",
      "npx -y @fission-ai/openspec@latest --no-color archive -y search",
      "cd src && pnpm exec openspec archive --skip-specs search",
      "node node_modules/@fission-ai/openspec/bin/openspec.js archive search",
      'openspec archive "$(pick)" -y',
      "openspec archive",
      `mkdir -p ${dirname(to)} && mv ${from} ${to}`,
      `mkdir -p ${dirname(to)} && git mv ${from} ${dirname(to)}/`,
    ];
    write(root, openspec().design("search"));
    for (const command of [...spellings, `mkdir -p ${dirname(to)} && cp -r ${from} ${to} && rm -r ${from}`])
      expect(await shell(command), command).toMatch(
        /Only an approved change may be archived|may archive search/,
      );
    for (const command of [
      "openspec archive --help",
      "openspec validate search",
      "echo openspec archive search",
    ])
      expect(await shell(command), command).toBeNull();
    await ready("search");
    for (const command of spellings) expect(await shell(command), command).toBeNull();
  });

  test.for(["2026-01-02-inv", "2026-01-02-billing/inv", "billing/2026-01-02-inv"])(
    "a change in a group needs its approvals, and keeps them in archive/%s",
    async (folder) => {
      const { root, shell, ready } = await project();
      git(root, "switch", "--create", "work");
      write(root, openspec().design("billing/inv"));
      expect(await shell("openspec archive billing")).toMatch(/Only an approved change/);
      await ready("billing/inv");
      commit(root);
      const target = join(root, dirname(to), folder);
      mkdirSync(dirname(target), { recursive: true });
      renameSync(join(root, "openspec/changes/billing/inv"), target);
      commit(root);
      expect(await faults(root)).toBe("");
    },
  );

  test("verify refuses specs that are published by hand", async () => {
    const { root } = await project();
    commit(root, openspec().design("search"));
    git(root, "switch", "--create", "work");
    git(root, "rm", "-r", from);
    expect(await faults(root)).toBe("");
    commit(root, { "openspec/specs/a/spec.md": "It SHALL.\n" });
    expect(await faults(root)).toMatch(/deletes the change, and edits the published specs/);
  });

  test("a change's specs are published only once it is approved, and a typo may be mended meanwhile", async () => {
    const { root, writing, shell, approve, ready } = await project();
    const spec = "openspec/specs/a/spec.md";
    const old = "## Requirements\n\n### Requirement: Old\n\nIt SHAL list.\n";
    const added = "\n### Requirement: Search\n\nIt SHALL find.\n";
    const delta = `## ADDED Requirements\n${added}\n## REMOVED Requirements\n\n### Requirement: Old\n`;
    commit(root, { [spec]: old });
    git(root, "switch", "--create", "work");
    await ready("search");
    write(root, { [`${from}/specs/a/spec.md`]: delta });

    expect(await writing(spec, old.replace("SHAL", "SHALL"))).toBeNull();
    for (const command of [`cat ${from}/specs/a/spec.md >> ${spec}`, `rm ${spec}`])
      expect(await shell(command), command).toMatch(/may be published, and this is from search/);
    write(root, { [spec]: old + added });
    expect(await faults(root)).toMatch(/publishes specs of search/);
    expect(await writing(spec, old)).toBeNull();

    await approve("search", "design");
    await approve("search", "plan");
    write(root, { [spec]: old, "openspec/changes/later/specs/a/spec.md": added });
    expect(await writing(spec, added)).toBeNull();
    mkdirSync(dirname(join(root, to)));
    renameSync(join(root, from), join(root, to));
    commit(root, { [spec]: added });
    expect(await faults(root)).toBe("");
  });

  test("verify checks what the branch archived", async () => {
    const { root, ready } = await project();
    git(root, "switch", "--create", "work");
    await ready("search");
    mkdirSync(dirname(join(root, to)));
    renameSync(join(root, from), join(root, to));
    commit(root, { "src/app.js": "2", ...openspec().design("later") });
    expect(await faults(root)).toBe("");
    write(root, { [`${to}/specs/a/spec.md`]: "It SHALL NOT.\n" });
    expect(await faults(root)).toMatch(/2026-01-02-search: It was archived, and design not approved/);
    rmSync(join(root, to, "approval.md"));
    expect(await faults(root)).toMatch(/It was archived, and plan not approved/);
  });
});

test("a revoked approval stays revoked: here, in a clone, and when the revoking commit is reverted", async () => {
  const { root, project: owner, place, ready, source } = await project();
  git(root, "switch", "--create", "work");
  await ready("search");
  commit(root);
  revokeChange(owner, await place("search"), "plan");
  git(root, "stash", "--include-untracked");
  expect(await source()).toMatch(/it was revoked/);

  git(root, "stash", "pop");
  commit(root);
  git(root, "revert", "--no-edit", "HEAD");
  const clone = newFolder();
  git(clone, "clone", root, ".");
  expect(await faults(clone, "origin/main")).toMatch(/plan not approved for search.*it was revoked/);
  await ready("search");
  expect([await source(), await faults(root)]).toEqual([null, ""]);
});
