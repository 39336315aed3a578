import { isSlipOf } from "../../core/nearest.ts";
import { folded, withPlainLines } from "../../core/text.ts";
import { mapLines } from "../../markdown/fences.ts";
import { type Piece, readPieces } from "./fixture/blocks.ts";
import { type CardLine, codeLines, type Diagnostics, fenceOf, HEADING, isBlank } from "./lines.ts";

const NAMES = {
  Fixture: /^(fixtures?|фикстур[аы])$/,
  Entry: /^(entry|вход)$/,
  "Operator Script": /^(operator(['’]s)? script|(сценарий|скрипт|ответы) оператора)$/,
  Stop: /^(stop|стоп|остановка)$/,
  Checkpoints: /^(checkpoints?|чек-?по[ий]нты|контрольные точки)$/,
};

export type SectionName = keyof typeof NAMES;

export const REQUIRED: readonly SectionName[] = ["Entry", "Stop", "Checkpoints"];

export interface Section {
  /** Of its heading. */
  readonly line: number;
  readonly lines: CardLine[];
}

interface Sections {
  readonly sections: ReadonlyMap<SectionName, Section>;
  /** The Fixture's content, which its section does not hold. */
  readonly pieces: readonly Piece[];
}

/** True of a half-written card too, but not of a page that shows a card in a code block. */
export function looksLikeCard(text: string): boolean {
  const names = new Set<SectionName>();
  const near = new Set<SectionName | undefined>();
  mapLines(withPlainLines(text), (line, isCode) => {
    if (!isCode && /^\s*#/.test(line)) near.add(nearName(line));
    const name = sectionName(line);
    // Fences cannot be trusted below the Fixture's heading.
    if (name && (!isCode || names.has("Fixture"))) names.add(name);
    return "";
  });
  if (REQUIRED.every((name) => near.has(name))) return true;
  return names.size >= 2 && (names.has("Fixture") || names.has("Entry") || names.has("Operator Script"));
}

/**
 * A fence hides a card's heading only in the Fixture and under Checkpoints. So however the fences are broken,
 * checkpoints cannot become part of what the Executor is given.
 */
export function splitSections(written: readonly CardLine[], diagnostics: Diagnostics): Sections {
  const lines = withHeadingsMended(written, diagnostics);
  const sections = new Map<SectionName, Section>();
  let pieces: readonly Piece[] = [];
  let at = lines.findIndex((line) => sectionName(line.text));

  for (let heading = lines[at]; heading; heading = lines[at]) {
    const name = sectionName(heading.text);
    const isNew = name !== undefined && !sections.has(name);
    let body: CardLine[] = [];
    if (isNew && name === "Fixture") {
      const reach = lines.slice(at + 1, fixtureLimit(lines, at, sections));
      const fixture = readPieces(reach, (line) => sectionName(line.text), diagnostics);
      pieces = fixture.pieces;
      at += fixture.length;
    } else body = bodyAt(lines, at + 1, isNew ? name : undefined);

    if (isNew) sections.set(name, { line: heading.number, lines: body });
    else reportExtra(heading, name, diagnostics);
    at += body.length + 1;
  }
  if (!sections.has("Fixture")) reportFilesAbove(lines, diagnostics);
  return { sections, pieces };
}

function sectionName(line: string): SectionName | undefined {
  const [, heading] = /^ {0,3}##\s(.{1,200})$/.exec(line.trimEnd()) ?? [];
  if (!heading) return undefined;
  const words = heading.replace(/\(.*\)|[*_#:]/g, "").replace(/\s+/g, " ");
  return (Object.keys(NAMES) as SectionName[]).find((name) => NAMES[name].test(folded(words.trim())));
}

/** The section that a title names, with any number, marks or emoji, and with one slip of the pen in a long name. */
function nearName(title: string): SectionName | undefined {
  const words =
    folded(title.slice(0, 200).replace(/\(.*\)/, ""))
      .match(/[\p{L}'’]+/gu)
      ?.join(" ") ?? "";
  const isSlip = (name: string) => name.length > "Entry".length && isSlipOf(folded(name), words);
  return (Object.keys(NAMES) as SectionName[]).find((name) => NAMES[name].test(words) || isSlip(name));
}

const UNDERLINE = /^ {0,3}(?:-{3,}|={3,})\s*$/;
const TITLE = /^ {0,3}(?:#|\*\*[^*]+\*\*:?\s*$)/;

/** A section that the card lacks may have a heading of another level or form, or a misspelt one. */
function withHeadingsMended(lines: readonly CardLine[], diagnostics: Diagnostics): CardLine[] {
  const code = codeLines(lines);
  const found = new Set(lines.map(({ text }) => sectionName(text)));
  const mended = [...lines];
  for (const [at, line] of lines.entries()) {
    const next = lines[at + 1];
    const isUnderlined = next !== undefined && UNDERLINE.test(next.text);
    const name = !code.has(line) && (isUnderlined || TITLE.test(line.text)) && nearName(line.text);
    if (!name || found.has(name) || isCardTitle(lines, at)) continue;
    found.add(name);
    mended[at] = { ...line, text: `## ${name}` };
    if (isUnderlined) mended[at + 1] = { ...next, text: "" };
    diagnostics.repair(line.number, `"${line.text.trim()}" was read as the heading "## ${name}".`);
  }
  return mended;
}

/** A card may be called "Fixture". That is its section if a block follows, or if the sections are of that level. */
function isCardTitle(lines: readonly CardLine[], at: number): boolean {
  if (!/^#\s/.test(lines[at]?.text ?? "") || !lines.slice(0, at).every(isBlank)) return false;
  const next = lines.slice(at + 1).find((line) => HEADING.test(line.text) || fenceOf(line));
  return next?.text.trimStart().startsWith("##") ?? true;
}

/** Text above the first section is for people, but a file that is declared there was probably meant for a Fixture. */
function reportFilesAbove(lines: readonly CardLine[], diagnostics: Diagnostics): void {
  const end = lines.findIndex(({ text }) => sectionName(text));
  const above = lines.slice(0, Math.max(end, 0)).filter((line) => !isBlank(line));
  const declaration = above.find((line, at) => {
    const next = above[at + 1];
    return /^\s*- mount:/i.test(line.text) || (/^`[^`]+`.*:\s*$/.test(line.text) && next && fenceOf(next));
  });
  if (declaration)
    diagnostics.repair(declaration.number, 'This is not under a "## Fixture" heading, so it was not read.');
}

/** No file reaches past the last heading of a section that the card still owes. */
function fixtureLimit(
  lines: readonly CardLine[],
  start: number,
  seen: ReadonlyMap<SectionName, Section>,
): number {
  const names = lines.map(({ text }) => sectionName(text));
  const owed = REQUIRED.filter((name) => !seen.has(name)).map((name) => names.lastIndexOf(name));
  return Math.min(lines.length, ...owed.filter((at) => at > start));
}

function bodyAt(lines: readonly CardLine[], start: number, name: SectionName | undefined): CardLine[] {
  const code = name ? codeLines(lines.slice(start)) : undefined;
  const endsBody = (line: CardLine) =>
    code?.has(line) ? name !== "Checkpoints" && sectionName(line.text) : /^ {0,3}##\s/.test(line.text);
  const body: CardLine[] = [];
  for (let line = lines[start]; line && !endsBody(line); line = lines[start + body.length]) body.push(line);
  return body;
}

function reportExtra(
  { number, text }: CardLine,
  name: SectionName | undefined,
  diagnostics: Diagnostics,
): void {
  if (name) diagnostics.fault(number, `This is a second ${name} section.`, "Join the two, or rename one.");
  else
    diagnostics.repair(number, `"${text.trim()}" is not a section of a card, so what it holds was not read.`);
}
