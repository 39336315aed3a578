import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { CONFIG_FILE } from "../../config/files.ts";
import { type Fact, known } from "../../core/fact.ts";
import { Problem } from "../../core/problem.ts";
import { findingsOf } from "../../core/verdict.ts";
import { foldersOf } from "../../core/within.ts";
import { fixturePath } from "../../sim/card/paths.ts";
import { looksLikeCard } from "../../sim/card/sections.ts";
import type { Directive } from "../../sim/directive/directive.ts";
import { readDirective } from "../../sim/directive/read.ts";
import { readText } from "../../system/text-file.ts";
import { type LoadedCard, shownPath } from "./cards.ts";
import type { SimWorkspace } from "./workspace.ts";

/** The instructions under test, as one card's fixture will hold them. */
export interface Flow {
  /** What is mounted: `path` is in the fixture, and `source` is absolute. */
  readonly files: readonly { readonly path: string; readonly source: string }[];
  readonly directives: readonly Directive[];
}

interface Mounting {
  readonly source: string;
  readonly to: string | undefined;
  /** Where it is asked for. */
  readonly subject: string;
}

interface Mounted {
  readonly path: string;
  readonly source: string;
  readonly directive: Directive | undefined;
}

const MAX_MOUNTED_FILES = 5000;
const MAX_DIRECTIVE_BYTES = 2 * 1024 * 1024;

const USUAL = [
  "CLAUDE.md",
  "AGENTS.md",
  "GEMINI.md",
  ".agents/skills",
  ".claude/skills",
  ".claude/commands",
  ".claude/agents",
  "ai/directives",
];
const LEFT_OUT = /^(\.git|node_modules|\.env(\.(?!example$|sample$|template$).+)?)$/i;
const MARKDOWN = /\.(md|markdown)$/i;
const TEXT = /\.(md|markdown|xml|txt)$/i;
const ENTRY_POINT = /(^|\/)(CLAUDE|AGENTS|GEMINI|SKILL)\.md$/;
const IN_FLOW = /(^|\/)\.claude\/(skills|commands|agents)\/|\.directive\.[^/]+$/;

/** The function it returns reads each mount once, however many cards name it. */
export function flowFinder(workspace: SimWorkspace): (loaded: LoadedCard) => Flow {
  const { configured, usual } = projectMounts(workspace);
  const cache = new Map<string, Mounted[]>();

  function cached(mounting: Mounting): Mounted[] {
    const key = JSON.stringify([mounting.source, mounting.to]);
    const files = cache.get(key) ?? mount(mounting);
    cache.set(key, files);
    return files;
  }

  return ({ path: cardPath, card: { fixture } }) => {
    const named = [
      ...configured,
      ...fixture.mounts.map(({ from, to, line }) => ({
        source: resolve(dirname(cardPath), from),
        to,
        subject: `${shownPath(cardPath)}:${line}`,
      })),
    ];
    const all = (named.length > 0 ? named : usual)
      .flatMap(cached)
      .filter(({ source }) => source !== cardPath);
    const mounted = withoutCovered(all, fixture.files);
    const own = new Map(fixture.files.map(({ path, content }) => [path, content]));
    const replaced = new Set(all.filter(({ directive }) => directive).map(({ path }) => path));
    const instructions = [...own].filter(
      ([path]) => ENTRY_POINT.test(path) || IN_FLOW.test(path) || replaced.has(path),
    );
    return {
      files: mounted.map(({ path, source }) => ({ path, source })),
      directives: [
        ...mounted.flatMap(({ directive }) => directive ?? []),
        ...instructions.map(([path, text]) => readDirective(path, text)),
      ],
    };
  };
}

/** The file that is mounted at this path of the fixture. */
export function sourceOf(path: string, { files }: Flow): string | undefined {
  return files.find((file) => file.path === path)?.source;
}

/** The directives of a card that has no mount of its own. */
export function mountedByDefault(workspace: SimWorkspace): Directive[] {
  const { configured, usual } = projectMounts(workspace);
  return (configured.length > 0 ? configured : usual)
    .flatMap(mount)
    .flatMap(({ directive }) => directive ?? []);
}

function projectMounts({ root, config }: SimWorkspace): Record<"configured" | "usual", Mounting[]> {
  const mounting = (to: string, from = to) => ({ source: resolve(root, from), to, subject: CONFIG_FILE });
  return {
    configured: Object.entries(config.mount ?? {}).map(([to, from]) => mounting(to, from)),
    usual: USUAL.filter((path) => existsSync(join(root, path))).map((path) => mounting(path)),
  };
}

/** Where two want one place, the card's own file wins, and then the later mount. */
function withoutCovered(mounted: readonly Mounted[], own: readonly { path: string }[]): Mounted[] {
  const [files, folders] = [new Set<string>(), new Set<string>()];
  function claim({ path }: { path: string }): boolean {
    const above = foldersOf(path);
    if (files.has(path) || folders.has(path) || above.some((folder) => files.has(folder))) return false;
    files.add(path);
    for (const folder of above) folders.add(folder);
    return true;
  }
  own.forEach(claim);
  return mounted.toReversed().filter(claim).reverse();
}

function mount(mounting: Mounting): Mounted[] {
  const files: Mounted[] = [];
  for (const { path, source } of walk(mounting.source, targetOf(mounting), [])) {
    const text = TEXT.test(source) || TEXT.test(path) ? instructionsIn({ ...mounting, source }) : undefined;
    if (text !== undefined && !ENTRY_POINT.test(source) && looksLikeCard(text)) continue;
    files.push({ path, source, directive: text === undefined ? undefined : readDirective(path, text) });
    if (files.length > MAX_MOUNTED_FILES) {
      throw refusal(
        mounting,
        `it holds more than ${MAX_MOUNTED_FILES} files`,
        "Mount only the instructions.",
      );
    }
  }
  return files;
}

function targetOf(mounting: Mounting): string {
  const { source, to = "." } = mounting;
  const place = fixturePath(to);
  if (place.is === "unreadable") {
    throw refusal(mounting, `${to} is no place for it, as ${place.why}`, "Name a path inside the fixture.");
  }
  if (!existsSync(source)) throw refusal(mounting, "it does not exist", "Correct the path.");
  const target = known(place) ?? ".";
  return target === "." && statSync(source).isFile() ? basename(source) : target;
}

export function readDirectiveText(path: string): Fact<string> {
  return readText(path, MAX_DIRECTIVE_BYTES);
}

/** An .xml or .txt that is not readable text is data. Markdown that is not could be a card, or hide a quote. */
function instructionsIn(file: Mounting): string | undefined {
  const text = readDirectiveText(file.source);
  if (text.is === "unreadable" && MARKDOWN.test(file.source)) {
    throw refusal(file, text.why, "Mend the file, or mount less.");
  }
  return known(text);
}

function refusal({ source, subject }: Mounting, why: string, fix: string): Problem {
  return new Problem([
    findingsOf("mount", subject).block(`${shownPath(source)} cannot be mounted: ${why}.`, fix),
  ]);
}

/** Follows links, but not to nothing and not back into a folder that it is `inside`. */
function* walk(source: string, path: string, inside: readonly string[]): Generator<Flow["files"][number]> {
  if (!existsSync(source)) return;
  const stats = statSync(source);
  if (stats.isFile()) yield { path, source };
  if (!stats.isDirectory()) return;
  const real = realpathSync(source);
  if (inside.includes(real)) return;
  for (const name of readdirSync(source).sort()) {
    if (LEFT_OUT.test(name)) continue;
    yield* walk(join(source, name), posix.join(path, name), [...inside, real]);
  }
}
