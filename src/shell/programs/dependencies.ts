import { report } from "../files/changes.ts";
import { folderContaining, isFolder, resolve } from "../files/paths.ts";
import type { Call } from "../state.ts";
import { PLACEHOLDER } from "../text.ts";
import { isListed, type Options, parseOptions, rowOf } from "./options.ts";

/** Which subcommands of a package manager change what the project declares. Two words are joined by a colon. */
interface Manager {
  readonly manifest: string;
  readonly edits: string;
  /** Without an operand, these only install what is declared, or print. */
  readonly editsWithOperand?: string;
  /** Subcommands that choose new versions, and the lock file that they write. */
  readonly updates?: readonly [subcommands: string, lockFile: string];
  /** Options that take a value. */
  readonly valued?: string;
}

export const NPM_INSTALL = "install i in ins inst insta instal isnt isnta isntal isntall add it install-test";
const NPM_REMOVE = "uninstall remove rm r un unlink";
const FOLDER_OPTIONS = "C prefix dir cwd directory working-dir project";
const WORKSPACE_OPTIONS = "F filter workspace";
const NODE_VALUED = [
  "registry loglevel omit include only also cache cache-folder cache-dir store-dir modules-folder modules-dir tag",
  "reporter network-timeout network-concurrency child-concurrency mutex install-strategy userconfig location before",
  "cpu os libc mode linker backend fetch-retries fetch-timeout maxsockets script-shell audit-level proxy https-proxy",
].join(" ");
const NODE: Manager = {
  manifest: "package.json",
  edits: `${NPM_REMOVE} add update up upgrade upgrade-interactive init create patch-commit pkg:set pkg:delete pkg:fix pm:pkg:set`,
  editsWithOperand: "install i a link version",
  valued: NODE_VALUED,
};
const PYTHON_VALUED = "p python group extra package index";

const MANAGERS: Readonly<Record<string, Manager>> = {
  npm: {
    manifest: "package.json",
    edits: "init create set-script pkg:set pkg:delete pkg:fix",
    editsWithOperand: `${NPM_INSTALL} ${NPM_REMOVE} version`,
    updates: ["update up upgrade udpate dedupe ddp audit:fix", "package-lock.json"],
    valued: `${NODE_VALUED} w`,
  },
  "pnpm yarn bun": NODE,
  deno: { manifest: "deno.json", edits: "add remove init", editsWithOperand: "install i uninstall" },
  "uv pdm rye": { manifest: "pyproject.toml", edits: "add remove init", valued: PYTHON_VALUED },
  poetry: { manifest: "pyproject.toml", edits: "add remove init", updates: ["update", "poetry.lock"] },
  pipenv: {
    manifest: "Pipfile",
    edits: "uninstall upgrade update",
    editsWithOperand: "install",
    valued: "python categories",
  },
  pixi: { manifest: "pixi.toml", edits: "add remove rm upgrade init", updates: ["update", "pixi.lock"] },
  cargo: { manifest: "Cargo.toml", edits: "add remove rm init", updates: ["update", "Cargo.lock"] },
  go: { manifest: "go.mod", edits: "get mod:tidy mod:edit mod:init" },
  bundle: { manifest: "Gemfile", edits: "add remove init", updates: ["update", "Gemfile.lock"] },
  composer: {
    manifest: "composer.json",
    edits: "require remove init bump",
    updates: ["update upgrade u", "composer.lock"],
  },
};

/** Reports the manifest or lock file that a package manager would change. The text that it had stays readable. */
export function reportDependencyEdit(call: Call): void {
  const manager = rowOf(MANAGERS, call.name);
  if (!manager) return;
  const args = call.args[0] === "workspace" ? ["--workspace", ...call.args.slice(1)] : call.args;
  const options = parseOptions(args, `${FOLDER_OPTIONS} ${WORKSPACE_OPTIONS} ${manager.valued ?? ""}`);
  const file = leavesProject(options) ? undefined : fileEdited(manager, options.operands);
  if (file) report(call, resolve(call.shell, `${projectOf(call, options, manager)}/${file}`), "write");
}

const leavesProject = ({ has, value }: Options) =>
  has("g global no-save dry-run h help") || value("location") === "global" || value("save") === "false";

function fileEdited(
  { manifest, edits, editsWithOperand = "", updates }: Manager,
  operands: readonly string[],
) {
  // Cargo takes a toolchain first, and npm takes `true` or `false` after any flag.
  const words = operands.filter((word) => !/^(\+.*|true|false)$/.test(word));
  const isAmong = (names: string) =>
    [1, 2, 3].some((count) => isListed(names, words.slice(0, count).join(":")));
  if (isAmong(edits) || (isAmong(editsWithOperand) && words.slice(1).some((word) => word !== ".")))
    return manifest;
  return updates && isAmong(updates[0]) ? updates[1] : undefined;
}

function projectOf({ shell }: Call, { value, operands }: Options, { manifest }: Manager): string {
  const workspace = value(`${WORKSPACE_OPTIONS} w`);
  const folder = value(FOLDER_OPTIONS);
  if (workspace !== undefined) {
    const path = `${folder ?? "."}/${workspace}`;
    return isFolder(shell, path) ? path : `${folder ?? "."}/${PLACEHOLDER}`;
  }
  const isNew = operands.some((word) => word === "init" || word === "create");
  return folder ?? (isNew ? undefined : folderContaining(shell, manifest)) ?? ".";
}
