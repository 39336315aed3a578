import { posix } from "node:path";
import { isRunningLow } from "../budget.ts";
import { resolve } from "../files/paths.ts";
import { narrowed, walk } from "../files/search.ts";
import { connect, isCaptured, print, readFile } from "../files/streams.ts";
import { shellWord } from "../quote.ts";
import type { Call, Program } from "../state.ts";
import { linesOf, UNKNOWN } from "../text.ts";
import { decodeEscapes } from "../words/escapes.ts";
import { compilePattern } from "../words/pattern.ts";
import { posixRegex } from "../words/regex.ts";
import { commandWithin, inChild, launch, launchScript } from "./launch.ts";
import { listing } from "./listings.ts";
import { parseOptions } from "./options.ts";

/** When steps run low, one unknown item stands for the rest. */
function forEach(
  { shell }: Call,
  items: readonly string[],
  size: number,
  run: (batch: string[]) => void,
): void {
  for (let at = 0; at < items.length; at += size) {
    if (at > 0 && isRunningLow(shell.analysis)) {
      shell.analysis.cut = "a command is repeated too often to follow it each time";
      run([UNKNOWN]);
      return;
    }
    run(items.slice(at, at + size));
  }
}

const wordsIn = (text: string) =>
  (text.match(/(?:"[^"\n]*"|'[^'\n]*'|\\.|\S)+/gs) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'|\\(.)/gs, "$1$2$3"),
  );

const xargs: Program = (call) => {
  const valued = "a d E I J L n P s i? l? e? arg-file delimiter max-args max-procs max-chars";
  const { operands, has, value } = parseOptions(call.args, valued, "leading");
  const command = operands.length > 0 ? operands : ["echo"];
  const input = readFile(call.shell, value("a arg-file") ?? "-");
  const mark = has("I J i replace") ? value("I J i replace") || "{}" : undefined;
  const delimiter = has("0 null") ? "\0" : value("d delimiter");
  const isByLine = mark !== undefined || has("L l");
  const split = () =>
    isByLine
      ? linesOf(input)
          .map((line) => line.trim())
          .filter(Boolean)
      : wordsIn(input);
  const items = delimiter ? linesOf(input, decodeEscapes(delimiter, "printf")) : split();
  const run = (batch: string[]) => {
    const words = isByLine && !delimiter ? batch.flatMap(wordsIn) : batch;
    const argv = mark ? command.map((word) => word.split(mark).join(batch[0])) : command.concat(words);
    inChild(call, {}, (child) => {
      connect(child, 0, undefined);
      return child.analysis.start(commandWithin(call, argv), child);
    });
  };
  if (items.length === 0 && !mark && !has("r no-run-if-empty")) run([]);
  forEach(
    call,
    narrowed(call.shell, items),
    mark ? 1 : Math.max(Number(value("n L max-args")) || items.length, 1),
    run,
  );
};

/** Fills in the marks that GNU parallel and fd share, or else adds the item at the end. */
function filled(template: readonly string[], item: string): string[] {
  const stem = item.replace(/\.[^./]*$/, "");
  const forms: Record<string, string> = {
    "": item,
    ".": stem,
    "/": posix.basename(item),
    "//": posix.dirname(item),
    "/.": posix.basename(stem),
  };
  const marks = /\{([/.]{0,2})\}/g;
  const words = template.some((word) => word.match(marks)) ? template : [...template, "{}"];
  return words.map((word) => word.replace(marks, (_, form: string) => forms[form] ?? UNKNOWN));
}

const parallel: Program = (call) => {
  const { operands, has } = parseOptions(call.args, "j n P jobs", "leading");
  const divider = operands.indexOf(":::");
  const template = divider < 0 ? operands : operands.slice(0, divider);
  const items = divider < 0 ? linesOf(readFile(call.shell, "-")) : operands.slice(divider + 1);
  if (has("dry-run")) return;
  forEach(call, narrowed(call.shell, items), 1, ([item = ""]) =>
    launchScript(call, template.length > 0 ? filled(template, shellWord(item)).join(" ") : item),
  );
};

const fd: Program = (call) => {
  const { shell, args } = call;
  const divider = args.findIndex((arg) => /^(-[xX]|--exec(-batch)?)$/.test(arg));
  if (divider < 0 && !isCaptured(shell)) return;
  const own = args.slice(0, divider < 0 ? undefined : divider);
  const { operands, has, value, values } = parseOptions(own, "e t d E extension type max-depth exclude");
  const [pattern = "", root = "."] = operands;
  const matches = has("g glob")
    ? compilePattern(shell.analysis, pattern).matches
    : (name: string) => posixRegex(shell.analysis, pattern, "Ei", name)?.test(name) ?? true;
  const endings = values("e extension");
  const paths = walk(shell, resolve(shell, root))
    .filter(({ is }) => !has("t type") || value("t type")?.[0] === (is === "folder" ? "d" : is[0]))
    .map(({ relative }) => posix.join(root, relative))
    .filter((path) => matches(posix.basename(path)) && (has("H hidden") || !/(^|\/)\.\w/.test(path)))
    .filter((path) => endings.length === 0 || endings.includes(posix.extname(path).slice(1)));
  if (divider < 0) print(call, () => listing(shell, paths, has("0 print0") ? "\0" : "\n"));
  else
    forEach(call, narrowed(shell, paths), 1, ([path = ""]) =>
      launch(call, filled(args.slice(divider + 1), path)),
    );
};

export const REPEATERS: Readonly<Record<string, Program>> = { xargs, parallel, "fd fdfind": fd };
