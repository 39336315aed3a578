import { childOf, leadingUpTo, type Syntax } from "../../core/syntax.ts";
import { insertion, type Language } from "./language.ts";

const preambleOf = (node: Syntax) =>
  leadingUpTo(node, ({ type }) => type === "attribute_item" || type.endsWith("comment"));
const hasAttribute = (node: Syntax, attribute: RegExp) =>
  preambleOf(node).some(({ type, text }) => type === "attribute_item" && attribute.test(text));
const TEST = /^#\[(\w+::)*(test|rstest)\b/;
const functionName = (node: Syntax) =>
  node.type === "function_item" ? childOf(node, "name")?.text : undefined;

export const rust: Language = {
  grammarFor: (path) => (path.endsWith(".rs") ? "rust" : undefined),
  functionName,

  ownerName(node) {
    const [type, trait] = ["type", "trait"].map((field) => childOf(node, field)?.text);
    if (node.type === "impl_item") return trait ? `<${type} as ${trait}>` : type;
    return /^(mod|trait)_item$/.test(node.type) ? childOf(node, "name")?.text : undefined;
  },

  isInert: ({ type, text }) =>
    /attribute_item$/.test(type) &&
    /^#!?\[(allow|warn|deny|forbid|expect|doc|inline|must_use|deprecated)\b/.test(text),
  testTitle: (node) =>
    node.type === "function_item" && hasAttribute(node, TEST) ? functionName(node) : undefined,
  asserted: (node) =>
    node.type === "macro_invocation" && /assert/.test(childOf(node, "macro")?.text ?? "")
      ? [node]
      : undefined,

  inlineTests(node) {
    const isItem = node.type !== "attribute_item" && !node.type.endsWith("comment");
    return isItem && (hasAttribute(node, /^#\[cfg\((all\()?test\b/) || hasAttribute(node, TEST))
      ? [...preambleOf(node), node]
      : undefined;
  },

  documentation: (fn) => preambleOf(fn).filter(({ text }) => text.startsWith("///")),

  sabotage(fn, how) {
    const type = childOf(fn, "return_type")?.text ?? "";
    const nothing = /^(\w+::)*Result\b/.test(type) ? "Ok(Default::default())" : "Default::default()";
    const exit = how === "return" ? `return ${nothing};` : 'panic!("reached");';
    return [insertion((childOf(fn, "body")?.start ?? 0) + 1, ` if true { ${exit} }`)];
  },
};
