import { shortTitleOf } from "../../artifacts/request.ts";
import { describeActivity } from "../../core/activity.ts";
import { counted, printable } from "../../core/render.ts";
import { abridged } from "../../core/text.ts";
import type { Item } from "../../pipeline/item.ts";
import type { LogLine } from "../../store/store.ts";
import { itemPath, Pager } from "../parts.tsx";

export const LATEST_LINES = 40;
export const LINES_PER_PAGE = 500;
const SAID_LENGTH = 400;

export const activityPath = (id: string) => `${itemPath(id)}/activity`;

/** `logs` are the newest, and one more than is shown if there is one. */
export function LatestActivity({ id, logs }: { readonly id: string; readonly logs: readonly LogLine[] }) {
  const lines = logs.slice(-LATEST_LINES).flatMap((line) => entry(line, "briefly"));
  return (
    <section class="panel">
      <h2>
        Activity <span class="quiet">newest first</span>
      </h2>
      {lines.length > 0 && <ol class="activity">{lines.reverse()}</ol>}
      {logs.length === 0 ? (
        <p class="quiet">No agent or command has said anything yet.</p>
      ) : (
        <p>
          {logs.length > LATEST_LINES && "Older lines are left out here. "}
          <a href={activityPath(id)}>Read the whole log</a>
        </p>
      )}
    </section>
  );
}

interface LogView {
  readonly item: Item;
  readonly lines: readonly LogLine[];
  readonly page: number;
  readonly pages: number;
}

export function ActivityPage({ item: { id, text }, lines, page, pages }: LogView) {
  const entries = lines.flatMap((line) => entry(line, "in full"));
  const pathOf = (number: number) => `${activityPath(id)}?page=${number}`;
  return (
    <>
      <p>
        <a href={itemPath(id)}>Back to the item</a>{" "}
        <span class="quiet">· {printable(shortTitleOf(text))} · oldest first</span>
      </p>
      <Pager label="Pages of the log" page={page} pages={pages} pathOf={pathOf} />
      <div class="panel">
        {entries.length > 0 ? <ol class="activity">{entries}</ol> : <p class="quiet">Nothing was said.</p>}
      </div>
      <Pager label="More of the log" page={page} pages={pages} pathOf={pathOf} />
    </>
  );
}

function entry({ at, source, event }: LogLine, how: "briefly" | "in full") {
  const text = describeActivity(event);
  if (!text) return [];
  const said =
    event.type === "output" ? (
      <details id={how === "briefly" ? `output-${at}` : undefined} open={how === "in full"}>
        <summary>
          {event.failed ? "failed" : "output"}, {counted(text.split("\n").length, "line")}
        </summary>
        {text}
      </details>
    ) : (
      <span>{how === "briefly" ? abridged(text, SAID_LENGTH) : text}</span>
    );
  return (
    <li>
      <span class="quiet" title={at}>
        {source}
      </span>
      {said}
    </li>
  );
}
