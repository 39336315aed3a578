import { randomBytes } from "node:crypto";
import { type Pipeline, sandboxOf, withPipeline } from "../../app/pipeline/pipeline.ts";
import { hasPipeline, preflight } from "../../app/pipeline/preflight.ts";
import { isStoreShared } from "../../app/pipeline/store.ts";
// Loaded after the database has started, it would miss the code cache: see compileSparingly.
import "../../app/pipeline/tasks/perform.ts";
import { findProject } from "../../app/project.ts";
import { confines, describeMechanism } from "../../app/runner/sandbox.ts";
import { watchBursts } from "../../app/server/bursts.ts";
import { askStore, isStoreUp } from "../../app/server/health.ts";
import { examineSetUp, stopsServer } from "../../app/server/readiness.ts";
import { runSyncJobs } from "../../app/server/sync-loop.ts";
import { webhookReceiver } from "../../app/server/webhooks.ts";
import type { Running } from "../../app/server/work-loop.ts";
import { runWorker } from "../../app/server/worker.ts";
import type { PipelineConfig } from "../../config/schema.ts";
import { trackerSettings } from "../../config/services.ts";
import { Problem } from "../../core/problem.ts";
import { findingsOf, verdictOf } from "../../core/verdict.ts";
import { secret } from "../../system/environment.ts";
import { createApp } from "../../web/app.ts";
import { createDashboard } from "../../web/dashboard.tsx";
import { type Address, listen } from "../../web/listen.ts";
import type { Report } from "../report.ts";
import { serverLog } from "../server-log.ts";
import { interruption, type OutputOptions, print } from "../terminal.ts";

const STOP_SECONDS = 20;

interface Options extends OutputOptions {
  readonly slots: number;
}

interface ServeOptions extends Options, Address {
  readonly url?: string;
}

export function serve(options: ServeOptions): Promise<Report> {
  return untilStopped(options, async (pipeline, running) => {
    const { store, config } = pipeline;
    const { slots, url, json } = options;
    const { log } = running;
    if (hasPipeline(pipeline)) await getReady(pipeline, slots, running);
    const faults = (await examineSetUp(pipeline, "preparing")).filter((finding) => "fix" in finding);
    if (faults.some(stopsServer)) throw new Problem(faults);

    const webhookSecret = secret("ROUTELOCK_WEBHOOK_SECRET");
    const token = secret("ROUTELOCK_DASHBOARD_TOKEN") ?? randomBytes(24).toString("base64url");
    const host = options.host.includes(":") ? `[${options.host}]` : options.host;
    const dashboard = createDashboard(pipeline, { token, host, url }, running);
    const { receive, untilIdle } = watchBursts(webhookReceiver(store, config, webhookSecret));
    const app = createApp({ receive, log, dashboard, isStoreUp: () => isStoreUp(store) });
    const { port, close } = await listen(app, options);

    const link = `${url ?? `http://${host}:${port}`}/login?token=${encodeURIComponent(token)}`;
    // The link holds the token, so it stays out of the log where stdout is free for it.
    if (json) log.info({ link }, "dashboard");
    else print(`Dashboard: ${link}`);
    const says = `Listening on ${host}:${port}.${howWorkStarts(config)}`;
    const { pollSeconds } = config;
    log.info(
      { host: options.host, port, webhooks: webhookSecret !== undefined, pollSeconds, says },
      "listening",
    );
    if (faults.length > 0) log.warn({ findings: faults }, "the set-up has gaps");

    await Promise.all([
      runSyncJobs(pipeline, running, untilIdle),
      slots > 0 && runWorker(pipeline, { ...running, slots }),
    ]);
    await close();
  });
}

export function worker(options: Options): Promise<Report> {
  return untilStopped(options, async (pipeline, running) => {
    const { slots } = options;
    await getReady(pipeline, slots, running);
    const store = isStoreShared() ? "postgresql" : "embedded";
    running.log.info({ slots, store, says: `Waiting for steps from the ${store} store.` }, "working");
    await runWorker(pipeline, { ...running, slots });
  });
}

/** A server without slots runs no agent and no check, and so needs no sandbox. */
async function getReady(pipeline: Pipeline, slots: number, { log }: Running): Promise<void> {
  await preflight(pipeline);
  if (slots === 0) return;
  const sandbox = await sandboxOf(pipeline);
  if (!confines(sandbox)) log.warn({ says: describeMechanism(sandbox) }, "unconfined");
}

async function untilStopped(
  output: OutputOptions,
  run: (pipeline: Pipeline, running: Running) => Promise<void>,
): Promise<Report> {
  const signal = interruption();
  const log = serverLog(output);
  signal.addEventListener("abort", () => {
    log.info({}, "stopping");
    // A service that hangs would hold us for minutes. Whatever is cut short is taken up again, as after a kill.
    setTimeout(() => process.exit(), STOP_SECONDS * 1000).unref();
  });
  await withPipeline(await findProject(process.cwd()), async (pipeline) => {
    // A store that will not open is a fault to report now, and not one to wait out.
    await askStore(pipeline.store);
    await run(pipeline, { signal, log });
  });
  return {
    verdict: verdictOf([findingsOf("server").pass("Stopped. Unfinished steps are back in the queue.")]),
  };
}

function howWorkStarts(config: PipelineConfig): string {
  const tracker = trackerSettings(config);
  if (!tracker) return "";
  const mark =
    tracker.kind === "plane" && tracker.type ? `type "${tracker.type}"` : `label "${tracker.label}"`;
  return ` To start work, give an issue the ${mark}. The tracker is read every ${config.pollSeconds} s.`;
}
