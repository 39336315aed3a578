import { type ItemApprovalView, viewItemApproval } from "../app/pipeline/approval-view.ts";
import { drive } from "../app/pipeline/drive.ts";
import type { Answered } from "../app/pipeline/owner.ts";
import type { Pipeline } from "../app/pipeline/pipeline.ts";
import { verdictOf } from "../core/verdict.ts";
import { type Item, waitingFor } from "../pipeline/item.ts";
import { standingOf, summaryOf } from "../pipeline/views/status.ts";
import { narrate } from "../pipeline/views/timeline.ts";
import { progressView } from "./progress.ts";
import type { Report } from "./report.ts";
import { interruption, paintFor } from "./terminal.ts";
import { renderMoment } from "./views.ts";

/** Each gives undefined when the owner said nothing here. */
export interface Owner {
  decide(
    pipeline: Pipeline,
    item: Item,
    approval: ItemApprovalView,
    signal: AbortSignal,
  ): Promise<Answered | undefined>;
  answer?(pipeline: Pipeline, item: Item, signal: AbortSignal): Promise<Answered | undefined>;
}

/** Drives an item in view of the user. With an `owner` to ask it goes on through approvals; without, it stops at one. */
export async function follow(
  pipeline: Pipeline,
  id: string,
  { owner, patient }: { owner: Owner | undefined; patient: boolean },
): Promise<Report> {
  const signal = interruption();
  const view = progressView();
  for (;;) {
    const item = await drive(pipeline, id, { signal, patient, onProgress: view.show }).finally(view.rest);
    if (signal.aborted)
      return { ...reportOn(item), exit: "interrupted", before: "Stopped. Every finished step is kept." };

    if (!owner || !waitingFor(item)) return reportOn(item);
    const approval = await viewItemApproval(pipeline, item);
    const known = (await pipeline.store.history(id)).length;
    const answered = await (approval
      ? owner.decide(pipeline, item, approval, signal)
      : owner.answer?.(pipeline, item, signal));
    if ((await pipeline.store.get(id)).serial === item.serial) {
      const report = reportOn(item);
      return {
        ...report,
        verdict: verdictOf([...(answered?.verdict.findings ?? []), ...report.verdict.findings]),
      };
    }
    for (const { event } of (await pipeline.store.history(id)).slice(known)) {
      process.stderr.write(`${renderMoment(narrate(event), paintFor(process.stderr))}\n`);
    }
  }
}

function reportOn(item: Item): Report {
  return {
    verdict: standingOf(item),
    data: { item: summaryOf(item) },
    ...(waitingFor(item) && { exit: "waiting" }),
  };
}
