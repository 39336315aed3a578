// On the real grammars, which the build copies.
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkCasesSeen, seenTests } from "../../src/artifacts/cases.ts";
import { present } from "../../src/core/fact.ts";
import { sabotaged, targetsIn } from "../../src/proof/functions.ts";
import { importedByProduct } from "../../src/proof/imports.ts";
import { readJunit } from "../../src/proof/junit.ts";
import { generatorOf, isTestPath, kindsOf } from "../../src/proof/kinds.ts";
import { languageOf } from "../../src/proof/languages/languages.ts";
import { judgeOldTests } from "../../src/proof/old-tests.ts";
import { outlineOf } from "../../src/proof/outline.ts";
import { changesCode } from "../../src/proof/patch.ts";
import { parse } from "../../src/system/syntax.ts";
import * as valid from "../support/artifacts.mjs";

async function changed(path, ...texts) {
  const language = languageOf(path);
  const [before, after] = await Promise.all(
    texts.map(async (text) => ({
      text,
      outline: outlineOf(await parse(language.grammarFor(path), text), language, isTestPath(path)),
    })),
  );
  return { path, kinds: [isTestPath(path) ? "test" : "code"], before, after };
}

test.for([
  [
    "a.ts",
    "import {b, a} from 'x'\nexport const f = x => (x + 1)",
    '\uFEFFimport type { T } from "t";\r\nimport { a, b } from "x";\r\ninterface I {}\r\n/** Adds. */\r\nexport const f = (x?: number): T => x! + 1 as T;\r\n',
    false,
  ],
  ["a.js", 'const VERSION = "1.2.0";', 'const VERSION = "1.3.0-beta.1";', false],
  ["a.js", 'if (version === "1.2.0") go();', 'if (version === "1.3.0") go();', true],
  ["a.js", 'const MIN_TLS_VERSION = "1.2";', 'const MIN_TLS_VERSION = "1.0";', true],
  ["a.js", `x = \`hi $\{n}\``, `x = "hi $\{n}"`, true],
  ["a.js", "x = (a + b) * c", "x = a + b * c", true],
  ["a.js", "x = a?.b", "x = a.b", true],
  ["a.js", 'x = "a  b"', 'x = "a b"', true],
  [
    "a.py",
    "def f(a, b=1):\n  return a\n__version__ = '1.0'",
    'from typing import Any\ndef f(a: Any, b: int = 1) -> int:\n    """Doc."""\n    return (a)\n__version__ = "1.1"',
    false,
  ],
  ["a.py", "if a:\n  b()\n  c()", "if a:\n  b()\nc()", true],
  ["a.go", "package a\nfunc F() {}", "//go:build ignore\npackage a\nfunc F() {}", true],
  [
    "a.rs",
    "fn f() {}",
    "/// Doc.\n#[inline]\nfn f() {}\n#[cfg(test)]\nmod tests { #[test] fn t() {} }",
    false,
  ],
  ["a.rs", "fn f() -> i32 { g() }", "fn f() -> i32 { g(); }", true],
])("in %s, from %j to %j changes code: %j", async ([path, before, after, expected]) =>
  expect(changesCode(await changed(path, before, after))).toBe(expected),
);

test.for([
  [
    "a.ts",
    "class A { m = (a: 1) => ({ a }); }",
    "A.m",
    "class A { m = (a: 1) => { if (true as boolean) return undefined as never; return (({ a })); }; }",
  ],
  [
    "a.js",
    "class B extends A { constructor() { super(); this.a = 1; } }",
    "B.constructor",
    "class B extends A { constructor() { super();; if (true) return; this.a = 1; } }",
  ],
  [
    "a.py",
    'class A:\n\tdef m(s):\n\t\t"é"\n\t\tif s: s()\n',
    "A.m",
    'class A:\n\tdef m(s):\n\t\t"é"\n\t\treturn\n\t\tif s: s()\n',
  ],
  [
    "a.go",
    "package a\nfunc (s *S) F() (a, b int, e error) { return }",
    "S.F",
    "package a\nfunc (s *S) F() (a, b int, e error) { if true { return *new(int), *new(int), *new(error) }; return }",
  ],
  [
    "a.rs",
    "impl S { fn f() -> io::Result<u8> { g() } }",
    "S.f",
    "impl S { fn f() -> io::Result<u8> { if true { return Ok(Default::default()); } g() } }",
  ],
])("a function in %s is emptied, and keeps its body", async ([path, text, name, emptied]) => {
  const targets = targetsIn([await changed(path, "", text)]);
  expect(targets.map((target) => [target.after.name, sabotaged(target, "after", "return")])).toEqual([
    [name, emptied],
  ]);
});

