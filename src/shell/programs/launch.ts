import { isRunningLow, LIMITS, OutOfSteps, spend } from "../budget.ts";
import { handArguments } from "../files/changes.ts";
import { noteTooLong } from "../files/hidden.ts";
import { joinOverlays, textIn } from "../files/overlay.ts";
import { isDevice, lookUp, resolve } from "../files/paths.ts";
import { rootOf } from "../git/repository.ts";
import { fork, inSubshell } from "../outcomes.ts";
import { type Call, type Command, cannotKnow, onDisk, type Shell } from "../state.ts";
import { isKnown, UNKNOWN, withPlaceholders } from "../text.ts";
import { exportValue, textOf } from "../variables.ts";

/** How a program sets up another that it starts. */
interface LaunchOptions {
  readonly folder?: string | undefined;
  /** Each is `NAME=value`. */
  readonly environment?: readonly string[];
}

/** A wrapped command ends its wrapper's words, which is how an unknown one finds its spelling again. */
export function commandWithin({ command }: Call, argv: readonly string[]): Command {
  const spelling = (word: string, fromEnd: number) =>
    (command.argv.at(fromEnd) === word && command.shown.at(fromEnd)) || withPlaceholders(word);
  return {
    argv,
    shown: argv.map((word, index) => (isKnown(word) ? word : spelling(word, index - argv.length))),
  };
}

export function inChild(
  call: Call,
  { folder, environment = [] }: LaunchOptions,
  run: (child: Shell) => Shell[],
): void {
  call.printed = true;
  inSubshell(call.shell, (child) => {
    if (folder !== undefined) child.cwd = resolve(child, folder);
    for (const [, name = "", value = ""] of environment.map((pair) => /^([^=]*)=(.*)$/s.exec(pair) ?? [])) {
      exportValue(child, name, value);
    }
    return run(child);
  });
}

export function launch(call: Call, argv: readonly string[], setting: LaunchOptions = {}): void {
  if (argv.length > 0)
    inChild(call, setting, (child) => child.analysis.start(commandWithin(call, argv), child));
}

/** Runs shell text in a new shell. `parameters` begin with `$0`. */
export function launchScript(
  call: Call,
  script: string,
  parameters: readonly string[] = [],
  setting: LaunchOptions = {},
): void {
  const isBash = /^(ba|z|k)sh$/.test(call.name) || /^#!.*bash/.test(script);
  inChild(call, setting, (child) => {
    child.variables = new Map([...child.variables].filter(([, { exported }]) => exported));
    child.parameters = parameters.length > 0 ? parameters : [call.name];
    child.options = new Set(isBash ? [] : ["posix"]);
    return child.analysis.interpret(script, child);
  });
}

/** Follows a script file. One that cannot be read is like any program that we do not know. */
export function withScript<Result>(
  call: Call,
  word: string,
  args: readonly string[],
  follow: (script: string) => Result,
): Result | undefined {
  const { shell } = call;
  const node = lookUp(shell, word);
  const isNew = node?.is === "file" && typeof node.text === "string";
  const text = node?.is === "file" ? textIn(shell, { ...node, maybe: false, inexact: false }) : UNKNOWN;
  if (text !== UNKNOWN && isNew) return follow(text);
  const path = node?.is === "file" && typeof node.text !== "string" ? node.text.copyOf : undefined;
  const followed = path === undefined ? undefined : followOnDisk(shell, path, text, follow);
  if (followed) return followed.result;
  if (word === UNKNOWN || isNew || isDevice(resolve(shell, word)))
    cannotKnow(shell, "a script is run that cannot be known");
  handArguments(call, args);
  return undefined;
}

function followOnDisk<Result>(
  shell: Shell,
  path: string,
  text: string,
  follow: (script: string) => Result,
): { result: Result } | undefined {
  const { protection, unread, script } = shell.analysis;
  unread.delete(path);
  if (text === UNKNOWN && !protection?.isLongText(path)) return undefined;
  if ((text === UNKNOWN || text.length > LIMITS.script) && isInstalled(shell, path)) return undefined;
  shell.analysis.script = path;
  const followed =
    text === UNKNOWN ? undefined : withSpareSteps(shell, () => onDisk(shell, () => follow(text)));
  shell.analysis.script = script;
  if (!followed) noteTooLong(shell, path);
  return followed;
}

/** A long script that came with a package or a tool, such as nvm's, is a program like the compiled ones beside it. */
function isInstalled(shell: Shell, path: string): boolean {
  if (path.includes("/node_modules/")) return true;
  const isOfTool = /^\/(usr|opt)\//.test(path) || path.startsWith(`${textOf(shell, "HOME")}/.`);
  return isOfTool && !path.startsWith(`${rootOf(shell)}/`) && !shell.analysis.protection?.mentionIn(path);
}

/** A script that takes many steps gets them back, for the commands after it. Undefined if it ran out of them. */
function withSpareSteps<Result>(shell: Shell, follow: () => Result): { result: Result } | undefined {
  const { analysis } = shell;
  const { spent, depth, cut } = analysis;
  const before = fork(shell);
  let followed: { result: Result } | undefined;
  try {
    followed = { result: follow() };
  } catch (error) {
    if (!(error instanceof OutOfSteps) || isRunningLow({ spent })) throw error;
    Object.assign(shell, before);
    Object.assign(analysis, { depth, cut, inexact: true });
  }
  const used = analysis.spent - spent;
  const refund = used > LIMITS.steps / 10 ? Math.min(used, analysis.spare) : 0;
  analysis.spare -= refund;
  spend(analysis, -refund);
  return followed;
}

/** For what a program does on a condition that we cannot decide. */
export function conditionally<Result>(shell: Shell, act: () => Result): Result {
  const without = fork(shell);
  const result = act();
  joinOverlays(shell, without);
  return result;
}
