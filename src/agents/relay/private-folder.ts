// The parts from which a driver makes its run's private folder.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { known } from "../../core/fact.ts";
import { type Fields, isFields } from "../../core/json.ts";
import { problem } from "../../core/problem.ts";
import { shellWord } from "../../shell/quote.ts";
import { packagePath } from "../../system/package.ts";
import { readText } from "../../system/text-file.ts";
import { type CliSetUp, socketIn } from "./wire.ts";

export const NO_SET_UP: CliSetUp = { files: {}, links: {}, env: {} };

/** Links in `place` to those entries of the user's `folder` that are wanted. A token renewed through one is not lost. */
export function linksTo(
  folder: string,
  place: string,
  isWanted: (name: string) => boolean,
): Record<string, string> {
  const names = existsSync(folder) ? readdirSync(folder).filter(isWanted) : [];
  return Object.fromEntries(names.map((name) => [join(place, name), join(folder, name)]));
}

export const only =
  (...names: string[]) =>
  (name: string) =>
    names.includes(name);
export const allBut =
  (...names: string[]) =>
  (name: string) =>
    !names.includes(name);

/** None when there is no such file. */
export function settingsAt(path: string, parse: (text: string) => unknown): Fields {
  const file = readText(path);
  const refusal = (why: string) => problem("config", `${path} cannot be read: ${why}`, "Correct that file.");
  if (file.is === "unreadable") throw refusal(file.why);
  let settings: unknown;
  try {
    settings = file.is === "absent" ? {} : parse(known(file) ?? "");
  } catch (error) {
    // Its further lines quote the file, which may hold a key.
    throw refusal((error as Error).message.replace(/\n.*/s, ""));
  }
  if (!isFields(settings)) throw refusal("it is not a valid JSON object.");
  return settings;
}

export function picked(settings: Fields, keys: RegExp): Fields {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keys.test(key)));
}

/** The shell line of a command hook. A crash would let the call through, and so is made a denial. */
export function relayHook(folder: string, manner: "tell" | "wait"): string {
  const argv = [process.execPath, packagePath("assets/hosts/relay-hook.mjs"), socketIn(folder), manner];
  return `NODE_OPTIONS= ${argv.map(shellWord).join(" ")} || exit 2`;
}
