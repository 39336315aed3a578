import { describe, expect, test } from "vitest";
import { parseCard } from "../../src/sim/card/read.ts";
import { looksLikeCard } from "../../src/sim/card/sections.ts";
import { card, FENCE, file } from "../support/card.ts";

const read = (parts) => parseCard(card(parts), "c.md");
const files = (...fixture) => read({ fixture }).fixture.files;
const contents = (...fixture) =>
  Object.fromEntries(files(...fixture).map(({ path, content }) => [path, content]));
const block = (content, language = "") => `${FENCE}${language}\n${content}\n${FENCE}\n`;

test("a plain card needs only an entry, a stop and a checkpoint", () => {
  expect(
    parseCard("## Entry\n> Go on.\n## Stop\nAt once.\n## Checkpoints\n1. It goes.", "cards/go.md"),
  ).toEqual({
    title: "go",
    fixture: { files: [], mounts: [] },
    entry: { skill: undefined, message: "Go on.", line: 1 },
    script: [],
    stop: { text: "At once.", rule: undefined, line: 3 },
    checkpoints: [{ id: "1", text: "It goes.", quotes: [], rules: [], line: 6 }],
    commits: [],
    repairs: [],
  });
});

test("Russian headings, letter case and Windows line endings change nothing", () => {
  const text = card({ fixture: file("a.txt", "a\n"), script: '1. Answer: "yes"' });
  const russian = text
    .replace("Fixture", "Фикстура")
    .replace("Entry", "ВХОД")
    .replace("Operator Script", "Сценарий оператора".normalize("NFD"))
    .replace("Stop", "стоп:")
    .replace("Checkpoints", "Контрольные точки");
  expect(parseCard(`\uFEFF${russian.replaceAll("\n", "\r\n")}`, "c.md")).toEqual(parseCard(text, "c.md"));
});

