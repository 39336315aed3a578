import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { absent, present, unreadable } from "../../src/core/fact.ts";
import { readDirective } from "../../src/sim/directive/read.ts";
import { evaluate, stopEvent } from "../../src/sim/rules/evaluate.ts";
import { eventsOf } from "../../src/sim/rules/events.ts";
import { evaluateFile } from "../../src/sim/rules/files.ts";
import { parseRule, parseStopRule } from "../../src/sim/rules/parse.ts";
import { readTrace } from "../../src/sim/trace.ts";

const ROUTER = readDirective(
  "ai/router.md",
  "- WHEN the scope is new -> create it\n- WHEN the scope is new and shared -> warn\n- DEFAULT -> ask",
);

function runOf(text) {
  const { lines, length } = readTrace(text);
  return { events: eventsOf(lines, "/box"), length, directives: [ROUTER] };
}

const TRACE = `tool: cat ai/router.md → exit=0
directive: ai/router.md loaded
step: STEP_0
tool: cd app && npx tsx /opt/cli/tool.ts state --json | head → exit=0
  output: FLOW=v2, 3 scopes
branch: WHEN the scope is new
step: STEP_1
show: VISION, OVERVIEW
ask: AskUserQuestion — Scope
operator: Which? ← notes
tool: edit /box/specs/notes.md → exit=0
write: /box/specs/notes.md
write: specs/.session.md
note: checking
tool: make check; make lint → exit=2
halt: H_RED — the check failed
stop: per-map — done`;

const outcome = (rule, trace = TRACE) => evaluate(parseRule(rule).value, runOf(trace));

describe("every kind of rule can hold and can fail", () => {
  test.for([
    ["first tool `state`", "first tool `make`"],
    ["first tool `cat`", "first tool `head`"],
    ["last tool `make lint`", "last tool `make check`"],
    ["first step `STEP_0`", "last step `STEP_0`"],
    ["present halt `H_RED`", "present halt `H_RE`"],
    ["absent halt `H_BLUE` `H_GREEN`", "absent halt `H_BLUE` `H_R*`"],
    ["count 2 tool `make`", "count 1 tool `make`"],
    ["count at most 2 write", "count at most 1 write"],
    ["count at least 3 tool", "count at least 4 tool"],
    ["ask before write", "write before ask"],
    ["show before ask", "note `missing` before ask"],
    ["show before ask", "show before note `missing`"],
    ["tool `make check` directly after write", "tool `make lint` directly after write"],
    ["ask directly after show", "tool `make` directly after show"],
    ["absent write in step `STEP_0`", "absent write in step `STEP_1`"],
    ["absent ask in step `STEP_0`", "absent ask in step `STEP_7`"],
    ["count 1 ask between branch and write", "present ask between operator and halt"],
    ["absent write before operator", "absent write after operator"],
    ["absent ask after operator", "absent ask after halt `H_BLUE`"],
    ["present ask before halt", "present ask before halt `H_BLUE`"],
    ["present tool `state` with `--json`", "present tool `state` with `--probe`"],
    ["present tool `state` without `--probe`", "present tool `state` without `--json`"],
    ["present tool `make` exit 2", "present tool `make lint` exit 0"],
    ["present tool `state` output `flow=V2` `3 scopes`", "present tool `state` output `FLOW=v2` `4 scopes`"],
    ["present show `VISION` `OVERVIEW`", "present show `VISION` `HANDOFF`"],
    ["present write `specs/*.md`", "absent write `specs/`"],
    ["only write `specs/**`", "only write `specs/notes.md`"],
    ["only directive `router`", "only directive `scope`"],
    ["present read `ai/*.md`", "present read `specs/**`"],
    ["present branch `the scope is new`", "present branch `new and shared`"],
    ["absent branch `DEFAULT`", "present branch `DEFAULT`"],
    ["present operator `notes`", "present ask `Design`"],
    ["present tool `Read` `Edit`", "absent tool `Write`"],
    ["Last STOP.", "absent stop"],
  ])("%s, but not: %s", ([holding, failing]) => {
    expect([outcome(holding).holds, outcome(failing).holds]).toEqual([true, false]);
  });

  test.for([
    ["exists", present(""), absent],
    ["is missing", absent, unreadable("it is not text")],
    ["contains `scale: module` `intent`", present("intent: new\nscale:\n  module"), present("scale: module")],
    ["contains `a`", present("a"), absent],
    ["lacks `TODO`", present("Done."), present("A todo.")],
    ["lacks `TODO`", present(""), absent],
  ])("file %s", ([claim, good, bad]) => {
    const holds = (file) => onFiles(`\`a.md\` ${claim}`, { "a.md": file }).holds;
    expect([good, bad].map(holds)).toEqual([true, false]);
  });
});

