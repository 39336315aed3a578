// The values of `- mount:` and `- commit:` items.
import type { AllowedCommit, Mount } from "./card.ts";
import { spansOf } from "./inline.ts";
import type { CardLine, Diagnostics } from "./lines.ts";
import { fixturePath } from "./paths.ts";
import { paragraphsOf, proseOf, sentencesOf, spelled } from "./prose.ts";
import { type Setting, valuesOf } from "./setting-items.ts";
import { FORBIDDEN } from "./words.ts";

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