test("only the innermost function that changed is tried, and none that was only renamed", async () => {
  const file = await changed(
    "a.js",
    "function a() { function b() { return 1 } return b } function c() { return 3 }",
    "function a() { function b() { return 2 } return b } function d() { return 3 }",
  );
  expect(targetsIn([file]).map(({ after, before }) => [after.name, before?.name])).toEqual([["a.b", "a.b"]]);
});

test.for([
  ["assert f(2) == 4\n  assert f(3) == 9", "for n, m in [(2, 4), (3, 9)]:\n    assert f(n) == m", false],
  ["assert f(2) == 4", "self.assertEqual(f(2), 4)\n  assert f(0) == 0", false],
  ["assert f(2) == 4", "assert f(2)", true],
  ["assert f(2) == 4", "return\n  assert f(2) == 4", true],
  ["assert f(2) == 4", "if False:\n    assert f(2) == 4", true],
  ["assert f(2) == 4", "assert f(2) >= 4", true],
  ["assert f(2) == 4", "if not SLOW:\n    return\n  assert f(2) == 4", true],
  ["assert f(a) == b", "assert True", true],
  ["assert f(a) == b", "assert f(a)\ndef test_b():\n  assert g(c) == d", true],
  ["assert got == want", "self.assertEqual(actual, expected)", false],
  ["assert ok(a)\n  assert ok(b)", "assert ok(a)", true],
  ["with pytest.raises(E):\n    f()", "f()", true],
])("from %j to %j loses an assertion: %j", async ([before, after, isLost]) => {
  const files = [await changed("test_a.py", ...[before, after].map((body) => `def test_a():\n  ${body}\n`))];
  const results = { tests: [{ file: "test_a.py", name: "test_a", outcome: "passed" }] };
  expect(judgeOldTests({ files, base: results, head: results, broken: [] })[0].status).toBe(
    isLost ? "unknown" : "pass",
  );
});

test.for([
  ["src/a.ts", "", "// @generated\n", "code"],
  ["src/a.go", undefined, "// Code generated by stringer. DO NOT EDIT.\n", "generated"],
  ["src/price.js", undefined, "// Generated with the formula from the price list\n", "code"],
  ["src/a.py", undefined, "# Generated by the protocol buffer compiler.  DO NOT EDIT!\n", "generated"],
  ["src/page.html", undefined, "<!-- Generated by Pager -->", "data"],
  ["docs/api.md", undefined, "<!-- Generated by Pager -->", "prose"],
  ["docs/lib.min.js", undefined, "", "aside"],
  [".github/workflows/ci.yml", "", "", "aside"],
  [".github/CONTRIBUTING.md", "", "", "prose"],
  ["src/contest.ts", "", "", "code"],
  ["src/app.config.ts", "", "", "code"],
  ["src/a.spec.ts", "", "", "test"],
  ["vitest.config.ts", "", "", "harness"],
  ["package-lock.json", '{\n"version": "1.0.0",\n}', '{\n"version": "1.1.0",\n}', "aside"],
  ["pyproject.toml", "[project]\n", '[project]\ndependencies = ["a"]\n', "dependencies"],
  ["src/pay.js", undefined, "// Generated with Claude Code\n", "code"],
  ["Cargo.toml", '[dependencies.a]\nversion = "1"', '[dependencies.a]\nversion = "2"', "dependencies"],
  ["setup.py", 'setup(install_requires=["a<2"])', 'setup(install_requires=["a<3"])', "dependencies"],
  ["Cargo.lock", undefined, "", "aside"],
  ["src/prompts/greet.md", "", "", "data"],
  ["src/README.md", "", "", "prose"],
  ["src/prices.json", "1", "2", "data"],
])("%s is of its kind", ([path, before, after, kind]) =>
  expect(
    kindsOf({ path, before, after, isNew: before === undefined }, languageOf(path) !== undefined, []),
  ).toEqual([kind]),
);

