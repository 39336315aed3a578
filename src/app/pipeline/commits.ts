import { existsSync } from "node:fs";
import { problem } from "../../core/problem.ts";
import { type Item, taskOf } from "../../pipeline/item.ts";
import type { TaskResult } from "../../pipeline/machine/events.ts";
import { packItem, unpackItem } from "../../system/clone/bundle.ts";
import { hasCommits } from "../../system/clone/clone.ts";
import type { Pipeline } from "./pipeline.ts";
import { hostedForgeOf } from "./services.ts";
import { isStoreShared } from "./store.ts";

/** Brings what another machine made of the item into this one's clone. A forge is one: it makes the merge commit. */
export async function gatherCommits(pipeline: Pipeline, item: Item, areHere = hasCommits): Promise<void> {
  const task = taskOf(item);
  const offered = task && "commit" in task ? [task.base, task.commit] : [];
  const needed = [item.base, item.head, item.onto, item.merged, ...offered].filter(
    (commit): commit is string => !!commit,
  );
  const isAlone = !isStoreShared() && !hostedForgeOf(pipeline);
  if (isAlone || (await gather(pipeline, item, () => areHere(pipeline.clone, item.id, needed)))) return;
  throw problem(
    "commits",
    `Some commits of ${item.id} are neither in the store nor on ${item.branch}.`,
    `If ${item.branch} was rewritten, cancel the item and start it again.`,
  );
}

/** Adds the item's commits from the store, and then the base from the forge, until that is enough. False if it is not. */
export async function gather(
  { store, forge, clone }: Pipeline,
  { id, branch }: Item,
  isEnough: () => Promise<boolean>,
): Promise<boolean> {
  if (await isEnough()) return true;
  // Read before the fetch, since the bundle may build on a base that is newer than the one we would have fetched.
  const bundle = await store.bundle(id);
  // Unpacking fails while the clone lacks that base.
  const isUnpacked =
    !!bundle &&
    (await unpackItem(clone, bundle).then(
      () => true,
      () => false,
    ));
  if (isUnpacked && (await isEnough())) return true;
  await forge.fetch(branch);
  if (bundle && !isUnpacked) await unpackItem(clone, bundle);
  return isEnough();
}

/** New commits reach other machines only with their task's result, so those of a lost task reach nobody. */
export async function bundleFor(
  { clone }: Pipeline,
  { id, base }: Item,
  result: TaskResult,
): Promise<string | undefined> {
  const madeCommits =
    ["intake.judged", "agent.ended", "approval.committed", "push.adopted", "commits.joined"].includes(
      result.type,
    ) ||
    (result.type === "landing.judged" && result.ruling.is === "mergeable");
  return isStoreShared() && madeCommits && existsSync(clone.path) ? packItem(clone, id, base) : undefined;
}
