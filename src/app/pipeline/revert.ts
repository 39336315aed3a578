// A revert is a work item of its own, so that it is checked, approved, landed and deployed as any other change is.
import { shortTitleOf } from "../../artifacts/request.ts";
import { problem } from "../../core/problem.ts";
import { listed } from "../../core/render.ts";
import { type Item, resultOf } from "../../pipeline/item.ts";
import type { Route } from "../../pipeline/routes.ts";
import { CODE_STAGE } from "../../pipeline/stages/stages.ts";
import { positionOf } from "../../pipeline/views/status.ts";
import { treeOf } from "../../system/clone/read.ts";
import { revertOnto } from "../../system/clone/write.ts";
import { isAncestor } from "../../system/git.ts";
import { openItem } from "./open-item.ts";
import type { Pipeline } from "./pipeline.ts";

const ROUTE: Route = { name: "revert", stages: [CODE_STAGE], delivery: "before-landing" };

/** The one that is under way, or else a new one. Throws a Problem when git alone cannot take the work out. */
export async function openRevert(pipeline: Pipeline, item: Item): Promise<Item> {
  const { id, text, branch } = item;
  const open = (await pipeline.store.list()).find(
    ({ reverts, state }) => reverts === id && state.is !== "closed",
  );
  if (open) return open;
  await treeWithout(pipeline, item, await pipeline.forge.fetch(branch));
  return openItem(pipeline, {
    text: `Revert ${id}: ${shortTitleOf(text)}\n\nThis reverts commit ${resultOf(item)}.`,
    priority: "urgent",
    route: ROUTE,
    branch,
    reverts: id,
    // A red base is a likely reason for it.
    allowRedBase: true,
  });
}

/** The files of `base` without a landed item's work. */
export async function treeWithout({ clone }: Pipeline, item: Item, base: string): Promise<string> {
  const [{ id, branch }, merged] = [item, resultOf(item)];
  const nothing = (why: string) =>
    problem("revert", `There is nothing to revert. ${why}`, "routelock item list");
  if (!merged || item.revertedBy) throw nothing(positionOf(item).says);
  if (!(await isAncestor(clone.path, merged, base)))
    throw nothing(`Its commit, ${merged.slice(0, 10)}, is not in the history of ${branch}.`);

  const { tree, conflicts } = await revertOnto(clone, merged, base);
  if (conflicts.length > 0) {
    const fix = `Have an agent do it: routelock run "Take out commit ${merged.slice(0, 10)}, and keep the later work" --route quick`;
    throw problem("revert", `Later work builds on ${id}, in ${listed(conflicts)}. Nothing was changed.`, fix);
  }
  if (tree === (await treeOf(clone, base))) throw nothing(`${branch} no longer has any of its work.`);
  return tree;
}
