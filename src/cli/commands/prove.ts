import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { findProject } from "../../app/project.ts";
import { picturesIn } from "../../app/prove/pictures.ts";
import { proveAndKeep } from "../../app/prove/prove-checkout.ts";
import { stateName } from "../../app/state-folder.ts";
import type { Declaration } from "../../core/declaration.ts";
import { problem } from "../../core/problem.ts";
import { duration, printable, renderFindings } from "../../core/render.ts";
import { verdictOf } from "../../core/verdict.ts";
import type { ProofVerdict } from "../../proof/verdict.ts";
import { addToSummary, annotations, inertText, isInActions, summary } from "../actions.ts";
import { withExcerpt } from "../excerpt.ts";
import { liveLine } from "../live-line.ts";
import type { Report } from "../report.ts";
import { interruption, type OutputOptions, paintFor } from "../terminal.ts";

interface ProveOptions extends OutputOptions {
  readonly base?: string;
  readonly check?: readonly string[];
  readonly refactor?: boolean;
  readonly untestable?: string;
  readonly minutes?: number;
  readonly report?: string;
}

const ENDINGS = {
  proved: { exit: "open", colour: "green", says: "Proved." },
  refused: { exit: "closed", colour: "red", says: "Not proved: its author must mend what is marked ✗." },
  undecided: {
    exit: "waiting",
    colour: "yellow",
    says: "Not proved: the owner must decide on what is marked ?.",
  },
} as const;

export async function prove(options: ProveOptions): Promise<Report> {
  const { base, check: checks, minutes } = options;
  const [signal, live, began] = [interruption(), liveLine(), Date.now()];
  function onProgress(doing: string): void {
    if (live.isLive) live.spin(() => [printable(doing), duration((Date.now() - began) / 1000)]);
    else process.stderr.write(inertText(`· ${printable(doing)}…\n`));
  }
  try {
    const verdict = await proveAndKeep({
      cwd: process.cwd(),
      base,
      checks,
      declaration: declarationOf(options),
      minutes,
      signal,
      onProgress,
    });
    if (isInActions()) await tellActions(verdict, options);
    return reportOn(verdict, await pageOn(verdict, options.report));
  } catch (error) {
    if (!signal.aborted) throw error;
    return {
      verdict: { ...verdictOf([]), open: false },
      exit: "interrupted",
      before: "Stopped. Your checkout is as it was.",
    };
  } finally {
    live.rest();
  }
}

function declarationOf({ refactor, untestable }: ProveOptions): Declaration | undefined {
  if (untestable === undefined) return refactor ? { is: "refactor" } : undefined;
  if (untestable.trim()) return { is: "untestable", reason: untestable.trim() };
  throw problem(
    "usage",
    "--untestable needs the reason, for the owner.",
    'routelock prove --untestable "It only runs on Windows"',
  );
}

async function tellActions({ result, findings }: ProofVerdict, { json }: OutputOptions): Promise<void> {
  const { root } = await findProject(process.cwd());
  const brief = findings.map(withExcerpt);
  // A runner reads commands from both streams.
  for (const line of annotations(brief, root)) (json ? process.stderr : process.stdout).write(`${line}\n`);
  addToSummary(summary(`Routelock · ${ENDINGS[result].says}`, brief));
}

/** Where it was written. Unless it is asked for, there is one only when the owner has something to look at. */
async function pageOn(verdict: ProofVerdict, asked: string | undefined): Promise<string | undefined> {
  const { result, findings, evidence, pictures } = verdict;
  const isWorthALook = evidence.screenshots.length > 0 || evidence.measures.some(({ isWorse }) => isWorse);
  if (asked === undefined && !isWorthALook) return undefined;
  const { root, state } = await findProject(process.cwd());
  const { writeEvidenceReport } = await import("../evidence-report.ts");
  return writeEvidenceReport(asked ?? join(state, "reports", `${stateName(basename(root), root)}.html`), {
    title: { proved: "Proved", refused: "Refused", undecided: "For the owner to decide" }[result],
    findings,
    evidence,
    base64Of: async (picture) => picturesIn(pictures).read(picture).toString("base64"),
  });
}

function reportOn({ open, findings, ...data }: ProofVerdict, report: string | undefined): Report {
  const { exit, colour, says } = ENDINGS[data.result];
  const paint = paintFor(process.stdout);
  const where = report ? printable(`The report: ${pathToFileURL(report)}\n`) : "";
  const isEmpty = findings.every(({ check }) => check === "patch");
  return {
    verdict: { open, findings },
    data: { ...data, report: report ?? null },
    exit,
    text: `${renderFindings(findings.map(withExcerpt), paint)}\n\n${where}${isEmpty ? "There is nothing to prove." : paint(colour, says)}`,
  };
}