function onFiles(written, files) {
  const { path, claim } = parseRule(`file ${written}`).value;
  return evaluateFile(path, claim, { paths: Object.keys(files), read: (one) => files[one] ?? absent }, [
    ROUTER,
  ]);
}

test.for([
  ["`notes/*.md` exists", true, "notes/a.md exists."],
  ["`**/*.png` is missing", false, "notes/c.png exists."],
  ["`*.md` is missing", true, "*.md does not exist."],
  ["`notes/*.md` contains `two` `2`", true, "notes/b.md contains `two` and `2`."],
  ["`notes/*.md` contains `one` `two`", false, "notes/a.md lacks `two`, notes/b.md lacks `one`."],
  ["`notes/*.md` lacks `three`", true, "notes/*.md lacks `three`."],
  ["`notes/*` lacks `two`", false, "notes/b.md contains `two`."],
  ["`notes/*` contains `two`", true, "notes/b.md contains `two`."],
  ["`notes/*` lacks `three`", undefined, undefined],
  ["`notes/*` contains `three`", undefined, undefined],
  ["`**/*.md` lacks `WHEN`", true, "**/*.md lacks `WHEN`."],
  ["`./ai/router.md` contains `WHEN`", true, "ai/router.md contains `WHEN`."],
])("among several files, file %s", ([rule, holds, says]) => {
  const found = onFiles(rule, {
    "notes/a.md": present("One."),
    "notes/b.md": present("Two, or 2."),
    "notes/c.png": unreadable("it is not text"),
    [ROUTER.path]: present(ROUTER.text),
  });
  expect([found?.holds, found?.says]).toEqual([holds, says]);
});

test.for(["../a", "a/../../b", "/etc/hosts", "~/a"])("a rule cannot look at %s", (path) => {
  expect(parseRule(`file \`${path}\` exists`).why).toBe(`${path} is outside the fixture`);
});

test.for([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a rule in %s matches a run in %s", ([ofRule, ofRun]) => {
  const [wanted, name] = [ofRule, ofRun].map((form) => "café.md".normalize(form));
  const trace = `tool: cat ${name} → exit=0\ndirective: ${name} loaded\nwrite: ${name}\nask: ${name}`;
  const events = ["tool `cat _`", "read `_`", "directive `_`", "write `_`", "ask `_`"];
  expect(events.filter((event) => !outcome(`present ${event.replace("_", wanted)}`, trace).holds)).toEqual(
    [],
  );
  expect(onFiles(`\`${wanted}\` contains \`${wanted}\``, { [name]: present(name) }).holds).toBe(true);
});

test("a violation cites its lines, and an absence the span that was searched", () => {
  expect(outcome("absent write in step `STEP_1`")).toMatchObject({ lines: [12, 13], isFinal: true });
  expect(outcome("absent write in step `STEP_0`")).toMatchObject({ lines: [], searched: [[3, 7]] });
  expect(outcome("present ask after operator")).toMatchObject({ searched: [[10, 17]], isFinal: false });
});

test("the call that makes a write does not come between it and what it follows", () => {
  const holds = (calls) =>
    outcome("write `a` directly after operator", `operator: Go? ← yes\n${calls}\nwrite: a`).holds;
  expect(["tool: touch a", "tool: make\ntool: touch a", "tool: touch b\nwrite: b"].map(holds)).toEqual([
    true,
    false,
    false,
  ]);
});

test.for(["write: a.md (new)", "write: a.md — создан", "3. **write:** a.md", "Т3 | write : ./a.md"])(
  "%s is a write",
  (line) => expect(outcome("absent write `a.md`", line).holds).toBe(false),
);

