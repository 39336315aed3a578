import { randomUUID } from "node:crypto";
import { WORK_ITEMS } from "../../artifacts/files.ts";
import { titleOf } from "../../artifacts/request.ts";
import { problem } from "../../core/problem.ts";
import type { Tracker } from "../../core/tracker.ts";
import type { Item, ItemRequest, ItemRules } from "../../pipeline/item.ts";
import { ITEM_TRAILER } from "../../pipeline/views/messages.ts";
import { namesIn, trailersOf } from "../../system/clone/read.ts";
import { askGit } from "../../system/git.ts";
import type { Pipeline } from "./pipeline.ts";
import { hostedForgeOf } from "./services.ts";

type NewItem = Pick<ItemRequest, "text" | "priority" | "route" | "follows" | "reverts"> & {
  /** By default the forge's default branch, or with the local forge the one that is checked out. */
  readonly branch?: string;
  readonly allowRedBase: boolean;
  readonly land?: ItemRules["land"] | undefined;
};

export async function openItem(pipeline: Pipeline, asked: NewItem): Promise<Item> {
  const { forge, tracker, store } = pipeline;
  const { branch = await baseBranch(pipeline) } = asked;
  const base = await forge.fetch(branch);
  const id = tracker ? await fileTicket(tracker, asked) : await openLocalTicket(pipeline, base);
  return store.create(await requestOf(pipeline, id, { ...asked, branch }));
}

function fileTicket(tracker: Tracker, { text, priority, follows }: NewItem): Promise<string> {
  const key = follows ? `follows-${follows}` : randomUUID();
  const about = follows && tracker.owns(follows) ? follows : undefined;
  return tracker.file({ key, kind: "task", title: titleOf(text).slice(0, 250), text, priority, about });
}

async function openLocalTicket({ clone, store, localTracker }: Pipeline, base: string): Promise<string> {
  // A teammate's merged items are in the repository and not in our store.
  const merged = [
    ...(await namesIn(clone, base, WORK_ITEMS)),
    ...(await trailersOf(clone, base, ITEM_TRAILER)),
  ];
  return localTracker.open([...merged, ...(await store.list()).map(({ id }) => id)]);
}

export async function requestOf(
  pipeline: Pipeline,
  id: string,
  { allowRedBase, land = pipeline.config.land, ...asked }: NewItem,
): Promise<ItemRequest> {
  const { maxAttempts, maxReturns, ci } = pipeline.config;
  const returns = asked.reverts ? 1 : maxReturns;
  const rules = { maxAttempts, maxReturns: returns, allowRedBase, land, forgeCi: ci === "forge" };
  return {
    ...asked,
    id,
    rules,
    branch: asked.branch ?? (await baseBranch(pipeline)),
    createdAt: new Date().toISOString(),
  };
}

async function baseBranch(pipeline: Pipeline): Promise<string> {
  const hosted = hostedForgeOf(pipeline);
  if (hosted) return hosted.pulls.defaultBranch();
  const ref = await askGit(pipeline.project.root, ["symbolic-ref", "--quiet", "HEAD"]);
  if (ref) return ref.replace(/^refs\/heads\//, "");
  throw problem(
    "branch",
    "No branch is checked out, so the result would have nowhere to land.",
    "git switch <branch>",
  );
}
