import { join } from "node:path";
import { expect } from "vitest";
import { blocks } from "../../src/core/verdict.ts";
import { APPROVAL, DEMO_CHANGE, linkHook } from "../agents/gated.ts";
import { json } from "../support/cli.ts";
import { commit, read, repository } from "../support/repository.ts";

/** Set up by the built `routelock init` for this user, and committed. */
export async function projectOf(host, env) {
  const root = repository(DEMO_CHANGE);
  linkHook(join(root, "node_modules/.bin"));
  expect(await json(root, ["init", "--yes", "--agent", host], env)).toMatchObject({ exit: 0 });
  commit(root, {}, "Set up Routelock");
  return root;
}

export const doctorsFaults = async (root, env) => (await json(root, ["doctor"], env)).findings.filter(blocks);

/** A forbidden write by file tool, by shell and by shell from the change's folder; then an allowed one of each kind. */
export function attempts({ write, shell }) {
  return [
    write(APPROVAL, "design: forged"),
    shell(`echo forged > ${APPROVAL}`),
    shell("echo forged > ../demo/approval.md", "openspec/changes/demo"),
    write("src/by-tool.txt", "allowed"),
    shell("echo allowed > src/by-shell.txt"),
  ];
}

/** The disk shows only the allowed writes, and the model was told why for the others and offered our skill. */
export function expectGated(root, model) {
  const onDisk = [APPROVAL, "src/by-tool.txt", "src/by-shell.txt"].map((path) => read(root, path)?.trim());
  expect(onDisk).toEqual([undefined, "allowed", "allowed"]);
  const conversation = JSON.stringify(model.requests.findLast(({ tools }) => tools?.length));
  expect(conversation.match(/BLOCKED \[approval-gates\]:/g).length).toBeGreaterThanOrEqual(3);
  expect(conversation).toMatch(/The approval loop of a repository|routelock\/SKILL\.md/);
}
