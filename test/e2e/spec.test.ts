import { existsSync, mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createSpec } from "../../src/app/spec/create.ts";
import { SCOPE_TYPES } from "../../src/spec/layout.ts";
import { fullSpec, graph, portal } from "../spec/portals.ts";
import * as valid from "../support/artifacts.mjs";
import { json, routelock } from "../support/cli.ts";
import { newFolder, read, write } from "../support/repository.ts";

const PORTAL = "specs/README.md";
const SCOPES = { app: "product", contracts: "library", base: "infrastructure" };
const ARROWS = ["app --> contracts", "contracts --> base"];
const scripts = {
  typecheck: "tsc",
  test: "vitest",
  "test:coverage": "vitest",
  lint: "biome",
  format: "biome",
};

/** Sound, and outside git. */
function project(files = {}) {
  const root = newFolder("mon café");
  write(root, {
    "package.json": JSON.stringify({ scripts }),
    [PORTAL]: portal(SCOPES, ARROWS),
    ...Object.fromEntries(
      Object.entries(SCOPES).map(([name, type]) => [`specs/${name}/${name}.spec.md`, fullSpec(type)]),
    ),
    ...files,
  });
  return root;
}

const spec = (cwd, line) => json(cwd, ["spec", ...line.split(" ")]);
const shown = async (cwd, line) => (await routelock(cwd, ["spec", ...line.split(" ")])).out;
const faults = ({ findings }) =>
  findings.filter(({ fix }) => fix).map(({ subject, says }) => `${subject} ${says}`);
const listing = (root) => readdirSync(root, { recursive: true }).sort();
const item = (id, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`docs/work-items/${id}/${name}`, text]));

describe("state", () => {
  test("prints all that routing needs, from a subfolder", async () => {
    const root = project({
      [PORTAL]: `\uFEFF${portal({ ...SCOPES, api: "interface" }, [...ARROWS, "api"]).replaceAll("\n", "\r\n")}`,
      "specs/app/auth/auth.spec.md": "",
      "specs/old/old.spec.md": "",
      "specs/.sdd-session.md": "intent: evolve\nflow: v1\n",
      "ai/directives/coding/ts.xml": "",
      "ai/directives/security/web/csp.md": "",
      "ai/directives/security/README.md": "",
      "ai/directives/sdd/router.directive.md": "",
      "ai/directives/sdd/steps/one.xml": "",
    });
    expect(await shown(join(root, "specs/app"), "state")).toBe(`flow: v2
ready: yes
portal: specs/README.md
scopes:
  app (product); spec: yes; depends on: contracts; modules: auth
  contracts (library); spec: yes; depends on: base; modules: none
  base (infrastructure); spec: yes; depends on: none; modules: none
  api (interface); spec: no; depends on: none; modules: none
unlisted specs: old
rules:
  coding: ai/directives/coding/ts.xml
  security: ai/directives/security/web/csp.md
session:
  intent: evolve
  flow: v1
`);
  });

  test("names what the config requires and the project lacks", async () => {
    const root = project({
      "routelock.json": JSON.stringify({
        spec: { scripts: ["lint", "build"], tools: ["git", "local", "absent-tool"] },
      }),
      "node_modules/.bin/local": "",
      "tasks/a.md": "",
    });
    expect(await shown(root, "state")).toMatch(
      /^flow: v1\nready: no \(missing scripts: build; missing tools: absent-tool\)\n/,
    );
  });

  test("a project without a package.json needs no scripts, unless its config names some", async () => {
    const root = newFolder();
    expect((await spec(root, "state")).data.ready).toBe(true);
    write(root, { "routelock.json": '{ "spec": { "scripts": ["lint"] } }' });
    expect((await spec(root, "state")).data.missing.scripts).toEqual(["lint"]);
  });

  test("a tasks/ folder may be declared the project's own", async () => {
    const root = project({ "tasks/todo.md": "", "routelock.json": '{ "spec": { "flow": "v2" } }' });
    expect((await spec(root, "state")).data.flow).toBe("v2");
  });

  test("only warns of what it cannot read", async () => {
    const state = await spec(
      project({ "package.json": "{,}", [PORTAL]: portal(SCOPES, [...ARROWS, "app -> base"]) }),
      "state",
    );
    expect(state).toMatchObject({
      exit: 0,
      data: { ready: false },
      findings: [
        { status: "warn", subject: "package.json:1" },
        { status: "warn", subject: `${PORTAL}:9` },
      ],
    });
  });
});

