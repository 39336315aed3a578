// Whether a scanner's findings account for the exit code 1 of its check.
import { posix } from "node:path";
import { parseCommands, wordsOf } from "../../shell/commands.ts";
import { type EvidenceFile, filesOf } from "./files.ts";
import { isGrave } from "./sarif.ts";

/** Among several commands, a mere note is no sign that its reports are why a check's `line` exited 1. */
export function explainExit(files: readonly EvidenceFile[], line: string): boolean {
  const alerts = filesOf("scan", files).flatMap(({ scan }) =>
    scan.alerts.filter((each) => !each.isSuppressed),
  );
  return /[;|\n]|&&/.test(line) ? alerts.some(isGrave) : alerts.length > 0;
}

/** The text of a shell script by its path, or of a package's script by its name. */
export interface Scripts {
  file(path: string): string | undefined;
  named(name: string): string | undefined;
}

const CHECKS_NOTHING =
  /^(|cd|pushd|popd|set|export|source|\.|exit|true|:|wait|echo|printf|cat|tee|cp|mv|rm|mkdir|dirname|pwd)$/;
const MOST_NESTED = 4;

/** A command of the line that may have failed, or never have run, behind the scanner's exit code. */
export function hiddenCommand(
  files: readonly EvidenceFile[],
  line: string,
  scripts: Scripts,
): string | undefined {
  const reports = filesOf("scan", files);
  const names = ["sarif", ...reports.flatMap(({ scan }) => scan.tools.map(programOf))];
  const isScanner = (command: string) => names.some((name) => command.toLowerCase().includes(name));
  const { commands, gathersExits } = expanded(line, scripts, MOST_NESTED);
  if (commands.length < 2) return undefined;
  // What goes before the scanner either keeps it from running, or has no say in the exit code.
  const rest = commands.slice(gathersExits ? 0 : Math.max(commands.findIndex(isScanner), 0));
  return rest.findLast((command) => !isScanner(command)) ?? rest[reports.length];
}

/** "ESLint" is `eslint`, and "Semgrep OSS" is `semgrep`. */
export const programOf = (tool: string): string => /[a-z][\w-]*/.exec(tool.toLowerCase())?.[0] ?? "sarif";

function expanded(
  line: string,
  scripts: Scripts,
  depth: number,
): { commands: string[]; gathersExits: boolean } {
  const parts = countedCommands(line).map((words) => {
    const script = depth > 0 ? scriptOf(words, scripts) : undefined;
    if (script !== undefined) return expanded(script, scripts, depth - 1);
    return { commands: CHECKS_NOTHING.test(words[0] ?? "") ? [] : [words.join(" ")], gathersExits: false };
  });
  return {
    commands: parts.flatMap(({ commands }) => commands),
    gathersExits: /\|\|(?!\s*exit)|\$\?|\bif !/.test(line) || parts.some(({ gathersExits }) => gathersExits),
  };
}

/** Without those in another's arguments, as in `ruff check $(git ls-files)`, whose exit codes the shell drops. */
function countedCommands(line: string): string[][] {
  const { script, commands } = parseCommands(line);
  let outerEnd = 0;
  return commands.flatMap((command) => {
    if (command.pos < outerEnd) return [];
    // A line with a fault is parsed in pieces, each with offsets of its own.
    if (command.name && !script.errors) outerEnd = command.end;
    return [wordsOf(command)];
  });
}

function scriptOf([program = "", ...args]: readonly string[], scripts: Scripts): string | undefined {
  const [operand = ""] = args.filter((arg) => !/^(-|run$)/.test(arg));
  if (/^(npm|pnpm|yarn|bun)$/.test(program)) return scripts.named(operand);
  if (/^(ba|z|da)?sh$/.test(posix.basename(program)))
    return args.includes("-c") ? operand : scripts.file(operand);
  return program.endsWith(".sh") ? scripts.file(program) : undefined;
}
