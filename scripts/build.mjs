import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { buildCli } from "./build-cli.mjs";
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

const { metafile } = await build({
  ...common,
  entryPoints: { index: "src/index.ts", relay: "src/hook/relay.ts" },
  outdir: "dist",
  splitting: true,
  // Bundled CommonJS packages still call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as _req } from "node:module"; const require = _req(import.meta.url);',
  },
});

const GRAMMARS = "node_modules/@vscode/tree-sitter-wasm";
cpSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
for (const name of ["javascript", "typescript", "tsx", "python", "go", "rust"].map(
  (each) => `tree-sitter-${each}.wasm`,
))
  cpSync(`${GRAMMARS}/wasm/${name}`, `dist/grammars/${name}`);

buildNotices([metafile, await buildCli(common), ...(await buildHook())], [GRAMMARS]);
buildTypes();

// Running initdb takes seconds and over 800 MB, so it happens here and not on a user's first run.
if (!existsSync(`dist/${emptyStore}`)) {
  const { PGlite } = await import("@electric-sql/pglite");
  const dataDir = mkdtempSync(join(tmpdir(), "routelock-build-"));
  await (await PGlite.create({ dataDir })).close();
  execFileSync("tar", ["-czf", "dist/draft.tgz", "-C", dataDir, "."]);
  renameSync("dist/draft.tgz", `dist/${emptyStore}`);
  rmSync(dataDir, { recursive: true });
}
