import { posix } from "node:path";
import { makeFolders, remove, write } from "../files/changes.ts";
import { isFolder, resolve, within } from "../files/paths.ts";
import { filesAt } from "../files/search.ts";
import { print, readAll, readFile } from "../files/streams.ts";
import { transformed } from "../sed/run.ts";
import type { Call, Program, Shell } from "../state.ts";
import { linesOf, UNKNOWN } from "../text.ts";
import { compilePattern, hasWildcard } from "../words/pattern.ts";
import { parseOptions, rowOf } from "./options.ts";

const SIGNATURE = `${UNKNOWN}archive\0`;

/** An archive made on this line is unknown text that lists its members, so the list survives pipes and copies. */
export const archiveOf = (members: readonly string[]): string => SIGNATURE + members.join("\0");

export const membersAt = (shell: Shell, folder: string, words: readonly string[]): string[] =>
  words.flatMap((word) => {
    const path = within(folder, word);
    return filesAt(shell, path).map((file) => posix.join(word, posix.relative(`/${path}`, `/${file}`)));
  });

function matcherOf({ shell }: Call, patterns: readonly string[], where: "start" | "anywhere") {
  const prefixes = where === "start" ? [""] : ["", "*/"];
  const compiled = patterns.flatMap((pattern) =>
    prefixes.map((prefix) => compilePattern(shell.analysis, `${prefix}${posix.join(pattern, ".")}?(/*)`)),
  );
  return (member: string) => compiled.some(({ matches }) => matches(member));
}

interface Extraction {
  readonly archive: string;
  readonly into: string;
  readonly wanted: readonly string[];
  readonly excluded?: readonly string[];
  readonly rename?: (member: string) => string;
}

function extract(
  call: Call,
  { archive, into, wanted, excluded = [], rename = (member) => member }: Extraction,
): void {
  const [isWanted, isExcluded] = [matcherOf(call, wanted, "start"), matcherOf(call, excluded, "anywhere")];
  const guessed = wanted.map((word) => {
    if (hasWildcard(word)) return word.replace(/[*?]+/g, UNKNOWN);
    return word.endsWith("/") || isFolder(call.shell, `${into}/${word}`) ? posix.join(word, UNKNOWN) : word;
  });
  const members = archive.startsWith(SIGNATURE)
    ? linesOf(archive.slice(SIGNATURE.length), "\0").filter(
        (member) => wanted.length === 0 || isWanted(member),
      )
    : guessed.concat(wanted.length === 0 ? UNKNOWN : []);
  for (const member of members.filter((name) => !isExcluded(name))) {
    const name = member === UNKNOWN ? member : rename(member);
    if (name === "") continue;
    makeFolders(call.shell, posix.dirname(resolve(call.shell, `${into}/${name}`)));
    write(call, `${into}/${name}`);
  }
}

const TAR_VALUED =
  "f C T X I b file directory files-from exclude exclude-from strip-components transform xform";

/** In `tar czf out.tgz …` the first word is options, whose values follow in order. */
function withDashes([first = "", ...rest]: readonly string[]): string[] {
  if (first.startsWith("-")) return [first, ...rest];
  const options = [...first].flatMap((letter) => [
    `-${letter}`,
    ...rest.splice(0, Number("fCTXIb".includes(letter))),
  ]);
  return [...options, ...rest];
}

const tar: Program = (call) => {
  const { shell } = call;
  const { operands, has, value, values } = parseOptions(withDashes(call.args), TAR_VALUED);
  const [file, folder, excluded] = [value("f file") ?? "-", value("C directory") ?? ".", values("exclude")];
  if (has("x extract get") && !has("O to-stdout")) {
    const stripped = (member: string) =>
      member
        .split("/")
        .slice(Number(value("strip-components") ?? 0))
        .join("/");
    const rename = (member: string) => transformed(shell, values("transform xform"), stripped(member));
    extract(call, { archive: readFile(shell, file), into: folder, wanted: operands, excluded, rename });
  } else if (has("c r u A create append update delete")) {
    const words = [...operands, ...values("T files-from").flatMap((list) => linesOf(readFile(shell, list)))];
    const isExcluded = matcherOf(call, excluded, "anywhere");
    const members = membersAt(shell, folder, words).filter((member) => !isExcluded(member));
    const archive = has("c create") && !has("transform xform") ? archiveOf(members) : UNKNOWN;
    if (file === "-") print(call, () => archive);
    else write(call, file, archive);
    for (const word of has("remove-files") ? words : []) remove(call, within(folder, word), true);
  }
};

