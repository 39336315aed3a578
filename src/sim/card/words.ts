// What the prose of a card says, in English and in Russian.

/** Each alternative must start a word. `\b` does not know Cyrillic, so `$` stands for a word's end. */
function words(...alternatives: string[]): RegExp {
  return new RegExp(`(?<!\\p{L})(?:${alternatives.join("|").replaceAll("$", "(?!\\p{L})")})`, "iu");
}

export const EMPTY = words("empty$", "пуст(?:ой|ые|ым|ая|ых)$");

export const ABSENT = words(
  "no$(?! content)|absent|missing|never$|will$|(?:not|n['’]t) (?:yet )?(?:exist|be$|there|created|present)",
  "нет$|никак|отсутств|будет$|будут$|появится|создаст|не (?:существ|созда|долж|нуж|клад|завод)",
);

export const CONTENT = words(
  "contents?$|contain(?:s|ing)$|holds$|holding$|(?:one|single|the) line$",
  "содержим\\p{L}*|содержит$|содержащ\\p{L}*|строк(?:а|ой|у)$|текстом$",
);

export const EXECUTABLE = words(
  "executable(?! code)",
  "исполняем\\p{L}*$(?! код)|исполним|бит\\p{L}* исполнения|chmod (?:[ugoa]*\\+x|0?7\\d\\d)",
);
export const NOT_EXECUTABLE = words("(?:not|non|не|без|without)[ -]`?(?:executable|исполн|chmod)");

const AFTER_BASELINE = words(
  "after (?:\\S+ ){0,2}\\S{0,9}(?:baseline|commit)|uncommitted",
  "post-?baseline|(?:once|following) the baseline|(?<=\\()(?:untracked|not committed)(?=\\))",
  "(?:после|поверх) (?:\\S+ ){0,2}\\S{0,9}(?:baseline|бейзлайн|коммит)|не ?закоммич",
);

const UNCHANGED = words("unchanged$|clean$|not (?:be )?changed?$", "не (?:из)?меня|не трога|чист(?:ый|о)?$");

const PUTTING = words(
  "add(?:s|ed)?$|create[sd]?$|writ(?:es?|ten)$|edit(?:s|ed)?$|modif|replace[sd]?$|appears?$|puts?$|drops?$",
  "добав|созда(?:ть|[её]т|ются)|клад[её]т|положить|появля|правит|(?:из|за)меня",
);

/** Of a person who prepares the fixture. */
export const PUTS = words(PUTTING.source, "following$|below$|these$", "следующ|ниже$");

/** The part of a clause in which a "no" denies it. The one in "adds a file with no tests" comes too late. */
function deniablePart(clause: string): string {
  const [verb, time] = [PUTTING.exec(clause), AFTER_BASELINE.exec(clause)];
  if (!verb || !time) return clause;
  const verbAndNext = /^\S+(?: \S+)?/.exec(clause.slice(verb.index))?.[0] ?? "";
  return clause.slice(0, Math.max(verb.index + verbAndNext.length, time.index + time[0].length));
}

/** "After the baseline the tree is clean" asks for nothing. */
export const saysAfterBaseline = (text: string) =>
  text.split(/[.;] /).some((clause) => {
    const time = clause.search(AFTER_BASELINE);
    const isDoneAfter = clause.search(PUTTING) > time;
    return time >= 0 && !UNCHANGED.test(isDoneAfter ? deniablePart(clause) : clause);
  });

const NOTHING = words("nothing$|none$", "ничего$");

/** The sentences, or parts of them, that say that something is done after the baseline commit. */
export const clausesAfterBaseline = (text: string) =>
  text
    .split(/[.;:] |,? (?:which|so that|котор|чтобы)/)
    .filter(
      (clause) =>
        saysAfterBaseline(clause) && ![FORBIDDEN, NOTHING].some((no) => no.test(deniablePart(clause))),
    );

/** The run, or a file further up. */
export const SOMETHING_ELSE = words(
  "agent|skill|executor|above$|this file|that file",
  "агент|скил|выше$|этот файл",
);

export const NEEDED = words("needs$|needed$|required$", "нуж(?:ен|ны|на)$|требу[ею]тся");

export const ADDED = words(
  "add(?:ed)?$|created?$|written$",
  "добав|созда(?:ть|[её]тся|ются)|клад[её]тся|положить",
);

export const SAMPLE = words(
  "expect|outputs?$|prints?$|reports?$|returns?$|for example|excerpt",
  "ожида|вывод|выдаёт|выдает|даёт|печата|верн[её]т|возвраща|результат|например|фрагмент|находк",
);

/** Too weak to say that a block is no file, unless nothing names one. */
export const OVERVIEW = words("tree$|layout$|structure$|checked$", "дерев|структур|раскладк|проверен");

export const FORBIDDEN = words("no$|not$|never$|forbid", "не$|нет$|никак|нельзя|запрещ");

export const ANSWER = words(
  "answers?$|repl(?:y|ies)$|responds?$|response$|says?$",
  "ответ(?:ить|ь|ит)?$|отвеча(?:ет|ть|ем)$",
);

export const CONDITION = words("if$|should$|in case$", "если$|на случай$");

export const FALLBACK = words(
  "fall-?back|is (?:itself )?a finding|unused$|(?:not|never) be (?:asked|needed|used)",
  "фол+б[эе]к|запасн|резервн|страхов|(?:это|уже|сам\\p{L}*|себе)[ —]+находк|вс[её][ -](?:же|таки)$|не ожида[ею]тся",
);
