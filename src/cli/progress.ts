import type { TaskProgress } from "../app/pipeline/work.ts";
import { describeActivity } from "../core/activity.ts";
import type { AgentEvent } from "../core/agent.ts";
import { dollars, duration, tokenCount } from "../core/render.ts";
import type { Item, Task } from "../pipeline/item.ts";
import { describeTask } from "../pipeline/views/status.ts";
import { type Moment, narrate } from "../pipeline/views/timeline.ts";
import { withExcerpt } from "./excerpt.ts";
import { liveLine } from "./live-line.ts";
import { paintFor } from "./terminal.ts";
import { renderMoment } from "./views.ts";

interface ProgressView {
  show(progress: TaskProgress): void;
  /** Takes the live line away, until the next task. */
  rest(): void;
}

/** On stderr: a line for each thing that happened and, on a terminal, a live line for what is happening. */
export function progressView(): ProgressView {
  const stream = process.stderr;
  const paint = paintFor(stream);
  const live = liveLine();
  let now: { label: string; doing: string; runUsd: number; tokens: number } | undefined;

  function rest(): void {
    live.rest();
    now = undefined;
  }
  function begin(item: Item, label: string, announce: boolean): void {
    if (now?.label === label) return;
    const [task, since] = [{ label, doing: "", runUsd: 0, tokens: 0 }, Date.now()];
    now = task;
    live.spin(() => [
      item.stage,
      label,
      duration((Date.now() - since) / 1000),
      dollars(item.costUsd + task.runUsd),
      ...(task.tokens > 0 ? [tokenCount(task.tokens)] : []),
      task.doing,
    ]);
    if (announce && !live.isLive) stream.write(`· ${item.id}: ${label}…\n`);
  }

  function show(progress: TaskProgress): void {
    if (progress.type === "began") {
      begin(progress.item, describeTask(progress.task), progress.task.kind === "agent");
    } else if (progress.type === "queued") {
      begin(progress.item, whyQueued(progress.task), true);
    } else if (progress.type === "ended") {
      rest();
      stream.write(`${renderMoment(brief(narrate(progress.result)), paint)}\n`);
    } else if (progress.type === "logged") note(progress.line.event);
  }
  function note(event: AgentEvent): void {
    if (!now || event.type === "output") return;
    if (event.type === "cost") now.runUsd = event.usd;
    if (event.type === "tokens") now.tokens = event.total;
    now.doing = describeActivity(event)?.replace(/\s+/g, " ").slice(0, 200) ?? now.doing;
  }
  return { show, rest };
}

function whyQueued(task: Task): string {
  if (task.kind === "pause")
    return `waiting for the usage limit to end at ${new Date(task.until).toLocaleString()}`;
  return `${describeTask(task)} is queued, or runs in another process`;
}

// The role gets the whole output and `item show` has it too; here it would bury the story.
function brief(moment: Moment): Moment {
  return { ...moment, findings: moment.findings.map(withExcerpt) };
}
