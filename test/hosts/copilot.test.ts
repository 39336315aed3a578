import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { json } from "../support/cli.ts";
import { modelCalling } from "../support/model.ts";
import { read, write } from "../support/repository.ts";
import { COPILOT, copilotUser, run } from "./clis.ts";
import { attempts, doctorsFaults, expectGated, projectOf } from "./project.ts";

const shell = (command, folder = ".") => ({
  name: "bash",
  input: { command: `cd ../${folder} && ${command}`, description: "Write" },
});
const byCreate = (path, file_text) => ({ name: "create", input: { path: join("..", path), file_text } });
const byPatch = (path, line) => ({
  name: "apply_patch",
  input: `*** Begin Patch\n*** Add File: ../${path}\n+${line}\n*** End Patch\n`,
});

// The model's name decides which file tools it is offered.
const GPT = { COPILOT_MODEL: "gpt-5.5", COPILOT_PROVIDER_WIRE_API: "responses" };

async function start(host, calls, variables = {}) {
  const model = await modelCalling(calls);
  const env = copilotUser(model, variables);
  return { model, env, root: await projectOf(host, env) };
}

const trust = (root, env) =>
  write(env.HOME, { ".copilot/config.json": `// Its own.\n${JSON.stringify({ trustedFolders: [root] })}` });

test.each([
  ["copilot", "create", byCreate, {}],
  ["copilot", "apply_patch", byPatch, GPT],
  ["claude", "create", byCreate, {}],
  ["claude", "apply_patch", byPatch, GPT],
])("the hook for %s gates a session with %s, begun in a subfolder", async (host, _, write, variables) => {
  const { model, env, root } = await start(host, attempts({ write, shell }), variables);
  trust(root, env);
  await run(join(root, "src"), COPILOT, env);
  expectGated(root, model);
});

test("doctor asks for the folder's trust, and knows this version", async () => {
  const { env, root } = await start("copilot", []);
  expect(await doctorsFaults(root, env)).toMatchObject([{ check: "copilot-trust" }]);
  trust(root, env);
  const { findings } = await json(root, ["doctor"], env);
  expect(findings.filter(({ check }) => check.startsWith("copilot"))).toMatchObject([
    { check: "copilot-hook", status: "pass" },
  ]);
});

test("without the hook the user can work", async () => {
  const { env, root } = await start("copilot", [byCreate("src/by-tool.txt", "allowed")]);
  trust(root, env);
  rmSync(join(root, "node_modules"), { recursive: true });
  await run(join(root, "src"), COPILOT, env);
  expect(read(root, "src/by-tool.txt")).toBe("allowed");
});
