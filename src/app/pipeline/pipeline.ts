import { join } from "node:path";
import { agentsOf } from "../../config/roles.ts";
import type { Store } from "../../store/store.ts";
import type { Clone } from "../../system/clone/clone.ts";
import { signingSettings } from "../../system/git.ts";
import { readConfig } from "../config.ts";
import type { Project } from "../project.ts";
import { openSandbox, sandboxOwner } from "../runner/open-sandbox.ts";
import type { Sandbox } from "../runner/sandbox.ts";
import { noteSecrets } from "../runner/secrets.ts";
import { clonePath } from "../state-folder.ts";
import { homeOf } from "./checkout.ts";
import { baseRulebook, checkoutRulebook, type Rulebook } from "./rulebook.ts";
import { connect, hostedForgeOf, type Services } from "./services.ts";
import { withStore } from "./store.ts";

/** All that the pipeline of one repository works with, but its store. */
export interface PipelineContext extends Services, Rulebook {
  readonly project: Project;
  readonly clone: Clone;
}

export interface Pipeline extends PipelineContext {
  readonly store: Store;
  /**
   * The same, under today's rules. A process that runs for long asks before each piece of work. A forge's may be some
   * seconds old, unless they are asked for afresh.
   */
  current(how?: "afresh"): Promise<Pipeline>;
}

/** With the local forge the rules are those of the user's checkout, committed or not. */
export async function openContext(project: Project): Promise<(how?: "afresh") => Promise<PipelineContext>> {
  const { root } = project;
  const first = readConfig(root).pipeline;
  const clone = { path: clonePath(project), author: first.bot };
  const services = await connect(project, first, clone);
  const hosted = hostedForgeOf(services);
  const rulebook = hosted ? baseRulebook(project, first, hosted, clone) : checkoutRulebook(project, first);
  return async (how) => {
    const rules = await rulebook(how);
    const { bot, passEnv } = rules.config;
    noteSecrets(passEnv, agentsOf(rules.config));
    const signing = bot.sign ? await signingSettings(root) : undefined;
    return { project, ...services, ...rules, clone: { ...clone, author: bot, signing } };
  };
}

export async function withPipeline<T>(here: Project, use: (pipeline: Pipeline) => Promise<T>): Promise<T> {
  const project = await homeOf(here);
  const context = await openContext(project);
  const signersRoot = async () => (await context()).rulesRoot;
  return withStore(
    project,
    async (store) => {
      const current: Pipeline["current"] = async (how) => ({ ...(await context(how)), store, current });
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

/** Throws a Problem when it cannot start. */
export async function sandboxOf({ project, config }: PipelineContext): Promise<Sandbox> {
  return openSandbox(await sandboxOwner(project, config));
}
