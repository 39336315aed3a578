import { randomUUID } from "node:crypto";
import type { Item } from "../../pipeline/item.ts";
import type { OwnerEvent } from "../../pipeline/machine/events.ts";
import { narrate } from "../../pipeline/views/timeline.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import type { Log } from "./log.ts";

/** What one sync job works with. */
export interface SyncContext extends Pipeline {
  readonly log: Log;
  /** Throws once another server has taken the sync job over. */
  fence(): Promise<void>;
}

/** Tells the store what a person did, once for each `key`. True when that changed the item. */
export async function tell(
  { store, log }: SyncContext,
  { id, serial, told }: Item,
  event: OwnerEvent,
  key: string = randomUUID(),
): Promise<boolean> {
  const { item } = await store.tell(id, key, event);
  const hasChanged = item.serial !== serial || item.told.length !== told.length;
  if (hasChanged) log.info({ item: id, event: event.type, says: narrate(event).says }, "applied");
  return hasChanged;
}
