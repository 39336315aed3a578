import { posix } from "node:path";
import type { DiskEntry } from "../../core/file-view.ts";
import { isRunningLow, LIMITS, spend } from "../budget.ts";
import { remove, write } from "../files/changes.ts";
import { entriesOf, textIn } from "../files/overlay.ts";
import { lookUp, resolve } from "../files/paths.ts";
import { isNeverWalked, narrowed, walk } from "../files/search.ts";
import { emit, isCaptured } from "../files/streams.ts";
import { anyOf, not } from "../language/conditions.ts";
import type { Call, Program, Status } from "../state.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { compilePattern } from "../words/pattern.ts";
import { posixRegex } from "../words/regex.ts";
import { conditionally, launch } from "./launch.ts";
import { listing } from "./listings.ts";
import { isListed } from "./options.ts";

interface Found {
  readonly path: string;
  readonly is: DiskEntry["is"] | undefined;
  readonly depth: number;
  isPruned?: boolean;
}

type Test = (found: Found) => Status;

interface Search {
  readonly call: Call;
  /** What is left of the expression, reversed. */
  readonly words: string[];
  readonly printed: string[];
  /** The commands of `-exec … +`, which run at the end. */
  readonly batches: (() => void)[];
}

const CHANGING = "-delete -exec -execdir -ok -okdir -fprint -fprint0 -fprintf -fls";
const WITHOUT_VALUE = "-depth -d -xdev -mount -follow -daystart -noleaf -true -quit -ignore_readdir_race";
const UNDECIDED = "-readable -writable -executable -nouser -nogroup";

