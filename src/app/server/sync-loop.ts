import { Outage } from "../../core/problem.ts";
import type { SyncJob } from "../../store/store.ts";
import { rest } from "../../system/time.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { logFailure } from "./log.ts";
import { sync } from "./sync.ts";
import { type Running, workLoop } from "./work-loop.ts";

const SLOTS = 4;
const RENEW_MS = 3000;
const LONGEST_RETRY_SECONDS = 300;

/** Keeps the store, the tracker and the forge in step until `signal` aborts. Each sync job first awaits `untilIdle`. */
export async function runSyncJobs(
  pipeline: Pipeline,
  running: Running,
  untilIdle: () => Promise<void>,
): Promise<void> {
  const { signal, log } = running;
  const working = workLoop(pipeline.store, {
    ...running,
    name: "a sync job",
    slots: SLOTS,
    async take(worker) {
      await untilIdle();
      const today = await pipeline.current();
      const job = await today.store.takeSyncJob(worker);
      return job && (() => attempt(today, job, running));
    },
  });

  let { pollSeconds } = pipeline.config;
  while (!signal.aborted) {
    try {
      ({ pollSeconds } = (await pipeline.current()).config);
      await reconcile(pipeline);
    } catch (error) {
      logFailure(log, {}, "polling failed", error);
    }
    await rest(pollSeconds, signal);
  }
  await working;
}

/** Finds what no webhook reported. */
async function reconcile({ store, tracker }: Pipeline): Promise<void> {
  const requestSync = (ids: readonly string[]) => store.requestSync(ids.map((id) => ({ is: "item", id })));
  const unfinished = await store.unfinished();
  await requestSync(unfinished);
  await requestSync((await tracker?.requests())?.filter((id) => !unfinished.includes(id)) ?? []);
}

async function attempt(pipeline: Pipeline, job: SyncJob, { log }: Running): Promise<void> {
  const { store } = pipeline;
  const renewal = setInterval(() => store.renewSyncJob(job).catch(() => {}), RENEW_MS);
  async function fence(): Promise<void> {
    if (!(await store.renewSyncJob(job))) throw new Outage("Another server has taken this sync job over.");
  }
  try {
    await sync({ ...pipeline, log, fence }, job.subject);
    await store.endSyncJob(job);
  } catch (error) {
    const asked = error instanceof Outage ? error.retryAfterSeconds : 0;
    const retryAfterSeconds = Math.max(asked, Math.min(2 ** job.failures, LONGEST_RETRY_SECONDS));
    const { subject } = job;
    const about = subject.is === "item" ? { item: subject.id } : { subject };
    logFailure(log, { ...about, retryAfterSeconds }, "a sync job failed", error);
    await store.endSyncJob(job, retryAfterSeconds, asked);
  } finally {
    clearInterval(renewal);
  }
}
