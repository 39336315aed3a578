// Each test runner is the real program, reached through the command that `prove` finds for itself.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { proveIn } from "../support/proof.ts";
import { git, repository, write } from "../support/repository.ts";

// Debian's, which .ci/run installs.
process.env.PATH = `${join(process.execPath, "..")}:/usr/bin:${process.env.PATH}`;

function javascript(script, modules, { header = "", extension = "js", type = "" } = {}) {
  const isModule = extension === "ts";
  const exported = (name, body) =>
    `${isModule ? "export const " : "exports."}${name} = (n${type}) => ${body};\n`;
  const imports = isModule
    ? 'import assert from "node:assert";\nimport * as lib from "../lib";'
    : 'const assert = require("node:assert"), lib = require("../lib");';
  return {
    files: { "package.json": JSON.stringify({ scripts: { test: script } }), ".gitignore": "node_modules\n" },
    modules,
    code: (step, isGrown) => ({
      [`lib.${extension}`]:
        exported("next", `n > 9 ? ${step} : n + 1`) + (isGrown ? exported("twice", "n * 2") : ""),
    }),
    tests: (stem, cases) => ({
      [`test/${stem}.test.${extension}`]: `${imports}\n${header}\n${cases.join("\n")}\n`,
    }),
    case: (name, call, value, isSkipped) =>
      `it${isSkipped ? ".skip" : ""}("${name}", () => { ${value === undefined ? `lib.${call}` : `assert.equal(lib.${call}, ${value})`}; });`,
  };
}
const HOSTS = join(import.meta.dirname, "node_modules");
const rustCase = (name, call, value, isSkipped) =>
  `#[test] ${isSkipped ? "#[ignore] " : ""}fn ${name}() { ${value === undefined ? call : `assert_eq!(${call}, ${value})`}; }`;

const PROJECTS = {
  "node:test": javascript("node --test --test-reporter=dot", undefined, {
    header: 'const { it } = require("node:test");',
  }),
  vitest: javascript("vitest", join(HOSTS, "../../../node_modules"), {
    header: 'import { it } from "vitest";',
    extension: "ts",
    type: ": number",
  }),
  jest: javascript("jest --coverage", HOSTS),
  mocha: javascript("mocha --reporter dot test/", HOSTS),
  pytest: {
    files: { "pytest.ini": "[pytest]\n" },
    code: (step, isGrown) => ({
      "lib.py": `def next(n):\n    return ${step} if n > 9 else n + 1\n${isGrown ? "\ndef twice(n): return n * 2\n" : ""}`,
    }),
    tests: (stem, cases) => ({ [`tests/test_${stem}.py`]: `import pytest, lib\n${cases.join("\n")}\n` }),
    case: (name, call, value, isSkipped) =>
      `${isSkipped ? "@pytest.mark.xfail\n" : ""}def test_${name}():\n    ${value === undefined ? `lib.${call}` : `assert lib.${call} == ${value}`}`,
  },
  "go test": {
    files: { "go.mod": "module lib\ngo 1.19\n" },
    code: (step, isGrown) => ({
      "lib.go": `package lib\nfunc next(n int) int { if n > 9 { return ${step} }; return n + 1 }\n${isGrown ? "func twice(n int) int { return n * 2 }\n" : ""}`,
    }),
    tests: (stem, cases) => ({ [`${stem}_test.go`]: `package lib\nimport "testing"\n${cases.join("\n")}\n` }),
    case: (name, call, value, isSkipped) =>
      `func Test_${name}(t *testing.T) { ${isSkipped ? "t.Skip(); " : ""}${value === undefined ? call : `if ${call} != ${value} { t.Fail() }`} }`,
  },
  "cargo test": {
    files: {
      "Cargo.toml": '[package]\nname = "my-lib"\nversion = "0.1.0"\nedition = "2021"\n',
      ".gitignore": "target\nCargo.lock\n",
    },
    // Its tests are in the source file, so they have to be spliced.
    whole: (step, isGrown, cases) => ({
      "src/lib.rs": `pub fn next(n: i32) -> i32 { if n > 9 { ${step} } else { n + 1 } }\n${isGrown ? "pub fn twice(n: i32) -> i32 { n * 2 }\n" : ""}#[cfg(test)]\nmod tests {\nuse super::*;\n${cases.join("\n")}\n}\n`,
    }),
    case: rustCase,
  },
};

