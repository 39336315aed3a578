import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";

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
    const { metafile } = await build({
      ...common,
      metafile: true,
      entryPoints: [entry],
      outfile: `dist/${bundleOf(entry)}`,
      plugins: [splitOff],
      supported: { "dynamic-import": false },
      minify: true,
      banner: { js: "(function (module, require) {" },
      footer: { js: "})" },
    });
    metafiles.push(metafile);
  }
  warmCodeCache();
  return metafiles;
}

// A bundle's cache holds what its first run compiled, so the first run should be a typical one.
function warmCodeCache() {
  const cwd = mkdtempSync(join(tmpdir(), "routelock-build-"));
  mkdirSync(join(cwd, ".git"));
  writeFileSync(join(cwd, "routelock.json"), "{}");
  const command =
    'cd . && X=1 npm test 2>&1 | tee "$PWD/a.log" && git status --short; for f in *.json; do grep -n x "$f" > /dev/null; done';
  const input = JSON.stringify({
    hook_event_name: "PreToolUse",
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  });
  execFileSync(process.execPath, ["dist/hook.cjs", "claude"], { input, env: { HOME: cwd } });
  rmSync(cwd, { recursive: true });
}
