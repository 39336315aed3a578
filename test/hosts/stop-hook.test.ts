// Claude Code's part is in test/e2e/stop-hook.test.ts.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listHooks } from "../../src/agents/codex/list-hooks.ts";
import { json } from "../support/cli.ts";
import { write } from "../support/repository.ts";
import { projectWithStopHook, stubbornModel, wasTold } from "../support/stopping.ts";
import { CODEX, codexUser, GEMINI, geminiUser, run } from "./clis.ts";

test("Codex sends an agent back three times, once it trusts the entries as doctor asks", async () => {
  const model = await stubbornModel(() => root);
  const env = codexUser(model);
  const root = await projectWithStopHook("codex", env);
  const configure = (toml) => appendFileSync(join(env.HOME, ".codex/config.toml"), toml);
  const trust = ({ key, currentHash }) =>
    configure(`[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  const doubts = async () =>
    (await json(root, ["doctor"], env)).findings.filter(({ check }) => check === "codex-trust");

  configure(`[projects."${root}"]\ntrust_level = "trusted"\n`);
  const { hooks } = await listHooks(root, env);
  hooks.filter(({ eventName }) => eventName !== "stop").forEach(trust);
  expect(await doubts()).toMatchObject([{ status: "warn", says: expect.stringMatching(/Stop hook/) }]);
  hooks.filter(({ eventName }) => eventName === "stop").forEach(trust);
  expect(await doubts()).toEqual([]);

  await run(root, CODEX, env);
  expect(wasTold(model)).toEqual([false, true, true, true]);
});

test("Gemini CLI sends an agent back three times", async () => {
  const model = await stubbornModel(() => root);
  const env = geminiUser(model);
  const root = await projectWithStopHook("gemini", env);
  write(env.HOME, { ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }) });

  expect(await run(root, GEMINI, env)).toMatch(/has stopped, but its work is not proved/);
  expect(wasTold(model)).toEqual([false, true, true, true]);
});
