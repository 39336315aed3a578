import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listHooks } from "../../src/agents/codex/list-hooks.ts";
import { modelCalling } from "../support/model.ts";
import { git, newFolder, write } from "../support/repository.ts";
import { CODEX, codexUser, run } from "./clis.ts";
import { attempts, doctorsFaults, expectGated, projectOf } from "./project.ts";

const calls = attempts({
  write: (path, line) => ({
    name: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ../${path}\n+${line}\n*** End Patch\n`,
  }),
  shell: (cmd, folder = ".") => ({ name: "exec_command", input: { cmd, workdir: join("..", folder) } }),
});

test("doctor asks for each trust in turn; then a subfolder of a linked worktree is gated", async () => {
  const model = await modelCalling(calls);
  const env = codexUser(model);
  const root = await projectOf("codex", env);
  const configure = (toml) => appendFileSync(join(env.HOME, ".codex/config.toml"), toml);
  const fault = (says) => [{ check: "codex-trust", says: expect.stringMatching(says) }];

  expect(await doctorsFaults(root, env)).toMatchObject(fault(/does not trust this project/));
  configure(`[projects."${root}"]\ntrust_level = "trusted"\n`);
  expect(await doctorsFaults(root, env)).toMatchObject(fault(/lists as untrusted/));
  for (const { key, currentHash } of (await listHooks(root, env)).hooks) {
    configure(`[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  }
  expect(await doctorsFaults(root, env)).toEqual([]);

  const worktree = join(newFolder(), "side work");
  git(root, "worktree", "add", "-b", "side", worktree);
  await run(join(worktree, "src"), [...CODEX, "--add-dir", worktree], env);
  expectGated(worktree, model);

  write(root, { ".codex/config.toml": "[features]\nhooks = false\n" });
  expect(await doctorsFaults(root, env)).toMatchObject(fault(/does not load/));
});
