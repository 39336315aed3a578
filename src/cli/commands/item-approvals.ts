import { agentRefusal } from "../../app/approvals/signer.ts";
import { viewItemApproval } from "../../app/pipeline/approval-view.ts";
import * as owner from "../../app/pipeline/owner.ts";
import type { Pipeline } from "../../app/pipeline/pipeline.ts";
import { verdictOf } from "../../core/verdict.ts";
import type { Item } from "../../pipeline/item.ts";
import type { ApprovalStage } from "../../pipeline/stages/stages.ts";
import { nothingTo, standingOf, summaryOf } from "../../pipeline/views/status.ts";
import { reportAnswer, withItem } from "../answered.ts";
import { askOwner } from "../ask.ts";
import { type ConfirmOptions, confirmation } from "../confirmation.ts";
import type { Report } from "../report.ts";
import { interruption, isInteractive } from "../terminal.ts";

export function approve(id: string, stage: ApprovalStage, options: ConfirmOptions): Promise<Report> {
  return asOwner(id, async (pipeline, item) => {
    const view = await viewItemApproval(pipeline, item);
    if (view?.question.stage !== stage)
      return reportAnswer({ item, verdict: nothingTo(item, `approve as ${stage}`) });

    // On a terminal a work item can also be rejected in place.
    if (isInteractive(options) && options.confirm === undefined) {
      const answered = await askOwner(pipeline, item, view, interruption());
      return answered
        ? reportAnswer(answered)
        : { verdict: standingOf(await pipeline.store.get(id)), exit: "waiting" };
    }
    const unconfirmed = await confirmation(view, options);
    if (unconfirmed) return { ...unconfirmed, data: { ...unconfirmed.data, item: summaryOf(item) } };
    return reportAnswer(await owner.approve(pipeline, item, view));
  });
}

export function revoke(id: string, stage: ApprovalStage): Promise<Report> {
  return asOwner(id, async (pipeline, item) => reportAnswer(await owner.revoke(pipeline, item, stage)));
}

async function asOwner(
  id: string,
  act: (pipeline: Pipeline, item: Item) => Promise<Report>,
): Promise<Report> {
  const fromAgent = agentRefusal();
  if (fromAgent) return { verdict: verdictOf([fromAgent]) };
  return withItem(id, act);
}
