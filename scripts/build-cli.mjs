import { mkdirSync } from "node:fs";
import { build, transform } from "esbuild";
import { AS_PART, writePart } from "./build-part.mjs";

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
  return metafile;
}
