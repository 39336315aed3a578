// What a changed file is, going by its path and its text.
import { posix } from "node:path";
import { isFields, jsonIn } from "../core/json.ts";
import { changedSettings } from "../core/settings.ts";

/**
 * `harness` says how tests are run. `data` can change what the project does, and is in no language that we read.
 * `aside` is what nobody expects a test for, and `prose` cannot even break one.
 */
export type Kind = "code" | "test" | "harness" | "dependencies" | "data" | "generated" | "aside" | "prose";

const anyOf = (...patterns: string[]) => new RegExp(patterns.join("|"));

const TEST = anyOf(
  "(^|/)(tests?|specs?|e2e|testdata|(__)?fixtures(__)?|__(tests|mocks|snapshots)__)/",
  "(^|[/._-])(tests?|spec|test-d)\\.\\w+$",
  "(^|/)(test_[^/]*\\.py|conftest\\.py|(setupTests|test-?(setup|utils|helpers?)|(jest|vitest)[.-]setup)\\.\\w+)$",
  "\\.snap(shot)?$",
);
const HARNESS = anyOf(
  "(^|/)((jest|vitest|vite|playwright|babel)\\.(config|workspace)\\.\\w+|\\.(mocharc|babelrc|nycrc|c8rc)(\\.\\w+)?)$",
  "(^|/)(\\.?pytest\\.(ini|toml)|tox\\.ini|setup\\.cfg|noxfile\\.py|(GNUm|M|m)akefile|[Jj]ustfile|\\.npmrc|\\.cargo/config\\.toml)$",
);
const LOCK = /(^|\/)([\w.-]+\.lockb?|package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$/;
const REQUIREMENTS = anyOf(
  "(^|/)(pnpm-workspace\\.yaml|go\\.(mod|work)|Pipfile)$",
  "(^|/)(\\w+-)?(requirements|constraints)[\\w./-]*\\.(txt|in)$",
  "^vendor/",
);
export const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|Cargo\.toml)$/;
const SETUPTOOLS = /(^|\/)setup\.(py|cfg)$/;
const BESIDE_THE_PRODUCT =
  /^(\.[^/]+|docs?|examples?|bench(es|marks?)?|scripts|packaging|debian|conda[.-]recipe)\//;
const READING = /\.(md|mdx|markdown|rst|adoc|png|jpe?g|gif|webp|ico|svg|pdf)$/;
const PROSE = anyOf(
  "(^|/)(README|LICEN[CS]E|NOTICE|AUTHORS|CHANGE(S|LOG)|CODEOWNERS|AGENTS|CLAUDE)([.-][\\w.-]*)?$",
  "^(?!CMakeLists)[^/]+\\.txt$|(^|/)docs?/.*\\.txt$",
);
// Such as a prompt or a template.
const SHIPPED_TEXT = /(^|\/)(src|lib|app)\/(?!(.*\/)?docs?\/).*\.md$/;
// It needs no test, but can change a screenshot or a size.
const SHIPPED_PICTURE =
  /^(?!(.*\/)?docs?\/|\.)(.*\/)?(src|app|public|static|assets|images|img)\/.*\.(png|jpe?g|gif|webp|ico|svg)$/;
const ASIDE = anyOf(
  "\\.(pyi|d\\.[cm]?ts|(bench|stories)\\.\\w+)$",
  "(^|/)(\\.[^/]+|VERSION|MANIFEST\\.in|py\\.typed|setup\\.py|[tj]sconfig[\\w.]*\\.json)$",
  "^((\\w+\\.)?config\\.\\w+\\.\\w+|[\\w.-]+\\.config\\.\\w+|(biome|renovate|jsr|deno)\\.json[c5]?|(codecov|mkdocs)\\.ya?ml|(ruff|rustfmt|clippy)\\.toml)$",
);
const GENERATED = /(\.(pb|gen|generated|min)\.\w+|_pb2(_grpc)?\.py|(^|\/)_version\.py|(^|\/)versioneer\.py)$/;
const SAYS_GENERATED =
  /^\W*(.{0,80}@generated|(code |(this )?file (is |was )?)?(auto-?|automatically )?generated (by|from|with)\b|auto-?generated)/im;
