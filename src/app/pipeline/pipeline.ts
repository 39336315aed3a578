import { join } from "node:path";
import { agentsOf } from "../../config/roles.ts";
import type { Store } from "../../store/store.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { readConfig } from "../config.ts";
import type { Project } from "../project.ts";
import { openSandbox, sandboxOwner } from "../runner/open-sandbox.ts";
import type { Sandbox } from "../runner/sandbox.ts";
import { noteSecrets } from "../runner/secrets.ts";
import { baseRulebook, type Rulebook } from "./rulebook.ts";
import { connect, hostedForgeOf, type Services } from "./services.ts";
import { withStore } from "./store.ts";

/** All that the pipeline of one repository works with, but its store. */
export interface PipelineContext extends Services, Rulebook {
  readonly project: Project;
  readonly clone: Clone;
}

export interface Pipeline extends PipelineContext {
  readonly store: Store;
  /** The same, under today's rules. A process that runs for long asks before each piece of work. */
  current(): Promise<Pipeline>;
}

/** With the local forge the rules are those of the user's checkout, committed or not. */
export async function openContext(project: Project): Promise<() => Promise<PipelineContext>> {
  const readCheckout = () => readConfig(project.root).pipeline;
  const checkout = readCheckout();
  noteSecrets(checkout.passEnv, agentsOf(checkout));
  const clone = { path: clonePath(project), author: checkout.bot };
  const services = await connect(project, checkout, clone);
  const hosted = hostedForgeOf(services);
  const rulebook = hosted
    ? baseRulebook(project, checkout, hosted, clone)
    : async () => ({ config: checkout, rulesRoot: project.root });
  return async () => {
    const rules = await rulebook();
    return { project, ...services, ...rules, clone: { ...clone, author: rules.config.bot } };
  };
}

export async function withPipeline<T>(project: Project, use: (pipeline: Pipeline) => Promise<T>): Promise<T> {
  const context = await openContext(project);
  const signersRoot = async () => (await context()).rulesRoot;
  return withStore(
    project,
    async (store) => {
      const current = async (): Promise<Pipeline> => ({ ...(await context()), store, current });
      return use(await current());
    },
    signersRoot,
  );
}

/** The fix for a missing setting. With a forge, an edit in the checkout alone would change nothing. */
export function setIt(context: PipelineContext, example: string): string {
  return `Set it, such as ${example}${hostedForgeOf(context) ? ", and get that onto the forge's default branch" : ""}.`;
}

export function treesOf({ project }: PipelineContext, item = ""): string {
  return join(project.state, "trees", item);
}

export function clonePath({ state }: Project): string {
  return join(state, "clone.git");
}

/** Throws a Problem when it cannot start. */
export async function sandboxOf({ project, config }: PipelineContext): Promise<Sandbox> {
  return openSandbox(await sandboxOwner(project, config));
}
