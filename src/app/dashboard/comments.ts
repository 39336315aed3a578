// Comments on lines reach the developer as a part of the rejection's reason.
import * as z from "zod";
import { jsonIn } from "../../core/json.ts";
import { abridged } from "../../core/text.ts";

const comments = z.array(
  z.object({ path: z.string(), line: z.int(), isRemoved: z.boolean(), code: z.string(), text: z.string() }),
);

const CODE_LENGTH = 200;

/** `posted` is the JSON that the page's script sends. What is not such JSON is passed on as it is, and not lost. */
export function describeComments(posted: string): string {
  const { data } = comments.safeParse(jsonIn(posted));
  if (!data) return posted.trim();
  return data
    .filter(({ text }) => text.trim())
    .map(({ path, line, isRemoved, code, text }) => {
      const place = `${path}:${line}${isRemoved ? ", as it was before the patch removed it" : ""}`;
      return `${place}\n> ${abridged(code.trim(), CODE_LENGTH)}\n${text.trim()}`;
    })
    .join("\n\n");
}