// Agents sign what they write in the same words.
const BY_AN_AGENT = /generated (by|with)\W.*\b(claude|copilot|cursor|codex|gemini|(chat)?gpt|ai|llm)\b/i;
// "Generated with the formula below" is about what the code makes.
const NAMES_NO_TOOL = /generated (by|from|with) (an?|the|our|this|each|hand)\b/i;
const WARNS_OFF = /@generated|auto(matically )?-?generated|do(n't| not) (\w+ )?(edit|modify|change)/i;
const HEADER_LENGTH = 500;
// Such as `src/testing/` and `runtests.py`, which are code by their paths, and import what only tests use.
const SERVES_TESTS = /(^|[/_.-])((run|all|unit)?test|mock|cypress|playwright)|\.conf(ig)?\.\w+$/i;

interface Versions {
  readonly path: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
  /** A text is also undefined where the file is too large, or binary. */
  readonly isNew: boolean;
  /** By product code, which makes it the product's whatever its path. */
  readonly isImported?: boolean;
}

export const isTestPath = (path: string): boolean => TEST.test(path);

/** Whether it needs no test for lying where it does, unless the product uses it. */
export const isApartPath = (path: string): boolean =>
  TEST.test(path) || (BESIDE_THE_PRODUCT.test(path) && !READING.test(path));

export const isProductPath = (path: string): boolean =>
  ![TEST, HARNESS, BESIDE_THE_PRODUCT, ASIDE, SERVES_TESTS].some((pattern) => pattern.test(path));

/** `named` are the files that the test command starts. A manifest may be of several kinds. */
export function kindsOf(file: Versions, isParsed: boolean, named: readonly string[]): Kind[] {
  const { path } = file;
  if (isTestPath(path) && !file.isImported) return ["test"];
  if (MANIFEST.test(path) && !BESIDE_THE_PRODUCT.test(path)) return manifestKinds(file);
  if (!isParsed && changesOnlyVersion(file)) return ["aside"];
  const harness: Kind[] = HARNESS.test(path) || named.includes(path) ? ["harness"] : [];
  if (changesDependencies(file)) return ["dependencies", ...harness];
  return harness.length > 0 ? harness : [plainKind(file, isParsed)];
}

function plainKind(file: Versions, isParsed: boolean): Kind {
  const { path, isNew } = file;
  // Only the patch says who made a new file, so that counts only for code, which can be read to check the claim.
  if (isGenerated(file) && (!isNew || (isParsed && !isAside(file)))) return "generated";
  if (SHIPPED_PICTURE.test(path)) return "aside";
  if (!isParsed && (PROSE.test(path) || (READING.test(path) && !SHIPPED_TEXT.test(path)))) return "prose";
  if (isAside(file)) return "aside";
  return isParsed ? "code" : "data";
}

function isAside({ path, isNew, isImported }: Versions): boolean {
  if (BESIDE_THE_PRODUCT.test(path) && !isImported) return true;
  return ASIDE.test(path) || LOCK.test(path) || (path === "routelock.json" && isNew);
}

/** Going by its name, and by the header of its `text`. */
export const isMadeByTool = (path: string, text?: string): boolean =>
  LOCK.test(path) || isGenerated({ path, before: text, after: text, isNew: false });

/** An old file that the patch marks as generated is still code. */
function isGenerated({ path, before, after }: Versions): boolean {
  return GENERATED.test(path) || generatorOf(before ?? after) !== undefined;
}

/** The words by which a header names the tool that made its file, such as "generated by django". */
export function generatorOf(text = ""): string | undefined {
  const header = text.slice(0, HEADER_LENGTH);
  const isProse = NAMES_NO_TOOL.test(header) && !WARNS_OFF.test(header);
  if (!SAYS_GENERATED.test(header) || BY_AN_AGENT.test(header) || isProse) return undefined;
  // What follows "from" is the tool's input, and differs from file to file.
  return /generated( from| (by|with)( the)?[^\w\n]+[\w/-]+)?/.exec(header.toLowerCase())?.[0];
}

function changesDependencies({ path, before, after, isNew }: Versions): boolean {
  if (BESIDE_THE_PRODUCT.test(path)) return false;
  const wanted = (text = "") =>
    String(text.match(/(install_requires|extras_require)\s*=\s*([[{][^\]}]*|.*(\n[ \t]+\S.*)*)/g));
  if (SETUPTOOLS.test(path)) return wanted(before) !== wanted(after);
  // A first lock file only writes down what the manifest already asked for.
  return REQUIREMENTS.test(path) || (LOCK.test(path) && !isNew);
}

/** A lock file repeats the project's own version, in two places at most. */
function changesOnlyVersion({ before = "", after = "" }: Versions): boolean {
  const [old = [], now = []] = [before, after].map((text) => text.split("\n"));
  const changed = now.filter((line, index) => line !== old[index]);
  return (
    old.length === now.length &&
    changed.length > 0 &&
    changed.length <= 2 &&
    changed.every((line) => /^\s*"?(app)?version"?\s*[:=]\s*["']?v?\d/i.test(line))
  );
}

const HARNESS_KEYS =
  /^(scripts|jest|mocha|vitest|babel|c8|nyc|tool\.(pytest|coverage))\b|^(test|lib\.(doc)?test|package\.autotests)$/;
const MANIFEST_KEYS: readonly [Kind, RegExp][] = [
  ["dependencies", /dependenc|overrides|resolutions|^patch\b|^tool\.uv\b/i],
  ["harness", HARNESS_KEYS],
  ["data", /^(main|module|exports|imports|bin|type|features|project\.(scripts|entry-points))\b/],
];

function manifestKinds({ path, before, after }: Versions): Kind[] {
  const changed = changedSettings(path, before, after);
  const kinds = MANIFEST_KEYS.flatMap(([kind, keys]) => (changed.some((key) => keys.test(key)) ? kind : []));
  return kinds.length > 0 ? kinds : ["aside"];
}

/** The manifest of `code`, which has what that code needs, with the test settings of `tests`. */
export function withHarnessOf(path: string, code: string, tests: string): string {
  const name = posix.basename(path);
  if (name === "Cargo.toml") return code;
  const [own, theirs] = [code, tests].map(jsonIn);
  if (name !== "package.json" || !isFields(own) || !isFields(theirs)) return tests;
  const isHarness = ([key]: [string, unknown]) => HARNESS_KEYS.test(key);
  const entries = [
    ...Object.entries(own).filter((entry) => !isHarness(entry)),
    ...Object.entries(theirs).filter(isHarness),
  ];
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}
