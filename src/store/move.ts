import { isDeepStrictEqual } from "node:util";
import { problem } from "../core/problem.ts";
import type { Item } from "../pipeline/item.ts";
import type { Engine } from "./engine.ts";

export interface Moved {
  /** The items that the target did not have. */
  readonly copied: number;
  /** Those from an earlier move. They gain whatever the source has done since. */
  readonly present: number;
}

/** Each item arrives whole or not at all, oldest first, and then its pictures, so a move that was cut short can be run again. */
export async function moveItems(
  source: Engine,
  target: Engine,
  bundleOf: (item: Item) => Promise<string | undefined>,
): Promise<Moved> {
  const items = await source.list();
  const clashes: string[] = [];
  let present = 0;
  for (const item of items) {
    const there = await target.find(item.id);
    if (!there) continue;
    present += 1;
    if (!isSameRequest(item, there) || (await haveParted(source, target, item.id))) clashes.push(item.id);
  }
  if (clashes.length > 0) {
    throw problem(
      "store",
      `The database has different work under ${clashes.join(", ")}. Nothing was moved.`,
      "Name an empty database in ROUTELOCK_DATABASE_URL.",
    );
  }

  for (const item of items) {
    const { id } = item;
    await target.restore(await source.snapshot(id), await source.logs(id), await bundleOf(item));
    for (const digest of await source.pictures(id))
      await target.keepPicture(id, digest, (await source.picture(id, digest)) ?? "");
  }
  return { copied: items.length - present, present };
}

function isSameRequest(one: Item, other: Item): boolean {
  return one.id === other.id && one.createdAt === other.createdAt && one.text === other.text;
}

/** Whether each has events that the other lacks. */
async function haveParted(source: Engine, target: Engine, id: string): Promise<boolean> {
  const [ours, theirs] = [await source.history(id), await target.history(id)];
  return !isDeepStrictEqual(ours.slice(0, theirs.length), theirs.slice(0, ours.length));
}
