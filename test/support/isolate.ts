// Runs before each test file. No test may see the developer's own keys, agent settings or git config.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

const outerTmpdir = tmpdir();
const scratch = realpathSync(mkdtempSync(join(outerTmpdir, "rl-test-")));
const [HOME, TMPDIR] = [join(scratch, "home"), join(scratch, "tmp")];
for (const folder of [HOME, TMPDIR]) mkdirSync(folder);
writeFileSync(
  join(HOME, ".gitconfig"),
  "[user]\nname = Owner\nemail = owner@example.test\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n",
);

for (const name of Object.keys(process.env)) {
  if (!/^(PATH|GITEA_BIN|VITEST.*)$/.test(name)) delete process.env[name];
}
Object.assign(process.env, { HOME, TMPDIR, LANG: "C.UTF-8", GIT_CONFIG_NOSYSTEM: "1" });

fc.configureGlobal({ seed: 20261225 });
afterAll(async () => {
  // A test file can leave thousands of files, and Node would make a call through its thread pool for each.
  spawnSync("/bin/rm", ["-rf", scratch]);
  // A program that is ending may still write here. Unlike rmSync, this lists a folder anew for each try.
  await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
  // In the unit suite, the next file runs in this same process.
  process.env.TMPDIR = outerTmpdir;
});
