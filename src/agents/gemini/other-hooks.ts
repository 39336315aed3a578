import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { type Fields, fieldsOf, itemsOf, textsIn } from "../../core/json.ts";
import { disk } from "../../system/file-view.ts";
import { readText } from "../../system/text-file.ts";
import { parseCommentedSettings } from "../hook-settings.ts";
import { GEMINI_SETTINGS } from "./files.ts";

interface Places {
  readonly project: string;
  /** The user's home folder, and the run's stand-in for it. */
  readonly home: string;
  readonly standIn: string;
}

const EXTENSIONS = ".gemini/extensions";

const fieldsAt = (...path: string[]) => parseCommentedSettings(known(readText(join(...path)))) ?? {};

/** One switch governs all hooks, and ours needs it on. So where it was off, every other hook is disabled by its name. */
export function keepingHooksOff(settings: Fields, places: Places): Fields {
  const config = fieldsOf(settings.hooksConfig);
  const ofProject = fieldsAt(places.project, GEMINI_SETTINGS);
  if ((fieldsOf(ofProject.hooksConfig).enabled ?? config.enabled) !== false) return settings;
  const disabled = [
    ...textsIn(config.disabled),
    ...[settings, ofProject].flatMap(namesIn),
    ...ofExtensions(places),
  ];
  return { ...settings, hooksConfig: { ...config, disabled } };
}

/** A hook without a name goes by its command. */
function namesIn({ hooks }: Fields): string[] {
  const all = Object.values(fieldsOf(hooks))
    .flatMap(itemsOf)
    .flatMap((group) => itemsOf(fieldsOf(group).hooks));
  return textsIn(all.map(fieldsOf).map(({ name, command }) => name || command));
}

function ofExtensions({ project, home, standIn }: Places): string[] {
  return [...disk.list(join(home, EXTENSIONS)).keys()].flatMap((name) => {
    const { type, source } = fieldsAt(home, EXTENSIONS, name, ".gemini-extension-install.json");
    const linked = type === "link" ? String(source) : undefined;
    const values: Record<string, string> = {
      extensionPath: linked ?? join(standIn, EXTENSIONS, name),
      workspacePath: project,
      pathSeparator: "/",
      "/": "/",
    };
    return namesIn(fieldsAt(linked ?? join(home, EXTENSIONS, name), "hooks/hooks.json")).map((hook) =>
      hook.replace(/\$\{(.*?)\}/g, (written, key: string) => values[key] ?? written),
    );
  });
}
