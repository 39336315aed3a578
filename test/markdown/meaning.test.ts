import { expect, test } from "vitest";
import { meaningOf, ticksIn } from "../../src/markdown/meaning.ts";

test("the fixed style, which signatures depend on", () => {
  const text = [
    "\uFEFFSearch\n======\n",
    "Some __bold__ and _slanted `a_b`_ text,  \nwrapped.\n",
    "* [x] One\n    + [~] Two\n      more\n",
    "3) a\n3) b\n",
    "Name|Size\n:--|----:\na | 1\n",
    "***\n",
    "> quoted\n> on\n",
    "~~~py\nif a:\n\n    b # - [x]\n~~~\n",
    "    indented  code\n",
  ];
  expect(meaningOf(text.join("\n").replaceAll("\n", "\r\n")).split("\n")).toEqual([
    "# Search",
    "Some **bold** and *slanted `a_b`* text, wrapped.",
    "- [ ] One",
    "  - [ ] Two more",
    "3. a",
    "4. b",
    "| Name | Size |",
    "| :- | -: |",
    "| a | 1 |",
    "---",
    "> quoted on",
    "```py",
    "  if a:",
    "  ",
    "      b # - [x]",
    "```",
    "    indented  code",
    "",
  ]);
});

test.each([
  "[x]",
  "[X]",
  "[~]",
  "[-]",
  "[/]",
  "[>]",
  "[!]",
  "[?]",
  "[✓]",
  "[✅]",
  "[✔️]",
  "[]",
  "[ x]",
  "\\[~]",
])("%s is a task's box", (box) => expect(meaningOf(`- ${box} Do it`)).toBe("- [ ] Do it\n"));

test.each([
  ["a word in the box", "- [skip] a", "- [ ] a"],
  ["a label after the box", "- [ ] [P] a", "- [ ] [x] a"],
  ["the depth of an item", "- a\n  - b", "- a\n- b"],
  ["the level of a heading", "## a", "### a"],
  ["a heading's end", "## a\nb", "## a b"],
  ["the indentation of code", "```\nif a:\n  b\n```", "```\nif a:\nb\n```"],
  ["space in a code span", "`rm -rf /a`", "`rm -rf  /a`"],
  ["striking out", "~~a~~", "a"],
  ["a comment", "a <!-- and b -->", "a"],
  ["a list's first number", "30. days", "3. days"],
  ["a table's cells", "a|b c\n-|-", "a b|c\n-|-"],
  ["front matter", "---\na:\n  b: 1\n---\n", "---\na:\nb: 1\n---\n"],
])("%s is meaning", (_, one, other) => {
  expect(meaningOf(one)).not.toBe(meaningOf(other));
});

test("the padding of a code span is not", () => {
  expect(meaningOf("Say `` a ` b ``.")).toBe("Say ``a ` b``.\n");
});

test("only a tick finishes a task", () => {
  expect(ticksIn("- [x] a\n- [~] b\n1. [ ] c\n```\n- [ ] d\n```\n")).toEqual([true, false, false]);
});
