import { expect, test } from "vitest";
import { templatesFor } from "../../src/app/pipeline/prompts.ts";
import { checkAnalysis } from "../../src/artifacts/analysis.ts";
import { readReview, readTestReport } from "../../src/artifacts/appraisal.ts";
import { checkAdrs, checkUiDesign } from "../../src/artifacts/design.ts";
import { present } from "../../src/core/fact.ts";
import { blocks } from "../../src/core/verdict.ts";
import { fill } from "../../src/markdown/template.ts";
import { asset } from "../../src/system/package.ts";
import * as valid from "../support/artifacts.mjs";
import { newFolder, write } from "../support/repository.ts";

function example(role, language = "markdown") {
  const [, text] = new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(
    fill(asset(`formats/${role}.md`), { item: "RL-1" }),
  );
  return language === "yaml" ? text : `${text.replace(/^## .*/gm, "$&\n\nText.")}\nText.\n`;
}

test("an agent that copies the examples in its prompt passes its gate", () => {
  const files = Object.entries({
    ...valid.analysis("RL-1"),
    "01-brd.md": example("analyst"),
    "04-test-plan.yaml": example("analyst", "yaml"),
    "06-adr/001-short-slug.md": example("architect"),
    "07-ui-design.md": example("designer"),
    "12-review.md": example("reviewer"),
    "13-test-report.md": example("tester"),
  });
  const folder = { item: "RL-1", files: new Map(files.map(([name, text]) => [name, present(text)])) };
  const findings = [
    checkAnalysis(folder),
    checkUiDesign(folder),
    ...[checkAdrs, readReview, readTestReport].map((read) => read(folder).findings),
  ];
  expect(findings.flat().filter(blocks)).toEqual([]);
});

test.each([
  [" \n", "roles/Tester.md is empty."],
  [Buffer.from("\uFEFFTest it.", "utf16le"), "roles/Tester.md: it is not UTF-8 text."],
  ["x".repeat(101 * 1024), "roles/Tester.md: it is larger than the limit of 100 KiB."],
])("a role's own prompt that cannot be used is refused with the cause (%#)", (text, says) => {
  const rulesRoot = newFolder("rules");
  write(rulesRoot, { "roles/Tester.md": text });
  expect(() => templatesFor({ rulesRoot, config: { prompts: "roles" } }, "tester")).toThrow(says);
});
