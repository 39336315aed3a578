// What proof needs to know of one source file.
import { ancestorsOf, childOf, namedIn, nodesIn, type Syntax } from "../core/syntax.ts";
import { oneLine } from "../core/text.ts";
import { type Assertion, assertionsIn, isDead } from "./assertions.ts";
import { essenceOf, isLiteral, literalOf } from "./essence.ts";
import type { Language } from "./languages/language.ts";

export interface FunctionOutline {
  /** With the names of what it lies in. Empty for a callback at the top of a file. */
  readonly name: string;
  readonly node: Syntax;
  /** Without the named functions within it, which have outlines of their own. */
  readonly essence: string;
  readonly body: string;
  readonly isEmpty: boolean;
  readonly documentation: readonly Syntax[];
}

export interface TestOutline {
  readonly title: string;
  readonly line: number;
  readonly essence: string;
  /** Only those that can fail it. */
  readonly assertions: readonly Assertion[];
}

export interface Outline {
  readonly language: Language;
  /** Without the tests that are in the file. */
  readonly essence: string;
  /** Of a test file: what it does as it loads, besides importing and defining tests. */
  readonly surroundings: string;
  readonly functions: readonly FunctionOutline[];
  readonly tests: readonly TestOutline[];
  /** Those in helpers too. */
  readonly assertions: readonly Assertion[];
  /** Of the test code that can run. */
  readonly literals: readonly string[];
  readonly inlineTests: readonly Syntax[];
}

const EXAMPLE = />>>|```/;

/** In a source file, only its inline tests and examples are test code. */
export function outlineOf(root: Syntax, language: Language, isTestFile: boolean): Outline {
  const inlineTests = isTestFile ? [] : root.children.flatMap((node) => language.inlineTests?.(node) ?? []);
  const isInline = (node: Syntax) => node.parent === root && inlineTests.includes(node);
  const functions = isTestFile ? [] : functionsIn(root, language, isInline);
  const definesTest = (node: Syntax) =>
    [node, ...namedIn(node).slice(-1)].some(
      (each) => /statement|definition|declaration/.test(node.type) && language.testTitle(each) !== undefined,
    );
  const testCode = isTestFile ? [root] : inlineTests;

  const tests = testCode
    .flatMap((code) => nodesIn(code))
    .flatMap((node) => {
      const title = language.testTitle(node);
      return title === undefined
        ? []
        : {
            title,
            line: node.line,
            essence: essenceOf(node, language),
            assertions: assertionsIn(node, language),
          };
    });
  const examples = [...functions.flatMap(exampleOf), ...(isTestFile ? outputsIn(root) : [])];
  const assertions = [
    ...testCode.flatMap((code) => assertionsIn(code, language)),
    ...examples.flatMap((test) => test.assertions),
  ];
  const live = testCode.flatMap((code) => nodesIn(code, (node) => isLiteral(node) || isDead(node, language)));
  return {
    language,
    essence: essenceOf(root, language, isInline),
    surroundings: isTestFile
      ? essenceOf(root, language, (node) => /^import_/.test(node.type) || definesTest(node))
      : "",
    functions,
    tests: [...tests, ...examples],
    assertions,
    literals: [
      ...live.filter(isLiteral).map(literalOf),
      ...examples.flatMap((test) => test.assertions.flatMap(({ literals }) => literals)),
    ],
    inlineTests,
  };
}

function functionsIn(
  root: Syntax,
  language: Language,
  isInline: (node: Syntax) => boolean,
): FunctionOutline[] {
  const isFunction = (node: Syntax) => language.functionName(node) !== undefined;
  const stands = (node: Syntax) =>
    isFunction(node) && (language.functionName(node) !== "" || !ancestorsOf(node).some(isFunction));
  return nodesIn(root, isInline)
    .filter((node) => !isInline(node) && stands(node))
    .map((node) => {
      const body = childOf(node, "body");
      const names = [node, ...ancestorsOf(node)].map(
        (each) => language.functionName(each) ?? language.ownerName(each),
      );
      const statements =
        body && /block$/.test(body.type) ? namedIn(body).filter((each) => !language.isInert(each)) : [body];
      return {
        name: names[0] ? names.filter(Boolean).reverse().join(".") : "",
        node,
        essence: essenceOf(node, language, (inner) => inner !== node && stands(inner)),
        body: body ? essenceOf(body, language) : "",
        isEmpty: statements.every((each) =>
          /^(pass|\.\.\.|raise NotImplementedError.*)$/.test(each?.text ?? ""),
        ),
        documentation: language.documentation?.(node) ?? [],
      };
    });
}

export const hasExample = ({ documentation }: FunctionOutline): boolean =>
  documentation.some(({ text }) => EXAMPLE.test(text));

/** The examples in a function's documentation: each prompt with its answer, or each line that asserts. */
function exampleOf(fn: FunctionOutline): TestOutline[] {
  if (!hasExample(fn)) return [];
  const text = fn.documentation.map((each) => each.text).join("\n");
  const checked = text.match(/>>> .*(\n\s*\.\.\..*)*\n[ \t]*(?!>>>|"""|''')\S.*|\bassert\w*!.*/g) ?? [];
  const code = text.match(/>>> .*(\n[ \t]*\S.*)*|```.*?```/gs) ?? [];
  return [textTest(fn.name, fn.node.line, code.join("\n"), checked)];
}

/** What Go compares an example's output with. */
function outputsIn(root: Syntax): TestOutline[] {
  return root.children.flatMap((node) => {
    const [, name = "", output] =
      /^func (Example\w*).*?(\/\/ (?:Unordered o|O)utput:.*)/s.exec(node.text) ?? [];
    return output ? textTest(name, node.line, output, [output]) : [];
  });
}

function textTest(title: string, line: number, code: string, checked: readonly string[]): TestOutline {
  const assertions = checked.map(oneLine).map((text) => ({
    text,
    line,
    essence: text,
    isLoose: false,
    names: 0,
    literals: text.match(/\d+(\.\d+)?/g) ?? [],
  }));
  return { title, line, essence: oneLine(code), assertions };
}
