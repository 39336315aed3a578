import { shortTitleOf } from "../../../artifacts/request.ts";
import { judgeApproval } from "../../../core/approval.ts";
import { findingsOf, verdictOf } from "../../../core/verdict.ts";
import { checkCommands } from "../../../pipeline/checks.ts";
import { mergedDigest, type Outcome } from "../../../pipeline/item.ts";
import type { TaskResult } from "../../../pipeline/machine/events.ts";
import { forget } from "../../../system/clone/clone.ts";
import { removeTree } from "../../../system/files.ts";
import { checkApproval, stored } from "../../approvals/signer.ts";
import { inPreparedTree, runAll } from "../../runner/runner.ts";
import { leftWithOwner } from "../edits.ts";
import { openItem } from "../open-item.ts";
import { treesOf } from "../pipeline.ts";
import { publish } from "../publish.ts";
import type { Job } from "./job.ts";

export async function deploy({ item, config: { deploy }, runner, fence }: Job): Promise<TaskResult> {
  const { merged, isCancelling } = item;
  // A cancel spares a deploy that runs, but none begins after it.
  if (isCancelling) return { type: "deploy.ended", verdict: verdictOf([]), isCalledOff: true };
  // From here on, a deploy that is killed is on record as one that may be half done.
  if (deploy && merged) await fence();
  const runs =
    deploy && merged && (await inPreparedTree(runner, merged, (tree) => runAll(tree, "deploy", [deploy])));
  const findings = runs
    ? checkCommands(runs, "on the merged commit", "Mend the deploy. The merge stays.")
    : [findingsOf("deploy").skip("No deploy command is set.")];
  return { type: "deploy.ended", verdict: verdictOf(findings) };
}

/** On a route that asks for the delivery after the deploy. */
export async function accept({ item, rulesRoot }: Job): Promise<TaskResult> {
  const question = { id: item.id, stage: "delivery", sha256: mergedDigest(item) };
  const approval = await checkApproval({ root: rulesRoot }, question, stored(item.approvals.delivery));
  return { type: "delivery.judged", verdict: verdictOf([judgeApproval(question, approval)]) };
}

export async function close(job: Job, outcome: Outcome): Promise<TaskResult> {
  const followUp = outcome === "rejected" ? { followUp: await followUpOf(job) } : {};
  const { item, store } = job;
  const findings = await leftWithOwner(job, item, outcome !== "cancelled" || item.merged !== null);
  if (item.reverts && item.merged) {
    await store.tell(item.reverts, `reverted by ${item.id}`, { type: "owner.reverted", by: item.id });
    await publish(job, await store.get(item.reverts));
  }
  await removeTree(treesOf(job, item.id)).catch(() => {});
  await forget(job.clone, item.id);
  return { type: "item.closed", ...followUp, findings };
}

async function followUpOf(job: Job): Promise<string> {
  const { id, text, feedback, priority, branch, route } = job.item;
  const opened = (await job.store.list()).find(({ follows }) => follows === id);
  if (opened) return opened.id;

  const request = [
    `Follow up ${id}: ${shortTitleOf(text)}`,
    `${id} is merged, and the owner rejected its delivery:`,
    ...feedback.map((reason) => reason.text),
  ].join("\n\n");
  return (await openItem(job, { text: request, priority, branch, route, follows: id, allowRedBase: false }))
    .id;
}
