import { isSlipOf } from "../core/nearest.ts";
import { counted } from "../core/render.ts";
import { blocks, type Finding, findingsOf } from "../core/verdict.ts";
import { asFields, wordField } from "../markdown/fields.ts";
import {
  type Artifact,
  bodyOf,
  describeKey,
  type ItemFolder,
  orPass,
  placeOfKey,
  readArtifact,
} from "./artifact.ts";
import { FILES } from "./files.ts";
import { readTestPlan } from "./test-plan.ts";

/** What a role's documents say, as its gate reads them. */
export interface Appraisal {
  /** `critical` counts even in a document that is otherwise invalid. */
  readonly says: "yes" | "no" | "critical" | "invalid";
  readonly findings: readonly Finding[];
  /** For the role that the work goes back to. */
  readonly text: string;
}

/** Of documents that carry no verdict: they say yes by being valid. */
export function appraisalOf(findings: readonly Finding[]): Appraisal {
  return { says: findings.some(blocks) ? "invalid" : "yes", findings, text: "" };
}

export function readReview(folder: ItemFolder): Appraisal {
  const form = { name: FILES.review, type: "review", yes: "approved", no: "changes-requested" };
  return appraise(folder, form, () => [findingsOf("review").pass("The review approves this code.")]);
}

export function readTestReport(folder: ItemFolder): Appraisal {
  const form = { name: FILES.report, type: "test-report", yes: "pass", no: "fail" };
  return appraise(folder, form, (report) => checkResults(folder, report));
}

function appraise(
  folder: ItemFolder,
  { name, type, yes, no }: { name: string; type: string; yes: string; no: string },
  checkYes: (artifact: Artifact) => readonly Finding[],
): Appraisal {
  const { artifact, faults } = readArtifact(folder, name, type);
  if (!artifact) return { says: "invalid", findings: faults, text: "" };

  const { fields, text } = artifact;
  const at = (key: string) => findingsOf(type, placeOfKey(name, text, key)).block;
  const alarm = [...fields.keys()].find((key) => isSecurityKey(key) && saysCritical(wordField(fields, key)));
  if (alarm) {
    const finding = at(alarm)(
      "It reports a critical security fault.",
      "Read it before the work goes on.",
      bodyOf(artifact),
    );
    return { says: "critical", findings: [finding], text };
  }
  if (typeof fields.get("security") === "object") {
    const fault = at("security")(
      "`security` is not a single word.",
      "Set `security: critical`, or leave the key out.",
    );
    return { says: "invalid", findings: [...faults, fault], text };
  }
  const verdict = wordField(fields, "verdict");
  if (verdict !== yes && verdict !== no) {
    const fault = at("verdict")(
      describeKey(fields, "verdict"),
      `Set \`verdict: ${yes}\` or \`verdict: ${no}\`.`,
    );
    return { says: "invalid", findings: [...faults, fault], text };
  }
  if (faults.length > 0) return { says: "invalid", findings: faults, text };
  if (verdict === no) {
    return {
      says: "no",
      findings: [at("verdict")(`Its verdict is ${no}.`, "The developer has to answer it.", bodyOf(artifact))],
      text,
    };
  }
  const findings = checkYes(artifact);
  return { says: findings.every(({ status }) => status === "pass") ? "yes" : "invalid", findings, text };
}

// A misspelt alarm must not pass for silence.
const isSecurityKey = (key: string) =>
  isSlipOf("security", key) ||
  /^(?:security[ _-]?(?:level|severity|status|risk|issues?)|безопасность)$/.test(key);

const saysCritical = (value: string) =>
  isSlipOf("critical", /\p{L}+/u.exec(value)?.[0] ?? "") || /^\P{L}*(?:crit|крит\p{L}*)\P{L}*$/u.test(value);

function checkResults(folder: ItemFolder, { fields, text }: Artifact): readonly Finding[] {
  const { cases, faults: planFaults } = readTestPlan(folder);
  if (!cases) return planFaults;

  const { block } = findingsOf("test-results", placeOfKey(FILES.report, text, "results"));
  const results = asFields(fields.get("results")) ?? new Map<string, unknown>();
  const ids = new Map([...results.keys()].map((key) => [key, key]));
  for (const { id } of cases) ids.set(id.toLowerCase(), id);

  const faults = [...ids].flatMap(([key, id]) => {
    const result = wordField(results, key);
    if (result === "pass") return [];
    return result === ""
      ? block(
          `It has no result for ${id}.`,
          `Run the case and add \`${id}: pass\` or \`fail\`, indented, under \`results:\`.`,
        )
      : block(`It says pass, but ${id} is "${result}".`, "Set `verdict: fail` unless every case passed.");
  });
  return orPass(
    faults,
    "test-results",
    `The report has a pass for ${counted(cases.length, "case")}, the whole plan.`,
  );
}
