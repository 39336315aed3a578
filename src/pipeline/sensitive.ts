import { posix } from "node:path";
import { changedSettings } from "../core/settings.ts";
import { matcher } from "../core/write-scope.ts";
import { simpleCommands } from "../shell/commands.ts";

type PackageScripts = Readonly<Record<string, string>>;

interface SensitiveFacts {
  readonly changed: readonly string[];
  /** The manifests that are links or too large, so that any change may be to a script. */
  readonly unread?: readonly string[];
  readonly globs: readonly string[];
  /** The command lines whose scripts judge or ship the developer's work. */
  readonly commands: readonly string[];
  /** Where each symbolic link points, before the patch. */
  readonly links: ReadonlyMap<string, string>;
  /** The `scripts` of each package.json, by its path, before and after the patch. */
  readonly manifests: ReadonlyMap<
    string,
    { readonly before: PackageScripts; readonly after: PackageScripts }
  >;
  /** The text of each file that `isTooling`, before the patch. */
  readonly tooling: ReadonlyMap<string, string>;
  /** The changed files in which several tools keep their settings. */
  readonly shared: ReadonlyMap<string, { readonly before: string; readonly after: string }>;
}

const RECIPES = /(^|\/)((GNU)?makefile|\.?justfile|Taskfile\.ya?ml|tox\.ini|noxfile\.py)$|\.(mk|(ba|z)?sh)$/i;
const TOOLING =
  /^(?!(.*\/)?(src|lib|app|public|assets)\/)(.*\/)?(scripts?|tools|ci|hack)\/|^bin\/[^./]+$|^\.[^/]+\/|^(lint|check)\b[^/]*$/;
const CHECKER_SETTINGS =
  /^(tool[.:])?(pytest|coverage|ruff|mypy|pylint|flake8|(based)?pyright|bandit|tox|testenv)\b|^(eslint\w+|jest|mocha|c8|nyc|stylelint|(workspace\.)?lints)\b/;

/** Whether a script that names this file is taken to run it. Scripts also name the sources that they check or build. */
export const isTooling = (path: string): boolean => RECIPES.test(path) || TOOLING.test(path);

/** The changed paths that could alter how the patch, or a later one, is judged. */
export function sensitivePaths(facts: SensitiveFacts): string[] {
  const { changed, unread = [], globs, commands, links, manifests, tooling, shared } = facts;
  const named: Named = { files: new Set(), scripts: new Set(), manifests, seen: new Set() };
  for (const line of commands) follow(line, ".", named);
  // This also meets the files that are added on the way.
  for (const file of named.files)
    for (const path of throughLinks(file, links)) followFile(tooling.get(path) ?? "", tooling, named);

  const run = new Set(
    [...named.files].flatMap((file) => throughLinks(file, links)).map((file) => file.toLowerCase()),
  );
  const matches = matcher(globs);
  // Adding a dependency is everyday work, so a manifest counts only when a script that we run has changed.
  const rewritesScript = (path: string) => {
    if (unread.includes(path)) return named.scripts.size > 0;
    const { before = {}, after = {} } = manifests.get(path) ?? {};
    return [...named.scripts].some((name) => before[name] !== after[name]);
  };
  const retunesChecker = (path: string) => {
    const { before, after } = shared.get(path) ?? {};
    return changedSettings(path, before, after).some((key) => CHECKER_SETTINGS.test(key));
  };
  return changed.filter(
    (path) => matches(path) || run.has(path.toLowerCase()) || rewritesScript(path) || retunesChecker(path),
  );
}

