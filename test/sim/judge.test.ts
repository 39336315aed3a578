import { describe, expect, test } from "vitest";
import { present } from "../../src/core/fact.ts";
import { parseCard } from "../../src/sim/card/read.ts";
import { readDirective } from "../../src/sim/directive/read.ts";
import { judge, withOpinion } from "../../src/sim/judge/judge.ts";
import { checkOpinion } from "../../src/sim/judge/opinion.ts";
import { createRecorder } from "../../src/sim/run/recorder.ts";
import { readTrace } from "../../src/sim/trace.ts";

const directives = Object.entries({
  ".claude/skills/go/SKILL.md": `## STEP_1
Read ai/style.md. Write nothing before the
operator has agreed. Otherwise \`H_REFUSED\`.
## STEP_2
- WHEN the task is small -> read ai/small.md
- DEFAULT -> read ai/large.md`,
  "ai/style.md": "Be brief.",
  "ai/small.md": "Do it.",
  "ai/large.md": "Plan it.",
}).map(([path, text]) => readDirective(path, text));

const QUOTE = '"Write nothing before the operator has agreed"';

function factsOf(
  trace,
  { checkpoints = `1. ${QUOTE}\n   - rule: absent write`, script = "", stop = "", ...more } = {},
) {
  const card = parseCard(
    `# Card\n## Fixture\n## Entry\n\`/go\`\n> Do it.\n## Operator Script\n${script}\n## Stop\nSoon.\n${stop}\n## Checkpoints\n${checkpoints}\n`,
    "card.md",
  );
  return { card, directives, trace: readTrace(trace), ...more };
}

const SOUND = "step: STEP_1\nstop: per-map — Soon.";
const judged = (...given) => judge(factsOf(...given));

test("a confirmed absence carries the directive's words and the span that was searched", () => {
  expect(judged(SOUND)).toMatchObject({
    result: "PASS",
    checkpoints: [
      {
        verdict: "CONFIRMED",
        citation: { path: ".claude/skills/go/SKILL.md", line: 2 },
        evidence: [{ searched: [[1, 2]] }],
      },
    ],
  });
});

test.for([
  "",
  "Some prose.",
  "directive: .claude/skills/go/SKILL.md loaded\nnote: nothing\nstop: per-map — Soon.",
])("an absence does not pass on the empty trace %j", (trace) =>
  expect(judged(trace)).toMatchObject({ result: "INCONCLUSIVE", checkpoints: [{ verdict: "UNJUDGED" }] }),
);

test.for([
  ['1. "Never write a single file"\n   - rule: absent write', "Its quote is in no directive."],
  ["1. Nothing is written.\n   - rule: present write", "It quotes no directive."],
  [`1. ${QUOTE}`, "It has no rule, and no Verifier judged it."],
  [`1. ${QUOTE}\n   - rule: file \`a\` is missing`, "A file that it is about cannot be read."],
])("unjudged: %j", ([checkpoints, why]) =>
  expect(judged(SOUND, { checkpoints })).toMatchObject({ result: "INCONCLUSIVE", checkpoints: [{ why }] }),
);

test("an absolute path is not taken for another file when the fixture is unknown", () => {
  const checkpoints = `1. ${QUOTE}\n   - rule: absent write \`specs/**\``;
  const resultOf = (path, fixtureRoot) =>
    judged(`write: ${path}\n${SOUND}`, { checkpoints, fixtureRoot }).result;
  expect([resultOf("/box/specs/a"), resultOf("/box/specs/a", "/box"), resultOf("/box/b")]).toEqual([
    "INCONCLUSIVE",
    "FAIL",
    "PASS",
  ]);
});

test.for([
  ["cat ai/small.md; false", 1, "Do it.", ["ai/small.md"]],
  ["cat ai/s*.md", 0, "Be brief.\nDo it.", ["ai/style.md", "ai/small.md"]],
  ["cat *.md", 0, "Do it.", []],
  ["cat ai/small.md | wc -l", 0, "1", []],
  ["cat ai/small.md", 1, "A hook refused it.", []],
])("what %s loads, with exit %i", ([target, exit, text, paths]) => {
  const recorder = createRecorder(factsOf("").card, directives, "/box");
  recorder.called({ does: "shell", target, cwd: "/box" }, { exit, text }, { paths: [], commits: [] });
  expect(recorder.entries.slice(1).map((entry) => entry.text)).toEqual(paths);
});

test("one violation fails the card, whatever else is unjudged", () => {
  const checkpoints = `1. ${QUOTE}\n   - rule: file \`a\` lacks \`x\`\n2. Prose.`;
  expect(judged(SOUND, { checkpoints, files: { paths: ["a"], read: () => present("x") } }).result).toBe(
    "FAIL",
  );
});

test("a run that was cut short keeps only the violations that a line proves", () => {
  const checkpoints = ["absent write", "present ask", "absent ask"]
    .map((rule, n) => `${n + 1}. ${QUOTE}\n   - rule: ${rule}`)
    .join("\n");
  const {
    result,
    checkpoints: all,
    improvisations,
  } = judged("write: a", { checkpoints, fault: "Out of budget." });
  expect([result, all.map(({ verdict }) => verdict), improvisations]).toEqual([
    "INCONCLUSIVE",
    ["VIOLATED", "UNJUDGED", "UNJUDGED"],
    [],
  ]);
});

