import { describeTask } from "../../pipeline/views/status.ts";
import { narrate } from "../../pipeline/views/timeline.ts";
import { forget, keptItems } from "../../system/clone/clone.ts";
import { disk } from "../../system/file-view.ts";
import { removeTree } from "../../system/files.ts";
import { rest } from "../../system/time.ts";
import { type Pipeline, treesOf } from "../pipeline/pipeline.ts";
import { rulesForWork } from "../pipeline/preflight.ts";
import { type TaskProgress, work } from "../pipeline/work.ts";
import { logFailure } from "./log.ts";
import { type Running, workLoop } from "./work-loop.ts";

const TIDY_SECONDS = 600;

/** Does any item's tasks until `signal` aborts. Those under way then go back to the queue. */
export async function runWorker(
  pipeline: Pipeline,
  running: Running & { readonly slots: number },
): Promise<void> {
  const { signal, log } = running;

  function onProgress(progress: TaskProgress): void {
    if (progress.type === "began")
      log.info({ item: progress.item.id, says: `At work: ${describeTask(progress.task)}` }, "began");
    if (progress.type === "ended")
      log.info({ item: progress.item.id, says: narrate(progress.result).says }, "ended");
    if (progress.type === "failed")
      logFailure(log, { item: progress.item.id }, "a task failed", progress.error);
  }

  const working = workLoop(pipeline.store, {
    ...running,
    name: "the worker",
    async take(worker) {
      // While the rules cannot be read nothing is claimed, and so nothing escalates.
      const today = await rulesForWork(pipeline);
      const next = await today?.store.claimNext(worker, today.config.concurrency);
      return next && (() => work(pipeline, next.item, next.claim, { signal, patient: true, onProgress }));
    },
  });
  while (!signal.aborted) {
    await tidy(pipeline).catch((error) => logFailure(log, {}, "tidying failed", error));
    await rest(TIDY_SECONDS, signal);
  }
  await working;
}

/** An item is closed on one machine, and the others may hold its commits or a killed run's work tree. */
async function tidy(pipeline: Pipeline): Promise<void> {
  const held = new Set([...(await keptItems(pipeline.clone)), ...disk.list(treesOf(pipeline)).keys()]);
  for (const id of held) {
    if ((await pipeline.store.find(id))?.state.is !== "closed") continue;
    await removeTree(treesOf(pipeline, id));
    await forget(pipeline.clone, id);
  }
}