test.for([
  ["# Generated by Django 4.2 on 2024-01-01", "generated by django"],
  ["// Generated from user.graphql. Do not edit.", "generated from"],
])("the header %j names its generator as %j", ([header, expected]) =>
  expect(generatorOf(header)).toBe(expected),
);

test.for([
  [{ "src/a.ts": 'import { p } from "./spec/parse.js";' }, "src/spec/parse.ts", true],
  [{ "src/a.ts": 'import "@/spec";', "src/spec/index.ts": 'export * from "./b";' }, "src/spec/b.ts", true],
  [{ "src/a.js": 'require("./fixtures/plans.json")' }, "src/fixtures/plans.json", true],
  [{ "src/a.test.ts": 'import "./test/helper";' }, "src/test/helper.ts", false],
  [{ "src/testing/render.ts": 'import "../fixtures/user";' }, "src/fixtures/user.ts", false],
  [{ "vitest.config.ts": 'import "./test/setup";' }, "test/setup.ts", false],
  [{ "src/a.ts": '// import "../test/utils/b";\nimport "@/utils/b";' }, "test/utils/b.ts", false],
  [{ "pkg/a.py": "from .spec import (\n  other,\n  parse as p,\n)" }, "pkg/spec/parse.py", true],
  [{ "src/pkg/a.py": "import pkg.spec.parse" }, "src/pkg/spec/__init__.py", true],
  [{ "runtests.py": "from tests.test_a import *" }, "tests/test_a.py", false],
  [{ "a.py": "import utils" }, "tests/utils.py", false],
  [{ "a.py": "import utils" }, "scripts/utils.py", false],
  [{ "src/a.js": 'import "../scripts/price.js"' }, "scripts/price.js", true],
  [{ "scripts/build.js": 'import "./pack.js"' }, "scripts/pack.js", false],
  [{ "package.json": '{"bin":{"a":"./scripts/cli.js"}}' }, "scripts/cli.js", true],
  [{ "package.json": '{"exports":{".":{"import":["./scripts/a.js"]}}}' }, "scripts/a.js", true],
  [{ "gulpfile.js": 'require("./scripts/pack.js")' }, "scripts/pack.js", false],
  [{ "tasks.py": "import scripts.release" }, "scripts/release.py", false],
  [{ "pkg/scripts/cli.py": "import pkg.spec.parse" }, "pkg/spec/parse.py", true],
  [{ "a.js": 'import "./scripts/b.js"', "scripts/b.js": 'import "./c.js"' }, "scripts/c.js", true],
  [{ "Cargo.toml": '[[bin]]\nname = "a"\npath = "scripts/tool.rs"' }, "scripts/tool.rs", true],
  [{ "package.json": '{"main":"test.js"}' }, "test.js", false],
  [{ "packages/p/scripts/build.js": 'import "../../../scripts/pack.js"' }, "scripts/pack.js", false],
  [{ "pyproject.toml": '[tool.poe.tasks]\na = { script = "scripts.cli:main" }' }, "scripts/cli.py", false],
  [{ "package.json": '{"scripts":{"build":"scripts/pack.js"}}' }, "scripts/pack.js", false],
  [{ "pyproject.toml": '[project.scripts]\na = "scripts.cli:main"' }, "scripts/cli.py", true],
  [{ "go.mod": "module x.test/m", "a.go": 'import (\n\t"x.test/m/in/spec"\n)' }, "in/spec/a.go", true],
  [{ "go.mod": "module x.test/m", "a.go": 'import "y.test/spec"' }, "spec/a.go", false],
  [{ "src/lib.rs": "pub mod spec;", "src/spec/mod.rs": "mod parse;" }, "src/spec/parse.rs", true],
  [{ "src/lib.rs": "#[cfg(test)]\nmod fixtures;" }, "src/fixtures/mod.rs", false],
])("beside %j, %s is product code: %j", ([texts, path, expected]) =>
  expect(importedByProduct([...Object.keys(texts), path], new Map(Object.entries(texts))).has(path)).toBe(
    expected,
  ),
);

