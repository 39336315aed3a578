import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { type Fact, present, unreadable } from "../core/fact.ts";
import type { Outcome, TestResult } from "./results.ts";

/** An XML file of another kind has no tests. */
export function readJunit(text: string): Fact<TestResult[]> {
  try {
    // Runners copy their tests' output in, with its colours, which XML forbids.
    const { root } = parseXml(text.replace(/[^\P{Cc}\s]|&#(x0*1b|0*27);/giu, ""));
    return present(root ? casesIn(root, "") : []);
  } catch (error) {
    return unreadable(`it is not XML: ${(error as Error).message.split("\n")[0]}`);
  }
}

const elementsIn = ({ children }: XmlElement) => children.filter((child) => child instanceof XmlElement);

function casesIn(element: XmlElement, fileAbove: string): TestResult[] {
  const { file = fileAbove, classname, name = "unnamed" } = element.attributes;
  if (element.name !== "testcase") return elementsIn(element).flatMap((child) => casesIn(child, file));
  return [
    {
      file,
      name: classname && classname !== name ? `${classname} > ${name}` : name,
      outcome: outcomeOf(element),
    },
  ];
}

function outcomeOf(testcase: XmlElement): Outcome {
  const marks = elementsIn(testcase).map(({ name }) => name);
  if (marks.includes("failure") || marks.includes("error")) return "failed";
  return marks.includes("skipped") || /^(notrun|skipped|disabled)$/.test(testcase.attributes.status ?? "")
    ? "skipped"
    : "passed";
}
