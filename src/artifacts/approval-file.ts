import { isMap, parseDocument, stringify } from "yaml";
import type { Approval } from "../core/approval.ts";
import { absent, type Fact, present, unreadable } from "../core/fact.ts";
import { asFields, parseFields, textField, type YamlFields } from "../markdown/fields.ts";

/** A section with keys missing is returned with them empty; it then fails on its signature. */
export function readApproval(file: Fact<string>, stage: string): Fact<Approval> {
  if (file.is !== "present") return file;
  if (file.value.trim() === "") return absent;
  const stages = stagesIn(file.value);
  if (stages.is !== "present") return stages;
  if (!stages.value.has(stage)) return absent;

  const section = asFields(stages.value.get(stage)) ?? new Map();
  const field = (key: keyof Approval) => textField(section, key);
  return present({
    by: field("by"),
    via: field("via") || undefined,
    where: field("where") || undefined,
    at: field("at"),
    sha256: field("sha256"),
    design: field("design") || undefined,
    signature: field("signature"),
  });
}

function stagesIn(text: string): Fact<YamlFields> {
  return /^signature:/m.test(text) ? unreadable("its lines have lost their indentation") : parseFields(text);
}

/** The other stages stay as they are, to the character. A file that cannot be read approves nothing, and is replaced. */
export function withApproval(
  text: string,
  stage: string,
  { by, via, where, at, sha256, design, signature }: Approval,
): string {
  const section = stringify({ [stage]: { by, via, where, at, sha256, design, signature } }, { lineWidth: 0 });
  return marked(stagesIn(text).is === "present" ? spliced(unmarked(text), stage, section) : section);
}

/** Undefined when no stage is left. */
export function withoutApprovals(text: string, stages: readonly string[]): string | undefined {
  const rest = stages.reduce((left, stage) => spliced(left, stage, ""), unmarked(text));
  return parseFields(rest).is === "present" ? marked(rest) : undefined;
}

/**
 * Between YAML's own document markers, Prettier takes the text for front matter. Without them it goes by the file's
 * name, formats it as Markdown, and takes the indentation out.
 */
function marked(yaml: string): string {
  return `---\n${yaml.trimEnd()}\n...\n`;
}

function unmarked(text: string): string {
  return text.replace(/^(---|\.\.\.)(\s+|$)/gm, "");
}

function spliced(given: string, stage: string, section: string): string {
  const document = parseDocument(given, { schema: "failsafe" });
  if (!isMap(document.contents)) return given;
  // Lines can be added only to a mapping that has a line for each key.
  if (document.contents.flow) return spliced(stringify(document.toJS(), { lineWidth: 0 }), stage, section);

  const pair = document.contents.items.find(({ key }) => String(key).toLowerCase() === stage);
  const end = (pair?.value ?? pair?.key)?.range[2] ?? given.length;
  const before = given.slice(0, pair?.key.range[0] ?? end);
  return `${before}${before === "" || before.endsWith("\n") ? "" : "\n"}${section}${given.slice(end)}`;
}
