import { listItems, withStore } from "../../app/pipeline/store.ts";
import { findProject } from "../../app/project.ts";
import { shortTitleOf } from "../../artifacts/request.ts";
import { describeActivity } from "../../core/activity.ts";
import { renderExhibits } from "../../core/approval-view.ts";
import { dollars, printable, renderFindings } from "../../core/render.ts";
import { shortened } from "../../core/text.ts";
import { verdictOf } from "../../core/verdict.ts";
import { storedDocuments } from "../../pipeline/views/exhibits.ts";
import { standingOf, summaryOf } from "../../pipeline/views/status.ts";
import { narrate } from "../../pipeline/views/timeline.ts";
import type { LogLine } from "../../store/store.ts";
import type { Report } from "../report.ts";
import { paintFor } from "../terminal.ts";
import { clock, indented, renderMoment, renderTable, routeLines } from "../views.ts";

export async function list(): Promise<Report> {
  const items = (await listItems(await findProject(process.cwd()))).map(summaryOf);
  const rows = items.map(({ id, route, stage, status, waitingFor, escalation, priority, costUsd, title }) => {
    const why = waitingFor ?? escalation?.cause;
    return [
      id,
      stage,
      why ? `${status}: ${why}` : status,
      priority,
      dollars(costUsd),
      route,
      shortened(printable(title), 80),
    ];
  });
  const table = renderTable([["ITEM", "STAGE", "STATUS", "PRIORITY", "COST", "ROUTE", "TITLE"], ...rows]);
  return {
    verdict: verdictOf([]),
    data: { items },
    before: rows.length > 0 ? table : 'No work items yet. Start one with: routelock run "<request>"',
  };
}

export async function show(id: string, options: { readonly logs?: boolean }): Promise<Report> {
  const project = await findProject(process.cwd());
  return withStore(project, async (store) => {
    const item = await store.get(id);
    const summary = summaryOf(item);
    const timeline = (await store.history(item.id)).map(({ at, event }) => ({
      at,
      type: event.type,
      ...narrate(event),
    }));
    const logs = await store.logs(item.id);

    const paint = paintFor(process.stdout);
    const told = timeline.map((moment) => ({ at: moment.at, text: renderMoment(moment, paint) }));
    const entries = [...(options.logs ? logs.flatMap(logEntry) : []), ...told].sort((a, b) =>
      a.at.localeCompare(b.at),
    );
    const documents = storedDocuments(item);
    const before = [
      paint("bold", printable(`${item.id}: ${shortTitleOf(item.text)}`)),
      `Stage ${item.stage} · priority ${item.priority} · lands on ${item.branch} · cost ${dollars(item.costUsd)}`,
      routeLines(item.route),
      item.head && item.state.is !== "closed" ? `Its work so far: routelock item diff ${item.id}\n` : "",
      ...entries.map(
        ({ at, text }) =>
          `${paint("dim", clock(at))} ${indented(text, " ".repeat(clock(at).length + 1)).trimStart()}`,
      ),
      ...(documents.length > 0 ? ["", renderExhibits(documents, paint)] : []),
    ].join("\n");
    const after = renderFindings(standingOf(item).findings.slice(-1), paint);
    return { verdict: verdictOf([]), data: { item: summary, timeline, logs, documents }, before, after };
  });
}

function logEntry({ at, source, event }: LogLine): { at: string; text: string }[] {
  const text = describeActivity(event);
  return text ? [{ at, text: text.replace(/^/gm, `  ${source} │ `).replace(/^ /, "·") }] : [];
}
