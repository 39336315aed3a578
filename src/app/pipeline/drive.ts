import { setTimeout as sleep } from "node:timers/promises";
import { type Item, taskOf } from "../../pipeline/item.ts";
import { newWorker } from "../../store/liveness.ts";
import type { Pipeline } from "./pipeline.ts";
import { publish } from "./publish.ts";
import { type Driving, work } from "./work.ts";

const POLL_MS = 200;
const PAUSED_POLL_MS = 1000;

/** Does the item's tasks until it is closed or needs a person, or until `signal` aborts. */
export async function drive(pipeline: Pipeline, id: string, driving: Driving): Promise<Item> {
  const { store, config } = pipeline;
  const worker = newWorker();
  while (!driving.signal.aborted) {
    const { item, claim } = await store.claim(worker, id, config.concurrency);
    if (claim) {
      await work(pipeline, item, claim, driving);
      continue;
    }
    const task = taskOf(item);
    if (!task || (task.kind === "pause" && !driving.patient)) break;
    driving.onProgress({ type: "queued", item, task });
    await sleep(task.kind === "pause" ? PAUSED_POLL_MS : POLL_MS);
  }
  const item = await store.get(id);
  await publish(pipeline, item);
  return item;
}
