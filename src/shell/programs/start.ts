import { posix } from "node:path";
import { spend, spendOnText } from "../budget.ts";
import { handArguments } from "../files/changes.ts";
import { noteLongTexts } from "../files/hidden.ts";
import { lookUp } from "../files/paths.ts";
import { emit, peekInput } from "../files/streams.ts";
import { git } from "../git/program.ts";
import { BUILTINS } from "../language/builtins.ts";
import { PATCHERS } from "../patch/programs.ts";
import { INTERPRETERS } from "../scripts/interpreters.ts";
import { sed } from "../sed/program.ts";
import { type Call, type Command, cannotKnow, deeper, type Program, type Shell } from "../state.ts";
import { isKnown, UNKNOWN, withPlaceholders } from "../text.ts";
import { ARCHIVERS } from "./archives.ts";
import { reportDependencyEdit } from "./dependencies.ts";
import { DOWNLOADERS } from "./downloads.ts";
import { EDITORS } from "./editors.ts";
import { FILE_TOOLS } from "./file-tools.ts";
import { FILTERS, mktemp, runFilter } from "./filters.ts";
import { find } from "./find.ts";
import { FORMATTERS, runFormatter } from "./formatters.ts";
import { launch, launchScript, withScript } from "./launch.ts";
import { LISTERS } from "./listings.ts";
import { make } from "./make.ts";
import { rowOf } from "./options.ts";
import { PACKAGE_TOOLS } from "./packages.ts";
import { onlyPrints, onlyReadsArguments } from "./readers.ts";
import { SYNCHRONISERS } from "./sync.ts";
import { LAUNCHERS, runWrapped, WRAPPERS } from "./wrappers.ts";
import { runWriter, WRITERS } from "./writers.ts";
import { REPEATERS } from "./xargs.ts";

const PROGRAMS: readonly Readonly<Record<string, Program>>[] = [
  { git, sed, find, make, mktemp },
  FILE_TOOLS,
  LISTERS,
  PACKAGE_TOOLS,
  INTERPRETERS,
  LAUNCHERS,
  REPEATERS,
  PATCHERS,
  ARCHIVERS,
  SYNCHRONISERS,
  DOWNLOADERS,
  EDITORS,
];

/** Runs a builtin or a program; functions and aliases have been looked for already. */
export function start(command: Command, shell: Shell): Shell[] {
  const [word = "", ...args] = command.argv;
  const call: Call = { name: posix.basename(word), args, command, shell, printed: false };
  record(command, shell);
  const isSystem = !word.includes("/") || /^\/(usr\/)?bin\/[^/]+$/.test(word);
  const builtin = isSystem && Object.hasOwn(BUILTINS, call.name) ? BUILTINS[call.name] : undefined;
  if (builtin) return deeper(shell, () => builtin(call));

  return deeper(shell, () => {
    shell.status = undefined;
    if (!isKnown(call.name)) {
      cannotKnow(shell, "the name of a command cannot be known");
      noteLongTexts(shell);
    }
    reportDependencyEdit(call);
    runProgram(call, word);
    if (!call.printed) emit(shell, UNKNOWN);
    emit(shell, UNKNOWN, 2);
    return [shell];
  });
}

/** Lists a run once, however often a loop repeats it. */
function record({ shown: argv }: Command, shell: Shell): void {
  const [cwd, stdin] = [withPlaceholders(shell.cwd), peekInput(shell)];
  const key = [cwd, stdin.length, stdin.slice(0, 1000), stdin.slice(-1000), ...argv].join("\0");
  spend(shell.analysis, 1 + argv.length / 8);
  spendOnText(shell.analysis, key);
  const earlier = shell.analysis.runs.get(key);
  // The key holds only the ends of the input, so two runs may share it and differ in between.
  const collides = earlier?.stdin !== undefined && earlier.stdin !== stdin;
  shell.analysis.runs.set(collides ? key + shell.analysis.serial++ : key, {
    argv,
    cwd,
    ...(isKnown(stdin) && { stdin }),
  });
}

/** A script of the project's own is followed. Installed programs are known by name, wherever they are. */
function runProgram(call: Call, word: string): void {
  const known = programNamed(call.name);
  const isInstalled = !word.includes("/") || /(^|\/)(node_modules|\.?venv)\/|^\/(usr|opt)\//.test(word);
  if (known && (isInstalled || word.startsWith("/") || !lookUp(call.shell, word))) known(call);
  else if (isInstalled) handArguments(call, call.args);
  else {
    withScript(call, word, call.args, (script) => {
      const interpreter = /^#!(.*)/.exec(script)?.[1]?.trim().split(/\s+/);
      if (interpreter) launch(call, [...interpreter, word, ...call.args]);
      else launchScript(call, script, [word, ...call.args]);
    });
  }
}

/** Also knows `python3.12` as `python`, and `gsed` as `sed`, which is how macOS names the GNU tools. */
function programNamed(name: string): Program | undefined {
  return exactly(name) ?? exactly(name.replace(/^g(?=[a-z]{2})|[\d.]+$/g, ""));
}

function exactly(name: string): Program | undefined {
  for (const table of PROGRAMS) {
    const program = rowOf(table, name);
    if (program) return program;
  }
  const wrapper = rowOf(WRAPPERS, name);
  if (wrapper) return (call) => runWrapped(call, wrapper);
  const formatter = rowOf(FORMATTERS, name);
  if (formatter) return (call) => runFormatter(call, formatter);
  const [writer, filter] = [rowOf(WRITERS, name), rowOf(FILTERS, name)];
  if (!writer && !filter && !onlyPrints(name) && !onlyReadsArguments(name)) return undefined;
  return (call) => {
    if (writer) runWriter(call, writer);
    if (filter) runFilter(call, filter);
    if (onlyReadsArguments(name)) call.shell.stale = true;
  };
}