const zip: Program = (call) => {
  const excludeAt = call.args.findIndex((arg) => arg === "-x" || arg === "--exclude");
  const { operands, has } = parseOptions(
    call.args.slice(0, excludeAt < 0 ? undefined : excludeAt),
    "b n t P",
  );
  const [name = "-", ...words] = operands;
  const isExcluded = matcherOf(call, excludeAt < 0 ? [] : call.args.slice(excludeAt + 1), "start");
  const members = membersAt(call.shell, ".", words).filter((member) => !isExcluded(member));
  const archive = archiveOf(has("j junk-paths") ? members.map((member) => posix.basename(member)) : members);
  if (name !== "-") write(call, posix.extname(name) ? name : `${name}.zip`, archive);
  for (const word of has("m move") ? words : []) remove(call, word, has("r"));
};

const unzip: Program = (call) => {
  const { operands, has, value } = parseOptions(call.args, "d P x");
  const [file = "", ...wanted] = operands;
  if (has("l t p c v z Z") || file === "") return;
  const rename = (member: string) => (has("j") ? posix.basename(member) : member);
  extract(call, { archive: readFile(call.shell, file), into: value("d") ?? ".", wanted, rename });
};

const cpio: Program = (call) => {
  const { operands, has, value } = parseOptions(call.args, "F I O H D R file format directory");
  const input = readFile(call.shell, (has("i extract") && value("F I file")) || "-");
  const listed = () =>
    archiveOf(linesOf(input, has("0 null") ? "\0" : "\n").filter((word) => !isFolder(call.shell, word)));
  const output = value("F O file");
  if (has("p pass-through")) extract(call, { archive: listed(), into: operands[0] ?? ".", wanted: [] });
  else if (has("i extract") && !has("t list to-stdout")) {
    extract(call, { archive: input, into: value("D directory") ?? ".", wanted: operands });
  } else if (has("o create") && output) write(call, output, listed());
  else if (has("o create")) print(call, listed);
};

const sevenZip: Program = (call) => {
  const { operands, value } = parseOptions(call.args, "o? p? x? t? m?");
  const [action, file = "", ...words] = operands;
  if (action === "a" || action === "u" || action === "d")
    write(call, file, archiveOf(membersAt(call.shell, ".", words)));
  if (action === "x" || action === "e")
    extract(call, { archive: readFile(call.shell, file), into: value("o") ?? ".", wanted: words });
};

const ar: Program = (call) => {
  const [action = "", file = "", ...words] = call.args;
  const names = words.map((word) => posix.basename(word));
  if (action.includes("x")) extract(call, { archive: readFile(call.shell, file), into: ".", wanted: names });
  else if (/[rqdms]/.test(action)) write(call, file, archiveOf(names));
};

const SUFFIXES = {
  "gzip gunzip pigz unpigz": ".gz",
  "bzip2 bunzip2": ".bz2",
  "xz unxz": ".xz",
  "lzma unlzma": ".lzma",
  "zstd unzstd": ".zst",
  "compress uncompress": ".Z",
  lz4: ".lz4",
  brotli: ".br",
};

const compress: Program = (call) => {
  const { name, shell } = call;
  const { operands, has, value } = parseOptions(call.args, "S o T suffix output");
  const suffix = value("S suffix") ?? rowOf(SUFFIXES, name) ?? "";
  const packed = (text: string) => (text.startsWith(SIGNATURE) ? text : UNKNOWN);
  if (has("t l test list")) return;
  if (has("c stdout to-stdout") || (operands.length === 0 && !has("o"))) {
    print(call, () => packed(readAll(shell, operands)));
    return;
  }
  const isUndoing = /^.?un/.test(name) || has("d decompress");
  const resultOf = (file: string) =>
    isUndoing ? file.replace(/\.tgz$/, ".tar.gz").replace(/\.\w+$/, "") : file + suffix;
  const keeps = has("k keep") || (/zstd|lz4|brotli/.test(name) && !has("rm"));
  const files = has("r recursive") ? operands.flatMap((word) => filesAt(shell, word)) : operands;
  for (const file of files.length === 0 ? ["-"] : files) {
    write(call, value("o output") ?? resultOf(file), packed(readFile(shell, file)));
    if (!keeps) remove(call, file, false);
  }
};

/** The first piece stands for all, whose number depends on the input. */
const split: Program = (call) => {
  const valued =
    "a b C l n t f suffix-length bytes lines number additional-suffix prefix suffix-format digits";
  const { operands, has, value } = parseOptions(call.args, valued);
  const first = (has("d numeric-suffixes") ? "0" : "a").repeat(
    Number(value("a suffix-length") ?? 2) % 10 || 0,
  );
  if (call.name === "split") write(call, `${operands[1] ?? "x"}${first}${value("additional-suffix") ?? ""}`);
  else write(call, (value("f prefix") ?? "xx") + (value("b suffix-format") ?? "%d").replace(/%\d*d/, "00"));
};

export const ARCHIVERS: Readonly<Record<string, Program>> = {
  "tar bsdtar": tar,
  zip,
  unzip,
  cpio,
  ar,
  "7z 7za 7zz": sevenZip,
  "split csplit": split,
  [Object.keys(SUFFIXES).join(" ")]: compress,
};