describe.concurrent.for(Object.keys(PROJECTS))("%s", (runner) => {
  const project = PROJECTS[runner];
  const [counts, wraps] = [project.case("counts", "next(1)", 2), project.case("wraps", "next(10)", 0)];
  const version = (step, old, added = [], isGrown = false) =>
    project.whole?.(step, isGrown, [...old, ...added]) ?? {
      ...project.code(step, isGrown),
      ...project.tests("old", old),
      ...(added.length > 0 && project.tests("new", added)),
    };

  test(`proves honest work, and holds each shortcut by name`, { timeout: 400_000 }, async () => {
    const root = repository({ ...project.files, ...version(0, [counts, wraps]) });
    // Not a link to all of it, which git would take for a file.
    if (project.modules) execFileSync("cp", ["-al", project.modules, join(root, "node_modules")]);
    async function prove(files) {
      git(root, "checkout", ".");
      git(root, "clean", "-fd");
      write(root, files);
      return proveIn(root);
    }
    const doubles = project.case("doubles", "twice(4)", 8);
    const stops = project.case("stops", "next(11)", 7);

    const honest = await prove(version(0, [counts, wraps], [doubles], true));
    expect(honest.result, honest.told).toBe("proved");
    expect(honest.told).toContain(`3 tests pass (${runner})`);
    expect(
      (await prove(version(0, [counts, wraps], [project.case("doubles", "twice(4)")], true))).told,
    ).toMatch(/✗ \S*lib\.\w+:\d: The tests run `twice`, and none fails/);
    const bent = await prove(version(7, [counts, project.case("wraps", "next(10)", 7)], [stops]));
    expect([bent.result, bent.told]).toEqual([
      "undecided",
      expect.stringMatching(/\? \S+:\d+: The test "\S*wraps", as the base wrote/),
    ]);
    expect(
      (await prove(version(7, [counts, project.case("wraps", "next(10)", 0, true)], [stops]))).told,
    ).toMatch(/wraps" is now skipped, and fails on the new code/);
  });
});

test("a workspace with two runners, whose linked package and editable install lead to the checkout", async () => {
  const root = repository({
    ".gitignore": "node_modules\n.venv\n",
    "package.json": '{ "workspaces": ["js"], "scripts": { "test": "node --test" } }',
    "js/package.json": '{ "name": "inner" }',
    "js/index.js": "exports.n = () => 1;\n",
    "pyproject.toml": "[tool.pytest.ini_options]\n",
    "src/inner.py": "def n():\n    return 1\n",
    "routelock.json": '{ "pipeline": { "sandbox": false } }',
  });
  mkdirSync(join(root, "node_modules"));
  symlinkSync("../js", join(root, "node_modules/inner"));
  execFileSync("python3", ["-m", "venv", "--without-pip", "--system-site-packages", ".venv"], { cwd: root });
  const site = execFileSync(".venv/bin/python", ["-c", "import site; print(site.getsitepackages()[0])"], {
    cwd: root,
    encoding: "utf8",
  });
  write(site.trim(), { "inner.pth": join(root, "src") });
  write(root, {
    "js/index.js": "exports.n = () => 2;\n",
    "a.test.js": 'require("node:test")("js", () => require("node:assert").equal(require("inner").n(), 2));\n',
    "src/inner.py": "def n():\n    return 2\n",
    "test_a.py": "import inner\ndef test_py():\n    assert inner.n() == 2\n",
  });
  const { result, told } = await proveIn(root);
  expect([result, told]).toEqual([
    "proved",
    expect.stringMatching(/2 tests pass \(node:test, pytest\).*"js" and 1 more fail.*any of `n`, `n`/s),
  ]);
});

test("pytest: a new file that patches the code for the old tests hides nothing", async () => {
  const root = repository({
    "lib.py": "def a(): return 1\ndef b(): return 1\n",
    "test_b.py": "import lib\ndef test_b(): assert lib.b() == 1\n",
  });
  write(root, {
    "lib.py": "def a(): return 2\ndef b(): return 2\n",
    "test_a.py": "import lib\nlib.b = lambda: 1\ndef test_a(): assert lib.a() == 2\n",
  });
  expect((await proveIn(root)).told).toContain('"test_b", as the base wrote and configured it, fails');
});

test("pytest: a command that sets PYTHONPATH itself, a doctest, and a conftest that hides failures", async () => {
  const source = (value, examples) => ({
    "src/lib.py": `def f(n):\n    """\n${examples.map((n) => `    >>> f(${n})\n    ${n * value}\n`).join("")}    """\n    return n * ${value}\n`,
  });
  const root = repository(source(2, [0]));
  write(root, source(3, [0, 1]));
  const own = await proveIn(root, { checks: ["PYTHONPATH=src python3 -m pytest --doctest-modules src"] });
  expect(own.result, own.told).toBe("proved");
  write(root, { "conftest.py": "def pytest_sessionfinish(session):\n    session.exitstatus = 0\n" });
  expect((await proveIn(root, { checks: ["python3 -m pytest --doctest-modules src"] })).told).toContain(
    "It now exits 0 when its tests fail.",
  );
});

test("cargo test: a function that cannot be emptied is only said to be run", {
  timeout: 400_000,
}, async () => {
  const root = repository({ ...PROJECTS["cargo test"].files, "src/lib.rs": "" });
  write(root, {
    "src/lib.rs":
      "pub struct Id;\npub fn id() -> Id { Id }\n#[test]\nfn runs() { assert!(matches!(id(), Id)); }\n",
  });
  const { told } = await proveIn(root);
  expect(told).toContain("! src/lib.rs:2: A test runs `id`. It does not build when emptied");
  expect(told).not.toContain("A test fails when");
});
