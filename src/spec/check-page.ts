import { posix } from "node:path";
import type { Fact } from "../core/fact.ts";
import { listed } from "../core/render.ts";
import { folded } from "../core/text.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { withoutCode } from "../markdown/lines.ts";
import { links, percentDecoded, undefinedReferences } from "../markdown/links.ts";
import { plain } from "../markdown/plain.ts";
import { tables } from "../markdown/tables.ts";
import { isMarkdown, type Kind } from "./layout.ts";
import { isInSpan, type Page, type Span } from "./page.ts";
import { MANIFESTS, PLACEHOLDER, TITLES } from "./sections.ts";
import type { Guidance } from "./skeleton.ts";
import { typeNamed } from "./words.ts";

/** What links may lead to. Paths are relative to the project's root. */
export interface Targets {
  exists(path: string): boolean;
  anchors(path: string): Fact<ReadonlySet<string>>;
}

// What people and models write when they mean to come back. "TODO lists for teams" is a vision.
const STAND_INS = [
  /^\P{L}*(todo|tbd|tba|wip|fixme|placeholder|to be (written|done|defined)|заполнить)(\P{L}*$|\s*[:(—–]| - )/iu,
  /^(<[^<>:@=]*>|\{\{.*\}\}|\[[^[\]]*\])$/,
];

/** Whether each section of the kind's manifest is there and says something. */
export function checkSections(path: string, page: Page, kind: Kind): Finding[] {
  const at = (line: number) => findingsOf("section", `${path}:${line}`).block;
  const said = statements(page);
  const textOf = ({ first, last }: Span) => said.slice(first - 1, last).filter(Boolean);

  return MANIFESTS[kind].flatMap((id) => {
    const span = page.sections.get(id);
    if (!span)
      return at(1)(`The section ${id} is missing.`, `Write it under the heading \`## ${TITLES[id][0]}\`.`);
    const text = textOf(span);
    // Our own placeholders are reported at their line.
    if (text.some((line) => line.includes(PLACEHOLDER))) return [];
    if (text.every((line) => STAND_INS.some((form) => form.test(line)))) {
      const says = `The section ${id} is ${text.length > 0 ? "only a placeholder" : "empty"}.`;
      return at(span.first)(says, 'Write it, or write "None" and why.');
    }
    const stated = id === "SCOPE_TYPE" ? typeNamed(text[0] ?? "") : undefined;
    return stated && stated !== kind
      ? at(span.first)(`It says ${stated}, and the portal says ${kind}.`, "Correct one of them.")
      : [];
  });
}

/** For each line, what it says to a reader: nothing for a heading, a table's header, a rule or a bare bullet. */
function statements({ lines, blocks, headings }: Page): string[] {
  const said = lines.map((line) => {
    const words = line.replace(/^(?:[\s>|*_+-]|\d+[.)]\s|\[[ x]\])+/, "");
    return /[\p{L}\d]/u.test(words) ? plain(words) || words.trim() : "";
  });
  for (const { number } of [...headings, ...tables(lines).map(({ header }) => header)]) said[number - 1] = "";
  for (const block of blocks) said[block.number - 1] = block.lines.join("").trim() && "code";
  return said;
}

export function checkPlaceholders(path: string, { text, lines, sections }: Page): Finding[] {
  if (!text.includes(PLACEHOLDER)) return [];
  const left = withoutCode(lines).flatMap((line, index) => {
    if (!line.includes(PLACEHOLDER)) return [];
    const [id] = [...sections].find(([, span]) => isInSpan(span, index + 1)) ?? [];
    return { id, line: index + 1 };
  });
  return unwritten(
    path,
    left,
    "a placeholder",
    `Replace each whole line that begins ${PLACEHOLDER} with the text it asks for.`,
  );
}

interface Leftover {
  readonly id: string | undefined;
  readonly line: number;
}

/** One finding for them all, since a fresh skeleton has one in every section. */
function unwritten(path: string, left: readonly Leftover[], what: string, fix: string): Finding[] {
  const [first] = left;
  if (!first) return [];
  const places = left.map(({ id, line }) => (id ? `${id} (line ${line})` : `line ${line}`));
  const says =
    left.length > 1
      ? `${left.length} places still have ${what}: ${listed(places)}.`
      : `${first.id ? `The section ${first.id}` : "It"} still has ${what}.`;
  return [findingsOf("placeholder", `${path}:${first.line}`).block(says, fix)];
}

/** A skeleton's prompts that have lost their mark and are still there, however they are wrapped. */
export function checkPrompts(path: string, { lines, sections }: Page, guidance: Guidance): Finding[] {
  const left = [...sections].flatMap(([id, { first, last }]) => {
    const own = lines.slice(first - 1, last).map((line) => `${line.trim()} `);
    const offset = own.join("").indexOf(guidance[id].replace(/\.$/, ""));
    if (offset < 0) return [];
    let end = 0;
    const index = own.findIndex((line) => {
      end += line.length;
      return end > offset;
    });
    return own[index]?.includes(PLACEHOLDER) ? [] : { id, line: first + index };
  });
  return unwritten(path, left, "the skeleton's prompt", "Replace each prompt with the text it asks for.");
}

/** Web addresses are not followed. `wanted` picks the lines to look at. */
export function checkLinks(
  path: string,
  { lines }: Page,
  targets: Targets,
  wanted = (_line: number) => true,
): Finding[] {
  const at = (line: number) => findingsOf("link", `${path}:${line}`);
  const broken = links(lines)
    .filter(({ number, target }) => wanted(number) && !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(target))
    .flatMap(({ number, target }) => linkFault(path, target, targets, at(number)) ?? []);
  // Brackets side by side are not always meant as a link.
  const undefinedOnes = undefinedReferences(lines)
    .filter(({ number }) => wanted(number))
    .map(({ number, target }) =>
      at(number).warn(`Nothing defines the link label [${target}].`, `Add a line \`[${target}]: <path>\`.`),
    );
  return [...broken, ...undefinedOnes];
}

function linkFault(
  from: string,
  target: string,
  targets: Targets,
  at: ReturnType<typeof findingsOf>,
): Finding | undefined {
  const [, file = "", anchor = ""] = (/^([^#?]*)[^#]*#?(.*)/.exec(target) ?? []).map(percentDecoded);
  const path = file === "" ? from : posix.join(file.startsWith("/") ? "." : posix.dirname(from), file);
  if (!targets.exists(path)) {
    return at.block(
      `The link to ${target} leads nowhere: ${path} does not exist.`,
      "Correct the link, or add the file.",
    );
  }
  if (!isMarkdown(path) || /^(top|L\d+(-L\d+)?)?$/.test(anchor)) return undefined;
  const known = targets.anchors(path);
  if (known.is === "unreadable") {
    return at.unknown(
      `Cannot look for #${anchor} in ${path}: ${known.why}.`,
      "Link to the file without the anchor.",
    );
  }
  return known.is === "present" && known.value.has(folded(anchor))
    ? undefined
    : at.block(
        `${path} has no heading for #${anchor}.`,
        "Use the heading in lower case, with hyphens for spaces.",
      );
}
