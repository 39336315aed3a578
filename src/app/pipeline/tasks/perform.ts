import { withApproval } from "../../../artifacts/approval-file.ts";
import { FILES, folderOf } from "../../../artifacts/files.ts";
import { branchOf } from "../../../core/branches.ts";
import { known } from "../../../core/fact.ts";
import type { Task } from "../../../pipeline/item.ts";
import type { TaskResult } from "../../../pipeline/machine/events.ts";
import { SEES_COMMITS } from "../../../pipeline/machine/transition.ts";
import { isWorkStage } from "../../../pipeline/stages/stages.ts";
import { keep } from "../../../system/clone/clone.ts";
import { commitFiles } from "../../../system/clone/write.ts";
import { joinEdits, unjoinedTip } from "../edits.ts";
import { itemFolder } from "../facts.ts";
import { runRole } from "./agent.ts";
import { judgeStage } from "./gate.ts";
import { intake } from "./intake.ts";
import { commitMessage, type Job } from "./job.ts";
import { prepareLanding } from "./landing.ts";
import { adopt, judgeCi, mergePull } from "./on-forge.ts";
import { accept, close, deploy } from "./release.ts";
import { watchingRules } from "./rules-watch.ts";

export async function perform(job: Job, task: Task): Promise<TaskResult> {
  if (SEES_COMMITS.includes(task.kind) && (await unjoinedTip(job, job.item)))
    return { type: "commits.found" };
  switch (task.kind) {
    case "intake":
      return intake(job);
    case "agent":
      return watchingRules(job, () => runRole(job, task.stage));
    case "gate":
      return judgeStage(job, task.stage);
    case "commit-approval":
      return commitApproval(job);
    case "adopt":
      return adopt(job);
    case "join":
      return joinEdits(job, job.item);
    case "landing":
      return prepareLanding(job);
    case "ci":
      return judgeCi(job, task.commit);
    case "merge":
      return merge(job, task);
    case "deploy":
      return deploy(job);
    case "accept":
      return accept(job);
    case "pause":
      return { type: "pause.ended" };
    case "close":
      return close(job, task.outcome);
  }
}

async function merge(job: Job, task: Extract<Task, { kind: "merge" }>): Promise<TaskResult> {
  const { forge, item } = job;
  if ("pulls" in forge) return mergePull(job, forge, task);
  const landing =
    item.rules.land === "branch"
      ? forge.leave(branchOf(item.id), task.commit)
      : forge.merge(item.branch, task.base, task.commit);
  return { type: "merge.tried", landing: await landing };
}

async function commitApproval(job: Job): Promise<TaskResult> {
  const { item, clone } = job;
  const approval = isWorkStage(item.stage) && item.approvals[item.stage];
  if (!approval) throw new Error(`${item.id} has no ${item.stage} approval to commit.`);
  const earlier = known((await itemFolder(job, item)).files.get(FILES.approval)) ?? "";
  const files = { [`${folderOf(item.id)}/${FILES.approval}`]: withApproval(earlier, item.stage, approval) };
  const head = await commitFiles(clone, item.head, files, commitMessage(item, "approval"));
  return { type: "approval.committed", head: await keep(clone, item.id, head) };
}
