import fc from "fast-check";
import { expect, test } from "vitest";
import { wordIn } from "../../src/pipeline/answer-word.ts";
import { htmlOf, markdownOf } from "../../src/trackers/plane/html.ts";

const heard = (html) => wordIn(markdownOf(html));

test.each([
  '<p class="editor-paragraph-block" data-id="1">:approved:</p>',
  '<p><span data-name="approved" data-type="emoji">:approved:</span> </p>',
  "<p>&nbsp;:approved:&nbsp;</p><p></p>",
  "<p>Fine.<br>:approved:<br>Thanks!</p>",
  "<p>Fine.<br><br>:approved:<br><br>Thanks!</p>",
  "<p>:approved:<br></p>",
  "<div><blockquote><p>Is this right?</p></blockquote><p>:approved:</p></div>",
  "<ul><li><p>Read it</p></li></ul><p>:approved:</p>",
  ":approved:",
])("%s approves", (html) => {
  expect(heard(html)).toEqual({ is: "approved" });
});

test.each([
  "<p>Not :approved:</p>",
  "<p>Not\n:approved:</p>",
  "<ul><li><p>:approved:</p></li></ul>",
  "<table><tr><td><p>a</p><p>:approved:</p></td></tr></table>",
  '<p><mention-component entity_identifier="7"></mention-component> :approved:</p>',
  "<!--\n\n:approved:\n\n-->",
  htmlOf("Comment `:approved:` on a line of its own.\n\n```\n:approved:\n```"),
])("%s does not", (html) => {
  expect(heard(html)).toBeUndefined();
});

test("a rejection keeps all lines of its reason", () => {
  expect(heard("<p>:rejected: too wide</p><p>Split it.</p>")).toEqual({
    is: "rejected",
    reason: "too wide\n\nSplit it.",
  });
});

test("nothing that is quoted, struck or set as code is an answer", () => {
  const piece = fc.constantFrom(
    ":approved:",
    ":retry:",
    "<br>",
    "\n",
    " ",
    "`",
    "```",
    "~~",
    "\\",
    "&gt;",
    "a",
  );
  const wrapper = fc.constantFrom(
    "<blockquote><p>%</p></blockquote>",
    "<pre><code>%</code></pre>",
    "<p><code>%</code></p>",
    "<p><s>%</s></p>",
  );
  fc.assert(
    fc.property(wrapper, fc.array(piece, { size: "medium" }), (around, pieces) => {
      expect(heard(around.replace("%", pieces.join("")))).toBeUndefined();
    }),
    { numRuns: 1000 },
  );
});