export const find: Program = (call) => {
  const { shell } = call;
  const args = call.args.slice(call.args.findIndex((arg) => !/^-[HLPEsx]$/.test(arg)));
  const first = args.findIndex((arg) => /^(-|[(!]$)/.test(arg));
  const [roots, words] = first < 0 ? [args, []] : [args.slice(0, first), args.slice(first)];
  const changes = words.some((word) => isListed(CHANGING, word));
  if (!changes && !isCaptured(shell)) return;

  const acts = changes || words.some((word) => /^-(print|ls$)/.test(word));
  const expression = acts ? words : ["(", ...words, ")", "-print"];
  const search: Search = { call, words: expression.toReversed(), printed: [], batches: [] };
  const test = parseAlternatives(search);
  const depthOf = (option: string, fallback: number) => {
    const given = words.includes(option) ? Number(words[words.indexOf(option) + 1]) : fallback;
    return Number.isNaN(given) ? fallback : given;
  };
  const [least, most] = [depthOf("-mindepth", 0), depthOf("-maxdepth", Number.POSITIVE_INFINITY)];
  const visit = (found: Found) => {
    spend(shell.analysis, 1 + words.length / 8);
    if (found.depth >= least) test(found);
    return !found.isPruned && found.depth < most;
  };
  for (const root of roots.length > 0 ? roots : ["."]) traverse(call, root, visit);
  for (const batch of search.batches) batch();
  if (search.printed.length > 0) emit(shell, listing(shell, search.printed, ""));
  call.printed = true;
};

function startAt({ shell, args }: Call, root: string): Found[] {
  const is = lookUp(shell, root, /^-[HL]$/.test(args[0] ?? "") ? "follow" : "keep")?.is;
  if (is) return [{ path: root, is, depth: 0 }];
  return isKnown(root + shell.cwd) ? [] : [{ path: `${root}/${UNKNOWN}`, is, depth: 1 }];
}

const followsLinks = ({ args }: Call) => args[0] === "-L" || args.includes("-follow");

function childrenOf(call: Call, folder: Found): Found[] {
  const { shell } = call;
  if (folder.is !== "folder" || isNeverWalked(posix.basename(folder.path))) return [];
  const follows = followsLinks(call);
  return entriesOf(shell, resolve(shell, folder.path)).map(([name, is]) => {
    const path = `${folder.path.replace(/\/$/, "")}/${name}`;
    return { path, is: follows ? lookUp(shell, path)?.is : is, depth: folder.depth + 1 };
  });
}

/** `visit` answers whether to go into a folder. Past the limit, only what a search turns up is visited. */
function traverse(call: Call, root: string, visit: (found: Found) => boolean): void {
  const { analysis } = call.shell;
  const queue = startAt(call, root);
  const spentBefore = analysis.spent;
  const isTired = () => isRunningLow(analysis) || analysis.spent - spentBefore > LIMITS.steps / 4;
  const isPastLimit = (index: number) => index > LIMITS.entries || (index > 100 && isTired());
  let sought: Set<string> | undefined;
  for (const [index, found] of queue.entries()) {
    if (!sought && isPastLimit(index)) {
      sought = searchBelow(call, root);
      // Where no search can vouch for the rest, one unknown path stands for it.
      if (!analysis.protection || followsLinks(call))
        visit({ path: `${root}/${UNKNOWN}`, is: undefined, depth: found.depth });
    }
    if (sought?.has(found.path) !== false && visit(found))
      for (const child of childrenOf(call, found)) queue.push(child);
  }
}

function searchBelow({ shell, args }: Call, root: string): Set<string> {
  // The search has a limit of its own, so its matching costs no steps.
  const budget = { spent: Number.NEGATIVE_INFINITY };
  const patterns = args
    .filter((_, index) => /^-i?name$/.test(args[index - 1] ?? ""))
    .map((pattern) => compilePattern(budget, pattern.toLowerCase()));
  const isWanted = (name: string) => patterns.some(({ matches }) => matches(name.toLowerCase()));
  const below = walk(shell, resolve(shell, root), 0, isWanted);
  return new Set(below.map(({ relative }) => `${root.replace(/\/$/, "")}/${relative}`));
}

function parseAlternatives(search: Search): Test {
  const { words, call } = search;
  const choices: Test[][] = [[]];
  for (let word = words.pop(); word !== undefined && word !== ")"; word = words.pop()) {
    if (isListed("-o -or ,", word)) choices.push([]);
    else if (word !== "-a" && word !== "-and") choices.at(-1)?.push(parseTerm(search, word));
  }
  const allOf = (tests: readonly Test[]) => negated(firstOf(call, tests.map(negated)));
  return firstOf(call, choices.map(allOf));
}

function negated(test: Test): Test {
  return (found) => not(test(found));
}

/** Tests are tried until one passes. Those after an undecided one may or may not run. */
function firstOf({ shell }: Call, tests: readonly Test[]): Test {
  return (found) =>
    tests.reduce<Status>((status, test) => {
      if (status === undefined) return anyOf([status, conditionally(shell, () => test(found))]);
      return status || test(found);
    }, false);
}

function parseTerm(search: Search, word: string): Test {
  const { words } = search;
  if (word === "(") return parseAlternatives(search);
  if (word === "!" || word === "-not") return negated(parseTerm(search, words.pop() ?? ""));
  const action = parseAction(search, word);
  if (action) {
    return (found) => {
      action(found);
      return true;
    };
  }
  if (/^-(exec|ok)/.test(word)) return parseExec(search, word.endsWith("dir"));
  if (word === "-empty") return (found) => isEmpty(search.call, found);
  if (isListed(WITHOUT_VALUE, word)) return () => true;
  return isListed(UNDECIDED, word) ? () => undefined : predicateOf(search.call, word, words.pop() ?? "");
}

function parseAction({ call, words, printed }: Search, word: string): ((found: Found) => void) | undefined {
  if (word === "-delete") return ({ path }) => remove(call, path, false);
  if (word === "-prune") return (found) => Object.assign(found, { isPruned: true });
  if (/^-f(print|ls)/.test(word)) {
    write(call, words.pop() ?? "");
    if (word === "-fprintf") words.pop();
    return () => {};
  }
  const format = word === "-printf" ? words.pop() : FORMATS.get(word);
  if (format === undefined) return undefined;
  return ({ path }) => {
    const fields: Record<string, string> = {
      "%p": path,
      "%f": posix.basename(path),
      "%h": posix.dirname(path),
      "\\n": "\n",
      "\\0": "\0",
    };
    printed.push(format.replace(/[%\\]./g, (field) => fields[field] ?? UNKNOWN));
  };
}

const FORMATS = new Map([
  ["-print", "%p\\n"],
  ["-print0", "%p\\0"],
  ["-ls", UNKNOWN],
]);

const TYPE_LETTERS = { file: "f", folder: "d", link: "l" };

function predicateOf(call: Call, name: string, value: string): Test {
  const { shell, args } = call;
  if (/^-(m..depth|regextype)$/.test(name)) return () => true;
  if (name === "-size") return (found) => hasSize(call, found, value);
  if (name === "-type") return ({ is }) => is && value.includes(TYPE_LETTERS[is]);
  // A link that leads nowhere is the only one that is still a link to `-xtype`.
  if (name === "-xtype")
    return ({ is, path }) => is && value.includes(TYPE_LETTERS[lookUp(shell, path)?.is ?? is]);
  const [, ignoresCase, subject] = /^-(i?)(name|path|wholename|regex)$/.exec(name) ?? [];
  if (!subject || !isKnown(value)) return () => undefined;
  const fold = (text: string) => (ignoresCase ? text.toLowerCase() : text);
  const isExtended = args.includes("-regextype") || args.includes("-E");
  const source = isExtended ? `^(${value})$` : `^\\(${value.replace(/(?<!\\)[+?]/g, "\\$&")}\\)$`;
  const { matches } = compilePattern(shell.analysis, fold(value));
  return ({ path }) => {
    if (!isKnown(path)) return undefined;
    if (subject !== "regex") return matches(fold(subject === "name" ? posix.basename(path) : path));
    return posixRegex(shell.analysis, source, ignoresCase + (isExtended ? "E" : ""), path)?.test(path);
  };
}

function isEmpty(call: Call, found: Found): Status {
  const { shell } = call;
  return found.is === "folder"
    ? entriesOf(shell, resolve(shell, found.path)).length === 0
    : hasSize(call, found, "0");
}

const UNITS: Readonly<Record<string, number>> = { c: 1, k: 2 ** 10, M: 2 ** 20, G: 2 ** 30 };

function hasSize({ shell }: Call, { path }: Found, size: string): Status {
  const [, sign, count, unit = ""] = /^([-+]?)(\d+)([ckMGb]?)$/.exec(size) ?? [];
  const text = textIn(shell, lookUp(shell, path, "keep"));
  if (count === undefined || !isKnown(text)) return undefined;
  const units = Math.ceil(new TextEncoder().encode(text).length / (UNITS[unit] ?? 512));
  return Math.sign(units - Number(count)) === (sign === "" ? 0 : Number(`${sign}1`));
}

function parseExec({ call, words, batches }: Search, isInFolder: boolean): Test {
  const template: string[] = [];
  const isEnd = (word: string) => word === ";" || (word === "+" && template.at(-1) === "{}");
  while (!isEnd(words.at(-1) ?? ";")) template.push(words.pop() ?? "");
  if (words.pop() === "+" && !isInFolder) {
    const paths: string[] = [];
    batches.push(() =>
      launch(call, paths.length > 0 ? template.slice(0, -1).concat(narrowed(call.shell, paths)) : []),
    );
    return ({ path }) => paths.push(path) > 0;
  }
  return ({ path }) => {
    const name = isInFolder ? `./${posix.basename(path)}` : path;
    const argv = template.map((word) => word.split("{}").join(name));
    launch(call, argv, { folder: isInFolder ? posix.dirname(path) : undefined });
    return call.shell.status;
  };
}
