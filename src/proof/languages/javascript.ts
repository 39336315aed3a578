import { ancestorsOf, childOf, namedIn, type Syntax } from "../../core/syntax.ts";
import { insertion, type Language } from "./language.ts";

const FUNCTION = /^((generator_)?function(_declaration|_expression)?|arrow_function|method_definition)$/;
const TYPES =
  /^(type_(annotation|arguments|parameters|alias_declaration|predicate_annotation)|(interface|ambient)_declaration|(function|method|abstract_method|index)_signature|implements_clause|accessibility_modifier|override_modifier|asserts_annotation|empty_statement)$/;
const TEST = /^(t\.)?(test|it|specify|xit|xtest)\b(?!\.(describe|step|use|extend|before|after))/;
const ASSERTION =
  /assert|expect|\bshould\b|^t\.(is|not|ok|true|false|throws|\w*[eE]qual|match|same)|^((deep|not)?(strict)?equal|ok|throws|rejects|match)$/i;

/** What it is assigned to. */
function bindingOf({ parent, field }: Syntax): string | undefined {
  if (parent?.type === "export_statement") return "default";
  const named = field === "value" || field === "right" ? ["name", "key", "left", "property"] : [];
  return named.map((each) => childOf(parent, each)?.text.replace(/^(module\.)?exports\./, "")).find(Boolean);
}

const isTypeOnly = (node: Syntax) =>
  (/^(import|export)_(statement|specifier)$/.test(node.type) &&
    node.children.some(({ type }) => type === "type")) ||
  (node.type === "export_statement" && TYPES.test(childOf(node, "declaration")?.type ?? ""));

export const javascript: Language = {
  grammarFor: (path) =>
    /\.[cm]?ts$/.test(path)
      ? "typescript"
      : /\.tsx$/.test(path)
        ? "tsx"
        : /\.([cm]?js|jsx)$/.test(path)
          ? "javascript"
          : undefined,
  functionName: (node) =>
    node.isNamed && FUNCTION.test(node.type)
      ? (childOf(node, "name")?.text ?? bindingOf(node) ?? "")
      : undefined,
  ownerName: (node) =>
    /class|^object$/.test(node.type) && node.isNamed
      ? (childOf(node, "name")?.text ?? bindingOf(node))
      : undefined,

  isInert(node) {
    const { type, parent } = node;
    const isCast =
      /^(as|satisfies|non_null)_expression$/.test(parent?.type ?? "") && parent?.children[0] !== node;
    const isOptionalMark = type === "?" && parent?.type !== "ternary_expression";
    return TYPES.test(type) || type === "readonly" || isCast || isOptionalMark || isTypeOnly(node);
  },

  testTitle(node) {
    if (node.type !== "call_expression" || !TEST.test(childOf(node, "function")?.text ?? ""))
      return undefined;
    const [title, ...rest] = namedIn(childOf(node, "arguments"));
    if (!title || !rest.some(({ type }) => FUNCTION.test(type))) return undefined;
    return /string$/.test(title.type) ? title.text.slice(1, -1).replace(/\\(.)/g, "$1") : "";
  },

  asserted(node) {
    // Chai's `expect(a).to.be.true` is no call.
    const isChain = node.type === "member_expression" && node.parent?.type === "expression_statement";
    const callee = isChain ? node.text : node.type === "call_expression" && childOf(node, "function")?.text;
    return callee && ASSERTION.test(callee.replace(/\(.*\)/s, "")) ? [node] : undefined;
  },

  swallows: (node) =>
    node.field === "body" &&
    node.parent?.type === "try_statement" &&
    /^(?!.*\bthrow\b)./s.test(childOf(node.parent, "handler")?.text ?? ""),

  inlineTests: (node) =>
    node.type === "if_statement" && childOf(node, "condition")?.text.includes("import.meta.vitest")
      ? [node]
      : undefined,

  sabotage(fn, how, path) {
    const body = childOf(fn, "body");
    if (!body) return [];
    const isTyped = /\.[cm]?tsx?$/.test(path);
    const isConstructor =
      childOf(fn, "name")?.text === "constructor" && ancestorsOf(fn)[0]?.type === "class_body";
    const returns =
      isTyped && !isConstructor && !fn.children.some(({ type }) => type === "set")
        ? "return undefined as never;"
        : "return;";
    const exit = `if (${isTyped ? "true as boolean" : "true"}) ${how === "return" ? returns : 'throw new Error("reached");'}`;
    if (body.type !== "statement_block")
      return [insertion(body.start, `{ ${exit} return (`), insertion(body.end, "); }")];
    const [first] = namedIn(body);
    const callsSuper = first?.text.startsWith("super(") && how === "return";
    return [first && callsSuper ? insertion(first.end, `; ${exit}`) : insertion(body.start + 1, ` ${exit}`)];
  },
};
