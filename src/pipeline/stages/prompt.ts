import { FILES, folderOf } from "../../artifacts/files.ts";
import { describeDeclaration } from "../../core/declaration.ts";
import type { Remark } from "../../core/pulls.ts";
import { renderFindings } from "../../core/render.ts";
import { describeScope, type WriteScope } from "../../core/write-scope.ts";
import { fenced } from "../../markdown/quote.ts";
import { fill, keepSections } from "../../markdown/template.ts";
import type { Item } from "../item.ts";
import { describeWords } from "../views/exhibits.ts";
import { CODE_STAGE, STAGES, type WorkStage } from "./stages.ts";

interface PromptFacts {
  readonly item: Item;
  readonly stage: WorkStage;
  /** The commit that the work in the tree builds on. */
  readonly base: string;
  readonly artifacts: readonly string[];
  readonly scope: WriteScope;
  readonly checks: readonly string[];
  /** Why `setup` failed in this work tree, if it did. */
  readonly setupFault: string | undefined;
  /** What people have said on the pull request. */
  readonly remarks?: readonly Remark[];
}

export interface Templates {
  /** The project's own, or ours. */
  readonly role: string;
  /** Always ours, since it describes what our gates accept. */
  readonly format: string;
  readonly task: string;
}

export function composePrompt(
  templates: Templates,
  facts: PromptFacts,
): { instructions: string; prompt: string } {
  const { item, stage, base, scope, checks } = facts;
  const folder = folderOf(item.id);
  const artifacts = facts.artifacts.filter((name) => name !== FILES.approval);
  const values = {
    item: item.id,
    folder,
    base,
    role: STAGES[stage].role,
    gate: STAGES[stage].gate.id,
    request: fenced(item.text),
    artifacts: artifacts.map((name) => `- \`${folder}/${name}\``).join("\n"),
    scope: describeScope(scope),
    checks: fenced(checks.join("\n")),
  };
  const sections = [
    ...item.route.stages,
    ...(artifacts.length > 0 ? ["artifacts"] : []),
    ...(STAGES[stage].runsCode ? [] : ["reads"]),
  ];
  const filled = (template: string) => fill(keepSections(template, sections).trim(), values);
  return {
    instructions: `${filled(templates.role)}\n\n${filled(templates.format)}\n`,
    prompt: `${[filled(templates.task), ...whyAgain(facts)].join("\n\n")}\n`,
  };
}

function whyAgain({ item, stage, setupFault, remarks = [] }: PromptFacts): string[] {
  const earlier = item.rejections.filter((reason) => !item.feedback.some(({ text }) => text === reason));
  const quotes: [heading: string, text: string | undefined][] = [
    [
      "The owner rejected earlier work on this item, and what they said now belongs to the request",
      earlier.join("\n\n"),
    ],
    [
      item.interrupted
        ? "The owner has said this since they approved your documents. Revise them only where it makes them untrue or incomplete; otherwise change nothing"
        : "The owner has said this since, and it belongs to the request",
      describeWords(item.told),
    ],
    [
      "A person has committed to this work. Keep their changes, unless the gates cannot be passed with them",
      item.isShared ? `git log ${item.base.slice(0, 12)}..` : undefined,
    ],
    ...item.feedback.map(({ from, text }): [string, string] => [`The work came back from ${from}`, text]),
    [`${STAGES[stage].gate.id} refused your last attempt`, renderFindings(item.faults)],
    [
      "The author of the code declares it, in place of a test that fails first",
      (item.declaration && describeDeclaration(item.declaration)) ?? undefined,
    ],
    [
      stage === CODE_STAGE
        ? "Your note to the owner, which stands until you write another"
        : "The developer's note to the owner",
      item.note,
    ],
    ["People said on the pull request", remarks.map(({ author, text }) => `${author}: ${text}`).join("\n\n")],
    ["The project's set-up failed in this work tree", setupFault],
  ];
  return quotes.flatMap(([heading, text]) => (text ? `## ${heading}\n\n${fenced(text)}` : []));
}
