import type { Exhibit } from "../../core/approval-view.ts";
import type { CommandRun } from "../../core/command-run.ts";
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
    .map(({ line, output }) => {
      const lines = output.split("\n").filter((each) => each.trim());
      const cut = lines.length - LINES_SHOWN;
      const shown = cut > 0 ? [`[… ${counted(cut, "line")} left out …]`, ...lines.slice(cut)] : lines;
      return [`passed: ${line}`, ...shown.map((each) => `  ${each}`)].join("\n");
    });
  return { title: "What the checks said", kind: "text", text: said.join("\n\n") };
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