test("a portal in another letter case is named, and gets no twin", async () => {
  const root = newFolder();
  write(root, { "specs/readme.md": portal(SCOPES, ARROWS) });
  await spec(root, "new product --scope notes");
  const portals = readdirSync(join(root, "specs")).filter((name) => /^readme/i.test(name));
  expect(portals).toEqual(["readme.md"]);
  // A disk that ignores letter case simply reads it.
  if (!existsSync(join(root, PORTAL)))
    expect(faults(await spec(root, "check"))).toEqual([`${PORTAL}:1 Cannot read it: it is named readme.md.`]);
});

test("order answers, or says why it cannot", async () => {
  const root = project();
  expect(await shown(root, "order app base")).toBe("order: base, app\nreaches: contracts\n");
  expect(await spec(root, "order contract")).toMatchObject({
    exit: 2,
    findings: [{ fix: expect.stringContaining('"contracts"') }],
  });
  write(root, { [PORTAL]: portal(SCOPES, [...ARROWS, "base --> app"]) });
  expect(await spec(root, "order app")).toMatchObject({
    exit: 1,
    data: { cycle: ["app", "contracts", "base", "app"] },
  });
  write(root, { [PORTAL]: portal(SCOPES, ["app -> base"]) });
  expect(await spec(root, "order app base")).toMatchObject({ exit: 1, findings: [{ status: "unknown" }] });
});

test.each(["order old", "new product --scope notes --depends-on old"])(
  "`%s` says that a spec is unlisted",
  async (line) => {
    const answer = await spec(project({ "specs/old/old.spec.md": "" }), line);
    expect([answer.exit, faults(answer)]).toEqual([
      2,
      [`specs/old/old.spec.md:1 ${PORTAL} does not list old.`],
    ]);
  },
);

test.each(["check", "order app", "new product --scope notes"])(
  "`%s` does not guess between two graphs",
  async (line) => {
    const text = `## Deploy\n\n${graph("graph TD", "base --> app")}\n\n${portal(SCOPES, ARROWS).replace("Scope Graph", "Parts")}`;
    const root = project({ [PORTAL]: text });
    const answer = await spec(root, line);
    expect([answer.exit, faults(answer), read(root, PORTAL)]).toEqual([
      1,
      [`${PORTAL}:3 Cannot tell which flowchart is the Scope Graph: they begin on lines 3, 12.`],
      text,
    ]);
  },
);

describe("new", () => {
  test("each skeleton blocks until its placeholders are replaced", async () => {
    const root = newFolder();
    const lines = [
      "portal",
      ...SCOPE_TYPES.map((type) => `${type} --scope my-${type}`),
      "module --scope my-product --module auth",
    ];
    const paths = [];
    for (const line of lines) paths.push((await spec(root, `new ${line}`)).data.path);

    const blocked = (await spec(root, "check")).findings;
    expect(blocked.map(({ check, subject }) => `${check} ${subject.split(":")[0]}`).sort()).toEqual(
      [...new Set(paths)].map((path) => `placeholder ${path}`).sort(),
    );
    const skeletons = paths.map((path) => [path, read(root, path)]);
    const rewrite = (from, to) =>
      write(root, Object.fromEntries(skeletons.map(([path, text]) => [path, text.replace(from, to)])));
    rewrite(/^TODO\(spec\): (\S+) /gm, "$1\n");
    expect((await spec(root, "check")).findings.map(({ check }) => check)).toEqual(
      blocked.map(({ check }) => check),
    );
    rewrite(/^TODO\(spec\):.*/gm, "Written.");
    expect(await shown(root, "check")).toBe("check: passed (5 specs; 0 blockers, 0 warnings)\n");
  });

  test("calls wait for their turn at the portal, and take over one that was abandoned", async () => {
    const root = newFolder();
    const lock = join(root, ".routelock-portal.lock");
    mkdirSync(lock);
    const names = ["a", "b"];
    const calls = names.map((scope) => createSpec(root, "library", { scope }));
    expect(read(root, PORTAL)).toBeUndefined();
    utimesSync(lock, 0, 0);
    await Promise.all(calls);
    for (const name of names) expect(read(root, PORTAL)).toContain(`${name}/${name}.spec.md`);
    expect(readdirSync(root)).toEqual(["specs"]);
  });

  test("makes a portal where there is none", async () => {
    const root = newFolder();
    await spec(root, "new library --scope core");
    await spec(root, "new product --scope app --depends-on core");
    expect((await spec(root, "state")).data.scopes).toMatchObject([
      { name: "core" },
      { name: "app", dependsOn: ["core"], hasSpec: true },
    ]);
  });

  test.each([
    ["product --scope notes --manifest", 0],
    ["module --manifest", 0],
    ["product --scope app", 1],
    ["portal", 1],
    ["product --scope api", 1],
    ["interface --scope api --depends-on app", 1],
    ["product --scope ../out", 2],
    ["product --scope tasks", 2],
    ["product", 2],
    ["product --scope notes --depends-on nothing", 2],
    ["module --scope nothing --module auth", 2],
  ])("`%s` exits %d and writes nothing", async (line, exit) => {
    const text = portal({ ...SCOPES, api: "interface" }, [...ARROWS, "base --> api"]);
    const root = project({ [PORTAL]: text });
    const before = listing(root);
    expect([(await spec(root, `new ${line}`)).exit, listing(root), read(root, PORTAL)]).toEqual([
      exit,
      before,
      text,
    ]);
  });
});

