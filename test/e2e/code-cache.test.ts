import { expect, test } from "vitest";
import { routelock } from "../support/cli.ts";
import { scriptedProject } from "../support/project.ts";
import { newFolder, write } from "../support/repository.ts";

const WATCHER = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(...args) {
    super(...args);
    console.error(this.cachedDataRejected === false ? "cached" : "compiled");
  }
};`;

test("a command that starts the database leaves a code cache that the next one can use", async () => {
  const { root } = await scriptedProject();
  const folder = newFolder();
  write(folder, { "watcher.cjs": WATCHER });
  const show = () => routelock(root, ["item", "show", "RL-1"], { NODE_OPTIONS: `-r ${folder}/watcher.cjs` });
  await show();
  expect(new Set((await show()).err.match(/^(cached|compiled)$/gm))).toEqual(new Set(["cached"]));
});
