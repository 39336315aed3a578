import { posix } from "node:path";
import { edit, write } from "../files/changes.ts";
import { lookUp } from "../files/paths.ts";
import { filesAt } from "../files/search.ts";
import type { Call, Shell } from "../state.ts";
import { isKnown } from "../text.ts";
import { expandBraces } from "../words/braces.ts";
import { globOrWord } from "../words/glob.ts";
import { type Ignores, ignoredByBiome, ignoredByFiles } from "./ignores.ts";
import { isListed, parseOptions } from "./options.ts";

/** A formatter, or a linter that can mend what it finds. */
interface Formatter {
  /** The extensions that it takes from a folder or glob; any, if there are none. */
  readonly kinds?: string;
  /** Options or subcommands, of which it needs one to write. Without this it writes by default. */
  readonly when?: string;
  readonly unless?: string;
  /** With no operand it takes the current folder. */
  readonly startsHere?: true;
  /** `given` are the values of `--ignore-path`. */
  readonly ignores?: (shell: Shell, given: readonly string[]) => Ignores;
}

const ignoreFiles =
  (...usual: string[]): NonNullable<Formatter["ignores"]> =>
  (shell, given) =>
    ignoredByFiles(shell, given.length > 0 ? given : usual);

const SCRIPTS = "js jsx mjs cjs ts tsx mts cts vue svelte astro";
const WEB = `${SCRIPTS} json jsonc css graphql`;
const MARKDOWN = "md markdown mdx";
const DOCUMENTS = `${WEB} ${MARKDOWN} scss less html yaml yml`;
const PRETTIER_IGNORES = ignoreFiles(".gitignore", ".prettierignore");
const CHECK = "check diff dry-run list-different check-only";

export const FORMATTERS: Readonly<Record<string, Formatter>> = {
  prettier: { kinds: DOCUMENTS, when: "w write", ignores: PRETTIER_IGNORES },
  dprint: { kinds: DOCUMENTS, when: "fmt", startsHere: true },
  oxfmt: { kinds: DOCUMENTS, unless: CHECK, startsHere: true, ignores: PRETTIER_IGNORES },
  biome: { kinds: WEB, when: "write fix apply apply-unsafe", startsHere: true, ignores: ignoredByBiome },
  "eslint oxlint standard xo": { kinds: SCRIPTS, when: "fix", startsHere: true },
  stylelint: { kinds: "css scss less", when: "fix" },
  "markdownlint markdownlint-cli": {
    kinds: MARKDOWN,
    when: "f fix",
    ignores: ignoreFiles(".markdownlintignore"),
  },
  "markdownlint-cli2 textlint rumdl": { kinds: MARKDOWN, when: "f fix fmt" },
  mdformat: { kinds: MARKDOWN, unless: CHECK },
  remark: { kinds: MARKDOWN, when: "o output" },
  "black isort pyupgrade": { kinds: "py pyi", unless: CHECK },
  ruff: { kinds: "py pyi", when: "format fix", unless: "diff", startsHere: true },
  "autopep8 yapf autoflake docformatter": { kinds: "py", when: "i in-place" },
  "gofmt goimports gofumpt": { kinds: "go", when: "w" },
  rustfmt: { kinds: "rs", unless: CHECK },
  "clang-format": { kinds: "c h cc cpp hpp", when: "i" },
  shfmt: { kinds: "sh bash", when: "w write" },
  rubocop: { kinds: "rb", when: "a A autocorrect autocorrect-all", startsHere: true },
  stylua: { kinds: "lua", unless: CHECK },
  yamlfmt: { kinds: "yaml yml", unless: "l d" },
  "codespell typos misspell": { when: "w write-changes", startsHere: true },
};

const VALUED =
  "config ignore-path ignore-pattern ignore exclude ext parser plugin rule select output-file log-level";
const SUBCOMMANDS = "check format fmt lint ci";

export function runFormatter(call: Call, formatter: Formatter): void {
  const { kinds, when, unless = "", startsHere, ignores } = formatter;
  const { operands, has, values } = parseOptions(call.args, VALUED);
  const subcommand = operands.slice(0, 1).find((word) => isListed(SUBCOMMANDS, word));
  for (const report of values("output-file")) write(call, report);
  const isAsked = !when || has(when) || (isListed(when, subcommand ?? "") && !has(CHECK));
  if (!isAsked || has(unless)) return;
  const words = operands.slice(subcommand ? 1 : 0);
  const isIgnored = ignores?.(call.shell, values("ignore-path"));
  for (const file of selected(call.shell, words.length === 0 && startsHere ? ["."] : words, kinds)) {
    if (!isIgnored?.(file)) edit(call, file);
  }
}

function selected(shell: Shell, words: readonly string[], kinds: string | undefined): string[] {
  const isOfKind = (file: string) => !kinds || isListed(kinds, posix.extname(file).slice(1));
  const isNamed = (word: string) => !isKnown(word) || lookUp(shell, word)?.is === "file";
  const exceptions = words.filter((word) => word.startsWith("!"));
  const skipped = new Set(exceptions.flatMap((word) => filesOf(shell, word.slice(1))).map(posix.normalize));
  return words
    .flatMap((word) => (isNamed(word) ? word : filesOf(shell, word).filter(isOfKind)))
    .filter((file) => !skipped.has(posix.normalize(file)));
}

function filesOf(shell: Shell, pattern: string): string[] {
  return expandBraces(shell, pattern.split(/([{,}])/))
    .flatMap((atoms) => globOrWord(shell, atoms.join("")))
    .flatMap((word) => filesAt(shell, word));
}