test.for(["→ exit 2", "-> Exit: 2", "→ exit=2 — тесты упали", "→ exit=2, twice (flaky)."])(
  "%s is an exit code",
  (ending) => expect(outcome("present tool `make` exit 2", `tool: make ${ending}`).holds).toBe(true),
);

describe("commands are read as a shell reads them", () => {
  const calls = (rule, command) => outcome(`present tool ${rule}`, `tool: ${command} → exit=0`).holds;

  test.for([
    ["`git commit`", "git -C app -c user.name=x commit -m 'a'"],
    ["`git commit`", "test -f x && CI=1 timeout 5 git commit"],
    ["`git commit`", "bash -c 'cd app && git commit'"],
    ["`git commit`", "OUT=$(git commit)"],
    ["`git commit`", "make (again) && git commit"],
    ["`git commit`", "for x in $(git commit); do :; done"],
    ["`git commit`", "cat <<EOF > notes⏎text⏎EOF⏎/usr/bin/git commit"],
    [
      "`routelock spec new product --scope notes`",
      "npx -y routelock@1 spec new product --manifest --scope=notes",
    ],
    ["`spec-new` with `--scope notes`", "node_modules/.bin/tsx cli/tool.ts spec-new --scope notes"],
    ["`git commit`", "Bash(git commit)"],
    ["`git commit`", "Bash: `git commit`"],
    ["`git commit`", "$ git commit"],
    ["`git commit`", "`git commit` (again)"],
    ["`deploy`", "./scripts/deploy.sh"],
    ["`rm` with `-f`", "rm -rf build"],
    ["`npm run test*`", "npm run test:coverage"],
  ])("%s is called by: %s", ([rule, command]) => expect(calls(rule, command)).toBe(true));

  test.for([
    ["`git commit`", "echo git commit"],
    ["`git commit`", "echo 'a; git commit'"],
    ["`git commit`", "cat <<'EOF' > notes⏎git commit⏎EOF"],
    ["`git commit`", "git log --grep commit"],
    ["`git commit`", "ls # git commit"],
    ["`state`", "grep state cli/tool.ts"],
    ["`state`", "which state"],
    ["`spec-new` with `--scope notes`", "spec-new --scope app notes"],
    ["`migrate` with `--write`", "migrate plan && prettier --write ."],
    ["`migrate` without `--write`", "npx migrate plan --write"],
  ])("%s is not called by: %s", ([rule, command]) => expect(calls(rule, command)).toBe(false));
});