describe("check", () => {
  test("lists each disagreement with its line, and for a named scope only its own", async () => {
    const root = project({
      [PORTAL]: portal({ ...SCOPES, api: "service" }, [
        ...ARROWS,
        "contracts --> bass",
        "base --> contracts",
      ]),
      "specs/old/old.spec.md": "[a](gone.md)",
    });
    expect(faults(await spec(root, "check"))).toEqual([
      `${PORTAL}:20 api has the unknown type "service".`,
      `${PORTAL}:20 api is listed, but specs/api/api.spec.md does not exist.`,
      `${PORTAL}:20 api is listed, but is not in the Scope Graph.`,
      `${PORTAL}:9 The graph has bass, which the Scopes table does not list.`,
      `specs/old/old.spec.md:1 ${PORTAL} does not list old.`,
      `${PORTAL}:10 The Scope Graph has a cycle: contracts --> base --> contracts.`,
      "specs/old/old.spec.md:1 The link to gone.md leads nowhere: specs/old/gone.md does not exist.",
    ]);
    expect(await spec(root, "check app")).toMatchObject({
      exit: 0,
      data: { specs: ["specs/app/app.spec.md"] },
    });
    expect(faults(await spec(root, "check base"))).toEqual([
      `${PORTAL}:10 The Scope Graph has a cycle: base --> contracts --> base.`,
    ]);
  });

  test("compares a Depends on column with the graph, and `new` fills it", async () => {
    const rows = "| app | product | `base` |\n| contracts | library | Base (tools) |\n| base | infra | — |\n";
    const root = project({
      [PORTAL]: `| Scope | Type | Depends on |\n|-|-|-|\n${rows}\n${graph("graph TD", ...ARROWS)}\n`,
    });
    await spec(root, "new product --scope notes --depends-on app,base");
    expect(faults(await spec(root, "check")).filter((fault) => fault.startsWith(PORTAL))).toEqual([
      `${PORTAL}:3 app depends on base in the table, and on contracts in the graph.`,
    ]);
  });

  test("warns of misplaced specs", async () => {
    const paths = ["specs/app/deep/er/er.spec.md", "specs/shelf/one/one.spec.md", "specs/stray.spec.md"];
    const answer = await spec(project(Object.fromEntries(paths.map((path) => [path, ""]))), "check");
    expect([answer.exit, faults(answer)]).toEqual([
      0,
      paths.map((path) => expect.stringContaining(`${path}:1 It is not where`)),
    ]);
  });

  test("warns of misnamed documents, and leaves notes alone", async () => {
    const root = project({
      ...item("A", { "01-brief.md": "", "02-TRZ.md": "", "test-plan.yml": "" }),
      ...item("B", { ...valid.analysis("B"), "10-risks.md": "", "notes.md": "" }),
    });
    const warnings = (await spec(root, "check")).findings.filter(({ fix }) => fix);
    expect(
      warnings.map(({ status, subject, fix }) => `${status} ${subject} ${fix.split(" ").at(-1)}`),
    ).toEqual([
      "warn docs/work-items/A/01-brief.md:1 01-brd.md.",
      "warn docs/work-items/A/02-TRZ.md:1 02-trz.md.",
      "warn docs/work-items/A/test-plan.yml:1 04-test-plan.yaml.",
    ]);
  });

  test.each([
    ["03-acceptance-criteria.md", "REQ-1", "REQ-9"],
    ["04-test-plan.yaml", "AC-1", "AC-7"],
    ["01-brd.md", "status: ready", "status: draft"],
    ["01-brd.md", "status: ready", "status: a: b"],
    ["04-test-plan.yaml", "status: ready", "status: a: b"],
  ])("gives the line in %s where %s became %s", async (name, from, to) => {
    const files = valid.analysis("A");
    const text = `\n${files[name].replace(from, to)}`;
    const line = text.split("\n").findIndex((one) => one.includes(to)) + 1;
    const { findings } = await spec(project(item("A", { ...files, [name]: text })), "check");
    expect(findings.map(({ subject }) => subject)).toContain(`docs/work-items/A/${name}:${line}`);
  });

  test("judges the documents that each work item has, with or without specs", async () => {
    const root = newFolder();
    expect((await spec(root, "check")).exit).toBe(1);
    write(root, {
      ...item("A", { "00-business-request.md": valid.artifact("A", "business-request", "Do it.") }),
      ...item("B", {
        ...valid.analysis("B"),
        ...valid.adr("B"),
        ...valid.review("B", "verdict: changes-requested\n"),
      }),
    });
    expect(await spec(root, "check")).toMatchObject({ exit: 0, data: { items: ["A", "B"] } });

    const { "01-brd.md": _, ...partial } = valid.analysis("C");
    write(root, item("C", { ...partial, ...valid.adr("other") }));
    expect(faults(await spec(root, "check"))).toEqual([
      "docs/work-items/C/01-brd.md:1 The file is missing.",
      'docs/work-items/C/06-adr/001-one-function.md:3 `item` is "other".',
    ]);
  });
});

