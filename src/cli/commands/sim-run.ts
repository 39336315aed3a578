import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import { cardPlace, loadCard } from "../../app/sim/cards.ts";
import { executorPrompt } from "../../app/sim/executor.ts";
import { writeReports } from "../../app/sim/reports.ts";
import { type BatchProgress, type RunOptions, runCards } from "../../app/sim/run.ts";
import { type VerifyOptions, verifyTrace } from "../../app/sim/verify.ts";
import { openSimWorkspace } from "../../app/sim/workspace.ts";
import { counted, dollars, printable } from "../../core/render.ts";
import { findingsOf, verdictOf } from "../../core/verdict.ts";
import { seenFrom, summarise } from "../../sim/report/summary.ts";
import { renderRun, renderText } from "../../sim/report/text.ts";
import { verdictOfRuns } from "../../sim/report/verdict.ts";
import type { RunRecord } from "../../sim/result.ts";
import { writeTrace } from "../../sim/trace.ts";
import { liveLine } from "../live-line.ts";
import type { Report } from "../report.ts";
import { interruption, paintFor } from "../terminal.ts";

interface ReportPaths {
  readonly junit?: string;
  readonly html?: string;
}

export async function run(paths: string[], options: RunOptions & ReportPaths): Promise<Report> {
  const signal = interruption();
  const progress = progressView();
  const { folder, records, unchanged } = await runCards(openSimWorkspace(process.cwd()), paths, options, {
    signal,
    show: progress.show,
  }).finally(progress.rest);
  const left = `${counted(unchanged.length, "card")} passed before, with the same directives.`;
  if (!folder)
    return {
      verdict: verdictOf([findingsOf("changed").skip(`Nothing to run: ${left}`)]),
      data: { runs: [], unchanged },
    };
  const report = reportOf(folder, records, options, unchanged.length > 0 ? `Left out: ${left}` : undefined);
  return { ...report, data: { ...report.data, unchanged }, ...(signal.aborted && { exit: "interrupted" }) };
}

export async function verify(card: string, options: VerifyOptions & ReportPaths): Promise<Report> {
  const { folder, record } = await verifyTrace(
    openSimWorkspace(process.cwd()),
    card,
    options,
    interruption(),
  );
  const report = reportOf(folder, [record], options);
  const { checkpoints, improvisations } = record;
  return { ...report, data: { ...report.data, checkpoints, improvisations } };
}

export async function showExecutor(card: string): Promise<Report> {
  const executor = executorPrompt(loadCard(cardPlace(openSimWorkspace(process.cwd()), card)).card);
  const text = `Added to the agent's own instructions:\n\n${executor.instructions}\nThe first message:\n\n${executor.prompt}`;
  return { verdict: verdictOf([]), data: { executor }, text: printable(text) };
}

function reportOf(
  folder: string,
  records: readonly RunRecord[],
  reportPaths: ReportPaths,
  remark?: string,
): Report {
  const reports = writeReports(folder, records, reportPaths);
  const shown = records.map(fromHere);
  const { result, cards, costUsd } = summarise(shown);
  const data = {
    result,
    costUsd,
    folder,
    reports,
    cards: cards.map(({ runs: _, ...card }) => card),
    runs: records,
  };
  const where = `Traces and report: ${pathToFileURL(reports.html)}`;
  const next =
    result === "FAIL" &&
    "To record whether your instructions or the agent are at fault: routelock sim arbitrate";
  const text = [renderText(shown, paintFor(process.stdout)), remark, where, next].filter(Boolean).join("\n");
  return { verdict: verdictOfRuns(shown), data, text };
}

const fromHere = (record: RunRecord) => seenFrom(process.cwd(), record);

/** On stderr: a line for each finished run and, on a terminal, a live line with the latest event. */
function progressView() {
  const live = liveLine();
  let [planned, ended, costUsd, latest] = [0, 0, 0, ""];

  function show(progress: BatchProgress): void {
    if (progress.type === "line") {
      const { run, entry } = progress;
      latest = printable(`${parse(run.loaded.path).name}: ${writeTrace([entry])[0]?.text.slice(0, 200)}`);
      return;
    }
    live.rest();
    if (progress.type === "planned") planned = progress.runs;
    else {
      [ended, costUsd] = [ended + 1, costUsd + progress.record.costUsd];
      if (planned > 1)
        process.stderr.write(`${renderRun(fromHere(progress.record), paintFor(process.stderr))}\n`);
    }
    live.spin(() => [`${ended} of ${counted(planned, "run")} done`, dollars(costUsd), latest]);
  }
  return { show, rest: live.rest };
}
