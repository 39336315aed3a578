import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { wordIn } from "../../src/pipeline/answer-word.ts";
import { askingOf, readAnswers } from "../../src/pipeline/answers.ts";
import { questionText, quoted, withoutClosingWords } from "../../src/pipeline/views/messages.ts";

test.for([
  ":approved:",
  "  :APPROVED: \r\n",
  "Looks good.\n:approved:\nThanks!",
  "> Approve?\n\n:approved:",
  ":approved:\u00a0",
  "\u00a0:approved:",
  "\uFEFFFine.\r\n\r\n:approved:",
])("%j approves", (text) => expect(wordIn(text)).toEqual({ is: "approved" }));

test.for([
  "not :approved:",
  ":approved: if you fix the typo",
  "> :approved:",
  "> They wrote\n:approved:",
  "`:approved:`",
  "`a\n:approved:\nb`",
  "```\n:approved:\n```",
  "    :approved:",
  "- type\n  :approved:",
  "~~a\n:approved:\nb~~",
  "<!--\n\n:approved:\n\n-->",
  "<blockquote>\n\n:approved:\n\n</blockquote>",
  "They said <q>\n:approved:\n</q>",
  ":approved:\n---",
  "approved",
])("%j does not", (text) => expect(wordIn(text)).toBeUndefined());

test("a rejection takes the rest of the comment as its reason, and outweighs an approval", () => {
  expect(wordIn(":approved:\n\n:rejected: On second thought:\n\n- use `;`")).toEqual({
    is: "rejected",
    reason: "On second thought:\n\n- use `;`",
  });
});

test("nothing that we quote from an agent can answer our own question", () => {
  const text = fc
    .array(fc.constantFrom("\n", "\n\n", "\r", "```", "````", "~~~", ":approved:", ":retry:", "</pre>", " "))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (says) => {
      const item = {
        id: "issue-1",
        state: { is: "escalated", escalation: { says, findings: [], resume: {} } },
      };
      expect([wordIn(quoted(says)), wordIn(questionText(item, { documents: new Map() }, ["owner"]))]).toEqual(
        [undefined, undefined],
      );
    }),
    { numRuns: 300 },
  );
});

describe("whose word counts", () => {
  const waiting = { state: { is: "waiting" } };
  const comment = (id, text, more = {}) => ({
    id,
    text,
    actor: ["Owner"],
    isEdited: false,
    link: `#${id}`,
    ...more,
  });
  const question = comment("q", "Approve?", { actor: ["bot"] });
  const hear = (comments, item = waiting) => readAnswers(item, comments, "q", ["@owner"]);

  test("the first fitting one of an owner's, after the question", () => {
    const { answer } = hear([
      comment("1", ":rejected: early"),
      question,
      comment("2", "Hm."),
      comment("3", ":approved:"),
      comment("4", ":rejected: late"),
    ]);
    expect(answer).toMatchObject({ by: "Owner", word: { is: "approved" }, comment: { id: "3" } });
  });

  test("a question that was edited or deleted is asked again, but not for ever", () => {
    const marks = (count) =>
      Object.fromEntries(Array.from({ length: count }, (_, n) => [`asked-3-${n + 1}`, `q${n + 1}`]));
    const comments = [comment("q1", "Approve?", { isEdited: true }), comment("q3", "Approve?")];
    expect([1, 3].map((count) => askingOf({ serial: 3 }, marks(count), comments))).toEqual([
      { mark: "asked-3-2" },
      { mark: "asked-3-3", id: "q3" },
    ]);
    expect(askingOf({ serial: 3 }, marks(5), [])).toBeUndefined();
  });

  test.for(["intake", "close"])(
    "a rejection that a failed %s cannot take is not offered, and hides no retry",
    (kind) => {
      const item = {
        state: { is: "escalated", escalation: { findings: [], says: "No.", resume: { kind } } },
      };
      expect(questionText(item, { documents: new Map() }, [])).not.toContain(":rejected:");
      expect(
        hear([question, comment("1", ":rejected: mend it"), comment("2", ":retry:")], item),
      ).toMatchObject({
        answer: { word: { is: "retry" } },
        ignored: [{ why: "there is nothing to reject" }],
      });
    },
  );

  test("a quote, a mere remark and a stranger's slip get no reply", () => {
    const quote = comment("1", "> Comment `:approved:` on a line of its own\n\nHas legal approved it?");
    expect(hear([question, quote, comment("2", ":approve:", { actor: ["guest"] })])).toEqual({ ignored: [] });
  });

  test("none, when the question itself is gone", () =>
    expect(hear([comment("1", ":approved:")])).toEqual({ ignored: [] }));

  test.for([
    [comment("1", ":approved:", { actor: ["owner2"] }), waiting, "not among pipeline.owners"],
    [comment("1", ":approved:", { isEdited: true }), waiting, "edited"],
    [comment("1", "Looks good :approved:"), waiting, "a line of its own"],
    [comment("1", "`:approved:`"), waiting, "no formatting"],
    [comment("1", ":approve:"), waiting, "spelt as in the question"],
    [comment("1", "Approved.\r\n"), waiting, "spelt as in the question"],
    [comment("1", ":rejected: ".padEnd(100_001, "log ")), waiting, "limit of 100000 characters"],
    [comment("1", ":rejected:"), waiting, "needs a reason"],
    [comment("1", ":retry:"), waiting, "nothing to retry"],
    [comment("1", ":approved:"), { state: { is: "escalated" } }, "nothing to approve"],
  ])("case %# is ignored, and says why", ([said, item, why]) =>
    expect(hear([question, said], item)).toEqual({
      ignored: [{ comment: said, why: expect.stringContaining(why) }],
    }),
  );
});

test.for([
  "Fixes #1",
  "closes acme/app#12",
  "Resolves GH-3",
  "fix https://git.example.test/acme/app/issues/4",
])("%j refers to no issue once it is in a title", (title) =>
  expect(withoutClosingWords(title)).not.toMatch(/#\d|GH-\d|\/issues\/\d/),
);
