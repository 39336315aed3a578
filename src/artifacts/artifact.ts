import { absent, andThen, type Fact, present } from "../core/fact.ts";
import { withPlainSpaces } from "../core/text.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";
import { type Document, hasContent, lineOf, parseMarkdown, readMarkdown } from "../markdown/document.ts";
import { parseFields, textField, wordField, type YamlFields } from "../markdown/fields.ts";
import { folderOf } from "./files.ts";

/** A work item's folder: its files by their path within it. */
export interface ItemFolder {
  readonly item: string;
  readonly files: ReadonlyMap<string, Fact<string>>;
}

export interface Artifact {
  readonly name: string;
  readonly text: string;
  readonly fields: YamlFields;
  readonly document: Document;
}

/** An artifact with findings against it is still returned if it could be parsed, so that one verdict lists all faults. */
export interface Reading {
  readonly artifact?: Artifact;
  readonly faults: readonly Finding[];
}

export function readArtifact({ item, files }: ItemFolder, name: string, type: string): Reading {
  const { block, unknown } = findingsOf("artifact", name);
  const keys = `\`type: ${type}\`, \`item: ${item}\`, \`status: ready\` and \`version: 1\``;
  const isYaml = name.endsWith(".yaml");
  const file = (isYaml ? asFrontMatter : asMarkdown)(files.get(name) ?? absent);
  if (file.is === "absent") {
    return { faults: [block("The file is missing.", `Write ${folderOf(item)}/${name}.`)] };
  }
  if (file.is === "unreadable") {
    return {
      faults: [
        unknown(
          `Cannot read it: ${file.why}.`,
          "Write it again as a plain UTF-8 text file, within the limits.",
        ),
      ],
    };
  }

  const document = file.value;
  const yaml = document.frontMatter;
  if (yaml === undefined) {
    return { faults: [block("It has no front matter.", `Begin it with ${keys} between two \`---\` lines.`)] };
  }
  const fields = parseFields(yaml);
  if (fields.is !== "present") {
    const { place, why } = yamlFault(name, document, fields.is === "unreadable" ? fields.why : "it is empty");
    const fix = `Correct the YAML. It needs ${keys}.`;
    return { faults: [findingsOf("artifact", place).block(`Cannot read it: ${why}.`, fix)] };
  }

  const faults = keyFaults(fields.value, type, item).map(([key, fix]) =>
    findingsOf("artifact", placeOfKey(name, document.text, key)).block(describeKey(fields.value, key), fix),
  );
  if (!isYaml && !hasContent(document.tree.children)) {
    faults.push(block("It has no text below its front matter.", "Write the document."));
  }
  return { artifact: { name, text: document.text, fields: fields.value, document }, faults };
}

/** The YAML parser gives its place in words, and counts from the start of the front matter. */
function yamlFault(name: string, { tree }: Document, why: string): { place: string; why: string } {
  const [words, line] = / at line (\d+), column \d+$/.exec(why) ?? [];
  if (!words) return { place: name, why };
  const frontMatter = tree.children.find(({ type }) => type === "yaml");
  const linesAbove = frontMatter ? lineOf(frontMatter) : 0;
  return { place: `${name}:${linesAbove + Number(line)}`, why: why.replace(words, "") };
}

/** A no-break space after a bullet or a `#` would make a paragraph of a list or a heading. */
function asMarkdown(file: Fact<string>): Fact<Document> {
  return andThen(file, (text) => readMarkdown(present(withPlainSpaces(text))));
}

/** A YAML artifact is all front matter and no body. */
function asFrontMatter(file: Fact<string>): Fact<Document> {
  return file.is === "present"
    ? present({ ...parseMarkdown(""), text: file.value, frontMatter: file.value })
    : file;
}

// With a mark or a remark beside it too, but not as part of a word such as `draft-reviewed`.
const DRAFT = /^\P{L}*(?:draft|черновик)(?!-?\p{L})/u;

function keyFaults(fields: YamlFields, type: string, item: string): [key: string, fix: string][] {
  const itemKey = fields.has("plane_id") && !fields.has("item") ? "plane_id" : "item";
  const status = wordField(fields, "status");
  const rules: [key: string, met: boolean, wanted: string][] = [
    ["type", wordField(fields, "type") === type, `Set \`type: ${type}\`.`],
    [
      itemKey,
      textField(fields, itemKey).toLowerCase() === item.toLowerCase(),
      `Set \`${itemKey}: ${item}\`.`,
    ],
    ["status", status !== "" && !DRAFT.test(status), "Finish the document and set `status: ready`."],
    ["version", /^0*[1-9]\d*$/.test(textField(fields, "version")), "Set it to a whole number from 1."],
  ];
  return rules.filter(([, met]) => !met).map(([key, , wanted]) => [key, wanted]);
}

/** `name:line` for the line that sets a YAML key, and the name alone when none does. */
export function placeOfKey(name: string, text: string, key: string): string {
  const index = text
    .split("\n")
    .findIndex(
      (line) => line.includes(":") && line.split(":", 1)[0]?.trim().toLowerCase() === key.toLowerCase(),
    );
  return index < 0 ? name : `${name}:${index + 1}`;
}

export function describeKey(fields: YamlFields, key: string): string {
  const value = textField(fields, key);
  return value === "" ? `\`${key}\` has no value.` : `\`${key}\` is "${value}".`;
}

/** What stands below the front matter. */
export function bodyOf({ text, document }: Artifact): string {
  const frontMatter = document.tree.children.find(({ type }) => type === "yaml");
  return text.slice(frontMatter?.position?.end.offset).trim();
}

/** The faults if there are any, else one finding that says what held. */
export function orPass(faults: readonly Finding[], check: string, says: string): readonly Finding[] {
  return faults.length > 0 ? faults : [findingsOf(check).pass(says)];
}
