import { childOf, namedIn, type Syntax } from "../../core/syntax.ts";
import { insertion, type Language } from "./language.ts";

const FAILS = /\b\w+\.(Errorf?|Fatalf?|Fail(Now)?)\(/;

function functionName(node: Syntax): string | undefined {
  if (!/^(function|method)_declaration$/.test(node.type) || !childOf(node, "body")) return undefined;
  const receiver = /(\w+)(\[.*\])?\s*\)$/.exec(childOf(node, "receiver")?.text ?? "")?.[1];
  return [receiver, childOf(node, "name")?.text].filter(Boolean).join(".");
}

function resultTypesOf(fn: Syntax): string[] {
  const result = childOf(fn, "result");
  if (result?.type !== "parameter_list") return result ? [result.text] : [];
  return namedIn(result).flatMap((each) => {
    const names = each.children.filter(({ field }) => field === "name");
    return Array<string>(names.length || 1).fill(childOf(each, "type")?.text ?? "");
  });
}

export const go: Language = {
  grammarFor: (path) => (path.endsWith(".go") ? "go" : undefined),
  functionName,
  ownerName: () => undefined,
  isInert: () => false,
  testTitle: (node) => functionName(node)?.match(/^(Test|Example|Fuzz)\w*$/)?.[0],

  asserted(node) {
    if (node.type === "call_expression")
      return /assert|^require\./i.test(childOf(node, "function")?.text ?? "") ? [node] : undefined;
    if (node.type !== "if_statement" || !FAILS.test(childOf(node, "consequence")?.text ?? ""))
      return undefined;
    return node.children.filter(({ field }) => field === "initializer" || field === "condition");
  },

  sabotage(fn, how) {
    const zeroes = resultTypesOf(fn).map((type) => `*new(${type})`);
    const exit = how === "return" ? `return ${zeroes.join(", ")}` : 'panic("reached")';
    return [insertion((childOf(fn, "body")?.start ?? 0) + 1, ` if true { ${exit} };`)];
  },
};
