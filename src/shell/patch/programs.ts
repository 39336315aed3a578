import { posix } from "node:path";
import { report, write } from "../files/changes.ts";
import { noteLongTexts } from "../files/hidden.ts";
import { lookUp, resolve, within } from "../files/paths.ts";
import { readAll, readFile } from "../files/streams.ts";
import { parseOptions } from "../programs/options.ts";
import { type Call, cannotKnow, type Program } from "../state.ts";
import { isKnown, PLACEHOLDER } from "../text.ts";
import { compilePattern } from "../words/pattern.ts";
import { applyAnyPatch, applyPatch } from "./apply.ts";
import { type FilePatch, parseDiff, reversed } from "./parse.ts";

const stripped = (name: string, count: string) => name.split(/\/+/).slice(Number(count)).join("/");

/** A patch that we cannot read still edits some file below the folder that it is applied in. */
export function patchUnseen(call: Call, folder = "."): void {
  report(call, resolve(call.shell, `${folder}/${PLACEHOLDER}`), "write");
  call.shell.stale = true;
}

function noteUnread(call: Call, text: string, folder?: string): void {
  if (isKnown(text)) return;
  cannotKnow(call.shell, `${call.name} is given a patch that cannot be known`);
  noteLongTexts(call.shell);
  // An unknown part within a line leaves the names of the files known.
  if (/^\uFFFF/m.test(text)) patchUnseen(call, folder);
}

function filesIn(text: string, strip: (name: string) => string, isReversed: boolean): FilePatch[] {
  const files = parseDiff(text, strip);
  return isReversed ? files.map(reversed) : files;
}

export const gitApply: Program = (call) => {
  const { operands, has, value, values } = parseOptions(
    call.args,
    "p C directory include exclude whitespace",
  );
  if (has("cached") || (has("check stat numstat summary") && !has("apply"))) return;
  const strip = (name: string) =>
    posix.join(value("directory") ?? "", stripped(name, value("p") ?? "1") || name);
  const isSelected = (option: string, name: string) =>
    values(option).some((pattern) => compilePattern(call.shell.analysis, pattern).matches(name));
  const text = readAll(call.shell, operands);
  noteUnread(call, text, value("directory"));
  for (const file of filesIn(text, strip, has("R reverse"))) {
    const name = file.to ?? file.from ?? "";
    if (!isSelected("exclude", name) && (!has("include") || isSelected("include", name)))
      applyPatch(call, file);
  }
};

const patch: Program = (call) => {
  const { shell } = call;
  const valued = "p i o d r B D F V Y z strip input output directory reject-file";
  const { operands, has, value } = parseOptions(call.args, valued);
  const [target, source = value("i input")] = operands;
  const inFolder = (word: string) => within(value("d directory") ?? ".", word);
  const [output, count] = [value("o output"), value("p strip")];
  if (has("dry-run C check") || output === "-") return;
  if (output !== undefined) return write(call, inFolder(output));

  const text = readFile(shell, source === undefined || source === "-" ? "-" : inFolder(source));
  const strip = (name: string) => {
    if (count !== undefined) return inFolder(stripped(name, count));
    return inFolder(lookUp(shell, inFolder(posix.dirname(name))) ? name : posix.basename(name));
  };
  if (target === undefined) {
    noteUnread(call, text, inFolder("."));
    for (const file of filesIn(text, strip, has("R reverse"))) applyPatch(call, file);
    return;
  }
  const [file, another] = isKnown(text) ? filesIn(text, () => inFolder(target), has("R reverse")) : [];
  if (file && !another) applyPatch(call, file);
  else write(call, inFolder(target));
};

export const PATCHERS: Readonly<Record<string, Program>> = {
  patch,
  "apply_patch applypatch": (call) => {
    const text = call.args[0] ?? readAll(call.shell, []);
    noteUnread(call, text);
    applyAnyPatch(call, text);
  },
};