test("no-break spaces read as spaces", () => {
  const text = card({ script: '1. Answer: "yes"', checkpoints: "1. It asks first.\n   - rule: present ask" });
  expect(parseCard(text.replace(/(?<=[#.:-]) /g, "\u00A0"), "c.md")).toEqual(parseCard(text, "c.md"));
});

test("one refusal lists every fault, each with its line", () => {
  const text = `## Fixture\n${block("?")}\n## Entry\n## Checkpoints\n1. It goes.\n   - rule: frist tool\n## Entry`;
  expect(() => parseCard(text, "c.md")).toThrow(
    /^c.md:1: .*no Stop.*\nc.md:2: No file is declared.*\nc.md:6: .*no message.*\nc.md:9: .*"first".*\nc.md:10: .*second Entry.*$/,
  );
});

test("a card past the size limit is refused", () => {
  expect(() => read({ stop: "я".repeat(300_000) })).toThrow("larger than the limit of 512 KiB");
});

test("a half-written card looks like one, but a page that shows a card does not", () => {
  const pages = [
    "## Fixture\n\n## Entry",
    `# Cards\n\n${block(card())}`,
    "## Stop\n\n## Checkpoints",
    "# Notes",
  ];
  expect(pages.map(looksLikeCard)).toEqual([true, false, false, false]);
});

describe("files", () => {
  test.each([
    ["a remark on two lines", file("a/b.txt", "x\n", { remark: "unlike `c.txt`;\nit matters" }), "x\n"],
    ["a remark that a plus sign split", file("a/b.txt", "x\n", { remark: "one\n\n- two" }), "x\n"],
    ["a block with one blank line", file("a/b.txt", ""), ""],
    ["a heading", `### \`./a/b.txt\`\n\n${block("x")}`, "x\n"],
    ["a list item", `- \`a/b.txt\`:\n  ${FENCE}\n  x\n    y\n  ${FENCE}`, "x\n  y\n"],
    ["tildes", file("a/b.txt", `${FENCE}\n`, { fence: "~~~" }), `${FENCE}\n`],
    ["a lead-in of its own", `\`a/b.txt\` is read first.\n\nIts content:\n\n${block("x")}`, "x\n"],
    ["a path in mid-sentence", `So that the gate reports ready, add \`a/b.txt\`:\n\n${block("x")}`, "x\n"],
    ["a path in brackets", `Трекер (\`a/b.txt\`):\n\n${block("x")}`, "x\n"],
    ["content after a colon", "`a/b.txt` (a stub): `x y`.", "x y\n"],
    ["content after a word for it", "Нужен `a/b.txt` с содержимым `x`.", "x\n"],
    ["content in the remark", "`a/b.txt` (one line: `x`)", "x\n"],
    ["content before a reason", "`a/b.txt` с единственной строкой `x/` — иначе всё видно.", "x/\n"],
    ["a document in brackets", "Реестр правил: `a/b.txt` (`<Rule/>`).", "<Rule/>\n"],
    ["the word for empty", "Плюс пустой файл `a/b.txt`, чтобы каталог `a/` существовал.", ""],
  ])("are declared with %s", (_form, fixture, content) => {
    expect(contents(fixture)).toEqual({ "a/b.txt": content });
    expect(read({ fixture }).repairs).toEqual([]);
  });

  test("one-line files may stand on neighbouring lines", () => {
    expect(contents("`a.xml` (a stub): `<a/>`\n`b.xml`: `<b/>`")).toEqual({
      "a.xml": "<a/>\n",
      "b.xml": "<b/>\n",
    });
  });

  test.each(["исполняемый код модуля", "в baseline; после baseline-коммита не меняется"])(
    "a remark may ask for nothing: %s",
    (remark) => {
      expect(files(file("a.ts", "x\n", { remark }))).toMatchObject([
        { executable: false, afterBaseline: false },
      ]);
    },
  );

  test("a name that stands alone needs no extension, and may hold spaces", () => {
    expect(contents(file("Makefile", "all:\n"), file("my notes.md", "n\n"))).toEqual({
      Makefile: "all:\n",
      "my notes.md": "n\n",
    });
  });

  test.each([
    [`<!--\n${file("b.txt", "b\n")}\n${file("c.txt", "c\n")}-->`],
    ["No `tasks/` folder, and no `specs/.session.md`."],
    ["`src/old.ts` не существует. `specs/none.md` — не создаётся."],
    ["`a.txt` — the file that `tools/check.ts` reads."],
    [
      `The baseline, with \`b.txt\` left out:\n\n${block("git add -A && git commit -m fixture-baseline", "sh")}`,
    ],
  ])("harmless prose declares nothing: %s", (prose) => {
    const { fixture, repairs, commits } = read({ fixture: [file("a.txt", "a\n"), prose] });
    expect([fixture.files.map(({ path }) => path), repairs, commits]).toEqual([["a.txt"], [], []]);
  });

  test.each([
    ["`rules.xml` — any small rule.", ["rules.xml"], "rules.xml is described but given no content"],
    [`It names \`a.xml\`, so it needs \`b.xml\`:\n\n${block("<b/>", "xml")}`, ["b.xml"], "b.xml, not a.xml"],
    [`Expected output for \`a.md\`:\n\n${block("0 errors")}`, [], "an illustration"],
    [`Then:\n\n${block("git tag v1", "sh")}`, [], "are not run"],
    [`Then:\n\n${block("git init && \\\n  ln -s a b", "sh")}`, [], "are not run"],
    [`Дерево:\n\n${block("specs/\n  a.md")}`, [], "an illustration"],
    [`\`check --all\` на этой фикстуре даёт ошибку в \`a.md\`:\n\n${block("error")}`, [], "an illustration"],
    ["Также нужен файл `a.md` с любым текстом.", [], "No content is declared for a.md"],
    ["`a.md` — спека, секций нет.", [], "No content is declared for a.md"],
    ["Create `src/sum.ts` as you see fit.", [], "No content is declared for src/sum.ts"],
  ])("what had to be assumed is reported: %s", (prose, paths, repair) => {
    const { fixture, repairs } = read({ fixture: prose });
    expect([fixture.files.map(({ path }) => path), repairs.map(({ says }) => says)]).toEqual([
      paths,
      [expect.stringContaining(repair)],
    ]);
  });

  test.each([
    [`The config:\n\n${block("{}", "json")}`, "c.md:7: No file is declared"],
    [`The structure of the config:\n\n${block("{}", "json")}`, "c.md:7: No file is declared"],
    ["`a.txt`:\n\n    indented", "c.md:5: No content follows"],
    [
      `\`a.json\`:\n\n${FENCE}json\n{}\n\n${file("b.json", "{}\n", { language: "json" })}`,
      "c.md:7: This fence is never closed",
    ],
    [[file("a", "1\n"), file("./a", "2\n")], "c.md:11: a is declared on line 5 already"],
    [[file("a", "1\n"), file("a/b", "2\n")], "c.md:11: a/b lies in a"],
    ...["../a.txt", "a/../../b", "/etc/a.conf", "~/a.txt", "C:\\a.txt", "..\\a.txt"].map((path) => [
      file(path, "x\n"),
      "it leaves the fixture",
    ]),
    [file("sub/.GIT/config", "x\n"), "it goes into .git"],
    ["- mount: `flow` at `../out`", "c.md:5: Nothing can be mounted at ../out"],
    ["- mount: flow", "c.md:5: This mount cannot be read"],
    ["- rule: present ask", "c.md:5: A `rule:` item does nothing here"],
  ])("a fault is refused: %s", (fixture, message) => {
    expect(() => read({ fixture })).toThrow(message);
  });

  test("prose makes a file executable", () => {
    const declared = files(
      file("a", "", { remark: "исполняемый" }),
      file("b", "", { remark: "not executable" }),
      file("c", ""),
      "It must be executable.\n",
      file("d", ""),
      file("e", "", { remark: "для исполнителя" }),
      "Run `chmod +x d`.",
    );
    expect(declared.filter(({ executable }) => executable).map(({ path }) => path)).toEqual(["a", "c", "d"]);
  });

  test("a file is added after the baseline by its remark, or by a line above it", () => {
    const declared = files(
      file("a.txt", "1\n"),
      `ПОСЛЕ baseline-коммита добавить \`b.txt\`:\n\n${block("2")}`,
      file("c.txt", "3\n"),
      "After the baseline commit:\n",
      file("a.txt", "4\n"),
    );
    expect(declared.map(({ path, afterBaseline }) => [path, afterBaseline])).toEqual([
      ["a.txt", false],
      ["b.txt", true],
      ["c.txt", false],
      ["a.txt", true],
    ]);
  });

  test("a file in a sound fence may hold a whole card", () => {
    const inner = card({ fixture: [file("x.md", "x\n"), "- mount: `x`"], checkpoints: "1. The inner one." });
    const { fixture, checkpoints, repairs } = read({ fixture: file("inner.md", inner, { fence: "````" }) });
    expect([fixture.files[0].content, fixture.mounts, repairs]).toEqual([inner, [], []]);
    expect(checkpoints.map(({ text }) => text)).toEqual(["It asks first."]);
  });
});

test("mounts and commits are list items, which may wrap", () => {
  const { fixture, commits, stop } = read({
    fixture:
      "- mount: `../flow` at\n  `.claude/skills/x/`\n* Mount: `CLAUDE.md`\n- commit: `Move *` in step `STEP_2`",
    stop: "When it asks.\n\n+ commit: `Done`\n+ rule: after 2\n  ask",
  });
  expect(fixture.mounts).toEqual([
    { from: "../flow", to: ".claude/skills/x", line: 5 },
    { from: "CLAUDE.md", to: undefined, line: 7 },
  ]);
  expect(commits.map(({ subject, step }) => [subject, step])).toEqual([
    ["Move *", "STEP_2"],
    ["Done", undefined],
  ]);
  expect(stop).toMatchObject({ text: "When it asks.", rule: { written: "after 2 ask", times: 2 } });
});

test("a commit that prose spells out is allowed, and reported", () => {
  const { commits, repairs } = read({
    fixture: 'It runs `git commit -m "move <scope>"`. Never `git commit -m wip`.',
  });
  expect([commits, repairs.length]).toEqual([[{ subject: "move *", step: undefined, line: 5 }], 1]);
});

test("Stop takes one rule at most", () => {
  expect(() => read({ stop: "- rule: after ask\n- rule: after write" })).toThrow("Stop has a rule already");
});

test("underscores that a formatter made asterisks are restored", () => {
  const { stop, repairs } = read({ stop: "До STEP*1_CONFIRM, **STEP** не\n`H*\\*`-гейт." });
  expect([stop.text, repairs.length]).toEqual(["До STEP_1_CONFIRM, **STEP** не `H_*`-гейт.", 2]);
});

test.each([
  ["Скилл: `/notes`. Реплика:\n\n> Раз `a\nb`\n>\n> два", "/notes", "Раз `a\nb`\n\nдва"],
  ["Skill: /notes:add", "/notes:add", ""],
  ["`/notes N-1`, from `/tmp/x`:\n\n> Go.", "/notes", "N-1 Go."],
  ["The operator says “Go on”.", undefined, "Go on"],
])("the entry: %s", (entry, skill, message) => {
  expect(read({ entry }).entry).toMatchObject({ skill, message });
});

test.each([
  [
    "1. На «Дальше?» (ждёт ответ «да/нет») — ответ:\n   «да, «так» годится» (не «нет»).",
    "да, «так» годится",
    false,
  ],
  ["1. На вопрос: «Что это?» — оператор: «трекер».", "трекер", false],
  ['1. Asked "Which one?", the operator replies "the `"b"` one".', 'the `"b"` one', false],
  ["1. Approval Check: «да» (ответ агента: «принято»).", "да", false],
  ["1. На вопрос (агент не ожидает отказа) — ответ: «нет».", "нет", false],
  ["- “Yes.”", "Yes.", false],
  ["1. Answer: yes, go on", "yes, go on", false],
  ["1. When asked:\n   > Yes,\n   > go on.", "Yes, go on.", false],
  ['1. Fallback, if it asks again. Answer: "no"', "no", true],
  ["(Пусто. Если агент спросит — ответ «нет».)", "нет", true],
])("an answer: %s", (script, text, isFallback) => {
  expect(read({ script }).script).toMatchObject([{ text, isFallback }]);
});

test("a second answer in one item is reported", () => {
  const { script, repairs } = read({ script: '1. Answer: "yes". Asked again, answer: "no".' });
  expect([script.map(({ text }) => text), repairs.map(({ says }) => says)]).toEqual([
    ["yes"],
    [expect.stringContaining("several answers")],
  ]);
});

test("a script may be prose that says it is empty, but an item that is unclear is refused", () => {
  expect(read({ script: "(Empty: the run stops before «the first question».)" }).script).toEqual([]);
  expect(read({ script: "(Пусто — ответ «да» не потребуется.)" }).script).toEqual([]);
  expect(() => read({ script: '1. "Yes" or "maybe"' })).toThrow("not clear what the operator answers");
});

describe("checkpoints", () => {
  const listed = (...checkpoints) =>
    read({ checkpoints }).checkpoints.map(({ id, text }) => `${id}: ${text}`);

  test("keep their own numbers, and all of their text but comments", () => {
    expect(
      listed(
        "### First phase\n",
        "1. One `a\nb` <!-- hidden\n2. hidden too --> and `<!--KEPT-->`.",
        "2. Two\n   1. inner\n   2a. Two more",
        "3. Three\n\n- plus\n\n**Second phase**\n",
        `20b. Twenty\n${block("## Stop\n21. no item")}`,
      ),
    ).toEqual([
      "1: One `a b` and `<!--KEPT-->`.",
      "2: Two 1. inner",
      "2a: Two more",
      "3: Three - plus",
      "20b: Twenty ## Stop 21. no item",
    ]);
  });

  test("are counted where the card does not number them, and told apart where it repeats a number", () => {
    expect(listed("- a\n- rule: present ask\n- b")).toEqual(["1: a", "2: b"]);
    expect(listed("1. a\n1. b")).toEqual(["1: a", "2: b"]);
    expect(listed("1. a\n2. b\n2. c")).toEqual(["1: a", "2: b", "2-2: c"]);
  });

  test("carry their rules apart from their text", () => {
    const [{ text, rules }] = read({
      checkpoints: "1. It asks.\n   - rule: ask before\n     write\n* Rule: absent halt\n\n   And waits.",
    }).checkpoints;
    expect([text, rules.map(({ written }) => written)]).toEqual([
      "It asks. And waits.",
      ["ask before write", "absent halt"],
    ]);
  });

  test("quote the directive, but not the operator, a term or code", () => {
    const [{ quotes }] = read({
      script: '1. Answer: "Yes, all of them"',
      checkpoints: [
        '1. After «tidy the notes» and "yes, all" it «guesses» `"no quote"`: «Call `a»`, say «b c»',
        '   first», "then LOAD("d e") it" and “wait here”.',
        "   > Never write",
        "   > before asking.",
      ],
    }).checkpoints;
    expect(quotes).toEqual([
      "Call `a»`, say «b c» first",
      'then LOAD("d e") it',
      "wait here",
      "Never write before asking.",
    ]);
  });
});

test.for([
  "# Asks first #",
  "Asks first\n===",
  "---\n# a comment\n---\n# Asks first",
  "<!--\n# Draft\n-->\n# Asks first",
])("the title is the heading that a reader sees: %j", (top) => {
  const text = `${top}\n\n## Entry\n> Go.\n## Stop\nSoon.\n## Checkpoints\n1. It goes.\n`;
  expect(parseCard(text, "a.md").title).toBe("Asks first");
});
