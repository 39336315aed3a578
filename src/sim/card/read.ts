import { posix } from "node:path";
import { Problem, problem } from "../../core/problem.ts";
import { MAX_TEXT_BYTES } from "../../core/text.ts";
import { type Finding, findingsOf } from "../../core/verdict.ts";
import { headings } from "../../markdown/headings.ts";
import { visibleLines } from "../../markdown/lines.ts";
import type { Card, Repair } from "./card.ts";
import { readCheckpoints, readStop } from "./checkpoints.ts";
import { readEntry, readScript } from "./dialogue.ts";
import { readFixtureFiles } from "./fixture/files.ts";
import { uncommented } from "./fixture/statements.ts";
import { withoutComments } from "./inline.ts";
import { type CardLine, type Diagnostics, linesOf } from "./lines.ts";
import { REQUIRED, type Section, type SectionName, splitSections } from "./sections.ts";
import { refuseSettings, splitSettings } from "./setting-items.ts";
import { commitsOf, mountsOf } from "./settings.ts";

/** Throws a Problem that lists every fault. `path` is only for messages. */
export function parseCard(text: string, path: string): Card {
  if (new TextEncoder().encode(text).length > MAX_TEXT_BYTES) {
    const says = `${path} is larger than the limit of ${MAX_TEXT_BYTES / 1024} KiB.`;
    throw problem("card", says, "Keep large files beside the card, and mount them.");
  }
  const lines = linesOf(text);
  const faults: { line: number; finding: Finding }[] = [];
  const repairs: Repair[] = [];
  const card = assemble(lines, {
    fault: (line, says, fix) =>
      faults.push({ line, finding: findingsOf("card", `${path}:${line}`).block(says, fix) }),
    repair: (line, says) => repairs.push({ line, says }),
  });
  if (faults.length > 0) throw new Problem(inOrder(faults).map(({ finding }) => finding));
  return {
    title: titleOf(lines) || posix.basename(path, ".md"),
    ...card,
    repairs: inOrder(repairs),
  };
}

const inOrder = <T extends { line: number }>(notes: readonly T[]) =>
  notes.toSorted((a, b) => a.line - b.line);

function titleOf(lines: readonly CardLine[]): string | undefined {
  const [first] = headings(visibleLines(lines.map(({ text }) => text).join("\n")));
  return first?.depth === 1 ? first.written : undefined;
}

function assemble(lines: readonly CardLine[], diagnostics: Diagnostics): Omit<Card, "title" | "repairs"> {
  const { sections, pieces } = splitSections(lines, diagnostics);
  for (const name of REQUIRED.filter((one) => !sections.has(one))) {
    diagnostics.fault(1, `The card has no ${name} section.`, `Add one under the heading "## ${name}".`);
  }
  // That a missing section is empty as well goes without saying.
  const complaintsAbout = (name: SectionName): Diagnostics =>
    sections.has(name) ? diagnostics : { ...diagnostics, fault() {} };
  const section = (name: SectionName): Section => {
    const { line = 1, lines: written = [] } = sections.get(name) ?? {};
    return { line, lines: withoutComments(written) };
  };

  const fixture = uncommented(pieces).map(({ prose, block }) => ({
    ...splitSettings(prose, ["mount", "commit"], diagnostics),
    block,
  }));
  const stop = splitSettings(section("Stop").lines, ["rule", "commit"], diagnostics);
  const settings = [...fixture, stop].flatMap((part) => part.settings);
  const entry = readEntry(section("Entry"), complaintsAbout("Entry"));
  refuseSettings(section("Entry").lines, diagnostics);
  const script = readScript(
    splitSettings(section("Operator Script").lines, [], diagnostics).prose,
    diagnostics,
  );
  const spoken = [entry.message, ...script.map((answer) => answer.text)];

  return {
    fixture: { files: readFixtureFiles(fixture, diagnostics), mounts: mountsOf(settings, diagnostics) },
    entry,
    script,
    stop: readStop({ ...section("Stop"), lines: stop.prose }, stop.settings, complaintsAbout("Stop")),
    checkpoints: readCheckpoints(section("Checkpoints"), spoken, complaintsAbout("Checkpoints")),
    commits: commitsOf(
      settings,
      [...fixture, stop].flatMap((part) => part.prose),
      diagnostics,
    ),
  };
}
