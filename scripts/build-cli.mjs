import { mkdirSync, readFileSync } from "node:fs";
import { build, transform } from "esbuild";
import { AS_PART, writePart } from "./build-part.mjs";

const PGLITE = "@electric-sql/pglite";
const PGLITE_PART = "./pglite.js";

const pgliteAsPart = {
  name: "pglite-as-part",
  setup: ({ onResolve }) =>
    onResolve({ filter: new RegExp(`^${PGLITE}$`) }, () => ({ path: PGLITE_PART, external: true })),
};

/** The command line's loader, and the parts that it loads: see src/system/cached-code.ts. Gives their metafile. */
export async function buildCli(common) {
  await build({ ...common, entryPoints: ["src/cli/main.ts"], outfile: "dist/cli.js" });

  // esbuild splits only ES modules, so each is turned into a function afterwards.
  const { metafile, outputFiles } = await build({
    ...common,
    entryPoints: ["src/cli/execute.ts"],
    outdir: "dist/cli",
    // Its ES module has a variable named `require`, which would hide the one that a part is given.
    alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
    plugins: [pgliteAsPart],
    splitting: true,
    write: false,
  });
  mkdirSync("dist/cli");
  for (const { path, text } of outputFiles) {
    const { code } = await transform(text, {
      ...AS_PART,
      target: common.target,
      // Names stay, for stack traces.
      minifyWhitespace: true,
      lineLimit: 200,
    });
    writePart(path, code);
  }
  writePglitePart();
  return metafile;
}

/** Its half a megabyte of code is worth the cache too. It uses `eval`, so esbuild cannot be let at it. */
function writePglitePart() {
  const source = readFileSync(`node_modules/${PGLITE}/dist/index.cjs`, "utf8");
  // It finds its WebAssembly by putting "file:" before `__filename`, so a "#" in that must be escaped already.
  const prelude = `
    const installed = require("node:module").createRequire(__filename).resolve("${PGLITE}");
    __filename = require("node:url").pathToFileURL(installed).pathname;
    const importOwn = async (name) => require(name);`;
  writePart(
    `dist/cli/${PGLITE_PART}`,
    `${prelude}\n${source.replaceAll("await import(", "await importOwn(")}\n`,
  );
}
