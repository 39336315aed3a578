import { childOf, namedIn, type Syntax } from "../../core/syntax.ts";
import { insertion, type Language } from "./language.ts";

const isDocstring = (node: Syntax | undefined) =>
  node?.type === "expression_statement" && namedIn(node).every(({ type }) => type === "string");
const functionName = (node: Syntax) =>
  node.type === "function_definition" ? childOf(node, "name")?.text : undefined;

export const python: Language = {
  grammarFor: (path) => (path.endsWith(".py") ? "python" : undefined),
  functionName,
  ownerName: (node) => (node.type === "class_definition" ? childOf(node, "name")?.text : undefined),

  isInert(node) {
    const { type, field, parent, text } = node;
    const isOfSignature =
      field === "return_type" ||
      type === "->" ||
      (/^typed_/.test(parent?.type ?? "") && (type === "type" || type === ":"));
    const isForTypes =
      (type.endsWith("import_statement") || type === "import_from_statement" || type === "if_statement") &&
      /^(from (typing|typing_extensions|__future__) |if (\w+\.)?TYPE_CHECKING:(?!.*\belse:))/s.test(text);
    return isOfSignature || isForTypes || isDocstring(node);
  },

  testTitle: (node) => functionName(node)?.match(/^test.*/)?.[0],

  asserted(node) {
    if (node.type === "assert_statement") return namedIn(node).slice(0, 1);
    return node.type === "call" &&
      /assert|raises|warns|^(self\.)?check/i.test(childOf(node, "function")?.text ?? "")
      ? [node]
      : undefined;
  },

  swallows: (node) =>
    node.field === "body" &&
    node.parent?.type === "try_statement" &&
    node.parent.children.some(
      ({ type, text }) =>
        type === "except_clause" &&
        /^except\s*(:|[^:]*\b(AssertionError|(Base)?Exception)\b)(?!.*\braise\b)/s.test(text),
    ),

  documentation: (fn) => namedIn(childOf(fn, "body")).slice(0, 1).filter(isDocstring),

  sabotage(fn, how) {
    const first = namedIn(childOf(fn, "body")).find((node) => !isDocstring(node));
    if (!first) return [];
    const lineSoFar = fn.text.slice(0, first.start - fn.start).replace(/.*\n/s, "");
    const exit = how === "return" ? "return" : 'raise RuntimeError("reached")';
    return [insertion(first.start, lineSoFar.trim() ? `${exit}; ` : `${exit}\n${lineSoFar}`)];
  },
};
