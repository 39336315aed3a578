import { describe, expect, test } from "vitest";
import { present } from "../../src/core/fact.ts";
import { anchors } from "../../src/markdown/links.ts";
import { checkLinks, checkPlaceholders, checkSections } from "../../src/spec/check-page.ts";
import { readPage } from "../../src/spec/page.ts";
import { fullSpec } from "./portals.ts";

const PATH = "specs/a/a.spec.md";
const said = (findings) => findings.map(({ subject, says }) => `${subject.slice(PATH.length + 1)} ${says}`);

describe("sections", () => {
  const VISION = "## Vision\n\nText of VISION.";
  const faults = (from, to) => {
    const page = readPage(fullSpec("product").replace(from, to));
    return said([...checkSections(PATH, page, "product"), ...checkPlaceholders(PATH, page)]);
  };

  test.each([
    "## 2. VISION\n\nText.",
    "## 🎯 **Видение** (кратко)\n\nТекст.",
    "Vision\n------\n\nText.",
    "<!--SECTION:VISION-->\n## Why\n\nText.\n<!--/SECTION:VISION-->",
    "## Why\n<!-- SECTION:VISION -->\n\n### Users\n\nText.",
    "## Why <!--SECTION:VISION-->\n\nText.",
    "## Vision\n\n### Overview\n\nTODO lists for teams, with no `TODO(spec):` left.",
    "## Vision\n\n```\nnotes add\n```",
  ])("accepts %j", (vision) => expect(faults(VISION, vision)).toEqual([]));

  test("takes & for and", () => expect(faults("Requirements and", "requirements &")).toEqual([]));

  test.each([
    ["", "1 The section VISION is missing."],
    ["```\n## Vision\n\nText.\n```", "1 The section VISION is missing."],
    [
      "## Vision\n\n<!-- later -->\n\n### Users\n\n- \n\n| A | B |\n|-|-|\n\n...",
      "7 The section VISION is empty.",
    ],
    ["## Why\n<!--SECTION:VISION-->", "8 The section VISION is empty."],
    ...["_TBD_", "- [ ] TODO: write it", "<the vision>", "[Describe it]"].map((text) => [
      `## Vision\n\n${text}`,
      "7 The section VISION is only a placeholder.",
    ]),
    ["## Vision\n\nText.\n\nTODO(spec): More.", "11 The section VISION still has a placeholder."],
    [
      "## Vision\n\nTODO(spec): Some.\n\nTODO(spec): More.",
      "9 2 places still have a placeholder: VISION (line 9), VISION (line 11).",
    ],
  ])("refuses %j", (vision, fault) => expect(faults(VISION, vision)).toEqual([fault]));

  test("the stated type must be the portal's", () => {
    expect(faults("product", "Library")).toEqual(["3 It says library, and the portal says product."]);
  });
});

describe("links", () => {
  const files = new Map([
    [
      "specs/a/my notes (old).md",
      '# Шаг 1: `a_b` & [more](x.md)\n\n## Twice\n\n## Twice\n\n<a id="Here"></a>',
    ],
    ["docs/map.png", ""],
    [PATH, "# Own"],
  ]);
  const targets = { exists: (path) => files.has(path), anchors: (path) => present(anchors(files.get(path))) };
  const faults = (text) => said(checkLinks(PATH, readPage(text), targets));

  test.each([
    '[a](my%20notes%20(old).md#шаг-1-a_b--more "Title") [b](<my notes (old).md#twice-1>) [c](<./my notes (old).md#Here>)',
    "![map](../../docs/map.png?raw=true) [root](/docs/map.png) [own](#own) [web](https://example.test/x.md)",
    "[text][Map] and grid[i][j]\n\n[map]: ../../docs/map.png\n[^1]: gone.md",
    "`[a](gone.md)` ``[a](`gone.md)``\n\n~~~\n[a](gone.md)\n~~~\n\n    [a](gone.md)\n\n<!-- [a](gone.md) -->",
  ])("accepts %j", (text) => expect(faults(text)).toEqual([]));

  test.each([
    ["Text\n[a](gone.md)", /^2 .*specs\/a\/gone.md does not exist/],
    ["- a\n\n    - ![a](100%.png)", /^3 .*100%.png does not exist/],
    ["[a][b]\n\n[b]: <gone.md>", /^3 .*gone.md does not exist/],
    ['<img width="9" src="gone.png">', /^1 .*gone.png does not exist/],
    ["[a](#other)", /^1 .* has no heading for #other/],
    ["See [a][b].", /^1 Nothing defines the link label \[b\]/],
  ])("reports %j", (text, fault) => expect(faults(text)).toEqual([expect.stringMatching(fault)]));
});
