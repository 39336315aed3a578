import { Outage } from "../../core/problem.ts";
import { firstLine } from "../../core/text.ts";
import type { Item } from "../../pipeline/item.ts";
import { summaryOf } from "../../pipeline/views/status.ts";
import { ownerEnvironment } from "../../system/environment.ts";
import { patientFetch } from "../../system/http.ts";
import { supervise } from "../../system/process.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { ticketLink } from "../pipeline/services.ts";

const COMMAND_MS = 30_000;

/** Announces an escalation once on each channel. One that fails is tried again, and does not hold the other up. */
export async function notify(pipeline: Pipeline, item: Item): Promise<void> {
  const { config, store, project } = pipeline;
  const { id, serial, state } = item;
  if (state.is !== "escalated") return;
  const { cause, says, until } = state.escalation;
  const link = ticketLink(pipeline, id);
  const standing = until ? `is paused until ${until}` : "needs a person";
  // Chat services show `text`, and read <…> in it as a mention or a link.
  const text = `${id} ${standing} (${cause}). ${firstLine(says).replace(/[<>]/g, "")} ${link}`;
  const body = JSON.stringify({
    schema: 1,
    event: "escalation",
    key: `${id}/${serial}`,
    text,
    link,
    item: summaryOf(item),
  });

  const marks = await store.marks(id);
  const { webhook, command } = config.notify;
  const channels = {
    webhook: webhook && (() => post(webhook, body)),
    command: command && (() => run(command, body, project.root)),
  };
  const sent = await Promise.allSettled(
    Object.entries(channels).map(async ([channel, send]) => {
      const mark = `notified-${channel}-${serial}`;
      if (!send || marks[mark]) return;
      await send();
      await store.mark(id, mark, "yes");
    }),
  );
  for (const each of sent) if (each.status === "rejected") throw each.reason;
}

async function post(url: string, body: string): Promise<void> {
  const answer = await patientFetch(url, {
    method: "POST",
    body,
    headers: { "content-type": "application/json" },
  });
  await answer.body?.cancel();
  if (!answer.ok) throw new Outage(`pipeline.notify.webhook answered ${answer.status}.`);
}

async function run(line: string, stdin: string, cwd: string): Promise<void> {
  const signal = AbortSignal.timeout(COMMAND_MS);
  const code = await supervise(["/bin/sh", "-c", line], {
    cwd,
    stdin,
    signal,
    env: ownerEnvironment(),
    onLine() {},
  });
  if (code !== 0)
    throw new Outage(`pipeline.notify.command ${code === null ? "was killed" : `exited ${code}`}.`);
}
