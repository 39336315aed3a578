import { expect, test } from "vitest";
import { templatesFor } from "../../src/app/pipeline/prompts.ts";
import { checkAnalysis } from "../../src/artifacts/analysis.ts";
import { readReview, readTestReport } from "../../src/artifacts/appraisal.ts";
import { checkAdrs, checkUiDesign } from "../../src/artifacts/design.ts";
import { present } from "../../src/core/fact.ts";
import { blocks } from "../../src/core/verdict.ts";
import { fill, keepSections } from "../../src/markdown/template.ts";
import { ownRouteFaults } from "../../src/pipeline/routes.ts";
import { composePrompt } from "../../src/pipeline/stages/prompt.ts";
import { scopeOf } from "../../src/pipeline/stages/scope.ts";
import { STAGES, WORK_STAGES } from "../../src/pipeline/stages/stages.ts";
import { asset } from "../../src/system/package.ts";
import * as valid from "../support/artifacts.mjs";
import { builtIn, fresh } from "../support/machine.ts";
import { newFolder, write } from "../support/repository.ts";

function example(role, language = "markdown") {
  const [, text] = new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(
    fill(asset(`roles/${role}.md`), { item: "RL-1" }),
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

function promptOf(item, stage) {
  const templates = templatesFor(
    { rulesRoot: newFolder("rules"), config: { prompts: "none" } },
    STAGES[stage].role,
  );
  const facts = {
    item,
    stage,
    base: "base",
    artifacts: [],
    scope: scopeOf("RL-1", stage, []),
    checks: ["true"],
  };
  const { instructions, prompt } = composePrompt(templates, facts);
  return `${instructions}${prompt}`;
}

test("on no route does a prompt speak of a document that the route lacks, or keep a placeholder", () => {
  const WORDS = {
    analysis: /requirements|test plan|criteria|0[1-4]-/i,
    architecture: /architect|the decisions|adr/i,
    testing: /tester|test report/i,
  };
  const subsets = WORK_STAGES.reduce(
    (all, stage) => all.flatMap((stages) => [stages, [...stages, stage]]),
    [[]],
  );
  for (const stages of subsets.filter((each) => ownRouteFaults("own", each).length === 0))
    for (const stage of stages) {
      const prompt = promptOf(fresh({ name: "any", stages, delivery: "before-landing" }), stage);
      expect(prompt).not.toContain("{{");
      for (const [lacking, words] of Object.entries(WORDS))
        if (!stages.includes(lacking)) expect(prompt).not.toMatch(words);
    }
  expect(promptOf(fresh(), "development")).toMatch(/requirements the way the architect's.*test plan/s);
});

test("why the owner rejected a patch reaches every later role, once", () => {
  const item = { ...fresh(builtIn("quick")), rejections: ["Use semicolons."] };
  const returned = { ...item, feedback: [{ from: "the owner", text: "Use semicolons." }] };
  for (const prompt of [promptOf(item, "review"), promptOf(returned, "development")])
    expect(prompt.match(/Use semicolons/g)).toHaveLength(1);
});

test("sections nest, and a request that looks like one stays as it was typed", () => {
  expect(keepSections("a{{#on}}b{{^off}}c{{/off}}{{#off}}d{{/off}}{{/on}}{{^on}}e{{/on}}", ["on"])).toBe(
    "abc",
  );
  const text = "{{#analysis}}kept{{/analysis}}";
  expect(promptOf({ ...fresh(builtIn("quick")), text }, "review")).toContain(text);
});
