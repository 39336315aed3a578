import { posix } from "node:path";
import { makeFolders, remove, write } from "../files/changes.ts";
import { isFolder, lookUp, resolve } from "../files/paths.ts";
import { filesAt, walk } from "../files/search.ts";
import { copy, destinationOf, move } from "../files/transfer.ts";
import { transformed } from "../sed/run.ts";
import type { Call, Program } from "../state.ts";
import { UNKNOWN } from "../text.ts";
import { compilePattern } from "../words/pattern.ts";
import { type Options, parseOptions } from "./options.ts";

const isRemote = (word: string) => /^[^/]+:/.test(word);

/** The first `--include` or `--exclude` that matches decides, for a path and for each folder above it. */
function filterOf({ shell }: Call, { given }: Options): (relative: string) => boolean {
  const rules = given
    .filter(({ name }) => name === "include" || name === "exclude")
    .map(({ name, value = "" }) => {
      const pattern = value.replace(/\/(\*\*\*)?$/, "");
      const anchored = pattern.startsWith("/") ? pattern.slice(1) : `?(*/)${pattern}`;
      return {
        keeps: name === "include",
        isForFolders: value.endsWith("/"),
        ...compilePattern(shell.analysis, anchored),
      };
    });
  const keeps = (path: string, isAbove: boolean) =>
    rules.find((rule) => (isAbove || !rule.isForFolders) && rule.matches(path))?.keeps ?? true;
  return (relative) =>
    relative
      .split("/")
      .every((_, depth, names) => keeps(names.slice(0, depth + 1).join("/"), depth < names.length - 1));
}

/** `rsync`, `scp` and `ditto` */
const synchronise: Program = (call) => {
  const valued =
    call.name === "scp"
      ? "i P o F J l"
      : "e f rsh exclude include filter exclude-from files-from chmod log-file";
  const options = parseOptions(call.args, valued);
  const { operands, has, values } = options;
  const target = operands.at(-1) ?? "";
  if (has("n dry-run list-only")) return;
  for (const log of values("log-file")) write(call, log);
  for (const source of operands.slice(0, -1)) {
    if (!isRemote(target))
      synchroniseOne(
        call,
        options,
        call.name === "ditto" && isFolder(call.shell, source) ? `${source}/` : source,
        target,
      );
    const moved = has("remove-source-files") ? filesAt(call.shell, source) : [];
    for (const file of moved) remove(call, file, false);
  }
};

function synchroniseOne(call: Call, options: Options, source: string, target: string): void {
  const { shell } = call;
  const { has } = options;
  const includes = filterOf(call, options);
  const rules = {
    recursive: has("a r archive recursive") || call.name === "ditto",
    keepsExisting: has("ignore-existing"),
    includes,
  };
  const name = has("R relative")
    ? source.replace(/.*\/\.\//, "")
    : posix.basename(source.replace(/^[^/]+:/, ""));
  const isContents = source.endsWith("/") && !has("R relative");
  const destination = isContents ? target : `${target}/${name}`;
  if (isFolder(shell, source)) {
    if (options.given.some((option) => /^del(ete|$)/.test(option.name)))
      deleteExtra(call, source, destination, includes);
    makeFolders(shell, resolve(shell, target));
    copy(call, `${source}/`, destination, rules);
  } else if (isContents) write(call, `${target}/${UNKNOWN}`);
  else if (includes(name))
    copy(call, source, has("R relative") ? destination : destinationOf(shell, name, target), rules);
}

function deleteExtra(
  call: Call,
  source: string,
  destination: string,
  includes: (relative: string) => boolean,
): void {
  const { shell } = call;
  for (const { relative } of walk(shell, resolve(shell, destination))) {
    const isExtra = includes(relative) && !lookUp(shell, `${source}/${relative}`, "keep");
    if (isExtra) remove(call, `${destination}/${relative}`, true);
  }
}

/** Both programs of this name: Perl's takes `s/a/b/`, and that of util-linux takes `a b`. */
const rename: Program = (call) => {
  const { operands, has, values } = parseOptions(call.args, "e E");
  const [first = "", second = ""] = operands;
  const scripts = has("e E") ? values("e E") : /^(s|y|tr)\W.*\W/.test(first) ? [first] : [];
  const renamed = (file: string) =>
    scripts.length > 0
      ? transformed(
          call.shell,
          scripts.map((script) => script.replace(/\$(\d)/g, "\\$1")),
          file,
          "E",
        )
      : file.replace(first, () => second);
  if (has("n nono no-act dry-run")) return;
  for (const file of operands.slice(has("e E") ? 0 : 2 - scripts.length)) move(call, file, renamed(file));
};

export const SYNCHRONISERS: Readonly<Record<string, Program>> = {
  "rsync scp ditto": synchronise,
  "rename prename file-rename rename.ul": rename,
};
