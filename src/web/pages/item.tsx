import type { Link } from "../../app/dashboard/links.ts";
import { shortTitleOf } from "../../artifacts/request.ts";
import { dollars, duration, printable } from "../../core/render.ts";
import type { Item } from "../../pipeline/item.ts";
import { evidenceExhibit, storedDocuments } from "../../pipeline/views/exhibits.ts";
import { type Signal, signalsOf, spendingOf } from "../../pipeline/views/signals.ts";
import { narrate } from "../../pipeline/views/timeline.ts";
import type { LogLine, Recorded } from "../../store/store.ts";
import { Exhibits } from "../exhibits.tsx";
import { Age, Badge, Code, Findings, Links } from "../parts.tsx";
import { LatestActivity } from "./activity.tsx";
import { Now } from "./item-now.tsx";

interface ItemView {
  readonly item: Item;
  readonly history: readonly Recorded[];
  readonly logs: readonly LogLine[];
  readonly links: readonly Link[];
  /** As `queuedBehind` has it. */
  readonly behind: readonly string[] | undefined;
  /** What the owner had typed, if it was refused. */
  readonly typed: string;
}

export function ItemPage({ item, history, logs, links, behind, typed }: ItemView) {
  const events = history.map(({ event }) => event);
  const proof = events.flatMap((event) => ("proof" in event && event.proof) || []).at(-1);
  const evidence = evidenceExhibit(item.id, proof?.evidence);
  return (
    <>
      <p class="quiet">
        {item.id} · route {item.route.name} · {item.priority} · lands on {item.branch} · requested{" "}
        <Age since={item.createdAt} />
        <Links links={links} />
      </p>
      <h1>{printable(shortTitleOf(item.text))}</h1>
      <ol class="route" aria-label="The route">
        {signalsOf(item, events, behind !== undefined).map(signal)}
      </ol>
      <Now item={item} behind={behind} typed={typed} />
      {evidence && <Exhibits exhibits={[evidence]} />}
      <div class="halves">
        <section class="panel">
          <h2>Verdicts and events</h2>
          {history.length === 0 && <p class="quiet">Nothing has happened yet.</p>}
          <ol class="moments">{history.map(moment).reverse()}</ol>
        </section>
        <div>
          <Spent item={item} history={history} />
          <LatestActivity id={item.id} logs={logs} />
          <section class="panel">
            <h2>The request</h2>
            <Code text={item.text} />
          </section>
          <Exhibits exhibits={storedDocuments(item)} />
        </div>
      </div>
    </>
  );
}

const ASPECTS = {
  open: ["good", "✓", "open"],
  working: ["busy", "▸", "working"],
  queued: ["quiet", "–", "queued"],
  paused: ["quiet", "–", "paused"],
  stopped: ["quiet", "–", "stopped"],
  waiting: ["waiting", "◆", "your turn"],
  closed: ["bad", "✗", "closed"],
  ahead: ["quiet", "", "ahead"],
} as const;

function signal({ gate, aspect, returns }: Signal) {
  const [tone, mark, word] = ASPECTS[aspect];
  return (
    <li class={tone}>
      <span class="lamp" aria-hidden="true">
        {mark}
      </span>
      <div>
        <strong>{gate.id}</strong> <span class="aspect">{word}</span>
        <p class="quiet">{gate.title}</p>
        {returns.map(({ to, times }) => (
          <p class="return">
            ↩ {times}× to the {to}
          </p>
        ))}
      </div>
    </li>
  );
}

const MOMENTS = { good: "good", bad: "bad", plain: "quiet" } as const;

function moment({ at, event }: Recorded, index: number) {
  const { tone, says, findings } = narrate(event);
  const headline = (
    <>
      <Badge tone={MOMENTS[tone]}>{printable(says)}</Badge>{" "}
      <span class="quiet">
        <Age since={at} />
      </span>
    </>
  );
  return (
    <li>
      {findings.length === 0 ? (
        headline
      ) : (
        <details id={`moment-${index}`}>
          <summary>{headline}</summary>
          <Findings findings={findings} />
        </details>
      )}
    </li>
  );
}

function Spent({ item, history }: Pick<ItemView, "item" | "history">) {
  const stages = spendingOf(history.map(({ event }) => event));
  if (stages.length === 0) return null;
  return (
    <section class="panel">
      <h2>
        Agents' time and cost <span class="quiet">{dollars(item.costUsd)} in all</span>
      </h2>
      <table>
        <thead>
          <tr>
            <th>Stage</th>
            <th>Runs</th>
            <th>Time</th>
            <th>Cost</th>
          </tr>
        </thead>
        <tbody>
          {stages.map(({ stage, runs, seconds, costUsd }) => (
            <tr>
              <td>{stage}</td>
              <td>{runs}</td>
              <td>{duration(seconds)}</td>
              <td>{dollars(costUsd)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