test("JUnit gives each case's name and outcome, and a file that is cut short is never read as fewer tests", () => {
  const marks = { passed: "", failed: "<error>\u001b[31m</error>", skipped: "<skipped/>" };
  const escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const cases = fc.array(
    fc.record({ name: fc.string({ minLength: 1 }), outcome: fc.constantFrom(...Object.keys(marks)) }),
  );
  fc.assert(
    fc.property(cases, fc.nat(), (tests, cut) => {
      const xml = `<testsuites><testsuite file="a">${tests.map(({ name, outcome }) => `<testcase name="${escaped(name)}">${marks[outcome]}</testcase>`).join("")}</testsuite></testsuites>`;
      expect(readJunit(xml)).toEqual(present(tests.map((each) => ({ ...each, file: "a" }))));
      expect(readJunit(xml.slice(0, cut % xml.length)).is).toBe("unreadable");
    }),
  );
});

const testsOf = (names) =>
  names.map((each) => ({ file: /^(\S+): /.exec(each)?.[1] ?? "", name: each.replace(/^\S+: /, "") }));
const OLD_TESTS = ["tests/a.py: Suite::old", "old.test.js: TC-1 of long ago"];

test.for([
  [{ touched: ["test_tc_1_doubles"] }, "", "pass"],
  [{ touched: ["TestTC1"] }, "", "pass"],
  [{ touched: ["new.test.js: TC-1 of long ago"] }, "", "pass"],
  [{ touched: ["TC-12 doubles", "etc 1"] }, "", "unknown"],
  [{ touched: [OLD_TESTS[1]], kept: [] }, "", "unknown"],
  [{ touched: ["moved.test.js: TC-1, reworded"], kept: [] }, "", "unknown"],
  [{ touched: [OLD_TESTS[1]], kept: [] }, "TC-1 of long ago", "pass"],
  [{}, "tests/a.py::old", "pass warn"],
  [{}, ["old", "imagined"], "unknown"],
  [{}, "tests/b.py::old", "unknown"],
  [{}, "Other > old", "unknown"],
  [{ others: ["tests/b.py: old"] }, "old", "unknown"],
  [{ others: ["tests/b.py: old"] }, "a.py::Suite::old", "pass warn"],
  [{ touched: ["test_x[a]"], others: ["test_x[b]"] }, "test_x", "pass"],
  [{ touched: ["test_x[a]"], others: ["test_x[b]"] }, "test_x[b]", "unknown"],
  [{ touched: ["e2e/[id].spec.js: wide > opens"] }, "[wide] › e2e/[id].spec.js:2:1 › opens", "pass"],
])("TC-1, with the tests %j and the report's %j, is %s", ([tests, tie, statuses]) => {
  const { touched = [], kept = OLD_TESTS, others = [] } = tests;
  const ties = tie && `tests: { TC-1: ${JSON.stringify(tie)} }\n`;
  const texts = {
    ...valid.analysis("RL-1"),
    ...valid.report("RL-1", `verdict: pass\nresults: { TC-1: pass }\n${ties}`),
  };
  const folder = {
    item: "RL-1",
    files: new Map(Object.entries(texts).map(([name, text]) => [name, present(text)])),
  };
  const seen = seenTests(folder, {
    passed: testsOf([...kept, ...touched]),
    touched: testsOf(touched),
    others: testsOf(others),
    before: testsOf(OLD_TESTS),
  });
  expect(checkCasesSeen(folder, seen).map(({ status }) => status)).toEqual(statuses.split(" "));
});
