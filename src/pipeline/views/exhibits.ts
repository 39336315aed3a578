import type { Exhibit } from "../../core/approval-view.ts";
import type { CommandRun } from "../../core/command-run.ts";
import {
  describeMeasure,
  describeScreenshot,
  type Evidence,
  hasEvidence,
  NO_EVIDENCE,
} from "../../core/evidence.ts";
import type { Fact } from "../../core/fact.ts";
import { counted, renderFindings } from "../../core/render.ts";
import { abridged } from "../../core/text.ts";
import type { Finding } from "../../core/verdict.ts";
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

/** What is known of a patch that waits for its owner. */
export interface Delivery {
  readonly destination: string;
  /** The changed files, with their counts of lines. */
  readonly files: string;
  /** The documents that land with the code. Empty if there are none. */
  readonly beside: string;
  readonly doubts: readonly Finding[];
  readonly proved: readonly Finding[];
  /** What the owner has in their checkout of the item, and would not land. */
  readonly stray: readonly Finding[];
  readonly evidence: Evidence;
  readonly checks: Exhibit | undefined;
  /** Since the owner last read it. */
  readonly changes: Exhibit | undefined;
  /** The commit that `diff` starts from. */
  readonly from: string;
  readonly diff: string;
  readonly sensitive: readonly string[];
  readonly sensitiveDiff: string;
}

/** The short parts come first, and the diff last, so that none is missed by a reader who stops halfway down. */
export function deliveryExhibits(
  item: string,
  delivery: Delivery,
  words: readonly Exhibit[],
  documents: readonly Exhibit[],
): Exhibit[] {
  const { destination, files, beside, doubts, stray, proved, sensitiveDiff } = delivery;
  const exhibits: (Exhibit | "" | undefined)[] = [
    ...textExhibits({
      [destination]: beside ? `${files}\nand ${beside}` : files,
      "For you to decide": renderFindings(doubts),
      "Not part of it": renderFindings(stray),
    }),
    ...words,
    ...textExhibits({ "What was proved": renderFindings(proved) }),
    evidenceExhibit(item, delivery.evidence),
    delivery.checks,
    ...documents,
    delivery.changes,
    sensitiveDiff && { title: "Its sensitive part", kind: "diff", text: sensitiveDiff },
    { title: "The code", kind: "diff", text: delivery.diff },
  ];
  return exhibits.filter((exhibit) => !!exhibit);
}

const REQUEST_SHOWN = 2000;

/** What the owner and the developer have said, but for what `shown` repeats. */
export function wordsExhibits({ text, rejections, told, note }: Item, shown: readonly Exhibit[]): Exhibit[] {
  const isNews = (words: string) => !shown.some((exhibit) => exhibit.text.includes(words));
  return textExhibits({
    "What you asked for": abridged(text, REQUEST_SHOWN),
    "Why you rejected it before": rejections.filter(isNews).join("\n\n"),
    "What you said since": describeWords(told),
    "The developer's note": note,
  });
}

/** Of runs that passed. A runner's summary is at the end of its output. `due` are the checks of today's config. */
export function checksExhibit(runs: readonly CommandRun[], due: readonly string[]): Exhibit {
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
  const added = due
    .filter((line) => !runs.some((run) => run.line === line))
    .map((line) => `not run yet, and must pass before it lands: ${line}`);
  return { title: "What the checks said", kind: "text", text: [...said, ...added].join("\n\n") };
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
