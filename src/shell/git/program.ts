import { posix } from "node:path";
import { edit, makeFolders, remove, reportTree, write } from "../files/changes.ts";
import { lookUp, resolve } from "../files/paths.ts";
import { filesAt } from "../files/search.ts";
import { print, readFile } from "../files/streams.ts";
import { gitApply, patchUnseen } from "../patch/programs.ts";
import { archiveOf, membersAt } from "../programs/archives.ts";
import { mv } from "../programs/file-tools.ts";
import { inChild, launch, launchScript } from "../programs/launch.ts";
import { grep, listing } from "../programs/listings.ts";
import { type Options, parseOptions, rowOf } from "../programs/options.ts";
import type { Call, Program } from "../state.ts";
import { isKnown, linesOf, PLACEHOLDER, UNKNOWN } from "../text.ts";
import { hasWildcard } from "../words/pattern.ts";
import { filesOf, isWholeTree, pathsOf } from "./pathspecs.ts";
import { addBranch, isBranch, rootOf } from "./repository.ts";

export const git: Program = (call) => {
  const { operands, values } = parseOptions(call.args, "C c git-dir work-tree namespace", "leading");
  const [subcommand = "", ...args] = operands;
  inChild(call, {}, (shell) => {
    for (const folder of values("C work-tree")) shell.cwd = resolve(shell, folder);
    const inner: Call = { ...call, name: `git ${subcommand}`, args, shell, printed: false };
    const alias = values("c").find((setting) => setting.startsWith(`alias.${subcommand}=!`));
    if (alias) launchScript(inner, `${alias.slice(alias.indexOf("!") + 1)} "$@"`, ["git", ...args]);
    else rowOf(SUBCOMMANDS, subcommand)?.(inner);
    call.printed = inner.printed;
    return [shell];
  });
};

function specsOf({ shell }: Call, { operands, values }: Options): string[] {
  return [...operands, ...values("pathspec-from-file").flatMap((file) => linesOf(readFile(shell, file)))];
}

/** Puts back what git has stored, or takes away what it has not. Done to the whole tree, that is no write. */
function reset(call: Call, specs: readonly string[], how: "write" | "delete" = "write"): void {
  const { shell } = call;
  for (const word of pathsOf(shell, specs).filter((path) => !isWholeTree(shell, path))) {
    const path = resolve(shell, word, "keep");
    const node = lookUp(shell, path, "keep");
    if (node || !isKnown(path)) reportTree(call, path, how);
    const files = how === "write" && node?.is !== "link" ? filesAt(shell, path) : [];
    for (const file of files) write(call, !node && word.endsWith("/") ? word + PLACEHOLDER : file);
  }
  shell.stale = true;
}

const checkout: Program = (call) => {
  const options = parseOptions(call.args, "b B orphan pathspec-from-file");
  const divider = call.args.indexOf("--");
  const specs = specsOf(call, options);
  const [first = "", ...rest] = specs;
  // Without `--`, the first word is a commit unless it is a path. A branch wins over a folder of its name.
  const isPath =
    (lookUp(call.shell, first) && !isBranch(call.shell, first)) ||
    options.has("ours theirs pathspec-from-file") ||
    hasWildcard(first);
  reset(call, divider >= 0 ? call.args.slice(divider + 1) : isPath ? specs : rest);
};

function list(call: Call, specs: readonly string[], { has }: Options): void {
  const { shell } = call;
  print(call, () => listing(shell, filesOf(shell, specs.length > 0 ? specs : ["."]), has("z") ? "\0" : "\n"));
}

/** The lines of a diff are not known, but its pathspecs say which files it would change if it were applied. */
function diff(call: Call, { hasOnly, values }: Options): void {
  const { shell, args } = call;
  for (const file of values("output")) write(call, file);
  const specs = args.includes("--") ? args.slice(args.indexOf("--") + 1) : [];
  if (specs.length === 0 || !hasOnly("R p cached staged binary no-color")) return;
  print(call, () => {
    const files = specs.some((spec) => isWholeTree(shell, spec)) ? [] : filesOf(shell, specs);
    const names = files.map((file) =>
      posix.relative(rootOf(shell) ?? shell.cwd, resolve(shell, file, "keep")),
    );
    return (
      names.map((name) => `--- a/${name}\n+++ b/${name}\n@@ -1 +1 @@\n-${UNKNOWN}\n+${UNKNOWN}\n`).join("") ||
      UNKNOWN
    );
  });
}

function withOptions(valued: string, act: (call: Call, options: Options) => void): Program {
  return (call) => act(call, parseOptions(call.args, `${valued} pathspec-from-file`));
}

