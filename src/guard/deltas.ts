// In OpenSpec, a change's spec is a delta: what it adds to, alters in and removes from the published spec of that name.
import { meaningOf } from "../markdown/meaning.ts";

const RENAMED_TO = /^(?:- )?TO: `?(### .*?)`?$/;

const linesOf = (text: string) =>
  meaningOf(text)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** The lines that a delta brings, and the headings of the requirements that it takes away. */
function readDelta(delta: string): { brought: string[]; removed: string[] } {
  const [brought, removed]: [string[], string[]] = [[], []];
  let isRemoval = false;
  for (const line of linesOf(delta)) {
    if (/^##? /.test(line)) isRemoval = /^## REMOVED\b/i.test(line);
    else if (isRemoval) removed.push(line.replace(/^- `?|`$/g, ""));
    else brought.push(RENAMED_TO.exec(line)?.[1] ?? line);
  }
  return { brought, removed: removed.filter((line) => line.startsWith("### ")) };
}

/** For an edit of a published spec: the lines of any delta that it carries out, however either is formatted. */
export function carriedOutBy(before: string, after: string): (delta: string) => string[] {
  const [was, is] = [new Set(linesOf(before)), new Set(linesOf(after))];
  return (delta) => {
    const { brought, removed } = readDelta(delta);
    return [
      ...brought.filter((line) => is.has(line) && !was.has(line)),
      ...removed.filter((line) => was.has(line) && !is.has(line)),
    ];
  };
}
