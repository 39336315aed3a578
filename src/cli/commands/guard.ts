import { isAbsolute, relative } from "node:path";
import { explainCall } from "../../app/guard/explain.ts";
import { readLog } from "../../app/guard/log.ts";
import { logOf } from "../../app/guard/log-search.ts";
import { findProject } from "../../app/project.ts";
import { printable } from "../../core/render.ts";
import { verdictOf } from "../../core/verdict.ts";
import type { Report } from "../report.ts";
import { paintFor } from "../terminal.ts";
import { clock, indented, renderTable } from "../views.ts";

const WRITES_SHOWN = 40;

export async function explain(command: string): Promise<Report> {
  const cwd = process.cwd();
  const call = { tool: "shell", cwd, actions: [{ kind: "shell", command } as const] };
  const { verdict, answer, effects } = await explainCall(call);

  const near = (path: string) =>
    relative(cwd, path).startsWith("../../..") || isAbsolute(relative(cwd, path))
      ? path
      : relative(cwd, path) || ".";
  const writes = effects.writes.map(({ path, how, by, folder }) => ({
    path,
    how,
    by,
    folder: folder === true,
  }));
  const rows = writes
    .slice(0, WRITES_SHOWN)
    .map(({ path, how, by, folder }) => [how, near(path) + (folder ? "/" : ""), by]);
  const more = writes.length > WRITES_SHOWN ? `\nand ${writes.length - WRITES_SHOWN} more` : "";
  return {
    verdict,
    data: { answer: answer.is, writes, unknown: effects.unknown },
    before: rows.length > 0 ? printable(renderTable(rows)) + more : "No write was found.",
  };
}

export async function log(options: { readonly last: number; readonly all?: boolean }): Promise<Report> {
  const project = options.all ? undefined : await findProject(process.cwd());
  const entries = (project ? logOf(project) : readLog()).slice(-options.last);

  const paint = paintFor(process.stdout);
  const blocks = entries.map(({ at, root: where, host, tool, input, answer, why }) => {
    const headline = `${paint("dim", clock(at))} ${paint(answer === "allow" ? "yellow" : "red", answer)} ${printable(`${host} ${tool}${where === project?.root ? "" : ` in ${where}`}`)}`;
    return [headline, indented(printable(input), "  │ "), indented(printable(why))]
      .filter(Boolean)
      .join("\n");
  });
  return {
    verdict: verdictOf([]),
    data: { entries },
    before: blocks.join("\n\n") || "Nothing has been denied, and every call was understood.",
  };
}
