import { agentRefusal } from "../../app/approvals/signer.ts";
import { openItem } from "../../app/pipeline/open-item.ts";
import { resume } from "../../app/pipeline/owner.ts";
import { type Pipeline, sandboxOf, withPipeline } from "../../app/pipeline/pipeline.ts";
import { preflight, requireAgents } from "../../app/pipeline/preflight.ts";
// Loaded after the database has started, it would miss the code cache: see compileSparingly.
import "../../app/pipeline/tasks/perform.ts";
import { findProject } from "../../app/project.ts";
import { confines, describeMechanism } from "../../app/runner/sandbox.ts";
import { shortTitleOf } from "../../artifacts/request.ts";
import type { Priority } from "../../core/priority.ts";
import { problem } from "../../core/problem.ts";
import { printable } from "../../core/render.ts";
import { verdictOf } from "../../core/verdict.ts";
import { checkRequest } from "../../pipeline/checks.ts";
import type { Item, ItemRules } from "../../pipeline/item.ts";
import { routeNamed, routesOf } from "../../pipeline/routes.ts";
import { atTerminal } from "../ask.ts";
import { follow } from "../follow.ts";
import type { Report } from "../report.ts";
import { isInteractive, type OutputOptions } from "../terminal.ts";
import { routeLines } from "../views.ts";

interface RunOptions extends OutputOptions {
  readonly item?: string;
  readonly route?: string;
  readonly retry?: boolean;
  readonly priority?: Priority;
  readonly land?: ItemRules["land"];
  readonly allowRedBase?: boolean;
}

export async function run(text: string | undefined, options: RunOptions): Promise<Report> {
  const { item: id, priority = "medium", allowRedBase = false } = options;
  if (text === undefined && id !== undefined) {
    return runItem(options, async (pipeline) => {
      const item = await pipeline.store.get(id);
      return resume(pipeline, item, { allowRedBase, retry: options.retry === true });
    });
  }
  if (text === undefined || id !== undefined || options.retry) {
    const says =
      options.retry && id === undefined ? "--retry needs --item." : "Give either a request or --item.";
    throw problem("usage", says, 'routelock run "Add CSV export", or: routelock run --item RL-1');
  }
  const verdict = verdictOf([checkRequest(text)]);
  if (!verdict.open) return { verdict };
  return runItem(options, async (pipeline) => {
    const route = routeNamed(pipeline.config, options.route);
    requireAgents(pipeline, route);
    await refuseItemId(pipeline, text);
    return openItem(pipeline, { text, priority, route, allowRedBase, land: options.land });
  });
}

async function runItem(options: RunOptions, take: (pipeline: Pipeline) => Promise<Item>): Promise<Report> {
  return withPipeline(await findProject(process.cwd()), async (pipeline) => {
    await preflight(pipeline);
    const sandbox = await sandboxOf(pipeline);
    const item = await take(pipeline);
    process.stderr.write(`${printable(`${item.id}: ${shortTitleOf(item.text)}`)}\n`);
    const isNew = options.item === undefined;
    process.stderr.write(
      `${routeLines(item.route, isNew && isInteractive(options) ? routesOf(pipeline.config) : [])}\n`,
    );

    if (!confines(sandbox)) process.stderr.write(`${describeMechanism(sandbox)}\n`);

    const patient = isInteractive(options);
    return follow(pipeline, item.id, { patient, owner: patient && !agentRefusal() ? atTerminal : undefined });
  });
}

/** A forgotten --item would pay an agent to make sense of "RL-1". */
async function refuseItemId({ store }: Pipeline, text: string): Promise<void> {
  const item = await store.find(text.trim());
  if (item)
    throw problem("usage", `${item.id} is a work item, not a request.`, `routelock run --item ${item.id}`);
}
