import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { AS_PART, writePart } from "./build-part.mjs";

const common = { bundle: true, format: "cjs", platform: "node", target: "node20" };

// Named by its whole path, so that two modules with one base name get a bundle each.
const bundleOf = (entry) => `hook-${relative("src", entry).replaceAll("/", ".").replace(/ts$/, "js")}`;

/** The hook's loader, and a bundle for it to load for each module that is imported dynamically. Gives their metafiles. */
export async function buildHook() {
  await build({ ...common, entryPoints: ["src/hook/main.ts"], outfile: "dist/hook.cjs" });

  const parts = new Set([resolve("src/hook/respond.ts")]);
  const splitOff = {
    name: "split-off",
    setup({ onResolve }) {
      onResolve({ filter: /\.ts$/ }, ({ kind, path, importer }) => {
        if (kind !== "dynamic-import") return undefined;
        const entry = resolve(dirname(importer), path);
        parts.add(entry);
        return { path: `./${bundleOf(entry)}`, external: true };
      });
    },
  };
  const metafiles = [];
  for (const entry of parts) {
    const { metafile, outputFiles } = await build({
      ...common,
      ...AS_PART,
      metafile: true,
      entryPoints: [entry],
      write: false,
      plugins: [splitOff],
      minify: true,
    });
    writePart(`dist/${bundleOf(entry)}`, outputFiles[0].text);
    metafiles.push(metafile);
  }
  warmCodeCache();
  return metafiles;
}

// A bundle's cache holds what one run compiled, so that run should be a typical one: an edit of source in an npm project
// with a change, where the code gate has been found open before.
function warmCodeCache() {
  const cwd = mkdtempSync(join(tmpdir(), "routelock-build-"));
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd } };
  execFileSync("git", ["init", "--quiet"], options);
  mkdirSync(join(cwd, "src"));
  mkdirSync(join(cwd, "openspec/changes/a"), { recursive: true });
  writeFileSync(join(cwd, "routelock.json"), '{ "gates": { "layout": "openspec" } }');
  writeFileSync(join(cwd, "package.json"), '{ "scripts": { "build": "node --check main.js" } }');
  const command = 'cd src && npm run build 2>&1 | tee build.log && git diff --stat; echo "done" > new.js';
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  });
  const call = () =>
    execFileSync(process.execPath, [resolve("dist/hook.cjs"), "claude"], { ...options, input });
  call();
  for (const name of readdirSync("dist")) if (name.endsWith(".cache")) rmSync(join("dist", name));
  call();
  rmSync(cwd, { recursive: true });
}
