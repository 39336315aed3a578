// This sees every program of every shell call. V8 compiles a pattern at its first use, which takes longer than all the
// rest, so each is tried only once a name has matched.
import { posix } from "node:path";
import type { Run } from "../core/effects.ts";
import { type Finding, findingsOf } from "../core/verdict.ts";

// `serve` prints the link to a dashboard that approves.
const OWNER_VERBS = /^(approve|revoke|set-aside|init|uninstall|clear (\S+ )*install|signer add|serve)\b/;
const RUNTIMES = ["node", "nodejs", "bun", "deno", "tsx"];
const OPENSPEC = /(^|\/)openspec(@[^/]*|\.[cm]?js|\.cmd|\/dist\/cli\/index\.js)?$/i;
const AGENTS = [
  "claude",
  "claude-code",
  "codex",
  "gemini",
  "gemini-cli",
  "opencode",
  "opencode-ai",
  "dsh",
  "copilot",
  "cursor-agent",
];
// These can type into an agent that is already running.
const TYPISTS = ["tmux", "screen", "expect", "script", "zellij", "xdotool"];
const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
const REMOVES_US = /\b(disable|uninstall|remove|rm|un)\b.* routelock(-dsh)?(@\S*)?( |$)/;
const SWITCHES_HOOKS_OFF =
  /^(config set .*disableAllHooks|features disable (codex_)?hooks|hooks disable-all)\b/;
const SLASH_APPROVE = /(^|[\s"'=])\/([\w-]+:)?approve\b/;

/** A program's name without its folder, its package scope or its version. */
function nameOf(word = ""): string {
  const [name = ""] = posix.basename(word).split("@");
  return name.toLowerCase();
}

/** The words that may name the program: the first, or any after a runtime such as `node`. */
const programWords = (argv: readonly string[]) =>
  RUNTIMES.includes(nameOf(argv[0])) ? argv : argv.slice(0, 1);

const isHelp = (word: string | undefined) => word === "-h" || word === "--help";

/** What an agent started from the shell is told, or undefined for any other program. */
export function nestedPrompt({ argv, stdin = "" }: Run): string | undefined {
  return AGENTS.includes(nameOf(argv[0])) ? [...argv.slice(1), stdin].join("\n") : undefined;
}

/** For a run of OpenSpec's `archive`: the words that may name its change. Undefined for any other run. */
export function archiveArguments({ argv }: Run): string[] | undefined {
  if (!argv.includes("archive")) return undefined;
  const at = programWords(argv).findIndex((word) => OPENSPEC.test(word));
  const [verb, ...words] = argv.slice(at + 1).filter((word) => !word.startsWith("-"));
  return at >= 0 && verb === "archive" && !argv.some(isHelp) ? words : undefined;
}

/** Commands that are the owner's alone. `installed` is the folder of our own programs. */
export function checkRun(run: Run, installed: string): Finding | undefined {
  const { block } = findingsOf("owner-command");
  const fix = "Ask the owner to do it.";
  const [program, ...args] = ourCommand(run, installed) ?? [];
  const words = args.filter((arg) => !arg.startsWith("-")).join(" ");
  const verb = program === "routelock" && OWNER_VERBS.exec(words)?.[0];
  const onlyHelp = args.length <= 3 && isHelp(args.at(-1));

  if (verb && !onlyHelp) return block(`\`routelock ${verb}\` is for the owner, not for an agent.`, fix);
  if (program === "routelock-hook") {
    return block(
      "routelock-hook takes events from the host only.",
      "To see how a command would be judged, use: routelock explain '<command>'",
    );
  }
  const name = nameOf(run.argv[0]);
  if (switchesGatesOff(name, run.argv.slice(1))) return block(`This has ${name} switch the gates off.`, fix);
  const typed = TYPISTS.includes(name) ? [...run.argv, run.stdin].join("\n") : nestedPrompt(run);
  if (
    (typed && SLASH_APPROVE.test(typed)) ||
    (name === "opencode" && /--command[ =]approve\b/.test(run.argv.join(" ")))
  ) {
    return block(`This hands /approve to ${name}, and only a person may type it.`, fix);
  }
  if (
    name === "ssh-keygen" &&
    /-Y ?sign/.test(run.argv.join(" ")) &&
    run.argv.some((arg) => /^(-n)?routelock$/.test(arg))
  ) {
    return block("This would sign an approval.", fix);
  }
  return undefined;
}

function switchesGatesOff(program: string, args: readonly string[]): boolean {
  if (!AGENTS.includes(program) && !PACKAGE_MANAGERS.includes(program)) return false;
  // An argument with a space in it is a prompt, which may talk about anything.
  const line = args.filter((arg) => !/\s/.test(arg)).join(" ");
  return (line.includes("routelock") && REMOVES_US.test(line)) || SWITCHES_HOOKS_OFF.test(line);
}

/** The command line with our program's plain name first, however it was started. */
function ourCommand({ argv, cwd }: Run, installed: string): string[] | undefined {
  for (const [index, word] of programWords(argv).entries()) {
    const name = nameOf(word);
    const folder = posix.dirname(posix.resolve(cwd, word));
    const isInstalled = folder === installed || folder.endsWith("/routelock/dist");
    const program = isInstalled ? { "cli.js": "routelock", "hook.cjs": "routelock-hook" }[name] : name;
    if (program === "routelock" || program === "routelock-hook") return [program, ...argv.slice(index + 1)];
  }
  return undefined;
}
