import { folded, withPlainLines } from "../../core/text.ts";
import { mapLines } from "../../markdown/fences.ts";
import { type Piece, readPieces } from "./fixture/blocks.ts";
import { type CardLine, codeLines, type Diagnostics } from "./lines.ts";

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
  mapLines(withPlainLines(text), (line, isCode) => {
    const name = sectionName(line);
    // Fences cannot be trusted below the Fixture's heading.
    if (name && (!isCode || names.has("Fixture"))) names.add(name);
    return "";
  });
  return names.size >= 2 && (names.has("Fixture") || names.has("Entry") || names.has("Operator Script"));
}

/**
 * A fence hides a card's heading only in the Fixture and under Checkpoints. So however the fences are broken,
 * checkpoints cannot become part of what the Executor is given.
 */
export function splitSections(lines: readonly CardLine[], diagnostics: Diagnostics): Sections {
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
  return { sections, pieces };
}

function sectionName(line: string): SectionName | undefined {
  const [, heading] = /^ {0,3}##\s(.{1,200})$/.exec(line.trimEnd()) ?? [];
  if (!heading) return undefined;
  const words = heading.replace(/\(.*\)|[*_#:]/g, "").replace(/\s+/g, " ");
  return (Object.keys(NAMES) as SectionName[]).find((name) => NAMES[name].test(folded(words.trim())));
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
