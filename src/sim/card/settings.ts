// The list items that code reads: `- rule:`, `- mount:` and `- commit:`.
import type { AllowedCommit, Mount } from "./card.ts";
import { replaceSpans, spansOf } from "./inline.ts";
import {
  BULLET,
  type CardLine,
  codeLines,
  type Diagnostics,
  HEADING,
  isBlank,
  joined,
  NUMBER,
  QUOTE_MARK,
} from "./lines.ts";
import { fixturePath } from "./paths.ts";
import { paragraphsOf, proseOf, sentencesOf, spelled } from "./prose.ts";
import { FORBIDDEN } from "./words.ts";

const PLACES = { rule: "under a checkpoint or Stop", mount: "in Fixture", commit: "in Fixture or Stop" };
const SETTING = /^\s*[-*+•]\s+(?:\*\*)?(rule|mount|commit)(?:\*\*)? ?:(?:\*\*)?/i;

type Key = keyof typeof PLACES;

export interface Setting {
  readonly key: Key;
  readonly text: string;
  readonly line: number;
}

/** Takes the settings out of the prose. One whose key is not `allowed` here is a fault. */
export function splitSettings(lines: readonly CardLine[], allowed: readonly Key[], diagnostics: Diagnostics) {
  const code = codeLines(lines);
  const prose: CardLine[] = [];
  const items: { key: Key; line: number; lines: CardLine[] }[] = [];
  let into = prose;
  for (const line of lines) {
    const [opening, key] = (!code.has(line) && SETTING.exec(line.text)) || [];
    const endsItem = [BULLET, NUMBER, HEADING, QUOTE_MARK].some((marker) => marker.test(line.text));
    if (endsItem || isBlank(line) || code.has(line)) into = prose;
    if (key) {
      into = [];
      items.push({ key: key.toLowerCase() as Key, line: line.number, lines: into });
    }
    into.push(opening ? { ...line, text: line.text.slice(opening.length) } : line);
  }
  const settings = items.flatMap(({ key, line, lines: written }): Setting[] => {
    if (allowed.includes(key)) return [{ key, line, text: joined(written) }];
    diagnostics.fault(line, `A \`${key}:\` item does nothing here.`, `Put it ${PLACES[key]}.`);
    return [];
  });
  return { prose, settings };
}

export function refuseSettings(lines: readonly CardLine[], diagnostics: Diagnostics): void {
  splitSettings(lines, [], diagnostics);
}

export function mountsOf(settings: readonly Setting[], diagnostics: Diagnostics): Mount[] {
  return settings.flatMap(({ key, text, line }): Mount[] => {
    if (key !== "mount") return [];
    const [from, at] = valuesOf(text, "at");
    const to = at === undefined ? undefined : fixturePath(at);
    if (!from) {
      diagnostics.fault(
        line,
        "This mount cannot be read.",
        "Write it as: - mount: `../flow` at `.claude/skills/x`",
      );
    } else if (to?.is === "unreadable") {
      diagnostics.fault(
        line,
        `Nothing can be mounted at ${at}: ${to.why}.`,
        "Name a path inside the fixture.",
      );
    } else return [{ from, to: to?.is === "present" ? to.value : undefined, line }];
    return [];
  });
}

export function commitsOf(
  settings: readonly Setting[],
  prose: readonly CardLine[],
  diagnostics: Diagnostics,
): AllowedCommit[] {
  const listed = settings.flatMap(({ key, text, line }): AllowedCommit[] => {
    if (key !== "commit") return [];
    const [subject, step] = valuesOf(text, "in step");
    if (subject) return [{ subject, step, line }];
    diagnostics.fault(
      line,
      "This commit cannot be read.",
      "Write it as: - commit: `Move *` in step `STEP_2`",
    );
    return [];
  });
  return listed.length > 0 ? listed : commitsInProse(prose, diagnostics);
}

/** The protocol has a card name its commits in prose, where only a `git commit -m` can be told for one. */
function commitsInProse(lines: readonly CardLine[], diagnostics: Diagnostics): AllowedCommit[] {
  return paragraphsOf(lines).flatMap(({ text, line }) => {
    if (!text.includes("git commit")) return [];
    const prose = proseOf(text);
    const allowing = sentencesOf(prose).filter((sentence) => !FORBIDDEN.test(sentence));
    return spansOf(allowing.map((sentence) => spelled(sentence, prose)).join(" ")).flatMap((span) => {
      const [, , inQuotes, bare] = /git commit [^"']{0,40}?-a?m (?:(["'])(.+?)\1|(\S+))/.exec(span) ?? [];
      const subject = (inQuotes ?? bare)?.replace(/<[^<>]*>|\.{3}|…/g, "*");
      if (!subject || subject.includes("baseline")) return [];
      diagnostics.repair(
        line,
        `The prose was taken to allow the commit "${subject}". A \`commit:\` item would say so.`,
      );
      return [{ subject, step: undefined, line }];
    });
  });
}

/** One value, or two with `joiner` between them. None when the text is anything else. */
function valuesOf(text: string, joiner: string): string[] {
  const shape = replaceSpans(text, () => "`").toLowerCase();
  return ["`", `\` ${joiner} \``].includes(shape.replace(/[.;]$/, "")) ? spansOf(text) : [];
}
