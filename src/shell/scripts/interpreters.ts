import { editInPlace, handArguments, write } from "../files/changes.ts";
import { noteLongTexts } from "../files/hidden.ts";
import { takeInput } from "../files/streams.ts";
import { inChild, launch, withScript } from "../programs/launch.ts";
import { isListed, parseOptions } from "../programs/options.ts";
import { runScript } from "../programs/package-scripts.ts";
import { type Call, cannotKnow, type Program } from "../state.ts";
import { UNKNOWN } from "../text.ts";
import { awk } from "./awk.ts";
import { evaluate } from "./evaluate.ts";
import { type Language, tokenise } from "./tokens.ts";
import type { Script, Value } from "./values.ts";

interface Interpreter {
  readonly language: Language;
  /** Options whose value is code. */
  readonly code: string;
  readonly valued: string;
  /** Options with which it does not run the script, or runs tests. */
  readonly skips?: string;
}

const NODE: Interpreter = {
  language: "javascript",
  code: "e p pe eval print",
  valued: "r C require import loader conditions input-type env-file",
  skips: "c v check test version help",
};
const PYTHON: Interpreter = { language: "python", code: "c", valued: "W X", skips: "V h version help" };

function follow(
  call: Call,
  language: Language,
  code: string,
  argv: readonly string[],
  args: readonly string[],
): void {
  if (code === UNKNOWN) {
    cannotKnow(call.shell, `${call.name} runs code that cannot be known`);
    noteLongTexts(call.shell);
  }
  inChild(call, {}, (shell) => {
    const tokens = tokenise(shell.analysis, code, language);
    const script: Script = {
      call: { ...call, shell },
      language,
      variables: new Map(),
      calls: new Map(),
      written: new Set(),
      isFirstReading: true,
      isInDoubt: false,
    };
    const list = (texts: readonly string[]): Value => ({ texts, kind: "list" });
    // A function's body comes before its calls, so a first reading collects what its parameters may hold.
    const hasFunctions = /\b(def|function)\b|=>/.test(code);
    for (const isFirstReading of hasFunctions ? [true, false] : [false]) {
      script.isFirstReading = isFirstReading;
      script.variables.clear();
      script.variables
        .set("argv", list(argv))
        .set("ARGV", list(args))
        .set("shift", { texts: args.slice(0, 1) });
      evaluate(script, tokens);
    }
    // A path that we lost track of may well have come from an argument.
    if (script.isInDoubt) handArguments(script.call, args);
    shell.status = undefined;
    // It may write through code that we did not see.
    shell.stale = true;
    return [shell];
  });
  call.printed = false;
}

function followFile(
  call: Call,
  language: Language,
  file: string,
  argv: string[],
  args: readonly string[],
): void {
  // A build script behind `npm test` is not worth reading on every call.
  if (call.shell.analysis.isOnDisk) call.shell.stale = true;
  else withScript(call, file, args, (text) => follow(call, language, text, argv, args));
}

const interpreter =
  ({ language, code, valued, skips = "" }: Interpreter): Program =>
  (call) => {
    const { operands, has, value, values } = parseOptions(call.args, `${code} ${valued}`, "leading");
    const [file = "-", ...rest] = operands;
    // Only Node's argv begins with the interpreter itself.
    const first = language === "javascript" ? [call.name] : [];
    if (has(skips)) return;
    const args = has(code) ? operands : rest;
    if (has(code)) follow(call, language, values(code).join("\n"), [call.name, ...args], args);
    else if (file === "-") follow(call, language, takeInput(call.shell), [...first, file, ...args], args);
    else followFile(call, language, file, [...first, file, ...args], args);
    if (has("i") && isListed(valued, "i?"))
      for (const word of args) editInPlace(call, word, UNKNOWN, value("i"));
  };

const node: Program = (call) => {
  const { operands, value } = parseOptions(call.args, `${NODE.code} ${NODE.valued} run`, "leading");
  const script = value("run");
  if (script === undefined) interpreter(NODE)(call);
  else runScript(call, script, operands, ".");
};

const python: Program = (call) => {
  const at = call.args.findIndex((arg) => !/^-[BEIOSsuq]+$/.test(arg));
  const [option, module = "", ...args] = call.args.slice(at);
  if (option !== "-m") {
    // All that follows the code is the code's own.
    interpreter(PYTHON)(option === "-c" ? { ...call, args: [option, module, "--", ...args] } : call);
  } else if (module === "json.tool") write(call, parseOptions(args, "indent").operands[1] ?? "");
  else if (module === "zipfile" || module === "tarfile") archiveInPython(call, args);
  else launch(call, [module, ...args]);
};

function archiveInPython(call: Call, [action, archive = "", ...rest]: readonly string[]): void {
  if (action === "-c") launch(call, ["tar", "-cf", archive, ...rest]);
  if (action === "-e") launch(call, ["tar", "-xf", archive, "-C", rest[0] ?? "."]);
}

/** Deno and Bun put a subcommand first, and Bun is a package manager too. */
const runtime: Program = (call) => {
  const [action = "", ...args] = call.args;
  const isFile = (word: string) => /\.[cm]?[jt]sx?$|^-(e|p|-eval|)$/.test(word);
  if (action === "eval") interpreter(NODE)({ ...call, args: ["-e", ...parseOptions(args).operands] });
  else if (action === "fmt") launch(call, ["dprint", ...call.args]);
  else if (action !== "test" && call.args.some(isFile))
    interpreter(NODE)(action === "run" ? { ...call, args } : call);
  else if (call.name === "bun" && action !== "test") launch(call, ["yarn", ...call.args]);
};

export const INTERPRETERS: Readonly<Record<string, Program>> = {
  "python pypy py": python,
  "node nodejs": node,
  "tsx ts-node zx vite-node": interpreter(NODE),
  "deno bun": runtime,
  perl: interpreter({ language: "perl", code: "e E", valued: "I i? M? m? F? C? x?", skips: "c v" }),
  ruby: interpreter({ language: "ruby", code: "e", valued: "I r i? F?", skips: "c v version" }),
  php: interpreter({ language: "php", code: "r", valued: "d c", skips: "l v S" }),
  "lua luajit": interpreter({ language: "lua", code: "e", valued: "l" }),
  "awk gawk mawk nawk": awk,
};
