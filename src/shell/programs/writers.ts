import { changeMetadata, edit, remove, write } from "../files/changes.ts";
import { filesAt } from "../files/search.ts";
import type { Call } from "../state.ts";
import { PLACEHOLDER } from "../text.ts";
import { globOrWord } from "../words/glob.ts";
import { type Options, parseOptions } from "./options.ts";

/** Which of its arguments a program writes. It only reads the others. */
interface Writer {
  /** Options that take a value, besides those in `output` and `outputFolder`. */
  readonly valued?: string;
  /** Options that name a file to write. */
  readonly output?: string;
  /** Options that name a folder to write files into, under names of the program's own. */
  readonly outputFolder?: string;
  /** The operands that it acts on, as bounds for `slice`. */
  readonly operands?: readonly [start: number, end?: number];
  /** What it does to them, if not to write them. */
  readonly does?: "edit" | "delete" | "metadata";
  /** It acts on its operands only with one of these options… */
  readonly when?: string;
  /** …and with none of these. */
  readonly unless?: string;
}

const OUTPUT: Writer = { output: "o output" };
const SECOND: Writer = { operands: [1, 2] };
const EDITS: Writer = { operands: [0], does: "edit" };

export const WRITERS: Readonly<Record<string, Writer>> = {
  sort: { ...OUTPUT, valued: "k t S T key field-separator" },
  shuf: { ...OUTPUT, valued: "i n" },
  uniq: { ...SECOND, valued: "f s w skip-fields skip-chars check-chars" },
  xxd: { ...SECOND, valued: "c g l s o n cols len" },
  iconv: { ...OUTPUT, valued: "f t from-code to-code" },
  pandoc: { ...OUTPUT, valued: "f t r w V M c H B A L F" },
  "base64 base32 tree uudecode marked markdown_py asciidoctor mmdc dot nasm as ld rustc swiftc": OUTPUT,
  "cc gcc g++ c++ clang clang++ cpp m4 protoc terser uglifyjs postcss tailwindcss rollup showdown": OUTPUT,
  "xmllint xsltproc tidy sdiff": OUTPUT,
  "gpg gpg2 age minisign": { ...OUTPUT, valued: "r u i R" },
  openssl: { output: "out keyout certout writerand" },
  "ssh-keygen": { output: "f", valued: "t b C N" },
  "pg_dump pg_dumpall": { output: "f file", valued: "h p U d" },
  mysqldump: { output: "r result-file" },
  esbuild: { output: "outfile metafile", outputFolder: "outdir" },
  tsc: { output: "outFile", outputFolder: "outDir" },
  "babel swc": { output: "o out-file", outputFolder: "d out-dir" },
  "vitest jest mocha pytest py.test": { output: "outputFile junitxml junit-xml log-file" },

  "convert magick ffmpeg pdfunite sass lessc pdftotext objcopy": { operands: [-1], valued: "i" },
  "mkfifo fallocate mkfile": { operands: [0], valued: "m l o length offset" },
  mknod: { operands: [0, 1], valued: "m" },

  "dos2unix unix2dos mac2unix unix2mac fromdos todos": { ...EDITS, unless: "i info" },
  "strip mogrify optipng doctoc": EDITS,
  "nano pico emacs micro hx joe mcedit gedit kate sudoedit": { operands: [0] },
  "recode rpl": { ...EDITS, operands: [1] },
  sd: { ...EDITS, operands: [2], unless: "p preview" },
  "yq tomlq xq": { ...EDITS, operands: [1], when: "i in-place inplace" },
  mlr: { ...EDITS, when: "I" },
  "markdown-toc": { ...EDITS, when: "i" },
  "rimraf del del-cli trash trash-put srm wipe": { operands: [0], does: "delete" },
  setfacl: { operands: [0], does: "metadata", valued: "m x M X modify remove set" },
  setfattr: { operands: [0], does: "metadata", valued: "n v x" },
  xattr: { operands: [0], does: "metadata", when: "w d c" },
};

export function runWriter(call: Call, writer: Writer): void {
  const { valued = "", output = "", outputFolder = "", operands, when, unless = "" } = writer;
  const options = parseOptions(call.args, `${valued} ${output} ${outputFolder}`);
  for (const word of options.values(output)) if (word !== "-") write(call, word);
  // The folder is all that matters here, so the names do not count as unknown.
  for (const folder of options.values(outputFolder)) write(call, `${folder}/${PLACEHOLDER}`);
  if (!operands || (when && !options.has(when)) || options.has(unless)) return;
  for (const word of options.operands.slice(...operands))
    if (word !== "-") actOn(call, word, writer, options);
}

function actOn(call: Call, word: string, { does }: Writer, { has }: Options): void {
  if (does === "metadata") changeMetadata(call, word, has("R r recursive") ? "tree" : "target");
  else if (does === "delete") for (const path of globOrWord(call.shell, word)) remove(call, path, true);
  else if (does !== "edit") write(call, word);
  else for (const file of filesAt(call.shell, word)) edit(call, file);
}