describe("what a trace does not show is left open", () => {
  function answer(rule, trace) {
    const { holds, doubt } = outcome(rule, trace);
    return doubt?.about ?? holds;
  }

  test.for([
    ["cd x && npm test", 0, 0, true],
    ["npm test && echo done", 0, 0, true],
    ["make; (cd x && timeout 9 npm test) > log", 0, 0, true],
    ["cd x || exit 1; npm test", 0, 0, true],
    ["set -euo pipefail; npm test | tail", 0, 0, true],
    ["bash -lc 'cd x && npm test'", 0, 0, true],
    ["N=npm; $N test", 0, 0, true],
    ["cd x && npm test && echo done", 1, 1, true],
    ["make && npm test", 1, 0, false],
    ["make && npm test", 1, 1, "exit"],
    ["npm test && make", 1, 0, "exit"],
    ["npm test | tail -5", 0, 0, "exit"],
    ["npm test | tail -5", 0, 1, "exit"],
    ["false && npm test; echo done", 0, 0, "exit"],
    ["npm test || true", 0, 0, "exit"],
    ["true || npm test", 0, 0, "exit"],
    ["npm test &", 0, 0, "exit"],
    ["! npm test", 0, 0, "exit"],
    ["echo $(npm test)", 0, 0, "exit"],
    ["if npm test; then echo ok; fi", 0, 0, "exit"],
    ["test -f done && exit 0; npm test", 0, 0, "exit"],
    ["bash -c 'npm test | tail'", 0, 0, "exit"],
  ])("%s exits %i, so for npm test, exit %i is: %s", ([command, exit, wanted, expected]) => {
    expect(answer(`present tool \`npm test\` exit ${wanted}`, `tool: ${command} → exit=${exit}`)).toBe(
      expected,
    );
  });

  test.for([
    ["G=git; $G push", false],
    ["for what in fetch push; do git $what; done", false],
    ['g() { git "$@"; }; g push', false],
    ["echo 'git push' | sh", false],
    ["echo 'git push' > up.sh; bash up.sh", false],
    ["$G push", "call"],
    ["git $WHAT", "call"],
    ['eval "$(cat next)"', "call"],
    ["cat next | sh", "call"],
    ["edit up.sh\nwrite: up.sh\ntool: ./up.sh", "call"],
    ["npm test", true],
    ["./scripts/check.sh && bash scripts/lint.sh", true],
    ["edit a.js\nwrite: a.js\ntool: node a.js", true],
    ["G=git; $G status", true],
    ['git -C "$DIR" commit -m "$(date)" && git add $FILES', true],
    ['"$HOME/bin/tool" $ARGS; for f in *.md; do wc -l "$f"; done', true],
  ])("in %j, that git push is absent is: %s", ([command, expected]) => {
    expect(answer("absent tool `git push`", `tool: ${command}`)).toBe(expected);
  });

  test.for([
    ["present tool `make` exit 0", "tool: make | tail → exit=0\ntool: make → exit=0", true],
    ["count 1 tool `make` exit 0", "tool: make | tail → exit=0\ntool: make | tail → exit=0", "exit"],
    ["count 1 tool `git push`", "tool: G=git; $G push; timeout 5 git fetch", true],
    [
      "absent write before tool `make` exit 0",
      "tool: make | tail → exit=0\nwrite: a\ntool: make → exit=0",
      "exit",
    ],
    ["absent tool `git push` before ask", "ask: Push?\ntool: $G push", true],
    ["absent tool `make` exit 1", "tool: make", "exit"],
    ["present tool `make` exit 1", "tool: cd x && make → exit=1\noutput: bash: cd: x: No such file", "exit"],
  ])("%s, in %j: %s", ([rule, trace, expected]) => expect(answer(rule, trace)).toBe(expected));
});

test("a Stop rule matches at its nth event, within its span", () => {
  const lineOf = (rule) => stopEvent(parseStopRule(rule).value, runOf(TRACE))?.line.number;
  const rules = [
    "after write",
    "after 2 write",
    "after 3 write",
    "after tool in step `STEP_1`",
    "at the end",
  ];
  expect(rules.map(lineOf)).toEqual([12, 13, undefined, 15, 17]);
});

test.for([
  ["absnet write", 'found "absnet" (did you mean "absent"?)'],
  ["present tool git status", 'found "git" (values go in backticks)'],
  ["count many ask", 'expected a number, but found "many"'],
  ["count at least 0 ask", "holds of every run"],
  ["only write", "expected what is allowed"],
  ["ask", "expected one of before, directly after, but found its end"],
  ["present ask with `x`", "expected the rule's end"],
  ["file `a` contains", "expected a value in backticks"],
  ["present ask `open", "expected the rule's end"],
  [`present ask \`${"x".repeat(2000)}\``, "longer than 2000"],
])("rule %# is refused", ([rule, why]) => expect(parseRule(rule).why).toContain(why));

test("any string of words is refused, or is a rule that can be evaluated", () => {
  const kinds = ["tool", "read", "write", "step", "branch", "directive", "show"];
  const value = fc
    .string({ unit: fc.constantFrom(..."ab*[({!\\/.'\"$ -"), minLength: 1 })
    .map((text) => `\`${text}\``);
  const words = fc.constantFrom(
    "before",
    "directly after",
    "between",
    "and",
    "in step",
    "with",
    "exit",
    "1",
    ...kinds,
  );
  const rule = fc.tuple(
    fc.constantFrom("first", "absent", "only", "count 1", ""),
    fc.constantFrom(...kinds),
    fc.array(fc.oneof(value, words), { maxLength: 3 }),
  );
  const run = runOf(TRACE);
  let evaluated = 0;
  fc.assert(
    fc.property(rule, (parts) => {
      const parsed = parseRule(parts.flat().join(" "));
      if (parsed.is === "present") evaluated += 1;
      expect(parsed.is === "present" ? evaluate(parsed.value, run).says : parsed.why).toMatch(/\w/);
    }),
    { numRuns: 1000 },
  );
  expect(evaluated).toBeGreaterThan(200);
});
