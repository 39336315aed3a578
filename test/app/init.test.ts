import { expect, test } from "vitest";
import { applyInit, planInit, rulesAfter } from "../../src/app/init/init.ts";
import { propose } from "../../src/app/init/proposal.ts";
import { findProject } from "../../src/app/project.ts";
import { commit, git, newFolder, read, repository, write } from "../support/repository.ts";

const manifest = (more) => ({
  "package.json": JSON.stringify({ scripts: { test: "vitest", lint: "biome", start: "x" }, ...more }),
});

test.each([
  [{ ...manifest(), "package-lock.json": "" }, "npm ci", ["npm run lint", "npm test"]],
  [
    { ...manifest({ dependencies: { a: "1" } }), "package-lock.json": "", ".gitignore": "package-lock.json" },
    "npm install --no-package-lock",
    ["npm run lint", "npm test"],
  ],
  [{ ...manifest(), "pnpm-lock.yaml": "" }, "pnpm install --frozen-lockfile", ["pnpm run lint", "pnpm test"]],
  [manifest({ scripts: { test: 'echo "Error: no test specified" && exit 1' } }), undefined, []],
  [{ "package.json": "{ broken" }, undefined, []],
  [
    { Makefile: "CC := cc\r\ninstall:\r\nlint test: build\r\n", "go.mod": "" },
    "go mod download",
    ["make lint", "make test"],
  ],
  [{ Makefile: "test := 1\nbuild:\n", "Cargo.toml": "" }, "cargo fetch", ["cargo test"]],
  [{ "go.mod": "" }, "go mod download", ["go vet ./...", "go test ./..."]],
  [{ "tests/test_app.py": "", test: "a file" }, undefined, ["python3 -m pytest"]],
  [{ "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }, "uv sync", ["uv run pytest"]],
  [
    { "requirements.txt": "pytest" },
    "python3 -m venv .venv && .venv/bin/pip install pytest -r requirements.txt",
    [".venv/bin/python -m pytest"],
  ],
  [{ Makefile: Buffer.from("# café\ntest:\n", "latin1") }, undefined, ["make test"]],
  [
    { "requirements.txt": Buffer.from("\uFEFFpytest\r\n", "utf16le") },
    "python3 -m venv .venv && .venv/bin/pip install pytest -r requirements.txt",
    [".venv/bin/python -m pytest"],
  ],
])("proposes commands from the repository (%#)", async (files, setup, checks) => {
  expect(await propose(repository(files))).toMatchObject({ setup, checks });
});

test.each(["package.json", "pyproject.toml"])("refuses a %s that is not UTF-8, by its name", async (name) => {
  const root = repository({ [name]: Buffer.from("\uFEFF{}", "utf16le") });
  await expect(propose(root)).rejects.toThrow(`Cannot read ${name}: it is not UTF-8 text.`);
});

async function setUp(root, choices = {}) {
  const project = await findProject(root);
  return applyInit(project, await planInit(project), choices);
}

test("works with no commits, says nothing of a pipeline that it finds no checks for, and is safe to repeat", async () => {
  const root = newFolder();
  git(root, "init");
  expect((await setUp(root)).findings.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(git(root, "rev-list", "--all")).toBe("");
  expect(git(root, "ls-files", "--others").split("\n")).toEqual([
    ".routelock/allowed_signers",
    ".routelock/schema.json",
    "routelock.json",
  ]);
  const config = JSON.parse(read(root, "routelock.json"));
  expect(Object.keys(config)).toEqual(["$schema"]);
  expect(JSON.parse(read(root, config.$schema)).properties.pipeline.additionalProperties).toBe(false);

  commit(root);
  await setUp(root);
  expect(git(root, "status", "--porcelain")).toBe("");
});

test("--gate-tasks adds what the settings leave ungated, and keeps the rest of the config", async () => {
  const config = '{\r\n\t"sim": {},\r\n\t"gates": {\r\n\t\t"code": false\r\n\t}\r\n}\r\n';
  const root = repository({ "openspec/config.yaml": "", "routelock.json": config });
  await setUp(root, { gateTasks: true });
  expect(read(root, "routelock.json")).toBe(config.replace("false", "true"));

  const narrowed = repository({
    "openspec/config.yaml": "",
    "web/.specify/memory": "",
    "routelock.json": '{ "gates": { "planFile": "tasks.md" } }',
  });
  const plan = await planInit(await findProject(narrowed));
  expect(plan.packages).toEqual(["web/"]);
  expect(rulesAfter(plan, { gateTasks: true }).layout.planFiles).toEqual(["tasks.md", "plan.md"]);
});

test("keeps the user's config, signers and agent instructions", async () => {
  const own = { "routelock.json": '{"pipeline":{"checks":["mine"]}}', "AGENTS.md": "Mine." };
  const root = repository({
    ...own,
    ...manifest(),
    ".routelock/allowed_signers": "mate@example.test ssh-ed25519 AAAA",
  });
  await setUp(root, { claudeMd: true });

  expect([read(root, "routelock.json"), read(root, "AGENTS.md"), read(root, "CLAUDE.md")]).toEqual([
    ...Object.values(own),
    undefined,
  ]);
  expect(read(root, ".routelock/allowed_signers")).toMatch(
    /^mate@example.test ssh-ed25519 AAAA\nowner@example.test namespaces="routelock" ssh-ed25519 \S+\n$/,
  );
});

test("a CLAUDE.md that is asked for is filled in from the repository", async () => {
  const root = repository({ ...manifest(), "src/a.js": "" });
  await setUp(root, { claudeMd: true });
  expect(read(root, "CLAUDE.md")).toMatch(/Node\.js with npm.*`npm test`.*`src\/`.*## Rules for agents/s);
});

test("a broken config or a missing address stops it before anything is written", async () => {
  const root = repository();
  git(root, "config", "user.email", "");
  await expect(setUp(root)).rejects.toThrow(/user\.email/);
  write(root, { "routelock.json": "{" });
  await expect(setUp(root)).rejects.toThrow(/not valid JSON/);
  expect(git(root, "status", "--porcelain")).toBe("?? routelock.json");
});
