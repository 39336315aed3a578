import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Running initdb takes seconds and over 800 MB, so it happens here and not on a user's first run. Each project unpacks
 * and syncs the archive, so it is kept small: a short write-ahead log, and no templates for other databases.
 */
export async function buildEmptyStore(archive) {
  if (existsSync(archive) && statSync(archive).mtimeMs > statSync(import.meta.filename).mtimeMs) return;
  const { PGlite } = await import("@electric-sql/pglite");
  const dataDir = mkdtempSync(join(tmpdir(), "routelock-build-"));
  const pglite = await PGlite.create({
    dataDir,
    initDbStartParams: ["--wal-segsize=1", "--set=wal_recycle=off"],
  });
  for (const template of ["template0", "template1"]) {
    await pglite.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
    await pglite.exec(`DROP DATABASE ${template}`);
  }
  await pglite.close();
  execFileSync("tar", ["-czf", `${archive}.draft`, "-C", dataDir, "."]);
  renameSync(`${archive}.draft`, archive);
  rmSync(dataDir, { recursive: true });
}
