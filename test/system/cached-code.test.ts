import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { writePart } from "../../scripts/build-part.mjs";
import { newFolder } from "../support/repository.ts";

test("a part that was replaced by one of the same length does not run from the old cache", () => {
  const folder = newFolder();
  const outfile = join(folder, "loader.cjs");
  buildSync({ entryPoints: ["src/system/cached-code.ts"], format: "cjs", outfile });
  function run(version) {
    writePart(join(folder, "part.js"), `module.exports = "${version}";`);
    const script = 'require("./loader.cjs").partLoader(".", require)("./part.js")';
    return execFileSync(process.execPath, ["--print", script], { cwd: folder, encoding: "utf8" }).trim();
  }

  expect([run("1.0"), run("1.0")]).toEqual(["1.0", "1.0"]);
  expect(readdirSync(folder).filter((name) => name.endsWith(".cache"))).toHaveLength(1);
  expect(run("2.0")).toBe("2.0");
});
