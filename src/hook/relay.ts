// Gives a CLI that takes one prompt and has only command hooks a stream in both directions. It runs beside the CLI,
// within the user's `wrap`, so that its folder and its socket are on the CLI's side of any sandbox.
import { once } from "node:events";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { tokenMeter } from "../agents/relay/meter.ts";
import { type Order, type RelayPlan, type RelayReport, socketIn } from "../agents/relay/wire.ts";
import { jsonLine } from "../core/json.ts";
import { removeTree } from "../system/files.ts";
import { descendantGroups, runTool, signalGroup, supervise } from "../system/process.ts";

const METER_MS = 500;

const orders = createInterface(process.stdin);
const lines = orders[Symbol.asyncIterator]();
const first = await lines.next();
if (first.done) {
  process.stderr.write("Its stdin was empty. The command in pipeline.wrap must pass stdin on.\n");
  process.exit(1);
}
const plan: RelayPlan = JSON.parse(first.value);
const callers: Socket[] = [];
const over = new AbortController();

const report = (what: RelayReport) => process.stdout.write(jsonLine(what));

const meter = plan.transcripts && tokenMeter(plan.transcripts);
let tokens = 0;

function reportTokens(): void {
  const total = meter?.() ?? 0;
  if (total > tokens) report({ type: "routelock.tokens", total });
  tokens = total;
}

function fillFolder(): void {
  const placed = (path: string) => {
    mkdirSync(dirname(join(plan.folder, path)), { recursive: true });
    return join(plan.folder, path);
  };
  for (const [path, text] of Object.entries(plan.files)) writeFileSync(placed(path), text);
  for (const [path, target] of Object.entries(plan.links)) symlinkSync(target, placed(path));
}

async function judge(event: unknown): Promise<string> {
  if (!plan.guard) return "";
  const { code, stdout, stderr } = await runTool(plan.guard, { stdin: JSON.stringify(event) });
  const reason = `Routelock could not judge this call. ${stderr}`.trim();
  return code === 0 ? stdout.toString() : JSON.stringify({ reason });
}

/** A hook that gets no answer denies its call. */
async function receive(hook: Socket): Promise<void> {
  const asking = createInterface(hook);
  // A CLI is free to exit without reading its answer.
  for (const each of [hook, asking]) each.on("error", () => {});
  const [line] = await once(asking, "line");
  const { waits, event } = JSON.parse(decodeURIComponent(line));
  const guardSaid = waits ? await judge(event) : "";
  // What the CLI printed before it started the hook is already in its pipe, and must go first.
  await new Promise(setImmediate);
  reportTokens();
  if (waits) {
    const caller = callers.push(hook) - 1;
    report({ type: "routelock.call", event, caller, guardSaid });
  } else {
    report({ type: "routelock.hook", event });
    hook.end("{}");
  }
}

async function start({ argv, stdin }: Extract<Order, { is: "start" }>): Promise<void> {
  const code = await supervise(argv, {
    stdin,
    env: { ...process.env, ...plan.env },
    signal: over.signal,
    // A CLI that outlived its hook by a moment would take that for a crash, and run the call.
    stopSignal: "SIGKILL",
    onLine: (line, stream) => process[stream].write(`${line}\n`),
  });
  reportTokens();
  if (meter && code === 0 && tokens === 0) report({ type: "routelock.tokens", total: 0 });
  report({ type: "routelock.exit", code });
}

process.on("SIGTERM", () => orders.close());
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => orders.close());

mkdirSync(plan.folder, { mode: 0o700 });
const server = createServer((hook) => receive(hook).catch(() => hook.destroy()));
// A model can go on without any call that fires a hook.
setInterval(reportTokens, METER_MS).unref();
let running: Promise<void> | undefined;
try {
  fillFolder();
  await once(server.listen(socketIn(plan.folder)), "listening");
  for await (const line of lines) {
    const order: Order = JSON.parse(line);
    if (order.is === "start") running = start(order);
    else callers[order.caller]?.end(JSON.stringify({ refusal: order.refusal }));
  }
} finally {
  // These CLIs start commands in process groups of their own, which can be found only while the CLI lives.
  const strays = await descendantGroups();
  over.abort();
  for (const pid of strays) signalGroup({ pid }, "SIGKILL");
  reportTokens();
  // First, since a daemon that holds the CLI's pipes keeps us waiting for as long as we have before SIGKILL.
  await removeTree(plan.folder);
  await running;
}
process.stdout.write("", () => process.exit(0));
