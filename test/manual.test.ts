// What the manual and the help tell people to type must be what the command takes.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseConfig } from "../src/config/parse.ts";
import { jsonSchema } from "../src/config/schema.ts";
import { present } from "../src/core/fact.ts";
import { analyseShell } from "../src/index.ts";
import { anchors } from "../src/markdown/links.ts";
import { changeFiles, gated } from "./support/gated.ts";
import { blocksOf, nodesOf, PAGES, ROOT } from "./support/manual.ts";
import { read } from "./support/repository.ts";
import { commandsOf, helpOf, idleProgram } from "./support/usage.ts";

const COMMANDS = commandsOf();
const MANUAL = PAGES.map((page) => read(ROOT, page)).join("\n");

const callsIn = (script) =>
  analyseShell(script, { cwd: ROOT, env: {} }).runs.flatMap(({ argv: [program, ...args] }) => {
    if (program === "routelock") return [args];
    return program === "node" && args[0] === "dist/cli.js" ? [args.slice(1)] : [];
  });

async function refusalsOf(calls) {
  const refusal = (args) =>
    idleProgram()
      .parseAsync(args, { from: "user" })
      .then(
        () => [],
        ({ message }) => [`routelock ${args.join(" ")}: ${message}`],
      );
  return (await Promise.all(calls.map(refusal))).flat();
}

/** In running text a command may lack its arguments, but its words and flags must exist. */
function isKnown(mention) {
  const { command } = COMMANDS.findLast(({ name }) => `${mention} `.startsWith(`${name} `)) ?? {};
  const flags = [command, command?.parent].flatMap((each) => each?.options.map(({ long }) => long));
  const named = mention.match(/(?<=[ [])--[a-z-]+/g) ?? [];
  return command !== undefined && named.every((flag) => flags.includes(flag));
}

const spansOf = (page) => nodesOf(page).flatMap(({ type, value }) => (type === "inlineCode" ? [value] : []));
const linksOf = (page) =>
  nodesOf(page)
    .flatMap(({ url }) => (url && !url.startsWith("https://") ? [url.split("#")] : []))
    .map(([path, anchor]) => ({ path: path ? join(dirname(page), path) : page, anchor }));

describe.each(PAGES)("%s", (page) => {
  test("gives commands that exist", async () => {
    expect(await refusalsOf(blocksOf(page, "sh").flatMap(callsIn))).toEqual([]);
    const mentions = spansOf(page).flatMap((span) => /^routelock ([a-z].*)/s.exec(span)?.[1] ?? []);
    expect(mentions.filter((mention) => !isKnown(mention.replace(/\s+/g, " ")))).toEqual([]);
  });

  // JSON that is no config is marked as jsonc.
  test.each(blocksOf(page, "json"))("gives a valid config in block %$", (block) => {
    expect(parseConfig(present(block))).toMatchObject(JSON.parse(block));
  });

  test("links to files and headings that exist", () => {
    const isThere = ({ path, anchor }) =>
      existsSync(join(ROOT, path)) && (!anchor || anchors(read(ROOT, path)).has(anchor));
    expect(linksOf(page).filter((link) => !isThere(link))).toEqual([]);
  });
});

test.each(["README.md", "docs/approval-gates.md"])(
  "the denial in %s is the one that an agent gets",
  async (page) => {
    const { writing } = await gated({ files: changeFiles("add-login") });
    const shown = blocksOf(page, null).find((block) => block.startsWith("BLOCKED"));
    const denial = await writing("openspec/changes/add-login/tasks.md");
    expect(denial.split(/\s/)).toEqual(shown.split(/\s/));
  },
);

test("a mistake in a command would be noticed", async () => {
  expect(await refusalsOf(callsIn("routelock clear --mode late; routelock approve x"))).toHaveLength(2);
  expect(["verify --base", "verify --bass", "proof"].map(isKnown)).toEqual([true, false, false]);
});

test.each(COMMANDS)("the help of $name has examples that parse", async ({ command }) => {
  const calls = callsIn(helpOf(command).split(/^Examples?:$/m)[1] ?? "");
  expect(calls).not.toEqual([]);
  expect(await refusalsOf(calls)).toEqual([]);
});

test("every command and setting is in the manual, and the README links to every page", () => {
  const keysOf = (schema) => [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, value]) => [key, ...keysOf(value)]),
    ...[schema.anyOf, schema.oneOf, schema.items].flatMap((inner) => inner ?? []).flatMap(keysOf),
  ];
  const isNamed = (key) => new RegExp(`[\`".]${key}[\`".]`).test(MANUAL);
  expect(
    COMMANDS.map(({ name }) => name).filter((name) => !RegExp(`(\`|routelock |## )${name}\\b`).test(MANUAL)),
  ).toEqual([]);
  expect(keysOf(jsonSchema()).filter((key) => key !== "$schema" && !isNamed(key))).toEqual([]);

  const linked = linksOf("README.md").map(({ path }) => path);
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual(["README.md"]);
});

test("the scripts and source files that a contributor is pointed to exist", () => {
  const pages = ["README.md", "CONTRIBUTING.md", "docs/architecture.md", "docs/benchmarks.md"];
  const { scripts } = JSON.parse(read(ROOT, "package.json"));
  const named = pages.flatMap((page) =>
    Array.from(read(ROOT, page).matchAll(/npm run ([\w:]+)/g), ([, name]) => name),
  );
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));

  const paths = pages.flatMap(spansOf).filter((span) => /^[\w./-]+\/([\w.-]+\.\w+)?$/.test(span));
  expect(paths).toContain("src/core/host.ts");
  expect(paths.filter((path) => !["", "src"].some((base) => existsSync(join(ROOT, base, path))))).toEqual([]);
});
