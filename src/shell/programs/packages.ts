import { isFolder } from "../files/paths.ts";
import type { Call, Program } from "../state.ts";
import { UNKNOWN } from "../text.ts";
import { NPM_INSTALL } from "./dependencies.ts";
import { launch, launchScript } from "./launch.ts";
import { isListed, type Options, parseOptions, rowOf } from "./options.ts";
import { runLifecycle, runScript, setScripts } from "./package-scripts.ts";
import { runWrapped } from "./wrappers.ts";

const FOLDER_OPTIONS = "C prefix dir cwd";
const WORKSPACE_OPTIONS = "F filter workspace";
const VALUED = `${FOLDER_OPTIONS} ${WORKSPACE_OPTIONS} p package registry loglevel`;
const MANAGING = `${NPM_INSTALL} ci cit clean-install remove rm uninstall update up upgrade link pack publish audit init create`;

/** The project's scripts that a subcommand runs of its own accord. */
const LIFECYCLES: Readonly<Record<string, string>> = {
  [`${NPM_INSTALL} ci cit clean-install`]: "preinstall install postinstall preprepare prepare postprepare",
  pack: "prepack prepare postpack",
  publish: "prepublishOnly prepack prepare postpack publish postpublish",
};

/** `-w` names a workspace to npm, and takes no value in pnpm. */
const valuedFor = ({ name }: Call) => (isListed("npm npx", name) ? `${VALUED} w` : VALUED);

/** A workspace that is given by its package's name is in a folder that we do not know. */
function folderOf({ shell }: Call, { value }: Options): string | undefined {
  const workspace = value(`${WORKSPACE_OPTIONS} w`);
  if (workspace === undefined) return value(FOLDER_OPTIONS);
  return isFolder(shell, workspace) ? workspace : UNKNOWN;
}

function execute(call: Call, args: readonly string[], from?: string): void {
  const options = parseOptions(args, `${valuedFor(call)} c call`, "leading");
  const { operands, value } = options;
  const folder = folderOf(call, options) ?? from;
  const [name, ...rest] = operands;
  const script = value("c call");
  if (script !== undefined) launchScript(call, script, [], { folder });
  else if (name)
    launch(call, [name.replace(/(?<=.)@[^/]*$/, ""), ...rest.slice(Number(rest[0] === "--"))], { folder });
}

/** `pkg set`, and the `set-script` of older versions of npm. */
function editManifest(call: Call): void {
  const options = parseOptions(call.args, valuedFor(call));
  const [action, verb = "", ...rest] = options.operands.slice(Number(options.operands[0] === "pm"));
  const folder = folderOf(call, options) ?? ".";
  if (action === "set-script") setScripts(call, [`scripts.${verb}=${rest[0] ?? ""}`], false, folder);
  else if (verb === "set") setScripts(call, rest, options.has("json"), folder);
}

function manage(call: Call, action: string): void {
  const options = parseOptions(call.args, valuedFor(call));
  const lifecycle = options.has("ignore-scripts g global dry-run v version")
    ? undefined
    : rowOf(LIFECYCLES, action);
  const folder = folderOf(call, options) ?? ".";
  call.shell.stale = true;
  if (lifecycle) runLifecycle(call, lifecycle, folder);
  if (isListed("it install-test cit", action)) runScript(call, "test", [], folder);
}

const packageManager: Program = (call) => {
  const valued = valuedFor(call);
  const options = parseOptions(call.args, valued, "leading");
  const { operands } = options;
  const [action = "", ...rest] = operands;
  if (action === "workspace") return packageManager({ ...call, args: ["--workspace", ...rest] });
  if (isListed("exec x dlx", action)) return execute(call, rest, folderOf(call, options));
  if (isListed("pkg set-script", action) || (action === "pm" && rest[0] === "pkg")) return editManifest(call);
  if (isListed(MANAGING, action)) return manage(call, action);
  if (action === "" && call.name === "yarn") return manage(call, "install");
  const [name = "", ...args] = isListed("run run-script rum urn", action)
    ? parseOptions(rest, valued, "leading").operands
    : operands;
  // npm keeps the options before `--` for itself.
  const isNpm = call.name === "npm";
  const passed = isNpm ? parseOptions(args, valued).operands : args;
  const folder = folderOf(call, isNpm ? parseOptions(call.args, valued) : options);
  const isScript = runScript(call, isListed("t tst", name) ? "test" : name, passed, folder ?? ".");
  if (!isScript && !isNpm && name !== "") launch(call, [name, ...args], { folder });
};

const PYTHON_VALUED = "p n python with from project group extra package env-file name spec";

/** `uv run`, `bundle exec` and their kin. Their other subcommands look after packages. */
const environmentRunner: Program = (call) => {
  const { operands } = parseOptions(call.args, PYTHON_VALUED, "leading");
  const [action = "", ...rest] = operands.slice(Number(operands[0] === "tool"));
  if (!isListed("run exec x", action)) {
    call.shell.stale = true;
    return;
  }
  const words = isListed("mise direnv", call.name) ? rest.slice(Math.max(rest.indexOf("--"), 0) + 1) : rest;
  const [first = ""] = parseOptions(words, PYTHON_VALUED, "leading").operands;
  const args = /\.py$|^-$/.test(first) ? words.toSpliced(words.indexOf(first), 0, "python") : words;
  runWrapped(call, { valued: PYTHON_VALUED, folder: "directory" }, args);
};

export const PACKAGE_TOOLS: Readonly<Record<string, Program>> = {
  "npm pnpm yarn": packageManager,
  "npx pnpx bunx": (call) => execute(call, call.args),
  corepack(call) {
    if (/^(p?np[mx]|yarn)(@|$)/.test(call.args[0] ?? "")) execute(call, call.args);
  },
  "uv poetry pipenv pdm hatch rye pipx pixi conda mamba micromamba bundle mise asdf direnv pyenv rbenv":
    environmentRunner,
  uvx: (call) => runWrapped(call, { valued: PYTHON_VALUED }),
};
