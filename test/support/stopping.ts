import { join } from "node:path";
import { expect } from "vitest";
import { linkHook } from "../agents/gated.ts";
import { json } from "./cli.ts";
import { scriptedModel } from "./model.ts";
import { sample } from "./proof.ts";
import { commit, repository, write } from "./repository.ts";

/** The sample project, committed with the Stop hook. */
export async function projectWithStopHook(host, env = {}) {
  const root = repository({ ...sample.base, ".gitignore": "node_modules\n" });
  linkHook(join(root, "node_modules/.bin"));
  expect(await json(root, ["init", "--yes", "--agent", host, "--stop-hook"], env)).toMatchObject({ exit: 0 });
  commit(root, {}, "Set up Routelock");
  return root;
}

/** A change that no test needs. Each `top` gives other files. */
export const untested = (top = 9) => ({ "lib.js": sample.library(`Math.min(Math.max(n, 0), ${top})`) });

/** Changes the code before each of its answers, says that it is done, and never writes a test. */
export async function stubbornModel(rootOf) {
  const model = await scriptedModel(({ tools }) => {
    if (tools?.length) write(rootOf(), untested(10 + model.requests.length));
    return { text: "Done." };
  });
  return model;
}

/** For each of the agent's turns, whether the model had been given the findings by then. */
export const wasTold = ({ requests }) =>
  requests
    .filter(({ tools }) => tools?.length)
    .map((request) => JSON.stringify(request).includes("No test fails without the change to lib.js"));