/** A script finds its neighbours in many ways, as by `$(dirname "$0")` or an import, so their names are looked for. */
function followFile(text: string, tooling: SensitiveFacts["tooling"], named: Named): void {
  const code = text.replace(/^[ \t]*(#|\/\/).*/gm, "");
  const names = new Set(code.match(/[\w.-]+\.\w+|(?<=\/|\b(from|import) \.?)[\w-]+(?![\w./-])/g));
  for (const path of tooling.keys()) {
    const { base, name } = posix.parse(path);
    if (names.has(base) || names.has(name)) named.files.add(path);
  }
  for (const line of code.match(/\b(npm|pnpm|yarn|bun|make|just|tox|nox) [\w :=./-]+/g) ?? [])
    follow(line, ".", named);
}

/** The path, each link on its way, and where they lead. */
function throughLinks(path: string, links: SensitiveFacts["links"], hops = 8): string[] {
  const [link, target] = [...links].find(([name]) => `${path}/`.startsWith(`${name}/`)) ?? [];
  if (link === undefined || target === undefined || hops === 0) return [path];
  return [
    path,
    link,
    ...throughLinks(posix.join(posix.dirname(link), target, path.slice(link.length)), links, hops - 1),
  ];
}

interface Named {
  readonly files: Set<string>;
  readonly scripts: Set<string>;
  readonly manifests: SensitiveFacts["manifests"];
  readonly seen: Set<string>;
}

const INTERPRETER = /^(\.|source|(ba|z|da|k)?sh|node|deno|tsx|ts-node|bun|python[\d.]*|ruby|perl|php|pwsh)$/;
const WRAPPER = /^(env|exec|command|time|timeout|nice|nohup|sudo|npx|bunx|cross-env|xvfb-run|uv|poetry|run)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun|run-s|run-p|npm-run-all|turbo|lerna|nx)$/;
const ACROSS_WORKSPACES = /^(turbo|lerna|nx|-ws?|-r|-F|--recursive|(--filter|(--)?workspaces?)(=.*)?)$/;
const INSTALL_SCRIPTS = ["install", "prepare"];
const RECIPE_FILES = new Map([
  ["make", ["Makefile", "GNUmakefile"]],
  ["just", ["justfile", ".justfile"]],
  ["task", ["Taskfile.yml", "Taskfile.yaml"]],
  ["tox", ["tox.ini"]],
  ["nox", ["noxfile.py"]],
]);

/** Not by the shell analyser, which needs a disk to look at. Here there are only a commit's links and manifests. */
function follow(line: string, start: string, named: Named): void {
  // A `cd` may fail or end with its subshell, so every folder entered so far stays a candidate.
  const folders = [start];
  for (const words of simpleCommands(line)) {
    const [program = "", ...args] = unwrapped(words);
    if (program === "cd" || program === "pushd") {
      folders.push(
        ...new Set([start, folders.at(-1) ?? start].map((from) => posix.join(from, args[0] ?? "."))),
      );
    } else {
      for (const folder of folders) followCommand(program, args, folder, named);
    }
  }
}

function unwrapped(words: readonly string[]): readonly string[] {
  if (!WRAPPER.test(posix.basename(words[0] ?? ""))) return words;
  const next = words.findIndex((word, index) => index > 0 && !/^(-|\w+=|[\d.]+[smh]?$)/.test(word));
  return next < 0 ? [] : unwrapped(words.slice(next));
}

function followCommand(program: string, args: readonly string[], from: string, named: Named): void {
  const tool = posix.basename(program);
  const folder = posix.join(
    from,
    optionValue(args, ["-C", "--prefix", "--dir", "--directory", "--cwd"]) ?? ".",
  );
  const inline = /sh$/.test(tool) ? args.findIndex((arg) => /^-\w*c$/.test(arg)) : -1;
  if (inline >= 0) follow(args[inline + 1] ?? "", folder, named);
  if (PACKAGE_MANAGER.test(tool)) {
    const everywhere = [tool, ...args].some((word) => ACROSS_WORKSPACES.test(word));
    const packages = everywhere ? [...named.manifests.keys()].map(posix.dirname) : [folder];
    for (const each of packages) followScripts(args.filter(isOperand), each, named);
  }

  for (const file of [...(program.includes("/") ? [program] : []), ...filesRunBy(tool, args)]) {
    named.files.add(posix.join(folder, file.replace(/^\$\{?PWD\}?\//, "")));
  }
}

const isOperand = (arg: string) => !arg.startsWith("-");

function filesRunBy(tool: string, args: readonly string[]): readonly string[] {
  const recipes = RECIPE_FILES.get(tool);
  if (recipes) return [...recipes, optionValue(args, ["-f", "--file"]) ?? ""];
  // Files handed to a test runner are the tests, which are the developer's to write.
  if (!INTERPRETER.test(tool) || args.includes("--test") || args.includes("-m")) return [];
  // An operand right after an option may be that option's value, and the script may come later.
  const certain = args.findIndex((arg, index) => isOperand(arg) && isOperand(args[index - 1] ?? ""));
  return args.slice(0, certain < 0 ? undefined : certain + 1).filter(isOperand);
}

function followScripts(operands: readonly string[], folder: string, named: Named): void {
  const installs = operands.length === 0 || operands.some((word) => /^(ci|i|install)$/.test(word));
  const names = [
    ...operands.map((word) => (word === "t" ? "test" : word)),
    ...(installs ? INSTALL_SCRIPTS : []),
  ];
  const scripts = named.manifests.get(posix.join(folder, "package.json"))?.before ?? {};
  for (const name of names.flatMap((each) => [`pre${each}`, each, `post${each}`])) {
    named.scripts.add(name);
    if (named.seen.has(`${folder} ${name}`) || !Object.hasOwn(scripts, name)) continue;
    named.seen.add(`${folder} ${name}`);
    follow(scripts[name] ?? "", folder, named);
  }
}

function optionValue(args: readonly string[], options: readonly string[]): string | undefined {
  const split = args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : arg));
  const index = split.findIndex((arg) => options.includes(arg));
  return index < 0 ? undefined : split[index + 1];
}
