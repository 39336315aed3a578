// What code does, as a text that stays the same when only comments, types, layout or version strings change.
import { ancestorsOf, type Syntax } from "../core/syntax.ts";
import type { Language } from "./languages/language.ts";

const STRING = /^(string|(raw_|interpreted_)?string_literal|template_string)$/;
const NUMBER =
  /^(number|integer|float|(int|integer|float|char|rune|boolean)_literal|true|false|null|none|nil|undefined)$/;
// A formatter adds and drops these. The tree still has the structure that they stood for.
const PUNCTUATION = new Set([",", ";", "(", ")", "\n"]);
const TRANSPARENT =
  /^(parenthesized_expression|(as|satisfies|non_null)_expression|formal_parameters|(required|optional|typed|typed_default|default)_parameter|line_continuation)$/;
// The toolchain obeys these.
const DIRECTIVE = /^\/\/(go:| \+build)|^#!|@(jsx|vitest-environment|jest-environment)/;
const BINDING = /declarator|assignment|^pair$|field_definition|_spec$|^(const|static)_item$/;
const VERSION = /^v?\d+(\.\d+)+\S*$/;

const contentOf = ({ text }: Syntax) =>
  text.replace(/^([a-z]*)("""|'''|["'`])(.*)\2$/is, "$1$3").replace(/\\(["'])/g, "$1");

const isPlainString = ({ type, isNamed, children }: Syntax) =>
  isNamed && STRING.test(type) && !children.some((child) => child.type === "template_substitution");

/** The project's own, as in `VERSION = "1.2"` or `CLI_VERSION = "1.2.0"`. A bound or a protocol's is behaviour. */
function isVersion(node: Syntax): boolean {
  const binding = ancestorsOf(node).find(({ type }) => type !== "expression_list");
  const name = binding && BINDING.test(binding.type) ? binding.text.slice(0, node.start - binding.start) : "";
  const content = contentOf(node);
  if (!VERSION.test(content) || /min|max|requir|support|protocol|api/i.test(name)) return false;
  return /\b(__)?version(__)?\b/i.test(name) || (/version/i.test(name) && content.split(".").length > 2);
}

/** `isLeftOut` may drop more. */
export function essenceOf(
  node: Syntax,
  language: Language,
  isLeftOut: (node: Syntax) => boolean = () => false,
): string {
  const { type, text, children } = node;
  if (type.endsWith("comment")) return DIRECTIVE.test(text) ? text.trim() : "";
  if (PUNCTUATION.has(type) || isLeftOut(node) || language.isInert(node)) return "";
  if (isPlainString(node)) return isVersion(node) ? "version" : JSON.stringify(contentOf(node));
  if (children.length === 0) return TRANSPARENT.test(type) ? "" : text.replace(/\s+/g, " ").trim();

  const parts = children.map((child) => essenceOf(child, language, isLeftOut)).filter(Boolean);
  const isImport = (part: string) => /^(import|use)_/.test(part);
  const sorted =
    type === "named_imports"
      ? parts.toSorted()
      : [...parts.filter(isImport).sort(), ...parts.filter((part) => !isImport(part))];
  return TRANSPARENT.test(type) ? sorted.join(" ") : `${type}(${sorted.join(" ")})`;
}

export const isLiteral = ({ type, isNamed }: Syntax): boolean =>
  isNamed && (STRING.test(type) || NUMBER.test(type));

export const literalOf = (node: Syntax): string =>
  STRING.test(node.type) ? `"${contentOf(node)}` : node.text;
