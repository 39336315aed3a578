import { known } from "../core/fact.ts";
import { counted } from "../core/render.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { descendants, prose } from "../markdown/document.ts";
import { COMMENT } from "../markdown/lines.ts";
import { type Artifact, type ItemFolder, orPass, readArtifact } from "./artifact.ts";
import { idsOf, type NumberedEntry, provedBy, readEntries } from "./entries.ts";
import { FILES } from "./files.ts";
import { looseLabels, mentions, mistypedIds, type Prefix } from "./ids.ts";
import { readTestPlan, type TestCase } from "./test-plan.ts";

export function checkAnalysis(folder: ItemFolder): readonly Finding[] {
  const brd = readArtifact(folder, FILES.brd, "brd");
  const trz = readArtifact(folder, FILES.trz, "trz");
  const criteria = readArtifact(folder, FILES.criteria, "acceptance-criteria");
  const plan = readTestPlan(folder);

  const faults = [brd, trz, criteria, plan].flatMap((reading) => reading.faults);
  const valid = orPass(faults, "artifact", "Artifacts 01 to 04 are valid.");
  if (!brd.artifact || !trz.artifact || !criteria.artifact || !plan.cases) return valid;
  const planText = known(folder.files.get(FILES.testPlan)) ?? "";
  return [...valid, ...checkCoverage(brd.artifact, trz.artifact, criteria.artifact, plan.cases, planText)];
}

function checkCoverage(
  brd: Artifact,
  trz: Artifact,
  acceptance: Artifact,
  cases: readonly TestCase[],
  planText: string,
): readonly Finding[] {
  const requirements = numbered(trz, "REQ", "- REQ-1: The export has a header row.");
  const criteria = numbered(acceptance, "AC", "- AC-1 (REQ-1): The first line is `id,name`.");
  const required = idsOf(requirements.entries);
  const proved = new Set(criteria.entries.flatMap((entry) => provedBy(entry, required)));
  const tested = new Set(cases.flatMap(({ covers }) => covers));
  const at = ({ name }: Artifact, { line }: NumberedEntry) => findingsOf("coverage", `${name}:${line}`).block;

  const faults = [...requirements.faults, ...criteria.faults];
  for (const entry of requirements.entries.filter(({ id }) => !proved.has(id))) {
    faults.push(at(trz, entry)(`${entry.id} has no acceptance criterion.`, `Add one to ${FILES.criteria}.`));
  }
  for (const entry of criteria.entries) {
    const block = at(acceptance, entry);
    if (provedBy(entry, required).length === 0) {
      faults.push(block(`${entry.id} names no requirement.`, "Name the REQ-n that it proves."));
    }
    if (!tested.has(entry.id)) {
      faults.push(block(`${entry.id} has no test case.`, `Add a case that covers it to ${FILES.testPlan}.`));
    }
  }
  for (const artifact of [brd, trz, acceptance]) {
    const text = prose(artifact.document.tree);
    const named = (prefix: Prefix, home: Artifact) => {
      if (artifact !== home) return mentions(text, prefix);
      // Where an entry belongs, one that was not read as such must not go unnoticed.
      const shown = `${text}\n${textOfHtml(home)}`;
      return [...new Set([...mentions(shown, prefix), ...looseLabels(shown, prefix)])];
    };
    faults.push(...dangling(artifact, named("REQ", trz), requirements.entries, "REQ"));
    faults.push(...dangling(artifact, named("AC", acceptance), criteria.entries, "AC"));
  }
  faults.push(...dangling({ name: FILES.testPlan, text: planText }, [...tested], criteria.entries, "AC"));

  const totals = [
    counted(requirements.entries.length, "requirement"),
    counted(criteria.entries.length, "criterion", "criteria"),
    counted(cases.length, "test case"),
  ];
  return orPass(faults, "coverage", `${totals.join(", ")}: each is covered by the next.`);
}

function textOfHtml({ document }: Artifact): string {
  const html = [...descendants(document.tree)].flatMap((node) => (node.type === "html" ? node.value : []));
  return html
    .join("\n")
    .replace(COMMENT, "")
    .replace(/<[^<>]*>/g, "\n");
}

function numbered({ name, text, document }: Artifact, prefix: Prefix, example: string) {
  const { entries, repeated } = readEntries(document, prefix);
  const faults = repeated.map(({ id, line }) =>
    findingsOf("coverage", `${name}:${line}`).block(`${id} is defined twice.`, "Give each its own number."),
  );
  for (const label of new Set(mistypedIds(prose(document.tree).split("\n"), prefix, idsOf(entries)))) {
    const line = text.split("\n").findIndex((written) => written.includes(label)) + 1;
    faults.push(
      findingsOf("coverage", line ? `${name}:${line}` : name).block(
        `"${label}" looks like an id, but is not counted as one.`,
        `Write it like: ${example} If it is none, begin the line with other words.`,
      ),
    );
  }
  if (entries.length === 0) {
    const fix = `Start a list item or a heading with its id, like: ${example}`;
    faults.push(findingsOf("coverage", name).block(`It defines no ${prefix}-n.`, fix));
  }
  return { entries, faults };
}

function dangling(
  { name, text }: Pick<Artifact, "name" | "text">,
  ids: readonly string[],
  defined: readonly NumberedEntry[],
  prefix: Prefix,
): Finding[] {
  const home = prefix === "REQ" ? FILES.trz : FILES.criteria;
  const existing = idsOf(defined);
  const missing = ids.filter((id) => !existing.has(id));
  if (missing.length === 0) return [];

  const mentioned = text
    .split("\n")
    .flatMap((line, index) =>
      mentions(line, prefix, () => true).map((id) => [id, `${name}:${index + 1}`] as const),
    );
  const firstPlaces = new Map(mentioned.reverse());
  return missing.map((id) =>
    findingsOf("reference", firstPlaces.get(id) ?? name).block(
      `It refers to ${id}, which ${home} does not define.`,
      "Start a list item or a heading with that id, or correct it.",
    ),
  );
}
