import { type Finding, findingsOf } from "../core/verdict.ts";
import { asFields, textField } from "../markdown/fields.ts";
import { type ItemFolder, placeOfKey, readArtifact } from "./artifact.ts";
import { FILES } from "./files.ts";
import { mentions } from "./ids.ts";

export interface TestCase {
  readonly id: string;
  readonly covers: readonly string[];
}

const EXAMPLE = "`{ id: TC-1, level: unit, covers: [AC-1] }`";

/** `cases` is undefined when the plan could not be parsed at all. */
export function readTestPlan(folder: ItemFolder): { cases?: TestCase[]; faults: readonly Finding[] } {
  const { artifact, faults: keyFaults } = readArtifact(folder, FILES.testPlan, "test-plan");
  if (!artifact) return { faults: keyFaults };

  const { block } = findingsOf("test-plan", placeOfKey(FILES.testPlan, artifact.text, "cases"));
  const listed = artifact.fields.get("cases");
  if (!Array.isArray(listed) || listed.length === 0) {
    return {
      faults: [...keyFaults, block("It lists no cases.", `Under \`cases\`, list ones like ${EXAMPLE}.`)],
    };
  }

  const faults = [...keyFaults];
  const cases = new Map<string, TestCase>();
  for (const [index, value] of listed.entries()) {
    const fields = asFields(value) ?? new Map();
    const id = textField(fields, "id").normalize();
    const covers = [fields.get("covers")].flat().filter((each) => typeof each === "string");
    const testCase = { id, covers: covers.flatMap(criteriaIn) };
    const lacking = Object.entries({ id, level: textField(fields, "level"), covers: testCase.covers.join() })
      .filter(([, text]) => text === "")
      .map(([key]) => `\`${key}\``);

    if (lacking.length > 0) {
      faults.push(block(`Case ${id || index + 1} has no ${lacking.join(", ")}.`, `A case is ${EXAMPLE}.`));
    }
    if (cases.has(id.toLowerCase()))
      faults.push(block(`Two cases are called ${id}.`, "Give each its own id."));
    else if (id) cases.set(id.toLowerCase(), testCase);
  }
  return { cases: [...cases.values()], faults };
}

// Text that holds no criterion's id is kept as it is, to be reported as a dangling reference.
function criteriaIn(text: string): string[] {
  const ids = mentions(text, "AC", () => true);
  return ids.length > 0 ? ids : [text.trim()].filter(Boolean);
}
