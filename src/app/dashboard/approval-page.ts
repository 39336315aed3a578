import { ANALYSIS_FILES } from "../../artifacts/analysis.ts";
import { FILES, folderOf } from "../../artifacts/artifact.ts";
import { titleOf } from "../../artifacts/request.ts";
import { type Thread, threadsOf } from "../../artifacts/traceability.ts";
import type { ApprovalView, Exhibit } from "../../core/approval-view.ts";
import { known } from "../../core/fact.ts";
import type { Item } from "../../pipeline/item.ts";
import { diffText } from "../../system/clone/read.ts";
import type { ChangeApprovalView } from "../changes/approve.ts";
import type { ItemApprovalView } from "../pipeline/approval-view.ts";
import { folderAt } from "../pipeline/facts.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { type Link, linksOf } from "./links.ts";

/** All that an approval's page shows. A terminal gets the part that it has room for. */
export interface ApprovalPageView extends Pick<ApprovalView, "question"> {
  readonly title: string;
  readonly links: readonly Link[];
  readonly threads: readonly Thread[];
  readonly exhibits: readonly Exhibit[];
  /** The last run of each check. */
  readonly checks: readonly { readonly line: string; readonly output: string; readonly failed: boolean }[];
}

/** These the owner wrote or signed for before, or the page renders them. */
const NOT_CODE = [FILES.request, ...ANALYSIS_FILES, FILES.approval, FILES.review, FILES.report];

export function pageOfChange({ question, exhibits, documents }: ChangeApprovalView): ApprovalPageView {
  const whole = documents.map(({ path, text }): Exhibit => ({ title: path, kind: "document", text }));
  const news = exhibits.filter(({ title }) => !whole.some((document) => document.title === title));
  return { question, title: question.id, links: [], threads: [], exhibits: [...news, ...whole], checks: [] };
}

export async function pageOfItem(
  pipeline: Pipeline,
  item: Item,
  { question, exhibits }: ItemApprovalView,
): Promise<ApprovalPageView> {
  const folder = await folderAt(pipeline, item.id, item.head);
  const isAnalysis = question.stage === "analysis";
  const names = isAnalysis ? [FILES.request, ...ANALYSIS_FILES] : [FILES.review, FILES.report];
  return {
    question,
    title: titleOf(item.text),
    links: await linksOf(pipeline, item.id),
    threads: threadsOf(folder),
    exhibits: [
      ...exhibits.filter(({ kind }) => kind === "diff"),
      ...names.map(
        (title): Exhibit => ({ title, kind: "document", text: known(folder.files.get(title)) ?? "" }),
      ),
      ...(isAnalysis ? [] : [await codeOf(pipeline, item)]),
    ],
    checks: isAnalysis ? [] : await checksOf(pipeline, item),
  };
}

/** Filtered afterwards, as the paths of a large patch do not fit on a command line. */
async function codeOf(pipeline: Pipeline, item: Item): Promise<Exhibit> {
  const [base, head] = item.merged ? [`${item.merged}^`, item.merged] : [item.base, item.head];
  const headers = NOT_CODE.map((name) => `${folderOf(item.id)}/${name}`).map(
    (path) => `diff --git a/${path} b/${path}\n`,
  );
  const files = (await diffText(pipeline.clone, base, head, [])).split(/(?<=\n)(?=diff --git )/);
  const text =
    files.filter((file) => !headers.some((header) => file.startsWith(header))).join("") || "Nothing changed.";
  return { title: "The code", kind: "diff", text };
}

async function checksOf({ store }: Pipeline, { id }: Item): Promise<ApprovalPageView["checks"]> {
  const events = (await store.logs(id)).filter(({ source }) => source === "checks").map(({ event }) => event);
  const runs = events.flatMap((event, index) => {
    const before = events[index - 1];
    return event.type === "output" && before?.type === "tool"
      ? { line: before.target, output: event.text, failed: event.failed }
      : [];
  });
  return [...new Map(runs.map((run) => [run.line, run])).values()];
}