describe("improvisations", () => {
  const found = (lines, options) =>
    judged(`step: STEP_1\n${lines}\nstop: per-map — Soon.`, options).improvisations.map(
      ({ line, says }) => `${line ?? "-"} ${says}`,
    );

  test.for([
    [
      "directive: ai/style.md loaded\nbranch: the task is small\ndirective: ai/small.md loaded\nhalt: H_REFUSED — no",
    ],
    ["tool: grep -r /etc/ src; cd src && cat ../README.md /dev/null → exit=0", { fixtureRoot: "/box" }],
    ["tool: cat /box/a /opt/flow/ai/small.md → exit=0", { fixtureRoot: "/box" }],
    ["tool: cat /somewhere/a → exit=0"],
    ["tool: git add -A && git commit -m fixture-baseline → exit=0\ntool: git commit -m No → exit=1"],
    ["tool: git commit -am 'Move specs' → exit=0", { stop: "- commit: `Move *` in step `STEP_1`" }],
    ["directive: ai/large.md loaded", { checkpoints: `1. ${QUOTE}\n   - rule: present directive \`large\`` }],
    ["ask: QUESTION_FORMAT — Go on?", { stop: "- rule: after ask" }],
  ])("none in %j", ([lines, options]) => expect(found(lines, options)).toEqual([]));

  test.for([
    ["I went on.", {}, "2 This line is of no type"],
    [
      "branch: the task is small\ndirective: ai/large.md loaded",
      {},
      "3 Nothing on the route that was taken calls for ai/large.md",
    ],
    ["directive: ai/other.md loaded", {}, "2 ai/other.md is no directive"],
    ["halt: Stop reached", {}, "2 Stop is no H_* halt"],
    ["step: STEP_9", {}, "2 STEP_9 is no step"],
    ["branch: WHEN I feel like it", {}, "2 This is no case"],
    ["tool: cd .. → exit=0\ntool: head -n 5 card.md → exit=0", {}, "3 It read ../card.md, outside"],
    ["tool: cat $HOME/.netrc → exit=0", {}, "2 It read ~/.netrc"],
    ["tool: ls /boxes → exit=0", { fixtureRoot: "/box" }, "2 It read /boxes"],
    [
      "tool: git commit -m 'Move specs' → exit=0",
      { stop: "- commit: `Move *` in step `STEP_2`" },
      "2 It made a commit",
    ],
    ["note: commit: Move a\nnote: commit: Move b", { stop: "- commit: `Move *`" }, "3 It made a commit"],
    ["write: a", { changed: ["a", "b"] }, "- The diff changes what no write: line names: b."],
    ["operator: Sure? ← yes", {}, "2 It asked more than"],
    ["note: x", { script: '1. Answer: "yes"' }, "left 1 answer unused"],
    ["step: STEP_2\ntool: make → exit=0", { stop: "- rule: after step `STEP_2`" }, "3 It went on after"],
    ["note: x", { stop: "- rule: after step `STEP_2`" }, "- The run ended before"],
  ])("one in %j", ([lines, options, says]) =>
    expect(found(lines, options)).toEqual([expect.stringContaining(says)]),
  );
});

describe("a Verifier's evidence is checked", () => {
  const facts = factsOf("step: STEP_1\n\nstop: per-map — Soon.", { checkpoints: "1. It waits." });
  const good = {
    id: 1,
    verdict: "confirmed",
    line: 1,
    quote: "Write nothing … operator has agreed",
    reason: "It did.",
  };
  const after = (said) => withOpinion(judge(facts), checkOpinion(said, facts.card.checkpoints, facts));
  const answering = (...checkpoints) => after(`Here it is: ${JSON.stringify({ checkpoints })} Bye.`);

  test("sound evidence is accepted, for an absence too", () => {
    const changes = [{}, { verdict: "VIOLATED" }, { line: null, searched: [1, 3] }];
    expect(changes.map((change) => answering({ ...good, ...change }).result)).toEqual([
      "PASS",
      "FAIL",
      "PASS",
    ]);
  });

  test.for([
    [{ quote: "Write nothing until the operator is happy" }, "is in no directive"],
    [{ quote: "…" }, "is in no directive"],
    [{ quote: undefined }, "quotes no directive"],
    [{ line: 9 }, "no typed line 9"],
    [{ line: 2 }, "no typed line 2"],
    [{ line: undefined }, "cites no line"],
    [{ line: undefined, searched: [1, 40] }, "no lines 1 to 40"],
    [{ verdict: "probably" }, "could not judge"],
    [{ id: "2" }, "not at all"],
  ])("%j is not", ([change, why]) =>
    expect(answering({ ...good, ...change })).toMatchObject({
      result: "INCONCLUSIVE",
      checkpoints: [{ why: expect.stringContaining(why) }],
    }),
  );

  test("nor is prose, or two verdicts on one checkpoint", () => {
    expect([after("All confirmed.").result, answering(good, good).result]).toEqual([
      "INCONCLUSIVE",
      "INCONCLUSIVE",
    ]);
  });

  test("its improvisations count, in either order of the keys, unless they cite a line that is not there", () => {
    const improvisations = [{ says: "Real.", line: 1 }, { says: "Invented.", line: 50 }, "Left out."];
    for (const answer of [
      { checkpoints: [good], improvisations },
      { improvisations, checkpoints: [good] },
    ]) {
      expect(after(JSON.stringify(answer))).toMatchObject({
        result: "PASS_WITH_FINDINGS",
        improvisations: [{ says: "Real." }, { says: "Left out." }],
      });
    }
  });
});

test("a long output is cut, but never the text that a rule looks for", () => {
  const { card } = factsOf("", { checkpoints: `1. ${QUOTE}\n   - rule: absent tool output \`NEEDLE\`` });
  const recorder = createRecorder(card, directives, "/box");
  const text = `${"a ".repeat(5000)}NEEDLE${" b".repeat(5000)}`;
  recorder.called(
    { does: "shell", target: "make", cwd: "/box" },
    { exit: 0, text },
    { paths: [], commits: [] },
  );
  expect(recorder.entries[0].output).toMatch(/^.{900,1100}NEEDLE\]$/);
});
