import { nearest } from "../core/nearest.ts";
import { blocks, type Finding, findingsOf } from "../core/verdict.ts";
import { checkAnalysis } from "./analysis.ts";
import { type Appraisal, readReview, readTestReport } from "./appraisal.ts";
import { type ItemFolder, readArtifact } from "./artifact.ts";
import { adrNames, checkAdrs, checkUiDesign } from "./design.ts";
import { ANALYSIS_FILES, FILES } from "./files.ts";

/**
 * The faults of the documents that an item has so far, for `spec check`, which knows no route. An analysis that lacks
 * one of its four files is at fault.
 */
export function folderFaults(folder: ItemFolder): Finding[] {
  const has = (file: string) => folder.files.has(file);

  const findings = [
    ...(has(FILES.request) ? readArtifact(folder, FILES.request, "business-request").faults : []),
    ...(ANALYSIS_FILES.some(has) ? checkAnalysis(folder) : []),
    ...(adrNames(folder).length > 0 ? checkAdrs(folder).findings : []),
    ...(has(FILES.design) ? checkUiDesign(folder) : []),
    ...(has(FILES.review) ? faultsOf(readReview(folder)) : []),
    ...(has(FILES.report) ? faultsOf(readTestReport(folder)) : []),
  ];
  // The analysis and the test report both read the test plan.
  return [
    ...new Map(findings.filter(blocks).map((fault) => [`${fault.subject} ${fault.says}`, fault])).values(),
  ];
}

const DOCUMENTS = Object.values(FILES)
  .filter((name) => name !== FILES.approval)
  .map((name) => (name === FILES.adrs ? `${name}/NNN-slug.md` : name));

/**
 * Warns of files that no gate will read: each of them if the item has no document at all, and else those that have
 * the number of a document that it lacks. Other files are the team's own notes.
 */
export function misnamed({ files }: ItemFolder): Finding[] {
  const names = [...files.keys()];
  const isDocument = (name: string) => DOCUMENTS.includes(name) || name.startsWith(`${FILES.adrs}/`);
  const numberOf = (name: string) => Number.parseInt(name, 10);
  const taken = new Set(names.filter(isDocument).map(numberOf));
  const mockUps = FILES.design.replace(".md", "/");
  return names
    .filter((name) => !isDocument(name) && !name.startsWith(mockUps) && !taken.has(numberOf(name)))
    .flatMap((name) => {
      const numbered = DOCUMENTS.find((document) => numberOf(document) === numberOf(name));
      if (!numbered && taken.size > 0) return [];
      return findingsOf("work-item", name).warn(
        "No document of a work item has this name, so it is not checked.",
        `Rename it: the nearest name is ${numbered ?? nearest(name, DOCUMENTS)}.`,
      );
    });
}

/** A review that asks for changes is a sound document of work in progress. */
function faultsOf({ says, findings }: Appraisal): readonly Finding[] {
  return says === "no" ? [] : findings;
}