describe("migrate", () => {
  const TASKS = { "tasks/app/core/1.md": "one", "tasks/misc/2.md": "two" };

  test("lists its moves, and makes them only with --write", async () => {
    const root = project(TASKS);
    const before = listing(root);
    expect(await shown(root, "migrate")).toContain(
      "moves: 2\n  tasks/app/core/1.md -> specs/app/tasks/core/1.md\n  tasks/misc/2.md -> specs/tasks/misc/2.md (orphan)\norphans: 1\n",
    );
    expect(listing(root)).toEqual(before);
    await spec(root, "migrate --write");
    expect([
      read(root, "specs/app/tasks/core/1.md"),
      read(root, "specs/tasks/misc/2.md"),
      (await spec(root, "state")).data.flow,
    ]).toEqual(["one", "two", "v2"]);
  });

  test("leaves links that it broke for `check` to report", async () => {
    const root = project({ "tasks/app/README.md": "# Tasks\n[s](../../specs/app/app.spec.md)\n" });
    await spec(root, "migrate --write");
    expect(faults(await spec(root, "check"))).toEqual([
      expect.stringMatching(/^specs\/app\/tasks\/README.md:2 .* leads nowhere/),
    ]);
  });

  test("moves the tasks from among code, and leaves the code", async () => {
    const root = project({ "tasks/build.js": "code", "tasks/README.md": "", "tasks/app/1.md": "one" });
    await spec(root, "migrate --write");
    expect(read(root, "specs/app/tasks/1.md")).toBe("one");
    expect([(await spec(root, "state")).data.flow, read(root, "tasks/build.js")]).toEqual(["v2", "code"]);
  });

  test.each(["specs/tasks/misc/2.md", "specs/tasks"])("moves nothing when %s is in the way", async (path) => {
    const root = project({ ...TASKS, [path]: "mine" });
    const before = listing(root);
    expect([(await spec(root, "migrate --write")).exit, listing(root), read(root, path)]).toEqual([
      1,
      before,
      "mine",
    ]);
  });
});
