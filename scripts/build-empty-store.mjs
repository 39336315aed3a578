import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const SOURCES = [import.meta.filename, "package.json", "src/store/migrations.ts", "src/store/boss.ts"];
const STORE_CODE = "dist/store-code.js";

/**
 * Running initdb takes seconds and over 800 MB, so it happens here and not on a user's first run. So does making the
 * tables. Each project unpacks and syncs the archive, so it is kept small: a short write-ahead log, and no templates
 * for other databases.
 */
export async function buildEmptyStore(archive, bundling) {
  const changed = (path) => statSync(path).mtimeMs;
  if (existsSync(archive) && SOURCES.every((source) => changed(source) < changed(archive))) return;
  const dataDir = mkdtempSync(join(tmpdir(), "routelock-build-"));
  await makeDatabase(dataDir);
  await makeTables(dataDir, bundling);
  execFileSync("tar", ["-czf", `${archive}.draft`, "-C", dataDir, "."]);
  renameSync(`${archive}.draft`, archive);
  rmSync(dataDir, { recursive: true });
}

async function makeDatabase(dataDir) {
  const { PGlite } = await import("@electric-sql/pglite");
  const pglite = await PGlite.create({
    dataDir,
    initDbStartParams: ["--wal-segsize=1", "--set=wal_recycle=off"],
  });
  for (const template of ["template0", "template1"]) {
    await pglite.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
    await pglite.exec(`DROP DATABASE ${template}`);
  }
  await pglite.close();
}

/** By opening it as Routelock does, so that no second copy of the schema exists. */
async function makeTables(dataDir, bundling) {
  const contents = 'export * from "./engine.ts"; export * from "./embedded/pglite.ts";';
  await build({ ...bundling, stdin: { contents, resolveDir: "src/store" }, outfile: STORE_CODE });
  const { openPglite, startEngine } = await import(pathToFileURL(STORE_CODE));
  rmSync(STORE_CODE);
  const engine = await startEngine(await openPglite(dataDir), async () => false);
  await engine.close();
}
