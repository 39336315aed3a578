import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { proofsOf } from "../../app/pipeline/facts.ts";
import { shortTitleOf } from "../../artifacts/request.ts";
import { problem } from "../../core/problem.ts";
import { printable } from "../../core/render.ts";
import { verdictOf } from "../../core/verdict.ts";
import { withItem } from "../answered.ts";
import { writeEvidenceReport } from "../evidence-report.ts";
import type { Report } from "../report.ts";

export function evidence(id: string, options: { readonly report?: string }): Promise<Report> {
  return withItem(id, async (pipeline, item) => {
    const proof = (await proofsOf(pipeline, item)).at(-1);
    if (!proof)
      throw problem("item", `No patch of ${item.id} has been proved.`, `routelock item show ${item.id}`);
    const { findings, evidence } = proof;
    const file = options.report ?? join(pipeline.project.state, "reports", `${item.id}.html`);
    const report = await writeEvidenceReport(file, {
      title: `${item.id}: ${shortTitleOf(item.text)}`,
      findings,
      evidence,
      base64Of: ({ sha256 }) => pipeline.store.picture(item.id, sha256),
    });
    return {
      verdict: verdictOf([]),
      data: { report, evidence },
      text: printable(`The report: ${pathToFileURL(report)}`),
    };
  });
}
