import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json } from "../support/cli.ts";
import { modelCalling } from "../support/model.ts";
import { read } from "../support/repository.ts";
import { OPENCODE, opencodeUser, run } from "./clis.ts";
import { attempts, expectGated, projectOf } from "./project.ts";

// It would otherwise leave a server running.
const OPENCODE_2 = [...OPENCODE, "--standalone"];

const shell = (command, folder = ".") => ({ name: "shell", input: { command, workdir: join("..", folder) } });
const byWrite = (path, content) => ({ name: "write", input: { path: join("..", path), content } });
const byPatch = (path, line) => ({
  name: "patch",
  input: { patchText: `*** Begin Patch\n*** Add File: ../${path}\n+${line}\n*** End Patch` },
});

async function start(calls) {
  const model = await modelCalling(calls);
  const env = opencodeUser(model, "@opencode/cli");
  return { model, env, root: await projectOf("opencode", env) };
}

test.each([
  ["any", byWrite],
  ["gpt-5", byPatch],
])("a session of the model %s, begun in a subfolder, is gated", async (name, write) => {
  const { model, env, root } = await start(attempts({ write, shell }));
  const { findings } = await json(root, ["doctor"], env);
  expect(findings.filter(({ check }) => check.startsWith("opencode"))).toMatchObject([
    { check: "opencode-hook", status: "pass" },
  ]);
  await run(join(root, "src"), [...OPENCODE_2, "--model", `scripted/${name}`], env);
  expectGated(root, model);
});

test("without the hook the user can work", async () => {
  const { env, root } = await start([byWrite("src/by-tool.txt", "allowed")]);
  rmSync(join(root, "node_modules"), { recursive: true });
  await run(join(root, "src"), OPENCODE_2, env);
  expect(read(root, "src/by-tool.txt")).toBe("allowed");
});
