import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { buildCli } from "./build-cli.mjs";
import { buildEmptyStore } from "./build-empty-store.mjs";
import { buildHook } from "./build-hook.mjs";
import { buildNotices } from "./build-notices.mjs";
import { buildTypes } from "./build-types.mjs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const emptyStore = `empty-store-${dependencies["@electric-sql/pglite"]}.tgz`;

mkdirSync("dist", { recursive: true });
for (const name of readdirSync("dist")) {
  if (name !== emptyStore) rmSync(`dist/${name}`, { recursive: true });
}

const common = {
  bundle: true,
  metafile: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // PGlite looks for its WebAssembly beside its own files.
  external: Object.keys(dependencies),
};

const library = {
  ...common,
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as _req } from "node:module"; const require = _req(import.meta.url);',
  },
};

const { metafile } = await build({
  ...library,
  entryPoints: { index: "src/index.ts", relay: "src/hook/relay.ts" },
  outdir: "dist",
  splitting: true,
});

const GRAMMARS = "node_modules/@vscode/tree-sitter-wasm";
cpSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
for (const name of ["javascript", "typescript", "tsx", "python", "go", "rust"].map(
  (each) => `tree-sitter-${each}.wasm`,
))
  cpSync(`${GRAMMARS}/wasm/${name}`, `dist/grammars/${name}`);

buildNotices(
  [metafile, await buildCli(common), ...(await buildHook())],
  [GRAMMARS, "node_modules/@electric-sql/pglite"],
);
buildTypes();

await buildEmptyStore(`dist/${emptyStore}`, library);
