import { isSlipOf } from "../core/nearest.ts";
import { counted } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { hasContent, prose, sections } from "../markdown/document.ts";
import { wordField } from "../markdown/fields.ts";
import { type Appraisal, appraisalOf } from "./appraisal.ts";
import {
  type Artifact,
  bodyOf,
  describeKey,
  type ItemFolder,
  orPass,
  placeOfKey,
  readArtifact,
} from "./artifact.ts";
import { FILES, folderOf } from "./files.ts";

const ADR_NAME = new RegExp(`^${FILES.adrs}/\\d{3}-[^/]+\\.md$`);

const ADR_SECTIONS = {
  Context: /context|контекст/i,
  Decision: /decision|решение/i,
  Consequences: /consequences|последствия/i,
};

/** Diagrams and an index may lie beside the ADRs. */
export function adrNames({ files }: ItemFolder): string[] {
  return [...files.keys()].filter(
    (name) => name.startsWith(`${FILES.adrs}/`) && /(?<!\/readme)\.md$/i.test(name),
  );
}

/** `objections` are the ADRs that send the item back to the analyst. */
export function checkAdrs(folder: ItemFolder): { findings: readonly Finding[]; objections: Artifact[] } {
  const names = adrNames(folder);
  if (names.length === 0) {
    const fix = `Write ${folderOf(folder.item)}/${FILES.adrs}/001-<slug>.md.`;
    return { findings: [findingsOf("adr").block("There is no ADR.", fix)], objections: [] };
  }

  const readings = names.map((name) => readArtifact(folder, name, "adr"));
  const adrs = readings.flatMap(({ artifact }) => artifact ?? []);
  const faults = [...readings.flatMap((reading) => reading.faults), ...adrs.flatMap(adrFaults)];
  return {
    findings: orPass(faults, "adr", `${counted(names.length, "valid ADR")}.`),
    objections: adrs.filter(({ fields }) => wordField(fields, "verdict") === "back-to-analysis"),
  };
}

/** An objection counts even beside a record that is invalid. */
export function readAdrs(folder: ItemFolder): Appraisal {
  const { findings, objections } = checkAdrs(folder);
  if (objections.length === 0) return appraisalOf(findings);
  return {
    says: "no",
    text: objections.map(({ text }) => text).join("\n"),
    findings: objections.map((adr) =>
      findingsOf("adr", adr.name).block(
        "It sends the item back to analysis.",
        "The analyst has to answer it.",
        bodyOf(adr),
      ),
    ),
  };
}

function adrFaults({ name, text, fields, document }: Artifact): Finding[] {
  const { block } = findingsOf("adr", name);
  const faults = ADR_NAME.test(name) ? [] : [block("It is misnamed.", `Name it ${FILES.adrs}/NNN-slug.md.`)];

  // A misspelt objection must not pass for consent.
  for (const key of fields.keys()) {
    const value = wordField(fields, key);
    const objects = value === "back-to-analysis";
    const seemsTo = isSlipOf("verdict", key) && /back|anal|reject|return/.test(value);
    if ((key === "verdict" && objects) || !(objects || seemsTo)) continue;
    faults.push(
      findingsOf("adr", placeOfKey(name, text, key)).block(
        describeKey(fields, key),
        "Set `verdict: back-to-analysis`, or leave the key out.",
      ),
    );
  }
  const written = sections(document).filter(({ body }) => hasContent(body));
  for (const [title, pattern] of Object.entries(ADR_SECTIONS)) {
    if (written.some(({ heading }) => pattern.test(/\p{L}+/u.exec(prose(heading))?.[0] ?? ""))) continue;
    faults.push(
      block(`Its ${title} section is missing or empty.`, `Write it under the heading \`## ${title}\`.`),
    );
  }
  return faults;
}

export function checkUiDesign(folder: ItemFolder): readonly Finding[] {
  return orPass(
    readArtifact(folder, FILES.design, "ui-design").faults,
    "artifact",
    "The UI design is valid.",
  );
}
