import { itemOfBranch } from "../../core/branches.ts";
import type { Pull } from "../../core/pulls.ts";
import type { Item } from "../../pipeline/item.ts";
import type { OwnerEvent } from "../../pipeline/machine/events.ts";
import { isOpenToPeople } from "../../pipeline/machine/owner.ts";
import { statusesOf } from "../../pipeline/views/display.ts";
import { gatherCommits } from "../pipeline/commits.ts";
import { findPull, newObjection, openPull, share } from "../pipeline/pull-request.ts";
import { type HostedForge, hostedForgeOf } from "../pipeline/services.ts";
import { type SyncContext, tell } from "./sync-context.ts";

/** Undefined for a pull request that is no work item's. */
export async function itemOfPull(context: SyncContext, number: number): Promise<string | undefined> {
  const branch = (await hostedForgeOf(context)?.pulls.get(number))?.branch;
  return branch && itemOfBranch(branch);
}

/**
 * Brings the branch, the pull request and the statuses up to date. It stops at a person's push or objection, and
 * answers true when that changed the item.
 */
export async function syncPull(context: SyncContext, item: Item): Promise<boolean> {
  const isClosed = item.state.is === "closed";
  if (!isClosed) await gatherCommits(context, item);
  const hosted = hostedForgeOf(context);
  if (!hosted || !item.head) return false;
  const known = await findPull(context, hosted, item);
  // A forge opens no pull request for a branch without a commit of its own.
  if (!known && item.head === item.base) return false;
  if (known && item.merged) await hosted.pulls.setStatuses(item.merged, statusesOf(item));

  if (isClosed) await withdraw(context, hosted, item, known);
  return !isClosed && !item.merged && syncUnmerged(context, hosted, item, known);
}

async function syncUnmerged(
  context: SyncContext,
  hosted: HostedForge,
  item: Item,
  known: Pull | undefined,
): Promise<boolean> {
  const news = known && (await newsOfOffer(hosted, item, known));
  if (news) return tell(context, item, news);
  if (known && known.state !== "open") return false;
  const event = await peopleDid(context, hosted, item, known);
  if (event) return tell(context, item, event);
  await hosted.pulls.setStatuses(item.head, statusesOf(item));
  return false;
}

/** Of a pull request that its owner is to merge. */
async function newsOfOffer(hosted: HostedForge, item: Item, pull: Pull): Promise<OwnerEvent | undefined> {
  const { offer, state, serial } = item;
  if (!offer) return undefined;
  if (pull.mergedAs && pull.head === offer.commit)
    return { type: "owner.merged", head: pull.head, as: pull.mergedAs };
  if (state.is !== "offered") return undefined;
  const isCurrent = pull.state === "open" && (await hosted.fetch(item.branch)) === offer.base;
  return isCurrent ? undefined : { type: "offer.outdated", serial };
}

async function peopleDid(
  context: SyncContext,
  hosted: HostedForge,
  item: Item,
  known: Pull | undefined,
): Promise<OwnerEvent | undefined> {
  // A push that the pull request does not show yet is found when it does, and by the gates before they act.
  const isOurs =
    known?.head === item.head ||
    (await share(context, hosted, item, { commit: item.head, exactly: false, fence: context.fence }));
  if (!isOurs) return { type: "person.pushed", serial: item.serial };
  const pull = known ?? (await openPull(context, hosted, item));
  const objection = isOpenToPeople(item)
    ? newObjection(item, await hosted.pulls.remarks(pull.number))
    : undefined;
  return objection && { type: "person.objected", objection };
}

async function withdraw(
  { clone }: SyncContext,
  { pulls, branches }: HostedForge,
  { id }: Item,
  pull: Pull | undefined,
): Promise<void> {
  if (pull?.state === "open") await pulls.close(pull.number);
  const tip = await branches.tipOfItem(id);
  // A person's commit may be nowhere else.
  if (tip && (await branches.committerOf(tip)) === clone.author.email)
    await branches.moveItem(id, tip, undefined);
}
