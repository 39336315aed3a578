import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { changeFiles } from "../support/gated.ts";
import { blocksOf, ROOT } from "../support/manual.ts";
import { commit, git, newFolder, read, repository, write } from "../support/repository.ts";

const EXAMPLES = blocksOf("docs/library.md", "ts");
const TRACE = `directive: .claude/skills/release/SKILL.md loaded
tool: git status --short → exit=0
write: CHANGELOG.md
write: package.json
`;

let project = "";

/** `npm pack` would build, and take dist/ from under the other tests. So it packs a copy that has no scripts. */
function pack() {
  const copy = newFolder("package");
  // A hook that is running may be writing its code cache.
  const isLeftOut = (path) => /^(node_modules|\.git|test)$|\.cache\.\d+$/.test(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter: (path) => !isLeftOut(path) });
  write(copy, { "package.json": JSON.stringify({ ...JSON.parse(read(ROOT, "package.json")), scripts: {} }) });
  return join(copy, execFileSync("npm", ["pack", "--silent"], { cwd: copy, encoding: "utf8" }).trim());
}

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });
  expect({ status, stderr, ...(status !== 0 && { stdout }) }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

// No other package is installed, not even Node's types: the library and its declarations must need none.
beforeAll(() => {
  project = repository({
    ...changeFiles("add-login"),
    ...Object.fromEntries(EXAMPLES.map((text, index) => [`src/example-${index}.ts`, text])),
    "src/consumer.ts": read(import.meta.dirname, "library/consumer.ts"),
    // As the changelog has those do who want the source free.
    "routelock.json": '{ "gates": { "code": false } }',
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        strict: true,
        module: "nodenext",
        target: "es2022",
        rootDir: "src",
        outDir: "out",
        types: [],
      },
    }),
    ".gitignore": "node_modules\nout\n",
    "TRACE.md": TRACE,
    "CHANGELOG.md": "## 1.4.3\n",
  });
  cpSync(join(ROOT, "examples/release"), project, { recursive: true });
  commit(project);
  write(project, { "unsaved.txt": "" });

  const installed = join(project, "node_modules/routelock");
  mkdirSync(installed, { recursive: true });
  execFileSync("tar", ["-xzf", pack(), "-C", installed, "--strip-components=1"]);
  node(join(ROOT, "node_modules/typescript/bin/tsc"));
});

test("a program written against release 0.1 compiles and runs on the packed tarball, and nothing is written", () => {
  const printing = 'console.log(JSON.stringify((await import("./out/consumer.js")).seen))';
  expect(JSON.parse(node("--input-type=module", "--eval", printing))).toEqual({
    plan: [false, "deny", ["design-approved"], true],
    source: [true, "allow", 1],
    writes: [["flow/b.txt", "write", "hello\n"]],
    clear: [false, ["worktree"]],
    card: ["/release", ["package.json", "CHANGELOG.md"], ["Yes, a patch."], 4],
    run: ["FAIL", ["1 CONFIRMED", "2 VIOLATED", "3 VIOLATED", "4 VIOLATED"]],
    faults: ["card", "trace", "repository", "event", "usage"],
  });
  expect(git(project, "status", "--porcelain")).toBe("?? unsaved.txt");
  expect(read(process.env.HOME, ".local")).toBeUndefined();
});

test("the manual's examples run", () => {
  expect(EXAMPLES.map((_, index) => node(`out/example-${index}.js`))).toEqual([
    expect.stringMatching(/git add.*\nNot yet\.\n$/s),
    expect.stringMatching(/^BLOCKED \[approval-gates\]/),
    expect.stringMatching(/^write .*out\/a\.txt\ndelete .*out\/__unknown__\n.*cannot be known/),
    expect.stringMatching(/^A release of one fix.*\nFAIL/),
    expect.stringMatching(/^proved\nskip .*No test is needed for unsaved\.txt/),
  ]);
});

test("the tarball holds the licences and the manual, and not the source", () => {
  const names = readdirSync(join(project, "node_modules/routelock"));
  expect(names).toEqual(expect.arrayContaining(["LICENSE", "THIRD-PARTY-NOTICES.md", "README.md", "docs"]));
  expect(names).not.toContain("src");
  expect(read(project, "node_modules/routelock/THIRD-PARTY-NOTICES.md")).toMatch(/^## unbash \d/m);
});
