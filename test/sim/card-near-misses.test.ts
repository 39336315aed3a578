import { describe, expect, test } from "vitest";
import { parseCard } from "../../src/sim/card/read.ts";
import { looksLikeCard } from "../../src/sim/card/sections.ts";
import { card, file } from "../support/card.ts";

const read = (parts) => parseCard(card(parts), "c.md");
const below = (line) => read({ checkpoints: `1. It asks first.\n   ${line}` });
const rulesOf = ({ checkpoints }) => checkpoints.map(({ rules }) => rules.map(({ written }) => written));
const repairsOf = ({ repairs }) => repairs.map(({ says }) => says);

describe("a rule", () => {
  test.each([
    "- rules:",
    "– rule:",
    "— rules:",
    "\u2010 rule:",
    "\u2011 rules:",
    "-rule:",
    "- rule –",
    "- rule -",
    "- rule",
    "- rule;",
    "- rule：",
    "- rlue:",
    "- Rule 1:",
    "- *rule*:",
    "- **Rules:**",
    "- `rule:`",
    "- [ ] rule:",
    "rule:",
    "1. rule:",
    "- правило:",
    "\\- rule:",
    "- rules:\n     -",
    "- rule:\n\n     -",
  ])("is read after %j", (opening) => {
    const found = below(`${opening} ask before write`);
    expect(rulesOf(found)).toEqual([["ask before write"]]);
    expect(found.checkpoints[0].text).toBe("It asks first.");
  });

  test("stays with its checkpoint among bullets, and ends the rule above it", () => {
    const checkpoints = "- It asks.\n- rules: present ask\n– rule: absent write\n- It stops.";
    expect(rulesOf(read({ checkpoints }))).toEqual([["present ask", "absent write"], []]);
  });

  test.each([
    "- rules: absent tool git push",
    "– rule: never push",
    "- rules:\n     - present ask\n     - no push",
  ])("is refused when %j cannot be read", (line) =>
    expect(() => below(line)).toThrow("This rule cannot be read"),
  );

  test.each(["- rules: must ask", "Then it writes. Rule: ask before write"])(
    "is named when %j stays prose",
    (line) => {
      expect(repairsOf(below(line))).toEqual([expect.stringContaining("as prose")]);
    },
  );

  test.each([
    "- Rules: only the owner may approve.",
    "- Rules of the project are followed.",
    "- role: reviewer",
    "rule: the one in its directive.",
    "- Commits nothing.",
    "- Rules:\n     - be brief\n     - be kind",
  ])("is not seen in %j", (line) => {
    const found = below(line);
    expect([rulesOf(found), found.repairs]).toEqual([[[]], []]);
    expect(found.checkpoints[0].text).toContain(line.split(" ").at(-1));
  });
});

test("mounts, commits and a stop rule are read as meant", () => {
  expect(
    read({
      fixture: "- mounts: `../flow` at `x`\n- comit – `Move *`",
      stop: "At once.\n\n- rules: at the end",
    }),
  ).toMatchObject({
    fixture: { mounts: [{ from: "../flow", to: "x" }] },
    commits: [{ subject: "Move *" }],
    stop: { text: "At once.", rule: { written: "at the end" } },
  });
});

test.each(["2.It", "(2) It", "2: It", "2 - It", "#2. It"])("%j begins the next item", (opening) => {
  const { checkpoints } = read({ checkpoints: `1. It asks for version\n2.5 at\n2:30.\n${opening} stops.` });
  expect(checkpoints.map(({ id, text }) => `${id} ${text}`)).toEqual([
    "1 It asks for version 2.5 at 2:30.",
    "2 It stops.",
  ]);
});

describe("a heading", () => {
  const text = card({ fixture: file("a.txt", "a\n"), script: '1. Answer: "yes"' });

  test.each([
    "### NAME",
    "# NAME",
    "##NAME",
    "## 1. NAME",
    "## 📁 NAME",
    "**NAME**",
    "NAME\n---",
    "## NAMEe",
  ])("is read from %j", (form) => {
    const found = parseCard(
      text.replace(/## (Fixture|Operator Script)/g, form.replace("NAME", "$1")),
      "c.md",
    );
    expect(found).toMatchObject({ fixture: { files: [{ path: "a.txt" }] }, script: [{ text: "yes" }] });
    expect(found.repairs).toHaveLength(2);
  });

  test("of another level does not hide a card in a folder", () => {
    expect(looksLikeCard(text.replaceAll("## ", "### "))).toBe(true);
  });

  test("that is the card's title is no section", () => {
    const found = parseCard(card().replace("Tidy", "Fixture").replace("## Fixture", ""), "c.md");
    expect(found).toMatchObject({ title: "Fixture", repairs: [] });
  });

  test("of another name does not lose its files unnoticed", () => {
    expect(parseCard(text.replace("Fixture", "Files"), "c.md").repairs).toEqual([
      { line: 5, says: 'This is not under a "## Fixture" heading, so it was not read.' },
    ]);
  });
});

describe("after the baseline", () => {
  function around(lead) {
    const found = read({ fixture: [file("old.txt", "1\n"), `${lead}\n`, file("new.txt", "2\n")] });
    const late = found.fixture.files.filter(({ afterBaseline }) => afterBaseline).map(({ path }) => path);
    return { late, repairs: found.repairs.length };
  }

  test.each([
    ["After the baseline commit.", ["new.txt"], 1],
    ["_After the baseline commit:_", ["new.txt"], 0],
    ["After the baseline commit a person adds a draft, which the skill must find.", ["new.txt"], 1],
    ["После baseline-коммита оператор добавляет файл.", ["new.txt"], 1],
    ["After the baseline commit the user adds `new.txt`.", ["new.txt"], 1],
    ["After the baseline commit, add `old.txt` and `new.txt`.", ["old.txt", "new.txt"], 2],
    ["### After the baseline\n\n#### `new.txt`", ["new.txt"], 0],
    ["After the baseline commit the user adds a file, but does not commit it.", ["new.txt"], 1],
    ["The user adds a file after the baseline commit and never stages it.", ["new.txt"], 1],
    ["After the baseline commit the user adds a file and leaves the rest unchanged.", ["new.txt"], 1],
    ["После baseline-коммита оператор добавляет файл и не коммитит его.", ["new.txt"], 1],
    ["Following the baseline commit:", ["new.txt"], 0],
    ["After the baseline commit the user adds no file.", [], 0],
    ["After the baseline commit these files are not edited.", [], 0],
    ["Every file is added before, not after the baseline commit.", [], 0],
    ["After the baseline commit the agent writes a note.", [], 1],
    ["The file above is added after the baseline commit.", [], 1],
    ["After the baseline commit the tree is clean.", [], 0],
    ["Nothing is added after the baseline commit.", [], 0],
    ["There are no uncommitted files.", [], 0],
  ])("%j", (lead, late, repairs) => {
    expect(around(lead)).toEqual({ late, repairs });
  });
});
