import { fieldsOf, jsonIn } from "../../core/json.ts";
import { put, textIn } from "../files/overlay.ts";
import { folderContaining, lookUp, resolve } from "../files/paths.ts";
import { shellWord } from "../quote.ts";
import { type Call, cannotKnow, onDisk, type Shell } from "../state.ts";
import { isKnown } from "../text.ts";
import { launchScript } from "./launch.ts";

const projectAt = (shell: Shell, from: string) =>
  folderContaining({ ...shell, cwd: resolve(shell, from) }, "package.json");

const scriptsIn = (text = "") => fieldsOf(fieldsOf(jsonIn(text)).scripts);

/** Also a text that an earlier command may or may not have left. */
function manifestIn(shell: Shell, folder: string): string {
  const node = lookUp(shell, `${folder}/package.json`);
  return node?.is === "file" ? textIn(shell, { ...node, maybe: false, inexact: false }) : "";
}

/** Runs a script with its `pre` and `post`. False if package.json has no such script. */
export function runScript(call: Call, name: string, args: readonly string[], from: string): boolean {
  const extra = args.filter((arg) => arg !== "--").map(shellWord);
  const project = projectScripts(call, from);
  if (!project?.has(name)) return false;
  for (const key of [`pre${name}`, name, `post${name}`]) project.run(key, key === name ? extra : []);
  return true;
}

/** Runs those of the scripts that there are, as an install or a release does. */
export function runLifecycle(call: Call, names: string, from: string): void {
  const project = projectScripts(call, from);
  for (const name of names.split(" ")) project?.run(name, []);
}

function projectScripts(call: Call, from: string) {
  const { shell } = call;
  const folder = projectAt(shell, from);
  if (!folder) return undefined;
  const scripts = scriptsIn(manifestIn(shell, folder));
  const path = resolve(shell, `${folder}/package.json`);
  const stored = shell.overlay.changes.has(path) ? scriptsIn(shell.analysis.view.read(path)) : scripts;
  return {
    has: (name: string) => Object.hasOwn(scripts, name),
    run(name: string, extra: readonly string[]) {
      const text = scripts[name];
      if (typeof text !== "string") return;
      const follow = () => launchScript(call, [text, ...extra].join(" "), [], { folder });
      if (stored[name] === text) onDisk(shell, follow);
      else follow();
    },
  };
}

/** `npm pkg set`, as far as the later commands of the line need it. Each setting is `key=value`. */
export function setScripts(
  { shell }: Call,
  settings: readonly string[],
  isJson: boolean,
  from: string,
): void {
  const folder = projectAt(shell, from);
  if (!folder) return;
  const manifest = fieldsOf(jsonIn(manifestIn(shell, folder)));
  const scripts = { ...fieldsOf(manifest.scripts) };
  for (const setting of settings) {
    const [, key = setting, text = ""] = /^([^=]*)=(.*)$/s.exec(setting) ?? [];
    const value = isJson ? jsonIn(text) : text;
    const [, dotted, bracketed] = /^scripts(?:\.(.+)|\[["']?(.+?)["']?\])$/.exec(key) ?? [];
    const name = dotted ?? bracketed;
    if (!isKnown(key)) cannotKnow(shell, "a key of package.json is set that cannot be known");
    if (name !== undefined) Object.assign(scripts, { [name]: value });
    else if (key === "scripts") Object.assign(scripts, fieldsOf(value));
  }
  const text = JSON.stringify({ ...manifest, scripts });
  put(shell, resolve(shell, `${folder}/package.json`), { is: "file", text, inexact: true });
}
