import { resolve } from "node:path";
import { type Evidence, type Picture, picturesOf } from "../core/evidence.ts";
import type { Finding } from "../core/verdict.ts";
import { writeWhole } from "../system/files.ts";
import { evidenceReport } from "../web/evidence.tsx";

interface Contents {
  readonly title: string;
  readonly findings: readonly Finding[];
  readonly evidence: Evidence;
  base64Of(picture: Picture): Promise<string | undefined>;
}

/** Answers with the file's whole path. */
export async function writeEvidenceReport(
  file: string,
  { base64Of, ...contents }: Contents,
): Promise<string> {
  const sources = new Map<string, string>();
  for (const picture of picturesOf(contents.evidence)) {
    const base64 = await base64Of(picture);
    if (base64) sources.set(picture.sha256, `data:image/png;base64,${base64}`);
  }
  writeWhole(resolve(file), evidenceReport({ ...contents, sourceOf: ({ sha256 }) => sources.get(sha256) }));
  return resolve(file);
}