/** These end or resume what an earlier call began. */
const SEQUENCE_OPTIONS = "abort quit skip continue h help";

const SUBCOMMANDS: Readonly<Record<string, Program>> = {
  checkout,
  branch: withOptions("", ({ shell }, { operands: [name], hasOnly }) => {
    if (name && hasOnly("f force q quiet t track no-track")) addBranch(shell, name);
  }),
  restore: withOptions("s source", (call, options) => {
    if (!options.has("S staged") || options.has("W worktree")) reset(call, specsOf(call, options));
  }),
  "checkout-index": withOptions("prefix", (call, { operands, has, value }) => {
    const prefix = value("prefix") ?? "";
    reset(
      call,
      (has("a all") && prefix ? membersAt(call.shell, ".", ["."]) : operands).map((word) => prefix + word),
    );
  }),
  clean: withOptions("e exclude", (call, { operands, has }) => {
    if (!has("n dry-run")) reset(call, operands, "delete");
  }),
  stash: withOptions("m message", (call, { operands }) => {
    const isPush = operands[0] === "push" || call.args[0]?.startsWith("-");
    reset(call, isPush ? operands.slice(Number(operands[0] === "push")) : []);
  }),
  rm: withOptions("", (call, options) => {
    if (options.has("n dry-run cached")) return;
    for (const word of pathsOf(call.shell, specsOf(call, options))) remove(call, word, options.has("r"));
  }),
  mv: withOptions("", (call, { operands, has }) => {
    if (!has("n dry-run")) mv({ ...call, args: ["--", ...operands] });
  }),
  apply: gitApply,
  grep(call) {
    const search = { ...call, name: "grep", args: ["-r", ...call.args] };
    grep(search);
    call.printed = search.printed;
  },
  am: withOptions("", (call, { has }) => {
    if (!has(`${SEQUENCE_OPTIONS} r resolved show-current-patch`)) gitApply(call);
    reset(call, []);
  }),
  "cherry-pick revert": withOptions("", (call, { has }) => {
    if (!has(SEQUENCE_OPTIONS)) patchUnseen(call, rootOf(call.shell));
    reset(call, []);
  }),
  "switch pull merge reset read-tree sparse-checkout": (call) => reset(call, []),
  rebase: withOptions("x exec", (call, { values }) => {
    for (const script of values("x exec")) launchScript(call, script);
    reset(call, []);
  }),
  "bisect submodule"(call) {
    const [action, ...words] = call.args;
    if (action === "run") launch(call, words);
    reset(call, []);
  },
  "merge-file": withOptions("L", (call, { operands: [current = ""], has }) => {
    if (!has("p stdout")) edit(call, current);
  }),
  "diff log show diff-tree diff-index diff-files range-diff": withOptions("output", diff),
  "format-patch": withOptions("o output output-directory", (call, { has, value }) => {
    if (!has("stdout"))
      write(call, value("output") ?? `${value("o output-directory") ?? "."}/${PLACEHOLDER}.patch`);
  }),
  archive: withOptions("o output format prefix", (call, { operands: [, ...paths], value }) => {
    const members = membersAt(call.shell, ".", paths.length > 0 ? paths : ["."]);
    const [file, archive] = [
      value("o output"),
      archiveOf(members.map((name) => (value("prefix") ?? "") + name)),
    ];
    if (file) write(call, file, archive);
    else print(call, () => archive);
  }),
  bundle: withOptions("", (call, { operands: [action, file = ""] }) => {
    if (action === "create") write(call, file);
  }),
  config: withOptions("f file", (call, { operands, has, value }) => {
    const sets = (operands.length > 1 && operands[0] !== "get") || has("unset unset-all remove-section");
    if (sets && !has("get get-all get-regexp")) write(call, value("f file") ?? "");
  }),
  "clone worktree": withOptions("b B o c branch depth origin", ({ shell }, { operands: [, folder] }) => {
    if (folder) makeFolders(shell, resolve(shell, folder));
    shell.stale = true;
  }),
  "rev-parse"(call) {
    const root = call.args.join(" ") === "--show-toplevel" ? rootOf(call.shell) : undefined;
    if (root) call.shell.status = true;
    print(call, () => (root ? `${root}\n` : UNKNOWN));
  },
  "ls-files": withOptions("", (call, options) => {
    if (options.hasOnly("z c cached exclude-standard")) list(call, options.operands, options);
  }),
  "ls-tree": withOptions("", (call, options) => {
    const isOfNames = options.has("r") && options.has("name-only") && options.hasOnly("r z name-only");
    if (isOfNames) list(call, options.operands.slice(1), options);
  }),
};
