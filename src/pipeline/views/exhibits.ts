import type { Exhibit } from "../../core/approval-view.ts";
import type { CommandRun } from "../../core/command-run.ts";
import { describeMeasure, describeScreenshot, hasEvidence, NO_EVIDENCE } from "../../core/evidence.ts";
import type { Fact } from "../../core/fact.ts";
import { counted } from "../../core/render.ts";
import type { Item, Words } from "../item.ts";
import { documentsOf } from "../stages/scope.ts";

const LINES_SHOWN = 12;

export function documentExhibits(
  files: ReadonlyMap<string, Fact<string>>,
  names: readonly string[],
): Exhibit[] {
  return names.map((title) => {
    const file = files.get(title);
    if (file?.is === "present") return { title, kind: "document", text: file.value };
    return {
      title,
      kind: "text",
      text: `Not shown, as ${file?.is === "unreadable" ? file.why : "it is missing"}.`,
    };
  });
}

/** The roles' documents on a route that lands none, where the store is the only place to read them. */
export function storedDocuments({ route, documents }: Item): Exhibit[] {
  return documentExhibits(
    new Map(Object.entries(documents)),
    documentsOf(route.stages, Object.keys(documents)),
  );
}

/** Of runs that passed. A runner's summary is at the end of its output. */
export function checksExhibit(runs: readonly CommandRun[]): Exhibit {
  const said = runs
    .filter(({ key }) => key === "checks")
    .map(({ line, isExcused, output }) => {
      const lines = output.split("\n").filter((each) => each.trim());
      const cut = lines.length - LINES_SHOWN;
      const shown = cut > 0 ? [`[… ${counted(cut, "line")} left out …]`, ...lines.slice(cut)] : lines;
      return [
        `${isExcused ? "found nothing new" : "passed"}: ${line}`,
        ...shown.map((each) => `  ${each}`),
      ].join("\n");
    });
  return { title: "What the checks said", kind: "text", text: said.join("\n\n") };
}

/** Undefined when the checks left neither screenshots that differ nor measures. */
export function evidenceExhibit(item: string, evidence = NO_EVIDENCE): Exhibit | undefined {
  if (!hasEvidence(evidence)) return undefined;
  const { screenshots, measures } = evidence;
  const lines = [
    ...screenshots.map((each) => `${each.file}: ${describeScreenshot(each)}`),
    ...(screenshots.length > 0 ? [`To see the pictures: routelock item evidence ${item}`] : []),
    ...measures.map((each) => `${each.name}: ${describeMeasure(each)}`),
  ];
  return {
    title: "Screenshots and measures",
    kind: "text",
    text: lines.join("\n"),
    shows: { item, evidence },
  };
}

export function describeWords(told: readonly Words[]): string {
  return told
    .map(({ text, answers }) => (answers ? `Question: ${answers}\nAnswer: ${text}` : text))
    .join("\n\n");
}

/** By their titles, and without those that have nothing to say. */
export function textExhibits(texts: Readonly<Record<string, string>>): Exhibit[] {
  return Object.entries(texts).flatMap(([title, text]) => (text ? { title, kind: "text", text } : []));
}
