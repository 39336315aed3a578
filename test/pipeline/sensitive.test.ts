import fc from "fast-check";
import { expect, test } from "vitest";
import { configSchema } from "../../src/config/schema.ts";
import { sensitivePaths } from "../../src/pipeline/sensitive.ts";

const globs = configSchema.parse({}).pipeline.sensitive.paths;
const changed = [
  "ci/run.sh",
  "web/check.js",
  "Makefile",
  "web/Makefile",
  "src/app.js",
  "test/a.test.js",
  "package.json",
];

const repository = {
  links: new Map([["bin", "ci"]]),
  tooling: new Map(
    Object.entries({
      "ci/run.sh": "",
      "ci/all.sh": '"$(dirname "$0")/lint.sh" src/app.js',
      "ci/lint.sh": "make lint",
      Makefile: "",
      "tools/a.py": "import b",
      "tools/b.py": 'run(["sh", "ci/run.sh"])',
    }),
  ),
  shared: new Map(),
};

function sensitive(command, before = {}, after = before) {
  return sensitivePaths({
    changed,
    globs,
    ...repository,
    commands: [command],
    manifests: new Map([
      ["package.json", { before, after }],
      ["web/package.json", { before: { test: "node check.js" }, after: {} }],
    ]),
  });
}

test("by default, CI and the settings of agents, test runners and linters are sensitive", () => {
  const paths = [
    ".github/workflows/ci.yml",
    ".gitea/workflows/ci.yml",
    "CLAUDE.md",
    "web/agents.md",
    ".claude/settings.json",
    ".mcp.json",
    ".npmrc",
    "web/vitest.config.ts",
    ".eslintrc.json",
    "ruff.toml",
  ];
  expect(
    sensitivePaths({
      changed: [...paths, "README.md", "src/ci.ts"],
      globs,
      ...repository,
      commands: [],
      manifests: new Map(),
    }),
  ).toEqual(paths);
});

test.each([
  ["./ci/run.sh src/app.js", ["ci/run.sh"]],
  ["CI=1 timeout 60 bash -e 'ci/run.sh'", ["ci/run.sh"]],
  ["(cd web && node check.js) | tee log", ["web/check.js"]],
  ['if true; then sh -c "node --no-warnings web/check.js"; fi', ["web/check.js"]],
  ['echo "$(./ci/run.sh)"', ["ci/run.sh"]],
  ["bin/run.sh", ["ci/run.sh"]],
  ["npm test -w web", ["web/check.js"]],
  ["sh ci/all.sh", ["Makefile"]],
  ["python tools/a.py", ["ci/run.sh"]],
  ["make test", ["Makefile"]],
  ["make -C web test", ["web/Makefile"]],
  ["node --test test/a.test.js", []],
  ["grep -q export src/app.js", []],
])("%s names %j", (command, expected) => {
  expect(sensitive(command)).toEqual(expected);
});

test("package scripts are followed to the files that they run", () => {
  expect(
    sensitive("npm test", { test: "npm run ci && npm test", ci: "sh ci/run.sh", other: "make" }),
  ).toEqual(["ci/run.sh"]);
});

test.each([
  ["npm test", { test: "true" }, ["package.json"]],
  ["pnpm run test", { pretest: "rm -r test" }, ["package.json"]],
  ["npm ci", { postinstall: "patch" }, ["package.json"]],
  ["npm test", { start: "node src/app.js" }, []],
])("under %s, a change to %j makes %j sensitive", (command, change, expected) => {
  expect(sensitive(command, { test: "vitest" }, { test: "vitest", ...change })).toEqual(expected);
});

test("no command line can hide a path that the globs name", () => {
  const words = fc.array(
    fc.oneof(
      fc.string(),
      fc.constantFrom("sh -c", "cd", "npm", "env", "$(", "'", "&&", "make -f", "constructor"),
    ),
  );
  fc.assert(
    fc.property(words, (line) => {
      expect(
        sensitivePaths({
          changed: ["CLAUDE.md"],
          globs,
          ...repository,
          commands: [line.join(" ")],
          manifests: new Map(),
        }),
      ).toEqual(["CLAUDE.md"]);
    }),
  );
});

test.each([
  ["[tool.mypy]\nstrict = false", ["pyproject.toml"]],
  ['[project]\ndependencies = ["mypy"]', []],
])("adding %j to a manifest makes %j sensitive", (after, expected) => {
  const shared = new Map([["pyproject.toml", { before: "", after }]]);
  const facts = { ...repository, shared, globs, commands: [], manifests: new Map() };
  expect(sensitivePaths({ ...facts, changed: ["pyproject.toml"] })).toEqual(expected);
});
